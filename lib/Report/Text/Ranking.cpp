#include "Text/Ranking.h"

#include "Text/TimeText.h"
#include "warplint/Core/Signature.h"

#include <fmt/format.h>

namespace warplint {
namespace {

/// A finding that several kernels share has the largest of their gains.
double gainOf(const Finding &Found, const KernelProfile &Kernel) {
  const double Largest = Found.Speedup.value_or(1);
  if (Found.Kernels.size() == 1)
    return Largest;
  const auto Own = llvm::find_if(Kernel.Speedups, [&](const Speedup &Each) {
    return Each.Rule == Found.Rule;
  });
  return Own == Kernel.Speedups.end() ? 1 : std::min(Largest, Own->Factor);
}

} // namespace

std::vector<const Finding *> worstFirst(llvm::ArrayRef<Finding> Findings) {
  std::vector<const Finding *> Sorted;
  llvm::append_range(Sorted, llvm::make_pointer_range(Findings));
  llvm::sort(Sorted, [](const Finding *A, const Finding *B) {
    return std::pair(B->rank(), A) < std::pair(A->rank(), B);
  });
  return Sorted;
}

std::vector<RankedKernel> rankKernels(const Results &All,
                                      llvm::ArrayRef<KernelGroup> Groups) {
  std::vector<RankedKernel> Ranked;
  // A group's members have the same findings, so the first stands for all.
  std::map<std::string_view, size_t> ById;
  for (const KernelGroup &Group : Groups) {
    ById.emplace(Group.Common.Id, Ranked.size());
    Ranked.push_back({&Group});
  }
  for (const Finding *Found : worstFirst(All.Findings))
    for (const std::string &Id : Found->Kernels)
      if (const auto Index = ById.find(Id); Index != ById.end()) {
        RankedKernel &Each = Ranked[Index->second];
        Each.Findings.push_back(Found);
        Each.Worst = std::max(Each.Worst, std::optional(Found->Level));
        Each.Gain = std::max(Each.Gain, gainOf(*Found, Each.profile()));
      }
  llvm::sort(Ranked, [](const RankedKernel &A, const RankedKernel &B) {
    return std::tie(B.Worst, B.Gain, A.Group) <
           std::tie(A.Worst, A.Gain, B.Group);
  });
  return Ranked;
}

std::string drawOverview(llvm::ArrayRef<RankedKernel> Kernels) {
  constexpr size_t MostRows = 20;
  constexpr size_t MostColumns = 48;
  if (Kernels.size() < 2)
    return "";
  std::vector<TableRow> Rows = {{"kernel", "time", "worst finding", "gain"}};
  for (const RankedKernel &Each : Kernels.take_front(MostRows)) {
    const KernelProfile &Kernel = Each.profile();
    const llvm::StringRef Name = withoutParameters(Kernel.Signature);
    Rows.push_back(
        {Name.empty() || Name.size() > MostColumns ? Kernel.Name : Name.str(),
         Kernel.Time ? describeTime(*Kernel.Time) : "-",
         Each.Worst ? fmt::format("{} ({})", Each.Findings.front()->Rule,
                                  nameOf(*Each.Worst))
                    : "-",
         Each.Gain > 1 ? figure(Each.Gain) + "x" : "-"});
  }
  if (Kernels.size() > MostRows)
    Rows.push_back({fmt::format("and {} more", Kernels.size() - MostRows)});
  return drawTable(Rows, 0) + "\n";
}

} // namespace warplint
