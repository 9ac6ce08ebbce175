// The parts of the C and C++ libraries with which hosts put options together
// and keep their kernels.

#include "Launches/HostInterpreter.h"

#include "clang/AST/ASTContext.h"

#include <fmt/format.h>

using namespace clang;

namespace warplint::host {

/// As `<<` would print it.
Value HostInterpreter::textOf(const Argument &Given) {
  const QualType Type = Given.Type.getNonReferenceType();
  if (Mem.modelOf(Type) == Modelled::Text)
    return Mem.textAt(Given.Address);
  // `std::endl` and `std::ends`.
  if (Type->isFunctionPointerType())
    return Pool.text("\n");
  if (Type->isPointerType())
    return Mem.textAt(valueOf(Given));
  return Pool.map(
      Type->isScalarType() ? valueOf(Given) : Unknown, [&](Value Leaf) {
        if (const std::optional<int64_t> Number = Pool.asInteger(Leaf))
          return Pool.text(Type->isCharType()
                               ? std::string(1, static_cast<char>(*Number))
                               : std::to_string(*Number));
        const std::optional<double> Real = Pool.asReal(Leaf);
        return Pool.text(Real ? fmt::format("{:f}", *Real) : Hole.str());
      });
}

Value HostInterpreter::format(StringRef Format, ArrayRef<Argument> Arguments) {
  Value Result = Pool.text("");
  while (!Format.empty()) {
    const StringRef Plain = Format.take_until([](char C) { return C == '%'; });
    Result = Mem.concatenate(Result, Pool.text(Plain));
    Format = Format.drop_front(Plain.size());
    if (!Format.consume_front("%"))
      break;
    Format = Format.ltrim("0123456789.lzhjt");
    const StringRef Conversion = Format.take_front();
    Format = Format.substr(1);
    if (Conversion == "%")
      Result = Mem.concatenate(Result, Pool.text("%"));
    else if (!Arguments.empty() && StringRef("diusfg").contains(Conversion))
      Result = Mem.concatenate(Result, textOf(Arguments.consume_front()));
    else
      return Mem.concatenate(Result, Pool.text(Hole));
  }
  return Result;
}

std::optional<Value>
HostInterpreter::callTextFunction(const FunctionDecl *Callee,
                                  ArrayRef<Argument> Arguments, Value Slot) {
  StringRef Name = plainNameOf(Callee);
  Name.consume_front("__builtin_");
  const bool GivesText =
      Mem.modelOf(Callee->getReturnType().getNonReferenceType()) ==
      Modelled::Text;
  if (Name == "strlen")
    return Mem.lengthOfText();
  if (Name == "strdup" && Arguments.size() == 1)
    return textOf(Arguments[0]);
  if (Name == "to_string" && GivesText && Arguments.size() == 1) {
    Mem.storeText(Slot, textOf(Arguments[0]));
    return Unknown;
  }
  if (Name.ends_with("scanf")) {
    // It keeps none of its pointers.
    for (const Argument &Each : Arguments.drop_front(
             std::min<size_t>(Callee->getNumParams(), Arguments.size())))
      forEachLeaf(valueOf(Each),
                  [&](Value Object) { Mem.forgetObject(Object); });
    return Unknown;
  }
  if (Arguments.size() < 2)
    return std::nullopt;
  const auto Both = [&] {
    return Mem.concatenate(textOf(Arguments[0]), textOf(Arguments[1]));
  };
  if (GivesText && Callee->getOverloadedOperator() == OO_Plus) {
    Mem.storeText(Slot, Both());
    return Unknown;
  }
  if (GivesText && Callee->getOverloadedOperator() == OO_LessLess) {
    Mem.storeText(Arguments[0].Address, Both());
    return Arguments[0].Address;
  }
  if (llvm::is_contained({"strcpy", "strncpy", "strcat", "strncat"}, Name)) {
    Mem.storeText(valueOf(Arguments[0]),
                  Name.ends_with("cat") ? Both() : textOf(Arguments[1]));
    return valueOf(Arguments[0]);
  }
  const size_t FormatAt = Name == "sprintf" ? 1 : 2;
  if ((Name != "sprintf" && Name != "snprintf") || FormatAt >= Arguments.size())
    return std::nullopt;
  Mem.storeText(valueOf(Arguments[0]),
                Pool.map(textOf(Arguments[FormatAt]), [&](Value Leaf) {
                  return format(Pool.asText(Leaf),
                                Arguments.drop_front(FormatAt + 1));
                }));
  return Mem.lengthOfText();
}

std::optional<Value>
HostInterpreter::callTextMethod(const CXXMethodDecl *Method, Value This,
                                ArrayRef<Argument> Arguments, Value Slot) {
  const StringRef Name = plainNameOf(Method);
  const OverloadedOperatorKind Operator = Method->getOverloadedOperator();
  if (isa<CXXConstructorDecl>(Method)) {
    // A stream may be given its mode, and a string its allocator.
    const auto IsExtra = [&](const Argument &Each) {
      const TagDecl *Tag = Each.Type.getNonReferenceType()->getAsTagDecl();
      return Tag && (Tag->isEnum() || Tag->getName() == "allocator");
    };
    const auto Rest = llvm::to_vector(
        llvm::make_filter_range(Arguments, std::not_fn(IsExtra)));
    Mem.storeText(This, Rest.size() == 1 ? textOf(Rest[0])
                                         : Pool.text(Rest.empty() ? "" : Hole));
    return Unknown;
  }
  if (Arguments.empty() && (Name == "c_str" || Name == "data") &&
      Method->isConst())
    return Mem.textAt(This);
  if (Arguments.empty() && (Name == "str" || isa<CXXConversionDecl>(Method))) {
    Mem.storeText(Slot, Mem.textAt(This));
    return Unknown;
  }
  if (Name == "clear")
    Mem.storeText(This, Pool.text(""));
  else if (Arguments.size() == 1 &&
           (Operator == OO_Equal || Name == "assign" || Name == "str"))
    Mem.storeText(This, textOf(Arguments[0]));
  else if (Arguments.size() == 1 &&
           (Operator == OO_PlusEqual || Operator == OO_LessLess ||
            Name == "append" || Name == "push_back"))
    Mem.storeText(This,
                  Mem.concatenate(Mem.textAt(This), textOf(Arguments[0])));
  else if (Name != "reserve")
    return std::nullopt;
  return This;
}

bool HostInterpreter::constructContainer(QualType Type, Value This,
                                         ArrayRef<Argument> Arguments) {
  if (Arguments.empty()) {
    Mem.resize(This, Type, False);
    return true;
  }
  const QualType Given = Arguments[0].Type.getNonReferenceType();
  if (Given->isIntegerType()) {
    Mem.resize(This, Type, valueOf(Arguments[0]));
    return true;
  }
  const RecordDecl *List = Given->getAsRecordDecl();
  if (!List || List->getName() != "initializer_list" ||
      Mem.modelOf(Type) != Modelled::Vector)
    return false;
  SmallVector<Value> Parts;
  for (const FieldDecl *Field : List->fields())
    Parts.push_back(
        Mem.load(Mem.field(Arguments[0].Address, Field), Field->getType()));
  const int64_t Count =
      Parts.size() == 2 ? Pool.asInteger(Parts[1]).value_or(-1) : -1;
  if (Count < 0 || Count > Memory::MaxElements)
    return false;
  const QualType Element = Memory::elementTypeOf(Type);
  Mem.resize(This, Type, Parts[1]);
  for (int64_t I = 0; I < Count; ++I)
    Mem.copy(Mem.element(This, Type, Pool.integer(I)),
             Mem.advance(Parts[0], Element, Pool.integer(I)), Element);
  return true;
}

std::optional<Value>
HostInterpreter::callContainerMethod(const CXXMethodDecl *Method, Value This,
                                     ArrayRef<Argument> Arguments) {
  const QualType Type = Context.getCanonicalTagType(Method->getParent());
  const QualType Element = Memory::elementTypeOf(Type);
  const StringRef Name = plainNameOf(Method);
  const auto IsOf = [&](QualType Wanted) {
    return Arguments.size() == 1 &&
           Context.hasSameUnqualifiedType(
               Arguments[0].Type.getNonReferenceType(), Wanted);
  };
  if (IsOf(Type) && (isa<CXXConstructorDecl>(Method) ||
                     Method->getOverloadedOperator() == OO_Equal)) {
    Mem.copy(This, Arguments[0].Address, Type);
    return This;
  }
  if (isa<CXXConstructorDecl>(Method))
    return constructContainer(Type, This, Arguments) ? std::optional(Unknown)
                                                     : std::nullopt;
  const bool Subscripts =
      Arguments.size() == 1 &&
      (Method->getOverloadedOperator() == OO_Subscript || Name == "at");
  if (Mem.modelOf(Type) == Modelled::Map) {
    if (!Subscripts)
      return Method->isConst() || Name == "find" || Name == "end"
                 ? std::optional(Unknown)
                 : std::nullopt;
    return Mem.element(
        This, Type, Pool.map(textOf(Arguments[0]), [&](Value Key) {
          return Pool.asText(Key).contains(Hole)
                     ? Unknown
                     : Pool.integer(MapSlots.try_emplace(Key, MapSlots.size())
                                        .first->second);
        }));
  }
  const Value Size = Mem.sizeOf(This, Type);
  const auto Plus = [&](int64_t Change) {
    return Math.apply(BO_Add, Size, Pool.integer(Change), Context.LongTy);
  };
  if (Subscripts)
    return Mem.element(This, Type, valueOf(Arguments[0]));
  if (Name == "front" || Name == "data" || Name == "back")
    return Mem.element(This, Type, Name == "back" ? Plus(-1) : False);
  if (Name == "size")
    return Size;
  if (Name == "clear" || Name == "reserve") {
    Mem.resize(This, Type, Name == "clear" ? False : Size);
    return Unknown;
  }
  if ((Name != "push_back" && Name != "emplace_back") || !IsOf(Element))
    return std::nullopt;
  const Value Last = Mem.element(This, Type, Size);
  Mem.copy(Last, Arguments[0].Address, Element);
  Mem.resize(This, Type, Plus(1));
  return Last;
}

std::optional<Value>
HostInterpreter::callStandardLibrary(const FunctionDecl *Callee, Value This,
                                     ArrayRef<Argument> Arguments, Value Slot) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  if (!Method)
    return callTextFunction(Callee, Arguments, Slot);
  switch (Mem.modelOf(Context.getCanonicalTagType(Method->getParent()))) {
  case Modelled::No:
    return std::nullopt;
  case Modelled::Text:
    return callTextMethod(Method, This, Arguments, Slot);
  default:
    return callContainerMethod(Method, This, Arguments);
  }
}

} // namespace warplint::host
