#include "Blame.h"

#include "warplint/Core/RuleNames.h"

#include <set>

namespace warplint {
namespace {

/// As Occurrence::Places.
using Chain = std::vector<Span>;

/// The ids of the kernels in which each access and branch of a helper occurs.
using Callers = std::map<Chain, std::set<std::string>>;

Callers findCallers(llvm::ArrayRef<CheckedKernel> Kernels) {
  Callers All;
  for (const CheckedKernel &Kernel : Kernels) {
    const auto Add = [&](const auto &Item) {
      Chain Places{Item.Where};
      llvm::append_range(Places, Item.InlinedAt);
      if (Places.size() > 1)
        All[Places].insert(Kernel.Profile.Id);
    };
    llvm::for_each(Kernel.Profile.Accesses, Add);
    llvm::for_each(Kernel.Profile.Branches, Add);
  }
  return All;
}

/// The index of the innermost place that no faultless caller passes through.
size_t depthToBlame(const Candidate &Found, const Occurrence &Each,
                    const Callers &All, const std::set<Chain> &Faulty) {
  const Chain &Places = Each.Places;
  size_t Depth = 0;
  for (auto Other = All.lower_bound({Places.front()});
       Other != All.end() && Other->first.front() == Places.front(); ++Other)
    if (!Faulty.contains(Other->first))
      Depth = std::max<size_t>(Depth,
                               std::ranges::mismatch(Places, Other->first).in1 -
                                   Places.begin());
  // A library's wrapper that adds no index to its pointer has callers that we
  // do not see.
  if (Found.IsAboutAccess && !llvm::StringRef(Each.Form).contains('['))
    while (Depth + 1 < Places.size() &&
           Places[Depth].File != Places.back().File)
      ++Depth;
  return std::min(Depth, Places.size() - 1);
}

/// \p Whole for just those occurrences, at \p Where.
Candidate partOf(const Candidate &Whole, const Span &Where,
                 const std::vector<Occurrence> &Own, const Callers &All) {
  Candidate Part = Whole;
  Part.Origin = Whole.Where;
  Part.Where = Where;
  Part.Occurrences = Own;
  std::erase_if(Part.Notes, [&](const Note &Label) {
    return Label.Where &&
           llvm::any_of(Whole.Occurrences, [&](const Occurrence &Each) {
             return llvm::is_contained(Each.Places, *Label.Where);
           });
  });
  std::set<std::string> Kernels;
  std::set<Span> Labelled{Where};
  for (const Occurrence &Each : Own) {
    if (const auto Known = All.find(Each.Places); Known != All.end())
      Kernels.insert(Known->second.begin(), Known->second.end());
    if (Labelled.insert(Each.Places.front()).second)
      Part.note(Whole.IsAboutAccess ? "the access is here"
                                    : "the branch is here",
                Each.Places.front());
  }
  if (!Kernels.empty())
    std::erase_if(Part.Kernels,
                  [&](const std::string &Id) { return !Kernels.contains(Id); });
  return Part;
}

} // namespace

std::vector<Candidate> blameCallers(std::vector<Candidate> Findings,
                                    llvm::ArrayRef<CheckedKernel> Kernels) {
  const Callers All = findCallers(Kernels);
  std::map<std::string, std::set<Chain>> Faulty;
  for (const Candidate &Found : Findings)
    for (const Occurrence &Each : Found.Occurrences)
      Faulty[Found.Rule].insert(Each.Places);

  std::vector<Candidate> Placed;
  for (Candidate &Found : Findings) {
    std::map<Span, std::vector<Occurrence>> ByCall;
    std::vector<Occurrence> Rest;
    if (Found.IsAboutAccess || Found.Rule == rules::DivergentBranch)
      for (const Occurrence &Each : Found.Occurrences) {
        const size_t Depth = depthToBlame(Found, Each, All, Faulty[Found.Rule]);
        (Depth == 0 ? Rest : ByCall[Each.Places[Depth]]).push_back(Each);
      }
    if (ByCall.empty()) {
      Placed.push_back(std::move(Found));
      continue;
    }
    if (!Rest.empty())
      ByCall[Rest.front().Places.front()] = Rest;
    for (const auto &[Where, Own] : ByCall)
      Placed.push_back(partOf(Found, Where, Own, All));
  }
  return Placed;
}

} // namespace warplint
