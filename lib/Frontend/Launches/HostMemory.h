// The host interpreter's memory: one cell for each scalar of a small object.
//
// There is one copy of it. Both arms of a branch run in turn, each with its own
// Path, and a store changes a cell only where Path holds.
//
// Invariant: an unknown pointer leads only to cells that have escaped, and
// those read as unknown for ever. So whoever loses track of an address calls
// escape().

#ifndef WARPLINT_FRONTEND_LAUNCHES_HOSTMEMORY_H
#define WARPLINT_FRONTEND_LAUNCHES_HOSTMEMORY_H

#include "Launches/HostValues.h"

#include "clang/AST/TypeBase.h"
#include "llvm/ADT/DenseSet.h"

namespace clang {
class ASTContext;
class FieldDecl;
} // namespace clang

namespace warplint::host {

/// The types of the standard library that have a model. A text has one cell:
/// it is a string, a stream that builds one, or an array of `char`. A vector or
/// a map has its size, and then room for a few elements.
enum class Modelled : uint8_t { No, Text, Vector, Map };

class Memory {
public:
  /// If \p IsLinked, types come from several ASTs, and some are Modelled.
  Memory(const clang::ASTContext &Context, Values &Pool, bool IsLinked)
      : Context(Context), Pool(Pool), IsLinked(IsLinked) {}

  /// The condition under which the current statement runs.
  Value Path = True;
  /// Functions that code which is not followed may call.
  llvm::DenseSet<const clang::FunctionDecl *> EscapedFunctions;

  /// 0 for what is not tracked: unions, volatile objects and long arrays. A
  /// tensor map has one, and a launch attribute's value has its cluster's.
  unsigned numCells(clang::QualType Type);
  /// The address of a new object with unknown contents.
  Value allocate(clang::QualType Type);
  /// Makes the functions in \p Body escape when this closure does.
  void bindClosure(Value Object, clang::QualType Type, Value Body);

  Value field(Value Object, const clang::FieldDecl *Field);
  Value base(Value Object, clang::QualType Derived, clang::QualType Base);
  Value firstElement(Value Array, clang::QualType ArrayType);
  Value advance(Value Pointer, clang::QualType Pointee, Value Count);

  Value load(Value Address, clang::QualType Type);
  void store(Value Address, clang::QualType Type, Value V);
  void copy(Value To, Value From, clang::QualType Type);
  void zero(Value Object, clang::QualType Type);
  /// `memset` to 0. Does nothing, and says so, unless that is one whole object.
  bool clear(Value Object, Value NumBytes);

  /// The integer or pointer at \p Address, whatever its type.
  Value loadScalar(Value Address);

  // HostLibraryTypes.cpp
  static constexpr unsigned MaxElements = 32;
  Modelled modelOf(clang::QualType Type);
  static clang::QualType elementTypeOf(clang::QualType Container);
  Value sizeOf(Value Container, clang::QualType Type);
  void resize(Value Container, clang::QualType Type, Value Size);
  Value element(Value Container, clang::QualType Type, Value Index);
  Value allocateText();
  /// What a pointer to characters, or the address of a text, leads to.
  Value textAt(Value Address);
  void storeText(Value Address, Value Text);
  Value concatenate(Value Left, Value Right);
  /// A length that leads from the start of a text to its end.
  Value lengthOfText();

  /// Unknown code may change what \p V points to, now or later.
  void escape(Value V);
  /// Unknown code may read what \p V points to, and use the pointers there.
  void expose(Value V);
  /// Nothing in the program changes this object, wherever its address goes.
  void freeze(Value Object);

  /// Each leaf that the cell at \p Address was given, and Unknown if it has
  /// escaped.
  llvm::SmallVector<Value> history(Value Address) const;

  struct Checkpoint {
    size_t NumCells;
    size_t NumChanges;
    unsigned NumChoices;
  };
  Checkpoint checkpoint() const {
    return {Cells.size(), Changes.size(), Pool.numChoices()};
  }
  /// The cells older than \p Then that have changed or escaped since.
  std::vector<unsigned> changedSince(Checkpoint Then) const;
  /// Makes a cell unknown where Path holds.
  void forget(unsigned Index);
  /// The same for each cell of \p Object.
  void forgetObject(Value Object);
  /// Drops from Path the choices made since \p Then, unless the cells that
  /// changedSince() names depend on them. Each `if (failed) exit(1);` would
  /// otherwise stay in it for ever, and several of them in each `case` of a
  /// `switch` would make it grow exponentially.
  void simplifyPath(Checkpoint Then);

private:
  struct Cell {
    Value Content = Unknown;
    /// The path on which it was allocated. It has no meaning on others.
    Value Scope = True;
    bool IsEscaped = false;
    bool IsExposed = false;
    bool IsFrozen = false;
  };

  const clang::Type *keyOf(clang::QualType Type);
  const clang::Type *ownKeyOf(clang::QualType Type) const;
  bool isText(const Scalar &Address) const;
  unsigned countCells(clang::QualType Type);
  bool holds(const Scalar &Address, clang::QualType Type);
  Value part(Value Object, clang::QualType Whole, unsigned Offset,
             clang::QualType Part, bool Narrows);
  Value read(unsigned Index);
  void write(unsigned Index, Value Condition, Value V);
  Value loadAt(Value Address, clang::QualType Type, unsigned Offset);
  void storeAt(Value Address, clang::QualType Type, unsigned Offset, Value V);
  void release(Value V, bool MayWrite);

  const clang::ASTContext &Context;
  Values &Pool;
  const bool IsLinked;
  /// Of the types that are spelled alike, the first stands for all.
  llvm::StringMap<const clang::Type *> KeysBySpelling;
  llvm::DenseMap<const clang::Type *, const clang::Type *> Keys;
  llvm::DenseSet<Value> Lengths;
  std::vector<Cell> Cells;
  /// Cells, and what they became.
  std::vector<std::pair<unsigned, Value>> Changes;
  llvm::DenseMap<const clang::Type *, unsigned> Sizes;
  llvm::DenseMap<const clang::FieldDecl *, unsigned> Offsets;
};

} // namespace warplint::host

#endif
