// The values of a Python script as far as its text decides them, and how two
// paths through it are joined.

#ifndef WARPLINT_PROJECT_PYTHON_HEAP_H
#define WARPLINT_PROJECT_PYTHON_HEAP_H

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <vector>

namespace warplint::python {

struct Node;

struct Value {
  enum Kind : uint8_t {
    Unknown,
    None,
    /// Text spells it. `True` and `False` are among them.
    Number,
    /// A path too.
    String,
    /// Something imported. Text is its dotted name.
    Symbol,
    Function,
    List,
    Dict,
  };
  Kind Is = Unknown;
  std::string Text;
  /// A List's or a Dict's place in the Heap.
  size_t Id = 0;
  const Node *Definition = nullptr;

  /// Unknown if it is longer than any flag or path.
  static Value string(std::string Text);
  static Value boolean(std::optional<bool> Truth);
  bool isLiteral() const { return Is == Number || Is == String; }
  bool isContainer() const { return Is == List || Is == Dict; }
  bool operator==(const Value &) const = default;
};

/// An item of a list, or a key's value. An Unknown item stands for any number.
struct Entry {
  Value Item;
  std::string Key;
  /// Only some of the paths that were joined have it.
  bool IsConditional = false;

  bool operator==(const Entry &) const = default;
};

using Entries = std::vector<Entry>;

/// The lists, dictionaries and scopes. None is ever freed, so an Id means the
/// same on every path. It also counts the work done, which is bounded.
class Heap {
public:
  using Snapshot = std::vector<Entries>;

  Value make(Value::Kind Kind, Entries Contents = {});
  /// A copy. Of what is no container, one Unknown item.
  Entries entriesOf(const Value &Container);
  std::optional<Entry> find(const Value &Dict, llvm::StringRef Key);
  /// These do nothing to a value of another kind.
  void set(const Value &Dict, Entry New);
  void append(const Value &List, Entries More);
  void replace(const Value &Container, Entries Contents);

  std::optional<bool> truthOf(const Value &Tested) const;

  Snapshot save();
  /// Objects made since the snapshot stay as they are.
  void restore(Snapshot Saved);
  /// Keeps what holds both now and in \p Other, and marks the rest conditional
  /// or makes it unknown: `[a, b]` and `[a, c]` give `[a, b?, c?]`.
  void join(const Snapshot &Other);
  Value join(const Value &A, const Value &B, unsigned Depth = 0);

  void spend(size_t Work) { Spent += Work; }
  /// What is computed after this turns true is not to be used.
  bool isExhausted() const { return Spent > Budget; }

private:
  /// Roughly in bytes copied.
  static constexpr size_t Budget = size_t(1) << 27;

  void spendOn(const Entries &Copied);
  Entries join(const Entries &A, const Entries &B, bool HasKeys,
               unsigned Depth);

  Snapshot Objects;
  std::vector<Value::Kind> Kinds;
  size_t Spent = 0;
};

} // namespace warplint::python

#endif
