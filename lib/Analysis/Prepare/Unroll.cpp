// Complete unrolling, about as eager as nvcc's. It decides which per-thread
// arrays stay in registers and which shared accesses become neighbours.

#include "Prepare/Builtins.h"
#include "Prepare/Passes.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ScalarEvolutionPatternMatch.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"

using namespace llvm;

namespace warplint {
namespace {

// Limits on the instructions of the unrolled loop.
constexpr uint64_t PlainLimit = 600;
constexpr uint64_t LocalArrayLimit = 6'000;
constexpr uint64_t PragmaLimit = 60'000;
constexpr uint64_t FunctionLimit = 250'000;

/// How often the header of `for (float x = -3; x <= 3; ++x)` runs; else 0.
unsigned floatTrips(const Loop &L) {
  using namespace PatternMatch;
  constexpr unsigned MostTrips = 256;
  CmpPredicate Stays;
  Value *Counter = nullptr;
  const APFloat *Start = nullptr;
  const APFloat *Step = nullptr;
  const APFloat *End = nullptr;
  BasicBlock *Body = nullptr;
  if (!match(L.getHeader()->getTerminator(),
             m_Br(m_FCmp(Stays, m_Value(Counter), m_APFloat(End)),
                  m_BasicBlock(Body), m_BasicBlock())) ||
      !L.contains(Body) || !L.isLoopExiting(L.getHeader()))
    return 0;
  const auto *Phi = dyn_cast<PHINode>(Counter);
  if (!Phi || Phi->getParent() != L.getHeader() ||
      !match(Phi->getIncomingValueForBlock(L.getLoopPreheader()),
             m_APFloat(Start)) ||
      !match(Phi->getIncomingValueForBlock(L.getLoopLatch()),
             m_FAdd(m_Specific(Phi), m_APFloat(Step))))
    return 0;
  unsigned Trips = 1;
  for (APFloat X = *Start; FCmpInst::compare(X, *End, Stays); X = X + *Step)
    if (++Trips > MostTrips)
      return 0;
  return Trips;
}

/// The lesser of two bounds, of which 0 is none.
unsigned tighter(unsigned A, unsigned B) {
  return A == 0 || B == 0 ? A + B : std::min(A, B);
}

/// For one half of `i < 8 && more`. LoopSimplify joins two exits like that.
unsigned tripsByPart(const Loop &L, Value *Test, bool ExitsIfTrue,
                     ScalarEvolution &Evolution) {
  using namespace PatternMatch;
  Value *A = nullptr;
  Value *B = nullptr;
  if (ExitsIfTrue ? match(Test, m_LogicalOr(m_Value(A), m_Value(B)))
                  : match(Test, m_LogicalAnd(m_Value(A), m_Value(B))))
    return tighter(tripsByPart(L, A, ExitsIfTrue, Evolution),
                   tripsByPart(L, B, ExitsIfTrue, Evolution));
  const auto *Count = dyn_cast<SCEVConstant>(
      Evolution
          .computeExitLimitFromCond(&L, Test, ExitsIfTrue,
                                    /*ControlsOnlyExit=*/false)
          .ExactNotTaken);
  return Count && Count->getAPInt().isIntN(31)
             ? Count->getAPInt().getZExtValue() + 1
             : 0;
}

/// How often the header runs at most, if one exit alone settles that; else 0.
unsigned constantTrips(Loop &L, ScalarEvolution &Evolution,
                       const DominatorTree &Dominators) {
  SmallVector<BasicBlock *> Exiting;
  L.getExitingBlocks(Exiting);
  unsigned Least = 0;
  for (BasicBlock *Block : Exiting) {
    unsigned Trips = Evolution.getSmallConstantTripCount(&L, Block);
    if (const auto *Test = dyn_cast<BranchInst>(Block->getTerminator());
        Trips == 0 && Test && Test->isConditional() &&
        Dominators.dominates(Block, L.getLoopLatch()))
      Trips = tripsByPart(L, Test->getCondition(),
                          !L.contains(Test->getSuccessor(0)), Evolution);
    Least = tighter(Least, Trips);
  }
  return Least;
}

bool asksForAll(const Loop &L) {
  return getBooleanLoopAttribute(&L, "llvm.loop.unroll.enable") ||
         getBooleanLoopAttribute(&L, "llvm.loop.unroll.full");
}

/// How often the header of `for (i = lane; i < 128; i += 32)` runs at most, if
/// nvcc unrolls by that; else 0. It does if the start cannot change the count,
/// or if a pragma asks and the counter is unsigned.
unsigned stridedTrips(const Loop &L, ScalarEvolution &Evolution) {
  using namespace PatternMatch;
  using namespace SCEVPatternMatch;
  constexpr unsigned MostBits = 24;
  CmpPredicate Stays;
  Value *Counter = nullptr;
  const APInt *End = nullptr;
  BasicBlock *Body = nullptr;
  const SCEV *Start = nullptr;
  const APInt *Step = nullptr;
  if (!match(L.getHeader()->getTerminator(),
             m_Br(m_ICmp(Stays, m_Value(Counter), m_APInt(End)),
                  m_BasicBlock(Body), m_BasicBlock())) ||
      !ICmpInst::isLT(Stays) || !L.contains(Body) ||
      !L.isLoopExiting(L.getHeader()) ||
      !match(Evolution.getSCEV(Counter),
             m_scev_AffineAddRec(m_SCEV(Start), m_scev_APInt(Step),
                                 m_SpecificLoop(&L))) ||
      Step->isZero() || !Step->isIntN(MostBits) || !End->isIntN(MostBits) ||
      End->getBitWidth() < 32)
    return 0;
  const auto TripsFrom = [&](const APInt &First) -> unsigned {
    return 1 + divideCeil(End->usub_sat(First).getZExtValue(),
                          Step->getZExtValue());
  };
  const ConstantRange Starts = Evolution.getUnsignedRange(Start);
  const unsigned Most = TripsFrom(Starts.getUnsignedMin());
  const bool IsUnsigned = ICmpInst::isUnsigned(Stays);
  const bool IsFixed = Most == TripsFrom(Starts.getUnsignedMax()) &&
                       (IsUnsigned || Starts.isAllNonNegative());
  return IsFixed || (IsUnsigned && asksForAll(L)) ? Most : 0;
}

struct Body {
  uint64_t Instructions = 0;
  bool IndexesLocalArray = false;
};

Body measure(const Loop &L) {
  Body Result;
  for (const BasicBlock *Block : L.blocks()) {
    for (const Instruction &I : *Block) {
      Result.Instructions += isa<PHINode, CastInst, BranchInst>(I) ? 0 : 1;
      const auto *Element = dyn_cast<GetElementPtrInst>(&I);
      Result.IndexesLocalArray |= Element &&
                                  !L.hasLoopInvariantOperands(Element) &&
                                  isa<AllocaInst>(getUnderlyingObject(Element));
    }
  }
  return Result;
}

uint64_t limitFor(const Loop &L, const Body &Shape, unsigned Trips) {
  if (getBooleanLoopAttribute(&L, "llvm.loop.unroll.disable"))
    return 0;
  if (std::optional<int> Count =
          getOptionalIntLoopAttribute(&L, "llvm.loop.unroll.count"))
    return static_cast<unsigned>(*Count) + 1 >= Trips ? PragmaLimit : 0;
  if (asksForAll(L))
    return PragmaLimit;
  return Shape.IndexesLocalArray ? LocalArrayLimit : PlainLimit;
}

void markExits(const Loop &L) {
  for (BasicBlock *Block : L.blocks())
    if (Instruction *Test = Block->getTerminator();
        Block != L.getHeader() && L.isLoopExiting(Block) &&
        !Test->hasMetadata(UnrolledExit))
      Test->setMetadata(UnrolledExit,
                        MDNode::getDistinct(Test->getContext(), {}));
}

} // namespace

PreservedAnalyses UnrollFullyPass::run(Function &F,
                                       FunctionAnalysisManager &AM) {
  auto &Loops = AM.getResult<LoopAnalysis>(F);
  if (Loops.empty())
    return PreservedAnalyses::all();
  auto &Evolution = AM.getResult<ScalarEvolutionAnalysis>(F);
  auto &Dominators = AM.getResult<DominatorTreeAnalysis>(F);
  auto &Assumptions = AM.getResult<AssumptionAnalysis>(F);
  auto &Costs = AM.getResult<TargetIRAnalysis>(F);
  OptimizationRemarkEmitter Remarks(&F);

  bool Changed = false;
  uint64_t Size = F.getInstructionCount();
  const SmallVector<Loop *, 4> OuterFirst = Loops.getLoopsInPreorder();
  for (Loop *L : reverse(OuterFirst)) {
    if (!L->isLoopSimplifyForm())
      continue;
    const Body Shape = measure(*L);
    unsigned Trips = constantTrips(*L, Evolution, Dominators);
    // nvcc does not fold an index that is made from a float.
    if (Trips == 0)
      Trips = Shape.IndexesLocalArray ? stridedTrips(*L, Evolution)
                                      : floatTrips(*L);
    if (Trips == 0)
      continue;
    const uint64_t Growth = Shape.Instructions * std::max(Trips - 1, 1U);
    if (Growth > limitFor(*L, Shape, Trips) || Size + Growth > FunctionLimit)
      continue;
    markExits(*L);
    UnrollLoopOptions Options{};
    Options.Count = Trips;
    Options.Force = true;
    const LoopUnrollResult Result =
        UnrollLoop(L, Options, &Loops, &Evolution, &Dominators, &Assumptions,
                   &Costs, &Remarks, /*PreserveLCSSA=*/true);
    if (Result == LoopUnrollResult::Unmodified)
      continue;
    // LLVM did not see that these copies are all.
    if (Result == LoopUnrollResult::PartiallyUnrolled)
      breakLoopBackedge(L, Dominators, Evolution, Loops, nullptr);
    Changed = true;
    Size += Growth;
  }
  return preservedUnless(Changed);
}

} // namespace warplint
