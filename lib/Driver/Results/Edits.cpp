#include "warplint/Driver/Edits.h"

#include "warplint/Support/Paths.h"
#include "warplint/Support/SourceText.h"
#include "warplint/Support/TextFiles.h"

#include "clang/Tooling/Core/Replacement.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

#include <set>

namespace warplint {
namespace {

llvm::Expected<std::string> contentsOf(const std::string &Path,
                                       const FileTexts &Texts) {
  if (const auto Given = Texts.find(Path); Given != Texts.end())
    return Given->second;
  auto Buffer = llvm::MemoryBuffer::getFile(Path);
  if (!Buffer)
    return llvm::createFileError(Path, Buffer.getError());
  return (*Buffer)->getBuffer().str();
}

llvm::Expected<std::string> applyToFile(const SourceText &Text,
                                        const std::set<Edit> &Edits) {
  clang::tooling::Replacements All;
  for (const auto &[Where, New] : Edits) {
    const std::optional<ByteRange> Old = Text.exactRangeOf(Where);
    if (!Old)
      return llvm::createStringError("it has changed since it was analysed");
    if (llvm::Error Conflict = All.add(clang::tooling::Replacement(
            Where.File, Old->Begin, Old->size(), New)))
      return Conflict;
  }
  return clang::tooling::applyAllReplacements(Text.bytes(), All);
}

bool touch(const Edit &A, const Edit &B) {
  auto Start = [](const Span &S) { return std::pair(S.Line, S.Column); };
  auto End = [](const Span &S) { return std::pair(S.EndLine, S.EndColumn); };
  return Start(A.Where) <= End(B.Where) && Start(B.Where) <= End(A.Where);
}

} // namespace

std::string textOf(const Span &Where, const FileTexts &Texts) {
  const SourceText Text(
      llvm::expectedToOptional(contentsOf(Where.File, Texts)).value_or(""));
  return Text.slice(Text.exactRangeOf(Where).value_or(ByteRange())).str();
}

llvm::Expected<FileTexts> applyEdits(llvm::ArrayRef<Edit> Edits,
                                     FileTexts Texts) {
  std::map<std::string, std::set<Edit>> ByFile;
  for (const Edit &Each : Edits)
    ByFile[Each.Where.File].insert(Each);
  for (const auto &[Path, InFile] : ByFile) {
    llvm::Expected<std::string> Old = contentsOf(Path, Texts);
    if (!Old)
      return Old.takeError();
    if (llvm::Error Problem = applyToFile(SourceText(std::move(*Old)), InFile)
                                  .moveInto(Texts[Path]))
      return llvm::createFileError(Path, std::move(Problem));
  }
  return Texts;
}

AppliedFixes
applySafeFixes(llvm::ArrayRef<Finding> Findings,
               llvm::function_ref<bool(const std::string &)> MayEdit) {
  struct Plan {
    std::string Path;
    std::set<Edit> Edits;
    unsigned NumFixes = 0;
  };
  // A file may be reached by several names.
  std::map<llvm::sys::fs::UniqueID, Plan> ByFile;
  AppliedFixes Done;
  for (const Finding &Found : Findings)
    for (const Fix &Each : Found.Fixes) {
      llvm::sys::fs::UniqueID File;
      if (!Each.Safe || Each.Edits.empty())
        continue;
      const std::string &Path = Each.Edits.front().Where.File;
      if (!MayEdit(Path) || !MayEdit(realPath(Path)) ||
          llvm::sys::fs::getUniqueID(Path, File))
        continue;
      Plan &Own = ByFile.try_emplace(File, Plan{Path}).first->second;
      if (Own.Path != Path || llvm::any_of(Each.Edits, [&](const Edit &New) {
            return llvm::any_of(
                Own.Edits, [&](const Edit &Old) { return touch(Old, New); });
          }))
        continue;
      Own.Edits.insert(Each.Edits.begin(), Each.Edits.end());
      ++Own.NumFixes;
    }

  for (const auto &[File, Own] : ByFile) {
    llvm::Expected<FileTexts> Texts = applyEdits(llvm::to_vector<0>(Own.Edits));
    if (!Texts)
      Done.Failures.push_back(toString(Texts.takeError()));
    else if (const std::error_code Failure =
                 replaceFile(Own.Path, Texts->at(Own.Path)))
      Done.Failures.push_back(
          toString(llvm::createFileError(Own.Path, Failure)));
    else
      Done.Count += Own.NumFixes;
  }
  llvm::sort(Done.Failures);
  return Done;
}

} // namespace warplint
