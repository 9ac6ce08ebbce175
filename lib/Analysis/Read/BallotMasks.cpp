#include "Read/BallotMasks.h"

#include "llvm/IR/Instructions.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace warplint {
namespace {

/// Whether the mask of \p Call is a ballot of the lanes that
/// \p Branch sends there. It then holds even if the condition is unknown.
bool isMaskOfSide(const Step &Call, BlockId Branch, const Program &Code) {
  using namespace PatternMatch;
  const auto *Ballot = dyn_cast<CallBase>(Call.I->getOperand(0));
  const auto *Fork =
      dyn_cast<BranchInst>(Code.Blocks[Branch].Source->getTerminator());
  if (!Ballot || !Fork)
    return false;
  const CallMeaning Meaning = classifyCall(*Ballot);
  if (Meaning.Kind != Builtin::Vote ||
      static_cast<VoteKind>(Meaning.Detail) != VoteKind::Ballot)
    return false;
  const Value *Voted = Ballot->getArgOperand(Ballot->arg_size() - 1);
  const bool IsOpposite = match(Voted, m_Not(m_Specific(Fork->getCondition())));
  return (IsOpposite || Voted == Fork->getCondition()) &&
         Code.Dominators.dominates(
             BasicBlockEdge(Fork->getParent(),
                            Fork->getSuccessor(IsOpposite ? 1 : 0)),
             Call.I->getParent());
}

/// Whether the mask of \p Call is a ballot that the loop carries, of the
/// lanes that \p Branch has kept in it. A run shows only its first value.
bool isMaskOfStayers(const Step &Call, BlockId Branch, const Program &Code) {
  const auto *Mask = dyn_cast<PHINode>(Call.I->getOperand(0));
  const Loop *L = Code.Loops.getLoopFor(Code.Blocks[Branch].Source);
  if (!Mask || !L || Mask->getParent() != L->getHeader())
    return false;
  const auto *Ballot =
      dyn_cast<CallBase>(Mask->getIncomingValueForBlock(L->getLoopLatch()));
  return Ballot && classifyCall(*Ballot).Kind == Builtin::Vote &&
         Code.dependsOnThread(Ballot->getArgOperand(Ballot->arg_size() - 1));
}

} // namespace

bool hasBallotMask(const Step &Call, BlockId Branch, const Program &Code) {
  return isMaskOfSide(Call, Branch, Code) ||
         isMaskOfStayers(Call, Branch, Code);
}

} // namespace warplint
