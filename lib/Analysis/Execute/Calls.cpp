// The evaluator's part for special registers and warp operations.

#include "Execute/WarpEvaluator.h"

#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace warplint {
namespace {

unsigned threadIndex(const ExecutionOptions &Run, uint64_t Thread,
                     unsigned Axis) {
  const Dim3 &Block = Run.How.Block;
  if (Axis == 2)
    return Thread / Block.X / Block.Y;
  if (Run.Transposed)
    return Axis == 1 ? Thread % Block.Y : Thread / Block.Y % Block.X;
  return Axis == 0 ? Thread % Block.X : Thread / Block.X % Block.Y;
}

LaneMask lanesAround(LaneMaskKind Kind, unsigned Lane) {
  switch (Kind) {
  case LaneMaskKind::Less:
    return firstLanes(Lane);
  case LaneMaskKind::LessEqual:
    return firstLanes(Lane + 1);
  case LaneMaskKind::Greater:
    return ~firstLanes(Lane + 1);
  case LaneMaskKind::GreaterEqual:
    return ~firstLanes(Lane);
  case LaneMaskKind::Equal:
    break;
  }
  return LaneMask{1} << Lane;
}

/// With an unknown factor, it is how libraries divide by a run-time constant.
bool isHighProduct(const CallBase &Call) {
  const StringRef Name = Call.getCalledOperand()->getName();
  return Call.arg_size() == 2 &&
         (Name.contains("mulhi") || Name.contains("mul64hi") ||
          Name.starts_with("_Z6mul_hi"));
}

/// The m if each lane l of \p Active reads lane l ^ m, or else 0.
unsigned xorDistance(ShuffleKind Kind, const WarpValue &Operand,
                     const WarpValue &Control, LaneMask Active,
                     unsigned WarpLanes) {
  if (!Operand.isConstant() || !Control.isConstant())
    return 0;
  const Lanes Distances = Lanes::generate(Active, [&](unsigned L) -> int64_t {
    return L ^
           sourceLane(Kind, L, Operand.Offset[L], Control.Offset[L], WarpLanes);
  });
  return Distances.isUniform() ? Distances[0] : 0;
}

} // namespace

unsigned sourceLane(ShuffleKind Kind, int Lane, int64_t Operand,
                    int64_t Control, unsigned WarpLanes) {
  const int Bits = static_cast<int>(WarpLanes) - 1;
  const int Amount = Operand & Bits;
  const int Segment = (Control >> 8) & Bits;
  const int First = Lane & Segment;
  const int Limit = First | (Control & Bits & ~Segment);
  const int Source = Kind == ShuffleKind::Up     ? Lane - Amount
                     : Kind == ShuffleKind::Down ? Lane + Amount
                     : Kind == ShuffleKind::Butterfly
                         ? Lane ^ Amount
                         : First | (Amount & ~Segment);
  const bool InRange =
      Kind == ShuffleKind::Up ? Source >= Limit : Source <= Limit;
  return InRange ? Source : Lane;
}

WarpValue WarpEvaluator::call(const Step &Next, ArrayRef<const WarpValue *> In,
                              const ExecutionContext &Now) {
  const auto &Call = *cast<CallBase>(Next.I);
  switch (Next.Call.Kind) {
  case Builtin::Pure:
    return pureCall(Call, In, Now.Active);
  case Builtin::Opaque:
  case Builtin::Harmless: {
    // If it is given loaded data, that is the better account of its result.
    WarpValue Result = WarpValue::lost(Lost::Unknown);
    for (const WarpValue *Operand : In)
      if (Operand->Why == Lost::Loaded)
        Result = WarpValue::lost(Lost::Loaded, Operand->Source);
    return Result;
  }
  case Builtin::LoadedData:
    return WarpValue::lost(Lost::Loaded, &Call);
  case Builtin::Access: {
    const MarkedAccess Access = readAccess(Call);
    if (Access.Instruction == MemoryInstruction::Load &&
        Access.Memory != Space::Texture)
      return load(Call, *In[0], Now);
    return WarpValue::lost(Lost::Loaded, &Call);
  }
  case Builtin::MapShared: {
    // Lanes that go to different blocks share no banks.
    const Arithmetic Math = math(Now.Active);
    return Math.narrow(*In[1]).isUniform() ? *In[0] : Math.lose(In);
  }
  case Builtin::IsSpace:
    return isInSpace(Next, *In[0], Now.Active);
  case Builtin::BoxBytes:
    return boxBytes(*In[0], Now.Active);
  case Builtin::ActiveMask:
    if (Now.Presence > ConditionUniformity::Uniform)
      return unknownAt(Call, Now, /*PerWarp=*/true);
    return SignExtend64(Now.Active, bitsOf(Call.getType()));
  case Builtin::Shuffle:
    return shuffle(Next, In.take_back(3), Now);
  case Builtin::Vote:
    return vote(Next, *In.back(), Now);
  case Builtin::Reduction:
    return reduce(Next, Now);
  case Builtin::WarpUniform:
    return unknownAt(Call, Now, /*PerWarp=*/true);
  case Builtin::BlockUniform:
  case Builtin::Barrier:
    return unknownAt(Call, Now, /*PerWarp=*/false);
  default:
    return readRegister(Next.Call);
  }
}

WarpValue WarpEvaluator::pureCall(const CallBase &Call,
                                  ArrayRef<const WarpValue *> In,
                                  LaneMask Active) {
  const Arithmetic Math = math(Active);
  const Type *Result = Call.getType();
  const Intrinsic::ID Id = Call.getIntrinsicID();
  if (Id == Intrinsic::expect || Id == Intrinsic::expect_with_probability)
    return *In[0];
  if (Result->isIntegerTy() && !Result->isIntegerTy(1)) {
    const unsigned Bits = bitsOf(Result);
    if (const auto *Extreme = dyn_cast<MinMaxIntrinsic>(&Call))
      return choose(
          Math,
          settle(Call,
                 compare(Math, comparisonOf(Extreme->getPredicate(), Bits),
                         *In[0], *In[1]),
                 Active),
          *In[0], *In[1]);
    if (isHighProduct(Call))
      for (unsigned Side : {0, 1})
        if (const WarpValue &Inverse = *In[Side];
            Inverse.isUniform() && !Inverse.Terms.empty() &&
            resolvableRoots(Math.rootsOf(Inverse)) == 0)
          return Math.binary(BinaryOp::UDiv, *In[1 - Side],
                             Math.apply('h', {&Inverse}), Bits);
    if (Id == Intrinsic::abs)
      return choose(
          Math,
          settle(Call, compare(Math, {Relation::Less}, *In[0], 0), Active),
          Math.binary(BinaryOp::Sub, 0, *In[0], Bits), *In[0]);
  }
  return computeOpaquely(*cast<Operator>(&Call), In, Active);
}

WarpValue WarpEvaluator::readRegister(const CallMeaning &Meaning) {
  const unsigned Axis = Meaning.Detail;
  const std::optional<Dim3> &Grid = Run.How.Grid;
  auto PerLane = [&](auto ValueOf) {
    return Lanes::generate(Present,
                           [&](unsigned L) -> int64_t { return ValueOf(L); });
  };
  auto Unknown = [&](const char *Name, Symbol Made) {
    return WarpValue::symbol(
        Symbols.intern(hash_combine('g', Meaning.Kind, Axis), [&] {
          Made.Name = std::string(Name) + "xyz"[Axis];
          return Made;
        }));
  };
  const bool OpenCL = Code.Decl.Lang == Language::OpenCL;
  switch (Meaning.Kind) {
  case Builtin::ThreadIndex:
    return PerLane([&](unsigned L) {
      return threadIndex(Run, uint64_t{Warp} * GPU.WarpLanes + L, Axis);
    });
  case Builtin::BlockSize:
    return Run.How.Block[Axis];
  case Builtin::BlockIndex: {
    if (Run.BlockIndex)
      return (*Run.BlockIndex)[Axis];
    if (Grid && (*Grid)[Axis] == 1)
      return 0;
    Symbol Index{.From = BlockRoot, .Bounds = {0, std::nullopt}, .Typical = 2};
    if (Grid) {
      Index.Bounds.High = int64_t{(*Grid)[Axis]} - 1;
      Index.Typical = *Index.Bounds.High / 2;
    }
    WarpValue Result = Unknown(OpenCL ? "group_id." : "blockIdx.", Index);
    Events.BlockAxes[Result.Terms[0].Id] = Axis;
    return Result;
  }
  case Builtin::GridSize:
    if (Grid)
      return (*Grid)[Axis];
    return Unknown(
        OpenCL ? "num_groups." : "gridDim.",
        {.From = ArgumentRoot, .Bounds = {1, std::nullopt}, .Typical = 64});
  case Builtin::ClusterSize: {
    constexpr int64_t MostBlocks = 16;
    const std::optional<ClusterShape> &Cluster = Run.How.Cluster;
    if (Cluster && Cluster->Blocks)
      return (*Cluster->Blocks)[Axis];
    if (!Cluster && Run.How.Source == LaunchSource::LaunchSite)
      return 1;
    return Unknown(
        "clusterDim.",
        {.From = ArgumentRoot, .Bounds = {1, MostBlocks}, .Typical = 2});
  }
  case Builtin::LaneIndex:
    return PerLane([](unsigned L) { return L; });
  case Builtin::WarpIndex:
    return Warp;
  case Builtin::LaneMaskOf:
    return PerLane([&](unsigned L) {
      return SignExtend64(lanesAround(static_cast<LaneMaskKind>(Axis), L),
                          GPU.WarpLanes);
    });
  default:
    return GPU.WarpLanes;
  }
}

WarpValue WarpEvaluator::shuffle(const Step &Next,
                                 ArrayRef<const WarpValue *> In,
                                 const ExecutionContext &Now) {
  const WarpValue &Value = *In[0];
  const Arithmetic Math = math(Now.Active);
  const WarpValue Operand = Math.narrow(*In[1]);
  const WarpValue &Control = *In[2];
  const auto Kind = static_cast<ShuffleKind>(Next.Call.Detail);
  auto Obscure = [&](LaneBits SameAcross) {
    WarpValue Result = Math.lose(In);
    Result.SameAcross = SameAcross;
    return Result;
  };
  if (Next.I->getType()->isStructTy() || !Control.isConstant())
    return Obscure(0);
  if (Value.isUniform())
    return Value;

  const bool Crosses =
      xorDistance(Kind, Operand, Control, Now.Active, GPU.WarpLanes) != 0;
  if (Value.isLost() || !Operand.isConstant()) {
    const LaneBits Same = Math.sameAcross(Value);
    if (Crosses)
      return Obscure(Same);
    if (Kind == ShuffleKind::Butterfly)
      return Obscure(Same & Math.sameAcross(Operand));
    if (Kind != ShuffleKind::Index || !Control.Offset.isUniform())
      return Obscure(0);
    const LaneBits InSegment = ~(Control.Offset[0] >> 8);
    return Obscure((Same | InSegment) & Math.sameAcross(Operand));
  }
  auto Permute = [&](const Lanes &From) {
    return Lanes::generate(Now.Active, [&](unsigned L) {
      const unsigned Source = sourceLane(Kind, L, Operand.Offset[L],
                                         Control.Offset[L], GPU.WarpLanes);
      return From[hasLane(Now.Active, Source) ? Source : L];
    });
  };
  WarpValue Result = Value;
  // Whatever is assumed, the lanes that read one lane agree.
  if (!Crosses && Result.Assumed.mayDiffer())
    Result.Assumed.SameAcross = Math.sameAcross(Permute(
        Lanes::generate(Now.Active, [](unsigned L) -> int64_t { return L; })));
  Result.Offset = Permute(Value.Offset);
  for (Term &T : Result.Terms)
    T.Factor = Permute(T.Factor);
  return Math.add(Result, 0);
}

void WarpEvaluator::followAgreement(const Instruction &I, WarpValue &Value,
                                    const ExecutionContext &Now) {
  if (Value.isLost() && Value.Identity == 0)
    Value.Identity = ownIdentity();
  if (const CallBase *Step = Code.Reductions.Steps.lookup(&I)) {
    const unsigned Distance = xorDistance(
        static_cast<ShuffleKind>(classifyCall(*Step).Detail),
        math(Now.Active).narrow(Slots[Code.slotOf(laneOperandOf(*Step))]),
        Slots[Code.slotOf(Step->getArgOperand(Step->arg_size() - 1))],
        Now.Active, GPU.WarpLanes);
    if (isPowerOf2_32(Distance)) {
      Value.SameAcross |= Distance;
      Value.Assumed.SameAcross |= Distance;
      Value.Test.SameAcross |= Distance;
    }
  } else if (const auto *Call = dyn_cast<CallBase>(&I);
             !Value.isLost() || !Call ||
             !is_contained({Builtin::Shuffle, Builtin::Reduction},
                           classifyCall(*Call).Kind)) {
    return;
  }
  const unsigned WholeWarp = GPU.WarpLanes - 1;
  if (Value.isLost() && (Value.SameAcross & WholeWarp) == WholeWarp)
    Value = WarpValue::symbol(
        Symbols.intern(hash_combine(&I, Now.Path, Value.Identity), [&] {
          return Symbol{.From = MemoryRoot,
                        .Typical = Symbols.nextLargeValue()};
        }));
}

WarpValue WarpEvaluator::reduce(const Step &Next, const ExecutionContext &Now) {
  const Arithmetic Math = math(Now.Active);
  const WarpValue &Mask = Slots[Next.Operands[Next.Call.HasMask ? 0 : 1]];
  WarpValue Result =
      Math.lose({&Slots[Next.Operands[0]], &Slots[Next.Operands[1]]});
  Result.SameAcross = Math.sameAcross(Mask);
  return Result;
}

WarpValue WarpEvaluator::vote(const Step &Next, const WarpValue &Condition,
                              const ExecutionContext &Now) {
  const auto Kind = static_cast<VoteKind>(Next.Call.Detail);
  const LaneMask True = usualLanes(Condition, Now.Active);
  const LaneMask Unsure = Condition.Test.Unsure & Now.Active;
  // Tiles of a warp each vote among themselves.
  Lanes Voters = static_cast<int64_t>(Now.Active);
  if (Next.Call.HasMask && Slots[Next.Operands[0]].isConstant())
    Voters = Slots[Next.Operands[0]].Offset.map(
        Now.Active, [&](int64_t Mask) -> int64_t { return Mask & Now.Active; });
  if (Unsure != 0 || Now.Presence > ConditionUniformity::Uniform) {
    if (Kind <= VoteKind::Any && Condition.isUniform())
      return Condition;
    if (Voters.isUniform())
      return unknownAt(*Next.I, Now, /*PerWarp=*/true);
    WarpValue Result = math(Now.Active).lose({&Condition});
    Result.SameAcross = math(Now.Active).sameAcross(Voters);
    return Result;
  }
  return Voters.map(Now.Active, [&](LaneMask Mask) -> int64_t {
    if (Kind == VoteKind::Ballot)
      return SignExtend64(True & Mask, bitsOf(Next.I->getType()));
    const bool Holds = Kind == VoteKind::All   ? (Mask & ~True) == 0
                       : Kind == VoteKind::Any ? (Mask & True) != 0
                                               : !diverges(True, Mask);
    return Holds ? 1 : 0;
  });
}

WarpValue WarpEvaluator::unknownAt(const Instruction &I,
                                   const ExecutionContext &Now, bool PerWarp) {
  const uint64_t Key = hash_combine(&I, Now.Path, PerWarp ? Warp + 1 : 0);
  return WarpValue::symbol(Symbols.intern(Key, [&] {
    return Symbol{.From = MemoryRoot, .Typical = Symbols.nextLargeValue()};
  }));
}

void WarpEvaluator::recordSync(const Step &Next, const ExecutionContext &Now) {
  SyncEvent Event{.Sequence = Events.nextSequence(),
                  .Count = Now.Count,
                  .Call = &Next,
                  .Run = Events.currentRun(),
                  .Warp = Warp,
                  .Path = Now.Path,
                  .Guards = Now.Guards,
                  .Active = Now.Active,
                  .Absent = Present & ~Now.Active,
                  .MaskIsExact = !Now.MaskIsApproximate &&
                                 Now.Presence <= ConditionUniformity::Uniform};
  if (Next.Call.HasMask) {
    const WarpValue &Mask = Slots[Code.slotOf(Next.I->getOperand(0))];
    if (!Mask.isConstant() || Mask.Assumed.mayDiffer())
      return;
    forEachLane(Now.Active, [&](unsigned L) {
      const LaneMask Named = Mask.Offset[L] & Present;
      Event.Named |= Named;
      Event.HasOddTiles |= !Mask.Offset.isUniform() &&
                           !std::has_single_bit<unsigned>(std::popcount(Named));
      if (!Mask.Offset.isUniform() || L == firstLane(Now.Active))
        forEachLane(Named, [&](unsigned Other) { Event.Spanned |= Other ^ L; });
    });
  }
  if (Next.Call.Meets != Meeting::Never)
    if (const WarpValue Id =
            math(Now.Active).narrow(Slots[Code.slotOf(Next.I->getOperand(0))]);
        Id.isConstant() && Id.isUniform())
      Event.BarrierId = Id.Offset[0];
  Events.Syncs.push_back(Event);
}

void WarpEvaluator::recordSyncOp(const Step &Next,
                                 const ExecutionContext &Now) {
  const MarkedSync Marked = readSync(*cast<CallBase>(Next.I));
  const WarpValue &Guard = Slots[Code.slotOf(Marked.Predicate)];
  const LaneMask Unsure = Guard.Test.Unsure & Now.Active;
  const LaneMask Active = usualLanes(Guard, Now.Active) | Unsure;
  if (Active == 0)
    return;
  auto ValueOf = [&](const Value *Operand) -> std::optional<WarpValue> {
    if (!Operand)
      return std::nullopt;
    return math(Active).narrow(Slots[Code.slotOf(Operand)]);
  };
  Events.SyncOps.push_back({.Sequence = Events.nextSequence(),
                            .Count = Now.Count,
                            .Call = &Next,
                            .Op = Marked.Op,
                            .Run = Events.currentRun(),
                            .Warp = Warp,
                            .Path = Now.Path,
                            .Active = Active,
                            .IsCertain = Unsure == 0 && Now.isSure(),
                            .Subject = ValueOf(Marked.Subject),
                            .Amount = ValueOf(Marked.Amount)});
}

} // namespace warplint
