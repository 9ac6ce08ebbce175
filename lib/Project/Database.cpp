#include "Database.h"

#include "JsonDatabase.h"
#include "TranslateFlags.h"
#include "warplint/Cache/Inputs.h"
#include "warplint/Core/FileKinds.h"
#include "warplint/Support/Encoding.h"
#include "warplint/Support/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <deque>

namespace warplint {

using llvm::StringRef;
namespace path = llvm::sys::path;

namespace {

struct Invocation {
  std::string Directory;
  std::vector<std::string> Words;
};

Invocation invocationOf(const Database::Entry &Each) {
  return decode<Invocation>(Each.Command).value_or(Invocation());
}

/// Most entries of a large database are host code, and are spared the work.
bool mayBeForGpu(const clang::tooling::CompileCommand &Each) {
  return languageOfName(Each.Filename) ||
         llvm::any_of(Each.CommandLine, [](StringRef Word) {
           return Word.starts_with("-x") || Word.starts_with("--x") ||
                  Word.starts_with("@") || Word.contains("nvcc") ||
                  Word.contains("hipcc");
         });
}

std::string encodeTable(const clang::tooling::CompilationDatabase &Commands,
                        std::string_view Digest) {
  auto All = Commands.getAllCompileCommands();
  std::multimap<std::string_view, clang::tooling::CompileCommand *> ByFile;
  for (clang::tooling::CompileCommand &Each : All)
    ByFile.emplace(Each.Filename, &Each);
  std::deque<std::string> Texts;
  std::map<StringRef, std::string> RealFolders;
  const auto RealPathOf = [&](StringRef File) {
    if (llvm::sys::fs::is_symlink_file(File))
      return realPath(File);
    std::string &Folder = RealFolders[path::parent_path(File)];
    if (Folder.empty())
      Folder = realPath(path::parent_path(File));
    return (StringRef(Folder).rtrim('/') + "/" + path::filename(File)).str();
  };
  Database::Contents Table{Digest};
  for (const auto &[File, Each] : ByFile) {
    if (mayBeForGpu(*Each))
      Table.ForGpu.emplace_back(Texts.emplace_back(RealPathOf(File)),
                                Table.Entries.size());
    Table.Entries.push_back(
        {File, Texts.emplace_back(encode(Invocation{
                   Each->Directory, std::move(Each->CommandLine)}))});
  }
  llvm::sort(Table.ForGpu);
  return encode(Table);
}

void addCommand(const Database::Entry &Each,
                std::optional<Database::Source> &Known) {
  const Invocation Call = invocationOf(Each);
  std::optional<Language> Lang = languageOfName(Each.File);
  llvm::Expected<CompilerFlags> Flags =
      translateCommand(Call.Words, Call.Directory);
  const std::string Problem = Flags ? "" : toString(Flags.takeError());
  if (Problem.empty() && Flags->Lang)
    Lang = Flags->Lang;
  if (!Problem.empty() && !Lang && llvm::is_contained(Call.Words, "cu"))
    Lang = Language::Cuda;
  if (!Lang)
    return;
  if (!Known)
    Known = {std::string(Each.File), *Lang};
  if (!Problem.empty())
    Known->Error = "in its compile command: " + Problem;
  else if (!llvm::is_contained(Known->Commands, *Flags))
    Known->Commands.push_back(std::move(*Flags));
}

} // namespace

llvm::Expected<Database> Database::load(StringRef Path, const Store *Cache) {
  const std::string Key = ("database" + Path).str();
  const auto DigestNow = [&] {
    return InputLog::unrecorded().ask(Question::Text, Path);
  };
  const std::string Digest = Cache ? DigestNow() : "";
  Database Loaded;
  if (std::optional<Store::Entry> Stored =
          Digest.empty() ? std::nullopt : Cache->get(Key)) {
    Loaded.Table = decode<Contents>(Stored->Bytes).value_or(Contents());
    Loaded.Bytes = std::move(Stored->Owner);
    if (Loaded.Table.Digest == Digest)
      return Loaded;
  }
  llvm::Expected<JsonDatabase> Commands = JsonDatabase::load(Path);
  if (!Commands)
    return Commands.takeError();
  Loaded.Bytes =
      llvm::MemoryBuffer::getMemBufferCopy(encodeTable(*Commands, Digest));
  Loaded.Table =
      decode<Contents>(Loaded.Bytes->getBuffer()).value_or(Contents());
  // A small one is read as fast as it is fetched.
  constexpr size_t ManyEntries = 100;
  if (!Digest.empty() && Loaded.Table.Entries.size() >= ManyEntries &&
      Digest == DigestNow())
    Cache->put(Key, Loaded.Bytes->getBuffer());
  return Loaded;
}

llvm::ArrayRef<Database::Entry> Database::entriesOf(StringRef Path) const {
  const auto Range = std::ranges::equal_range(
      Table.Entries, std::string_view(Path), {}, &Entry::File);
  return {std::to_address(Range.begin()), Range.size()};
}

const Database::Source *Database::sourceAt(std::string_view RealPath) const {
  const auto Range = std::ranges::equal_range(
      Table.ForGpu, RealPath, {}, [](const auto &Each) { return Each.first; });
  if (Range.empty())
    return nullptr;
  const auto [Known, IsNew] = Translated.try_emplace(Range.front().first);
  if (IsNew)
    for (const size_t Index : llvm::make_second_range(Range))
      addCommand(Table.Entries[Index], Known->second);
  return Known->second ? &*Known->second : nullptr;
}

std::vector<const Database::Source *> Database::sources() const {
  std::vector<const Source *> All;
  for (const std::string_view Real : llvm::make_first_range(Table.ForGpu))
    if (const Source *Found = sourceAt(Real))
      All.push_back(Found);
  All.erase(llvm::unique(All), All.end());
  return All;
}

std::optional<CompilerFlags> Database::hostFlagsOf(StringRef Path) const {
  if (entriesOf(Path).empty() || find(Path))
    return std::nullopt;
  const Invocation Call = invocationOf(entriesOf(Path).front());
  return expectedToOptional(translateCommand(Call.Words, Call.Directory));
}

std::optional<std::string> Database::findIn(StringRef Folder) {
  for (StringRef Name :
       {"compile_commands.json", "build/compile_commands.json"})
    if (std::string Path = absolutePath(Name, Folder);
        llvm::sys::fs::exists(Path))
      return Path;
  return std::nullopt;
}

const Database::Source *Database::find(StringRef Path) const {
  // A file that the build generates had no real path when the table was made.
  const Source *Found = sourceAt(realPath(Path));
  return Found ? Found : sourceAt(Path);
}

const Database::Source *Database::nearest(StringRef Path, Language Lang) const {
  const std::string Real = realPath(Path);
  const StringRef Stem = path::stem(Real);
  const StringRef Folder = path::parent_path(Real);
  const Source *Best = nullptr;
  std::tuple<size_t, bool, bool> BestLikeness;
  for (const StringRef Other : llvm::make_first_range(Table.ForGpu)) {
    const std::tuple Likeness(commonDepth(Real, Other),
                              Stem == path::stem(Other),
                              Folder == path::parent_path(Other));
    if (const Source *Candidate =
            !Best || Likeness > BestLikeness ? sourceAt(Other) : nullptr;
        Candidate && Candidate->Lang == Lang && !Candidate->Commands.empty()) {
      Best = Candidate;
      BestLikeness = Likeness;
    }
  }
  return Best;
}

} // namespace warplint
