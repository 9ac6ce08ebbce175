#include "Figures.h"

#include "Diagnostics.h"
#include "Places.h"
#include "warplint/Core/RuleNames.h"
#include "warplint/Report/EditorText.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace warplint::server {
namespace {

/// All that the profiles say of one piece of source: it may be reached in
/// several instantiations, launches, targets and calls.
struct Spot {
  std::vector<SeenIn<Access>> Accesses;
  std::vector<SeenIn<Branch>> Branches;
  std::vector<const KernelProfile *> Kernels;
  /// Those with a witness that has a step here.
  llvm::SetVector<const Finding *> Bugs;
  /// Those whose place it is.
  std::vector<const Finding *> Findings;
  /// A finding, if only a note, says that the branch leaves lanes idle.
  bool CostlyBranch = false;
};

std::map<ByteRange, Spot> spotsOf(const Documents &Open,
                                  const Document &Subject) {
  std::map<ByteRange, Spot> Spots;
  if (!Subject.Last)
    return Spots;
  Places Map(Open, Subject);
  Spot Elsewhere;
  auto At = [&](const Span &Where) -> Spot & {
    const std::optional<ByteRange> Range = Map.inSubject(Where);
    return Range ? Spots[*Range] : Elsewhere;
  };
  for (const KernelProfile &Kernel : Subject.Last->Found.Kernels) {
    At(Kernel.Where).Kernels.push_back(&Kernel);
    for (const Access &Each : Kernel.Accesses)
      At(Each.Where).Accesses.push_back({&Each, &Kernel});
    for (const Branch &Each : Kernel.Branches)
      At(Each.Where).Branches.push_back({&Each, &Kernel});
  }
  for (const Finding &Found : Subject.Last->Found.Findings) {
    At(Found.Where).Findings.push_back(&Found);
    if (Found.Rule == rules::DivergentBranch)
      At(Found.Where).CostlyBranch = true;
    if (Found.Shown)
      for (const BugWitness::Step &Each : Found.Shown->Steps)
        At(Each.Where).Bugs.insert(&Found);
  }
  return Spots;
}

} // namespace

Json inlayHints(const Documents &Open, const Document &Subject,
                ByteRange Within) {
  Json Hints = Json::array();
  for (const auto &[Range, Here] : spotsOf(Open, Subject)) {
    if (!Within.touches({Range.End, Range.End}))
      continue;
    for (const std::string &Label :
         {hintFor(Here.Accesses),
          Here.CostlyBranch ? hintFor(Here.Branches) : ""})
      if (!Label.empty())
        Hints.push_back(Json{{"position", positionIn(*Subject.Now, Range.End)},
                             {"label", Label},
                             {"paddingLeft", true}});
  }
  return Hints;
}

Json codeLenses(const Documents &Open, const Document &Subject) {
  Json Lenses = Json::array();
  for (const auto &[Range, Here] : spotsOf(Open, Subject))
    for (const std::string &Title : lensesFor(Here.Kernels))
      // With no command, editors show the title as plain text.
      Lenses.push_back(
          Json{{"range", rangeIn(*Subject.Now, Range)},
               {"command", Json{{"title", Title}, {"command", ""}}}});
  return Lenses;
}

Json hover(const Documents &Open, const Document &Subject, size_t Offset,
           const ClientAbilities &Client) {
  const std::map<ByteRange, Spot> Spots = spotsOf(Open, Subject);
  const std::pair<const ByteRange, Spot> *Best = nullptr;
  for (const auto &Each : Spots) {
    const ByteRange &Range = Each.first;
    if (Range.Begin <= Offset &&
        Offset < std::max(Range.End, Range.Begin + 1) &&
        (!Best || Range.size() < Best->first.size()))
      Best = &Each;
  }
  if (!Best)
    return nullptr;
  const auto &[Range, Here] = *Best;
  std::vector<std::string> Notes;
  for (const Finding *Found : Here.Findings)
    llvm::append_range(Notes,
                       notesForHover(*Found, Subject.Last->Found, Client));
  const std::string Value =
      hoverFor(Here.Bugs.getArrayRef(), Here.Accesses, Here.Branches,
               Here.Kernels, Notes, Client.Markdown);
  if (Value.empty())
    return nullptr;
  return Json{
      {"range", rangeIn(*Subject.Now, Range)},
      {"contents", Json{{"kind", Client.Markdown ? "markdown" : "plaintext"},
                        {"value", Value}}}};
}

} // namespace warplint::server
