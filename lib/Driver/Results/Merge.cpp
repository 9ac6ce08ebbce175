// Merging is commutative and associative, which is why shards that are merged
// give the bytes of a single run. So nothing here may depend on which part came
// first: where parts disagree, their content decides.

#include "warplint/Driver/Merge.h"

#include "Results/KernelIds.h"
#include "warplint/Checks/Fingerprints.h"
#include "warplint/Report/Json.h"

#include "llvm/ADT/STLExtras.h"

#include <list>
#include <set>
#include <tuple>

namespace warplint {
namespace {

using KernelList = std::vector<KernelProfile *>;

/// A total order on entries whose ids are plain.
bool comesBefore(const KernelProfile *A, const KernelProfile *B) {
  auto KeyOf = [](const KernelProfile *Kernel) {
    return std::tuple(Kernel->Id, Kernel->Launched ? Kernel->Launched->Where
                                                   : std::nullopt);
  };
  if (A == B || KeyOf(A) != KeyOf(B))
    return KeyOf(A) < KeyOf(B);
  return toJson({.Kernels = {*A}}) < toJson({.Kernels = {*B}});
}

/// The entries under each key: in the order of the parts if all that have any
/// agree, and else sorted.
template <typename Key>
void unite(std::map<Key, KernelList> &All,
           const std::map<Key, KernelList> &Part) {
  for (const auto &[Name, List] : Part) {
    KernelList &Known = All.try_emplace(Name, List).first->second;
    if (Known == List)
      continue;
    for (KernelProfile *Kernel : List)
      if (!llvm::is_contained(Known, Kernel))
        Known.push_back(Kernel);
    std::ranges::sort(Known, comesBefore);
  }
}

class KernelSet {
public:
  using EntriesById = std::map<std::string, KernelProfile *>;

  /// Returns the entry that each of the part's ids now stands for.
  EntriesById addPart(std::vector<KernelProfile> Part) {
    EntriesById Entries;
    std::map<Span, KernelList> Places;
    std::map<unsigned, KernelList> ByNumber;
    for (KernelProfile &Kernel : Part) {
      KernelProfile *&Entry = Entries[Kernel.Id];
      const unsigned Number = takeIdNumber(Kernel.Id);
      std::list<KernelProfile> &Namesakes = Distinct[Kernel.Id];
      const auto Same = llvm::find(Namesakes, Kernel);
      Entry = Same != Namesakes.end()
                  ? &*Same
                  : &Namesakes.emplace_back(std::move(Kernel));
      if (llvm::is_contained(Places[Entry->Where], Entry))
        continue;
      Places[Entry->Where].push_back(Entry);
      ByNumber[Number].push_back(Entry);
    }
    std::map<std::string, KernelList> Ids;
    for (const auto &[Number, List] : ByNumber)
      for (KernelProfile *Entry : List)
        Ids[Entry->Id].push_back(Entry);
    unite(ByPlace, Places);
    unite(ByPlainId, Ids);
    return Entries;
  }

  /// Gives the entries their final ids. No part may follow.
  void number() {
    for (const auto &[Id, List] : ByPlainId)
      for (auto [Index, Entry] : llvm::enumerate(List))
        addIdNumber(Entry->Id, Index + 1);
  }

  std::vector<KernelProfile> take() {
    std::vector<KernelProfile> All;
    for (const auto &[Where, List] : ByPlace)
      for (KernelProfile *Entry : List)
        All.push_back(std::move(*Entry));
    return All;
  }

private:
  std::map<std::string, std::list<KernelProfile>> Distinct;
  std::map<Span, KernelList> ByPlace;
  std::map<std::string, KernelList> ByPlainId;
};

class FindingSet {
public:
  void addPart(std::vector<Finding> Part) {
    // The findings of one part are distinct, even if their keys are not.
    std::map<Key, size_t> Counts;
    for (Finding &Found : Part) {
      Found.Fingerprint = causeOf(Found.Fingerprint).str();
      const Key Cause{Found.Where, Found.Rule,
                      Found.Fingerprint.empty() ? Found.Message
                                                : Found.Fingerprint};
      std::vector<Finding> &Known = ByCause[Cause];
      if (const size_t Index = Counts[Cause]++; Index < Known.size())
        absorb(Known[Index], std::move(Found));
      else
        Known.push_back(std::move(Found));
    }
  }

  std::vector<Finding> take() {
    std::vector<Finding> All;
    for (auto &[Cause, Known] : ByCause)
      llvm::move(Known, std::back_inserter(All));
    std::ranges::stable_sort(All, {}, [](const Finding &Found) {
      return std::tie(Found.Where, Found.Rule, Found.Message);
    });
    for (Finding &Found : All) {
      llvm::sort(Found.Kernels);
      Found.Kernels.erase(llvm::unique(Found.Kernels), Found.Kernels.end());
    }
    numberFingerprints(All);
    return All;
  }

private:
  using Key = std::tuple<Span, std::string, std::string>;

  static void absorb(Finding &Kept, Finding Other) {
    llvm::append_range(Kept.Kernels, Other.Kernels);
    Other.Kernels = Kept.Kernels;
    Kept.addOccurrences(Other.Occurrences);
    Other.Occurrences = Kept.Occurrences;
    Other.Measure = Kept.Measure = std::max(Kept.Measure, Other.Measure);
    // A fix is safe only if it is so for every file that sees it.
    const auto RankOf = [](const Finding &Found) {
      return std::tuple(Found.Level,
                        llvm::none_of(Found.Fixes, std::mem_fn(&Fix::Safe)),
                        Found.rank());
    };
    if (RankOf(Other) > RankOf(Kept) ||
        (RankOf(Other) == RankOf(Kept) && Other != Kept &&
         toJson({.Findings = {Other}}) < toJson({.Findings = {Kept}})))
      Kept = std::move(Other);
  }

  std::map<Key, std::vector<Finding>> ByCause;
};

/// A file that several reports name keeps its worst state. Of its kernels,
/// those are left out that no report holds.
void mergeFile(FileResult &Kept, const FileResult &Other) {
  if (std::tie(Other.State, Other.Error) > std::tie(Kept.State, Kept.Error))
    std::tie(Kept.State, Kept.Error) = std::tie(Other.State, Other.Error);
  Kept.TimedOut |= Other.TimedOut;
  const std::set<KernelName> Missing(Other.LeftOut.begin(),
                                     Other.LeftOut.end());
  std::erase_if(Kept.LeftOut, [&](const KernelName &Kernel) {
    return !Missing.contains(Kernel);
  });
  std::set<InferredArch> Archs(Kept.InferredArchs.begin(),
                               Kept.InferredArchs.end());
  Archs.insert(Other.InferredArchs.begin(), Other.InferredArchs.end());
  Kept.InferredArchs.assign(Archs.begin(), Archs.end());
}

std::vector<FileResult> mergeFiles(llvm::ArrayRef<Results> Parts) {
  std::map<std::string, FileResult> ByPath;
  for (const Results &Part : Parts)
    for (const FileResult &File : Part.Files)
      mergeFile(ByPath.try_emplace(File.Path, File).first->second, File);
  const auto Files = llvm::make_second_range(ByPath);
  return {Files.begin(), Files.end()};
}

/// A header's template was not skipped if some other file instantiates it.
/// Where the header itself was an input, its entry explains that file's state.
void dropSkippedIfAnalysed(std::vector<Results> &Parts) {
  const auto IsUninstantiated = [](const KernelProfile &Kernel) {
    return Kernel.State == Status::Skipped && Kernel.Mangled.empty();
  };
  std::set<Span> Instantiated;
  for (const Results &Part : Parts)
    for (const KernelProfile &Kernel : Part.Kernels)
      if (!IsUninstantiated(Kernel))
        Instantiated.insert(Kernel.Where);
  for (Results &Part : Parts) {
    std::set<std::string> Dropped;
    std::erase_if(Part.Kernels, [&](const KernelProfile &Kernel) {
      if (!IsUninstantiated(Kernel) || !Instantiated.contains(Kernel.Where) ||
          llvm::any_of(Part.Files, [&](const FileResult &File) {
            return File.Path == Kernel.Where.File;
          }))
        return false;
      Dropped.insert(Kernel.Id);
      return true;
    });
    const auto IsDropped = [&](const std::string &Id) {
      return Dropped.contains(Id);
    };
    std::erase_if(Part.Findings, [&](const Finding &Found) {
      return !Found.Kernels.empty() && llvm::all_of(Found.Kernels, IsDropped);
    });
    for (Finding &Found : Part.Findings)
      std::erase_if(Found.Kernels, IsDropped);
  }
}

} // namespace

Results mergeResults(std::vector<Results> Parts) {
  dropSkippedIfAnalysed(Parts);
  KernelSet Kernels;
  std::vector<KernelSet::EntriesById> Entries;
  Entries.reserve(Parts.size());
  for (Results &Part : Parts)
    Entries.push_back(Kernels.addPart(std::move(Part.Kernels)));
  Kernels.number();

  FindingSet Findings;
  for (auto [Part, ById] : llvm::zip_equal(Parts, Entries)) {
    for (Finding &Found : Part.Findings)
      for (std::string &Id : Found.Kernels)
        if (const auto Entry = ById.find(Id); Entry != ById.end())
          Id = Entry->second->Id;
    Findings.addPart(std::move(Part.Findings));
  }
  const auto Folders = llvm::map_range(Parts, std::mem_fn(&Results::Folder));
  return {mergeFiles(Parts), Kernels.take(), Findings.take(),
          !Parts.empty() && llvm::all_equal(Folders) ? Parts[0].Folder : ""};
}

void rankFindings(std::vector<Finding> &Findings) {
  std::ranges::stable_sort(Findings, std::greater(), &Finding::rank);
}

} // namespace warplint
