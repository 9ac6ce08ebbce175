#include "Bugs/PathTrace.h"

#include "Execute/Execute.h"
#include "Values/Conditions.h"

#include "llvm/ADT/SmallSet.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace warplint {

void PathTrace::runBlock(const Dim3 &Index, uint64_t Warps) {
  constexpr uint64_t StepAllowance = 40'000;
  // Following the data makes a step of every instruction.
  constexpr uint64_t MoreForData = 2;
  const size_t First = Events.Path.size();
  executeBlock(
      Code, GPU,
      {.How = How,
       .BlockIndex = Index,
       .StepAllowance = StepAllowance * (Ops.FollowsData ? MoreForData : 1),
       .FollowsPath = true,
       .Warps = Warps & firstLanes(MostWarps)},
      Events, [](const AccessEvent &) -> Roots { return 0; });

  std::vector<WarpRange> &Ranges = Runs.emplace_back(std::min<uint64_t>(
      divideCeil(How.Block.count(), GPU.WarpLanes), MostWarps));
  SmallSet<unsigned, 8> Seen;
  for (EventId Id = First; Id < Events.Path.size(); ++Id) {
    const PathEvent &Event = Events.Path[Id];
    WarpRange &Own = Ranges[Event.Warp];
    if (Own.Present == 0) {
      Own = {Id, Id, Event.Active};
      Seen.clear();
    }
    Own.End = Id + 1;
    if (Event.Is != PathEvent::Kind::Assumption)
      continue;
    Assumptions.push_back(Id);
    if (const unsigned From = Code.Sources.of(Event.At);
        Seen.insert(From).second)
      Limits.emplace_back(Id, From);
  }
}

bool PathTrace::keepLastIfAlike() {
  const auto EventsOf = [&](const WarpRange &Warp) {
    return ArrayRef(Events.Path).slice(Warp.Begin, Warp.End - Warp.Begin);
  };
  if (std::ranges::equal(
          Runs.back(), Runs.front(),
          [&](const WarpRange &Own, const WarpRange &First) {
            return Own.Present == 0 ||
                   std::ranges::equal(
                       EventsOf(Own), EventsOf(First),
                       [](const PathEvent &A, const PathEvent &B) {
                         return A.Id == B.Id && A.Active == B.Active;
                       });
          }))
    return true;
  const EventId Begin = Runs.back().front().Begin;
  Events.Path.resize(Begin);
  Events.Blocks.pop_back();
  Runs.pop_back();
  std::erase_if(Assumptions, [&](EventId Id) { return Id >= Begin; });
  std::erase_if(Limits, [&](const auto &Each) { return Each.first >= Begin; });
  return false;
}

const WarpValue *PathTrace::valueOf(EventId Id, const Value *V) const {
  const PathEvent &Event = Events.Path[Id];
  const auto &Watched = Code.Watches[Event.Id].Values;
  const auto *Found = find(Watched, V);
  return Found == Watched.end() ? nullptr
                                : &Event.Values[Found - Watched.begin()];
}

const Lanes *PathTrace::numbersOf(EventId Id, const Value *V) const {
  const WarpValue *Known = valueOf(Id, V);
  return Known && Known->isConstant() && !Known->Undefined &&
                 !Known->Assumed.mayDiffer()
             ? &Known->Offset
             : nullptr;
}

std::pair<LaneMask, bool> PathTrace::lanesOf(EventId Id,
                                             const Value *Predicate) const {
  const PathEvent &Event = Events.Path[Id];
  const WarpValue *Guard = Predicate ? valueOf(Id, Predicate) : nullptr;
  if (!Guard)
    return {Event.Active, Event.IsSure};
  const LaneMask Unsure = Guard->Test.Unsure & Event.Active;
  return {usualLanes(*Guard, Event.Active) | Unsure,
          Event.IsSure && Unsure == 0};
}

const PathEvent *PathTrace::assumptionBefore(EventId Id) const {
  const auto After = upper_bound(Assumptions, Id);
  return After == Assumptions.begin() || After[-1] < warpOf(Id).Begin
             ? nullptr
             : &Events.Path[After[-1]];
}

bool PathTrace::isLimited(EventId Id, unsigned Sources) const {
  using D = Dependence;
  constexpr unsigned Varying = D::Thread | D::Block | D::Iteration;
  const unsigned Own = Sources & Varying;
  const EventId Begin = warpOf(Id).Begin;
  return any_of(Limits, [&](const std::pair<EventId, unsigned> &Each) {
    const auto [When, From] = Each;
    if (When < Begin || When > Id)
      return false;
    // A loaded limit varies with its address, which the index need not.
    if ((From & D::Memory) != 0)
      return (From & D::Thread & ~Own) == 0;
    return (From & Varying) == 0 ? Own == 0 : (From & Varying & ~Own) == 0;
  });
}

std::pair<bool, bool> PathTrace::compare(EventId A, EventId B) const {
  const PathEvent &One = Events.Path[A];
  const PathEvent &Other = Events.Path[B];
  const Loop *Common = Code.Loops.getLoopFor(One.At->getParent());
  while (Common && !Common->contains(Other.At))
    Common = Common->getParentLoop();
  if (Common) {
    const unsigned Below =
        64 - std::min(Common->getLoopDepth() * PathEvent::TurnBits, 64U);
    if (One.Turns >> Below != Other.Turns >> Below)
      return {One.Turns < Other.Turns, true};
  }
  if (One.At->getParent() == Other.At->getParent())
    return {One.At == Other.At || One.At->comesBefore(Other.At), false};
  return {Code.idOf(One.At->getParent()) < Code.idOf(Other.At->getParent()),
          false};
}

} // namespace warplint
