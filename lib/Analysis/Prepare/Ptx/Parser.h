// The statements of an inline PTX string, as text.

#ifndef WARPLINT_ANALYSIS_PREPARE_PTX_PARSER_H
#define WARPLINT_ANALYSIS_PREPARE_PTX_PARSER_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <vector>

namespace warplint::ptx {

/// A sum of names and a constant. The asm statement's own operands are "$0",
/// "$1" and so on. A name whose scope ends inside the text has a suffix that
/// tells it from its namesakes.
struct Term {
  llvm::SmallVector<std::string, 1> Names;
  int64_t Constant = 0;
  /// `!p`.
  bool IsNegated = false;
  /// It is some other function of its names, or a decimal float.
  bool IsOpaque = false;
};

struct Operand {
  /// Several for `{a, b}`, `a|p` and `[map, {x, y}]`. Never empty.
  std::vector<Term> Parts;
  bool IsAddress = false;
};

struct Statement {
  /// Set for a label, which has nothing else.
  std::string Label;
  std::optional<Term> Guard;
  /// "ld.shared::cta.f32" as {"ld", "shared::cta", "f32"}. A directive keeps
  /// its dot.
  std::vector<std::string> Opcode;
  std::vector<Operand> Operands;

  /// "shared" is also found in "shared::cta".
  bool has(llvm::StringRef Word) const;
  std::string spelling() const;
};

struct Declaration {
  std::string Name;
  unsigned Bits = 0;
  /// Its scope goes on after the text, so a later asm statement may use it.
  bool Outlives = false;
};

struct Code {
  std::vector<Statement> Statements;
  /// The scalar registers.
  std::vector<Declaration> Registers;
};

/// \p Text is written as in LLVM's IR. Accepts any text.
Code parse(llvm::StringRef Text);

/// 32 for "u32" and "f16x2"; 0 if \p Word names no type.
unsigned bitsOfType(llvm::StringRef Word);

} // namespace warplint::ptx

#endif
