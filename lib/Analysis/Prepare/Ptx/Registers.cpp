#include "Prepare/Ptx/Registers.h"

#include "Prepare/Builtins.h"

#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace warplint::ptx {

Value *convert(IRBuilderBase &B, Value *V, Type *To) {
  if (V->getType() == To)
    return V;
  if (V->getType()->isAggregateType() || To->isAggregateType())
    return emitBuiltin(B, "unknown", To);
  const DataLayout &Layout = B.GetInsertBlock()->getDataLayout();
  auto IntegerFor = [&](Type *T) {
    return B.getIntNTy(Layout.getTypeSizeInBits(T));
  };
  Value *Bits = B.CreateBitOrPointerCast(V, IntegerFor(V->getType()));
  // The executor holds no more than 64 bits.
  constexpr unsigned MostBits = 64;
  if (Bits->getType() != IntegerFor(To) &&
      std::max(Bits->getType()->getIntegerBitWidth(),
               IntegerFor(To)->getBitWidth()) > MostBits)
    return emitBuiltin(B, "pure.resize", To, Bits);
  return B.CreateBitOrPointerCast(B.CreateZExtOrTrunc(Bits, IntegerFor(To)),
                                  To);
}

void RegisterFile::declare(const Declaration &Made) {
  Register &Own = ByName[Made.Name];
  if (Own.Bits != Made.Bits)
    Own = {Made.Bits, Made.Outlives};
}

unsigned RegisterFile::bitsOf(const std::string &Name) const {
  const auto Found = ByName.find(Name);
  return Found == ByName.end() ? 0 : Found->second.Bits;
}

Value *RegisterFile::read(const std::string &Name) {
  const auto Found = ByName.find(Name);
  if (Found == ByName.end())
    return nullptr;
  Register &Own = Found->second;
  if (Own.Written || (!Own.Variable && !Own.Outlives))
    return Own.Written;
  return B.CreateLoad(B.getIntNTy(Own.Bits), variableOf(Own));
}

void RegisterFile::write(const std::string &Name, Value *New, Value *Guard) {
  const auto Found = ByName.find(Name);
  if (Found == ByName.end())
    return;
  if (Value *Old = Guard ? read(Name) : nullptr) {
    Type *Integer = B.getIntNTy(Found->second.Bits);
    New = convert(B, New, Integer);
    New = B.CreateSelect(Guard, New, convert(B, Old, Integer));
  }
  Found->second.Written = New;
}

AllocaInst *RegisterFile::variableOf(Register &Own) {
  if (!Own.Variable) {
    BasicBlock &Entry = B.GetInsertBlock()->getParent()->getEntryBlock();
    Own.Variable =
        IRBuilder<>(&Entry, Entry.begin()).CreateAlloca(B.getIntNTy(Own.Bits));
    Variables.push_back(Own.Variable);
  }
  return Own.Variable;
}

void RegisterFile::store(Register &Own) {
  if (Value *Written = std::exchange(Own.Written, nullptr)) {
    Written = convert(B, Written, B.getIntNTy(Own.Bits));
    B.CreateStore(Written, variableOf(Own));
  }
}

void RegisterFile::endBlock() {
  for (Register &Own : make_second_range(ByName))
    store(Own);
}

void RegisterFile::endAsm() {
  std::erase_if(ByName, [](const auto &Pair) { return !Pair.second.Outlives; });
  endBlock();
}

void RegisterFile::promote(Function &F) {
  if (Variables.empty())
    return;
  DominatorTree Dominators(F);
  PromoteMemToReg(Variables, Dominators);
}

} // namespace warplint::ptx
