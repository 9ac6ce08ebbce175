#include "Execute/WarpEvaluator.h"

#include "warplint/Hardware/Sizes.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/xxhash.h"

#include <cmath>

using namespace llvm;

namespace warplint {
namespace {

std::optional<BinaryOp> binaryOpOf(unsigned Opcode) {
  static constexpr std::pair<unsigned, BinaryOp> Table[] = {
      {Instruction::Add, BinaryOp::Add},   {Instruction::Sub, BinaryOp::Sub},
      {Instruction::Mul, BinaryOp::Mul},   {Instruction::SDiv, BinaryOp::SDiv},
      {Instruction::UDiv, BinaryOp::UDiv}, {Instruction::SRem, BinaryOp::SRem},
      {Instruction::URem, BinaryOp::URem}, {Instruction::Shl, BinaryOp::Shl},
      {Instruction::LShr, BinaryOp::LShr}, {Instruction::AShr, BinaryOp::AShr},
      {Instruction::And, BinaryOp::And},   {Instruction::Or, BinaryOp::Or},
      {Instruction::Xor, BinaryOp::Xor}};
  for (auto [From, To] : Table)
    if (From == Opcode)
      return To;
  return std::nullopt;
}

bool isNumber(const Type *T) {
  return (T->isIntegerTy() || T->isFloatingPointTy()) &&
         T->getScalarSizeInBits() <= 64;
}

/// Floats are held as their bits.
std::optional<int64_t> bitsOfConstant(const Constant *C) {
  if (!C || !isNumber(C->getType()))
    return std::nullopt;
  if (const auto *Integer = dyn_cast<ConstantInt>(C))
    return Integer->getBitWidth() == 1 ? Integer->getZExtValue()
                                       : Integer->getSExtValue();
  if (const auto *Real = dyn_cast<ConstantFP>(C))
    return Real->getValueAPF().bitcastToAPInt().getSExtValue();
  return std::nullopt;
}

Constant *constantOfBits(Type *T, int64_t Bits) {
  const unsigned Width = T->getScalarSizeInBits();
  const APInt Value(Width, unsignedOf(Bits, Width));
  if (T->isIntegerTy())
    return ConstantInt::get(T, Value);
  return ConstantFP::get(T, APFloat(T->getFltSemantics(), Value));
}

/// The functions of libdevice from which people compute indices.
Constant *foldLibdevice(const CallBase &Call, ArrayRef<Constant *> In) {
  StringRef Name = Call.getCalledFunction()->getName();
  if (!Name.consume_front("__nv_") || In.empty() ||
      !Call.getType()->isFloatingPointTy() || !all_of(In, IsaPred<ConstantFP>))
    return nullptr;
  Name.consume_back("f");
  const double X =
      cast<ConstantFP>(In.front())->getValueAPF().convertToDouble();
  const double Y = cast<ConstantFP>(In.back())->getValueAPF().convertToDouble();
  const std::optional<double> Result = StringSwitch<std::optional<double>>(Name)
                                           .Case("sqrt", std::sqrt(X))
                                           .Case("log2", std::log2(X))
                                           .Case("exp2", std::exp2(X))
                                           .Case("pow", std::pow(X, Y))
                                           .Case("round", std::round(X))
                                           .Default(std::nullopt);
  return Result ? ConstantFP::get(Call.getType(), *Result) : nullptr;
}

Constant *fold(const Instruction &I, SmallVector<Constant *> Operands) {
  if (const auto *Call = dyn_cast<CallBase>(&I)) {
    if (!Call->getCalledFunction())
      return nullptr;
    if (Constant *Result = foldLibdevice(*Call, Operands))
      return Result;
    Operands.push_back(Call->getCalledFunction());
  }
  return ConstantFoldInstOperands(&I, Operands, I.getDataLayout());
}

/// Lets LLVM compute \p I for each lane, if all its operands are known.
std::optional<Lanes> foldLanes(const Instruction &I,
                               ArrayRef<const WarpValue *> In,
                               LaneMask Active) {
  bool Folds = isNumber(I.getType());
  for (auto [Index, Operand] : enumerate(In))
    Folds &= Operand->isConstant() && isNumber(I.getOperand(Index)->getType());
  if (!Folds)
    return std::nullopt;
  const bool Uniform =
      all_of(In, [](const WarpValue *V) { return V->Offset.isUniform(); });
  Lanes Result = Lanes::generate(Uniform ? 1 : Active, [&](unsigned L) {
    SmallVector<Constant *> Operands;
    for (auto [Index, Operand] : enumerate(In))
      Operands.push_back(
          constantOfBits(I.getOperand(Index)->getType(), Operand->Offset[L]));
    const std::optional<int64_t> Bits =
        Folds ? bitsOfConstant(fold(I, std::move(Operands))) : std::nullopt;
    Folds = Bits.has_value();
    return Bits.value_or(0);
  });
  return Folds ? std::optional(Result) : std::nullopt;
}

} // namespace

unsigned bitsOf(const Type *T) {
  return T->isPointerTy() ? 64 : T->getScalarSizeInBits();
}

Comparison comparisonOf(CmpInst::Predicate Predicate, unsigned Bits) {
  const Relation Holds = Predicate == CmpInst::ICMP_EQ   ? Relation::Equal
                         : Predicate == CmpInst::ICMP_NE ? Relation::NotEqual
                         : ICmpInst::isLT(Predicate)     ? Relation::Less
                         : ICmpInst::isLE(Predicate)     ? Relation::LessEqual
                         : ICmpInst::isGT(Predicate) ? Relation::Greater
                                                     : Relation::GreaterEqual;
  return {Holds, !CmpInst::isUnsigned(Predicate), Bits};
}

WarpEvaluator::WarpEvaluator(const Program &Code, const Target &GPU,
                             const ExecutionOptions &Run, Trace &Events,
                             ResolutionQuery ReaderNeeds)
    : Code(Code), GPU(GPU), Run(Run), Events(Events),
      Symbols(Run.FollowsPath && !Events.SymbolTables.empty()
                  ? Events.SymbolTables.front()
                  : Events.SymbolTables.emplace_back()),
      Slots(Code.Values.size()), ReaderNeeds(ReaderNeeds) {
  for (auto [Slot, V] : zip(Slots, Code.Values)) {
    if (const ObjectId Id = Code.Objects.find(V); Id != NoObject)
      Slot = addressOf(Id);
    else if (const auto *C = dyn_cast<Constant>(V))
      Slot = evaluateConstant(*C);
    else if (const auto *Parameter = dyn_cast<Argument>(V))
      Slot = argument(Parameter->getArgNo(), 0, V->getType());
  }
}

void WarpEvaluator::startWarp(unsigned Index) {
  Warp = Index;
  Present = firstLanes(std::min<uint64_t>(
      GPU.WarpLanes, Run.How.Block.count() - uint64_t{Index} * GPU.WarpLanes));
  Locals.clear();
}

WarpValue WarpEvaluator::addressOf(ObjectId Id) {
  const MemoryObject &Object = Code.Objects[Id];
  WarpValue Result = static_cast<int64_t>(Object.SharedOffset);
  if (Object.Memory != Space::Shared && Object.Memory != Space::Local)
    Result = WarpValue::symbol(Symbols.intern(hash_combine('@', Id), [&] {
      return Symbol{.Name = Object.Name,
                    .From = ArgumentRoot,
                    .Multiple = AllocationAlignment,
                    .Bounds = {0, std::nullopt},
                    .Typical = Symbols.nextLargeValue() << 24,
                    .IsAllocation = true};
    }));
  Result.Object = Id;
  return Result;
}

WarpValue WarpEvaluator::argument(unsigned Index, uint64_t OffsetBytes,
                                  const Type *T) {
  const LaneMask All = firstLanes(GPU.WarpLanes);
  const auto Field = find_if(Code.Decl.Parameters, [&](const ParameterSlot &P) {
    return P.ParameterIndex == Index && P.OffsetBytes == OffsetBytes &&
           P.SizeBytes == divideCeil(bitsOf(T), 8) && !T->isVectorTy();
  });
  std::string Name;
  if (Field != Code.Decl.Parameters.end()) {
    Name = Field->Name;
    if (T->isPointerTy() && Code.Objects.findField(Name) != NoObject)
      return addressOf(Code.Objects.findField(Name));
    const auto Known = Run.How.Arguments.find(Name);
    if (Known != Run.How.Arguments.end() && T->isIntegerTy() && isNumber(T))
      return T->isIntegerTy(1) ? (Known->second != 0 ? 1 : 0)
                               : SignExtend64(Known->second, bitsOf(T));
  }
  const SymbolId Id =
      Symbols.intern(hash_combine('a', Index, OffsetBytes, T), [&] {
        return Symbol{.Name = Name,
                      .From = ArgumentRoot,
                      .Typical = Symbols.nextLargeValue()};
      });
  return typed(T, WarpValue::symbol(Id), All);
}

WarpValue WarpEvaluator::evaluateConstant(const Constant &C) {
  if (const ObjectId Id = Code.Objects.find(&C); Id != NoObject)
    return addressOf(Id);
  if (const std::optional<int64_t> Bits = bitsOfConstant(&C))
    return *Bits;
  if (isa<UndefValue, ConstantPointerNull>(C)) {
    WarpValue Result;
    Result.Undefined = isa<UndefValue>(C);
    return Result;
  }
  // Any aligned number of its own lets a pointer to a function be compared.
  if (isa<Function>(C))
    return static_cast<int64_t>(xxh3_64bits(C.getName()) >> 24 << 8);
  const LaneMask All = firstLanes(GPU.WarpLanes);
  if (!isa<ConstantExpr>(C))
    return math(All).apply(hash_value(&C), {});
  SmallVector<WarpValue, 4> Operands;
  for (const Value *Operand : C.operands())
    Operands.push_back(evaluateConstant(*cast<Constant>(Operand)));
  return computeOperator(
      *cast<Operator>(&C),
      SmallVector<const WarpValue *>(make_pointer_range(Operands)), All);
}

void WarpEvaluator::execute(const Step &Next, const ExecutionContext &Now) {
  if (Run.FollowsPath) {
    evaluate(Next, Now);
    if (FollowsPath && Next.Watched)
      recordWatch(Next, Now);
    return;
  }
  for (unsigned Index : Next.Requests)
    recordAccess(Index, Now);
  if (Next.Call.HasMask || Next.Call.Kind == Builtin::Barrier)
    recordSync(Next, Now);
  if (Next.Call.Kind == Builtin::Sync)
    recordSyncOp(Next, Now);
  if (Next.Call.Kind == Builtin::Subscript)
    recordSubscript(Next, Now);
  evaluate(Next, Now);
}

void WarpEvaluator::evaluate(const Step &Next, const ExecutionContext &Now) {
  if (!Next.Computes || isa<AllocaInst>(Next.I))
    return;
  if (Next.I->mayWriteToMemory() && !isa<LoadInst>(Next.I))
    writeLocal(Next, Now);
  if (Next.I->getType()->isVoidTy())
    return;
  WarpValue Result = compute(Next, Now);
  followAgreement(*Next.I, Result, Now);
  Slots[Next.Result] = typed(Next.I->getType(), std::move(Result), Now.Active);
  // A branch settles its own condition, since it knows whether a loop ends.
  if (FollowsPath && Slots[Next.Result].Test.isOpen() &&
      !all_of(Next.I->users(), IsaPred<BranchInst>))
    Slots[Next.Result] = settle(*Next.I, Slots[Next.Result], Now.Active);
}

WarpValue WarpEvaluator::compute(const Step &Next,
                                 const ExecutionContext &Now) {
  SmallVector<const WarpValue *, 4> In;
  for (Slot Operand : Next.Operands)
    In.push_back(&Slots[Operand]);
  const Instruction &I = *Next.I;
  if (isa<LoadInst>(I))
    return load(I, *In[0], Now);
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
    return countLanes(Now.Active) == 1 ? unknownAt(I, Now, /*PerWarp=*/true)
                                       : WarpValue::lost(Lost::Loaded, &I);
  if (isa<CallBase>(I))
    return call(Next, In, Now);
  return computeOperator(*cast<Operator>(&I), In, Now.Active);
}

WarpValue WarpEvaluator::computeOperator(const Operator &Op,
                                         ArrayRef<const WarpValue *> In,
                                         LaneMask Active) {
  const unsigned Opcode = Op.getOpcode();
  const Type *Result = Op.getType();
  if (Result->isVectorTy() || Op.getOperand(0)->getType()->isVectorTy())
    return computeOpaquely(Op, In, Active);
  if (Opcode == Instruction::Freeze)
    return *In[0];
  if (Opcode == Instruction::Select)
    return select(Active, Result, *In[0], *In[1], *In[2]);
  if (Instruction::isCast(Opcode))
    return computeCast(Op, *In[0], Active);
  if (const auto *Element = dyn_cast<GEPOperator>(&Op))
    return computeAddress(*Element, In, Active);

  const Arithmetic Math = math(Active);
  auto Not = [&](const WarpValue &V) { return chooseBoolean(Math, V, 0, 1); };
  if (const auto *Test = dyn_cast<ICmpInst>(&Op)) {
    const Type *Compared = Test->getOperand(0)->getType();
    Comparison How = comparisonOf(Test->getPredicate(), bitsOf(Compared));
    if (Compared->isIntegerTy(1))
      return compare(Math, How, choose(Math, *In[0], 1, 0),
                     choose(Math, *In[1], 1, 0));
    // Shared and local addresses start at 0 here, but none is null.
    if (Test->isEquality() && isa<ConstantPointerNull>(Test->getOperand(1)) &&
        In[0]->Object >= 0 && In[0]->Terms.empty())
      return How.Holds == Relation::NotEqual ? 1 : 0;
    How.Signed |= Compared->isPointerTy();
    return compare(Math, How, *In[0], *In[1]);
  }
  const std::optional<BinaryOp> Binary = binaryOpOf(Opcode);
  if (!Binary)
    return computeOpaquely(Op, In, Active);
  if (!Result->isIntegerTy(1))
    return Math.binary(*Binary, *In[0], *In[1], bitsOf(Result));
  if (*Binary == BinaryOp::And)
    return chooseBoolean(Math, *In[0], *In[1], 0);
  if (*Binary == BinaryOp::Or)
    return chooseBoolean(Math, *In[0], 1, *In[1]);
  return chooseBoolean(Math, *In[0], Not(*In[1]), *In[1]);
}

WarpValue WarpEvaluator::computeCast(const Operator &Op, const WarpValue &In,
                                     LaneMask Active) {
  const Arithmetic Math = math(Active);
  const Type *From = Op.getOperand(0)->getType();
  const Type *To = Op.getType();
  const bool Signed = Op.getOpcode() == Instruction::SExt;
  if (!From->isIntOrPtrTy() || !To->isIntOrPtrTy())
    return Op.getOpcode() == Instruction::BitCast
               ? In
               : computeOpaquely(Op, {&In}, Active);
  if (From->isIntegerTy(1))
    return choose(Math, In, Signed ? -1 : 1, 0);
  if (To->isIntegerTy(1))
    return isNonZero(Active, Math.binary(BinaryOp::And, In, 1, bitsOf(From)));
  return Math.resize(In, bitsOf(From), bitsOf(To), Signed);
}

WarpValue WarpEvaluator::computeAddress(const GEPOperator &Op,
                                        ArrayRef<const WarpValue *> In,
                                        LaneMask Active) {
  const DataLayout &Layout = Code.Kernel.getDataLayout();
  const Arithmetic Math = math(Active);
  WarpValue Address = *In[0];
  size_t Index = 1;
  for (auto Level = gep_type_begin(Op); Level != gep_type_end(Op);
       ++Level, ++Index) {
    if (StructType *Struct = Level.getStructTypeOrNull())
      Address = Math.add(
          Address,
          static_cast<int64_t>(Layout.getStructLayout(Struct)->getElementOffset(
              In[Index]->Offset[0])));
    else if (!isa<Constant>(Level.getOperand()) || !In[Index]->Offset.is(0))
      Address = Math.addScaled(
          Address, *In[Index],
          static_cast<int64_t>(Level.getSequentialElementStride(Layout)));
  }
  Address.Object = In[0]->Object;
  return Address;
}

WarpValue WarpEvaluator::computeOpaquely(const Operator &Op,
                                         ArrayRef<const WarpValue *> In,
                                         LaneMask Active) {
  uint64_t Function = hash_combine(Op.getOpcode(), Op.getType());
  if (const auto *I = dyn_cast<Instruction>(&Op)) {
    if (std::optional<Lanes> Folded = foldLanes(*I, In, Active)) {
      WarpValue Result = std::move(*Folded);
      for (const WarpValue *Operand : In)
        Result.Assumed.add(Operand->Assumed);
      return Result;
    }
    // What else sets the operation apart: a callee, a predicate or indices.
    if (isa<CallBase, CmpInst, ExtractValueInst, InsertValueInst,
            ShuffleVectorInst>(I))
      Function = hash_value(I);
  }
  return math(Active).apply(Function, In);
}

WarpValue WarpEvaluator::typed(const Type *T, WarpValue Value,
                               LaneMask Active) {
  if (!T->isIntegerTy(1))
    return Value;
  if (Value.isLost() || !Value.Terms.empty() ||
      (Value.Assumed.mayDiffer() && !Value.Test.isOpen()))
    return isNonZero(Active, Value);
  return Value;
}

WarpValue WarpEvaluator::isNonZero(LaneMask Active, const WarpValue &Value) {
  return compare(math(Active), {Relation::NotEqual}, Value, 0);
}

WarpValue WarpEvaluator::select(LaneMask Active, const Type *T,
                                const WarpValue &Condition, const WarpValue &A,
                                const WarpValue &B) {
  if (T->isIntegerTy(1))
    return chooseBoolean(math(Active), Condition, A, B);
  WarpValue Result = choose(math(Active), Condition, A, B);
  const bool Either = (Condition.Test.Unsure & Active) != 0 ||
                      diverges(usualLanes(Condition, Active), Active);
  if (Either && Code.Objects.unite(A.Object, B.Object) == MixedObjects)
    Result.Object = MixedObjects;
  return Result;
}

} // namespace warplint
