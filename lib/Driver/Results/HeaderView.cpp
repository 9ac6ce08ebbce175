#include "Results/HeaderView.h"

#include "warplint/Support/Paths.h"

#include "llvm/ADT/STLExtras.h"

namespace warplint {

HeaderView::HeaderView(const std::string &Header) : Real(realPath(Header)) {}

bool HeaderView::is(const std::string &Path) {
  auto [Entry, IsNew] = Spellings.try_emplace(Path);
  if (IsNew)
    Entry->second = realPath(Path) == Real;
  return Entry->second;
}

bool HeaderView::holdsDeviceCode(const SourceFacts &Facts) {
  auto Inside = [&](const auto &Item) { return is(Item.Where.File); };
  return llvm::any_of(Facts.Accesses, Inside) ||
         llvm::any_of(Facts.Conditions, Inside);
}

bool HeaderView::shapes(const KernelDecl &Kernel) {
  return is(Kernel.Where.File) ||
         llvm::any_of(Kernel.DefiningFiles,
                      [&](const std::string &Path) { return is(Path); });
}

bool HeaderView::isRunBy(const KernelProfile &Kernel) {
  auto Inside = [&](const auto &Item) { return is(Item.Where.File); };
  return llvm::any_of(Kernel.Accesses, Inside) ||
         llvm::any_of(Kernel.Branches, Inside) ||
         llvm::any_of(Kernel.MissedSyncs, Inside);
}

void HeaderView::dropOtherFindings(llvm::ArrayRef<CheckedKernel> Kernels,
                                   std::vector<Finding> &Findings) {
  std::set<std::string> Own;
  for (const CheckedKernel &Kernel : Kernels)
    if (shapes(*Kernel.Decl))
      Own.insert(Kernel.Profile.Id);
  std::erase_if(Findings, [&](const Finding &Found) {
    return !is(Found.Where.File) &&
           llvm::none_of(Found.Kernels,
                         [&](const auto &Id) { return Own.contains(Id); }) &&
           llvm::none_of(Found.Notes, [&](const Note &Item) {
             return Item.Where && is(Item.Where->File);
           });
  });
}

} // namespace warplint
