#include "Text/KernelGroups.h"

#include "Text/KernelFigures.h"
#include "Text/Terminal.h"
#include "warplint/Core/Signature.h"

#include "llvm/ADT/STLExtras.h"

namespace warplint {
namespace {

template <typename T>
void keepIfSame(std::optional<T> &Kept, const std::optional<T> &Other) {
  if (Kept != Other)
    Kept.reset();
}

void keepWhatIsShared(KernelProfile &Common, const KernelProfile &Other) {
  if (Common.Launched && Other.Launched) {
    Launch &How = *Common.Launched;
    keepIfSame(How.Grid, Other.Launched->Grid);
    keepIfSame(How.Where, Other.Launched->Where);
    std::erase_if(How.Arguments, [&](const auto &Argument) {
      return !llvm::is_contained(Other.Launched->Arguments, Argument);
    });
  }
  for (auto [Kept, Its] : llvm::zip(Common.Accesses, Other.Accesses))
    keepIfSame(Kept.Executions, Its.Executions);
}

} // namespace

std::string KernelGroup::describeOthers() const {
  return Members.size() == 1
             ? ""
             : "and " + counted(Members.size() - 1, "more instantiation");
}

std::vector<std::string> KernelGroup::names() const {
  std::vector<std::string> Names;
  Names.reserve(Members.size());
  for (const KernelProfile *Kernel : Members)
    Names.emplace_back(withoutParameters(Kernel->Signature));
  return Names;
}

std::vector<KernelGroup>
groupKernels(llvm::ArrayRef<const KernelProfile *> Kernels, KernelText Shown) {
  struct Alike {
    /// The Nth launch of each instantiation is in the Nth of these groups.
    std::vector<size_t> Groups;
    std::map<std::string_view, size_t> NumLaunches;
  };
  std::map<std::tuple<Span, std::string, std::string>, Alike> ByText;
  std::vector<KernelGroup> Groups;
  for (const KernelProfile *Kernel : Kernels) {
    KernelProfile Plain = *Kernel;
    // With no time, a kernel is told apart only by its limiter.
    if (Plain.Time && !Plain.Time->Microseconds)
      Plain.Time = {.LimitedBy = Plain.Time->LimitedBy};
    if (Plain.Launched) {
      Plain.Launched->Grid.reset();
      Plain.Launched->Where.reset();
      Plain.Launched->Arguments.clear();
    }
    Alike &Same = ByText[{Kernel->Where, targetAndBlock(*Kernel),
                          Kernel->Reason + Shown(Plain)}];
    const size_t Index = Same.NumLaunches[Kernel->Signature]++;
    if (Index == Same.Groups.size()) {
      Same.Groups.push_back(Groups.size());
      Groups.push_back({{}, *Kernel});
    }
    KernelGroup &Group = Groups[Same.Groups[Index]];
    Group.Members.push_back(Kernel);
    keepWhatIsShared(Group.Common, *Kernel);
  }
  return Groups;
}

std::vector<KernelGroup> groupKernels(const Results &All, KernelText Shown) {
  std::map<std::string, std::string> FindingsById;
  for (auto [Index, Found] : llvm::enumerate(All.Findings))
    for (const std::string &Id : Found.Kernels)
      FindingsById[Id] += " " + std::to_string(Index);
  std::vector<const KernelProfile *> Kernels;
  llvm::append_range(Kernels, llvm::make_pointer_range(All.Kernels));
  return groupKernels(Kernels, [&](const KernelProfile &Kernel) {
    return Shown(Kernel) + FindingsById[Kernel.Id];
  });
}

} // namespace warplint
