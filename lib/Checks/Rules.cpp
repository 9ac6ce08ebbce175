// The lists of rules and thresholds.

#include "warplint/Checks/Checks.h"

#include "llvm/ADT/STLExtras.h"

namespace warplint {
namespace {

constexpr std::pair<std::string_view, std::string_view> Pages[] = {
#include "RulePages.inc"
    {"", ""}};

std::string_view pageOf(std::string_view Name) {
  const auto *Found = llvm::find_if(
      Pages, [&](const auto &Page) { return Page.first == Name; });
  return Found == std::end(Pages) ? "" : Found->second;
}

} // namespace

llvm::ArrayRef<RuleInfo> allRules() {
  static const RuleInfo Rules[] = {
#define RAISED(Id, Name, Level, Summary)                                       \
  {Name, Severity::Level, Summary, pageOf(Name)},
#define CHECK RAISED
#include "warplint/Core/Checks.def"
  };
  return Rules;
}

llvm::ArrayRef<ThresholdInfo> allThresholds() {
  static constexpr ThresholdInfo Thresholds[] = {
#define THRESHOLD(Id, ...) {__VA_ARGS__},
#include "Thresholds.def"
  };
  return Thresholds;
}

} // namespace warplint
