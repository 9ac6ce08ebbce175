// The files under lib/Headers, which the build puts into the program.

#ifndef WARPLINT_FRONTEND_SETUP_EMBEDDEDHEADERS_H
#define WARPLINT_FRONTEND_SETUP_EMBEDDEDHEADERS_H

#include <span>
#include <string_view>

namespace warplint {

struct EmbeddedHeader {
  /// Relative to lib/Headers.
  std::string_view Name;
  /// A null byte follows it.
  std::string_view Text;
};

std::span<const EmbeddedHeader> embeddedHeaders();

} // namespace warplint

#endif
