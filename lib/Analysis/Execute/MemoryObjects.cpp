#include "Execute/MemoryObjects.h"

#include "AddressSpaces.h"
#include "Prepare/VariableNames.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace warplint {
namespace {

/// "tile" for `_ZZ4copyPfE4tile` and for OpenCL's `copy.tile`.
std::string sourceName(const GlobalVariable &Global) {
  const std::string Full = demangle(Global.getName());
  StringRef Name = StringRef(Full).split(" (.").first;
  return Name.substr(Name.find_last_of(":.") + 1).str();
}

bool isDynamicShared(const GlobalVariable &Global) {
  return addressSpaceOf(Global) == Space::Shared && Global.isDeclaration();
}

void collectGlobals(const Value *Operand,
                    SmallPtrSetImpl<const Value *> &Globals) {
  if (isa<GlobalVariable>(Operand))
    Globals.insert(Operand);
  else if (isa<ConstantExpr, ConstantAggregate>(Operand))
    for (const Value *Inner : cast<User>(Operand)->operands())
      collectGlobals(Inner, Globals);
}

bool escapes(const Instruction &Variable) {
  SmallSetVector<const Value *, 16> Pointers;
  Pointers.insert(&Variable);
  for (size_t Next = 0; Next < Pointers.size(); ++Next)
    for (const Use &Each : Pointers[Next]->uses()) {
      const User *By = Each.getUser();
      if (isa<PtrToIntInst, InsertValueInst>(By) ||
          (isa<StoreInst>(By) && Each.getOperandNo() == 0))
        return true;
      if (!isa<GetElementPtrInst, AddrSpaceCastInst, PHINode, SelectInst>(By) ||
          !Pointers.insert(By) || !isa<PHINode, SelectInst>(By))
        continue;
      SmallVector<const Value *> Choices;
      getUnderlyingObjects(By, Choices, nullptr, /*MaxLookup=*/0);
      if (!all_of(Choices, IsaPred<AllocaInst, ConstantData>))
        return true;
    }
  return false;
}

} // namespace

MemoryObjects::MemoryObjects(const Function &Kernel, const KernelDecl &Decl) {
  SmallPtrSet<const Value *, 8> Used;
  for (const Instruction &I : instructions(Kernel)) {
    for (const Value *Operand : I.operands())
      collectGlobals(Operand, Used);
    if (isa<AllocaInst>(I))
      add({.Name = sourceNameOf(stemOf(I)),
           .Memory = Space::Local,
           .Definition = &I,
           .Escapes = escapes(I)});
  }

  for (const GlobalVariable &Global : Kernel.getParent()->globals()) {
    if (!Used.contains(&Global))
      continue;
    Space Memory = addressSpaceOf(Global);
    // Clang puts any `const` table in constant memory, nvcc only
    // `__constant__`.
    if (Memory == Space::Generic ||
        (Memory == Space::Constant && Decl.Lang != Language::OpenCL &&
         Global.hasInitializer() && !Global.isExternallyInitialized()))
      Memory = Space::Global;
    add({sourceName(Global), Memory, &Global});
  }

  for (const Argument &Parameter : Kernel.args()) {
    if (!Parameter.getType()->isPointerTy())
      continue;
    const Space Memory = addressSpaceOf(Parameter);
    add({.Name = Parameter.getName().split('.').first.str(),
         .Memory = Memory == Space::Generic ? Space::Global : Memory,
         .Definition = &Parameter,
         .IsArguments = Parameter.hasByValAttr()});
  }
  for (const ParameterSlot &Slot : Decl.Parameters) {
    if (Slot.SizeBytes == sizeof(uint64_t)) {
      ByField[Slot.Name] = Objects.size();
      add({Slot.Name, Space::Global});
    }
  }
  layOutShared(Kernel);
}

void MemoryObjects::add(MemoryObject Object) {
  if (Object.Definition)
    ByDefinition[Object.Definition] = Objects.size();
  Objects.push_back(std::move(Object));
}

/// As ptxas does: in order, each at its alignment, and the dynamic part after.
void MemoryObjects::layOutShared(const Function &Kernel) {
  const DataLayout &Layout = Kernel.getDataLayout();
  for (MemoryObject &Object : Objects) {
    const auto *Global = dyn_cast_or_null<GlobalVariable>(Object.Definition);
    if (Object.Memory != Space::Shared || !Global || isDynamicShared(*Global))
      continue;
    Object.SharedOffset =
        alignTo(StaticSharedBytes, Global->getAlign().valueOrOne());
    StaticSharedBytes =
        Object.SharedOffset + Layout.getTypeAllocSize(Global->getValueType());
  }
  // One `extern __shared__` array pads the static part of every kernel.
  const Align Least(16);
  for (const GlobalVariable &Global : Kernel.getParent()->globals())
    if (isDynamicShared(Global) && !Global.use_empty())
      StaticSharedBytes = alignTo(
          StaticSharedBytes, std::max(Least, Global.getAlign().valueOrOne()));

  // We do not know the sizes of `__local` arguments, so keep them well apart.
  constexpr uint64_t ArgumentGap = uint64_t{1} << 20;
  for (MemoryObject &Object : Objects) {
    if (Object.Memory != Space::Shared)
      continue;
    if (const auto *Parameter = dyn_cast<Argument>(Object.Definition))
      Object.SharedOffset = ArgumentGap * (Parameter->getArgNo() + 1);
    else if (isDynamicShared(*cast<GlobalVariable>(Object.Definition)))
      Object.SharedOffset = StaticSharedBytes;
  }
}

ObjectId MemoryObjects::findField(const std::string &Name) const {
  const auto Found = ByField.find(Name);
  return Found == ByField.end() ? NoObject : Found->second;
}

ObjectId MemoryObjects::trace(const Value *Pointer) const {
  SmallVector<const Value *> Definitions;
  getUnderlyingObjects(Pointer, Definitions, nullptr, /*MaxLookup=*/0);
  ObjectId Result = NoObject;
  for (const Value *Definition : Definitions) {
    if (isa<ConstantData>(Definition))
      continue;
    if (find(Definition) == NoObject)
      return NoObject;
    Result = unite(Result, find(Definition));
  }
  return Result;
}

ObjectId MemoryObjects::unite(ObjectId A, ObjectId B) const {
  if (A == NoObject || B == NoObject)
    return A == NoObject ? B : A;
  if (A == MixedObjects || B == MixedObjects ||
      Objects[A].Memory != Objects[B].Memory)
    return MixedObjects;
  return A;
}

} // namespace warplint
