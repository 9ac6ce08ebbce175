#include "Bugs/Addresses.h"

#include "Values/Arithmetic.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/Instructions.h"

#include <fmt/format.h>

using namespace llvm;

namespace warplint {
namespace {

bool isDynamic(const MemoryObject &Object) {
  const auto *Global = dyn_cast_or_null<GlobalVariable>(Object.Definition);
  return Object.Memory == Space::Shared && Global && Global->isDeclaration();
}

/// Null for what a pointer points to.
Type *typeOf(const MemoryObject &Object) {
  if (const auto *Global = dyn_cast_or_null<GlobalVariable>(Object.Definition))
    return Global->getValueType();
  const auto *Variable = dyn_cast_or_null<AllocaInst>(Object.Definition);
  return Variable && !Variable->isArrayAllocation()
             ? Variable->getAllocatedType()
             : nullptr;
}

std::optional<Extent> measure(const MemoryObject &Object,
                              const PathTrace &Path) {
  const Launch &How = Path.How;
  const auto Start = static_cast<int64_t>(Object.SharedOffset);
  Type *Declared = typeOf(Object);
  // Of several `__local` arguments, each has at most what all have.
  if (Object.Memory == Space::Shared && (!Declared || isDynamic(Object))) {
    if (!How.DynamicSharedBytes || How.SharedSizeIsBorrowed)
      return std::nullopt;
    return Extent{Start, Start + static_cast<int64_t>(*How.DynamicSharedBytes),
                  true};
  }
  if (Declared) {
    const int64_t Bytes = Declared->isSized() ? Path.Code.Kernel.getDataLayout()
                                                    .getTypeAllocSize(Declared)
                                                    .getFixedValue()
                                              : 0;
    return Bytes == 0 ? std::nullopt
                      : std::optional(Extent{Start, Start + Bytes});
  }
  for (const BufferArgument &Buffer : How.Buffers)
    if (Buffer.Name == Object.Name && Object.Memory == Space::Global)
      return Extent{-Buffer.OffsetBytes, Buffer.Bytes - Buffer.OffsetBytes,
                    true};
  return std::nullopt;
}

/// What the kernel takes the elements of a pointer to be; 0 if it does not say.
int64_t elementBytesOf(const MemoryObject &Object, const DataLayout &Layout) {
  int64_t Bytes = 0;
  if (Object.Definition)
    for (const User *By : Object.Definition->users())
      if (const auto *Element = dyn_cast<GetElementPtrInst>(By);
          Element && !Element->getSourceElementType()->isIntegerTy(8)) {
        const int64_t Own =
            Layout.getTypeAllocSize(Element->getSourceElementType());
        Bytes = Bytes == 0 ? Own : std::min(Bytes, Own);
      }
  return Bytes;
}

} // namespace

Addresses::Addresses(const PathTrace &Path)
    : Path(Path), Objects(Path.Code.Objects) {
  for (ObjectId Id = 0; Id < Objects.size(); ++Id) {
    Extents.push_back(measure(Objects[Id], Path));
    if (FirstDynamic == NoObject && isDynamic(Objects[Id]))
      FirstDynamic = Id;
  }
}

int64_t Addresses::startOf(ObjectId Id) const {
  return static_cast<int64_t>(Objects[Id].SharedOffset);
}

ObjectId Addresses::canonical(ObjectId Id) const {
  return Id >= 0 && FirstDynamic != NoObject && isDynamic(Objects[Id])
             ? FirstDynamic
             : Id;
}

bool Addresses::isInside(const Spot &At, int64_t Bytes) const {
  if (At.IsSymbolic || At.Object < 0)
    return true;
  if (const std::optional<Extent> &Own = Extents[At.Object])
    return At.Offset >= Own->Begin && At.Offset <= Own->End - Bytes;
  return Objects[At.Object].Memory != Space::Shared ||
         At.Offset >= startOf(At.Object);
}

WarpValue Addresses::guess(EventId Id, const AccessFacts &Facts) const {
  // Arithmetic that only adds makes no symbol.
  const Arithmetic Math(const_cast<SymbolTable &>(Path.symbols()),
                        Path[Id].Active);
  WarpValue Sum = Facts.Parts.Offset;
  for (const auto &[V, Factor] : Facts.Parts.Terms)
    if (const WarpValue &Part = *Path.valueOf(Id, V);
        Part.Why != Lost::Loaded || V->getType()->isPointerTy())
      Sum = Math.addScaled(Sum, Part, Factor);
  return Sum;
}

Spot Addresses::spotOf(const WarpValue &Address, unsigned Lane,
                       const AccessFacts &Facts) const {
  Spot At{.Offset = Address.Offset[Lane], .Object = Last.Object};
  bool HasStart = Last.Memory == Space::Shared || Last.Memory == Space::Local;
  for (const Term &T : Address.Terms) {
    const int64_t Factor = T.Factor[Lane];
    if (Factor == 0)
      continue;
    At.Region = hash_combine(At.Region, T.Id, Factor);
    const Symbol &Unknown = Path.symbols()[T.Id];
    if (!HasStart && Factor == 1 && Unknown.IsAllocation && At.Object >= 0 &&
        Unknown.Name == Objects[At.Object].Name)
      HasStart = true;
    else
      At.IsSymbolic = true;
  }
  At.IsSymbolic |= !HasStart;
  if (Last.Memory != Space::Shared || isInside(At, 1))
    return At;
  // Lanes may have chosen different arrays.
  SmallVector<const Value *> Choices;
  getUnderlyingObjects(Facts.Address, Choices, nullptr, /*MaxLookup=*/0);
  for (ObjectId Id = 0; Id < Objects.size(); ++Id)
    if (Objects[Id].Memory == Space::Shared &&
        is_contained(Choices, Objects[Id].Definition) &&
        isInside({0, At.Offset, Id}, 1))
      return {0, At.Offset, Id};
  return At;
}

const Addresses::Located &Addresses::locate(EventId Id) {
  if (std::exchange(LastId, Id) == Id)
    return Last;
  const AccessFacts &Facts = *Path.operationOf(Id)->Access;
  const WarpValue *Address = Path.valueOf(Id, Facts.Address);
  std::tie(Last.Active, Last.IsSure) = Path.lanesOf(Id, Facts.Predicate);
  Last.Active &= firstLanes(Facts.NumLanes);
  Last.Object =
      Address->Object >= 0 ? Address->Object : Objects.trace(Facts.Address);
  Last.Memory = Last.Object >= 0                 ? Objects[Last.Object].Memory
                : Facts.Memory == Space::Generic ? Space::Global
                                                 : Facts.Memory;
  Last.Bytes = Facts.WidthBytes;
  if (isBulk(Facts.Instruction)) {
    const Lanes *Bytes =
        Facts.Bytes ? Path.numbersOf(Id, Facts.Bytes) : nullptr;
    // The rows of a matrix operand may lie apart.
    Last.Bytes = Bytes && Bytes->isUniform() &&
                         Facts.Instruction != MemoryInstruction::MatrixOperand
                     ? std::optional((*Bytes)[0])
                     : std::nullopt;
  }

  WarpValue Guess;
  Last.Is = Located::Kind::Known;
  if (Address->Why == Lost::Loaded && !Facts.Parts.Terms.empty()) {
    Last.Is = Located::Kind::Guessed;
    Address = &(Guess = guess(Id, Facts));
  }
  if (Address->isLost() || Address->Undefined || Address->Assumed.mayDiffer() ||
      Address->Object == MixedObjects || Facts.Distributed ||
      (Last.Object < 0 &&
       (Last.Memory != Space::Global || Address->Terms.empty())) ||
      (Last.Object >= 0 && Objects[Last.Object].IsArguments)) {
    Last.Is = Located::Kind::Unknown;
    return Last;
  }
  // Most lanes differ from the first in their offset alone.
  const bool IsAlike = Address->hasUniformFactors();
  const Spot First = spotOf(*Address, firstLane(Path[Id].Active), Facts);
  forEachLane(Last.Active, [&](unsigned L) {
    Spot &Own = Last.Spots[L] = {First.Region, Address->Offset[L], Last.Object,
                                 First.IsSymbolic};
    if (!IsAlike || (Last.Memory == Space::Shared && !isInside(Own, 1)))
      Own = spotOf(*Address, L, Facts);
  });
  return Last;
}

Element Addresses::elementAt(const Spot &At, int64_t Bytes) const {
  if (At.Object < 0)
    return {};
  const MemoryObject &Object = Objects[At.Object];
  Element Found{Object.Name, Object.Name};
  const DataLayout &Layout = Path.Code.Kernel.getDataLayout();
  Type *Declared = typeOf(Object);
  if (Declared && !Declared->isArrayTy())
    return Found;
  if (At.IsSymbolic)
    return {Object.Name};
  int64_t Rest = At.Offset - startOf(At.Object);
  const auto Descend = [&](int64_t Stride) {
    if (Found.Index)
      Found.Row += fmt::format("[{}]", *Found.Index);
    Found.Index = divideFloorSigned(Rest, std::max<int64_t>(Stride, 1));
    Rest -= *Found.Index * Stride;
    Found.Extent.reset();
    if (const std::optional<Extent> &Own = Extents[At.Object])
      Found.Extent =
          (Own->End - startOf(At.Object)) / std::max<int64_t>(Stride, 1);
  };
  if (!Declared) {
    const int64_t Stride = elementBytesOf(Object, Layout);
    Descend(Stride != 0 ? Stride : Bytes);
  }
  for (Type *Row = Declared; Row && Row->isArrayTy();
       Row = Row->getArrayElementType()) {
    Descend(Layout.getTypeAllocSize(Row->getArrayElementType()));
    if (Row != Declared)
      Found.Extent = Row->getArrayNumElements();
  }
  return Found;
}

} // namespace warplint
