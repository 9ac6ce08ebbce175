// The evaluator's part for a run along one path.
//
// Where the run for the figures takes both sides of an open test, this one
// takes the outcome that large sizes and set flags give, and says so in the
// trace. What each lane's own data decides stays open: both sides run, and
// their events are not sure.

#include "Execute/WarpEvaluator.h"

using namespace llvm;

namespace warplint {

bool WarpEvaluator::canAssume(const Value &I, const WarpValue &Condition,
                              LaneMask Active) const {
  const OpenCondition &Test = Condition.Test;
  // An iteration that was left out has decided it, and we do not know how.
  if (!FollowsPath || (Test.Unsure & Active) == 0 || Test.isIrregular() ||
      (Test.From & CounterRoots) != 0)
    return false;
  // What one warp has loaded says nothing of the next.
  return (Test.From & MemoryRoot) == 0 || Test.isGuard() ||
         (Code.Sources.of(&I) & Dependence::Thread) == 0;
}

WarpValue WarpEvaluator::assumeUsual(const Instruction &At,
                                     const WarpValue &Condition,
                                     LaneMask Active) {
  recordPath(PathEvent::Kind::Assumption, 0, Active, /*IsSure=*/true).At = &At;
  return booleans(usualLanes(Condition, Active), Active);
}

WarpValue WarpEvaluator::settle(const Instruction &I, WarpValue Condition,
                                LaneMask Active) {
  if (canAssume(I, Condition, Active))
    return assumeUsual(I, Condition, Active);
  return Condition;
}

PathEvent &WarpEvaluator::recordPath(PathEvent::Kind Is, unsigned Id,
                                     LaneMask Active, bool IsSure) {
  return Events.Path.emplace_back(
      PathEvent{.Is = Is,
                .IsSure = IsSure,
                .Run = static_cast<uint8_t>(Events.currentRun()),
                .Warp = static_cast<uint8_t>(Warp),
                .Id = Id,
                .Active = Active,
                .Turns = Turns});
}

void WarpEvaluator::recordWatch(const Step &Next, const ExecutionContext &Now) {
  PathEvent &Event = recordPath(PathEvent::Kind::Watch, *Next.Watched,
                                Now.Active, Now.isSure());
  Event.At = Next.I;
  const Watch &Asked = Code.Watches[*Next.Watched];
  Event.Values.reserve(Asked.Values.size());
  for (const Value *V : Asked.Values)
    Event.Values.push_back(Slots[Code.slotOf(V)]);
}

} // namespace warplint
