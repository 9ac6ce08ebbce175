#include "Bugs/HazardLog.h"

#include "warplint/Core/RuleNames.h"

#include "llvm/IR/Instructions.h"

#include <fmt/format.h>

using namespace llvm;

namespace warplint {

std::string_view ruleOf(Topic What) {
  constexpr std::string_view Rules[] = {rules::DataRace, rules::OutOfBounds,
                                        rules::UninitializedRead,
                                        rules::ShuffleMask, rules::AsyncHazard};
  return Rules[static_cast<size_t>(What)];
}

Party partyAt(const Instruction &I, AccessOp Op, SourceMap &Sources) {
  const Site &Where = Sources.accessAt(I, Op == AccessOp::Store);
  return {Where.Where, Where.InlinedAt, Op};
}

Span HazardLog::placeOf(const Instruction &I) {
  const Site *Branch = I.isTerminator() || isa<CmpInst>(I)
                           ? Sources.branchAt(I.getDebugLoc())
                           : nullptr;
  return (Branch ? *Branch : Sources.accessAt(I, isa<StoreInst>(I))).Where;
}

Party HazardLog::partyOf(const PathTrace &Path, Moment At) {
  const PathEvent &Event = Path[At.Event];
  const Operation &Op = *Path.operationOf(At.Event);
  Party Made =
      partyAt(*Event.At, Op.Access ? *Op.Access->Op : AccessOp::Load, Sources);
  const Dim3 &Block = Path.How.Block;
  const unsigned Thread = (Event.Warp * Path.GPU.WarpLanes) + At.Lane;
  Made.Thread = {Thread % Block.X, Thread / Block.X % Block.Y,
                 Thread / Block.X / Block.Y};
  Made.Block = *Path.Events.Blocks[Event.Run];
  return Made;
}

Hazard *HazardLog::add(const PathTrace &Path, Hazard::Kind Is, Moment At,
                       std::optional<Moment> Other) {
  const auto LocationOf = [&](Moment Each) {
    const Instruction &I = *Path[Each.Event].At;
    return Place(I.getDebugLoc().get(), I.getOpcode());
  };
  const auto [Found, IsNew] = Known.try_emplace(
      {Is, LocationOf(At), Other ? LocationOf(*Other) : Place()},
      Entry{Hazards.size()});
  if (Found->second.IsSure)
    return nullptr;
  const PathEvent *Assumed = Path.assumptionBefore(At.Event);
  if (!Assumed && Other)
    Assumed = Path.assumptionBefore(Other->Event);
  const PathEvent *Unsure = !Path[At.Event].IsSure ? &Path[At.Event]
                            : Other && !Path[Other->Event].IsSure
                                ? &Path[Other->Event]
                                : nullptr;
  const bool IsSure = !Assumed && !Unsure && !Trial;
  if (!IsNew && !IsSure)
    return nullptr;
  Found->second.IsSure = IsSure;
  if (IsNew)
    Hazards.emplace_back();
  Hazard &Made =
      Hazards[Found->second.Index] = {.Is = Is, .At = partyOf(Path, At)};
  if (Other)
    Made.Other = partyOf(Path, *Other);
  if (Trial)
    Made.Premises.push_back(*Trial);
  if (Assumed) {
    const BasicBlock *Test = Assumed->At->getParent();
    const Loop *L = Path.Code.Loops.getLoopFor(Test);
    Made.Premises.push_back(
        {Assumed->At->isTerminator() && L && L->isLoopExiting(Test)
             ? "this loop runs for some iterations"
             : "this test goes as it does for large sizes and set flags",
         placeOf(*Assumed->At)});
  }
  if (Unsure)
    Made.Premises.push_back(
        {fmt::format("the data lets line {} run", placeOf(*Unsure->At).Line)});
  return &Made;
}

void HazardLog::leaveOpen(Topic What, const Instruction &At,
                          const char *Reason) {
  if (Asked.insert({At.getDebugLoc().get(), Reason}).second)
    Open.insert({std::string(ruleOf(What)), Reason, placeOf(At)});
}

} // namespace warplint
