#include "Recovery/Overwrite.h"

#include "warplint/Support/SourceText.h"

#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace warplint {

bool overwrite(SourceLocation Start, StringRef Text,
               const SourceManager &Sources, Overlays &Texts) {
  const auto [File, Offset] = Sources.getDecomposedLoc(Start);
  const OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File);
  if (!Entry || Entry->getName().starts_with(BuiltinRoot))
    return false;
  SmallString<256> Path = Entry->getName();
  llvm::sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  std::string &Whole =
      Texts.try_emplace(std::string(Path), Sources.getBufferData(File))
          .first->second;
  // The parser's buffer has no byte order mark.
  const size_t Shift = Whole.size() - withoutByteOrderMark(Whole).size();
  Whole.replace(Offset + Shift, Text.size(), Text);
  return true;
}

bool insert(SourceLocation Loc, StringRef Tokens, const SourceManager &Sources,
            TokenInsertions &Insertions) {
  // Other uses of the macro or argument that it begins may need none.
  while (Loc.isMacroID() &&
         Sources.isAtStartOfImmediateMacroExpansion(Loc, &Loc))
    continue;
  Loc = Sources.getSpellingLoc(Loc);
  return Insertions
      .try_emplace({Sources.getFilename(Loc).str(), Sources.getFileOffset(Loc)},
                   Tokens)
      .second;
}

} // namespace warplint
