// One walk over the IR, which does to the words what nvcc's optimiser would do
// to the code: equal addresses are computed once, what a loop does not change
// is computed before it, and an address that a loop steps is kept, not rebuilt.

#include "Resources/Dataflow.h"

#include "Resources/BlockOrder.h"
#include "Resources/MatrixSteps.h"
#include "Resources/Routines.h"
#include "Resources/Unrolling.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

#include <map>

using namespace llvm;

namespace warplint {
namespace {

using Kind = Dataflow::Kind;
using Step = Dataflow::Step;

/// Stands for a word that is an immediate or lies in the constant bank.
constexpr WordId Free = ~0U;

/// What is known of an IR value.
struct Held {
  SmallVector<WordId, 2> Words;
  /// Equal for values that differ only by a constant.
  const Value *Class = nullptr;
  Memory Points = Memory::Global;
  /// The loop that adds the same amount to it in each iteration.
  const Loop *SteppedBy = nullptr;
};

/// Whether \p Reader and its user set both halves of \p Old, as they do to a
/// half2. Its old value would else be carried round every enclosing loop.
bool isOverwritten(const Value &Old, const Instruction &Reader) {
  using namespace PatternMatch;
  const auto *Pair = dyn_cast<FixedVectorType>(Old.getType());
  uint64_t First = 0;
  uint64_t Second = 0;
  return Pair && Pair->getNumElements() == 2 && Reader.hasOneUse() &&
         match(Reader.user_back(),
               m_InsertElt(m_InsertElt(m_Specific(&Old), m_Value(),
                                       m_ConstantInt(First)),
                           m_Value(), m_ConstantInt(Second))) &&
         First != Second;
}

class Builder : BlockOrder {
public:
  Builder(Function &F, bool FastMath)
      : BlockOrder(F), Flow(outline(FastMath)), Layout(F.getDataLayout()),
        FastMath(FastMath) {
    for (const BasicBlock *Block : Blocks)
      lower(*Block);
    connectMerges();
  }

  Dataflow Flow;

private:
  unsigned wordsIn(Type *T) const {
    return T->isSized() ? divideCeil(Layout.getTypeStoreSize(T), 4) : 0;
  }

  Held held(const Value *V) {
    if (const auto Known = Values.find(V); Known != Values.end())
      return Known->second;
    const Value *Root =
        V->getType()->isPointerTy() ? getUnderlyingObject(V) : V;
    Held Made{.Class = Root, .Points = memoryOf(*Root)};
    Made.Words.assign(wordsIn(V->getType()), Free);
    return Made;
  }

  const Step &definitionOf(WordId Word) const {
    return Flow.Steps[Flow.Words[Word].Definition];
  }

  bool isInvariant(ArrayRef<WordId> Words, const Loop &L) const {
    return all_of(Words, [&](WordId Word) {
      return Word == Free || !L.contains(Blocks[definitionOf(Word).Block]);
    });
  }

  bool isUniform(ArrayRef<WordId> Words) const {
    return all_of(Words, [&](WordId Word) {
      return Word == Free || definitionOf(Word).IsUniform;
    });
  }

  Step stepHere(Kind Is) const {
    Step Made{.Is = Is, .Block = Current, .At = Now};
    if (Is == Kind::Arithmetic)
      Made.Remake = 1;
    return Made;
  }

  void read(Step &Reader, ArrayRef<WordId> Words) const {
    for (WordId Word : Words) {
      if (Word == Free)
        continue;
      Reader.Reads.push_back(Word);
      Reader.Remake =
          std::min(Reader.Remake + definitionOf(Word).Remake, Step::Never);
      Reader.IsUniform &= definitionOf(Word).IsUniform;
    }
  }

  /// Moves a step to just before the loops that do not change its operands.
  void hoist(Step &Moved,
             function_ref<bool(const Loop &)> MayLeave = nullptr) const {
    for (const Loop *L = Loops.getLoopFor(Blocks[Moved.Block]);
         L && isInvariant(Moved.Reads, *L) && (!MayLeave || MayLeave(*L));
         L = L->getParentLoop()) {
      Moved.Block = Flow.Blocks[Ids.at(L->getHeader())].Dominator;
      Moved.At = Flow.Blocks[Moved.Block].Last;
    }
  }

  /// What each iteration loads anew, and none changes, is loaded once and kept.
  void hoistLoad(Step &Load, const Value *Pointer) {
    const Held Address = held(Pointer);
    if (!Around || !Around->getLoopLatch() || Address.Points == Memory::Bank ||
        !Dominators.dominates(Blocks[Current], Around->getLoopLatch()))
      return;
    hoist(Load, [&](const Loop &L) {
      return Address.SteppedBy != &L &&
             !Written.try_emplace(&L, L).first->second.mayChange(
                 *Pointer, Address.Points);
    });
  }

  SmallVector<WordId, 2> add(Step Made, unsigned NumWords,
                             bool IsPredicate = false) {
    SmallVector<WordId, 2> Words;
    Made.FirstWord = Flow.Words.size();
    Made.NumWords = NumWords;
    for (unsigned Word = 0; Word < NumWords; ++Word) {
      Words.push_back(Flow.Words.size());
      Flow.Words.push_back({static_cast<StepId>(Flow.Steps.size()), IsPredicate,
                            Flow.Instructions[Now]});
    }
    Flow.Steps.push_back(std::move(Made));
    return Words;
  }

  void lower(const BasicBlock &Block) {
    Current = Ids[&Block];
    Now = Flow.Blocks[Current].First;
    Around = Loops.getLoopFor(&Block);
    for (const Instruction &I : Block) {
      Held Result = lowerOnce(I);
      if (!Result.Class)
        Result.Class = &I;
      if (!I.getType()->isVoidTy())
        Values[&I] = std::move(Result);
      ++Now;
    }
  }

  /// Equal computations in different branches of a loop are one before it.
  Held lowerOnce(const Instruction &I) {
    if (!Around ||
        !isa<BinaryOperator, CastInst, SelectInst, IntrinsicInst,
             GetElementPtrInst>(I) ||
        I.mayReadOrWriteMemory())
      return lower(I);
    hash_code Name = hash_combine(I.getOpcode(), I.getType());
    for (const Value *Operand : I.operand_values())
      Name = hash_combine(Name, Originals.lookup_or(Operand, Operand));
    const Value *&Latest = Computed[Name];
    if (Latest) {
      const Value *First = Originals.lookup_or(Latest, Latest);
      Originals[&I] = First;
      if (Held Same = held(Latest); all_of(Same.Words, [&](WordId Word) {
            return Word == Free ||
                   Dominators.dominates(Blocks[definitionOf(Word).Block],
                                        I.getParent());
          }))
        return Same;
    }
    Latest = &I;
    return lower(I);
  }

  Held lower(const Instruction &I) {
    if (const auto *Phi = dyn_cast<PHINode>(&I))
      return lowerPhi(*Phi);
    if (isa<AllocaInst>(I))
      return held(&I);
    if (std::optional<Held> Renamed = rename(I)) {
      for (WordId Word : Renamed->Words)
        if (Word != Free && I.getName().contains(".var") &&
            !Flow.Words[Word].Named->getName().contains(".var"))
          Flow.Words[Word].Named = &I;
      return *Renamed;
    }
    if (const auto *Load = dyn_cast<LoadInst>(&I))
      return lowerLoad(I, Load->getPointerOperand(), Load->isVolatile());
    if (isFolded(I)) {
      Folded.insert(&I);
      return held(&I);
    }
    if (isLinear(I))
      return lowerLinear(I);
    return lowerOther(I);
  }

  Held lowerPhi(const PHINode &Phi) {
    if (Phi.getNumIncomingValues() == 1)
      return held(Phi.getIncomingValue(0));
    Held Result;
    bool IsUniform = false;
    for (const BasicBlock *Before : Phi.blocks()) {
      if (Ids.lookup_or(Before, Current) >= Current)
        continue;
      const Held Start = held(Phi.getIncomingValueForBlock(Before));
      Result.Points = Start.Points;
      if (const Value *Amount = Around ? stepOf(&Phi, *Around) : nullptr) {
        const auto *Next = dyn_cast<OverflowingBinaryOperator>(
            Phi.getIncomingValueForBlock(Around->getLoopLatch()));
        // nvcc steps no address in an outer loop, or by an index that may wrap.
        if (Around->isInnermost() && (!Next || Next->hasNoSignedWrap()))
          Result.SteppedBy = Around;
        if (!isa<Constant>(Amount))
          Steps.insert({Around, Amount});
        IsUniform = isUniform(Start.Words) && isUniform(held(Amount).Words);
      }
    }
    const unsigned NumWords =
        isNarrow(Result.Points) && Phi.getType()->isPointerTy()
            ? 1
            : wordsIn(Phi.getType());
    Step Merge = stepHere(Kind::Merge);
    Merge.IsUniform = IsUniform;
    Merge.At = Flow.Blocks[Current].First;
    for (unsigned Word = 0; Word < NumWords; ++Word)
      Result.Words.push_back(add(Merge, 1, Phi.getType()->isIntegerTy(1))[0]);
    Phis.push_back(&Phi);
    return Result;
  }

  void connectMerges() {
    for (const PHINode *Phi : Phis) {
      const Held Own = held(Phi);
      for (auto [Incoming, Before] :
           zip(Phi->incoming_values(), Phi->blocks())) {
        if (!Ids.contains(Before))
          continue;
        const Held Given = held(Incoming);
        for (auto [Word, From] : zip(Own.Words, Given.Words)) {
          if (From == Free)
            continue;
          Step &Merge = Flow.Steps[Flow.Words[Word].Definition];
          Merge.Reads.push_back(From);
          Merge.Predecessors.push_back(Ids[Before]);
        }
      }
    }
  }

  /// The word at which a lane or field starts, if it fills whole words.
  std::optional<unsigned> wordOffsetIn(const Instruction &I, Type *Part) const {
    if (Layout.getTypeSizeInBits(Part) % 32 != 0)
      return std::nullopt;
    if (isa<ExtractElementInst, InsertElementInst>(I)) {
      const auto *Lane =
          dyn_cast<ConstantInt>(I.getOperand(I.getNumOperands() - 1));
      return Lane ? std::optional<unsigned>(Lane->getLimitedValue(1024) *
                                            wordsIn(Part))
                  : std::nullopt;
    }
    Type *Integer = Type::getInt32Ty(I.getContext());
    SmallVector<Value *> Indices{ConstantInt::get(Integer, 0)};
    for (unsigned Index : isa<ExtractValueInst>(I)
                              ? cast<ExtractValueInst>(I).getIndices()
                              : cast<InsertValueInst>(I).getIndices())
      Indices.push_back(ConstantInt::get(Integer, Index));
    return Layout.getIndexedOffsetInType(I.getOperand(0)->getType(), Indices) /
           4;
  }

  /// The result of an instruction that costs no register of its own.
  std::optional<Held> rename(const Instruction &I) {
    using namespace PatternMatch;
    const unsigned NumWords = wordsIn(I.getType());
    auto Slice = [&](const Value *Whole, unsigned Offset) {
      Held Part{held(Whole).Words};
      Part.Words.resize(Offset + NumWords, Free);
      Part.Words.erase(Part.Words.begin(), Part.Words.begin() + Offset);
      return Part;
    };
    const APInt *Amount = nullptr;
    switch (I.getOpcode()) {
    case Instruction::ExtractElement:
    case Instruction::ExtractValue:
      if (const auto Offset = wordOffsetIn(I, I.getType()))
        return Slice(I.getOperand(0), *Offset);
      return std::nullopt;
    case Instruction::InsertElement:
    case Instruction::InsertValue:
      if (const auto Offset = wordOffsetIn(I, I.getOperand(1)->getType())) {
        Held Whole = Slice(I.getOperand(0), 0);
        const Held Part = held(I.getOperand(1));
        for (auto [Index, Word] : enumerate(Part.Words))
          if (*Offset + Index < NumWords)
            Whole.Words[*Offset + Index] = Word;
        return Whole;
      }
      return std::nullopt;
    case Instruction::LShr:
      if (I.getType()->isIntegerTy() &&
          match(I.getOperand(1), m_APInt(Amount)) && Amount->urem(32) == 0)
        return Slice(I.getOperand(0), Amount->getLimitedValue(1024) / 32);
      return std::nullopt;
    case Instruction::FNeg:
      return Slice(I.getOperand(0), 0);
    case Instruction::Or:
      if (!cast<PossiblyDisjointInst>(I).isDisjoint())
        return std::nullopt;
      [[fallthrough]];
    case Instruction::Add:
    case Instruction::Sub:
      if (isa<ConstantInt>(I.getOperand(1)))
        return held(I.getOperand(0));
      if (isa<ConstantInt>(I.getOperand(0)) && I.isCommutative())
        return held(I.getOperand(1));
      return std::nullopt;
    case Instruction::GetElementPtr:
      if (cast<GetElementPtrInst>(I).hasAllConstantIndices())
        return held(I.getOperand(0));
      return std::nullopt;
    case Instruction::ZExt:
    case Instruction::SExt:
    case Instruction::Trunc:
    case Instruction::BitCast:
    case Instruction::AddrSpaceCast:
    case Instruction::PtrToInt:
    case Instruction::IntToPtr:
    case Instruction::Freeze: {
      if (I.getOperand(0)->getType()->isIntegerTy(1))
        return std::nullopt;
      Held Same = held(I.getOperand(0));
      Same.Words.resize(NumWords, Free);
      return Same;
    }
    default:
      return std::nullopt;
    }
  }

  static bool isLinear(const Instruction &I) {
    switch (I.getOpcode()) {
    case Instruction::Add:
    case Instruction::Sub:
    case Instruction::Mul:
    case Instruction::GetElementPtr:
      return true;
    case Instruction::Shl:
      return isa<Constant>(I.getOperand(1));
    default:
      return false;
    }
  }

  /// The words, set outside \p L, from which a stepped word is computed.
  void readOrigins(Step &Reader, WordId Word, const Loop &L,
                   unsigned Depth = 0) const {
    if (isInvariant(Word, L))
      read(Reader, Word);
    else if (Depth < 6)
      for (WordId Operand : definitionOf(Word).Reads)
        readOrigins(Reader, Operand, L, Depth + 1);
  }

  /// Whether \p I, which uses a counter, is its step or scales its next value.
  /// The later copies of an unrolled body work out their addresses afresh.
  bool startsLaterCopy(const Instruction &I, bool KeepsOffsets) {
    using namespace PatternMatch;
    if (KeepsOffsets)
      return Steps.contains({Around, I.getOperand(1)});
    return any_of(I.operand_values(), [&](const Value *V) {
      return match(V, m_ZExtOrSExtOrSelf(m_Add(m_Value(), m_Constant()))) &&
             held(V).SteppedBy == Around;
    });
  }

  Held lowerLinear(const Instruction &I) {
    const bool IsAddress = isa<GetElementPtrInst>(I);
    const bool Scales =
        I.getOpcode() == Instruction::Mul || I.getOpcode() == Instruction::Shl;
    const bool KeepsOffsets = !Scales || isa<Constant>(I.getOperand(0)) ||
                              isa<Constant>(I.getOperand(1));
    Step Made = stepHere(Kind::Arithmetic);
    Made.IsUniform = true;
    Held Result;
    // A product of two variables changes by more than a constant with either.
    Key Name{I.getOpcode(), KeepsOffsets ? nullptr : &I};
    unsigned NumStepped = 0;
    bool Varies = false;
    for (const Use &Operand : I.operands()) {
      const Held Part = held(Operand);
      if (Scales || !isa<ConstantInt>(Operand))
        Name.Operands.push_back(Part.Class);
      if (isNarrow(Part.Points) || (IsAddress && Operand.getOperandNo() == 0))
        Result.Points = Part.Points;
      read(Made, Part.Words);
      if (Around && Part.SteppedBy == Around) {
        ++NumStepped;
      } else if (Around && !isInvariant(Part.Words, *Around)) {
        Varies = true;
      }
    }
    if (IsAddress)
      Name.Detail = cast<GetElementPtrInst>(I).getSourceElementType();
    if (NumStepped > 0 && !Varies && !(Scales && NumStepped > 1) &&
        !startsLaterCopy(I, KeepsOffsets))
      Result.SteppedBy = Around;

    // A shared access scales its index itself.
    if (IsAddress && Result.Points == Memory::Shared &&
        Made.Reads.size() == 1 && isa<Constant>(I.getOperand(0)) &&
        !Result.SteppedBy) {
      Result.Words = {Made.Reads[0]};
      Result.Class = held(I.getOperand(I.getNumOperands() - 1)).Class;
      return Result;
    }
    const auto [Earlier, IsNew] = Numbered.try_emplace(std::move(Name));
    if (!IsNew) {
      const BlockId Home = definitionOf(Earlier->second.Words[0]).Block;
      if (Dominators.dominates(Blocks[Home], I.getParent()))
        return Earlier->second;
      // The constants inside its users may still be told apart from it.
      Result.Class = Earlier->second.Class;
    }
    if (IsAddress && Result.SteppedBy &&
        none_of(I.users(), IsaPred<GetElementPtrInst>) &&
        !isa<PHINode>(I.getOperand(0))) {
      const SmallVector<WordId, 4> Operands = std::exchange(Made.Reads, {});
      for (WordId Word : Operands)
        readOrigins(Made, Word, *Around);
      Made.Block = Flow.Blocks[Ids.at(Around->getHeader())].Dominator;
      Made.At = Flow.Blocks[Made.Block].Last;
      Made.Remake = Step::Never;
    } else {
      hoist(Made);
    }
    Result.Words = add(std::move(Made),
                       isNarrow(Result.Points) ? 1 : wordsIn(I.getType()));
    if (!Result.Class)
      Result.Class = &I;
    return Earlier->second = Result;
  }

  /// An access takes its address and its data from the lane's own registers, so
  /// a constant or a value that the warp shares is first copied there.
  void readInRegisters(Step &Access, const Held &Operand) {
    if (Operand.Words.empty() || !isUniform(Operand.Words))
      return;
    const auto [Copy, IsNew] = Copies.try_emplace({Operand.Class, Current});
    if (IsNew) {
      Step Move = stepHere(Kind::Arithmetic);
      read(Move, Operand.Words);
      Move.Remake = Step::Never;
      Copy->second = add(std::move(Move), Operand.Words.size());
    }
    read(Access, Copy->second);
  }

  void readAddress(Step &Access, const Held &Address) {
    Access.Touches = Address.Points;
    if (!isNarrow(Address.Points))
      readInRegisters(Access, Address);
  }

  /// \p I is a store or an atomic.
  void readWritten(Step &Access, const Instruction &I) {
    const bool IsStore = isa<StoreInst>(I);
    const Held Address = held(I.getOperand(IsStore ? 1 : 0));
    readAddress(Access, Address);
    if (IsStore)
      Access.Base = Address.Class;
    // There is a register that always holds zero.
    if (const Value *Data = I.getOperand(IsStore ? 0 : 1);
        !PatternMatch::match(Data, PatternMatch::m_Zero()))
      readInRegisters(Access, held(Data));
  }

  /// nvcc works out `pow(0.5, 23) * 2` as it compiles.
  bool isFolded(const Instruction &I) const {
    const auto *Call = dyn_cast<CallBase>(&I);
    return (Call ? isLibraryFunction(*Call)
                 : isa<BinaryOperator, CastInst>(I)) &&
           all_of(I.operand_values(), [&](const Value *Operand) {
             return isa<Constant>(Operand) || Folded.contains(Operand);
           });
  }

  Held lowerLoad(const Instruction &I, const Value *Pointer, bool IsVolatile) {
    const Held Address = held(Pointer);
    Step Made = stepHere(Kind::Load);
    read(Made, Address.Words);
    if (Address.Points == Memory::Bank && Made.Reads.empty())
      return held(&I);
    readAddress(Made, Address);
    Made.IsPacked = Layout.getTypeStoreSize(I.getType()) < 4;
    if (IsVolatile) {
      Made.Is = Kind::Effect;
    } else {
      Made.Base = Address.Class;
      hoistLoad(Made, Pointer);
    }
    return {add(std::move(Made), wordsIn(I.getType()))};
  }

  Held lowerOther(const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    StringRef Name = Call && Call->getCalledFunction()
                         ? Call->getCalledFunction()->getName()
                         : "";
    if (Call && isAssumeLikeIntrinsic(Call))
      return {};
    const bool IsSpecial = Name.consume_front("llvm.nvvm.read.ptx.sreg.");
    if (IsSpecial && (Name.starts_with("ntid") || Name.starts_with("nctaid") ||
                      Name == "warpsize"))
      return {{Free}};

    const auto *Assembly =
        Call ? dyn_cast<InlineAsm>(Call->getCalledOperand()) : nullptr;
    const std::optional<Kind> Matrix =
        Assembly ? matrixStepOf(*Call, Ptx) : std::nullopt;
    const bool HasEffect = I.isTerminator() ||
                           (Assembly ? !Matrix && (Assembly->hasSideEffects() ||
                                                   I.getType()->isVoidTy())
                                     : I.mayWriteToMemory());
    const bool Fetches = Name.starts_with("llvm.nvvm.tex") ||
                         Name.starts_with("__warplint_tex") ||
                         Name.contains(".load") || Name.contains("ldg");
    Step Made = stepHere(HasEffect ? Kind::Effect
                         : Fetches ? Kind::Load
                                   : Matrix.value_or(Kind::Arithmetic));
    Made.IsUniform = IsSpecial
                         ? Name.starts_with("ctaid")
                         : !Call && !HasEffect && I.getType()->isIntOrPtrTy() &&
                               !I.isIntDivRem();
    Held Result;
    for (const Value *Operand : I.operand_values()) {
      if (isa<BasicBlock>(Operand) || isOverwritten(*Operand, I))
        continue;
      const Held Part = held(Operand);
      read(Made, Part.Words);
      if (isa<SelectInst>(I))
        Result.Points = Part.Points;
    }
    const Routine Cost = routineOf(I, FastMath);
    Made.Scratch = Cost.Scratch;
    if (Made.Is == Kind::Arithmetic && (!Call || Call->doesNotAccessMemory()) &&
        !I.getType()->isIntegerTy(1))
      hoist(Made);
    if (Cost.Scratch > 0 || (Call && !IsSpecial))
      Made.Remake = Step::Never;
    if (isa<StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I))
      readWritten(Made, I);
    else if (Fetches)
      Made.Touches = Memory::ReadOnly;
    else if (Matrix == Kind::Load)
      Made.Touches = Memory::Shared;
    else if (HasEffect && !I.isTerminator() && !Name.contains("shfl"))
      Made.Touches = Memory::Any;
    Result.Words =
        add(std::move(Made), isNarrow(Result.Points) ? 1 : wordsIn(I.getType()),
            I.getType()->isIntegerTy(1));
    return Result;
  }

  struct Key {
    unsigned Opcode = 0;
    const void *Detail = nullptr;
    SmallVector<const Value *, 3> Operands;

    bool operator<(const Key &Other) const {
      return std::tie(Opcode, Detail, Operands) <
             std::tie(Other.Opcode, Other.Detail, Other.Operands);
    }
  };

  const DataLayout &Layout;
  const bool FastMath;
  ptx::CallReader Ptx;

  DenseMap<const Value *, Held> Values;
  std::map<Key, Held> Numbered;
  std::vector<const PHINode *> Phis;
  DenseMap<const Loop *, LoopWrites> Written;
  DenseSet<const Value *> Folded;
  /// For readInRegisters(), by class.
  DenseMap<std::pair<const Value *, BlockId>, SmallVector<WordId, 2>> Copies;
  /// The amounts, not constants, by which each loop's counters advance.
  DenseSet<std::pair<const Loop *, const Value *>> Steps;

  /// For lowerOnce(): the first value that equals each, and the last of a name.
  DenseMap<const Value *, const Value *> Originals;
  DenseMap<hash_code, const Value *> Computed;

  BlockId Current = 0;
  Position Now = 0;
  const Loop *Around = nullptr;
};

} // namespace

Dataflow buildDataflow(Function &F, bool FastMath) {
  return std::move(Builder(F, FastMath).Flow);
}

} // namespace warplint
