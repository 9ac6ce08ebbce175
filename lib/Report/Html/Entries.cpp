#include "Html/Entries.h"

#include "Html/Parts.h"

#include <set>

namespace warplint::html {

std::string Entry::describeVariants() const {
  std::set<std::string_view> Signatures;
  for (const RankedKernel *Each : Variants)
    for (const KernelProfile *Member : Each->Group->Members)
      Signatures.insert(Member->Signature);
  if (Signatures.size() > 1)
    return counted(Signatures.size(), "instantiation");
  return Variants.size() == 1
             ? ""
             : std::to_string(Variants.size()) + " launches or targets";
}

std::vector<Entry> gatherEntries(llvm::ArrayRef<RankedKernel> Kernels) {
  std::vector<Entry> Entries;
  std::map<std::pair<Span, std::string_view>, size_t> ByPlace;
  for (const RankedKernel &Each : Kernels) {
    const auto [Known, IsNew] = ByPlace.try_emplace(
        {Each.profile().Where, Each.profile().Name}, Entries.size());
    if (IsNew)
      Entries.emplace_back();
    Entries[Known->second].Variants.push_back(&Each);
  }
  for (Entry &Each : Entries) {
    std::map<const Finding *, std::pair<double, const KernelProfile *>> Homes;
    for (const RankedKernel *Variant : Each.Variants)
      for (const Finding *Found : Variant->Findings) {
        const Access *At = accessOf(*Found, Variant->profile());
        const double Excess = At ? excessOf(*At) : 0;
        if (auto &Home = Homes[Found]; !Home.second || Excess > Home.first)
          Home = {Excess, &Variant->profile()};
      }
    for (const auto &[Found, Home] : Homes)
      Each.Findings.emplace_back(Found, Home.second);
    llvm::sort(Each.Findings, [](const auto &A, const auto &B) {
      return std::pair(B.first->rank(), A.first) <
             std::pair(A.first->rank(), B.first);
    });
  }
  return Entries;
}

std::map<std::string, std::string> shortPathsOf(const Results &All) {
  // Backwards, so that the paths that end most alike are neighbours.
  std::set<std::string> Reversed;
  const auto Add = [&](const auto &Item) {
    Reversed.emplace(Item.Where.File.rbegin(), Item.Where.File.rend());
  };
  llvm::for_each(All.Kernels, Add);
  llvm::for_each(All.Findings, Add);
  std::map<std::string, std::string> Short;
  for (auto At = Reversed.begin(); At != Reversed.end(); ++At) {
    const auto NumShared = [&](const std::string &Other) -> size_t {
      return std::ranges::mismatch(*At, Other).in1 - At->begin();
    };
    const std::string End =
        At->substr(0, At->find('/', std::max(At == Reversed.begin()
                                                 ? 0
                                                 : NumShared(*std::prev(At)),
                                             std::next(At) == Reversed.end()
                                                 ? 0
                                                 : NumShared(*std::next(At)))));
    Short.emplace(std::string(At->rbegin(), At->rend()),
                  std::string(End.rbegin(), End.rend()));
  }
  return Short;
}

} // namespace warplint::html
