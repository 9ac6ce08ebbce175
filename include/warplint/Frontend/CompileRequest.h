// One source file, and how to compile it.

#ifndef WARPLINT_FRONTEND_COMPILEREQUEST_H
#define WARPLINT_FRONTEND_COMPILEREQUEST_H

#include "warplint/Core/SourceFacts.h"
#include "warplint/Support/Names.h"

#include <map>
#include <string>
#include <vector>

namespace warplint {

enum class HeaderMode { Auto, Builtin, Toolkit };
template <> struct Names<HeaderMode> {
  static constexpr std::string_view List[] = {"auto", "builtin", "toolkit"};
};

/// Code with no kernels, which is parsed only for its launches.
enum class HostLanguage : uint8_t { C, Cxx };

struct CompileRequest {
  /// Absolute.
  std::string Path;
  Language Lang = Language::Cuda;
  /// In Clang's spelling, with each path absolute and a word of its own. Clang
  /// gets them all, so they must have passed Project's allow-list.
  std::vector<std::string> Flags;
  /// The modelled target's: 90 for sm_90. It sets `__CUDA_ARCH__`.
  unsigned Capability = 80;
  /// "a" or "f" for sm_90a and the like.
  std::string ArchSuffix;
  /// "gfx942" to compile for AMD, where the two above mean nothing.
  std::string AmdProcessor;
  unsigned WaveLanes = 32;
  HeaderMode Headers = HeaderMode::Auto;
  /// A toolkit's root that the compile command points to.
  std::string ToolkitHint;
  /// Template kernels to instantiate: the kernel's name, to argument lists such
  /// as "float, 32". `instantiate=<...>` comments add to these.
  std::multimap<std::string, std::string> Instantiations;
  /// Text to use in place of what is on disk, by absolute path.
  std::map<std::string, std::string> Overlays;
  /// Only its content says that it is in Lang, or these flags are one guess of
  /// several. What does not compile is then skipped, and is no error.
  bool IsTentative = false;
  /// If set, it overrules Lang and the target.
  std::optional<HostLanguage> Host;
};

} // namespace warplint

#endif
