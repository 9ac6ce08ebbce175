// How strings, vectors and maps lie in the host interpreter's memory.

#include "Launches/HostMemory.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace warplint::host {

static const ClassTemplateSpecializationDecl *standardClass(QualType Type) {
  const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      Type->getAsCXXRecordDecl());
  return Class && Class->isInStdNamespace() ? Class : nullptr;
}

QualType Memory::elementTypeOf(QualType Container) {
  const auto *Class = standardClass(Container);
  return Class->getTemplateArgs()[Class->getName() == "vector" ? 0 : 1]
      .getAsType();
}

Modelled Memory::modelOf(QualType Type) {
  constexpr unsigned MaxElementCells = 4;
  if (!IsLinked || Type.isNull())
    return Modelled::No;
  if (const ArrayType *Array = Type->getAsArrayTypeUnsafe())
    return Array->getElementType()->isCharType() ? Modelled::Text
                                                 : Modelled::No;
  const auto *Class = standardClass(Type);
  if (!Class)
    return Modelled::No;
  const StringRef Name = Class->getName();
  if (llvm::is_contained({"basic_string", "basic_string_view", "basic_ostream",
                          "basic_iostream", "basic_ostringstream",
                          "basic_stringstream"},
                         Name))
    return Modelled::Text;
  if (!llvm::is_contained({"vector", "map", "unordered_map"}, Name))
    return Modelled::No;
  const QualType Element = elementTypeOf(Type);
  if (Element->isRealFloatingType() || Element->isBooleanType() ||
      Element->isCharType() || numCells(Element) == 0 ||
      numCells(Element) > MaxElementCells)
    return Modelled::No;
  return Name == "vector" ? Modelled::Vector : Modelled::Map;
}

Value Memory::sizeOf(Value Container, QualType Type) {
  return loadAt(Container, Type, 0);
}

void Memory::resize(Value Container, QualType Type, Value Size) {
  storeAt(Container, Type, 0, Size);
}

Value Memory::element(Value Container, QualType Type, Value Index) {
  const QualType Element = elementTypeOf(Type);
  return advance(part(Container, Type, 1, Element, /*Narrows=*/false), Element,
                 Index);
}

Value Memory::allocateText() {
  return allocate(Context.getIncompleteArrayType(Context.CharTy,
                                                 ArraySizeModifier::Normal, 0));
}

Value Memory::textAt(Value Address) {
  return Pool.map(Pool.under(Address, Path), [&](Value Leaf) {
    const Scalar Target = Pool.scalar(Leaf);
    if (Target.IsAtEnd)
      return Pool.text("");
    return Pool.map(
        isText(Target) ? read(Target.Number) : Leaf, [&](Value Content) {
          return Pool.text(Content == False ? "" : Pool.asText(Content));
        });
  });
}

void Memory::storeText(Value Address, Value Text) {
  if (Path == False)
    return;
  Address = Pool.under(Address, Path);
  for (const Value Leaf : Pool.leaves(Address)) {
    Scalar Target = Pool.scalar(Leaf);
    if (!isText(Target)) {
      escape(Leaf);
      continue;
    }
    const bool Appends = std::exchange(Target.IsAtEnd, false);
    write(Target.Number, Pool.both(Pool.where(Address, Leaf), Path),
          Appends ? concatenate(textAt(Pool.leaf(Target)), Text) : Text);
  }
}

Value Memory::concatenate(Value Left, Value Right) {
  return Pool.combine(Left, Right, [&](Value A, Value B) {
    StringRef Start = Pool.asText(A);
    // So that a loop which appends unknown lines comes to rest.
    if (Start.ends_with(Hole) && Pool.asText(B).starts_with(Hole))
      Start = Start.drop_back();
    return Pool.text((Start + Pool.asText(B)).str());
  });
}

Value Memory::lengthOfText() { return *Lengths.insert(Pool.newSymbol()).first; }

} // namespace warplint::host
