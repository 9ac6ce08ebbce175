#include "Execute/Butterflies.h"

#include "Prepare/Builtins.h"

#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace warplint {
namespace {

using Pair = std::pair<const Value *, const Value *>;

/// A shuffle moves 32 bits, so other types are cut into words and put together
/// again. Returns whether \p V is made so from values that satisfy \p IsSource.
bool isRepacked(const Value *V, function_ref<bool(const Value *)> IsSource,
                unsigned Depth = 0) {
  using namespace PatternMatch;
  constexpr unsigned MostDepth = 8;
  if (IsSource(V))
    return true;
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || Depth == MostDepth)
    return false;
  const bool MovesBits = isa<BitCastInst, TruncInst, ZExtInst, SExtInst,
                             ExtractElementInst, InsertElementInst>(I) ||
                         match(I, m_Shift(m_Value(), m_SpecificInt(32))) ||
                         match(I, m_And(m_Value(), m_Constant())) ||
                         match(I, m_Or(m_Value(), m_Value()));
  return MovesBits && all_of(I->operands(), [&](const Value *Part) {
           return isa<Constant>(Part) || isRepacked(Part, IsSource, Depth + 1);
         });
}

/// The m for which \p Theirs is `shfl_xor(Own, m)`, or null.
const Value *distanceBetween(const Value *Own, const Value *Theirs) {
  // The same bits may have been shuffled under another type.
  const Value *Bits =
      isa<BitCastInst>(Own) ? cast<User>(Own)->getOperand(0) : Own;
  const Value *Distance = nullptr;
  const auto IsPartner = [&](const Value *V) {
    const auto *Call = dyn_cast<CallBase>(V);
    const CallMeaning Meaning = Call ? classifyCall(*Call) : CallMeaning();
    if (Meaning.Kind != Builtin::Shuffle ||
        Meaning.Detail != static_cast<unsigned>(ShuffleKind::Butterfly))
      return false;
    const unsigned First = Call->arg_size() - 3;
    Distance = Call->getArgOperand(First + 1);
    return isRepacked(Call->getArgOperand(First), [&](const Value *Sent) {
      return Sent == Own || Sent == Bits;
    });
  };
  return isRepacked(Theirs, IsPartner) ? Distance : nullptr;
}

/// Whether \p Test orders the two, so that choosing by it gives their minimum
/// or maximum.
bool orders(const Value *Test, Pair Choices) {
  const auto *Compare = dyn_cast<CmpInst>(Test);
  return Compare && !Compare->isEquality() &&
         (Pair(Compare->getOperand(0), Compare->getOperand(1)) == Choices ||
          Pair(Compare->getOperand(1), Compare->getOperand(0)) == Choices);
}

std::optional<Pair> symmetricOperands(const Instruction &I,
                                      const DominatorTree &Dominators) {
  if (const auto *Choice = dyn_cast<SelectInst>(&I)) {
    const Pair Sides(Choice->getTrueValue(), Choice->getFalseValue());
    return orders(Choice->getCondition(), Sides) ? std::optional(Sides)
                                                 : std::nullopt;
  }
  const auto *Call = dyn_cast<CallBase>(&I);
  if ((Call ? Call->arg_size() : I.getNumOperands()) != 2)
    return std::nullopt;
  const Pair Both(I.getOperand(0), I.getOperand(1));
  bool IsSymmetric = I.isCommutative();
  if (isa<PHINode>(I)) {
    const auto *Test = dyn_cast<BranchInst>(Dominators.getNode(I.getParent())
                                                ->getIDom()
                                                ->getBlock()
                                                ->getTerminator());
    IsSymmetric =
        Test && Test->isConditional() && orders(Test->getCondition(), Both);
  } else if (Call && classifyCall(*Call).Kind == Builtin::Pure) {
    const StringRef Name = Call->getCalledFunction()->getName();
    IsSymmetric |=
        Name.contains("max") || Name.contains("min") || Name.contains("add");
  }
  return IsSymmetric ? std::optional(Both) : std::nullopt;
}

} // namespace

const Value *butterflyDistance(const Instruction &I,
                               const DominatorTree &Dominators) {
  const std::optional<Pair> Both = symmetricOperands(I, Dominators);
  if (!Both)
    return nullptr;
  const Value *Distance = distanceBetween(Both->first, Both->second);
  return Distance ? Distance : distanceBetween(Both->second, Both->first);
}

} // namespace warplint
