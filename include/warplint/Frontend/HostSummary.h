// What host code says about kernels and launchers that other files define.

#ifndef WARPLINT_FRONTEND_HOSTSUMMARY_H
#define WARPLINT_FRONTEND_HOSTSUMMARY_H

#include "warplint/Core/SourceFacts.h"

namespace warplint {

/// Names a function across files.
struct LinkName {
  /// Qualified, with its template arguments.
  std::string Name;
  /// Empty if it has C's linkage, or was looked up by a string.
  std::string ParameterTypes;

  bool matches(const LinkName &Other) const {
    return Name == Other.Name &&
           (ParameterTypes.empty() || Other.ParameterTypes.empty() ||
            ParameterTypes == Other.ParameterTypes);
  }
  auto operator<=>(const LinkName &) const = default;
};

/// How a host compiles kernels at run time.
struct ProgramBuild {
  /// The source files that it opened since the last program, in order.
  std::vector<std::string> Files;
  /// The options that are known, and the macros that it puts before the source.
  std::vector<std::string> Flags;
  /// Some option is only known at run time.
  bool IsPartial = false;

  auto operator<=>(const ProgramBuild &) const = default;
};

/// The launches of one kernel, or the calls of one launcher. In each site, `#2`
/// stands for the name of the third parameter, and `#2.local` says that its
/// bytes are among the shared ones.
struct ForeignUses {
  enum class Kind : uint8_t { Launch, LaunchByName, Call };
  Kind Is = Kind::Launch;
  LinkName Function;
  /// The file that defines it, if the host includes that.
  std::string DefinedIn;
  /// "float, 32", if it is an instantiation that its own file could spell.
  std::string TemplateArguments;
  std::optional<ProgramBuild> Program;
  /// None for a kernel that is only created.
  std::vector<LaunchSite> Sites;
};

struct HostSummary {
  std::vector<ForeignUses> Uses;
  /// The members and globals that hold a property of the device, by qualified
  /// name.
  std::map<std::string, int64_t> DeviceVariables;
};

/// The stand-in for the name of parameter \p Index.
inline std::string placeholderFor(size_t Index) {
  return "#" + std::to_string(Index);
}
inline constexpr const char *LocalSuffix = ".local";

} // namespace warplint

#endif
