// Findings and entries are matched as multisets under their file and cause, so
// that a second copy of a known mistake is new, and removing the first of two
// does not make the other new. What is left is matched by the form of its code,
// which a renaming or a move keeps.

#include "warplint/Driver/Baseline.h"

#include "Results/BaselineFile.h"
#include "warplint/Checks/Fingerprints.h"
#include "warplint/Core/FileKinds.h"
#include "warplint/Core/RuleNames.h"
#include "warplint/Report/Printable.h"
#include "warplint/Support/Folders.h"
#include "warplint/Support/Paths.h"
#include "warplint/Support/TextFiles.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <set>

namespace warplint {
namespace {

using llvm::StringRef;
using Entry = Baseline::Entry;
namespace path = llvm::sys::path;

/// A file that does not compile fails the run whatever is accepted.
bool canBeAccepted(const Finding &Found) {
  return Found.Rule != rules::CompileError;
}

/// A finding, and the entry that it has been given.
struct Claim {
  Finding *Found = nullptr;
  Entry Now;
  const Entry *Then = nullptr;

  bool hasMore() const {
    return !Then->Forms.empty() && Now.Forms.size() > Then->Forms.size();
  }
  bool isKnown() const {
    // The release that wrote no forms also hid these as notes.
    const bool WasPromoted =
        Then && Then->Forms.empty() && Now.Level == Severity::Warning &&
        llvm::is_contained(
            std::initializer_list<StringRef>{rules::DivergentBarrier,
                                             rules::InvalidLaunch,
                                             rules::RegisterSpill},
            StringRef(Now.Rule));
    return Then && (Now.Level <= Then->Level || WasPromoted) &&
           Now.Measure <= Then->Measure && !hasMore();
  }
};

/// How a finding may have changed and still be an entry's.
enum class Likeness { Same, InMovedFile, Renamed, Moved };

std::string describeWorsening(const Claim &Pair) {
  if (Pair.hasMore())
    return fmt::format(
        "worse than in the baseline: it occurs {} times, and did {}",
        Pair.Now.Forms.size(), Pair.Then->Forms.size());
  return "worse than in the baseline, which has " +
         (Pair.Then->Message.empty() || Pair.Then->Message == Pair.Now.Message
              ? fmt::format("a {} of measure {}, against {} now",
                            nameOf(Pair.Then->Level), Pair.Then->Measure,
                            Pair.Now.Measure)
              : fmt::format("the {} \"{}\"", nameOf(Pair.Then->Level),
                            Pair.Then->Message));
}

} // namespace

Baseline::Baseline(std::string Folder)
    : WorkingDir(std::move(Folder)),
      Root(folderHolding(".git", WorkingDir).value_or(WorkingDir)) {}

std::string Baseline::nameOfFile(const std::string &Path) const {
  const std::string Whole = absolutePath(Path, WorkingDir);
  std::optional<StringRef> Rest = pathUnder(Whole, Root);
  if (!Rest)
    if (const auto Other = folderHolding(".git", path::parent_path(Whole)))
      Rest = pathUnder(Whole, *Other);
  return printable(Rest.value_or(path::filename(Whole)));
}

Entry Baseline::entryFor(const Finding &Found, const Results &All) const {
  Entry Made{nameOfFile(Found.Origin.value_or(Found.Where).File),
             printable(Found.Rule),
             printable(causeOf(Found.Fingerprint)),
             Found.Level,
             std::round(Found.Measure * 1000) / 1000,
             printable(withoutPlaces(Found.Message))};
  for (const Occurrence &Each : Found.Occurrences)
    Made.Forms.push_back(printable(Each.Form));
  llvm::sort(Made.Forms);
  for (const KernelProfile &Kernel : All.Kernels)
    if (Made.Kernel.empty() && Kernel.Where.File == Found.Where.File &&
        llvm::is_contained(Found.Kernels, Kernel.Id))
      Made.Kernel = printable(Kernel.Name);
  return Made;
}

/// Whether the entry's file is gone, or no longer names its kernel.
bool Baseline::hasLeft(const Entry &Old) const {
  const std::optional<std::string> Text =
      expectedToOptional(readText(Root + "/" + Old.File));
  return !Text || !StringRef(*Text).contains(Old.Kernel);
}

llvm::Error Baseline::load(StringRef Path) {
  llvm::Expected<std::string> Text = readText(Path);
  if (!Text)
    return Text.takeError();
  if (llvm::Error Problem = parseBaseline(*Text).moveInto(Entries))
    return llvm::createStringError(Path + ": " + toString(std::move(Problem)));
  return llvm::Error::success();
}

void Baseline::record(const Results &All) {
  std::set<std::string> Unknown;
  for (const FileResult &File : All.Files)
    if (File.State == Status::Failed || File.isCutShort())
      Unknown.insert(nameOfFile(File.Path));
  // A kernel that was not analysed may run code of any header.
  const bool IsCutShort =
      llvm::any_of(All.Files, std::mem_fn(&FileResult::isCutShort));
  std::erase_if(Entries, [&](const Entry &Old) {
    return !Unknown.contains(Old.File) &&
           !(IsCutShort && isHeaderName(Old.File));
  });
  std::multiset<std::pair<std::string, std::string>> Kept;
  for (const Entry &Old : Entries)
    Kept.emplace(Old.File, Old.Fingerprint);
  for (const Finding &Found :
       llvm::make_filter_range(All.Findings, canBeAccepted)) {
    Entry Now = entryFor(Found, All);
    if (!Kept.extract({Now.File, Now.Fingerprint}))
      Entries.push_back(std::move(Now));
  }
  llvm::sort(Entries);
}

Baseline::MatchCounts Baseline::filter(Results &All) const {
  // The mildest entries and the worst findings go first, so that each finding
  // takes the least entry that covers it.
  std::vector<const Entry *> InOrder;
  llvm::append_range(InOrder, llvm::make_pointer_range(Entries));
  std::ranges::sort(InOrder, {}, [](const Entry *E) {
    return std::tuple(E->Measure, E->Level, E->Forms.size(), E);
  });
  std::map<std::string, std::vector<const Entry *>> ByCause;
  std::map<std::string, std::vector<const Entry *>> ByForm;
  for (const Entry *Each : InOrder) {
    ByCause[Each->Fingerprint].push_back(Each);
    for (const std::string &Form : Each->Forms)
      ByForm[Form].push_back(Each);
  }
  std::vector<Claim> Claims;
  for (Finding &Found : llvm::make_filter_range(All.Findings, canBeAccepted))
    Claims.push_back({&Found, entryFor(Found, All)});
  std::ranges::sort(Claims, {}, [](const Claim &C) {
    return std::tuple(-C.Now.Measure, -static_cast<int>(C.Now.Level),
                      -std::ssize(C.Now.Forms), C.Found);
  });

  std::set<std::string> Analysed;
  std::set<std::string> Sources;
  for (const FileResult &File : All.Files)
    if (File.State == Status::Ok && !File.isCutShort()) {
      Analysed.insert(nameOfFile(File.Path));
      if (!isHeaderName(File.Path))
        Sources.insert(nameOfFile(File.Path));
    }
  const auto Fits = [&](const Entry &Now, const Entry &Old, Likeness How) {
    if (How >= Likeness::Renamed &&
        !std::ranges::includes(Old.Forms, Now.Forms))
      return false;
    if (How == Likeness::InMovedFile)
      return !llvm::sys::fs::exists(Root + "/" + Old.File);
    return How == Likeness::Moved ? Analysed.contains(Old.File) || hasLeft(Old)
                                  : Old.File == Now.File;
  };

  std::map<const Entry *, const Finding *> Taken;
  auto Match = [&](Likeness How, bool MustCover) {
    for (Claim &Each : Claims) {
      if (Each.Then || (How >= Likeness::Renamed && Each.Now.Forms.empty()))
        continue;
      const auto &List = How >= Likeness::Renamed
                             ? ByForm[Each.Now.Forms.front()]
                             : ByCause[Each.Now.Fingerprint];
      const auto Fit = llvm::find_if(List, [&](const Entry *Old) {
        // An older release had one finding in a helper for all its callers.
        const auto Owner = Taken.find(Old);
        const bool IsFree = Owner == Taken.end() ||
                            (Old->Forms.empty() && Each.Found->Origin &&
                             Owner->second->Origin == Each.Found->Origin);
        return IsFree && Fits(Each.Now, *Old, How) &&
               (!MustCover || Claim{Each.Found, Each.Now, Old}.isKnown());
      });
      if (Fit != List.end())
        Taken[Each.Then = *Fit] = Each.Found;
    }
  };
  for (const Likeness How : {Likeness::Same, Likeness::InMovedFile,
                             Likeness::Renamed, Likeness::Moved})
    for (const bool MustCover : {true, false})
      Match(How, MustCover);

  MatchCounts Counts;
  Counts.NumGone = llvm::count_if(Entries, [&](const Entry &Old) {
    return !Taken.contains(&Old) && Sources.contains(Old.File);
  });

  std::set<const Finding *> Known;
  for (const Claim &Each : Claims) {
    if (Each.isKnown())
      Known.insert(Each.Found);
    else if (Each.Then)
      Each.Found->Notes.push_back({describeWorsening(Each)});
  }
  std::vector<Finding> Left;
  for (Finding &Found : All.Findings)
    if (!Known.contains(&Found))
      Left.push_back(std::move(Found));
  All.Findings = std::move(Left);
  Counts.NumKnown = Known.size();
  return Counts;
}

std::string Baseline::str() const { return printBaseline(Entries); }

} // namespace warplint
