#include "Execute/AddressForm.h"

#include "Values/Lanes.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace warplint {

void AddressForm::add(const Value *V, int64_t Factor, const DataLayout &Layout,
                      unsigned Depth) {
  using namespace PatternMatch;
  constexpr unsigned MostDepth = 80;
  auto Add = [&](const Value *Part, int64_t Times) {
    add(Part, wrappingMul(Factor, Times), Layout, Depth + 1);
  };
  const auto *Op = dyn_cast<Operator>(V);
  const APInt *C = nullptr;
  Value *X = nullptr;
  Value *Y = nullptr;
  SmallMapVector<Value *, APInt, 4> Indices;
  if (match(V, m_APInt(C)) && C->getBitWidth() <= 64) {
    Offset = wrappingAdd(Offset, wrappingMul(Factor, C->getSExtValue()));
    return;
  }
  if (!Op || Depth > MostDepth || ++Visited > 4 * MostDepth ||
      V->getType()->getScalarSizeInBits() > 64) {
    Terms[V] = wrappingAdd(Terms[V], Factor);
    return;
  }
  if (const auto *Element = dyn_cast<GEPOperator>(V)) {
    APInt Constant(Layout.getIndexTypeSizeInBits(V->getType()), 0);
    Element->collectOffset(Layout, Constant.getBitWidth(), Indices, Constant);
    Offset = wrappingAdd(Offset, wrappingMul(Factor, Constant.getSExtValue()));
    Add(Element->getPointerOperand(), 1);
    for (const auto &[Index, Scale] : Indices)
      Add(Index, Scale.getSExtValue());
  } else if (isa<SExtInst, ZExtInst, TruncInst, AddrSpaceCastOperator>(V)) {
    Add(Op->getOperand(0), 1);
  } else if (match(V, m_Add(m_Value(X), m_Value(Y))) ||
             (match(V, m_Or(m_Value(X), m_Value(Y))) &&
              haveNoCommonBitsSet(X, Y, SimplifyQuery(Layout)))) {
    Add(X, 1);
    Add(Y, 1);
  } else if (match(V, m_Sub(m_Value(X), m_Value(Y)))) {
    Add(X, 1);
    Add(Y, -1);
  } else if (match(V, m_c_Mul(m_Value(X), m_APInt(C)))) {
    Add(X, C->getSExtValue());
  } else if (match(V, m_Shl(m_Value(X), m_APInt(C))) && C->ult(32)) {
    Add(X, int64_t{1} << C->getZExtValue());
  } else {
    Terms[V] = wrappingAdd(Terms[V], Factor);
  }
}

} // namespace warplint
