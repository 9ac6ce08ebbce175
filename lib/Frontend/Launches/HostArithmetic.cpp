// C++'s arithmetic on the host interpreter's values.

#include "Launches/HostArithmetic.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/StringSwitch.h"

#include <cmath>

using namespace clang;

namespace warplint::host {
namespace {

bool isInteger(QualType Type) { return Type->isIntegralOrEnumerationType(); }
bool isSigned(QualType Type) {
  return Type->isSignedIntegerOrEnumerationType();
}

using UnaryFunction = double (*)(double);

UnaryFunction unaryFunction(StringRef Name) {
  return llvm::StringSwitch<UnaryFunction>(Name)
      .Case("ceil", [](double X) { return std::ceil(X); })
      .Case("floor", [](double X) { return std::floor(X); })
      .Case("round", [](double X) { return std::round(X); })
      .Case("trunc", [](double X) { return std::trunc(X); })
      .Case("sqrt", [](double X) { return std::sqrt(X); })
      .Case("log", [](double X) { return std::log(X); })
      .Case("log2", [](double X) { return std::log2(X); })
      .Case("exp2", [](double X) { return std::exp2(X); })
      .Case("fabs", [](double X) { return std::fabs(X); })
      .Default(nullptr);
}

} // namespace

Value Arithmetic::derive(StringRef Operation, Value Left, Value Right,
                         QualType Type,
                         std::function<Value(Value, Value)> Compute) {
  const auto [Entry, IsNew] = Derived.try_emplace(
      {Operation, Left, Right, Type.getCanonicalType().getTypePtr()});
  if (IsNew)
    Entry->second = Pool.derive(Left, Right, std::move(Compute));
  return Entry->second;
}

Value Arithmetic::wrap(uint64_t Bits, QualType Type) {
  const unsigned Width = Context.getIntWidth(Type);
  if (Width > 64)
    return Unknown;
  return Pool.integer(isSigned(Type)
                          ? llvm::SignExtend64(Bits, Width)
                          : Bits & llvm::maskTrailingOnes<uint64_t>(Width));
}

Value Arithmetic::round(double Number, QualType Type) {
  if (Type->isSpecificBuiltinType(BuiltinType::Float))
    Number = static_cast<float>(Number);
  else if (!Type->isSpecificBuiltinType(BuiltinType::Double))
    return Unknown;
  return std::isfinite(Number) ? Pool.real(Number) : Unknown;
}

std::optional<double> Arithmetic::realOf(Value Leaf) const {
  // Zeroed memory holds the integer 0 in every cell.
  return Leaf == False ? 0.0 : Pool.asReal(Leaf);
}

Value Arithmetic::truth(Value V) {
  return Pool.map(V, [&](Value Leaf) {
    const Scalar S = Pool.scalar(Leaf);
    if (S.Is == Scalar::Nothing)
      return Pool.newChoice();
    if (S.Is == Scalar::Symbol)
      return Pool.negate(Pool.symbolIs(Leaf, 0));
    return realOf(Leaf) == 0.0 ? False : True;
  });
}

Value Arithmetic::convertLeaf(Value Leaf, QualType From, QualType To) {
  const Scalar S = Pool.scalar(Leaf);
  if (S.Is == Scalar::Integer && isInteger(To))
    return wrap(S.Number, To);
  if (S.Is == Scalar::Integer)
    return isSigned(From) ? round(S.Number, To)
                          : round(static_cast<uint64_t>(S.Number), To);
  if (const std::optional<double> Number = Pool.asReal(Leaf)) {
    if (!isInteger(To))
      return round(*Number, To);
    if (std::fabs(*Number) >= 0x1p63)
      return Unknown;
    const auto Whole = static_cast<int64_t>(*Number);
    return wrap(Whole, To) == Pool.integer(Whole) ? wrap(Whole, To) : Unknown;
  }
  // A symbol survives if equal results mean equal arguments.
  if (S.Is == Scalar::Symbol && isInteger(From) && isInteger(To) &&
      Context.getIntWidth(To) >=
          std::max<unsigned>(Context.getIntWidth(From), 32))
    return Leaf;
  if (S.Is == Scalar::Symbol)
    return derive("cast", Leaf, False, To, [=, this](Value Number, Value) {
      return convertLeaf(Number, From, To);
    });
  Mem.escape(Leaf);
  return Unknown;
}

Value Arithmetic::convert(Value V, QualType From, QualType To) {
  if (Context.hasSameUnqualifiedType(From, To))
    return V;
  if (To->isBooleanType())
    return truth(V);
  return Pool.map(V, [&](Value Leaf) { return convertLeaf(Leaf, From, To); });
}

Value Arithmetic::compute(BinaryOperatorKind Op, Value Left, Value Right,
                          QualType Type) {
  if (Op == BO_Mul && isInteger(Type) && (Left == False || Right == False))
    return False;
  if (isSymbol(Left) || isSymbol(Right))
    return derive(
        BinaryOperator::getOpcodeStr(Op), Left, Right, Type,
        [=, this](Value A, Value B) { return compute(Op, A, B, Type); });
  if (!isInteger(Type)) {
    const std::optional<double> A = realOf(Left);
    const std::optional<double> B = realOf(Right);
    if (!A || !B || (Op == BO_Div && *B == 0))
      return Unknown;
    return round(Op == BO_Add   ? *A + *B
                 : Op == BO_Sub ? *A - *B
                 : Op == BO_Mul ? *A * *B
                                : *A / *B,
                 Type);
  }
  const std::optional<int64_t> SignedA = Pool.asInteger(Left);
  const std::optional<int64_t> SignedB = Pool.asInteger(Right);
  if (!SignedA || !SignedB)
    return Unknown;
  const uint64_t A = *SignedA;
  const uint64_t B = *SignedB;
  switch (Op) {
  case BO_Add:
    return wrap(A + B, Type);
  case BO_Sub:
    return wrap(A - B, Type);
  case BO_Mul:
    return wrap(A * B, Type);
  case BO_And:
    return wrap(A & B, Type);
  case BO_Or:
    return wrap(A | B, Type);
  case BO_Xor:
    return wrap(A ^ B, Type);
  case BO_Shl:
  case BO_Shr:
    if (B >= std::min(Context.getIntWidth(Type), 64U))
      return Unknown;
    if (Op == BO_Shl)
      return wrap(A << B, Type);
    return wrap(isSigned(Type) ? *SignedA >> B : A >> B, Type);
  case BO_Div:
  case BO_Rem:
    if (B == 0 || (*SignedA == INT64_MIN && *SignedB == -1))
      return Unknown;
    if (isSigned(Type))
      return wrap(Op == BO_Div ? *SignedA / *SignedB : *SignedA % *SignedB,
                  Type);
    return wrap(Op == BO_Div ? A / B : A % B, Type);
  default:
    return Unknown;
  }
}

Value Arithmetic::undecided(BinaryOperatorKind Op, Value Left, Value Right,
                            QualType Type) {
  for (const Value Side : {Left, Right})
    if (const std::optional<int64_t> Number = Pool.asInteger(Side);
        Number && Op != BO_EQ)
      Compared.insert(*Number);
  if (!isInteger(Type))
    return Pool.newChoice();
  const Value Outcome =
      derive(BinaryOperator::getOpcodeStr(Op), Left, Right, Type,
             [=, this](Value A, Value B) { return apply(Op, A, B, Type); });
  return Outcome == Unknown ? Pool.newChoice() : Pool.symbolIs(Outcome, 1);
}

Value Arithmetic::equal(Value Left, Value Right, QualType Type) {
  if (Pool.scalar(Right).Is == Scalar::Symbol)
    std::swap(Left, Right);
  const Scalar A = Pool.scalar(Left);
  const Scalar B = Pool.scalar(Right);
  // These numbers are the same in every type that a symbol is converted to.
  if (A.Is == Scalar::Symbol && B.Is == Scalar::Integer && B.Number >= 0 &&
      B.Number <= INT32_MAX)
    return Pool.symbolIs(Left, B.Number);
  if (realOf(Left) && realOf(Right))
    return realOf(Left) == realOf(Right) ? True : False;
  if (A.Is <= Scalar::Symbol || B.Is <= Scalar::Symbol)
    return undecided(BO_EQ, Left, Right, Type);
  return A.Is == B.Is && A.Number == B.Number && A.Callee == B.Callee &&
                 A.Allocation == B.Allocation
             ? True
             : False;
}

Value Arithmetic::less(Value Left, Value Right, QualType Type) {
  const Scalar A = Pool.scalar(Left);
  const Scalar B = Pool.scalar(Right);
  if (realOf(Left) && realOf(Right))
    return realOf(Left) < realOf(Right) ? True : False;
  if (A.Is != B.Is || (A.Is != Scalar::Integer && A.Is != Scalar::Address))
    return undecided(BO_LT, Left, Right, Type);
  return (isSigned(Type) ? A.Number < B.Number
                         : static_cast<uint64_t>(A.Number) <
                               static_cast<uint64_t>(B.Number))
             ? True
             : False;
}

Value Arithmetic::apply(BinaryOperatorKind Op, Value Left, Value Right,
                        QualType Type) {
  return Pool.combine(Left, Right, [&](Value A, Value B) {
    switch (Op) {
    case BO_EQ:
      return equal(A, B, Type);
    case BO_NE:
      return Pool.negate(equal(A, B, Type));
    case BO_LT:
      return less(A, B, Type);
    case BO_GT:
      return less(B, A, Type);
    case BO_LE:
      return Pool.negate(less(B, A, Type));
    case BO_GE:
      return Pool.negate(less(A, B, Type));
    default:
      return compute(Op, A, B, Type);
    }
  });
}

std::optional<Value>
Arithmetic::callMath(StringRef Name, ArrayRef<Value> Arguments, QualType Type) {
  Name.consume_front("__builtin_");
  Name.consume_back("f");
  if (const UnaryFunction Function = unaryFunction(Name);
      Function && Arguments.size() == 1)
    return Pool.map(Arguments[0], [&](Value Leaf) {
      const auto Compute = [=, this](Value X, Value) {
        return realOf(X) ? round(Function(*realOf(X)), Type) : Unknown;
      };
      return isSymbol(Leaf) ? derive(Name, Leaf, False, Type, Compute)
                            : Compute(Leaf, False);
    });
  if (Arguments.size() != 2)
    return std::nullopt;
  if (Name == "pow")
    return Pool.combine(Arguments[0], Arguments[1], [&](Value A, Value B) {
      return realOf(A) && realOf(B)
                 ? round(std::pow(*realOf(A), *realOf(B)), Type)
                 : Unknown;
    });
  Name = Name.ltrim("ulf");
  if (Name != "min" && Name != "max")
    return std::nullopt;
  return Pool.combine(Arguments[0], Arguments[1], [&](Value A, Value B) {
    // The cap in `min(n, 256)` is a size that is meant to be used. The floor in
    // `max(n, 1)` is not, and must not pass for the kernel's block.
    if (Name == "min")
      return Pool.select(less(B, A, Type), B, A);
    const auto Larger = [=, this](Value X, Value Y) {
      return Pool.select(less(X, Y, Type), Y, X);
    };
    if (Pool.scalar(A).Is <= Scalar::Symbol ||
        Pool.scalar(B).Is <= Scalar::Symbol)
      return derive(Name, A, B, Type, Larger);
    return Larger(A, B);
  });
}

} // namespace warplint::host
