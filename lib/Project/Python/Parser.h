// The part of Python's syntax in which build scripts put their flags together.

#ifndef WARPLINT_PROJECT_PYTHON_PARSER_H
#define WARPLINT_PROJECT_PYTHON_PARSER_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace warplint::python {

/// An expression or a statement. Each kind lists its Parts.
struct Node {
  enum Kind : uint8_t {
    /// Syntax that we do not know: its value is unknown, and it has no effect.
    Opaque,
    Name,
    Number,
    String,
    /// An f-string: the pieces.
    Format,
    /// A list, tuple or set: the items.
    List,
    /// Pairs and Stars.
    Dict,
    /// A key and its value, a keyword argument, or a parameter and its default.
    Pair,
    /// `*x` or `**x`: x.
    Star,
    /// The item, the variable, what it runs over, and the filter.
    Comprehension,
    /// The object; Text is the attribute.
    Attribute,
    /// The object and the index.
    Subscript,
    /// The callee, then the arguments.
    Call,
    /// Two operands; Text is the operator.
    Binary,
    Not,
    /// The statement or the expression: the condition and the two sides.
    If,
    /// The statements.
    Block,
    /// The targets, then the value.
    Assign,
    /// `a += b` and the like: as Binary.
    Update,
    /// The variable, what it runs over, and the body.
    For,
    /// A List of parameters, and the body; Text is the name.
    Function,
    /// The value.
    Return,
    Break,
    Continue,
    Raise,
  };
  Kind Is = Opaque;
  std::string Text;
  std::vector<Node> Parts;
};

/// A Block, whose depth is bounded: what is nested deeper is Opaque. Fails only
/// if the text does not divide into tokens and lines.
llvm::Expected<Node> parse(llvm::StringRef Text);

} // namespace warplint::python

#endif
