// Results to the JSON report, and back. docs/report-format.md has the format.

#ifndef WARPLINT_REPORT_JSON_H
#define WARPLINT_REPORT_JSON_H

#include "warplint/Core/Results.h"

#include "llvm/Support/Error.h"

#include <string>
#include <string_view>

namespace warplint {

inline constexpr unsigned ReportSchemaVersion = 1;

/// Compact is for our own processes and the cache.
enum class JsonLayout { Indented, Compact };

/// Equal results give equal text. Bytes that are not UTF-8 become U+FFFD, but
/// are also kept aside where a path or an edit needs them.
std::string toJson(const Results &All,
                   JsonLayout Layout = JsonLayout::Indented);

/// The inverse of toJson(), less the fields that saved reports do not keep. The
/// error names the first field that is wrong, or a version that is too new.
llvm::Expected<Results> parseResults(std::string_view Text);

} // namespace warplint

#endif
