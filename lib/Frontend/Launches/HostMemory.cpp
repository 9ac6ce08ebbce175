// Objects, addresses and escapes in the host interpreter's memory.

#include "Launches/HostMemory.h"

#include "Launches/HostProgram.h"
#include "Launches/LinkNames.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "llvm/ADT/MapVector.h"

using namespace clang;

namespace warplint::host {
namespace {

constexpr unsigned MaxArrayCells = 64;
constexpr unsigned MaxRecordCells = 512;
/// A cell with more possible values than this is unknown.
constexpr size_t MaxAlternatives = 48;
constexpr size_t MaxNodes = 1500;
/// An unknown index into an array this short gives one of its elements.
constexpr unsigned MaxChosenElements = 16;

} // namespace

const Type *Memory::keyOf(QualType Type) {
  const clang::Type *Own = ownKeyOf(Type);
  if (!IsLinked)
    return Own;
  if (const clang::Type *Known = Keys.lookup(Own))
    return Known;
  const clang::Type *Key =
      modelOf(Type) == Modelled::Text
          ? Context.OverloadTy.getTypePtr()
          : KeysBySpelling.try_emplace(spellingOf(QualType(Own, 0)), Own)
                .first->second;
  return Keys[Own] = Key;
}

bool Memory::isText(const Scalar &Address) const {
  return Address.Is == Scalar::Address &&
         Address.Pointee == Context.OverloadTy.getTypePtr();
}

const Type *Memory::ownKeyOf(QualType Type) const {
  // Pointers are all alike, and are often written through `void **`.
  if (Type->isPointerType())
    return Context.VoidPtrTy.getTypePtr();
  Qualifiers Dropped;
  return Context.getUnqualifiedArrayType(Type.getCanonicalType(), Dropped)
      .getCanonicalType()
      .getTypePtr();
}

unsigned Memory::countCells(QualType Type) {
  if (Type->isReferenceType() || Type->isPointerType() ||
      Type->isIntegralOrEnumerationType() || Type->isRealFloatingType() ||
      isTensorMap(Type))
    return 1;
  if (const Modelled Model = modelOf(Type); Model != Modelled::No)
    return 1 + (Model == Modelled::Text
                    ? 0
                    : MaxElements * numCells(elementTypeOf(Type)));
  if (const ConstantArrayType *Array = Context.getAsConstantArrayType(Type)) {
    const uint64_t Length = Array->getLimitedSize();
    const uint64_t Total = Length * numCells(Array->getElementType());
    return Length <= MaxArrayCells && Total <= MaxArrayCells ? Total : 0;
  }
  const RecordDecl *Record = Type->getAsRecordDecl();
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (!Record || !Record->isCompleteDefinition() ||
      (Class && Class->getNumVBases() != 0))
    return 0;
  if (Record->isUnion()) {
    // The attribute's ID says whether this member is the one in use.
    const FieldDecl *Cluster = fieldNamed(Type, "clusterDim");
    if (!Cluster || !Record->getName().ends_with("AttributeValue"))
      return 0;
    Offsets[Cluster] = 0;
    return numCells(Cluster->getType());
  }
  unsigned Total = Record->isLambda() ? 1 : 0;
  for (const CXXBaseSpecifier &Base : basesOf(Type))
    Total += numCells(Base.getType());
  for (const FieldDecl *Field : Record->fields()) {
    if (Field->isBitField() || Field->isMutable() || Field->isInvalidDecl())
      continue;
    Offsets[Field] = Total;
    Total += numCells(Field->getType());
  }
  return Total <= MaxRecordCells ? Total : 0;
}

unsigned Memory::numCells(QualType Type) {
  if (Type.isNull() || Type.isVolatileQualified() || Type->isDependentType())
    return 0;
  // The 0 ends the recursion in a broken struct that contains itself.
  const clang::Type *Key = ownKeyOf(Type);
  const auto [Known, IsNew] = Sizes.try_emplace(Key, 0);
  if (!IsNew)
    return Known->second;
  const unsigned Count = countCells(Type);
  Sizes[Key] = Count;
  return Count;
}

Value Memory::allocate(QualType Type) {
  const unsigned Count = numCells(Type);
  if (Count == 0)
    return Unknown;
  const unsigned Begin = Cells.size();
  Cells.resize(Begin + Count, {.Scope = Path});
  return Pool.leaf({Scalar::Address, Begin, Begin, Begin + Count, keyOf(Type)});
}

void Memory::bindClosure(Value Object, QualType Type, Value Body) {
  storeAt(Object, Type, 0, Body);
}

bool Memory::holds(const Scalar &Address, QualType Type) {
  const unsigned Count = numCells(Type);
  return Address.Is == Scalar::Address && Count != 0 &&
         Address.Pointee == keyOf(Type) &&
         Address.Number + Count <= Address.End;
}

Value Memory::part(Value Object, QualType Whole, unsigned Offset, QualType Part,
                   bool Narrows) {
  return Pool.map(Object, [&](Value Leaf) {
    Scalar Address = Pool.scalar(Leaf);
    const unsigned Count = numCells(Part);
    if (!holds(Address, Whole) || (Count == 0 && !Narrows)) {
      escape(Leaf);
      return Unknown;
    }
    if (Count == 0)
      return Unknown;
    Address.Number += Offset;
    Address.Pointee = keyOf(Part);
    if (Narrows) {
      Address.Begin = Address.Number;
      Address.End = Address.Begin + Count;
    }
    return Pool.leaf(Address);
  });
}

Value Memory::field(Value Object, const FieldDecl *Field) {
  const QualType Whole = Context.getCanonicalTagType(Field->getParent());
  if (numCells(Whole) == 0 || isTensorMap(Whole) ||
      modelOf(Whole) != Modelled::No) {
    escape(Object);
    return Unknown;
  }
  const auto Offset = Offsets.find(Field);
  if (Offset == Offsets.end())
    return Unknown;
  return part(Object, Whole, Offset->second, Field->getType(), true);
}

Value Memory::base(Value Object, QualType Derived, QualType Base) {
  if (modelOf(Derived) == Modelled::Text)
    return Object;
  unsigned Offset = 0;
  if (numCells(Derived) != 0 && modelOf(Derived) == Modelled::No)
    for (const CXXBaseSpecifier &Next : basesOf(Derived)) {
      // A cast or a virtual call can lead back to the whole object.
      if (keyOf(Next.getType()) == keyOf(Base))
        return part(Object, Derived, Offset, Base, false);
      Offset += numCells(Next.getType());
    }
  escape(Object);
  return Unknown;
}

Value Memory::firstElement(Value Array, QualType ArrayType) {
  if (modelOf(ArrayType) == Modelled::Text)
    return Array;
  const clang::ArrayType *Type = Context.getAsArrayType(ArrayType);
  if (!Type) {
    escape(Array);
    return Unknown;
  }
  return part(Array, ArrayType, 0, Type->getElementType(), false);
}

Value Memory::advance(Value Pointer, QualType Pointee, Value Count) {
  const int64_t Stride = numCells(Pointee);
  return Pool.combine(Pointer, Count, [&](Value Leaf, Value Steps) {
    Scalar Address = Pool.scalar(Leaf);
    if (isText(Address) && Pointee->isCharType() &&
        (Steps == False || Lengths.contains(Steps))) {
      Address.IsAtEnd |= Steps != False;
      return Pool.leaf(Address);
    }
    if (Address.Is == Scalar::Buffer) {
      const auto Size = Context.getTypeSizeInCharsIfKnown(Pointee);
      const std::optional<int64_t> Known = Pool.asInteger(Steps);
      if (!Size || !Known || !llvm::isInt<40>(*Known))
        return Unknown;
      Address.Number += *Known * Size->getQuantity();
      return Pool.leaf(Address);
    }
    if (Address.Is == Scalar::Address && Stride != 0 &&
        Address.Pointee == keyOf(Pointee)) {
      const std::optional<int64_t> Known = Pool.asInteger(Steps);
      if (Known && *Known >= (Address.Begin - Address.Number) / Stride &&
          *Known <= (Address.End - Address.Number) / Stride) {
        Address.Number += *Known * Stride;
        return Pool.leaf(Address);
      }
      if (!Known && Address.End - Address.Begin <= MaxChosenElements * Stride) {
        const bool IsNamed = Pool.scalar(Steps).Is == Scalar::Symbol;
        const int64_t Origin = Address.Number;
        Address.Number = Origin - (Origin - Address.Begin) / Stride * Stride;
        Value Any = Pool.leaf(Address);
        while ((Address.Number += Stride) < Address.End)
          Any = Pool.select(
              IsNamed ? Pool.symbolIs(Steps, (Address.Number - Origin) / Stride)
                      : Pool.newChoice(),
              Pool.leaf(Address), Any);
        return Any;
      }
    }
    escape(Leaf);
    return Unknown;
  });
}

Value Memory::read(unsigned Index) {
  Cell &Here = Cells[Index];
  if (Here.IsEscaped)
    return Unknown;
  if (llvm::is_contained(Pool.leaves(Pool.under(Here.Content, Path)), Unknown))
    Here.Content = Pool.map(Here.Content, [&](Value Leaf) {
      return Leaf == Unknown ? Pool.newSymbol() : Leaf;
    });
  return Pool.map(Pool.under(Here.Content, Path),
                  [&](Value Leaf) { return Pool.resolve(Leaf, Path); });
}

void Memory::write(unsigned Index, Value Condition, Value V) {
  V = Pool.under(V, Condition);
  const bool IsTooVaried = Pool.leaves(V).size() > MaxAlternatives;
  Cell &Here = Cells[Index];
  if (Here.IsExposed || IsTooVaried)
    escape(V);
  if (IsTooVaried)
    V = Unknown;
  if (Here.IsEscaped)
    return;
  if (Pool.under(Here.Content, Condition) != V)
    Changes.emplace_back(Index, V);
  Here.Content =
      Condition == Here.Scope ? V : Pool.select(Condition, V, Here.Content);
  size_t NumNodes = 0;
  Pool.leaves(Here.Content, &NumNodes);
  if (NumNodes > MaxNodes)
    escape(std::exchange(Here.Content, Unknown));
}

Value Memory::loadAt(Value Address, QualType Type, unsigned Offset) {
  return Pool.map(Pool.under(Address, Path), [&](Value Leaf) {
    const Scalar Target = Pool.scalar(Leaf);
    if (holds(Target, Type))
      return read(Target.Number + Offset);
    expose(Leaf);
    return Unknown;
  });
}

void Memory::storeAt(Value Address, QualType Type, unsigned Offset, Value V) {
  if (Path == False)
    return;
  Address = Pool.under(Address, Path);
  for (const Value Leaf : Pool.leaves(Address)) {
    const Scalar Target = Pool.scalar(Leaf);
    if (holds(Target, Type)) {
      write(Target.Number + Offset, Pool.both(Pool.where(Address, Leaf), Path),
            V);
    } else if (isText(Target) && Type->isCharType() && V == False) {
      if (!Target.IsAtEnd)
        write(Target.Number, Pool.both(Pool.where(Address, Leaf), Path), V);
    } else {
      escape(Leaf);
      escape(V);
    }
  }
}

Value Memory::load(Value Address, QualType Type) {
  return loadAt(Address, Type, 0);
}

Value Memory::loadScalar(Value Address) {
  return Pool.map(Pool.under(Address, Path), [&](Value Leaf) {
    const Scalar Target = Pool.scalar(Leaf);
    return Target.Is == Scalar::Address && !isText(Target) &&
                   (Target.Pointee->isPointerType() ||
                    Target.Pointee->isIntegralOrEnumerationType())
               ? load(Leaf, QualType(Target.Pointee, 0))
               : Unknown;
  });
}

void Memory::store(Value Address, QualType Type, Value V) {
  storeAt(Address, Type, 0, V);
}

void Memory::copy(Value To, Value From, QualType Type) {
  const unsigned Count = numCells(Type);
  if (Count == 0) {
    expose(From);
    escape(To);
  }
  for (unsigned I = 0; I < Count; ++I)
    storeAt(To, Type, I, loadAt(From, Type, I));
}

void Memory::zero(Value Object, QualType Type) {
  for (unsigned I = 0; I < numCells(Type); ++I)
    storeAt(Object, Type, I, False);
}

bool Memory::clear(Value Object, Value NumBytes) {
  const Scalar Target = Pool.scalar(Object);
  if (Target.Is != Scalar::Address)
    return false;
  if (isText(Target)) {
    storeText(Object, Pool.text(""));
    return true;
  }
  const QualType Type(Target.Pointee, 0);
  if (Pool.asInteger(NumBytes) !=
      Context.getTypeSizeInChars(Type).getQuantity())
    return false;
  zero(Object, Type);
  return true;
}

void Memory::release(Value V, bool MayWrite) {
  SmallVector<Value> Pending{V};
  while (!Pending.empty()) {
    for (const Value Leaf : Pool.leaves(Pending.pop_back_val())) {
      const Scalar Target = Pool.scalar(Leaf);
      if (Target.Is == Scalar::Function)
        EscapedFunctions.insert(Target.Callee);
      for (unsigned I = Target.Begin; I < Target.End; ++I) {
        Cell &Here = Cells[I];
        if (MayWrite && !Here.IsFrozen && !std::exchange(Here.IsEscaped, true))
          Changes.emplace_back(I, Unknown);
        if (!std::exchange(Here.IsExposed, true))
          Pending.push_back(Here.Content);
      }
    }
    MayWrite = true;
  }
}

void Memory::escape(Value V) { release(V, true); }

void Memory::expose(Value V) { release(V, false); }

void Memory::freeze(Value Object) {
  const Scalar Target = Pool.scalar(Object);
  for (unsigned I = Target.Begin; I < Target.End; ++I)
    Cells[I].IsFrozen = true;
}

SmallVector<Value> Memory::history(Value Address) const {
  const Scalar Target = Pool.scalar(Address);
  if (Target.Is != Scalar::Address)
    return {Unknown};
  SmallVector<Value> Leaves;
  for (const auto &[Index, V] : Changes)
    if (Index == Target.Number)
      Leaves.append(Pool.leaves(V));
  return Leaves;
}

std::vector<unsigned> Memory::changedSince(Checkpoint Then) const {
  std::vector<unsigned> Changed;
  for (const auto &[Index, V] : llvm::drop_begin(Changes, Then.NumChanges))
    if (Index < Then.NumCells)
      Changed.push_back(Index);
  return Changed;
}

void Memory::simplifyPath(Checkpoint Then) {
  if (Pool.isOlder(Path, Then.NumChoices))
    return;
  llvm::SmallMapVector<unsigned, Value, 8> Settled;
  for (const unsigned Index : changedSince(Then)) {
    if (Cells[Index].IsEscaped || Settled.contains(Index))
      continue;
    Value V = Pool.under(Cells[Index].Content, Path);
    if (!Pool.isOlder(V, Then.NumChoices))
      V = Pool.map(V, [&](Value Leaf) {
        return Pool.scalar(Leaf).Is == Scalar::Symbol ? Unknown : Leaf;
      });
    if (!Pool.isOlder(V, Then.NumChoices))
      return;
    Settled[Index] = V;
  }
  Path = Pool.ignoringNewer(Path, Then.NumChoices);
  for (const auto &[Index, V] : Settled)
    write(Index, Path, V);
}

void Memory::forgetObject(Value Object) {
  const Scalar Target = Pool.scalar(Object);
  for (unsigned I = Target.Begin; I < Target.End; ++I)
    forget(I);
}

void Memory::forget(unsigned Index) {
  escape(Cells[Index].Content);
  write(Index, Path, Unknown);
}

} // namespace warplint::host
