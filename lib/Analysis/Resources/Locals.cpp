// Registers have no address, so a variable that is still in memory after
// inlining and unrolling is one whose address is needed.

#include "Resources/Locals.h"

#include "Prepare/VariableNames.h"
#include "Resources/Routines.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace warplint {
namespace {

using Cause = LocalVariable::Cause;

struct Verdict {
  Cause Why = Cause::Other;
  const Instruction *At = nullptr;
  bool IsRead = false;
  bool IsWritten = false;
  /// Clang builds a variadic call's arguments in memory.
  bool HoldsArguments = false;

  /// Keeps the first use with the most telling cause; a read before a write.
  void blame(Cause New, const Instruction &Use) {
    if (New < Why ||
        (New == Why && isa_and_present<StoreInst>(At) && isa<LoadInst>(Use))) {
      Why = New;
      At = &Use;
    }
  }
};

/// Whether \p Choice is only between places in \p Variable, as a pointer that a
/// loop advances is.
bool choosesOffsets(const Instruction &Choice, const AllocaInst &Variable) {
  SmallVector<const Value *> Objects;
  getUnderlyingObjects(&Choice, Objects, nullptr, /*MaxLookup=*/0);
  return all_of(Objects, [&](const Value *Each) { return Each == &Variable; });
}

Verdict judge(const AllocaInst &Variable) {
  Verdict Found;
  // Each pointer into it, and why its offset is known only at run time.
  SetVector<std::pair<const Value *, Cause>> Pointers;
  Pointers.insert({&Variable, Cause::Other});
  for (size_t Next = 0; Next < Pointers.size(); ++Next) {
    const auto [Pointer, Varies] = Pointers[Next];
    for (const Use &Each : Pointer->uses()) {
      const auto &I = *cast<Instruction>(Each.getUser());
      const bool Writes =
          isa<StoreInst>(I) ? Each.getOperandNo() == 1
                            : isa<MemIntrinsic>(I) && Each.getOperandNo() == 0;
      if (const auto *Element = dyn_cast<GetElementPtrInst>(&I)) {
        Pointers.insert({&I, Element->hasAllConstantIndices()
                                 ? Varies
                                 : Cause::RunTimeIndex});
      } else if (isa<AddrSpaceCastInst>(I)) {
        Pointers.insert({&I, Varies});
      } else if (isa<PHINode, SelectInst>(I)) {
        // For `c ? a : b` as a reference, nvcc chooses between the values.
        const bool IsChosen = Variable.getAllocatedType()->isAggregateType();
        Pointers.insert(
            {&I, !IsChosen ? Varies
                           : std::min(Varies, choosesOffsets(I, Variable)
                                                  ? Cause::RunTimeIndex
                                                  : Cause::ChosenAddress)});
      } else if (Writes || isa<LoadInst, MemTransferInst>(I)) {
        (Writes ? Found.IsWritten : Found.IsRead) = true;
        if (Varies != Cause::Other || I.isVolatile())
          Found.blame(std::min(Varies, Cause::Volatile), I);
      } else if (!isa<ICmpInst>(I) && !isAssumeLikeIntrinsic(&I)) {
        const auto *Call = dyn_cast<CallBase>(&I);
        Found.HoldsArguments |=
            Call && Each.getOperandNo() == 1 &&
            Call->getCalledOperand()->getName() == "vprintf";
        Found.IsRead = Found.IsWritten = true;
        Found.blame(Cause::AddressEscapes, I);
      }
    }
  }
  return Found;
}

uint64_t bytesOf(const AllocaInst &Variable) {
  return Variable.getAllocationSize(Variable.getDataLayout())
      .value_or(TypeSize::getZero());
}

/// We inline every call, but nvcc honours `__noinline__`, so a variable whose
/// address such a function is given must be in memory.
MapVector<const AllocaInst *, const CallBase *>
findLentVariables(const Function &Kernel) {
  MapVector<const AllocaInst *, const CallBase *> Lent;
  SetVector<const Function *> Reached;
  Reached.insert(&Kernel);
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    for (const Instruction &I : instructions(*Reached[Next])) {
      const auto *Call = dyn_cast<CallBase>(&I);
      const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
      if (!Callee || Callee->isDeclaration())
        continue;
      Reached.insert(Callee);
      if (!Callee->hasFnAttribute(Attribute::NoInline))
        continue;
      for (const Argument &Parameter : Callee->args())
        if (!Parameter.hasByValAttr() && !Parameter.hasStructRetAttr())
          if (const auto *Variable = dyn_cast<AllocaInst>(getUnderlyingObject(
                  Call->getArgOperand(Parameter.getArgNo()))))
            Lent.try_emplace(Variable, Call);
    }
  }
  return Lent;
}

} // namespace

Frame findLocals(const Function &Kernel, const Function &Flat,
                 const Target &GPU, bool FastMath, SourceMap &Sources) {
  Frame Found;
  auto Add = [&](const AllocaInst &Variable, Cause Why, const Instruction *At) {
    LocalVariable Made{sourceNameOf(stemOf(Variable)), stemOf(Variable).str(),
                       bytesOf(Variable), Why};
    if (At)
      Made.Where = Sources.accessAt(*At, isa<StoreInst>(At)).Where;
    // The copies that inlining and unrolling make can share their memory.
    if (any_of(Found.Variables, [&](const LocalVariable &Other) {
          return Other.Key == Made.Key && Other.Bytes == Made.Bytes;
        }))
      return;
    Found.Bytes = alignTo(Found.Bytes, Variable.getAlign()) + Made.Bytes;
    Found.Variables.push_back(std::move(Made));
  };

  uint64_t Unnamed = 0;
  SmallVector<unsigned> Arrays;
  for (const Instruction &I : instructions(Flat)) {
    const Routine Called = routineOf(I, FastMath);
    Unnamed = std::max<uint64_t>(Unnamed, Called.FrameBytes);
    if (Called.ArrayBytes != 0)
      Arrays.push_back(Called.ArrayBytes);
    const auto *Variable = dyn_cast<AllocaInst>(&I);
    if (!Variable)
      continue;
    const Verdict Use = judge(*Variable);
    if (Use.HoldsArguments)
      Unnamed = std::max(Unnamed, bytesOf(*Variable));
    else if (Use.IsRead && Use.IsWritten && Use.Why != Cause::Other)
      Add(*Variable, Use.Why, Use.At);
  }
  for (const auto &[Variable, Call] : findLentVariables(Kernel))
    Add(*Variable, Cause::AddressEscapes, Call);
  // The calls share their array. ptxas keeps it in registers if there is only
  // one, and from Blackwell on always.
  if (Arrays.size() > 1 && GPU.Capability < 100)
    Unnamed += *max_element(Arrays);
  Found.Bytes = alignTo(Found.Bytes + Unnamed, 8);
  return Found;
}

} // namespace warplint
