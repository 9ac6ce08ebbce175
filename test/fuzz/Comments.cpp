// The comments that warplint reads in a source file.

#include "Fuzz.h"

#include "Driver/Results/NoLint.h"
#include "warplint/Core/DirectiveSyntax.h"
#include "warplint/Project/Directives.h"

using namespace warplint;

void warplint::fuzz(llvm::StringRef Text) {
  readNoLints(Text, "k.cu");
  templateArgumentsIn(Text);
  llvm::consumeError(
      parseDirective({Span::at("k.cu", 1, 1), Text.str()},
                     std::vector<std::string_view>{"n", "size.x"})
          .takeError());
}
