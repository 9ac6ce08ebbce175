// The shadow memory's part that says what two accesses to one cell come to.

#include "Bugs/ShadowMemory.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

namespace warplint {
namespace {

/// Whether the data in an address has so few values that some must repeat.
bool hasFewValues(const AccessFacts &Facts, const Program &Code) {
  constexpr unsigned MostBits = 10;
  return all_of(make_first_range(Facts.Parts.Terms), [&](const Value *V) {
    return (Code.Sources.of(V) & Dependence::Memory) == 0 ||
           (V->getType()->isIntegerTy() &&
            computeKnownBits(V, Code.Kernel.getDataLayout())
                    .countMaxActiveBits() <= MostBits);
  });
}

/// Whether the two are meant to meet.
bool areSynchronizing(const AccessFacts &A, const AccessFacts &B) {
  const auto Orders = [](const AccessFacts &One, const AccessFacts &Other) {
    return (One.IsAtomic || One.ReadsFlag) &&
           (Other.IsAtomic || Other.IsOrdered);
  };
  return Orders(A, B) || Orders(B, A) ||
         (A.IsAsync && B.IsAsync && A.Op == B.Op && isBulk(A.Instruction));
}

} // namespace

bool ShadowMemory::comesBefore(const Mark &Earlier, const Touch &Now) const {
  return Path[Earlier.Event].Run == Path[Now.Own.Event].Run &&
         Sync->precedence(Earlier.moment(), Now.Own.moment(), Now.At.Memory) ==
             Precedence::Before;
}

void ShadowMemory::check(const Mark &Earlier, const Touch &Now, const Spot &At,
                         bool MayBeSame) {
  if (!Earlier || comesBefore(Earlier, Now))
    return;
  const PathEvent &Then = Path[Earlier.Event];
  const PathEvent &Event = Path[Now.Own.Event];
  const AccessFacts &Other = *Path.operationOf(Earlier.Event)->Access;
  const Order::Trust Trust = Sync->trustIn(Event.Warp);
  const bool IsOtherBlock = Then.Run != Event.Run;
  // Either warp may be past iterations that were left out, with their barriers.
  if (areSynchronizing(Other, Now.Facts) ||
      (!IsOtherBlock &&
       (Trust == Order::Trust::None ||
        Sync->trustIn(Then.Warp) == Order::Trust::None || !IsWhole)))
    return;
  const auto LeaveOpen = [&](const char *Reason) {
    Log.leaveOpen(Topic::Race, *Event.At, Reason);
  };
  if (IsOtherBlock ? Earlier.FollowsOthers || Now.Own.FollowsOthers
                   : Trust == Order::Trust::Doubtful)
    return LeaveOpen(
        "it relies on atomics, flags or barriers whose order was not followed");
  // Data may well pick one thread to write, but a sum is meant for several.
  const bool IsOneUpdate = (Now.Facts.Updates || Other.Updates) &&
                           Now.Facts.Address == Other.Address;
  if (!Path.lanesOf(Earlier.Event, Other.Predicate).second && !Now.At.IsSure &&
      !IsOneUpdate)
    return LeaveOpen("it races unless the data keeps one of two threads away");
  // Two indices that come from data may never be equal. A histogram's are.
  if ((Earlier.IsGuessed && Now.Own.IsGuessed) ||
      (Now.At.Memory == Space::Global &&
       (Earlier.IsGuessed || Now.Own.IsGuessed)))
    if (!Now.Facts.Updates || Then.At != Event.At ||
        (Now.At.Memory == Space::Global && !hasFewValues(Now.Facts, Path.Code)))
      return;
  // A test against an unknown may be what keeps a thread in its block's part.
  if (IsOtherBlock && Path.mayBeLimitedInBlock(Earlier.Event, Other.Address))
    return LeaveOpen(
        "blocks stay apart only if an unknown size is small enough");
  Log.WantsData = true;
  Log.WantsBlocks |= IsOtherBlock;
  if (!Data)
    return;
  if (MayBeSame)
    return LeaveOpen(
        "threads write it together, and may or may not write the same");

  Hazard::Kind Is = Hazard::Kind::BlockRace;
  if (!IsOtherBlock) {
    constexpr Hazard::Kind ByPrecedence[] = {
        Hazard::Kind::WarpRace, Hazard::Kind::CopyInFlight,
        Hazard::Kind::LaneRace, Hazard::Kind::WarpRace,
        Hazard::Kind::FenceRace};
    Is = Earlier.Event == Now.Own.Event
             ? Hazard::Kind::StoreRace
             : ByPrecedence[static_cast<size_t>(Sync->precedence(
                   Earlier.moment(), Now.Own.moment(), Now.At.Memory))];
  }
  report(Earlier, Now, At, Is);
}

void ShadowMemory::report(const Mark &Earlier, const Touch &Now, const Spot &At,
                          Hazard::Kind Is) {
  // The replay's order among warps is only one of many.
  auto [IsFirst, CrossesIterations] =
      Path.compare(Earlier.Event, Now.Own.Event);
  IsFirst |= Is == Hazard::Kind::CopyInFlight;
  const Mark &First = IsFirst ? Earlier : Now.Own;
  const Mark &Second = IsFirst ? Now.Own : Earlier;
  Hazard *Found = Log.add(Path, Is, Second.moment(), First.moment());
  if (!Found)
    return;
  Found->Memory = Now.At.Memory;
  Found->Touched = Places.elementAt(At, std::max(Now.Facts.WidthBytes, 1U));
  Found->CrossesIterations = CrossesIterations;
  if (const EventId Last = Sync->lastBarrierOf(Path[Now.Own.Event].Warp);
      Last != 0)
    Found->Barrier = Log.placeOf(*Path[Last].At);
  if (First.IsGuessed || Second.IsGuessed)
    Found->Premises.push_back(
        {First.IsGuessed && Second.IsGuessed
             ? "two threads load the same index"
             : "the loaded index can be any of the array's"});
  if (Is == Hazard::Kind::BlockRace && !Path.How.Grid)
    Found->Premises.push_back({"the grid has both of these blocks"});
  if (Now.Facts.IsUnused || Path.operationOf(Earlier.Event)->Access->IsUnused)
    Found->Premises.push_back(
        {"the value that is read will be used; so far it is not"});
}

} // namespace warplint
