#include "Bugs/DataFlow.h"

#include "Bugs/Readers.h"
#include "Prepare/VariableNames.h"

#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace warplint {
namespace {

template <typename... Parts> uint64_t identityOf(const Parts &...Each) {
  return hash_combine(Each...) | 1;
}

uint64_t identityOf(const WarpValue &Known, unsigned Lane) {
  uint64_t Identity = identityOf(Known.Offset[Lane]);
  for (const Term &T : Known.Terms)
    if (T.Factor[Lane] != 0)
      Identity = identityOf(Identity, T.Id, T.Factor[Lane]);
  return Identity;
}

/// What sets an instruction apart, other than its operands.
uint64_t functionOf(const Instruction &I) {
  if (const auto *Test = dyn_cast<CmpInst>(&I))
    return identityOf(Test->getPredicate());
  if (const auto *Field = dyn_cast<ExtractValueInst>(&I))
    return identityOf(hash_combine_range(Field->indices()));
  return identityOf(I.getOpcode(), I.getType());
}

} // namespace

uint32_t DataFlow::undefined(Moment At, UndefinedCause Cause) {
  Causes.emplace_back(At, std::move(Cause));
  return Causes.size();
}

Datum DataFlow::valueOf(Moment At, const Value *V) {
  if (const auto *Number = dyn_cast<ConstantInt>(V);
      Number && Number->getBitWidth() <= 64)
    return {identityOf(Number->getSExtValue())};
  if (!isa<Instruction>(V))
    return {identityOf(V)};
  const auto &Values = dataOf(At.Event).Values;
  const auto Found = Values.find(V);
  return Found == Values.end() ? Datum() : Found->second[At.Lane];
}

void DataFlow::setResult(Moment At, Datum Result) {
  // The data that leads here may be what keeps an undefined value away.
  if (!Path[At.Event].IsSure)
    Result.Undefined = 0;
  std::vector<Datum> &Own = dataOf(At.Event).Values[Path[At.Event].At];
  Own.resize(Path.GPU.WarpLanes);
  Own[At.Lane] = Result;
}

void DataFlow::addChoices(Moment At, Datum &Result) {
  for (const auto &[Join, ByLane] : dataOf(At.Event).Choices)
    if (Result.Undefined == 0)
      Result.Undefined = ByLane[At.Lane];
}

Datum DataFlow::store(Moment At, const AccessFacts &Facts, Space Memory) {
  Datum Stored = Facts.Stored ? valueOf(At, Facts.Stored) : Datum();
  if (!Path[At.Event].IsSure || (Stored.IsPartial && Memory != Space::Global))
    Stored.Undefined = 0;
  addChoices(At, Stored);
  if (Stored.Undefined == 0)
    Stored.Undefined =
        Path[At.Event].IsSure ? valueOf(At, Facts.Address).Undefined : 0;
  if (Memory != Space::Global || Stored.Undefined == 0)
    return Stored;
  const auto &[Origin, Cause] = Causes[Stored.Undefined - 1];
  if (Hazard *Found = Log.add(Path, Cause.Is, Origin, At)) {
    Found->Memory = Cause.Memory;
    Found->Touched = Cause.Touched;
    Found->Value = Cause.Value;
    Found->Limit = Cause.Limit;
  }
  return {Stored.Identity};
}

void DataFlow::enterBlock(EventId Id) {
  const PathEvent &Event = Path[Id];
  WarpData &Own = dataOf(Id);
  const unsigned Size = Path.GPU.WarpLanes;
  forEachLane(Event.Active, [&](unsigned L) {
    const auto [From, WasSure] = Own.From[L];
    const BlockPlan *Last =
        From ? &Path.Code.Blocks[Path.Code.idOf(From)] : nullptr;
    const uint32_t Undefined = Last && Last->Condition && WasSure
                                   ? valueOf({Id, L}, Last->Condition).Undefined
                                   : 0;
    if (Undefined == 0 || Last->Join == NoBlock)
      return;
    if (Own.Choices.empty() || Own.Choices.back().first != Last->Join)
      Own.Choices.emplace_back(Last->Join, Size);
    Own.Choices.back().second[L] = Undefined;
  });

  const BasicBlock *Block = Path.Code.Blocks[Event.Id].Source;
  SmallVector<std::pair<const PHINode *, std::vector<Datum>>> Merged;
  for (const PHINode &Phi : Block->phis()) {
    std::vector<Datum> &New =
        Merged.emplace_back(&Phi, Own.Values.lookup(&Phi)).second;
    New.resize(Size);
    forEachLane(Event.Active, [&](unsigned L) {
      const int Index = Phi.getBasicBlockIndex(Own.From[L].first);
      // After iterations that were left out, the last one that ran stands in.
      if (Index < 0 && Phi.getNumIncomingValues() > 1)
        return;
      New[L] = valueOf({Id, L}, Phi.getIncomingValue(std::max(Index, 0)));
      if (!Own.From[L].second)
        New[L].Undefined = 0;
      addChoices({Id, L}, New[L]);
    });
  }
  for (auto &[Phi, New] : Merged)
    Own.Values[Phi] = std::move(New);
  std::erase_if(Own.Choices,
                [&](const auto &Each) { return Each.first == Event.Id; });
  forEachLane(Event.Active,
              [&](unsigned L) { Own.From[L] = {Block, Event.IsSure}; });
}

void DataFlow::shuffle(EventId Id) {
  const Operation &Op = *Path.operationOf(Id);
  const auto &Call = *cast<CallBase>(Op.I);
  const Value *Moved = Call.getArgOperand(Call.arg_size() - 3);
  const std::optional<Lanes> From = sourceLanesOf(Path, Id);
  const LaneMask Active = Path[Id].Active;
  forEachLane(Active, [&](unsigned L) {
    if (!From)
      return setResult({Id, L}, {});
    const auto Source = static_cast<unsigned>((*From)[L]);
    Datum Result =
        hasLane(Active, Source) ? valueOf({Id, Source}, Moved) : Datum();
    if (const LaneMask Readable = readableLanes(Path, Id, L);
        !hasLane(Readable, Source))
      Result.Undefined =
          undefined({Id, L}, {.Is = Hazard::Kind::AbsentSource,
                              .Value = Source,
                              .Limit = static_cast<int64_t>(Readable)});
    setResult({Id, L}, Result);
  });
  if (!From ||
      static_cast<ShuffleKind>(Op.Call.Detail) != ShuffleKind::Butterfly)
    return;
  // Two lanes that swap values nearly always make the same of them, though
  // perhaps not by the same steps, as in `a > b ? a : b`.
  SmallVector<const Value *, 4> Alike{Op.I, Moved};
  while (isa<CastInst>(Alike.back()))
    Alike.push_back(cast<CastInst>(Alike.back())->getOperand(0));
  for (const Value *V : Alike)
    if (const auto Found = dataOf(Id).Values.find(V);
        Found != dataOf(Id).Values.end())
      forEachLane(Active, [&](unsigned L) {
        uint64_t &Own = Found->second[L].Identity;
        uint64_t &Other = Found->second[(*From)[L]].Identity;
        if (std::cmp_less(L, (*From)[L]))
          Own = Other =
              combineIdentities(std::min(Own, Other), std::max(Own, Other));
      });
}

Datum DataFlow::compute(Moment At, const Operation &Op) {
  const Instruction &I = *Op.I;
  if (const std::optional<Evidence> Seen = readEvidence(I)) {
    const std::string Name = sourceNameOf(Seen->Variable);
    return {0, undefined(At, {.Is = Hazard::Kind::Uninitialized,
                              .Memory = Space::Local,
                              .Touched = {Name, Name}})};
  }
  if (isa<SelectInst>(I)) {
    const Datum Choice = valueOf(At, I.getOperand(0));
    const Datum True = valueOf(At, I.getOperand(1));
    const Datum False = valueOf(At, I.getOperand(2));
    const Lanes *Known = Path.numbersOf(At.Event, I.getOperand(0));
    Datum Result =
        !Known ? Datum{combineIdentities(
                           Choice.Identity,
                           combineIdentities(True.Identity, False.Identity)),
                       False.Undefined != 0 ? True.Undefined : 0}
        : (*Known)[At.Lane] != 0 ? True
                                 : False;
    Result.Undefined =
        Result.Undefined != 0 ? Result.Undefined : Choice.Undefined;
    return Result;
  }
  if (isa<BitCastInst, FreezeInst, AddrSpaceCastInst>(I))
    return valueOf(At, I.getOperand(0));
  // Only the executor knows what these give, if anything does.
  if (isa<CallBase>(I) && Op.Call.Kind != Builtin::Pure)
    return {};

  Datum Result{functionOf(I)};
  bool IsPartial =
      isa<InsertElementInst, InsertValueInst, ShuffleVectorInst>(I) ||
      I.getOpcode() == Instruction::Or;
  SmallVector<uint64_t, 4> Identities;
  for (const Value *Operand : I.operand_values()) {
    const Datum Part = valueOf(At, Operand);
    Identities.push_back(Part.Identity);
    // A piece that is taken out may be one of the defined ones.
    const bool TakesPiece =
        isa<ExtractElementInst, ExtractValueInst, TruncInst>(I) ||
        I.getOpcode() == Instruction::And || I.isShift();
    if (Result.Undefined == 0 && Part.Undefined != 0 &&
        !(Part.IsPartial && TakesPiece)) {
      Result.Undefined = Part.Undefined;
      IsPartial |= Part.IsPartial;
    }
  }
  if (I.isCommutative() && Identities[0] > Identities[1])
    std::swap(Identities[0], Identities[1]);
  for (const uint64_t Each : Identities)
    Result.Identity = combineIdentities(Result.Identity, Each);
  Result.IsPartial = IsPartial && Result.Undefined != 0;
  // `ok && garbage` and `garbage & mask` need not depend on it.
  if (I.getOpcode() == Instruction::And ||
      (I.getOpcode() == Instruction::Or && I.getType()->isIntegerTy(1)) ||
      (I.getOpcode() == Instruction::Mul && isa<ZExtInst>(I.getOperand(1))))
    Result.Undefined = 0;
  return Result;
}

void DataFlow::visit(EventId Id) {
  if (Path[Id].Is == PathEvent::Kind::Block)
    return enterBlock(Id);
  const Operation *Op = Path.operationOf(Id);
  if (!Op || Op->I->getType()->isVoidTy())
    return;
  if (Op->Call.Kind == Builtin::Shuffle)
    return shuffle(Id);
  const WarpValue *Known = Path.valueOf(Id, Op->I);
  // A loaded value is another symbol at each load, and may yet be the same.
  const bool IsFollowed =
      Known && !Known->isLost() && !Known->Test.isOpen() && !Known->Undefined &&
      (Path.Code.Sources.of(Op->I) & Dependence::Memory) == 0;
  forEachLane(Path[Id].Active, [&](unsigned L) {
    Datum Result = compute({Id, L}, *Op);
    if (IsFollowed)
      Result.Identity = identityOf(*Known, L);
    setResult({Id, L}, Result);
  });
}

} // namespace warplint
