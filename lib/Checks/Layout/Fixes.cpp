// A layout that the search likes is tried on the edited source, together with
// the fixes that were taken before it. It is offered if it pays there, and is
// safe if what we saw holds for every build and every execution. Arrays that no
// kernel has in common are tried in one parse.

#include "Layout/Fixes.h"

#include "Layout/Edits.h"
#include "Phrases.h"
#include "warplint/Core/FileKinds.h"
#include "warplint/Hardware/Occupancy.h"

#include <deque>
#include <list>
#include <set>

namespace warplint {
namespace {

/// The state of one array over all kernels that use it.
struct Verdict {
  double Wavefronts = 0;
  double Excess = 0;
  double WorstDegree = 1;
  bool Exact = true;

  explicit Verdict(llvm::ArrayRef<ArrayUse> Uses) {
    for (const ArrayUse &Use : Uses) {
      const KernelProfile &Kernel = Use.Kernel->Profile;
      Exact &= Kernel.State == Status::Ok &&
               Kernel.Launched->Source != LaunchSource::Assumed;
      for (const Access *A : Use.Accesses) {
        Exact &= A->Sureness == Certainty::Exact;
        if (!A->WorstRequest)
          continue;
        Wavefronts += *A->Transactions * A->Detail.Weight;
        Excess += (*A->Transactions - *A->Ideal) * A->Detail.Weight;
        WorstDegree = std::max(
            WorstDegree, static_cast<double>(A->WorstRequest->Transactions) /
                             A->WorstRequest->Ideal);
      }
    }
  }
};

/// The array's uses in the edited source, in the same order. Empty if a kernel
/// has suffered from the edit.
std::vector<ArrayUse> usesIn(llvm::ArrayRef<KernelProfile> Edited,
                             llvm::ArrayRef<ArrayUse> Uses) {
  std::vector<ArrayUse> After;
  for (const ArrayUse &Use : Uses) {
    const KernelProfile &Old = Use.Kernel->Profile;
    const auto *New = llvm::find_if(
        Edited, [&](const KernelProfile &P) { return P.Id == Old.Id; });
    if (New == Edited.end() || New->State != Old.State)
      return {};
    ArrayUse &Now = After.emplace_back(ArrayUse{Use.Kernel, Use.Array});
    for (const Access &A : New->Accesses)
      if (A.Detail.ArraySymbol == Use.Array->Symbol)
        Now.Accesses.push_back(&A);
  }
  return After;
}

/// Calls \p Visit on each access and what became of it. Edits keep the lines,
/// and the order within each.
void forEachPair(
    llvm::ArrayRef<ArrayUse> Before, llvm::ArrayRef<ArrayUse> After,
    llvm::function_ref<void(const Access &, const Access &)> Visit) {
  for (auto [Old, New] : llvm::zip(Before, After)) {
    std::multimap<std::pair<unsigned, AccessOp>, const Access *> Left;
    for (const Access *A : New.Accesses)
      Left.emplace(std::pair(A->Where.Line, A->Op), A);
    for (const Access *A : Old.Accesses)
      if (auto [First, Last] = Left.equal_range({A->Where.Line, A->Op});
          First != Last)
        Visit(*A, *Left.extract(First).mapped());
  }
}

/// A fix, and what it makes of each access, by place.
struct Repair {
  Fix Remedy;
  std::map<Span, RepairedAccess> Accesses;
};

const KernelProfile *profileOf(const ArrayUse &Use,
                               llvm::ArrayRef<KernelProfile> All) {
  const auto *Found = llvm::find_if(All, [&](const KernelProfile &P) {
    return P.Id == Use.Kernel->Profile.Id;
  });
  return Found == All.end() || !Found->Regs ? nullptr : Found;
}

/// Why no edit of the array may be applied unasked, whatever the layout.
std::string whyUnsafe(llvm::ArrayRef<ArrayUse> Uses) {
  for (const ArrayUse &Use : Uses) {
    const SharedArray &Array = *Use.Array;
    if (Array.LayoutSeenAt)
      return fmt::format(
          "line {} sees the array's layout, so check its pitch by hand",
          Array.LayoutSeenAt->Line);
    if (!Array.VariesBecause.empty())
      return Array.VariesBecause + ", so check it there by hand";
    const bool HasOtherLaunches =
        Use.Kernel->Profile.Launched->Source == LaunchSource::Assumed ||
        isHeaderName(Array.Where.File);
    for (const SharedArray::Use &Each : Array.Uses)
      if (HasOtherLaunches && Each.HasFixedRow)
        return fmt::format("in a larger block, line {} may index past the end "
                           "of a row, so check it by hand",
                           Each.Indices.back().Line);
  }
  return "";
}

/// An index such as that of `tile[0][i]` may run on into the next rows, which
/// works only while the layout stays.
std::string whyRowsMayOverrun(const SharedArray &Array,
                              const KernelProfile &Edited) {
  for (const SubscriptRange &Index : Edited.Subscripts)
    if (Index.ArraySymbol == Array.Symbol &&
        Index.Dimension < Array.Extents.size() &&
        Index.Highest.value_or(UINT64_MAX) >= Array.Extents[Index.Dimension])
      return fmt::format(
          "line {} {} past the end of a row, so check its pitch by hand",
          Index.Where.Line, Index.Highest ? "can index" : "may index");
  return "";
}

class FixFinder {
public:
  FixFinder(llvm::ArrayRef<CheckedKernel> Kernels, const FixVerifier &Verifier)
      : Kernels(Kernels), Verifier(Verifier) {}

  /// By declaration. Where arrays share a kernel, the earlier goes first.
  std::map<Span, Repair> find(llvm::ArrayRef<Span> Declarations) {
    std::list<Search> Open;
    for (const Span &Each : Declarations)
      if (std::vector<ArrayUse> Uses = findUses(Each, Kernels); !Uses.empty())
        Open.push_back({Each, Uses, candidatesFor(Uses)});
    std::map<Span, Repair> Found;
    const auto IsOver = [](const Search &Each) { return Each.Left.empty(); };
    for (Open.remove_if(IsOver); !Open.empty(); Open.remove_if(IsOver)) {
      std::set<const CheckedKernel *> Busy;
      std::vector<Search *> Round;
      for (Search &Each : Open) {
        const size_t NumBusy = Busy.size();
        for (const ArrayUse &Use : Each.Uses)
          Busy.insert(Use.Kernel);
        if (Busy.size() == NumBusy + Each.Uses.size() || Round.empty())
          Round.push_back(&Each);
      }
      tryTogether(Round, Found);
    }
    return Found;
  }

private:
  using Candidates = std::deque<std::pair<Layout, std::vector<Edit>>>;

  struct Search {
    Span Declaration;
    std::vector<ArrayUse> Uses;
    /// The best first.
    Candidates Left;
  };

  Candidates candidatesFor(llvm::ArrayRef<ArrayUse> Uses) const {
    const SharedArray &Array = *Uses.front().Array;
    // A swizzle rewrites every index, so it needs to know them all.
    const bool KnowsIndices = llvm::all_of(Uses, [](const ArrayUse &Use) {
      return !Use.Array->LayoutSeenAt &&
             llvm::all_of(Use.Array->Uses,
                          [](const auto &Each) { return Each.Rewritable; });
    });
    Candidates All;
    for (const Layout &To :
         searchLayouts(Uses, {Array.LastExtent.has_value(), KnowsIndices}))
      if (std::vector<Edit> Edits = To.Padding != 0
                                        ? padRows(Array, To.Padding)
                                        : swizzleIndices(Uses, To, Verifier);
          !Edits.empty())
        All.emplace_back(To, std::move(Edits));
    return All;
  }

  /// Tries the first candidate of each.
  void tryTogether(llvm::ArrayRef<Search *> Round,
                   std::map<Span, Repair> &Found) {
    std::vector<Edit> Together = Taken;
    std::vector<std::string> Names;
    for (const Search *Each : Round) {
      llvm::append_range(Together, Each->Left.front().second);
      for (const ArrayUse &Use : Each->Uses)
        Names.push_back(Use.Kernel->Profile.Name);
    }
    const std::vector<KernelProfile> Edited =
        Verifier.profileWith(Together, FixVerifier::Wanted::Subscripts, Names);
    // One edit that overlaps another spoils them all.
    if (Edited.empty() && Round.size() > 1) {
      tryTogether(Round.take_front(Round.size() / 2), Found);
      return tryTogether(Round.drop_front(Round.size() / 2), Found);
    }
    for (Search *Each : Round) {
      auto [To, Edits] = std::move(Each->Left.front());
      Each->Left.pop_front();
      if (std::optional<Repair> Confirmed =
              confirm(Each->Uses, To, std::move(Edits), Edited)) {
        Found.emplace(Each->Declaration, std::move(*Confirmed));
        Each->Left.clear();
      }
    }
  }

  /// The kernel before the edit in hand, with figures that compare with those
  /// after it.
  const KernelProfile *before(const ArrayUse &Use) {
    if (const auto Fixed = Current.find(Use.Kernel); Fixed != Current.end())
      return &Fixed->second;
    if (Use.Kernel->Profile.Regs &&
        Use.Kernel->Profile.Regs->Source != RegisterSource::Nvcc)
      return &Use.Kernel->Profile;
    if (Unedited.empty())
      Unedited = Verifier.profileWith({}, FixVerifier::Wanted::Subscripts);
    return profileOf(Use, Unedited);
  }

  /// Whether as many blocks fit as before any fix. The compiler's own count of
  /// registers, if there is one, grows by what the estimate does.
  static bool keepsBlocks(const ArrayUse &Use, const KernelProfile &Was,
                          const KernelProfile &Is) {
    const KernelProfile &Real = Use.Kernel->Profile;
    std::optional<BlockResources> Block = resourcesOf(Is);
    if (!Block || !Real.Occupied || Is.SpillStoreBytes > Was.SpillStoreBytes ||
        Is.StaticSharedBytes > mostStaticBytes(*Use.Kernel))
      return false;
    if (Real.Regs->Source == RegisterSource::Nvcc)
      Block->RegistersPerThread = Real.Regs->Count +
                                  std::max(Is.Regs->Count, Was.Regs->Count) -
                                  Was.Regs->Count;
    return computeOccupancy(Use.Kernel->GPU, *Block).BlocksPerSM >=
           Real.Occupied->BlocksPerSM;
  }

  /// With the instructions and the registers that the edit adds.
  static bool isSlower(const KernelProfile &Was, const KernelProfile &Is) {
    return Was.Time && Is.Time &&
           Is.Time->PerBlock.Microseconds > Was.Time->PerBlock.Microseconds;
  }

  /// Whether the registers that a swizzle adds would cost a block somewhere in
  /// the range of the estimate.
  static bool risksBlock(const ArrayUse &Use, const KernelProfile &Was,
                         const KernelProfile &Is) {
    if (Is.Regs->Count <= Was.Regs->Count ||
        Use.Kernel->Profile.Regs->Source != RegisterSource::Estimate)
      return false;
    BlockResources Block = resourcesOf(Is).value_or(BlockResources());
    const auto BlocksWith = [&](unsigned Count) {
      Block.RegistersPerThread = Count;
      return computeOccupancy(Use.Kernel->GPU, Block).BlocksPerSM;
    };
    return BlocksWith(Is.Regs->High) < BlocksWith(Was.Regs->High);
  }

  std::optional<Repair> confirm(llvm::ArrayRef<ArrayUse> Uses, const Layout &To,
                                std::vector<Edit> Edits,
                                llvm::ArrayRef<KernelProfile> Edited) {
    const std::vector<ArrayUse> After = usesIn(Edited, Uses);
    if (After.empty())
      return std::nullopt;

    std::string Caveat = whyUnsafe(Uses);
    uint64_t MoreBytes = 0;
    for (const ArrayUse &Use : Uses) {
      const KernelProfile *Was = before(Use);
      const KernelProfile *Is = profileOf(Use, Edited);
      if (!Was || !Is || !keepsBlocks(Use, *Was, *Is) || isSlower(*Was, *Is))
        return std::nullopt;
      MoreBytes =
          std::max(MoreBytes, *Is->StaticSharedBytes - *Was->StaticSharedBytes);
      if (Caveat.empty())
        Caveat = whyRowsMayOverrun(*Use.Array, *Is);
      if (Caveat.empty() && To.Padding != 0 &&
          !Was->Launched->DynamicSharedBytes)
        Caveat = "a launch of unknown size may then pass the limit, so check "
                 "it by hand";
      if (Caveat.empty() && Is->State != Status::Ok)
        Caveat = "the kernel was only partly analysed, so check it by hand";
      if (Caveat.empty() && To.Padding == 0 && risksBlock(Use, *Was, *Is))
        Caveat = "it takes more registers, which may cost a resident block, so "
                 "check it with --exact";
    }
    if (Caveat.empty() && !Verifier.mayEdit(Edits.front().Where.File))
      Caveat = "the configuration excludes this file, so --fix leaves it alone";

    const Verdict Was(Uses);
    const Verdict Is(After);
    Repair Made;
    bool Narrows = false;
    forEachPair(Uses, After, [&](const Access &Old, const Access &New) {
      Narrows |= New.WidthBytes < Old.WidthBytes;
      if (New.WorstRequest)
        Made.Accesses.try_emplace(
            Old.Where, RepairedAccess{New.WidthBytes, *New.WorstRequest});
    });
    if (Narrows || Is.Wavefronts > Was.Wavefronts - (Was.Excess / 2) ||
        Is.WorstDegree > Was.WorstDegree)
      return std::nullopt;

    Fix &Result =
        Made.Remedy = {.Edits = std::move(Edits),
                       .Safe = Caveat.empty(),
                       .Proven = Caveat.empty() && Was.Exact && Is.Exact};
    const Words Say = wordsFor(Uses.front().Kernel->Profile.Lang);
    Result.Message = fmt::format(
        "{} to take `{}` from {}-way to {}, {} ({})",
        To.Padding != 0 ? fmt::format("pad each row by {}", To.Padding)
                        : "swizzle the last index",
        Uses.front().Array->Name, decimal(Was.WorstDegree),
        Is.WorstDegree == 1 ? "no conflicts" : decimal(Is.WorstDegree) + "-way",
        MoreBytes == 0 ? "with no more " + std::string(Say.SharedMemory)
                       : fmt::format("for {} more bytes of {} per {}",
                                     MoreBytes, Say.SharedMemory, Say.Block),
        Result.Proven ? "proven for every access"
        : Result.Safe ? "checked, under the same assumptions"
                      : Caveat);
    if (Result.Safe) {
      llvm::append_range(Taken, Result.Edits);
      for (const ArrayUse &Use : Uses)
        Current[Use.Kernel] = *profileOf(Use, Edited);
    }
    return Made;
  }

  llvm::ArrayRef<CheckedKernel> Kernels;
  const FixVerifier &Verifier;
  /// The edits of the safe fixes so far, and the kernels with them.
  std::vector<Edit> Taken;
  std::map<const CheckedKernel *, KernelProfile> Current;
  /// With estimates, where the report has the compiler's figures.
  std::vector<KernelProfile> Unedited;
};

/// A conflict that costs little gets advice, and no edit.
bool wantsFix(Candidate &Found) {
  if (!Found.LayoutAdvice.empty() && Found.Level == Severity::Note)
    Found.advise(std::exchange(Found.LayoutAdvice, ""));
  return !Found.LayoutAdvice.empty();
}

} // namespace

void addLayoutFixes(llvm::MutableArrayRef<Candidate> Findings,
                    llvm::ArrayRef<CheckedKernel> Kernels,
                    const FixVerifier &Verifier) {
  std::vector<Candidate *> Wanting;
  std::vector<Span> Arrays;
  for (Candidate &Found : Findings) {
    if (!wantsFix(Found))
      continue;
    Wanting.push_back(&Found);
    if (Found.Array && !llvm::is_contained(Arrays, *Found.Array))
      Arrays.push_back(*Found.Array);
  }
  const std::map<Span, Repair> ByArray =
      FixFinder(Kernels, Verifier).find(Arrays);
  for (Candidate *Found : Wanting) {
    const auto Known = ByArray.find(Found->Array.value_or(Span()));
    if (Known == ByArray.end()) {
      Found->advise(Found->LayoutAdvice);
      continue;
    }
    const auto &[Remedy, Accesses] = Known->second;
    Fix &Added = Found->Fixes.emplace_back(Remedy);
    if (const auto Own = Accesses.find(Found->Where); Own != Accesses.end())
      Added.After = Own->second;
  }
}

void deferLayoutFixes(llvm::MutableArrayRef<Candidate> Findings,
                      llvm::ArrayRef<CheckedKernel> Kernels) {
  for (Candidate &Found : Findings) {
    if (!wantsFix(Found))
      continue;
    const std::vector<ArrayUse> Uses =
        findUses(Found.Array.value_or(Span()), Kernels);
    if (Uses.empty() || !whyUnsafe(Uses).empty() ||
        Uses.front().Array->Extents.empty())
      Found.advise(Found.LayoutAdvice);
    else
      Found.Fixes.push_back({.Message = fmt::format("pad or swizzle `{}`",
                                                    Uses.front().Array->Name),
                             .Safe = true});
  }
}

} // namespace warplint
