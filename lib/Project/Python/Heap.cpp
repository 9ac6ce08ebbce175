// The values of a Python script as far as its text decides them, and how two
// paths through it are joined.

#include "Python/Heap.h"

#include "llvm/ADT/STLExtras.h"

namespace warplint::python {

Value Value::string(std::string Text) {
  constexpr size_t MaxBytes = 4096;
  return Text.size() > MaxBytes ? Value() : Value{String, std::move(Text)};
}

Value Value::boolean(std::optional<bool> Truth) {
  return Truth ? Value{Number, *Truth ? "True" : "False"} : Value();
}

void Heap::spendOn(const Entries &Copied) {
  spend(sizeof(Entries));
  for (const Entry &Each : Copied)
    spend(sizeof(Entry) + Each.Key.size() + Each.Item.Text.size());
}

Value Heap::make(Value::Kind Kind, Entries Contents) {
  spendOn(Contents);
  Objects.push_back(std::move(Contents));
  Kinds.push_back(Kind);
  return {.Is = Kind, .Id = Objects.size() - 1};
}

Entries Heap::entriesOf(const Value &Container) {
  if (!Container.isContainer() || isExhausted())
    return {Entry()};
  spendOn(Objects[Container.Id]);
  return Objects[Container.Id];
}

std::optional<Entry> Heap::find(const Value &Dict, llvm::StringRef Key) {
  if (Dict.Is != Value::Dict)
    return std::nullopt;
  const Entries &All = Objects[Dict.Id];
  spend(All.size());
  const auto Found = std::ranges::find(All, Key, &Entry::Key);
  return Found == All.end() ? std::nullopt : std::optional(*Found);
}

void Heap::set(const Value &Dict, Entry New) {
  if (Dict.Is != Value::Dict || isExhausted())
    return;
  Entries &All = Objects[Dict.Id];
  spend(All.size() + New.Item.Text.size());
  const auto Found = std::ranges::find(All, New.Key, &Entry::Key);
  (Found == All.end() ? All.emplace_back() : *Found) = std::move(New);
}

void Heap::append(const Value &List, Entries More) {
  spendOn(More);
  if (List.Is == Value::List)
    std::ranges::move(More, std::back_inserter(Objects[List.Id]));
}

void Heap::replace(const Value &Container, Entries Contents) {
  if (Container.isContainer())
    Objects[Container.Id] = std::move(Contents);
}

std::optional<bool> Heap::truthOf(const Value &Tested) const {
  if (Tested.Is == Value::Unknown || Tested.Is == Value::Symbol)
    return std::nullopt;
  if (Tested.Is == Value::Number)
    return Tested.Text != "0" && Tested.Text != "False";
  if (!Tested.isContainer())
    return Tested.Is == Value::Function || !Tested.Text.empty();
  const Entries &All = Objects[Tested.Id];
  if (!All.empty() &&
      (All.front().IsConditional || All.front().Item.Is == Value::Unknown))
    return std::nullopt;
  return !All.empty();
}

Heap::Snapshot Heap::save() {
  if (isExhausted())
    return {};
  for (const Entries &Object : Objects)
    spendOn(Object);
  return Objects;
}

void Heap::restore(Snapshot Saved) {
  std::ranges::move(Saved, Objects.begin());
}

void Heap::join(const Snapshot &Other) {
  for (size_t Id = 0; Id < Other.size(); ++Id)
    if (Objects[Id] != Other[Id]) {
      Entries Joined = join(Other[Id], Entries(Objects[Id]),
                            Kinds[Id] == Value::Dict, /*Depth=*/0);
      Objects[Id] = std::move(Joined);
    }
}

Value Heap::join(const Value &A, const Value &B, unsigned Depth) {
  // A list may hold itself.
  constexpr unsigned MaxDepth = 4;
  if (A == B)
    return A;
  const Value::Kind Kind = A.isContainer() ? A.Is : B.Is;
  if (Depth > MaxDepth || (!A.isContainer() && !B.isContainer()))
    return {};
  return make(Kind,
              join(entriesOf(A), entriesOf(B), Kind == Value::Dict, Depth + 1));
}

Entries Heap::join(const Entries &A, const Entries &B, bool HasKeys,
                   unsigned Depth) {
  spend(A.size() * B.size());
  if (isExhausted())
    return {};
  const auto Partner = [&](const Entry &Of, llvm::ArrayRef<Entry> Among) {
    const auto *Found = llvm::find_if(Among, [&](const Entry &Each) {
      return HasKeys ? Each.Key == Of.Key : Each.Item == Of.Item;
    });
    return Found == Among.end() ? nullptr : Found;
  };
  // After what the lists begin with, each is kept whole, so that a flag stays
  // beside its value.
  const size_t NumShared =
      HasKeys
          ? 0
          : std::ranges::mismatch(A, B, {}, &Entry::Item, &Entry::Item).in1 -
                A.begin();
  const llvm::ArrayRef<Entry> Mine = llvm::ArrayRef(A).drop_front(NumShared);
  const llvm::ArrayRef<Entry> Theirs = llvm::ArrayRef(B).drop_front(NumShared);
  Entries Joined = llvm::ArrayRef(A).take_front(NumShared);
  for (size_t I = 0; I < NumShared; ++I)
    Joined[I].IsConditional |= B[I].IsConditional;
  for (const Entry &Each : Mine) {
    const Entry *Other = Partner(Each, Theirs);
    Joined.push_back({Other ? join(Each.Item, Other->Item, Depth) : Each.Item,
                      Each.Key,
                      Each.IsConditional || !Other || Other->IsConditional});
  }
  for (const Entry &Each : Theirs)
    if (!HasKeys || !Partner(Each, Mine))
      Joined.push_back({Each.Item, Each.Key, /*IsConditional=*/true});
  return Joined;
}

} // namespace warplint::python
