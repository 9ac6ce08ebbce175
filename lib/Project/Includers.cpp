#include "Includers.h"

#include "Scan/Contents.h"
#include "warplint/Core/FileKinds.h"
#include "warplint/Support/Folders.h"
#include "warplint/Support/Paths.h"
#include "warplint/Support/SourceText.h"
#include "warplint/Support/TextFiles.h"

#include "clang/Basic/TokenKinds.h"
#include "clang/Lex/DependencyDirectivesScanner.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace warplint {
namespace {

using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// The header names, in every branch of every `#if`.
std::vector<std::string> includesIn(StringRef Text) {
  namespace directives = clang::dependency_directives_scan;
  llvm::SmallVector<directives::Token> Tokens;
  llvm::SmallVector<directives::Directive> Directives;
  std::vector<std::string> Names;
  if (clang::scanSourceForDependencyDirectives(Text, Tokens, Directives))
    return Names;
  for (const directives::Directive &Line : Directives)
    for (const directives::Token &Each : Line.Tokens)
      if (Line.Kind == directives::pp_include &&
          Each.is(clang::tok::header_name))
        Names.emplace_back(Text.slice(Each.Offset + 1, Each.getEnd() - 1));
  return Names;
}

} // namespace

const IncluderFinder::Scan &IncluderFinder::read(const std::string &Path) {
  auto [Entry, IsNew] = Scans.try_emplace(Path);
  Scan &Read = Entry->second;
  if (!IsNew)
    return Read;
  Read.Text = expectedToOptional(readText(Path)).value_or("");
  endLinesWithFeeds(Read.Text);
  Read.Includes = includesIn(Read.Text);
  return Read;
}

const IncluderFinder::Closure &
IncluderFinder::closureOf(const std::string &Source) {
  auto [Entry, IsNew] = Closures.try_emplace(Source);
  Closure &All = Entry->second;
  if (!IsNew)
    return All;
  std::optional<std::vector<std::string>> Folders = FoldersOf(Source);
  if (!Folders)
    return All;
  // The first is the folder of the file that is being read.
  Folders->emplace(Folders->begin());
  std::vector<std::string> Pending = {Source};
  while (!Pending.empty()) {
    const std::string File = std::move(Pending.back());
    Pending.pop_back();
    Folders->front() = path::parent_path(File).str();
    for (const std::string &Name : read(File).Includes) {
      auto Holder = llvm::find_if(*Folders, [&](const std::string &Folder) {
        return fs::is_regular_file(absolutePath(Name, Folder));
      });
      if (Holder == Folders->end())
        All.NotFound.insert(Name);
      else if (std::string Real = realPath(absolutePath(Name, *Holder));
               All.RealPaths.insert(Real).second)
        Pending.push_back(std::move(Real));
    }
  }
  return All;
}

const std::vector<std::string> &
IncluderFinder::sourcesUnder(const std::string &Folder) {
  auto [Entry, IsNew] = SourcesByFolder.try_emplace(Folder);
  std::vector<std::string> &Sources = Entry->second;
  if (IsNew)
    llvm::copy_if(filesUnder(Folder), std::back_inserter(Sources),
                  [](const std::string &Path) {
                    return languageOfName(Path)
                               ? !isHeaderName(Path)
                               : isHostSourceName(Path) &&
                                     scan::contentsOf(Path,
                                                      scan::readForScan(Path))
                                         .Code.has_value();
                  });
  return Sources;
}

std::vector<Includer>
IncluderFinder::select(const std::vector<std::string> &Sources,
                       const std::string &Header) {
  const std::string Real = realPath(Header);
  std::vector<Includer> Found;
  for (const std::string &Source : Sources) {
    const Closure &Included = closureOf(Source);
    if (Included.RealPaths.contains(Real)) {
      Found.push_back({Source});
      continue;
    }
    for (const std::string &Name : Included.NotFound)
      if (StringRef Folder = Header; Folder.consume_back("/" + Name)) {
        Found.push_back({Source, Folder.str()});
        break;
      }
  }

  // A file that names the header's kernels most likely launches them.
  const scan::Names Kernels =
      scan::contentsOf(Header, read(Header).Text).Kernels;
  std::map<std::string, std::tuple<size_t, bool, bool, size_t>> Promise;
  for (const Includer &Each : Found) {
    const StringRef Text = read(Each.Path).Text;
    Promise[Each.Path] = {
        llvm::count_if(Kernels,
                       [&](StringRef Name) { return Text.contains(Name); }),
        Each.ImpliedDir.empty(), path::stem(Each.Path) == path::stem(Header),
        commonDepth(Each.Path, Header)};
  }
  std::ranges::stable_sort(Found, std::greater(), [&](const Includer &Each) {
    return Promise[Each.Path];
  });
  return Found;
}

std::vector<Includer> IncluderFinder::find(const std::string &Header,
                                           const Database *Commands) {
  std::vector<Includer> Found;
  if (Commands) {
    std::vector<std::string> Sources;
    for (const Database::Source *Each : Commands->sources())
      Sources.push_back(Each->Path);
    Found = select(Sources, Header);
  }
  StringRef Folder = path::parent_path(Header);
  const std::string Outermost = projectAround(Folder);
  for (; Found.empty() && Folder.size() >= Outermost.size();
       Folder = path::parent_path(Folder))
    Found = select(sourcesUnder(Folder.str()), Header);
  return Found;
}

bool IncluderFinder::isIncludedByAny(const std::string &Header,
                                     const std::set<std::string> &Sources) {
  return !select({Sources.begin(), Sources.end()}, Header).empty();
}

std::optional<Language>
IncluderFinder::deviceLanguage(const std::string &Header) {
  const StringRef Text = read(Header).Text;
  auto Shows = [&](std::initializer_list<StringRef> Marks) {
    return llvm::any_of(Marks,
                        [&](StringRef Mark) { return Text.contains(Mark); });
  };
  if (Shows({"__global__", "__device__", "__shared__", "threadIdx"}))
    return Language::Cuda;
  if (Shows({"__kernel ", "kernel void ", "get_global_id(", "get_local_id("}))
    return Language::OpenCL;
  return std::nullopt;
}

} // namespace warplint
