#include "Database.h"

#include "JsonDatabase.h"
#include "TranslateFlags.h"
#include "warplint/Core/FileKinds.h"
#include "warplint/Support/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace warplint {

using llvm::StringRef;
namespace path = llvm::sys::path;

Database::Database(const clang::tooling::CompilationDatabase &Commands) {
  for (const clang::tooling::CompileCommand &Each :
       Commands.getAllCompileCommands())
    if (!add(Each.Filename, Each.CommandLine, Each.Directory))
      HostCommands.try_emplace(Each.Filename, Each.CommandLine, Each.Directory);
}

llvm::Expected<Database> Database::load(StringRef Path) {
  llvm::Expected<JsonDatabase> Commands = JsonDatabase::load(Path);
  if (!Commands)
    return Commands.takeError();
  return Database(*Commands);
}

bool Database::add(const std::string &File, llvm::ArrayRef<std::string> Command,
                   StringRef Directory) {
  std::optional<Language> Lang = languageOfName(File);
  // Most entries of a large database are host code; spare them the work.
  if (!Lang && llvm::none_of(Command, [](StringRef Word) {
        return Word.starts_with("-x") || Word.starts_with("--x") ||
               Word.starts_with("@") || Word.contains("nvcc") ||
               Word.contains("hipcc");
      }))
    return false;
  llvm::Expected<CompilerFlags> Flags = translateCommand(Command, Directory);
  const std::string Problem = Flags ? "" : toString(Flags.takeError());
  if (Problem.empty() && Flags->Lang)
    Lang = Flags->Lang;
  if (!Problem.empty() && !Lang && llvm::is_contained(Command, "cu"))
    Lang = Language::Cuda;
  if (!Lang)
    return false;
  Source &Known =
      Sources.try_emplace(realPath(File), Source{File, *Lang}).first->second;
  if (!Problem.empty())
    Known.Error = "in its compile command: " + Problem;
  else if (!llvm::is_contained(Known.Commands, *Flags))
    Known.Commands.push_back(std::move(*Flags));
  return true;
}

std::vector<std::string> Database::allPaths() const {
  std::vector<std::string> Paths;
  llvm::append_range(Paths, llvm::make_first_range(HostCommands));
  for (const Source &Each : llvm::make_second_range(Sources))
    Paths.push_back(Each.Path);
  return Paths;
}

std::optional<CompilerFlags>
Database::hostFlagsOf(const std::string &Path) const {
  const auto Found = HostCommands.find(Path);
  if (Found == HostCommands.end())
    return std::nullopt;
  return expectedToOptional(
      translateCommand(Found->second.first, Found->second.second));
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
  auto Found = Sources.find(realPath(Path));
  return Found == Sources.end() ? nullptr : &Found->second;
}

const Database::Source *Database::nearest(StringRef Path, Language Lang) const {
  const std::string Real = realPath(Path);
  const Source *Best = nullptr;
  std::tuple<size_t, bool, bool> BestLikeness;
  for (const auto &[Other, Candidate] : Sources) {
    const std::tuple Likeness(
        commonDepth(Real, Other), path::stem(Real) == path::stem(Other),
        path::parent_path(Real) == path::parent_path(Other));
    if (Candidate.Lang == Lang && !Candidate.Commands.empty() &&
        (!Best || Likeness > BestLikeness)) {
      Best = &Candidate;
      BestLikeness = Likeness;
    }
  }
  return Best;
}

} // namespace warplint
