// GitLab's code quality report: a list of issues in Code Climate's form.

#include "CI/CiFormats.h"
#include "warplint/Core/RuleNames.h"
#include "warplint/Support/Json.h"
#include "warplint/Support/SourceText.h"

#include "llvm/Support/xxhash.h"

#include <fmt/format.h>

namespace warplint {

static OrderedJson issueFor(const Finding &Found) {
  constexpr const char *Severities[] = {"info", "major", "critical"};
  const Span &Where = Found.Where;
  // GitLab shows one issue for each fingerprint, and ours hold no folder.
  const uint64_t Fingerprint =
      llvm::xxh3_64bits(Where.File + ":" + Found.Fingerprint);
  return {
      {"description", printable(Found.Message)},
      {"check_name", printable(Found.Rule)},
      {"fingerprint", fmt::format("{:016x}", Fingerprint)},
      {"severity", Severities[static_cast<int>(Found.Level)]},
      {"location",
       {{"path", isValidUTF8(Where.File) ? Where.File : printable(Where.File)},
        {"lines",
         {{"begin", std::max(Where.Line, 1U)},
          {"end", std::max({Where.Line, Where.EndLine, 1U})}}}}}};
}

void writeGitLab(const Selection &Shown, llvm::raw_ostream &OS) {
  OrderedJson Issues = OrderedJson::array();
  for (const FileResult *File : Shown.FailedFiles)
    Issues.push_back(
        issueFor({.Rule = rules::NotAnalysed,
                  .Level = Severity::Error,
                  .Where = {File->Path},
                  .Message = "could not be analysed: " + File->Error}));
  for (const Finding *Found : Shown.Findings)
    Issues.push_back(issueFor(*Found));
  OS << printJson(Issues, 2) << '\n';
}

} // namespace warplint
