// The evaluator's part that turns an address into an event.
//
// A symbol with the same factor in every lane only shifts the request, and the
// pattern says by what multiples. A symbol whose factor differs between lanes
// sets their distance, and gets a stand-in that is large and aligned.

#include "Execute/WarpEvaluator.h"
#include "warplint/Hardware/Sizes.h"

#include "llvm/IR/InstrTypes.h"

#include <fmt/format.h>

#include <numeric>

namespace warplint {

void WarpEvaluator::recordAccess(unsigned RequestIndex,
                                 const ExecutionContext &Now) {
  const Request &Planned = Code.Requests[RequestIndex];
  LaneMask Active = Now.Active & firstLanes(Planned.NumLanes);
  ConditionUniformity Presence = Now.Presence;
  if (Planned.Predicate) {
    const WarpValue &Guard = Slots[Code.slotOf(Planned.Predicate)];
    Active = usualLanes(Guard, Active) | (Guard.Test.Unsure & Active);
    Presence = std::max(Presence, Guard.Test.Kind);
  }
  const WarpValue &Address = Slots[Code.slotOf(Planned.Address)];
  const ObjectId Id = Address.Object;
  // A tensor map in an argument stands for the tensor.
  const bool IsBulk = isBulk(Planned.Instruction);
  if (Active == 0 || (Id >= 0 && Code.Objects[Id].IsArguments && !IsBulk))
    return;

  AccessEvent Event{.Sequence = Events.nextSequence(),
                    .Count = Now.Count,
                    .RequestIndex = RequestIndex,
                    .Run = Events.currentRun(),
                    .Warp = Warp,
                    .Active = Now.Active,
                    .Memory = Planned.Memory,
                    .Object = Id,
                    .Iteration = Now.Iteration,
                    .Path = Now.Path,
                    .Guards = Now.Guards};
  Event.Count.Weight /= Planned.Iterations;
  if (Id >= 0 &&
      (Planned.Memory == Space::Generic || Planned.Memory == Space::Constant))
    Event.Memory = Code.Objects[Id].Memory;
  else if (Planned.Memory == Space::Generic && Id == NoObject)
    Event.Memory = (Code.Sources.of(Planned.Address) & Dependence::Mapped) != 0
                       ? Space::Shared
                       : Space::Global;

  auto GiveUp = [&](Certainty Sureness, const char *Why) {
    Event.Sureness = Sureness;
    Event.AddressPhrase = Why;
  };
  if (IsBulk) {
    recordBulk(Event, Planned, Active);
  } else if (Event.Memory == Space::Texture) {
    GiveUp(Certainty::Unknown, "the texture unit has its own cache and layout");
  } else if (Event.Memory == Space::Generic) {
    GiveUp(Certainty::Unknown,
           "the pointer may point into more than one memory space");
  } else if (Address.Why == Lost::Loaded && Planned.WalksRange && Id >= 0 &&
             Event.Memory == Space::Global &&
             (Address.SameAcross & (GPU.WarpLanes - 1)) == 0) {
    constexpr int64_t RangeBytes = 4096;
    const Lanes Starts = Lanes::generate(
        Active, [](unsigned L) -> int64_t { return L * RangeBytes; });
    assume(Event, "each lane walks a range of its own, of a sector or more", 0);
    recordAddress(Event, Planned, math(Active).add(addressOf(Id), Starts),
                  Active);
    Event.Source = Address.Source;
    Event.LanesUnknown = Presence > ConditionUniformity::Boundary;
  } else if (Address.Why == Lost::Loaded) {
    GiveUp(Certainty::DataDependent, "the address depends on loaded data");
    Event.Source = Address.Source;
  } else if (Address.isLost()) {
    GiveUp(Certainty::Unknown,
           Address.Why == Lost::Computed
               ? "the address is computed in a way that warplint cannot follow"
               : "the address comes from code that warplint cannot see");
    Event.ResolvableByConcreteRun = Address.Assumed.ResolvableByConcreteRun;
  } else {
    recordAddress(Event, Planned, math(Active).add(Address, Planned.ShiftBytes),
                  Active);
    if (Code.isDistributed(Planned))
      assume(Event,
             "another block's shared memory serves it as the block's own would",
             0);
    Event.LanesUnknown = Presence > ConditionUniformity::Boundary;
    if (Event.LanesUnknown || Now.MaskIsApproximate) {
      Event.MaskPhrase = Event.LanesUnknown
                             ? "every lane takes the branch that leads here"
                             : "every lane that may get here does";
      Event.ResolvableByConcreteRun |= Now.ResolvableByConcreteRun;
    }
  }
  RootsToResolve |= ReaderNeeds(Event);
  Events.Accesses.push_back(Event);
}

void WarpEvaluator::recordBulk(AccessEvent &Event, const Request &Planned,
                               LaneMask Active) {
  Event.NumIssuers = countLanes(Active);
  const WarpValue Bytes =
      Planned.Bytes ? math(Active).narrow(Slots[Code.slotOf(Planned.Bytes)])
                    : WarpValue::lost(Lost::Unknown);
  if (!Bytes.isConstant() || Bytes.Assumed.On != 0) {
    Event.Sureness = Certainty::Unknown;
    Event.AddressPhrase = Planned.Instruction == MemoryInstruction::TensorCopy
                              ? "the box of its tensor map is not known"
                              : "its size is not known";
    if (!Bytes.isLost())
      Event.ResolvableByConcreteRun =
          resolvableRoots(math(Active).rootsOf(Bytes));
    return;
  }
  double Sum = 0;
  forEachLane(Active,
              [&](unsigned L) { Sum += static_cast<double>(Bytes.Offset[L]); });
  Event.BulkBytes = Sum / Event.NumIssuers;
  if (Bytes.Assumed.Guarded)
    assume(Event, "its size is not cut short at a boundary", 0);
}

WarpValue WarpEvaluator::boxBytes(const WarpValue &TensorMap, LaneMask Active) {
  const Arithmetic Math = math(Active);
  const auto *Parameter = TensorMap.Object >= 0
                              ? llvm::dyn_cast_or_null<llvm::Argument>(
                                    Code.Objects[TensorMap.Object].Definition)
                              : nullptr;
  if (!Parameter)
    return WarpValue::lost(Lost::Unknown);
  const WarpValue Offset =
      Math.narrow(Math.subtract(TensorMap, addressOf(TensorMap.Object)));
  if (Offset.isConstant() && Offset.isUniform())
    for (const TensorMapArgument &Each : Run.How.TensorMaps)
      if (Each.ParameterIndex == Parameter->getArgNo() &&
          std::cmp_equal(Each.OffsetBytes, Offset.Offset[0]))
        return static_cast<int64_t>(Each.BoxBytes);
  return WarpValue::lost(Lost::Unknown);
}

WarpValue WarpEvaluator::isInSpace(const Step &Next, const WarpValue &Address,
                                   LaneMask Active) {
  const auto Asked = static_cast<Space>(Next.Call.Detail);
  if (Address.Object >= 0 && !Code.Objects[Address.Object].IsArguments)
    return Code.Objects[Address.Object].Memory == Asked ? 1 : 0;
  return math(Active).apply(llvm::hash_combine('s', Asked), {&Address});
}

void WarpEvaluator::recordAddress(AccessEvent &Event, const Request &Planned,
                                  const WarpValue &Address, LaneMask Active) {
  const int64_t Width = std::max(Planned.WidthBytes, 1U);
  Lanes Bytes = Address.Offset;
  int64_t Grain = 0;
  llvm::hash_code Varying{0};
  for (const Term &T : Address.Terms) {
    const Symbol &S = Symbols[T.Id];
    Event.Base = llvm::hash_combine(Event.Base, T.Id, T.Factor.hash());
    if (T.Factor.isUniform()) {
      Grain = std::gcd(Grain, productOfMultiples(T.Factor[0], S.Multiple));
      continue;
    }
    Varying = llvm::hash_combine(Varying, T.Id);
    Bytes = Lanes::zip(Active, Bytes, T.Factor, [&](int64_t Sum, int64_t F) {
      return wrappingAdd(Sum, wrappingMul(F, Symbols.standIn(T.Id)));
    });
    if (S.IsAllocation)
      continue;
    Event.StrideUnknown = true;
    assume(Event,
           S.Bounds.within(-1024, 1024)
               ? fmt::format("{} is {}", S.quotedName(), S.Typical)
               : S.quotedName() + " is large and aligned",
           resolvableRoots(S.From));
  }
  if (Grain != 0)
    Grain = std::max(std::gcd(Grain, AllocationAlignment), Width);

  // Shared addresses keep their place, so that other layouts can be tried.
  int64_t Least = INT64_MAX;
  forEachLane(Active, [&](unsigned L) { Least = std::min(Least, Bytes[L]); });
  if (Least < 0 || Event.Memory == Space::Global)
    Event.Shift = Least & -AllocationAlignment;
  Bytes = Bytes.map(Active, [&](int64_t Byte) {
    constexpr int64_t AddressMask = (int64_t{1} << 56) - 1;
    const int64_t Offset = wrappingSub(Byte, Event.Shift) & AddressMask;
    return Offset - (Offset % Width);
  });

  const SymbolicPart *&Unknowns = SymbolicParts[Event.Base];
  if (!Unknowns)
    Unknowns = &Events.SymbolicParts.emplace_back(
        SymbolicPart{&Symbols, Address.Terms});
  Event.Unknowns = Unknowns;

  const auto [Entry, IsNew] = Events.Patterns.try_emplace(
      llvm::hash_combine(Bytes.hash(), Active, Event.Memory,
                         Planned.Instruction, Width, Grain, Varying));
  Pattern &Seen = Entry->second;
  if (IsNew) {
    Seen = {.Index = static_cast<unsigned>(Events.Patterns.size() - 1),
            .Memory = Event.Memory,
            .Instruction = Planned.Instruction,
            .WidthBytes = Planned.WidthBytes,
            .Offsets = LaneOffsets(GPU.WarpLanes),
            .ShiftBytes = Grain,
            .Active = Active,
            .ConstantPart = Address.Offset,
            .Unknowns = Unknowns};
    forEachLane(Active, [&](unsigned L) { Seen.Offsets[L] = Bytes[L]; });
  }
  Event.Lanes = &Seen;
  Events.BlockDecides |= Address.Assumed.Guarded;

  if (Address.Assumed.On != 0) {
    const Symbol &S = Symbols[Address.Assumed.Example];
    Event.StrideUnknown |=
        (Address.Assumed.On & ~(BlockRoot | CounterRoots)) != 0;
    assume(Event,
           S.quotedName() + (S.IsAllocation ? " keeps its initial values"
                                            : " is large and aligned"),
           Address.Assumed.ResolvableByConcreteRun);
  } else if (Address.Assumed.Guarded ||
             Address.Assumed.ResolvableByConcreteRun != 0) {
    // Without a grid, no sample of blocks would say how often a choice is made.
    const Roots Resolvable = Address.Assumed.ResolvableByConcreteRun &
                             (Run.How.Grid ? ~Roots{0} : ~BlockRoot);
    assume(Event,
           (Resolvable & CounterRoots) != 0
               ? "every iteration makes the same choices"
               : "no lane's index is clamped or replaced at a boundary",
           Resolvable);
  }
  if (Planned.Members[0]->hasMetadata(UnprovenAlignment))
    assume(
        Event,
        "the pointer is aligned to the whole vector, and the compiler can tell",
        0);
}

void WarpEvaluator::recordSubscript(const Step &Next,
                                    const ExecutionContext &Now) {
  const Arithmetic Math = math(Now.Active);
  const WarpValue &Index = Slots[Code.slotOf(Next.I->getOperand(0))];
  Range Values;
  if (!Index.isLost() && !Index.Assumed.mayDiffer()) {
    Values = Math.rangeOf(Index, firstLane(Now.Active));
    forEachLane(Now.Active, [&](unsigned L) {
      Values = Values.unite(Math.rangeOf(Index, L));
    });
  }
  if (!Values.within(
          0, readSubscript(*llvm::cast<llvm::CallBase>(Next.I)).Extent - 1))
    RootsToResolve |= resolvableRoots(Math.rootsOf(Index)) |
                      Index.Assumed.ResolvableByConcreteRun;
  Events.Subscripts.push_back({&Next, Values});
}

/// The first assumption about an address is the one that is told.
void WarpEvaluator::assume(AccessEvent &Event, llvm::StringRef Phrase,
                           Roots Resolvable) {
  Event.ResolvableByConcreteRun |= Resolvable;
  if (Event.Sureness != Certainty::Exact)
    return;
  Event.Sureness = Certainty::Assumed;
  Event.AddressPhrase = Events.phrase(Phrase);
}

} // namespace warplint
