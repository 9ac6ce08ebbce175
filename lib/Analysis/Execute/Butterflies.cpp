// An operation is taken to be symmetric if two lanes that exchange random
// values get the same result from it, time after time.

#include "Execute/Butterflies.h"

#include "Execute/Program.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/PatternMatch.h"

#include <map>
#include <random>

using namespace llvm;

namespace warplint {
namespace {

/// The most values that one step computes.
constexpr size_t MostValues = 256;

/// The executor checks that it pairs the lanes off.
const CallBase *asExchange(const Value *V, const Program &Code) {
  const CallBase *Indexed = asShuffle(V, ShuffleKind::Index);
  return Indexed && Code.dependsOnThread(laneOperandOf(*Indexed))
             ? Indexed
             : asShuffle(V, ShuffleKind::Butterfly);
}

const Value *sentBy(const CallBase &Shuffle) {
  return Shuffle.getArgOperand(Shuffle.arg_size() - 3);
}

/// A shuffle moves 32 bits, so other types are cut or packed into words.
bool onlyMovesBits(const Value *V) {
  using namespace PatternMatch;
  return isa<BitCastInst, TruncInst, ZExtInst, SExtInst, ExtractElementInst,
             InsertElementInst>(V) ||
         match(V, m_Shift(m_Value(), m_Constant())) ||
         match(V, m_And(m_Value(), m_Constant())) ||
         match(V, m_c_Or(m_Shl(m_Value(), m_Constant()), m_Value()));
}

const BasicBlock *forkOf(const PHINode &Phi, const Program &Code) {
  return Code.Dominators.getNode(Phi.getParent())->getIDom()->getBlock();
}

/// Two lanes that run one step.
class LanePair {
public:
  LanePair(const Instruction &Result, const Value *Distance,
           const Program &Code)
      : Result(Result), Code(Code) {
    SetVector<const Value *> Near;
    Near.insert(&Result);
    for (size_t At = 0; At < std::min(Near.size(), MostValues); ++At) {
      const auto &I = *cast<Instruction>(Near[At]);
      if (const CallBase *Shuffle = asExchange(&I, Code)) {
        if (laneOperandOf(*Shuffle) == Distance) {
          Shuffles.insert(Shuffle);
          addOwn(sentBy(*Shuffle));
        }
      } else if (!isa<PHINode>(I) || !Code.Loops.isLoopHeader(I.getParent())) {
        addInputs(I, Code, Near);
      }
    }
  }

  bool agrees() {
    constexpr unsigned NumTrials = 48;
    unsigned NumDecided = 0;
    SmallPtrSet<const Constant *, 8> Results;
    for (Trial = 0; Trial < NumTrials; ++Trial) {
      Known.clear();
      Calls.clear();
      IsUndefined = false;
      const Constant *Own = valueOf(&Result, 0);
      const Constant *Theirs = valueOf(&Result, 1);
      if (IsUndefined)
        continue;
      if (!Own || !Theirs || !areClose(*Own, *Theirs))
        return false;
      ++NumDecided;
      Results.insert(Own);
    }
    // A test such as `theirs == 77` never holds for our values.
    return NumDecided >= NumTrials / 4 && Results.size() > 1;
  }

  SmallPtrSet<const CallBase *, 4> Shuffles;

private:
  void addOwn(const Value *Sent) {
    if (!onlyMovesBits(Sent))
      OwnValues.insert(Sent);
    else
      for (const Value *Part : cast<User>(Sent)->operands())
        addOwn(Part);
  }

  /// A merge of means and variances is symmetric only up to rounding.
  static bool areClose(const Constant &A, const Constant &B) {
    constexpr double Rounding = 1e-4;
    if (&A == &B || !isa<ConstantFP>(A) || !isa<ConstantFP>(B))
      return &A == &B;
    const double X = cast<ConstantFP>(A).getValue().convertToDouble();
    const double Y = cast<ConstantFP>(B).getValue().convertToDouble();
    return std::abs(X - Y) <= Rounding * std::abs(X);
  }

  /// Two trials in three draw from a few values, so that ties occur. Other
  /// reals are below 8 or below 32768.
  Constant *random(Type *Of) {
    if (const auto *Vector = dyn_cast<FixedVectorType>(Of)) {
      SmallVector<Constant *> Elements(Vector->getNumElements());
      for (Constant *&Element : Elements)
        Element = random(Vector->getElementType());
      return Elements[0] ? ConstantVector::get(Elements) : nullptr;
    }
    const bool MayTie = Trial % 3 != 0;
    const auto Bits =
        static_cast<int64_t>(MayTie ? Generator() % 3 : Generator());
    if (Of->isFloatingPointTy())
      return ConstantFP::get(
          Of, MayTie ? static_cast<double>(Bits + 1)
                     : std::ldexp(Bits, Trial % 2 == 0 ? -60 : -48));
    return Of->isIntegerTy()
               ? ConstantInt::get(
                     Of, APInt(64, Bits).sextOrTrunc(Of->getIntegerBitWidth()))
               : nullptr;
  }

  /// LLVM drops the `fabs` of a value that it knows to be positive.
  Constant *input(const Value &V) {
    Constant *Drawn = random(V.getType());
    const auto *Real = dyn_cast_or_null<ConstantFP>(Drawn);
    return Real && cannotBeOrderedLessThanZero(&V, Result.getDataLayout())
               ? ConstantFP::get(V.getType(), abs(Real->getValue()))
               : Drawn;
  }

  /// Null if it rests on more than what the lanes exchange or share.
  Constant *valueOf(const Value *V, unsigned Lane) {
    if (const auto *Literal = dyn_cast<Constant>(V))
      return const_cast<Constant *>(Literal);
    const auto *Shuffle = dyn_cast<CallBase>(V);
    if (Shuffles.contains(Shuffle) && !OwnValues.contains(V))
      return valueOf(sentBy(*Shuffle), 1 - Lane);
    const bool IsShared = !Code.dependsOnThread(V);
    const bool IsInput = OwnValues.contains(V) || !isa<Instruction>(V) ||
                         (IsShared &&
                          (Code.Sources.of(V) != 0 ||
                           cast<Instruction>(V)->mayReadFromMemory()) &&
                          !onlyMovesBits(V));
    const std::pair Key(V, IsShared ? 0 : Lane);
    if (const auto [Entry, IsNew] = Known.try_emplace(Key); !IsNew)
      return Entry->second;
    if (Known.size() > 2 * MostValues)
      return nullptr;
    Constant *Found =
        IsInput ? input(*V) : compute(*cast<Instruction>(V), Lane);
    IsUndefined |= Found && (isa<UndefValue>(Found) || Found->isNaN());
    return Known[Key] = Found;
  }

  Constant *compute(const Instruction &I, unsigned Lane) {
    if (const auto *Phi = dyn_cast<PHINode>(&I))
      return choose(*Phi, Lane);
    const auto *Call = dyn_cast<CallBase>(&I);
    if (Call ? classifyCall(*Call).Kind != Builtin::Pure
             : I.mayReadFromMemory())
      return nullptr;
    std::vector<Constant *> Operands;
    for (const Value *Operand : I.operands())
      if (!Operands.emplace_back(valueOf(Operand, Lane)))
        return nullptr;
    Constant *Folded =
        ConstantFoldInstOperands(&I, Operands, I.getDataLayout());
    if (Folded || !Call)
      return Folded;
    // Of any other function we know only that equal arguments give one result.
    const StringRef Name = Call->getCalledOperand()->getName();
    if (Call->arg_size() == 2 &&
        (Name.contains("max") || Name.contains("min") || Name.contains("add") ||
         Name.contains("mul") || Name.contains("hypot")))
      std::sort(Operands.begin(), Operands.begin() + 2);
    Constant *&Result = Calls[Operands];
    return Result = Result ? Result : random(I.getType());
  }

  Constant *choose(const PHINode &Phi, unsigned Lane) {
    if (Code.Loops.isLoopHeader(Phi.getParent()))
      return nullptr;
    const BasicBlock *At = forkOf(Phi, Code);
    for (size_t Step = 0; Step < MostValues; ++Step) {
      const auto *Branch = dyn_cast<BranchInst>(At->getTerminator());
      const Constant *Holds = Branch && Branch->isConditional()
                                  ? valueOf(Branch->getCondition(), Lane)
                                  : nullptr;
      if (!Branch || (Branch->isConditional() && !Holds))
        break;
      const BasicBlock *Next =
          Branch->getSuccessor(Holds && Holds->isNullValue() ? 1 : 0);
      if (Next == Phi.getParent())
        return valueOf(Phi.getIncomingValueForBlock(At), Lane);
      At = Next;
    }
    return nullptr;
  }

  const Instruction &Result;
  const Program &Code;
  /// What each lane brings to the step.
  SmallPtrSet<const Value *, 4> OwnValues;
  std::mt19937_64 Generator{1}; // NOLINT(bugprone-random-generator-seed)
  unsigned Trial = 0;
  bool IsUndefined = false;
  DenseMap<std::pair<const Value *, unsigned>, Constant *> Known;
  std::map<std::vector<Constant *>, Constant *> Calls;
};

} // namespace

const CallBase *asShuffle(const Value *V, ShuffleKind Kind) {
  const auto *Call = dyn_cast<CallBase>(V);
  const CallMeaning Meaning = Call ? classifyCall(*Call) : CallMeaning();
  return Meaning.Kind == Builtin::Shuffle &&
                 Meaning.Detail == static_cast<unsigned>(Kind)
             ? Call
             : nullptr;
}

const Value *laneOperandOf(const CallBase &Shuffle) {
  return Shuffle.getArgOperand(Shuffle.arg_size() - 2);
}

void addInputs(const Instruction &I, const Program &Code,
               SetVector<const Value *> &Values) {
  for (const Value *Operand : I.operands())
    if (isa<Instruction>(Operand))
      Values.insert(Operand);
  const auto *Phi = dyn_cast<PHINode>(&I);
  if ((Phi && !Code.Loops.isLoopHeader(I.getParent())) ||
      (I.isTerminator() && I.getParent()->getUniquePredecessor()))
    for (const BasicBlock *Before : predecessors(I.getParent()))
      Values.insert(Before->getTerminator());
}

Butterflies findButterflies(const Program &Code) {
  constexpr unsigned MostDepth = 24;
  Butterflies Found;
  // For a value that no step has settled: the nearest shuffle that it comes
  // from, and how many instructions lie between.
  DenseMap<const Value *, std::pair<const CallBase *, unsigned>> Open;
  for (const BasicBlock *Block : ReversePostOrderTraversal(&Code.Kernel))
    for (const Instruction &I : *Block) {
      if (!Code.needs(&I) && !I.isTerminator())
        continue;
      if (const CallBase *Shuffle = asExchange(&I, Code))
        Open[&I] = {Shuffle, 0};
      if (Open.empty() || Open.contains(&I))
        continue;
      SetVector<const Value *> Inputs;
      addInputs(I, Code, Inputs);
      const CallBase *Nearest = nullptr;
      unsigned Depth = MostDepth;
      for (const Value *Input : Inputs)
        if (const auto Entry = Open.find(Input);
            Entry != Open.end() && Entry->second.second < Depth)
          std::tie(Nearest, Depth) = Entry->second;
      if (!Nearest)
        continue;
      if (LanePair Lanes(I, laneOperandOf(*Nearest), Code);
          !I.getType()->isVoidTy() && Lanes.agrees()) {
        Found.Steps[&I] = Nearest;
        Found.Shuffles.insert_range(Lanes.Shuffles);
      } else {
        Open[&I] = {Nearest, Depth + 1};
      }
    }
  return Found;
}

} // namespace warplint
