// Reads the text of a `// warplint: block=32x8 n=1024` comment.

#ifndef WARPLINT_PROJECT_DIRECTIVES_H
#define WARPLINT_PROJECT_DIRECTIVES_H

#include "warplint/Project/Job.h"

#include "llvm/Support/Error.h"

#include <optional>
#include <string_view>
#include <vector>

namespace warplint {

/// \p Parameters are the names that the kernel's arguments go by; with nothing,
/// any name passes. The error starts with the place of the mistake.
llvm::Expected<LaunchSettings>
parseDirective(const Directive &Comment,
               const std::optional<std::vector<std::string_view>> &Parameters);

} // namespace warplint

#endif
