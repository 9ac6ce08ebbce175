// The names that a file only ever gives one value, and expressions of them.

#ifndef WARPLINT_PROJECT_SCAN_CONSTANTS_H
#define WARPLINT_PROJECT_SCAN_CONSTANTS_H

#include "Scan/Tokens.h"

#include "llvm/ADT/StringMap.h"

#include <optional>

namespace warplint::scan {

/// It is unknown if it has none of these.
struct Constant {
  std::optional<int64_t> Number;
  /// As `str()` gives it.
  std::optional<std::string> Text;
  /// Of a tuple or a list.
  std::vector<Constant> Items;

  bool operator==(const Constant &) const = default;
};

/// Scopes are not told apart, so a name with two values anywhere has none.
class Constants {
public:
  Constants(Tokens All, bool IsPython);

  Constant evaluate(Tokens Expression) const;
  /// What the file passes as `name=...` or `"name": ...`, or else the name's
  /// own value.
  Constant keyword(llvm::StringRef Name) const;
  /// Null unless it is assigned just once.
  const Tokens *definitionOf(llvm::StringRef Name) const;

private:
  using Bindings = llvm::StringMap<std::vector<Tokens>>;
  class Evaluator;

  void readPythonStatement(Tokens Statement);
  void readCxx(Tokens All);
  Constant valueOf(llvm::ArrayRef<Tokens> Definitions) const;

  /// No tokens stand for a value that is not known.
  Bindings Variables;
  Bindings Keywords;
  mutable unsigned Depth = 0;
  mutable llvm::StringMap<Constant> Known;
};

} // namespace warplint::scan

#endif
