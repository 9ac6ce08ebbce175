// Operations on the host interpreter's decision diagrams.

#include "Launches/HostValues.h"

#include "llvm/ADT/DenseSet.h"

#include <algorithm>
#include <bit>

namespace warplint::host {
namespace {

/// Also the depth of recursion in a diagram.
constexpr unsigned MaxChoices = 6000;
constexpr uint64_t MaxWork = 1'000'000;
constexpr unsigned MaxDerivationDepth = 10;

} // namespace

Values::Values() {
  leaf({});
  integer(0);
  integer(1);
}

bool Values::isExhausted() const {
  return NumChoices > MaxChoices || Work > MaxWork;
}

Value Values::leaf(const Scalar &S) {
  const auto [Entry, IsNew] = Leaves.try_emplace(S, Nodes.size());
  if (IsNew) {
    Nodes.push_back({0, 0, static_cast<Value>(Scalars.size())});
    Scalars.push_back(S);
  }
  return Entry->second;
}

Value Values::real(double Number) {
  return leaf({Scalar::Real, std::bit_cast<int64_t>(Number)});
}

Value Values::function(const clang::FunctionDecl *Callee) {
  return leaf({.Is = Scalar::Function, .Callee = Callee});
}

Value Values::text(llvm::StringRef Characters) {
  constexpr size_t MaxLength = 2048;
  const auto [Entry, IsNew] = TextIndices.try_emplace(
      Characters.size() > MaxLength
          ? (Characters.take_front(MaxLength) + Hole).str()
          : Characters.str(),
      Texts.size());
  if (IsNew)
    Texts.push_back(Entry->first());
  return leaf({Scalar::Text, static_cast<int64_t>(Entry->second)});
}

llvm::StringRef Values::asText(Value V) const {
  const Scalar S = scalar(V);
  return S.Is == Scalar::Text ? Texts[S.Number] : Hole;
}

Value Values::newChoice() { return node(++NumChoices, True, False); }

Scalar Values::scalar(Value V) const {
  return Nodes[V].Choice == 0 ? Scalars[Nodes[V].Else] : Scalar{};
}

std::optional<int64_t> Values::asInteger(Value V) const {
  const Scalar S = scalar(V);
  return S.Is == Scalar::Integer ? std::optional(S.Number) : std::nullopt;
}

std::optional<double> Values::asReal(Value V) const {
  const Scalar S = scalar(V);
  if (S.Is != Scalar::Real)
    return std::nullopt;
  return std::bit_cast<double>(S.Number);
}

llvm::SmallVector<Value> Values::leaves(Value V, size_t *NumNodes) const {
  if (Nodes[V].Choice == 0)
    return {V};
  llvm::SmallVector<Value> Found;
  llvm::SmallVector<Value> Pending{V};
  llvm::SmallDenseSet<Value, 16> Seen;
  while (!Pending.empty() && !isExhausted()) {
    const Value Next = Pending.pop_back_val();
    if (!Seen.insert(Next).second)
      continue;
    ++Work;
    if (Nodes[Next].Choice == 0)
      Found.push_back(Next);
    else
      Pending.append({Nodes[Next].Else, Nodes[Next].Then});
  }
  if (NumNodes)
    *NumNodes = Seen.size();
  std::sort(Found.begin(), Found.end());
  return Found;
}

Value Values::node(unsigned Choice, Value Then, Value Else) {
  if (Then == Else)
    return Then;
  const auto [Entry, IsNew] =
      Branches.try_emplace({Choice, Then, Else}, Nodes.size());
  if (IsNew)
    Nodes.push_back({Choice, Then, Else});
  return Entry->second;
}

Value Values::side(Value V, unsigned Choice, bool Taken) const {
  if (Nodes[V].Choice != Choice)
    return V;
  return Taken ? Nodes[V].Then : Nodes[V].Else;
}

Value Values::select(Value Condition, Value Then, Value Else) {
  if (Condition == False || Then == Else)
    return Else;
  if (Nodes[Condition].Choice == 0)
    return Then;
  if (Then == True && Else == False)
    return Condition;
  if (isExhausted())
    return False;
  const Triple Key{Condition, Then, Else};
  if (const auto Known = Selections.find(Key); Known != Selections.end())
    return Known->second;
  ++Work;
  const unsigned Top = std::max(
      {Nodes[Condition].Choice, Nodes[Then].Choice, Nodes[Else].Choice});
  const auto Half = [&](bool Taken) {
    return select(side(Condition, Top, Taken), side(Then, Top, Taken),
                  side(Else, Top, Taken));
  };
  const Value Taken = Half(true);
  const Value Result = node(Top, Taken, Half(false));
  Selections[Key] = Result;
  return Result;
}

Value Values::under(Value V, Value Condition) {
  if (Nodes[V].Choice == 0 || Nodes[Condition].Choice == 0 || isExhausted())
    return V;
  if (const auto Known = Restrictions.find({V, Condition});
      Known != Restrictions.end())
    return Known->second;
  ++Work;
  const unsigned Top = std::max(Nodes[V].Choice, Nodes[Condition].Choice);
  const auto Half = [&](bool Taken) {
    return under(side(V, Top, Taken), side(Condition, Top, Taken));
  };
  const bool MayBeTaken = side(Condition, Top, true) != False;
  Value Result = Half(MayBeTaken);
  if (MayBeTaken && side(Condition, Top, false) != False)
    Result = node(Top, Result, Half(false));
  Restrictions[{V, Condition}] = Result;
  return Result;
}

Value Values::ignoringNewer(Value Condition, unsigned Count) {
  Value Any = False;
  llvm::SmallVector<Value> Pending{Condition};
  llvm::SmallDenseSet<Value, 16> Seen;
  while (!Pending.empty()) {
    const Value Next = Pending.pop_back_val();
    if (!Seen.insert(Next).second)
      continue;
    ++Work;
    if (isOlder(Next, Count))
      Any = either(Next, Any);
    else
      Pending.append({Nodes[Next].Else, Nodes[Next].Then});
  }
  return Any;
}

Value Values::mapOnce(Value V, llvm::function_ref<Value(Value)> Change,
                      llvm::SmallDenseMap<Value, Value> &Done) {
  if (const auto Known = Done.find(V); Known != Done.end())
    return Known->second;
  if (isExhausted())
    return False;
  ++Work;
  const Node Here = Nodes[V];
  Value Result = Unknown;
  if (Here.Choice == 0) {
    Result = Change(V);
  } else {
    const Value Then = mapOnce(Here.Then, Change, Done);
    const Value Else = mapOnce(Here.Else, Change, Done);
    Result = select(node(Here.Choice, True, False), Then, Else);
  }
  Done[V] = Result;
  return Result;
}

Value Values::map(Value V, llvm::function_ref<Value(Value)> Change) {
  if (Nodes[V].Choice == 0)
    return Change(V);
  llvm::SmallDenseMap<Value, Value> Done;
  return mapOnce(V, Change, Done);
}

Value Values::combine(Value A, Value B,
                      llvm::function_ref<Value(Value, Value)> Change) {
  return map(A, [&](Value Left) {
    return map(B, [&](Value Right) { return Change(Left, Right); });
  });
}

Value Values::where(Value V, Value Leaf) {
  return map(V, [&](Value Other) { return Other == Leaf ? True : False; });
}

Value Values::symbolIs(Value Symbol, int64_t Number) {
  Value Free = True;
  for (const auto &[Other, Condition] : Equalities[Symbol]) {
    if (Other == Number)
      return Condition;
    Free = select(Condition, False, Free);
  }
  const Value Condition = both(newChoice(), Free);
  Equalities[Symbol].emplace_back(Number, Condition);
  return Condition;
}

Value Values::derive(Value Left, Value Right,
                     std::function<Value(Value, Value)> Compute) {
  unsigned Depth = 1;
  for (const Value Operand : {Left, Right}) {
    if (scalar(Operand).Is < Scalar::Symbol ||
        scalar(Operand).Is > Scalar::Real)
      return Unknown;
    if (const auto From = Derivations.find(Operand); From != Derivations.end())
      Depth = std::max(Depth, From->second.Depth + 1);
  }
  const Value Symbol = newSymbol();
  if (Depth <= MaxDerivationDepth)
    Derivations[Symbol] = {Left, Right, std::move(Compute), Depth};
  return Symbol;
}

/// What the operands of a derived symbol make it, else the symbol.
Value Values::recompute(Value Symbol, Value Condition) {
  const auto Known = Derivations.find(Symbol);
  if (Known == Derivations.end())
    return Symbol;
  const Derivation &How = Known->second;
  const Value Left = resolve(How.Left, Condition);
  if (scalar(Left).Is == Scalar::Symbol)
    return Symbol;
  const Value Right = resolve(How.Right, Condition);
  if (scalar(Right).Is == Scalar::Symbol)
    return Symbol;
  const Value Result = How.Compute(Left, Right);
  // A symbol passes unchanged between integer types, so it may only stand for
  // the integers that they all hold.
  const std::optional<int64_t> Number = asInteger(Result);
  return asReal(Result) || (Number && *Number >= 0 && *Number <= INT32_MAX)
             ? Result
             : Symbol;
}

Value Values::narrow(Value Condition) {
  Value Narrowed = Condition;
  for (const auto &[Symbol, Tests] : Equalities)
    if (const std::optional<int64_t> Actual =
            asInteger(recompute(Symbol, Condition)))
      for (const auto &[Number, Holds] : Tests)
        Narrowed = both(Number == Actual ? Holds : negate(Holds), Narrowed);
  return Narrowed;
}

Value Values::resolve(Value Symbol, Value Condition) {
  const auto Known = Equalities.find(Symbol);
  if (Known != Equalities.end())
    for (const auto &[Number, Holds] : Known->second)
      if (under(Holds, Condition) == True)
        return integer(Number);
  return recompute(Symbol, Condition);
}

} // namespace warplint::host
