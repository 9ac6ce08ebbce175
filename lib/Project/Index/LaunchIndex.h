// Finds the files of a project that may launch the kernels of one file. It goes
// by names, and only picks what the front end then reads.
//
// Where several files define a name, a mention belongs to those nearest to it
// in the tree of folders.

#ifndef WARPLINT_PROJECT_INDEX_LAUNCHINDEX_H
#define WARPLINT_PROJECT_INDEX_LAUNCHINDEX_H

#include "Index/WordIndex.h"
#include "Scan/Contents.h"

#include <functional>
#include <map>

namespace warplint {

struct ScannedFile {
  std::string Path;
  scan::Outline Outline;
  scan::Contents Contents;
  size_t NumBytes = 0;

  static ScannedFile of(const std::string &Path, const std::string &Text);
  /// In its code and in its strings.
  scan::Names allKernels() const;
  /// Whether no other file can say more of its launches.
  bool isWholeProgram() const;
};

/// Files to be read as one program.
struct HostGroup {
  std::vector<std::string> Files;
  /// What they call and do not define.
  std::set<std::string> Launchers;
  /// The language whose runtime they use.
  std::optional<Language> Runtime;
  /// Only their device variables are of use.
  bool SkipsLaunches = false;
};

class LaunchIndex {
public:
  /// \p Paths are sorted. \p IsBuilt tells the source files that count.
  LaunchIndex(const std::vector<std::string> &Paths,
              std::function<bool(const std::string &)> IsBuilt,
              const Store *Cache, const std::string &Key);

  /// The nearest first.
  std::vector<const HostGroup *> hostsOf(const ScannedFile &File);
  /// The source files that include \p Path, at any depth.
  std::vector<std::string> includersOf(const std::string &Path);

private:
  using Paths = std::set<std::string>;
  using Test = llvm::function_ref<bool(const ScannedFile &)>;

  const ScannedFile &scanOf(const std::string &Path);
  std::optional<std::string> resolve(llvm::StringRef Include,
                                     const std::string &From);
  /// \p File, and the project's files that it includes.
  std::vector<const ScannedFile *> closureOf(const ScannedFile &File);
  bool anyIn(const std::string &Unit, Test Holds);
  /// The source files through which those of \p Candidates that mention what \p
  /// Owner defines are compiled.
  Paths unitsNaming(const std::string &Name, const std::string &Owner,
                    llvm::ArrayRef<std::string> Candidates, Test Mentions,
                    Test Defines);
  Paths callersOf(const ScannedFile &File, const scan::Names &Functions);
  Paths launchersOfKernels(const ScannedFile &File);
  Paths calleesOf(const std::string &Unit);
  Paths fillersOfDeviceMembers(const ScannedFile &File);
  const HostGroup &groupAround(const std::string &Seed);

  WordIndex Words;
  std::function<bool(const std::string &)> IsBuilt;
  /// Filled when it is first needed.
  std::multimap<llvm::StringRef, llvm::StringRef> ByFileName;
  std::map<std::string, ScannedFile> Scans;
  std::map<std::string, std::vector<std::string>> Includers;
  std::map<std::string, HostGroup> Groups;
  std::map<std::string, HostGroup> Fillers;
};

} // namespace warplint

#endif
