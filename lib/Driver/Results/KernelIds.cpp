#include "Results/KernelIds.h"

#include "llvm/Support/Path.h"

#include <algorithm>

namespace warplint {

std::string plainId(const KernelProfile &Kernel, const PathShortener &Paths) {
  std::string File = Paths.shorten(Kernel.Where.File);
  if (llvm::sys::path::is_absolute(File))
    File = llvm::sys::path::filename(File).str();
  std::string Id = File + ":" + Kernel.Signature + "@" + Kernel.Arch;
  if (!Kernel.CardName.empty())
    Id += "(" + Kernel.CardName + ")";
  return Kernel.Launched ? Id + "/" + Kernel.Launched->Block.str() : Id;
}

unsigned takeIdNumber(std::string &Id) {
  const auto [Plain, Digits] = llvm::StringRef(Id).rsplit('#');
  unsigned Number = 1;
  if (!Digits.getAsInteger(10, Number))
    Id.resize(Plain.size());
  return Number;
}

void addIdNumber(std::string &Id, unsigned Number) {
  if (Number > 1)
    Id += "#" + std::to_string(Number);
}

bool KernelIds::claim(KernelProfile &Kernel) {
  std::vector<KernelProfile> &Namesakes = ByPlainId[Kernel.Id];
  const size_t Index = std::ranges::find(Namesakes, Kernel) - Namesakes.begin();
  const bool IsNew = Index == Namesakes.size();
  if (IsNew)
    Namesakes.push_back(Kernel);
  addIdNumber(Kernel.Id, Index + 1);
  return IsNew;
}

} // namespace warplint
