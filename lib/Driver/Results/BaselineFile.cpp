#include "Results/BaselineFile.h"

#include "warplint/Support/Json.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

namespace warplint {
namespace {

using llvm::StringRef;
using Entry = Baseline::Entry;

constexpr int64_t BaselineVersion = 1;

llvm::Expected<Entry> readEntry(const Json &Fields, size_t Index) {
  const auto Wrong = [&](std::string_view Key, std::string_view Wanted) {
    return llvm::createStringError(
        fmt::format("expected {} at findings[{}].{}", Wanted, Index, Key));
  };
  Entry Read;
  for (const auto &[Key, Into] : {std::pair("file", &Read.File),
                                  {"rule", &Read.Rule},
                                  {"fingerprint", &Read.Fingerprint}}) {
    const std::optional<StringRef> Text = stringAt(Fields, {Key});
    if (!Text)
      return Wrong(Key, "a string");
    *Into = *Text;
  }
  const std::optional<Severity> Level =
      parseName<Severity>(stringAt(Fields, {"severity"}).value_or(""));
  if (!Level)
    return Wrong("severity", "note, warning or error");
  Read.Level = *Level;
  if (Fields.contains("measure") && !Fields["measure"].is_number())
    return Wrong("measure", "a number");
  Read.Measure = Fields.value("measure", 0.0);
  if (Fields.contains("message") && !Fields["message"].is_string())
    return Wrong("message", "a string");
  Read.Message = Fields.value("message", "");
  const Json &Forms = lookUp(Fields, {"forms"});
  if (!Forms.is_null() && (!Forms.is_array() ||
                           !llvm::all_of(Forms, std::mem_fn(&Json::is_string))))
    return Wrong("forms", "a list of strings");
  for (const Json &Form : Forms)
    Read.Forms.push_back(Form);
  llvm::sort(Read.Forms);
  Read.Kernel = stringAt(Fields, {"kernel"}).value_or("");
  return Read;
}

/// The indented form with its line breaks taken out, which leaves a space after
/// each colon and comma. A string holds no raw line break.
std::string onOneLine(const OrderedJson &Object) {
  const std::string Lines = printJson(Object, 0);
  const StringRef Inside = StringRef(Lines).drop_front(2).drop_back(2);
  return "{" + llvm::join(llvm::split(Inside, '\n'), " ") + "}";
}

} // namespace

llvm::Expected<std::vector<Entry>> parseBaseline(StringRef Text) {
  llvm::Expected<Json> Top = parseJson(Text);
  if (!Top) {
    const std::string Why = toString(Top.takeError());
    return llvm::createStringError(
        Text.contains("\n<<<<<<< ") ? "it holds the marks of a merge conflict"
                                    : "not a baseline: " + Why);
  }
  const std::optional<int64_t> Version = integerAt(*Top, {"baseline_version"});
  if (Version && Version != BaselineVersion)
    return llvm::createStringError(
        fmt::format("this warplint reads version {} of the baseline, not {}{}",
                    BaselineVersion, *Version,
                    Version > BaselineVersion ? "; upgrade warplint" : ""));
  const Json &List = lookUp(*Top, {"findings"});
  if (!Version || !List.is_array())
    return llvm::createStringError(
        "not a baseline, which --write-baseline makes: it lacks "
        "'baseline_version' or 'findings'");
  std::vector<Entry> Entries(List.size());
  for (size_t I = 0; I < Entries.size(); ++I)
    if (llvm::Error Problem = readEntry(List[I], I).moveInto(Entries[I]))
      return Problem;
  return Entries;
}

std::string printBaseline(llvm::ArrayRef<Entry> Entries) {
  std::vector<std::string> Lines;
  for (const Entry &Each : Entries)
    Lines.push_back("\n    " + onOneLine({{"file", Each.File},
                                          {"rule", Each.Rule},
                                          {"fingerprint", Each.Fingerprint},
                                          {"severity", nameOf(Each.Level)},
                                          {"measure", jsonNumber(Each.Measure)},
                                          {"message", Each.Message},
                                          {"kernel", Each.Kernel},
                                          {"forms", Each.Forms}}));
  return fmt::format(
      "{{\n  \"baseline_version\": {},\n  \"findings\": [{}\n  ]\n}}\n",
      BaselineVersion, llvm::join(Lines, ","));
}

} // namespace warplint
