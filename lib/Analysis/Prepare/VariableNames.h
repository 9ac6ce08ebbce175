// Which of the source's variables an IR value holds.

#ifndef WARPLINT_ANALYSIS_PREPARE_VARIABLENAMES_H
#define WARPLINT_ANALYSIS_PREPARE_VARIABLENAMES_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class CallBase;
class Instruction;
class Value;
} // namespace llvm

namespace warplint {

/// The product inside `get_global_id`, which is not the user's.
constexpr llvm::StringLiteral GroupStartName = "group.start";

/// Whether NameVariablesPass tied \p I to a variable.
bool holdsVariable(const llvm::Instruction &I);

/// Names each copy that \p Call passes by value after its parameter: "p#agg" in
/// place of Clang's "agg".
void nameArgumentCopies(llvm::CallBase &Call);

/// The name of \p V without what passes have added to it.
llvm::StringRef stemOf(const llvm::Value &V);

/// "i" for "i#7". Clang numbers the second `i` of a function, and the front end
/// sets that number apart.
inline std::string sourceNameOf(llvm::StringRef Stem) {
  return Stem.split('#').first.str();
}

} // namespace warplint

#endif
