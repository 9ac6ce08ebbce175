// One run, with `blockIdx` unknown, gives a launch's figures. A few more
// answer what it leaves open: the lanes that it left out of a branch; real
// blocks, where the figures differ between blocks; unknown arguments, to speak
// of them by name; and x and y swapped, to see whether that would help.

#include "LaunchProfile.h"

#include "Execute/Execute.h"
#include "MissedSyncs.h"
#include "Prepare/KernelContextAnalysis.h"
#include "Read/Readers.h"

#include "llvm/Support/TimeProfiler.h"

#include <fmt/format.h>

namespace warplint {
namespace {

constexpr uint64_t MostBlocks = 8;
/// The share of the allowance that a run for a side question gets.
constexpr uint64_t SideRunDivisor = 8;

bool isScattered(const Access &A) {
  return A.Memory == Space::Global && A.factor() >= 2;
}

/// Spreads \p Count blocks over the grid, at odd distances so that they meet
/// different alignments.
Dim3 sampleBlock(const std::optional<Dim3> &Grid, uint64_t Index,
                 uint64_t Count) {
  if (!Grid) {
    const auto Each = static_cast<unsigned>(Index);
    return {Each, Each / 2, 0};
  }
  const uint64_t Stride = ((Grid->count() / Count) - 1) | 1;
  const uint64_t Linear =
      Count == Grid->count()
          ? Index
          : ((Stride / 2) + (Index * Stride)) % Grid->count();
  return {static_cast<unsigned>(Linear % Grid->X),
          static_cast<unsigned>(Linear / Grid->X % Grid->Y),
          static_cast<unsigned>(Linear / Grid->X / Grid->Y)};
}

std::set<unsigned> warpsOf(const AccessEntry &Entry) {
  std::set<unsigned> Warps;
  for (const AccessEvent *Event : Entry.Events)
    Warps.insert(Event->Warp);
  return Warps;
}

/// A trace with its costs.
struct CostedTrace {
  explicit CostedTrace(const Target &GPU) : Costs(GPU) {}

  Trace Events;
  RequestCosts Costs;
};

class LaunchRuns {
public:
  LaunchRuns(const Program &Code, const Target &GPU, const Launch &How,
             SourceMap &Sources)
      : Code(Code), GPU(GPU), How(How), Sources(Sources), Main(GPU) {
    execute({How}, Main);
    Accesses = readAccesses(inputOf(Main));
    Branches = readBranches(inputOf(Main));
    readLocality(inputOf(Main), Accesses);
    CutShort = Main.Events.CutShort;
    if (CutShort)
      return;
    runRealBlocks();
    if (Main.Events.LeftLanesOut)
      runEveryLane();
    runWithUnknownArguments();
    runTransposed();
  }

  ReaderInput inputOf(CostedTrace &Run) const {
    return {Code, GPU, How.Block, Run.Events, Run.Costs, Sources};
  }

  AccessTable Accesses;
  BranchTable Branches;
  /// The barriers that may be missed once the lanes that were left out count.
  std::vector<MissedSync> PossiblyMissed;
  bool CutShort = false;

  CostedTrace &main() { return Main; }

private:
  void execute(const ExecutionOptions &Run, CostedTrace &Into) const {
    executeBlock(Code, GPU, Run, Into.Events, [&](const AccessEvent &Event) {
      return Into.Costs.rootsToResolve(Event);
    });
  }

  ExecutionOptions sideRun() const {
    ExecutionOptions Run{How};
    Run.StepAllowance /= SideRunDivisor;
    return Run;
  }

  void runEveryLane() {
    CostedTrace Traced(GPU);
    execute({.How = How, .LeavesNoLaneOut = true}, Traced);
    CutShort = Traced.Events.CutShort;
    for (const auto &[Where, Possible] : readBranches(inputOf(Traced)))
      if (Branch &Own = Branches[Where].Figures;
          Own.Kind == BranchKind::Uniform &&
          Possible.Figures.Kind != BranchKind::Uniform)
        Own.Kind = BranchKind::Unknown;
    PossiblyMissed = readSyncs(inputOf(Traced));
    if (SawEveryRequest)
      return;
    for (const auto &[Key, Possible] : readAccesses(inputOf(Traced)))
      if (const auto Own = Accesses.find(Key);
          Own != Accesses.end() &&
          Own->second.Figures.Sureness == Certainty::Exact &&
          warpsOf(Own->second) != warpsOf(Possible)) {
        Own->second.Figures.Sureness = Certainty::Assumed;
        Own->second.Figures.Assumptions.emplace_back(
            "the warps that usually get here stand for them all");
      }
  }

  void runRealBlocks() {
    auto Varies = [](const AccessEntry &Entry) {
      return (Entry.ResolvableByConcreteRun & BlockRoot) != 0;
    };
    const uint64_t Affordable =
        std::clamp<uint64_t>(ExecutionOptions().StepAllowance /
                                 std::max<uint64_t>(Main.Events.Steps, 1),
                             2, MostBlocks);
    const bool Whole = How.Grid && How.Grid->count() <= Affordable;
    if (llvm::none_of(llvm::make_second_range(Accesses), Varies) &&
        !(Whole && Main.Events.BlockDecides))
      return;

    const uint64_t Count = Whole ? How.Grid->count() : Affordable;
    CostedTrace Traced(GPU);
    for (uint64_t Index = 0; Index < Count; ++Index)
      execute({How, sampleBlock(How.Grid, Index, Count)}, Traced);
    AccessTable Real = readAccesses(inputOf(Traced));
    readLocality(inputOf(Traced), Real);
    if (Whole && !Traced.Events.CutShort) {
      // Only the main run's events outlive this function.
      for (auto &[Key, Entry] : Real)
        Entry.Events = std::move(Accesses[Key].Events);
      Accesses = std::move(Real);
      SawEveryRequest = !Traced.Events.LeftLanesOut;
      return;
    }
    for (auto &[Key, Entry] : Accesses) {
      const auto Found = Real.find(Key);
      if (!Varies(Entry) || Found == Real.end() ||
          !Found->second.Figures.Transactions)
        continue;
      Access &Figures = Entry.Figures = Found->second.Figures;
      Figures.Sureness = Certainty::Assumed;
      Figures.Assumptions.push_back(
          fmt::format("a sample of {} blocks stands for them all", Count));
    }
  }

  void runWithUnknownArguments() {
    auto MayBeGuard = [](const BranchEntry &Entry) {
      return Entry.Figures.Kind == BranchKind::Uniform &&
             Entry.Figures.ThreadDependent && Entry.DependsOnArgument;
    };
    if (How.Arguments.empty() ||
        (llvm::none_of(llvm::make_second_range(Branches), MayBeGuard) &&
         !hasScatteredAccess()))
      return;
    ExecutionOptions Run = sideRun();
    Run.How.Arguments.clear();
    CostedTrace Traced(GPU);
    execute(Run, Traced);

    // `i < n` is a boundary even if this launch's n falls between two warps.
    for (const auto &[Where, General] : readBranches(inputOf(Traced)))
      if (MayBeGuard(Branches[Where]) && !General.Guessed &&
          General.Figures.Kind == BranchKind::Boundary)
        Branches[Where].Figures.Kind = BranchKind::Boundary;
    for (const auto &[Key, General] : readAccesses(inputOf(Traced))) {
      const auto Own = Accesses.find(Key);
      const std::string &Named = General.Figures.Detail.LaneStride;
      if (Own == Accesses.end() || !isScattered(Own->second.Figures) ||
          Named.find_first_not_of("-0123456789") == std::string::npos)
        continue;
      std::string &Stride = Own->second.Figures.Detail.LaneStride;
      if (!Stride.empty() && !Own->second.Figures.Detail.StrideUnknown)
        Stride = fmt::format("{} = {}", Named, Stride);
    }
  }

  void runTransposed() {
    if (How.Block.Y == 1 || !hasScatteredAccess())
      return;
    ExecutionOptions Run = sideRun();
    Run.Transposed = true;
    CostedTrace Traced(GPU);
    execute(Run, Traced);
    for (const auto &[Key, Swapped] : readAccesses(inputOf(Traced)))
      if (const auto Own = Accesses.find(Key); Own != Accesses.end())
        Own->second.Figures.Detail.TransactionsIfTransposed =
            Swapped.Figures.Transactions;
  }

  bool hasScatteredAccess() const {
    return llvm::any_of(Accesses, [](const auto &Pair) {
      return isScattered(Pair.second.Figures);
    });
  }

  const Program &Code;
  const Target &GPU;
  const Launch &How;
  SourceMap &Sources;
  CostedTrace Main;
  /// The accesses are those of the whole grid, with no lane left out.
  bool SawEveryRequest = false;
};

} // namespace

bool LaunchProfiler::profile(const Launch &How, KernelProfile &Profile,
                             llvm::raw_ostream *TraceOut) {
  const llvm::TimeTraceScope Timed("Profile", [&] { return How.Block.str(); });
  LaunchRuns Runs(Code, Context.GPU, How, Sources);
  if (TraceOut)
    printTrace(Runs.inputOf(Runs.main()), *TraceOut);
  Profile.Launched = How;
  readStrides(Runs.inputOf(Runs.main()), How, Runs.Accesses);
  {
    const llvm::TimeTraceScope Counting("Workload");
    Profile.Load = readWorkload(Runs.inputOf(Runs.main()), Costs, Profile,
                                Runs.Accesses, Runs.Branches);
  }
  Profile.Accesses = listAccesses(Runs.Accesses);
  readRegionWarps(Runs.inputOf(Runs.main()), Profile.Regions);
  Profile.MissedSyncs = findMissedSyncs(Runs.inputOf(Runs.main()), How,
                                        std::move(Runs.PossiblyMissed));

  for (const llvm::DILocation *Location : Context.Branches)
    if (const Site *Where = Sources.branchAt(Location))
      Runs.Branches.try_emplace(Where,
                                BranchEntry{{.Where = Where->Where,
                                             .InlinedAt = Where->InlinedAt,
                                             .Kind = BranchKind::Uniform}});
  for (auto &[Where, Entry] : Runs.Branches)
    Profile.Branches.push_back(std::move(Entry.Figures));
  llvm::sort(Profile.Branches, [](const Branch &A, const Branch &B) {
    return std::tie(A.Where, A.InlinedAt) < std::tie(B.Where, B.InlinedAt);
  });
  return !Runs.CutShort;
}

std::vector<SubscriptRange> LaunchProfiler::subscripts(const Dim3 &Block) {
  constexpr uint64_t MoreSteps = 4;
  ExecutionOptions Run{.How = {Block}, .LeavesNoLaneOut = true};
  Run.StepAllowance *= MoreSteps;
  CostedTrace Traced(Context.GPU);
  executeBlock(Code, Context.GPU, Run, Traced.Events,
               [](const AccessEvent &) -> Roots { return 0; });
  return readSubscripts(
      {Code, Context.GPU, Block, Traced.Events, Traced.Costs, Sources});
}

void LaunchProfiler::print(const Launch &How, llvm::raw_ostream &OS) {
  KernelProfile Profile;
  profile(How, Profile);
  for (const Access &A : Profile.Accesses) {
    OS << fmt::format("{}:{} {} {} `{}` width={} {}", A.Where.Line,
                      A.Where.Column, nameOf(A.Memory), nameOf(A.Instruction),
                      A.Variable, A.WidthBytes, nameOf(A.Sureness));
    if (A.Transactions)
      OS << fmt::format(" cost={:g}/{:g}", *A.Transactions, *A.Ideal);
    if (A.BulkBytes)
      OS << fmt::format(" bytes={:g}", *A.BulkBytes);
    if (A.Executions)
      OS << fmt::format(" runs={:g}", *A.Executions);
    for (const std::string &Phrase : A.Assumptions)
      OS << " (" << Phrase << ')';
    OS << '\n';
  }
  for (const Branch &B : Profile.Branches)
    OS << fmt::format("{}:{} branch {}\n", B.Where.Line, B.Where.Column,
                      nameOf(B.Kind));
  for (const MissedSync &Missed : Profile.MissedSyncs)
    OS << fmt::format("{}:{} missed because of line {}\n", Missed.Where.Line,
                      Missed.Where.Column, Missed.Condition.Line);
}

llvm::AnalysisKey ProfileAnalysis::Key;

LaunchProfiler ProfileAnalysis::run(llvm::Function &F,
                                    llvm::FunctionAnalysisManager &AM) {
  return {*AM.getResult<ProgramAnalysis>(F), kernelContext(F, AM)};
}

} // namespace warplint
