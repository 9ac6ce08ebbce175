// Debian has no archive of fmt, so the static program compiles its own. This
// file is built with no inlining, and so defines all that formatting reaches.

#define FMT_HEADER_ONLY
#include <fmt/format.h>

namespace {

[[gnu::used]] std::string (*const Format)(fmt::string_view,
                                          fmt::format_args) = fmt::vformat;

} // namespace
