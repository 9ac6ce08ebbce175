#include "warplint/Support/Yaml.h"

#include "warplint/Support/TextFiles.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

#include <map>
#include <optional>

namespace warplint {
namespace {

using llvm::StringRef;
namespace yaml = llvm::yaml;

/// LLVM's scanner ends a comment at the first byte that is not UTF-8, and knows
/// no lone carriage return.
std::string tidy(StringRef Text) {
  std::string Clean;
  for (size_t I = 0; I < Text.size(); ++I) {
    const auto *At = Text.bytes_begin() + I;
    const size_t Length = llvm::getUTF8SequenceSize(At, Text.bytes_end());
    if (Text[I] == '\r') {
      Clean += Text.substr(I).starts_with("\r\n") ? "" : "\n";
    } else if (Length == 0) {
      Clean += '?';
    } else {
      Clean += Text.substr(I, Length);
      I += Length - 1;
    }
  }
  return Clean + "\n";
}

class TreeBuilder {
public:
  explicit TreeBuilder(StringRef Path) : Path(Path) {
    Sources.setDiagHandler(
        [](const llvm::SMDiagnostic &Problem, void *Data) {
          auto &Self = *static_cast<TreeBuilder *>(Data);
          Self.fail(Span::at(Self.Path.str(), Problem.getLineNo(),
                             Problem.getColumnNo() + 1),
                    "not valid YAML: " + Problem.getMessage().lower());
        },
        this);
  }

  llvm::Expected<YamlNode> build(StringRef Text) {
    yaml::Stream Stream(Text, Sources);
    yaml::document_iterator Document = Stream.begin();
    YamlNode Root = convert(Document->getRoot(), 0);
    if (!Mistake && ++Document != Stream.end())
      if (YamlNode Next = convert(Document->getRoot(), 0);
          Next.Kind != YamlNode::Shape::Null)
        fail(Next.Where, "expected the end of the file");
    if (Mistake)
      return errorAt(Mistake->first, Mistake->second);
    return Root;
  }

private:
  void fail(const Span &Where, std::string Message) {
    if (!Mistake)
      Mistake.emplace(Where, std::move(Message));
  }

  Span placeOf(const yaml::Node &Node) const {
    // An alias's own range starts at the token after it.
    const auto *Alias = llvm::dyn_cast<yaml::AliasNode>(&Node);
    const llvm::SMLoc Start =
        Alias ? llvm::SMLoc::getFromPointer(Alias->getName().data() - 1)
              : Node.getSourceRange().Start;
    if (!Sources.FindBufferContainingLoc(Start))
      return Span::at(Path.str(), 1, 1);
    auto [Line, Column] = Sources.getLineAndColumn(Start);
    return Span::at(Path.str(), Line, Column);
  }

  void addPair(YamlNode &Map, yaml::KeyValueNode &Pair, unsigned Depth) {
    const YamlNode Key = convert(Pair.getKey(), Depth);
    if (Key.Kind != YamlNode::Shape::Scalar)
      fail(Key.Where, "expected a key");
    if (llvm::any_of(Map.Children, [&](const YamlNode &Earlier) {
          return Earlier.Key == Key.Text;
        }))
      fail(Key.Where, "the key '" + Key.Text + "' is given twice");
    if (Mistake)
      return;
    YamlNode &Value =
        Map.Children.emplace_back(convert(Pair.getValue(), Depth));
    Value.Key = Key.Text;
    Value.KeyWhere = Key.Where;
    if (Value.Kind == YamlNode::Shape::Null)
      Value.Where = Key.Where;
  }

  static size_t sizeOf(const YamlNode &Tree) {
    size_t Size = 1;
    for (const YamlNode &Child : Tree.Children)
      Size += sizeOf(Child);
    return Size;
  }

  YamlNode expand(StringRef Name, const Span &Where) {
    // Aliases of aliases grow exponentially.
    constexpr size_t MostCopied = 100'000;
    const auto Found = Anchors.find(Name);
    if (Found == Anchors.end()) {
      fail(Where, "no '&" + Name.str() +
                      "' comes before this alias; a pattern that starts with "
                      "'*' needs quotes");
      return {};
    }
    NumCopied += sizeOf(Found->second);
    if (NumCopied > MostCopied)
      fail(Where, "the aliases stand for too much");
    return Found->second;
  }

  /// Puts in place of the key `<<` the pairs of its maps that are still absent.
  void mergeMaps(YamlNode &Map) {
    const auto Key = std::ranges::find(Map.Children, "<<", &YamlNode::Key);
    if (Key == Map.Children.end())
      return;
    const YamlNode Value = std::move(*Key);
    Map.Children.erase(Key);
    for (const YamlNode &Other : Value.Kind == YamlNode::Shape::List
                                     ? llvm::ArrayRef(Value.Children)
                                     : llvm::ArrayRef(Value)) {
      if (Other.Kind != YamlNode::Shape::Map)
        return fail(Value.KeyWhere, "'<<' takes a map, or a list of maps");
      for (const YamlNode &Pair : Other.Children)
        if (std::ranges::count(Map.Children, Pair.Key, &YamlNode::Key) == 0)
          Map.Children.push_back(Pair);
    }
  }

  YamlNode convert(yaml::Node *Node, unsigned Depth) {
    constexpr unsigned MostDepth = 32;
    if (!Node || Mistake)
      return {};
    YamlNode Tree{.Where = placeOf(*Node)};
    if (Depth > MostDepth) {
      fail(Tree.Where, "nested too deeply");
    } else if (auto *Alias = llvm::dyn_cast<yaml::AliasNode>(Node)) {
      Tree = expand(Alias->getName(), Tree.Where);
    } else if (!Node->getRawTag().empty()) {
      fail(Tree.Where, "a value that starts with '!' needs quotes");
    } else if (auto *Scalar = llvm::dyn_cast<yaml::ScalarNode>(Node)) {
      llvm::SmallString<64> Storage;
      Tree.Text = Scalar->getValue(Storage).str();
      if (Scalar->getRawValue() != "null" && Scalar->getRawValue() != "~")
        Tree.Kind = YamlNode::Shape::Scalar;
    } else if (auto *Block = llvm::dyn_cast<yaml::BlockScalarNode>(Node)) {
      Tree.Kind = YamlNode::Shape::Scalar;
      Tree.Text = Block->getValue().trim().str();
    } else if (auto *List = llvm::dyn_cast<yaml::SequenceNode>(Node)) {
      Tree.Kind = YamlNode::Shape::List;
      // The parser cannot step past a node that was left half read.
      for (auto It = List->begin(); It != List->end(); ++It)
        if (Tree.Children.push_back(convert(&*It, Depth + 1)); Mistake)
          break;
    } else if (auto *Map = llvm::dyn_cast<yaml::MappingNode>(Node)) {
      Tree.Kind = YamlNode::Shape::Map;
      for (auto It = Map->begin(); It != Map->end(); ++It)
        if (addPair(Tree, *It, Depth + 1); Mistake)
          break;
      mergeMaps(Tree);
    }
    if (!Node->getAnchor().empty())
      Anchors[Node->getAnchor()] = Tree;
    return Tree;
  }

  StringRef Path;
  llvm::SourceMgr Sources;
  std::map<StringRef, YamlNode> Anchors;
  size_t NumCopied = 0;
  /// The first; the rest follow from it.
  std::optional<std::pair<Span, std::string>> Mistake;
};

} // namespace

llvm::Expected<YamlNode> parseYaml(StringRef Text, StringRef Path) {
  return TreeBuilder(Path).build(tidy(Text));
}

} // namespace warplint
