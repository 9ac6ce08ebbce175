// Results in each output format.

#ifndef WARPLINT_REPORT_RENDER_H
#define WARPLINT_REPORT_RENDER_H

#include "warplint/Core/Results.h"
#include "warplint/Support/Names.h"

#include "llvm/Support/raw_ostream.h"

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace warplint {

enum class Format {
  Text,
  Compact,
  Json,
  Markdown,
  Sarif,
  GitHub,
  GitLab,
  Html
};
template <> struct Names<Format> {
  static constexpr std::string_view List[] = {"text",     "compact", "json",
                                              "markdown", "sarif",   "github",
                                              "gitlab",   "html"};
};

/// Whether a service reads it, which finds files from the repository's root.
inline bool isForCI(Format Output) {
  return Output >= Format::Markdown && Output <= Format::GitLab;
}

/// A file's bytes as they were saved, or nothing if it cannot be read.
using SourceReader =
    std::function<std::optional<std::string>(const std::string &Path)>;

struct RenderOptions {
  Format Output = Format::Text;
  bool Colour = false;
  /// Add a table for each kernel.
  bool Summary = false;
  /// Show findings of severity note. `not-analysed` is shown regardless.
  bool ShowNotes = false;
  /// The findings that a baseline took out, for the closing line.
  size_t NumInBaseline = 0;
  /// Where relative paths start, if not in the working folder.
  std::string Base;
  /// If empty, sources are read from the disk.
  SourceReader ReadSource;
};

/// Writes the findings in the order given. The errors of files are left to the
/// caller, since they belong on standard error.
void render(const Results &All, const RenderOptions &Options,
            llvm::raw_ostream &OS);

} // namespace warplint

#endif
