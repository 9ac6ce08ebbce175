#include "Arch/Guards.h"

#include "warplint/Support/TextFiles.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace warplint {
namespace {

using llvm::StringRef;

/// Calls \p Visit with the groups of each match.
void forEachMatch(const llvm::Regex &Pattern, StringRef Text,
                  llvm::function_ref<void(llvm::ArrayRef<StringRef>)> Visit) {
  for (llvm::SmallVector<StringRef> Groups; Pattern.match(Text, &Groups);
       Text = Text.drop_front(Groups[0].end() - Text.begin()))
    Visit(Groups);
}

std::vector<Guard> findGuards(llvm::ArrayRef<StringRef> Lines) {
  std::vector<Guard> Found;
  std::vector<size_t> Open;
  for (unsigned Next = 0; Next < Lines.size();) {
    StringRef Line = Lines[Next++].split("//").first.trim();
    const unsigned Number = Next;
    if (!Line.consume_front("#")) {
      if (Line.contains("__global__"))
        for (const size_t Index : Open)
          Found[Index].HoldsKernel = true;
      if (Line.contains("__CUDA_ARCH") || Line.contains("_SM_"))
        if (std::set<unsigned> Named = capabilitiesIn(Line); !Named.empty())
          Found.push_back({Number, Number, std::move(Named)});
      continue;
    }
    std::string Directive = Line.ltrim().str();
    while (Directive.ends_with('\\') && Next < Lines.size()) {
      Directive.pop_back();
      Directive += Lines[Next++].trim();
    }
    if (Directive.starts_with("if")) {
      Open.push_back(Found.size());
      Found.push_back({Number, Number});
    }
    if (Open.empty())
      continue;
    Guard &Innermost = Found[Open.back()];
    if (Directive.starts_with("if") || Directive.starts_with("elif")) {
      Innermost.Capabilities.merge(capabilitiesIn(Directive));
    } else if (Directive.starts_with("error")) {
      Innermost.HoldsError = true;
    } else if (Directive.starts_with("endif")) {
      Innermost.LastLine = Number;
      Open.pop_back();
    }
  }
  return Found;
}

} // namespace

std::set<unsigned> capabilitiesIn(StringRef Text) {
  static const llvm::Regex Comparison(
      "ARCH[A-Z_]*[ ()]*([<>=!]=?)[ (]*([0-9]{2,3})0($|[^0-9])");
  static const llvm::Regex Name("(^|[^[:alpha:]])SM_?([0-9]{2,3})($|[^0-9])",
                                llvm::Regex::IgnoreCase);
  std::set<unsigned> Found;
  const auto Add = [&](llvm::ArrayRef<StringRef> Groups) {
    if (unsigned Number = 0; llvm::to_integer(Groups[2], Number, 10))
      Found.insert(Number + (Groups[1] == ">" || Groups[1] == "<="));
  };
  if (Text.contains("ARCH"))
    forEachMatch(Comparison, Text, Add);
  if (Text.contains_insensitive("sm"))
    forEachMatch(Name, Text, Add);
  return Found;
}

const GuardIndex::File &GuardIndex::read(const std::string &Path) {
  const auto [Entry, IsNew] = Files.try_emplace(Path);
  File &Read = Entry->second;
  if (IsNew) {
    const auto Unsaved = Overlays.find(Path);
    Read.Text = Unsaved != Overlays.end()
                    ? Unsaved->second
                    : expectedToOptional(readText(Path)).value_or("");
    llvm::append_range(Read.Lines, llvm::split(Read.Text, '\n'));
    Read.Guards = findGuards(Read.Lines);
  }
  return Read;
}

const std::vector<Guard> &GuardIndex::guardsIn(const std::string &Path) {
  return read(Path).Guards;
}

unsigned GuardIndex::endOfBody(const std::string &Path, unsigned Line) {
  const std::vector<StringRef> &Lines = read(Path).Lines;
  int Depth = 0;
  for (unsigned At = Line; At != 0 && At <= Lines.size(); ++At) {
    const StringRef Code = Lines[At - 1].split("//").first;
    Depth +=
        static_cast<int>(Code.count('{')) - static_cast<int>(Code.count('}'));
    if (Depth <= 0)
      return At;
  }
  return Line;
}

} // namespace warplint
