#include "Layout/Edits.h"

#include <fmt/format.h>

#include <set>

namespace warplint {

static Span endOf(const Span &Range) {
  return Span::at(Range.File, Range.EndLine, Range.EndColumn);
}

std::vector<Edit> padRows(const SharedArray &Array, unsigned Padding) {
  const std::string More = fmt::format(" + {}", Padding);
  if (Array.LastExtentIsSimple)
    return {{endOf(*Array.LastExtent), More}};
  return {{Array.LastExtent->start(), "("},
          {endOf(*Array.LastExtent), ")" + More}};
}

std::vector<Edit> swizzleIndices(llvm::ArrayRef<ArrayUse> Uses,
                                 const Layout &To,
                                 const FixVerifier &Verifier) {
  std::map<Span, Span> Keys;
  std::set<Span> PlainNames;
  for (const ArrayUse &Use : Uses) {
    for (const SharedArray::Use &Each : Use.Array->Uses) {
      const Span &Key =
          Each.Indices[std::max<size_t>(Each.Indices.size(), 2) - 2];
      if (Keys.try_emplace(Each.Indices.back(), Key).first->second != Key)
        return {};
      for (auto [Index, IsPlain] : llvm::zip(Each.Indices, Each.IsPlainName))
        if (IsPlain)
          PlainNames.insert(Index);
    }
  }
  std::vector<Edit> Edits;
  for (const auto &[Index, KeySpan] : Keys) {
    for (const auto &Other : Keys)
      if (Other.first != Index && (Index.containsStartOf(Other.first) ||
                                   KeySpan.containsStartOf(Other.first)))
        return {};
    std::string Key = Verifier.textOf(KeySpan);
    if (Key.empty() || KeySpan.Line != KeySpan.EndLine)
      return {};
    if (!PlainNames.contains(KeySpan))
      Key = fmt::format("({})", Key);
    if (To.Shift != 0)
      Key = fmt::format("({} >> {})", Key, To.Shift);
    Key = fmt::format("({} & {})", Key, To.Mask);
    if (To.Scale != 0)
      Key = fmt::format("({} << {})", Key, To.Scale);
    const bool Bare = PlainNames.contains(Index);
    if (!Bare)
      Edits.push_back({Index.start(), "("});
    Edits.push_back({endOf(Index), (Bare ? " ^ " : ") ^ ") + Key});
  }
  return Edits;
}

} // namespace warplint
