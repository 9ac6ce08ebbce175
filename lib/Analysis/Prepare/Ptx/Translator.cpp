// The translator's part for operands and control flow.

#include "Prepare/Ptx/Translator.h"

#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace warplint::ptx {

static std::string operandName(unsigned Number) {
  return "$" + std::to_string(Number);
}

Translator::Translator(Function &F)
    : F(F), B(F.getContext(), InstSimplifyFolder(F.getDataLayout())),
      Registers(B) {}

std::vector<std::string> Translator::run() {
  CallReader Reader;
  std::vector<std::pair<CallInst *, const Code *>> Calls;
  std::vector<std::string> Gaps;
  for (Instruction &I : instructions(F)) {
    auto *Each = dyn_cast<CallInst>(&I);
    if (Each && isUnknownIntrinsic(*Each)) {
      markAsUnmodelled(*Each);
      Gaps.push_back("it uses `" +
                     Intrinsic::getBaseName(Each->getIntrinsicID()).str() +
                     "`, which is not modelled");
    } else if (const Code *Text = Each ? Reader.codeOf(*Each) : nullptr) {
      Calls.emplace_back(Each, Text);
    }
  }
  if (Calls.empty())
    return Gaps;

  // The IR's order of blocks need not put a declaration before its uses.
  for (const Code *Text : make_second_range(Calls)) {
    for (const Declaration &Each : Text->Registers)
      if (Each.Outlives)
        Registers.declare(Each);
    EditsTensorMaps |= any_of(Text->Statements, [](const Statement &Each) {
      return Each.has("box_dim") || Each.has("elemtype");
    });
  }
  for (const auto &[Asm, Text] : Calls) {
    begin(*Asm, *Text);
    for (const Statement &Each : Text->Statements) {
      Now = &Each;
      if (translate())
        continue;
      Gaps.push_back("it uses the PTX instruction `" + Each.spelling() +
                     "`, which is not modelled");
      markAsUnmodelled(*emitBuiltin(B, "unknown.ptx", B.getVoidTy()));
      writeResults({});
    }
    finish();
  }
  EliminateUnreachableBlocks(F);
  Registers.promote(F);
  endSpinLoops();
  return Gaps;
}

void Translator::begin(CallInst &Asm, const Code &Text) {
  Call = &Asm;
  IsSplit = false;
  B.SetInsertPoint(Call);
  bindOperands();
  for (const Declaration &Each : Text.Registers)
    Registers.declare(Each);
  Labels.clear();
  for (const Statement &Each : Text.Statements)
    if (!Each.Label.empty())
      Labels.try_emplace(Each.Label, nullptr);
}

void Translator::bindOperands() {
  unsigned Number = 0;
  auto Declare = [&](Type *T) {
    Registers.declare(
        {operandName(Number),
         static_cast<unsigned>(F.getDataLayout().getTypeSizeInBits(T))});
    return operandName(Number++);
  };
  auto ResultType = [&](unsigned Index) {
    Type *All = Call->getType();
    return All->isStructTy() ? All->getStructElementType(Index) : All;
  };
  Outputs.clear();
  const auto *Asm = dyn_cast<InlineAsm>(Call->getCalledOperand());
  if (!Asm) {
    for (unsigned Index = 0; Index < countResults(*Call); ++Index)
      Outputs.push_back(Declare(ResultType(Index)));
    for (Value *Input : Call->args())
      Registers.write(Declare(Input->getType()), Input);
    return;
  }
  unsigned Argument = 0;
  for (const InlineAsm::ConstraintInfo &Info : Asm->ParseConstraints()) {
    if (Info.Type == InlineAsm::isClobber)
      continue;
    if (!Info.hasArg()) {
      Outputs.push_back(Declare(ResultType(Outputs.size())));
      continue;
    }
    Value *Input = Call->getArgOperand(Argument++);
    Registers.write(Declare(Input->getType()), Input);
    // The input half of a "+r" operand.
    if (!Info.Codes.empty() && isDigit(Info.Codes[0][0]))
      Registers.write("$" + Info.Codes[0], Input);
  }
}

void Translator::finish() {
  auto Output = [&](unsigned Index, Type *Wanted) {
    Value *Held = Registers.read(Outputs[Index]);
    return Held ? convert(B, Held, Wanted) : emitBuiltin(B, "unknown", Wanted);
  };
  if (auto *All = dyn_cast<StructType>(Call->getType())) {
    for (User *Each : make_early_inc_range(Call->users()))
      if (auto *Part = dyn_cast<ExtractValueInst>(Each);
          Part && Part->getNumIndices() == 1) {
        Part->replaceAllUsesWith(
            Output(Part->getIndices()[0], Part->getType()));
        Part->eraseFromParent();
      }
    if (!Call->use_empty()) {
      Value *Whole = PoisonValue::get(All);
      for (auto [Index, Field] : enumerate(All->elements()))
        Whole = B.CreateInsertValue(Whole, Output(Index, Field), Index);
      Call->replaceAllUsesWith(Whole);
    }
  } else if (!Outputs.empty()) {
    Call->replaceAllUsesWith(Output(0, Call->getType()));
  }
  Registers.endAsm();
  if (IsSplit)
    B.CreateBr(Call->getParent());
  Call->eraseFromParent();
}

bool Translator::translate() {
  if (!Now->Label.empty()) {
    BasicBlock *Target = blockOf(Now->Label);
    // A label that is defined twice.
    if (!Target->empty() || Target == B.GetInsertBlock())
      return true;
    endBlock();
    B.CreateBr(Target);
    B.SetInsertPoint(Target);
    return true;
  }
  Op = Now->Opcode[0];
  Guard = Now->Guard ? read(*Now->Guard, 1) : nullptr;
  Types.clear();
  copy_if(drop_begin(Now->Opcode), std::back_inserter(Types), bitsOfType);
  Bits = Types.empty() ? 32 : bitsOfType(Types.back());
  IsSigned = !Types.empty() && Types.back().starts_with("s");

  switch (const Row &Meaning = rowOf(*Now); Meaning.Is) {
  case Model::Integer:
    if (translateInteger())
      return true;
    [[fallthrough]];
  case Model::Pure:
  case Model::Carry:
    translatePure(Meaning.Is == Model::Carry);
    return true;
  case Model::Mix:
    writeData(emitBuiltin(B, "loaded." + Now->spelling(), B.getInt32Ty()));
    return true;
  case Model::Nothing:
    if (Op == "ld" || Op == "stacksave")
      writeResults({});
    return true;
  case Model::Load:
    return translateAccess(MemoryInstruction::Load);
  case Model::Store:
    return translateAccess(MemoryInstruction::Store);
  case Model::Atomic:
    return translateAccess(MemoryInstruction::Atomic);
  case Model::AsyncStore:
    return translateAccess(MemoryInstruction::AsyncStore);
  case Model::Texture:
    return translateTexture();
  case Model::Matrix:
    return translateMatrix();
  case Model::Fragment:
    return translateFragment();
  case Model::AsyncCopy:
    return translateAsyncCopy();
  case Model::BulkCopy:
    return translateBulkCopy(MemoryInstruction::BulkCopy);
  case Model::TensorCopy:
    return translateBulkCopy(MemoryInstruction::TensorCopy);
  case Model::BulkStore:
    return translateBulkStore();
  case Model::SharedOperands:
    return translateSharedOperands();
  case Model::MapShared:
    writeResults(emitBuiltin(B, "pure.mapa", B.getIntNTy(Bits),
                             {source(1, Bits), source(2, 32)}));
    return true;
  case Model::IsSpace:
    translateIsSpace();
    return true;
  case Model::Barrier:
    translateBarrier();
    return true;
  case Model::ClusterBarrier:
    translateClusterBarrier();
    return true;
  case Model::WarpCall:
    return translateWarpCall();
  case Model::Event:
    translateEvent(Meaning.Op);
    return true;
  case Model::Jump:
    return translateJump();
  case Model::Exit:
    branchTo(returnBlock());
    return true;
  case Model::Trap:
    underGuard([&] {
      endBlock();
      B.CreateUnreachable();
      B.SetInsertPoint(newBlock());
    });
    return true;
  case Model::NotModelled:
    break;
  }
  return false;
}

bool Translator::translateJump() {
  if (Now->Operands.empty())
    return false;
  const Term &Target = Now->Operands[0].Parts[0];
  if (Target.Names.size() != 1 || !Labels.contains(Target.Names[0]))
    return false;
  branchTo(blockOf(Target.Names[0]));
  return true;
}

void Translator::endBlock() {
  Registers.endBlock();
  if (std::exchange(IsSplit, true))
    return;
  BasicBlock *Before =
      Call->getParent()->splitBasicBlockBefore(Call->getIterator());
  Before->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Before);
}

BasicBlock *Translator::newBlock() {
  return BasicBlock::Create(F.getContext(), "", &F);
}

BasicBlock *Translator::blockOf(const std::string &Label) {
  BasicBlock *&Block = Labels.at(Label);
  if (!Block)
    Block = newBlock();
  return Block;
}

void Translator::branchTo(BasicBlock *Target) {
  endBlock();
  BasicBlock *Next = newBlock();
  if (Guard)
    B.CreateCondBr(Guard, Target, Next);
  else
    B.CreateBr(Target);
  B.SetInsertPoint(Next);
}

/// Lanes that exit meet the others there, as they do after a `return`.
BasicBlock *Translator::returnBlock() {
  if (Return)
    return Return;
  Return = newBlock();
  for (BasicBlock &Block : F)
    if (auto *Old = dyn_cast_or_null<ReturnInst>(Block.getTerminator())) {
      IRBuilder<>(Old).CreateBr(Return);
      Old->eraseFromParent();
    }
  Type *Result = F.getReturnType();
  ReturnInst::Create(F.getContext(),
                     Result->isVoidTy() ? nullptr : PoisonValue::get(Result),
                     Return);
  return Return;
}

void Translator::underGuard(function_ref<void()> Emit) {
  if (!Guard)
    return Emit();
  endBlock();
  BasicBlock *Then = newBlock();
  BasicBlock *Join = newBlock();
  B.CreateCondBr(std::exchange(Guard, nullptr), Then, Join);
  B.SetInsertPoint(Then);
  Emit();
  endBlock();
  B.CreateBr(Join);
  B.SetInsertPoint(Join);
}

Value *Translator::readName(const std::string &Name, unsigned Size) {
  const unsigned Own = Registers.bitsOf(Name);
  Type *Wanted = B.getIntNTy(Size != 0 ? Size : Own != 0 ? Own : 64);
  Value *Found = Registers.read(Name);
  if (!Found && Own == 0 && Name.starts_with('%'))
    Found = readSpecialRegister(StringRef(Name).drop_front());
  if (!Found && Own == 0)
    Found = F.getParent()->getNamedGlobal(Name);
  return Found ? convert(B, Found, Wanted) : emitBuiltin(B, "unknown", Wanted);
}

Value *Translator::read(const Term &Part, unsigned Size) {
  SmallVector<Value *, 2> Values;
  for (const std::string &Name : Part.Names)
    Values.push_back(readName(
        Name,
        Values.empty() ? Size : Values[0]->getType()->getIntegerBitWidth()));
  Type *Wanted = Values.empty() ? B.getIntNTy(Size != 0 ? Size : 64)
                                : Values[0]->getType();
  if (Part.IsOpaque)
    return emitBuiltin(B, "pure.expression", Wanted, Values);
  Value *Sum = B.CreateSExtOrTrunc(B.getInt64(Part.Constant), Wanted);
  for (Value *Each : Values)
    Sum = B.CreateAdd(Each, Sum);
  return Part.IsNegated ? B.CreateNot(Sum) : Sum;
}

Value *Translator::source(size_t Index, unsigned Size) {
  if (Index >= Now->Operands.size() || Now->Operands[Index].Parts.size() != 1)
    return emitBuiltin(B, "unknown", B.getIntNTy(Size != 0 ? Size : 64));
  return read(Now->Operands[Index].Parts[0], Size);
}

Value *Translator::address(size_t Index) {
  const Term &Part = Now->Operands[Index].Parts[0];
  // A pointer stays one, so that the IR shows its object.
  if (Part.Names.size() == 1 && !Part.IsOpaque)
    if (Value *Base = Registers.read(Part.Names[0]);
        Base && Base->getType()->isPointerTy())
      return B.CreatePtrAdd(Base, B.getInt64(Part.Constant));
  return B.CreateIntToPtr(read(Part, 64), B.getPtrTy());
}

void Translator::writeEach(function_ref<Value *(size_t, Type *)> Make) {
  if (Now->Operands.empty() || Now->Operands[0].IsAddress)
    return;
  for (auto [Index, Part] : enumerate(Now->Operands[0].Parts)) {
    if (Part.Names.empty())
      continue;
    // A video instruction may write part of a register, as in `d.b0`.
    const std::string Name = Part.Names[0].substr(0, Part.Names[0].find('.'));
    if (const unsigned Size = Registers.bitsOf(Name))
      Registers.write(Name, Make(Index, B.getIntNTy(Size)), Guard);
  }
}

void Translator::writeResults(ArrayRef<Value *> Results) {
  writeEach([&](size_t Index, Type *Wanted) -> Value * {
    if (Index >= Results.size())
      return emitBuiltin(B, "unknown", Wanted);
    return convert(B, Results[Index], Wanted);
  });
}

void Translator::writeData(Value *Data) {
  writeEach([&](size_t, Type *) { return Data; });
}

} // namespace warplint::ptx
