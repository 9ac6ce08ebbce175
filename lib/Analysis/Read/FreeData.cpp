#include "Read/FreeData.h"

#include "Execute/Butterflies.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace warplint {
namespace {

using Values = SetVector<const Value *>;

class DataTracer {
public:
  explicit DataTracer(const Program &Code) : Code(Code) {
    for (const Instruction &I : instructions(Code.Kernel))
      if (const auto *Store = dyn_cast<StoreInst>(&I))
        Stored[Code.Objects.trace(Store->getPointerOperand())].push_back(
            Store->getValueOperand());
      else if (I.mayWriteToMemory() && !isa<LoadInst>(I))
        for (const Value *Operand : I.operands())
          if (Operand->getType()->isPointerTy() && !isa<Function>(Operand))
            WrittenUnseen.insert(Code.Objects.trace(Operand));
  }

  bool isFree(const Value *Condition) const {
    const Values Sources = sourcesOf({Condition});
    SmallVector<const Value *> Rounds;
    bool Repeats = false;
    for (const Value *Source : Sources)
      if (const auto *I = dyn_cast<Instruction>(Source); I && mayPool(*I)) {
        Rounds.push_back(I);
        Repeats |= (Code.Sources.of(I) & Dependence::Iteration) != 0;
      }
    // One exchange pools no more than two lanes.
    if (!Repeats && Rounds.size() == 1)
      Rounds.clear();
    for (const Value *Source : Sources)
      if (const auto *Call = dyn_cast<CallBase>(Source);
          Call && is_contained({Builtin::Opaque, Builtin::Harmless},
                               classifyCall(*Call).Kind))
        Rounds.push_back(Call);
    const Values Pooled = sourcesOf(Rounds);
    return any_of(Sources, [&](const Value *Source) {
      return !Pooled.contains(Source) && isOwnInput(*Source);
    });
  }

private:
  /// The shared array that \p V is loaded from, if we see all that is put
  /// there.
  std::optional<ObjectId> arrayOf(const Value &V) const {
    const auto *Load = dyn_cast<LoadInst>(&V);
    const ObjectId Id =
        Load ? Code.Objects.trace(Load->getPointerOperand()) : NoObject;
    if (Id < 0 || Code.Objects[Id].Memory != Space::Shared ||
        WrittenUnseen.contains(Id) || !Stored.contains(Id))
      return std::nullopt;
    return Id;
  }

  /// All that \p Roots are computed from, through shared memory too.
  Values sourcesOf(ArrayRef<const Value *> Roots) const {
    Values Found(Roots.begin(), Roots.end());
    for (size_t At = 0; At < Found.size(); ++At)
      if (const auto *I = dyn_cast<Instruction>(Found[At])) {
        addInputs(*I, Code, Found);
        if (const std::optional<ObjectId> Array = arrayOf(*I))
          Found.insert_range(Stored.at(*Array));
      }
    return Found;
  }

  bool isOwnInput(const Value &V) const {
    const auto *I = dyn_cast<Instruction>(&V);
    if (!I || !Code.dependsOnThread(I))
      return false;
    if (const std::optional<ObjectId> Array = arrayOf(V)) {
      // If it holds one loaded value, then that load decides.
      const ArrayRef<const Value *> Put = Stored.at(*Array);
      return !all_equal(Put) ||
             (Code.dependsOnThread(Put[0]) &&
              (Code.Sources.of(Put[0]) & Dependence::Memory) == 0);
    }
    const auto *Call = dyn_cast<CallBase>(I);
    return Call ? is_contained({Builtin::Access, Builtin::LoadedData},
                               classifyCall(*Call).Kind)
                : I->mayReadFromMemory();
  }

  /// Whether \p I may be a round of a reduction that the executor cannot
  /// follow.
  bool mayPool(const Instruction &I) const {
    if (const CallBase *Crossed = asShuffle(&I, ShuffleKind::Butterfly))
      return !Code.Reductions.Shuffles.contains(Crossed) ||
             (Code.Sources.of(laneOperandOf(*Crossed)) &
              (Dependence::Argument | Dependence::Memory)) != 0;
    // A rotation.
    if (const CallBase *Indexed = asShuffle(&I, ShuffleKind::Index))
      return Code.dependsOnThread(laneOperandOf(*Indexed));
    // Either of those through shared memory.
    if (arrayOf(I))
      return hasPermutedIndex(I.getOperand(0));
    // Each thread goes over the values of all, beginning with its own.
    return isExtreme(I) && any_of(I.operands(), [&](const Value *Operand) {
             return isBroadcast(Operand);
           });
  }

  static bool isExtreme(const Instruction &I) {
    using namespace PatternMatch;
    return match(&I, m_MaxOrMin(m_Value(), m_Value())) ||
           match(&I, m_FMaxNum(m_Value(), m_Value())) ||
           match(&I, m_FMinNum(m_Value(), m_Value()));
  }

  bool isBroadcast(const Value *V) const {
    if (const auto *Cast = dyn_cast<BitCastInst>(V))
      V = Cast->getOperand(0);
    return asShuffle(V, ShuffleKind::Index) ||
           (arrayOf(*V) && !Code.dependsOnThread(V));
  }

  /// `t ^ m`, or `(t + j) % n` for the iteration j.
  bool hasPermutedIndex(const Value *Address) const {
    using namespace PatternMatch;
    const auto Sum = m_Add(m_Value(), m_Value());
    const auto Wrapped =
        m_CombineOr(m_IRem(Sum, m_Value()), m_And(Sum, m_Value()));
    const auto *Element = dyn_cast<GetElementPtrInst>(Address);
    return Element && any_of(Element->indices(), [&](const Value *Index) {
             return match(Index,
                          m_ZExtOrSExtOrSelf(m_Xor(m_Value(), m_Value()))) ||
                    (match(Index, m_ZExtOrSExtOrSelf(Wrapped)) &&
                     (Code.Sources.of(Index) & Dependence::Iteration) != 0);
           });
  }

  const Program &Code;
  DenseMap<ObjectId, SmallVector<const Value *>> Stored;
  DenseSet<ObjectId> WrittenUnseen;
};

} // namespace

bool restsOnFreeData(const Value *Condition, const Program &Code) {
  return DataTracer(Code).isFree(Condition);
}

} // namespace warplint
