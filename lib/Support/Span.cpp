#include "warplint/Support/Span.h"

#include <utility>

namespace warplint {

Span Span::at(std::string File, unsigned Line, unsigned Column) {
  return {std::move(File), Line, Column, Line, Column};
}

bool Span::containsStartOf(const Span &Other) const {
  const std::pair Start{Other.Line, Other.Column};
  return std::pair{Line, Column} <= Start &&
         Start < std::pair{EndLine, EndColumn} && File == Other.File;
}

} // namespace warplint
