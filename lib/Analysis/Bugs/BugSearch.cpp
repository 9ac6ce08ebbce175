#include "Bugs/BugSearch.h"

#include "Bugs/Readers.h"
#include "Bugs/ShadowMemory.h"
#include "Bugs/Trials.h"
#include "warplint/Core/RuleNames.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/TimeProfiler.h"

#include <fmt/format.h>

using namespace llvm;

namespace warplint {
namespace {

bool isSamePlace(const Hazard &A, const Hazard &B) {
  const auto PlacesOf = [](const Hazard &Each) {
    return std::set{Each.At.Where, Each.Other.value_or(Each.At).Where};
  };
  return (A.isRace() ? B.isRace() : A.Is == B.Is) && PlacesOf(A) == PlacesOf(B);
}

/// Whether the user's code asks for \p Index itself, and not for a rank in the
/// cluster or the grid. That is made from every axis, which the grid need not
/// have.
bool isUsersOwn(const Instruction &Index, SourceMap &Sources) {
  const DILocation *Where = Index.getDebugLoc();
  return Where &&
         (Sources.branchAt(Where) || Sources.branchAt(Where->getInlinedAt())) &&
         !all_of(Index.users(), [](const User *By) {
           return cast<Instruction>(By)->getOpcode() == Instruction::URem;
         });
}

/// A read that races may seem to come before any write, and one that is out of
/// bounds leaves the rest of its array looking unwritten.
void dropConsequences(std::vector<Hazard> &Hazards) {
  std::set<std::string> Spoilt;
  for (const Hazard &Each : Hazards)
    if (Each.Is <= Hazard::Kind::Misaligned ||
        Each.Is == Hazard::Kind::CopyInFlight)
      Spoilt.insert(Each.Touched.Variable);
  std::erase_if(Hazards, [&](const Hazard &Each) {
    return Each.Is == Hazard::Kind::Uninitialized &&
           Spoilt.contains(Each.Touched.Variable);
  });
}

} // namespace

BugSearch::BugSearch(Function &Kernel, const KernelContext &Context)
    : Kernel(Kernel), Context(Context), Sources(Context.Facts, Context.Decl),
      Plain(Kernel, Context.Decl, Context.GPU, /*FollowsData=*/false) {
  for (const Instruction &I : instructions(Kernel))
    if (const auto *Call = dyn_cast<CallBase>(&I)) {
      const CallMeaning Meaning = classifyCall(*Call);
      if (Meaning.Kind == Builtin::BlockIndex &&
          (Meaning.Detail == 0 || isUsersOwn(I, Sources)))
        BlockAxes |= 1U << Meaning.Detail;
      else if (Meaning.Kind == Builtin::ThreadIndex)
        ThreadAxes |= 1U << Meaning.Detail;
    }
}

/// The first block and the last, and the first one's neighbours. Unless it is
/// thorough, some warps stand for those that show little new.
void BugSearch::runBlocks(PathTrace &Path, bool IsThorough) const {
  constexpr uint64_t All = ~uint64_t{0};
  const std::optional<Dim3> &Grid = Path.How.Grid;
  const Dim3 Last =
      Grid ? Dim3{Grid->X - 1, Grid->Y - 1, Grid->Z - 1} : Dim3{0, 0, 0};
  // A host that computes the size of its grid expects several blocks.
  const unsigned Axes =
      BlockAxes == 0 && Path.How.Source == LaunchSource::LaunchSite ? 1
                                                                    : BlockAxes;
  Path.runBlock({0, 0, 0});
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    const Dim3 Next{Axis == 0 ? 1U : 0U, Axis == 1 ? 1U : 0U,
                    Axis == 2 ? 1U : 0U};
    if ((Grid ? Last[Axis] > 0 : hasLane(Axes, Axis)) && Next != Last)
      Path.runBlock(Next, IsThorough ? All : 1);
  }
  if (Last == Dim3{0, 0, 0})
    return;
  Path.runBlock(
      Last, IsThorough ? All : 1 | (uint64_t{1} << (Path.Runs[0].size() - 1)));
  if (!IsThorough && !Path.keepLastIfAlike())
    Path.runBlock(Last);
}

void BugSearch::read(const Operations &Ops, const Launch &How, HazardLog &Log,
                     Coverage &Reached) const {
  PathTrace Path(Ops, Context.GPU, How);
  runBlocks(Path, Ops.FollowsData && Log.WantsBlocks);
  Addresses Places(Path);
  for (EventId Id = 0; Id < Path.Events.Path.size(); ++Id) {
    const Operation *Op = Path.operationOf(Id);
    if (Path[Id].Is == PathEvent::Kind::Block)
      Reached[Path[Id].Id] = true;
    if (!Op)
      continue;
    if (Op->Access || Op->Is == Operation::Kind::Evidence)
      checkBounds(Path, Places, Id, Log);
    if (Op->Access)
      checkAlignment(Path, Places, Id, Log);
    if (Op->Is == Operation::Kind::Product && !Log.Trial)
      checkProduct(Path, Id, Log);
  }
  for (const std::vector<WarpRange> &Run : Path.Runs)
    for (const WarpRange &Warp : Run)
      checkWarpCalls(Path, Warp, Log);

  if (Path.Events.CutShort) {
    Log.Open.insert({rules::DataRace, "the search for bugs used up its steps",
                     Context.Decl.Where});
    return;
  }
  ShadowMemory Shadow(Path, Places, Log);
  for (unsigned Run = 0; Run < Path.Runs.size(); ++Run)
    Shadow.replay(Run);
}

void BugSearch::searchPath(const Launch &How, HazardLog &Log,
                           Coverage &Reached) {
  Log.WantsData = Log.WantsBlocks = false;
  read(Plain, How, Log, Reached);
  if (!Log.WantsData)
    return;
  if (!WithData)
    WithData.emplace(Kernel, Context.Decl, Context.GPU, /*FollowsData=*/true);
  read(*WithData, How, Log, Reached);
}

void BugSearch::searchOtherPaths(const Launch &How, HazardLog &Log,
                                 Coverage &Reached) {
  constexpr unsigned MostTrials = 3;
  std::set<std::pair<std::string, int64_t>> Tried;
  for (const BlockId Branch : findBranchesToTry(Plain, How, Reached)) {
    const std::optional<std::pair<std::string, int64_t>> Choice =
        argumentToTake(Plain.Code, Branch, Reached);
    if (!Choice || How.Arguments.contains(Choice->first) ||
        Tried.size() == MostTrials || !Tried.insert(*Choice).second)
      continue;
    Launch Trial = How;
    Trial.Arguments.insert(*Choice);
    Log.Trial = {fmt::format("`{}` is {}", Choice->first, Choice->second)};
    searchPath(Trial, Log, Reached);
  }
  Log.Trial.reset();
  for (const BlockId Branch : findUntakenBranches(Plain, How, Reached))
    Log.leaveOpen(Topic::Race,
                  *Plain.Code.Blocks[Branch].Source->getTerminator(),
                  "no run that was tried takes one side of this test");
}

/// What a block of a few threads shows too holds for any shape. So does a read
/// that races with a write, if nothing else speaks against the guess.
void BugSearch::weighGuessedShape(const Launch &How, HazardLog &Log) {
  Launch Small = How;
  const auto Least = [&](unsigned Axis, unsigned Size) {
    return How.KnownExtents[Axis] != 0 ? How.Block[Axis]
                                       : std::min(How.Block[Axis], Size);
  };
  Small.Block = {ThreadAxes == 0
                     ? Least(0, 1)
                     : Least(0, How.Block.count() == How.Block.X ? 4 : 2),
                 Least(1, 2), Least(2, 2)};
  HazardLog There = Log.emptyCopy();
  Coverage Unused(Plain.Code.Blocks.size());
  searchPath(Small, There, Unused);

  const auto ReadsAndWrites = [](const Hazard &Each) {
    return (Each.isRace() || Each.Is == Hazard::Kind::CopyInFlight) &&
           Each.Memory == Space::Shared && (Each.At.Op != Each.Other->Op);
  };
  const auto IsAlsoThere = [&](const Hazard &Each) {
    return any_of(There.Hazards, [&](const Hazard &Other) {
      return isSamePlace(Each, Other);
    });
  };
  const bool Fits = none_of(Log.Hazards, [&](const Hazard &Each) {
    return Each.Is <= Hazard::Kind::RowOverrun && !ReadsAndWrites(Each) &&
           !IsAlsoThere(Each);
  });
  const bool WorksInWarps = any_of(Plain.List, [](const Operation &Op) {
    return Op.Is == Operation::Kind::WarpCall ||
           (Op.Access && (Op.Access->IsOrdered || Op.Access->IsCollective));
  });
  const bool HasBarriers = any_of(Plain.List, [](const Operation &Op) {
    return Op.Is == Operation::Kind::Barrier;
  });
  const auto Holds = [&](const Hazard &Each) {
    // A small block leaves more unwritten, and has fewer lanes to shuffle from.
    if (Each.Is == Hazard::Kind::AbsentSource ||
        (Each.Is == Hazard::Kind::Uninitialized &&
         Each.Memory == Space::Shared))
      return false;
    return ruleOf(Each.Is) == rules::WarpSizeAssumption || IsAlsoThere(Each) ||
           (Fits && ReadsAndWrites(Each) && (HasBarriers || !WorksInWarps));
  };
  for (const Hazard &Each : make_filter_range(Log.Hazards, std::not_fn(Holds)))
    Log.Open.insert(
        {std::string(ruleOf(Each.Is)),
         "it is a bug in blocks of the guessed shape; state the real one",
         Each.At.Where});
  std::erase_if(Log.Hazards, std::not_fn(Holds));
}

void BugSearch::search(const Launch &How, KernelProfile &Profile) {
  const TimeTraceScope Timed("Bugs", [&] { return How.Block.str(); });
  HazardLog Log(Sources);
  Coverage Reached(Plain.Code.Blocks.size());
  searchPath(How, Log, Reached);
  searchOtherPaths(How, Log, Reached);
  dropConsequences(Log.Hazards);
  if (How.Source == LaunchSource::Assumed && !Log.Hazards.empty())
    weighGuessedShape(How, Log);
  append_range(Profile.Hazards, Log.Hazards);
  append_range(Profile.Undecided, Log.Open);
}

} // namespace warplint
