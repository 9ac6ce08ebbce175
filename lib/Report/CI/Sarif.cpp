// SARIF 2.1.0, for code scanning and for editors.

#include "CI/CiFormats.h"
#include "CI/LineHashes.h"
#include "warplint/Checks/Checks.h"
#include "warplint/Support/Json.h"
#include "warplint/Support/SourceText.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

#include <fmt/format.h>

namespace warplint {
namespace {

using llvm::StringRef;

constexpr const char *SchemaUri =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
    "sarif-schema-2.1.0.json";

std::string uriOf(StringRef Path) {
  std::string Uri = Path.starts_with("/") ? "file://" : "";
  for (char C : Path)
    Uri += llvm::isAlnum(C) || StringRef("-._~/").contains(C)
               ? std::string(1, C)
               : fmt::format("%{:02X}", static_cast<unsigned char>(C));
  return Uri;
}

/// In a message, braces mark placeholders and `[text](target)` is a link.
std::string plain(StringRef Text) {
  std::string Out;
  for (char C : printable(Text)) {
    if (C == '{' || C == '}')
      Out += C;
    else if (C == '(' && Out.ends_with(']'))
      Out += ' ';
    Out += C;
  }
  return Out;
}

/// With the notes and the advice that have no other place in a result.
std::string describe(const Finding &Found) {
  std::string Text = plain(Found.Message);
  for (const Note &Each : Found.Notes)
    if (!Each.Where)
      Text += "\nnote: " + plain(Each.Message);
  for (const Fix &Remedy : Found.Fixes)
    Text += "\nhelp: " + plain(Remedy.Message);
  return Text;
}

OrderedJson text(std::string_view Text) { return {{"text", Text}}; }

OrderedJson listOf(OrderedJson Item) {
  return OrderedJson::array({std::move(Item)});
}

OrderedJson artifact(const std::string &Path) {
  OrderedJson Location = {{"uri", uriOf(Path)}};
  if (!Path.starts_with('/'))
    Location["uriBaseId"] = "%SRCROOT%";
  return Location;
}

/// A link to another page of the manual leads nowhere from a report.
std::string withoutLocalLinks(StringRef Page) {
  static const llvm::Regex Link(
      R"(\[([^]]*)\]\(([^):]*\.md(#[^)]*)?|#[^)]*)\))");
  std::string Text;
  for (llvm::SmallVector<StringRef> Parts; Link.match(Page, &Parts);
       Page = Page.substr(Parts[0].end() - Page.begin()))
    Text += (Page.take_front(Parts[0].begin() - Page.begin()) + Parts[1]).str();
  return Text + Page.str();
}

OrderedJson driver() {
  OrderedJson Rules;
  for (const RuleInfo &Rule : allRules()) {
    OrderedJson Help = text(fmt::format(
        "`warplint explain {}` shows this rule's page.", Rule.Name));
    if (!Rule.Page.empty())
      Help["markdown"] = withoutLocalLinks(Rule.Page);
    Rules.push_back(
        {{"id", Rule.Name},
         {"shortDescription", text(Rule.Summary)},
         {"fullDescription", text(Rule.Summary)},
         {"help", std::move(Help)},
         {"defaultConfiguration", {{"level", nameOf(Rule.Level)}}}});
  }
  return {{"name", "warplint"},
          {"semanticVersion", WARPLINT_VERSION},
          {"rules", std::move(Rules)}};
}

class SarifWriter {
public:
  explicit SarifWriter(SourceLines &Sources) : Sources(Sources) {}

  OrderedJson run(const Selection &Shown) {
    OrderedJson Found = OrderedJson::array();
    for (const Finding *Each : Shown.Findings)
      Found.push_back(result(*Each));
    return {{"tool", {{"driver", driver()}}},
            {"invocations", listOf(invocation(Shown.All))},
            {"columnKind", "utf16CodeUnits"},
            {"results", std::move(Found)}};
  }

private:
  OrderedJson invocation(const Results &All) {
    bool AnyFailed = false;
    OrderedJson Notifications = OrderedJson::array();
    for (const FileResult &File : All.Files) {
      const bool Failed = File.State == Status::Failed;
      AnyFailed |= Failed;
      if (File.State != Status::Ok)
        Notifications.push_back({{"level", Failed ? "error" : "warning"},
                                 {"message", text(plain(File.Error))},
                                 {"locations", listOf(location({File.Path}))}});
    }
    return {{"executionSuccessful", !AnyFailed},
            {"toolExecutionNotifications", std::move(Notifications)}};
  }

  OrderedJson result(const Finding &Found) {
    OrderedJson Result = {{"ruleId", printable(Found.Rule)}};
    const auto *Rule = std::ranges::find(allRules().begin(), allRules().end(),
                                         Found.Rule, &RuleInfo::Name);
    if (Rule != allRules().end())
      Result["ruleIndex"] = Rule - allRules().begin();
    Result["level"] = nameOf(Found.Level);
    Result["message"] = text(describe(Found));
    Result["locations"] = listOf(location(Found.Where, Found.Label));
    OrderedJson Related = OrderedJson::array();
    for (const Note &Each : Found.Notes)
      if (Each.Where) {
        Related.push_back({{"id", Related.size() + 1}});
        Related.back().update(location(*Each.Where, Each.Message));
      }
    Result["relatedLocations"] = std::move(Related);
    Result["partialFingerprints"] = {
        {"warplint/v1", printable(Found.Fingerprint)}};
    Result["partialFingerprints"]["primaryLocationLineHash"] = hashOf(Found);
    for (const Fix &Remedy : Found.Fixes)
      if (!Remedy.Edits.empty())
        Result["fixes"].push_back(fix(Remedy));
    return Result;
  }

  /// Our own fingerprint has to serve if the line is gone.
  std::string hashOf(const Finding &Found) {
    const auto [Known, IsNew] = Hashes.try_emplace(Found.Where.File);
    if (IsNew)
      Known->second = lineHashesOf(Sources.bytesOf(Known->first).value_or(""));
    return Sources.has(Found.Where) && Found.Where.Line <= Known->second.size()
               ? Known->second[Found.Where.Line - 1]
               : printable(Found.Fingerprint);
  }

  OrderedJson fix(const Fix &Remedy) {
    std::map<std::string, OrderedJson> ByFile;
    for (const auto &[Where, New] : Remedy.Edits)
      ByFile[Where.File].push_back(
          {{"deletedRegion", region(Where)},
           {"insertedContent", text(isValidUTF8(New) ? New : printable(New))}});
    OrderedJson Changes;
    for (auto &[Path, Replacements] : ByFile)
      Changes.push_back({{"artifactLocation", artifact(Path)},
                         {"replacements", std::move(Replacements)}});
    return {{"description", text(plain(Remedy.Message))},
            {"artifactChanges", std::move(Changes)},
            {"properties", {{"safe", Remedy.Safe}, {"proven", Remedy.Proven}}}};
  }

  OrderedJson location(const Span &Where, StringRef Message = "") {
    OrderedJson Physical = {{"artifactLocation", artifact(Where.File)}};
    if (Where.Line != 0)
      Physical["region"] = region(Where);
    OrderedJson Location = {{"physicalLocation", std::move(Physical)}};
    if (!Message.empty())
      Location["message"] = text(plain(Message));
    return Location;
  }

  OrderedJson region(const Span &Where) {
    OrderedJson Region = {{"startLine", Where.Line}};
    if (Where.Column == 0)
      return Region;
    Region["startColumn"] = columnOf(Where);
    if (Where.EndLine == 0 || Where.EndColumn == 0)
      return Region;
    Region["endLine"] = Where.EndLine;
    Region["endColumn"] =
        columnOf(Span::at(Where.File, Where.EndLine, Where.EndColumn));
    return Region;
  }

  /// In UTF-16 units. A byte is one unit if the line is gone.
  size_t columnOf(const Span &At) {
    if (!Sources.has(At))
      return At.Column;
    const StringRef Before =
        StringRef(Sources.of(At.File)[At.Line - 1]).take_front(At.Column - 1);
    return At.Column - Before.size() + utf16Length(Before);
  }

  SourceLines &Sources;
  std::map<std::string, std::vector<std::string>> Hashes;
};

} // namespace

void writeSarif(const Selection &Shown, SourceLines &Sources,
                llvm::raw_ostream &OS) {
  const OrderedJson Log = {{"$schema", SchemaUri},
                           {"version", "2.1.0"},
                           {"runs", listOf(SarifWriter(Sources).run(Shown))}};
  OS << printJson(Log, 2) << '\n';
}

} // namespace warplint
