// The rules are what nvcc 13.0 and its ptxas do to small loops of each form.

#include "Resources/Unrolling.h"

#include "Execute/Aliasing.h"
#include "Prepare/Pipelines.h"
#include "Resources/Routines.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/LICM.h"
#include "llvm/Transforms/Scalar/LoopPassManager.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"

using namespace llvm;

namespace warplint {
namespace {

constexpr StringLiteral CountedExit = "warplint.counted";

/// The test that ends a loop when its counter reaches a bound.
struct Bound {
  BranchInst *Test = nullptr;
  bool StepIsConstant = false;
  /// The counter cannot wrap, so the trips can be counted before the loop.
  bool IsCountable = false;
  bool StartsAtConstant = false;
  /// It starts from something that an enclosing loop changes.
  bool StartMoves = false;
  /// ptxas unrolls no loop over a size_t from a constant.
  bool IsWideUnsigned = false;
};

using InvarianceTest = function_ref<bool(Value *)>;

std::optional<Bound> boundOf(const Loop &L, BasicBlock &Block,
                             InvarianceTest IsInvariant) {
  auto *Test = dyn_cast<BranchInst>(Block.getTerminator());
  const auto *Compare = Test && Test->isConditional() && L.isLoopExiting(&Block)
                            ? dyn_cast<ICmpInst>(Test->getCondition())
                            : nullptr;
  for (unsigned Side = 0; Compare && Side < 2; ++Side) {
    const Value *Counter = Compare->getOperand(Side);
    const bool IsCast = isa<CastInst>(Counter);
    if (isa<CastInst>(Counter) ||
        (isa<BinaryOperator>(Counter) &&
         isa<Constant>(cast<User>(Counter)->getOperand(1))))
      Counter = cast<User>(Counter)->getOperand(0);
    const Value *Step = stepOf(Counter, L);
    if (!Step || !IsInvariant(Compare->getOperand(1 - Side)))
      continue;
    const auto &Phi = *cast<PHINode>(Counter);
    const auto *Next =
        cast<Instruction>(Phi.getIncomingValueForBlock(L.getLoopLatch()));
    const auto *Constant = dyn_cast<ConstantInt>(Step);
    const bool NoWrap = isa<GetElementPtrInst>(Next) || Next->hasNoSignedWrap();
    const Value *Start = Phi.getIncomingValueForBlock(L.getLoopPreheader());
    const bool IsStrict = CmpInst::isStrictPredicate(Compare->getPredicate());
    return Bound{
        .Test = Test,
        .StepIsConstant = Constant != nullptr,
        .IsCountable =
            Constant ? NoWrap || (Constant->getValue().abs().isOne() && !IsCast)
                     : NoWrap && IsStrict && !IsCast && Compare->isSigned(),
        .StartsAtConstant = isa<llvm::Constant>(Start),
        .StartMoves =
            !L.isOutermost() && !L.getParentLoop()->isLoopInvariant(Start),
        .IsWideUnsigned =
            !Phi.getType()->isIntegerTy(32) && !Compare->isSigned()};
  }
  return std::nullopt;
}

std::optional<Bound> boundOf(const Loop &L, InvarianceTest IsInvariant) {
  if (!L.isInnermost() || !L.isLoopSimplifyForm())
    return std::nullopt;
  const std::optional<Bound> End = boundOf(L, *L.getHeader(), IsInvariant);
  return End ? End : boundOf(L, *L.getLoopLatch(), IsInvariant);
}

struct Body {
  /// Instructions, as nvcc counts them.
  unsigned Size = 0;
  bool Branches = false;
  /// It has a barrier, a warp's operation or an atomic.
  bool Cooperates = false;
  /// It has assembly or a volatile access.
  bool IsOpaque = false;
};

/// The toolkit's headers do all work on half and bfloat16 in assembly.
bool isAssemblyToNvcc(const Instruction &I) {
  const auto IsHalf = [](const Value *V) {
    return V->getType()->getScalarType()->is16bitFPTy();
  };
  if (const auto *Call = dyn_cast<CallBase>(&I); Call && Call->isInlineAsm())
    return true;
  return !isa<LoadInst, StoreInst, PHINode, BitCastInst>(I) &&
         (IsHalf(&I) || any_of(I.operand_values(), IsHalf));
}

Body measure(const Loop &L, bool FastMath) {
  constexpr unsigned InstructionsPerScratch = 6;
  Body Result;
  for (const BasicBlock *Block : L.blocks())
    for (const Instruction &I : *Block) {
      const Routine Cost = routineOf(I, FastMath);
      const auto *Call = dyn_cast<CallBase>(&I);
      const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
      // libdevice is inlined by now, and a division is not.
      if (Callee && !Callee->getName().contains("sqrt"))
        Result.Size += Cost.Scratch * InstructionsPerScratch;
      if (Callee && Callee->getIntrinsicID() == Intrinsic::fmuladd)
        ++Result.Size;
      Result.Branches |= Cost.Branches;
      Result.IsOpaque |= I.isVolatile() || isAssemblyToNvcc(I);
      Result.Cooperates |= isa<AtomicRMWInst, AtomicCmpXchgInst>(I) ||
                           (Call && Call->isConvergent() && Cost.Scratch == 0 &&
                            !Call->doesNotAccessMemory());
      Result.Size += isa<PHINode, CastInst, BranchInst, ExtractElementInst,
                         InsertElementInst>(I) ||
                             L.hasLoopInvariantOperands(&I)
                         ? 0
                         : 1;
    }
  return Result;
}

unsigned copiesOf(const Loop &L, const Bound &End, unsigned Trips,
                  bool FastMath) {
  // On the instructions of the unrolled body, and of one that ptxas unrolls.
  constexpr unsigned NvccLimit = 200;
  constexpr unsigned PtxasLimit = 70;
  // Once nvcc has repeated a body, ptxas repeats it only if it has no branch.
  constexpr unsigned PtxasBlocks = 5;
  constexpr unsigned AtRunTime = 4;
  constexpr unsigned MostCopies = 16;
  if (getBooleanLoopAttribute(&L, "llvm.loop.unroll.disable"))
    return 1;
  if (const std::optional<int> Count =
          getOptionalIntLoopAttribute(&L, "llvm.loop.unroll.count"))
    return std::clamp<int>(*Count, 1, MostCopies);
  const Body Shape = measure(L, FastMath);
  const bool IsUniform = End.StepIsConstant && End.StartsAtConstant;
  if (!L.getExitingBlock() || (Shape.Cooperates && !IsUniform) ||
      (!End.StepIsConstant && (Shape.IsOpaque || End.StartMoves)))
    return 1;
  unsigned Copies = Trips != 0 ? MostCopies : End.IsCountable ? AtRunTime : 1;
  while (Copies > 1 && Copies * Shape.Size > NvccLimit)
    Copies /= 2;
  if (End.StepIsConstant &&
      !(End.IsWideUnsigned && End.StartsAtConstant && End.IsCountable) &&
      !Shape.Branches && L.getNumBlocks() <= (Copies == 1 ? PtxasBlocks : 2) &&
      Copies * Shape.Size <= PtxasLimit &&
      !getBooleanLoopAttribute(&L, "llvm.loop.unroll.enable"))
    Copies *= AtRunTime;
  return std::min({Copies, MostCopies, Trips != 0 ? Trips - 1 : Copies});
}

/// Hides from ScalarEvolution where the integers that \p L takes come from. Its
/// work on them would grow steeply with the depth of the nest.
void veilInputs(const Loop &L, SmallVectorImpl<WeakVH> &Veils) {
  DenseMap<Value *, FreezeInst *> Own;
  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : *Block)
      for (Use &Operand : I.operands()) {
        if (!isa<Instruction>(Operand) || !L.isLoopInvariant(Operand) ||
            !Operand->getType()->isIntegerTy())
          continue;
        FreezeInst *&Veil = Own[Operand];
        if (!Veil) {
          Veil = new FreezeInst(
              Operand, "",
              L.getLoopPreheader()->getTerminator()->getIterator());
          Veils.emplace_back(Veil);
        }
        Operand = Veil;
      }
}

} // namespace

const Value *stepOf(const Value *V, const Loop &L) {
  const auto *Phi = dyn_cast<PHINode>(V);
  if (!Phi || Phi->getParent() != L.getHeader() || !L.getLoopLatch())
    return nullptr;
  // An unrolled loop takes the step once for each copy.
  const Value *Step = nullptr;
  for (V = Phi->getIncomingValueForBlock(L.getLoopLatch()); V != Phi;) {
    const auto *Next = dyn_cast<Instruction>(V);
    if (!Next || !L.contains(Next) || Next->getNumOperands() != 2 ||
        !is_contained<unsigned>(
            {Instruction::Add, Instruction::Sub, Instruction::GetElementPtr},
            Next->getOpcode()) ||
        isa<LoadInst>(Next->getOperand(1)))
      return nullptr;
    if (!Step || isa<Constant>(Step))
      Step = Next->getOperand(1);
    V = Next->getOperand(0);
  }
  return Step;
}

unsigned unrolledCopies(const Loop &L, bool FastMath) {
  const std::optional<Bound> End =
      boundOf(L, [&](Value *Limit) { return isInvariant(L, Limit); });
  if (!End)
    return 1;
  const bool IsFixed = End->StartsAtConstant && End->StepIsConstant &&
                       any_of(cast<User>(End->Test->getCondition())->operands(),
                              IsaPred<Constant>);
  return copiesOf(L, *End, IsFixed ? UINT_MAX : 0, FastMath);
}

bool isUnrolled(const Loop &L) {
  return any_of(ArrayRef<BasicBlock *>{L.getHeader(), L.getLoopLatch()},
                [](const BasicBlock *Block) {
                  return Block &&
                         Block->getTerminator()->hasMetadata(CountedExit);
                });
}

bool unrollPartly(Function &F, bool FastMath,
                  FunctionAnalysisManager &Analyses) {
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> BackEdges;
  FindFunctionBackedges(F, BackEdges);
  if (BackEdges.empty())
    return false;
  // A bound that is loaded or divided must be taken out of its loop.
  runPasses(F, Analyses,
            createFunctionToLoopPassAdaptor(LICMPass(LICMOptions()),
                                            /*UseMemorySSA=*/true));
  Analyses.invalidate(F, PreservedAnalyses::none());
  auto &Loops = Analyses.getResult<LoopAnalysis>(F);
  auto &Evolution = Analyses.getResult<ScalarEvolutionAnalysis>(F);
  OptimizationRemarkEmitter Remarks(&F);
  SmallVector<BranchInst *> Needless;
  SmallVector<WeakVH> Veils;
  for (Loop *L : Loops.getLoopsInPreorder()) {
    const std::optional<Bound> End = boundOf(*L, [&](Value *Limit) {
      bool Hoisted = false;
      return L->makeLoopInvariant(Limit, Hoisted);
    });
    if (!End)
      continue;
    UnrollLoopOptions Options{};
    Options.Force = true;
    Options.Count =
        copiesOf(*L, *End,
                 Evolution.getSmallConstantTripCount(L, End->Test->getParent()),
                 FastMath);
    if (Options.Count < 2)
      continue;
    Evolution.forgetLoop(L);
    veilInputs(*L, Veils);
    const bool TestsLast = End->Test->getParent() == L->getLoopLatch();
    End->Test->setMetadata(CountedExit, MDNode::get(F.getContext(), {}));
    if (UnrollLoop(L, Options, &Loops, &Evolution,
                   &Analyses.getResult<DominatorTreeAnalysis>(F),
                   &Analyses.getResult<AssumptionAnalysis>(F),
                   &Analyses.getResult<TargetIRAnalysis>(F), &Remarks,
                   /*PreserveLCSSA=*/true) !=
        LoopUnrollResult::PartiallyUnrolled)
      continue;
    for (BasicBlock *Block : L->blocks())
      if (auto *Test = dyn_cast<BranchInst>(Block->getTerminator());
          Test && Test->isConditional() && Test->hasMetadata(CountedExit) &&
          Block != (TestsLast ? L->getLoopLatch() : L->getHeader())) {
        Test->setCondition(ConstantInt::getBool(
            F.getContext(), L->contains(Test->getSuccessor(0))));
        Needless.push_back(Test);
      }
  }
  for (Value *Each : Veils)
    if (auto *Veil = cast_if_present<FreezeInst>(Each)) {
      Veil->replaceAllUsesWith(Veil->getOperand(0));
      Veil->eraseFromParent();
    }
  for (BranchInst *Test : Needless)
    ConstantFoldTerminator(Test->getParent());
  EliminateUnreachableBlocks(F);
  for (BasicBlock &Block : make_early_inc_range(F))
    MergeBlockIntoPredecessor(&Block);
  Analyses.invalidate(F, PreservedAnalyses::none());
  runPasses(F, Analyses, EarlyCSEPass(/*UseMemorySSA=*/true));
  return true;
}

} // namespace warplint
