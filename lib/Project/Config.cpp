#include "Config.h"

#include "Architectures.h"
#include "TranslateFlags.h"
#include "warplint/Core/DirectiveSyntax.h"
#include "warplint/Support/Paths.h"
#include "warplint/Support/Spelling.h"
#include "warplint/Support/TextFiles.h"
#include "warplint/Support/Yaml.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <fmt/format.h>

namespace warplint {
namespace {

using llvm::StringRef;
using NameList = std::vector<std::string_view>;
using Shape = YamlNode::Shape;

constexpr int64_t ConfigVersion = 1;

template <typename Infos> NameList namesOf(const Infos &All) {
  NameList Found;
  for (const auto &Info : All)
    Found.push_back(Info.Name);
  return Found;
}

std::string hint(StringRef Given, llvm::ArrayRef<std::string_view> Valid) {
  const std::string Nearest = didYouMean(Given, Valid);
  return Nearest.empty() ? "; expected one of " + llvm::join(Valid, ", ")
                         : Nearest;
}

/// Reads on after a mistake, with harmless values, and tells the first.
class ConfigReader {
public:
  explicit ConfigReader(StringRef Path)
      : Folder(llvm::sys::path::parent_path(Path)) {}

  llvm::Expected<Config> read(YamlNode Root) {
    // Such a key only holds what aliases refer to.
    std::erase_if(Root.Children, [](const YamlNode &Value) {
      return Value.Key.starts_with("x-");
    });
    // A newer version explains any key that we do not know.
    for (const YamlNode &Value : Root.Children)
      if (Value.Key == "version")
        checkVersion(Value);
    Config Read;
    for (const YamlNode &Value :
         fields(Root, "key",
                withPathKeys({"version", "exclude", "overrides", "kernels"}))) {
      if (Value.Key == "exclude")
        Read.Exclude = patterns(Value);
      else if (Value.Key == "overrides")
        for (const YamlNode &Item : items(Value))
          Read.Overrides.push_back(readOverride(Item));
      else if (Value.Key == "kernels")
        for (const YamlNode &Item : items(Value))
          Read.Kernels.push_back(readKernel(Item));
    }
    Read.Defaults = readPathSettings(Root);
    if (Mistake)
      return errorAt(Mistake->first, Mistake->second);
    return Read;
  }

private:
  void fail(const Span &Where, const llvm::Twine &Message) {
    if (!Mistake)
      Mistake.emplace(Where, Message.str());
  }

  static NameList withPathKeys(NameList Keys) {
    Keys.insert(Keys.end(), {"arch", "headers", "flags", "prepend", "rules",
                             "thresholds", "budget"});
    return Keys;
  }

  llvm::ArrayRef<YamlNode> fields(const YamlNode &Map) {
    if (Map.Kind == Shape::Map || Map.Kind == Shape::Null)
      return Map.Children;
    fail(Map.Where, "expected 'key: value' pairs");
    return {};
  }

  llvm::ArrayRef<YamlNode> fields(const YamlNode &Map, StringRef Noun,
                                  const NameList &Valid) {
    for (const YamlNode &Value : fields(Map))
      if (!llvm::is_contained(Valid, Value.Key))
        fail(Value.KeyWhere, "unknown " + Noun + " '" + Value.Key + "'" +
                                 hint(Value.Key, Valid));
    return Mistake ? llvm::ArrayRef<YamlNode>() : fields(Map);
  }

  /// One item needs no brackets.
  static llvm::ArrayRef<YamlNode> items(const YamlNode &List) {
    if (List.Kind == Shape::List || List.Kind == Shape::Null)
      return List.Children;
    return List;
  }

  const std::string &text(const YamlNode &Value) {
    if (Value.Kind != Shape::Scalar || Value.Text.empty())
      fail(Value.Where, Value.Key.empty()
                            ? "expected a single value"
                            : "'" + Value.Key + "' takes a single value");
    return Value.Text;
  }

  int64_t integer(const YamlNode &Value) {
    const std::optional<int64_t> Number = parseInteger(text(Value));
    if (!Number)
      fail(Value.Where,
           "'" + Value.Key + "' takes an integer, not '" + Value.Text + "'");
    return Number.value_or(0);
  }

  Dim3 shape(const YamlNode &Value) {
    const std::optional<Dim3> Parsed = Dim3::parse(text(Value));
    if (!Parsed)
      fail(Value.Where,
           "'" + Value.Text + "' is not a shape such as 256, 32x8 or 8x8x4");
    return Parsed.value_or(Dim3{});
  }

  PathPatterns patterns(const YamlNode &List) {
    PathPatterns Read{Folder.str()};
    for (const YamlNode &Item : items(List))
      Read.Patterns.push_back(text(Item));
    return Read;
  }

  void checkVersion(const YamlNode &Value) {
    const int64_t Version = integer(Value);
    if (Version != ConfigVersion)
      fail(Value.Where,
           fmt::format("this warplint reads version {} of the configuration, "
                       "not {}{}",
                       ConfigVersion, Version,
                       Version > ConfigVersion ? "; upgrade warplint" : ""));
  }

  CompilerFlags readFlags(const YamlNode &List) {
    std::vector<std::string> Words;
    for (const YamlNode &Item : items(List)) {
      // An item of a list is one word, so that a path or a macro may hold a
      // space; but `-I dir` is two.
      const StringRef Text = text(Item);
      const auto [First, Rest] = Text.split(' ');
      const bool IsSeveral =
          List.Kind == Shape::Scalar ||
          (!Rest.empty() && First.starts_with("-") &&
           (Rest.starts_with("-") || First.size() == 2 ||
            (!First.contains('=') && !First.starts_with("-I"))));
      if (IsSeveral)
        llvm::append_range(Words, splitWords(Text));
      else
        Words.push_back(Text.str());
    }
    llvm::Expected<CompilerFlags> Flags = translateUserFlags(Words, Folder);
    if (!Flags) {
      const std::string Message = toString(Flags.takeError());
      fail(placeOfQuoted(List, Message), Message);
      return {};
    }
    if (!Flags->Unknown.empty())
      fail(List.Where, "'" + Flags->Unknown.front() + "' is not a flag");
    if (llvm::Error Wrong = checkArchitectures(Flags->Archs))
      fail(List.Where, toString(std::move(Wrong)));
    return std::move(*Flags);
  }

  /// The place of the item that \p Message quotes, or else of the list.
  static Span placeOfQuoted(const YamlNode &List, StringRef Message) {
    for (const YamlNode &Item : List.Children)
      if (Message.contains("'" + Item.Text + "'"))
        return Item.Where;
    return List.Where;
  }

  std::vector<FlagArch> readArchs(const YamlNode &List) {
    std::vector<FlagArch> Archs;
    for (const YamlNode &Item : items(List))
      for (StringRef Name : llvm::split(text(Item), ',')) {
        if (llvm::Expected<Target> GPU = findTarget(Name.trim()); !GPU)
          fail(Item.Where, toString(GPU.takeError()));
        Archs.push_back({Name.trim().str()});
      }
    return Archs;
  }

  void readPrepended(const YamlNode &List, CompilerFlags &Into) {
    for (const YamlNode &Item : items(List)) {
      const std::string Path = absolutePath(text(Item), Folder);
      if (llvm::Error Problem = checkReadable(Path))
        fail(Item.Where, "cannot prepend '" + Item.Text +
                             "': " + toString(std::move(Problem)));
      Into.Clang.insert(Into.Clang.end(), {"-include", Path});
    }
  }

  void readRules(const YamlNode &Map, CheckOptions &Into) {
    for (const YamlNode &Value : fields(Map, "rule", namesOf(allRules()))) {
      const std::optional<Severity> Level = parseName<Severity>(text(Value));
      if (!Level && Value.Text != "off")
        fail(Value.Where,
             "unknown severity '" + Value.Text + "'" +
                 hint(Value.Text, {"off", "note", "warning", "error"}));
      Into.Severities[Value.Key] = Level;
    }
  }

  void readThresholds(const YamlNode &Map, CheckOptions &Into) {
    const llvm::ArrayRef<ThresholdInfo> All = allThresholds();
    for (const YamlNode &Value : fields(Map, "threshold", namesOf(All))) {
      const ThresholdInfo &Info =
          *std::ranges::find(All, Value.Key, &ThresholdInfo::Name);
      double &Number = Into.Thresholds[Value.Key];
      if (StringRef(text(Value)).getAsDouble(Number) ||
          !(Number >= Info.Least && Number <= Info.Most))
        fail(Value.Where,
             fmt::format("'{}' takes a number from {:g} to {:g}, not '{}'",
                         Info.Name, Info.Least, Info.Most, Value.Text));
    }
  }

  double share(const YamlNode &Value) {
    StringRef Text = text(Value);
    const double Whole = Text.consume_back("%") ? 100 : 1;
    double Number = 0;
    if (Text.rtrim().getAsDouble(Number) || !(Number >= 0 && Number <= Whole))
      fail(Value.Where,
           "'" + Value.Key +
               "' takes a share such as 50% or 0.5, or off, not '" +
               Value.Text + "'");
    return Number / Whole;
  }

  double amount(const YamlNode &Value, bool InBytes) {
    const std::optional<int64_t> Number =
        (InBytes ? parseSize : parseInteger)(text(Value));
    if (Number.value_or(-1) < 0)
      fail(Value.Where, "'" + Value.Key + "' takes a " +
                            (InBytes ? "size such as 4096 or 48KiB" : "count") +
                            ", or off, not '" + Value.Text + "'");
    return static_cast<double>(Number.value_or(0));
  }

  Budget readBudget(const YamlNode &Map) {
    Budget Read;
    for (const YamlNode &Value :
         fields(Map, "budget", llvm::ArrayRef(Names<BudgetItem>::List))) {
      const BudgetItem Item = *parseName<BudgetItem>(Value.Key);
      BudgetLimit &Limit = Read[Item] = {.Where = Value.KeyWhere};
      Limit.Where.EndColumn = Limit.Where.Column + Value.Key.size();
      if (text(Value) != "off")
        Limit.Amount = Item == BudgetItem::MinOccupancy
                           ? share(Value)
                           : amount(Value, Item != BudgetItem::Registers);
    }
    return Read;
  }

  PathSettings readPathSettings(const YamlNode &Map) {
    PathSettings Read;
    for (const YamlNode &Value : fields(Map)) {
      if (Value.Key == "arch") {
        Read.Flags.Archs = readArchs(Value);
      } else if (Value.Key == "flags") {
        Read.Flags.overlay(readFlags(Value));
      } else if (Value.Key == "prepend") {
        readPrepended(Value, Read.Flags);
      } else if (Value.Key == "rules") {
        readRules(Value, Read.Checks);
      } else if (Value.Key == "thresholds") {
        readThresholds(Value, Read.Checks);
      } else if (Value.Key == "budget") {
        Read.Limits = readBudget(Value);
      } else if (Value.Key == "headers") {
        Read.Headers = parseName<HeaderMode>(text(Value));
        if (!Read.Headers)
          fail(Value.Where, "unknown headers '" + Value.Text + "'" +
                                hint(Value.Text, Names<HeaderMode>::List));
      }
    }
    return Read;
  }

  Config::Override readOverride(const YamlNode &Map) {
    Config::Override Read;
    for (const YamlNode &Value : fields(Map, "key", withPathKeys({"paths"})))
      if (Value.Key == "paths")
        Read.Paths = patterns(Value);
    if (Read.Paths.empty())
      fail(Map.Where, "an override needs 'paths'");
    Read.Settings = readPathSettings(Map);
    return Read;
  }

  KernelSettings readKernel(const YamlNode &Map) {
    KernelSettings Read;
    LaunchSettings &Launch = Read.Launch;
    for (const YamlNode &Value :
         fields(Map, "key",
                {"name", "paths", "block", "grid", "shared", "arguments",
                 "instantiate", "budget"})) {
      if (Value.Key == "name") {
        Read.Name = text(Value);
        Launch.Where = Value.Where;
        Launch.Where->EndColumn += Read.Name.size();
      } else if (Value.Key == "paths") {
        Read.Paths = patterns(Value);
      } else if (Value.Key == "block") {
        Launch.Blocks = readBlocks(Value);
      } else if (Value.Key == "budget") {
        Read.Limits = readBudget(Value);
      } else if (Value.Key == "grid") {
        Launch.Grid = shape(Value);
      } else if (Value.Key == "shared") {
        Launch.SharedBytes = parseSize(text(Value));
        if (!Launch.SharedBytes)
          fail(Value.Where, "'shared' takes a number of bytes");
      } else if (Value.Key == "arguments") {
        for (const YamlNode &Argument : fields(Value))
          Launch.Arguments[Argument.Key] = integer(Argument);
      } else {
        for (const YamlNode &Item : items(Value))
          Read.Instantiations.push_back(withoutAngles(text(Item)));
      }
    }
    if (Read.Name.empty())
      fail(Map.Where, "a kernel needs a 'name'");
    return Read;
  }

  std::vector<Dim3> readBlocks(const YamlNode &List) {
    std::vector<Dim3> Blocks;
    for (const YamlNode &Item : items(List))
      Blocks.push_back(shape(Item));
    // `[32, 8]` reads as two blocks to us, and as one to most people.
    std::string Joined;
    for (const YamlNode &Item : List.Children)
      Joined += (Joined.empty() ? "" : "x") + Item.Text;
    const std::optional<Dim3> AsOne = Dim3::parse(Joined);
    if (Blocks.size() > 1 && AsOne &&
        AsOne->count() <= Target().MaxThreadsPerBlock &&
        StringRef(Joined).count('x') < Blocks.size())
      fail(List.Where, "write one shape as 32x8; for several one-dimensional "
                       "blocks this small, write each as 32x1");
    return Blocks;
  }

  static std::string withoutAngles(StringRef Arguments) {
    return templateArgumentsIn(Arguments).value_or(Arguments).trim().str();
  }

  StringRef Folder;
  std::optional<std::pair<Span, std::string>> Mistake;
};

} // namespace

PathSettings Config::settingsFor(StringRef Path) const {
  PathSettings All = Defaults;
  for (const auto &[Paths, Settings] : Overrides) {
    if (!Paths.covers(Path))
      continue;
    All.Flags.overlay(Settings.Flags);
    if (Settings.Headers)
      All.Headers = Settings.Headers;
    for (const auto &[Rule, Level] : Settings.Checks.Severities)
      All.Checks.Severities[Rule] = Level;
    for (const auto &[Name, Value] : Settings.Checks.Thresholds)
      All.Checks.Thresholds[Name] = Value;
    for (const auto &[Item, Limit] : Settings.Limits)
      All.Limits[Item] = Limit;
  }
  return All;
}

llvm::Expected<Config> parseConfig(StringRef Text, StringRef Path) {
  llvm::Expected<YamlNode> Root = parseYaml(Text, Path);
  if (!Root)
    return Root.takeError();
  return ConfigReader(Path).read(std::move(*Root));
}

} // namespace warplint
