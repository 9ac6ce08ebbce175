// The evaluator's part for what memory holds. Struct arguments, constant
// tables and per-thread arrays have known contents. Anything else is an unknown
// if the whole warp reads one address, and lost otherwise.

#include "Execute/WarpEvaluator.h"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace warplint {

WarpValue WarpEvaluator::load(const Instruction &I,
                              const WarpValue &WideAddress,
                              const ExecutionContext &Now) {
  const Arithmetic Math = math(Now.Active);
  const WarpValue Address = Math.narrow(WideAddress);
  const ObjectId Id = Address.Object;
  if (Id >= 0 && isa<LoadInst>(I)) {
    const MemoryObject &Object = Code.Objects[Id];
    const WarpValue Offset = Math.subtract(Address, addressOf(Id));
    if (Object.Memory == Space::Local)
      return Object.Escapes ? WarpValue::lost(Lost::Unknown)
                            : loadLocal(I, Id, Offset, Now);
    if (Object.IsArguments && Offset.isConstant() && Offset.isUniform())
      return argument(cast<Argument>(Object.Definition)->getArgNo(),
                      Offset.Offset[0], I.getType());
    if (std::optional<WarpValue> Entry = loadTable(I, Id, Offset, Now.Active))
      return *Entry;
  }
  // Lanes that are together only by assumption read different data in truth.
  if (!Address.isUniform() || (Address.Assumed.On != 0 &&
                               Address.Assumed.ResolvableByConcreteRun != 0)) {
    WarpValue Result = WarpValue::lost(Lost::Loaded, &I);
    Result.SameAcross = Math.sameAcross(Address);
    Result.Identity = Address.hash();
    return Result;
  }
  const uint64_t Key = hash_combine(&I, Now.Path, Address.hash());
  WarpValue Result = WarpValue::symbol(Symbols.intern(Key, [&] {
    return Symbol{.Name = Id >= 0 ? Code.Objects[Id].Name + "[...]" : "",
                  .From = MemoryRoot,
                  .Typical = Symbols.nextLargeValue()};
  }));
  Result.Assumed = Address.Assumed;
  return Result;
}

std::optional<WarpValue> WarpEvaluator::loadTable(const Instruction &I,
                                                  ObjectId Id,
                                                  const WarpValue &Offset,
                                                  LaneMask Active) {
  const MemoryObject &Object = Code.Objects[Id];
  const auto *Table = dyn_cast_or_null<GlobalVariable>(Object.Definition);
  if (!Table || !Table->hasInitializer() || Offset.isLost() ||
      Object.Memory == Space::Shared)
    return std::nullopt;
  // The host may overwrite a `__constant__` table, but seldom one that has an
  // initialiser. Assume so only where the alternative is to know nothing.
  const bool Fixed = Table->isConstant() && !Table->isExternallyInitialized();
  if (!Fixed && (Object.Memory != Space::Constant || Offset.isUniform() ||
                 Table->getInitializer()->isNullValue()))
    return std::nullopt;
  if (!Offset.isConstant())
    return math(Active).apply(hash_value(Table), {&Offset});

  auto *Contents = const_cast<Constant *>(Table->getInitializer());
  bool Known = true;
  WarpValue Result = Offset.Offset.map(Active, [&](int64_t Byte) -> int64_t {
    const Constant *Entry = ConstantFoldLoadFromConst(
        Contents, I.getType(), APInt(64, Byte, true), I.getDataLayout());
    Known &= Entry && isa<ConstantInt, ConstantFP>(Entry) &&
             !Entry->getType()->isVectorTy();
    return Known ? evaluateConstant(*Entry).Offset[0] : 0;
  });
  if (!Known)
    return std::nullopt;
  Result.Assumed = Offset.Assumed;
  if (!Fixed) {
    const SymbolId Base = addressOf(Id).Terms.front().Id;
    Result.Assumed.add(Base, Symbols[Base]);
  }
  return Result;
}

WarpValue WarpEvaluator::loadLocal(const Instruction &I, ObjectId Id,
                                   const WarpValue &Offset,
                                   const ExecutionContext &Now) {
  const Arithmetic Math = math(Now.Active);
  const LocalArray &Array = Locals[Id];
  WarpValue Result;
  Result.Undefined = true;
  LaneMask Left = Offset.isConstant() ? Now.Active : 0;
  bool Known = Left != 0;
  while (Left != 0 && Known) {
    const int64_t Byte = Offset.Offset[firstLane(Left)];
    const LaneMask Readers =
        lanesWhere(Left, [&](unsigned L) { return Offset.Offset[L] == Byte; });
    const auto Cell = Array.Cells.find(Byte);
    Known = Cell != Array.Cells.end() && Cell->second.Type == I.getType();
    if (Known)
      Result = select(Now.Active, I.getType(), booleans(Readers, Now.Active),
                      Cell->second.Value, Result);
    Left &= ~Readers;
  }
  if (Known) {
    Result.Assumed.add(Offset.Assumed);
    return Result;
  }

  const unsigned Contents = Code.Sources.contentsOf(Id);
  const Roots ResolvableByConcreteRun =
      Array.ResolvableByConcreteRun | resolvableRoots(Math.rootsOf(Offset));
  if ((Contents & Dependence::Thread) == 0 && Offset.isUniform() &&
      !Array.Uneven) {
    RootsToResolve |=
        (Contents & Dependence::Memory) == 0 ? ResolvableByConcreteRun : 0;
    return unknownAt(I, Now, /*PerWarp=*/false);
  }
  if ((Contents & Dependence::Memory) != 0)
    return WarpValue::lost(Lost::Loaded, &I);
  Result = WarpValue::lost(Lost::Computed);
  Result.Assumed.ResolvableByConcreteRun = ResolvableByConcreteRun;
  Result.inherit(Offset);
  Result.Object = NoObject;
  return Result;
}

void WarpEvaluator::writeLocal(const Step &Next, const ExecutionContext &Now) {
  const Arithmetic Math = math(Now.Active);
  const bool IsStore = isa<StoreInst>(Next.I);
  for (auto [Index, Operand] : enumerate(Next.Operands)) {
    const WarpValue &Address = Slots[Operand];
    if (Address.Object < 0 ||
        Code.Objects[Address.Object].Memory != Space::Local)
      continue;
    LocalArray &Array = Locals[Address.Object];
    Array.Uneven |=
        Now.Active != Present || Now.Presence > ConditionUniformity::Uniform;
    const WarpValue Offset = Math.narrow(Address);
    if (!IsStore || Index == 0 || !Offset.isConstant() || !Offset.isUniform() ||
        Offset.Assumed.mayDiffer()) {
      Array.Uneven |= Offset.Assumed.mayDiffer();
      Array.forget();
      Array.ResolvableByConcreteRun |= resolvableRoots(Math.rootsOf(Offset)) |
                                       Offset.Assumed.ResolvableByConcreteRun;
      continue;
    }

    const Type *Stored = Next.I->getOperand(0)->getType();
    const DataLayout &Layout = Next.I->getDataLayout();
    auto End = [&](int64_t Start, const Type *T) -> int64_t {
      return Start + Layout.getTypeStoreSize(const_cast<Type *>(T));
    };
    const int64_t Byte = Offset.Offset[0];
    std::optional<WarpValue> Old;
    std::erase_if(Array.Cells, [&](const auto &Entry) {
      const auto &[Start, Cell] = Entry;
      if (Start == Byte && Cell.Type == Stored)
        Old = Cell.Value;
      return Start < End(Byte, Stored) && Byte < End(Start, Cell.Type);
    });
    // Under an open condition the cell may hold either value afterwards.
    const bool HadValue = Old || Array.Forgotten;
    if (HadValue && (Now.MaskIsApproximate || !Now.Count.Counted ||
                     (!Old && Now.Active != Present))) {
      Array.Forgotten = true;
      continue;
    }
    WarpValue New = Slots[Next.Operands[0]];
    if (HadValue && Now.Presence != ConditionUniformity::Decided)
      New.Assumed.add(
          {.Guarded = true,
           .SameAcross = Now.Presence == ConditionUniformity::Uniform
                             ? AllLaneBits
                             : LaneBits{0}});
    Array.Cells[Byte] = {
        Old ? select(Present, Stored, booleans(Now.Active, Present), New, *Old)
            : New,
        Stored};
  }
}

} // namespace warplint
