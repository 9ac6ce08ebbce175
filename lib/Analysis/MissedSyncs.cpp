#include "MissedSyncs.h"

#include "Execute/Execute.h"

#include "llvm/ADT/STLExtras.h"

namespace warplint {
namespace {

using Cause = MissedSync::Cause;

constexpr uint64_t MostBlocks = 8;

/// A guard splits a block at the grid's edge, if anywhere. So these are the
/// corners of a grid, or all of a small one.
std::set<Dim3> blocksToTry(const std::optional<Dim3> &Given) {
  const Dim3 Grid = Given.value_or(Dim3{2, 1, 1});
  std::set<Dim3> Blocks;
  for (unsigned Index = 0; Index < std::min(Grid.count(), MostBlocks); ++Index)
    if (Grid.count() <= MostBlocks)
      Blocks.insert(
          {Index % Grid.X, Index / Grid.X % Grid.Y, Index / Grid.X / Grid.Y});
    else
      Blocks.insert({Index & 1 ? Grid.X - 1 : 0, Index & 2 ? Grid.Y - 1 : 0,
                     Index & 4 ? Grid.Z - 1 : 0});
  return Blocks;
}

/// Nothing if the step budget runs out.
std::optional<std::vector<MissedSync>> runBlocks(const ReaderInput &Main,
                                                 const Launch &How) {
  Trace Events;
  for (const Dim3 &Index : blocksToTry(How.Grid))
    executeBlock(Main.Code, Main.GPU, {How, Index}, Events,
                 [](const AccessEvent &) -> Roots { return 0; });
  if (Events.CutShort)
    return std::nullopt;
  return readSyncs(
      {Main.Code, Main.GPU, Main.Block, Events, Main.Costs, Main.Sources});
}

const MissedSync *witnessTo(const MissedSync &Doubted,
                            const std::optional<std::vector<MissedSync>> &Run,
                            Cause AtMost) {
  if (Run)
    for (const MissedSync &Seen : *Run)
      if (Seen.Why <= AtMost && !Seen.LacksWitness &&
          Seen.Where == Doubted.Where && Seen.InlinedAt == Doubted.InlinedAt)
        return &Seen;
  return nullptr;
}

/// Values for the integers that \p How leaves open and that the kernel uses:
/// small ones, large ones, a mixture of the two, and the values of flags.
std::vector<ArgumentValues> argumentsToTry(const Program &Code,
                                           const Launch &How) {
  constexpr int64_t Rows[][3] = {{3, 5, 7},    {1000, 999, 1001},
                                 {3, 1000, 3}, {1000, 3, 1000},
                                 {1, 1, 1},    {0, 0, 0}};
  std::vector<ArgumentValues> Sets(std::size(Rows));
  for (const ParameterSlot &Slot : Code.Decl.Parameters) {
    const llvm::Argument *Parameter =
        Slot.ParameterIndex < Code.Kernel.arg_size()
            ? Code.Kernel.getArg(Slot.ParameterIndex)
            : nullptr;
    if (Parameter && Slot.IsInteger && Code.needs(Parameter) &&
        !How.Arguments.contains(Slot.Name))
      for (auto [Set, Row] : llvm::zip_equal(Sets, Rows))
        Set.emplace(Slot.Name, Row[Set.size() % std::size(Row)]);
  }
  Sets.erase(llvm::unique(Sets), Sets.end());
  return Sets;
}

/// Adds the calls of \p Possible that \p Missed lacks, each with a block and
/// arguments that lead to it if some do.
void addPossible(const ReaderInput &Main, const Launch &How,
                 std::vector<MissedSync> Possible,
                 std::vector<MissedSync> &Missed) {
  const auto IsKnown = [&](const MissedSync &Found) {
    return llvm::any_of(Missed, [&](const MissedSync &Known) {
      return Known.Where == Found.Where && Known.InlinedAt == Found.InlinedAt;
    });
  };
  std::vector<ArgumentValues> Sets = argumentsToTry(Main.Code, How);
  if (!Sets.front().empty())
    Sets.emplace(Sets.begin());
  for (const ArgumentValues &Chosen : Sets) {
    if (llvm::all_of(Possible, IsKnown))
      return;
    Launch Trial = How;
    Trial.Arguments.insert(Chosen.begin(), Chosen.end());
    for (MissedSync &Each :
         runBlocks(Main, Trial).value_or(std::vector<MissedSync>())) {
      // The host may never pass these values.
      if (!Chosen.empty())
        Each.Why = std::max(Each.Why, Cause::Boundary);
      Each.WithArguments = Chosen;
      if (!IsKnown(Each))
        Missed.push_back(std::move(Each));
    }
  }
  for (MissedSync &Each : Possible) {
    Each.Why = std::max(Each.Why, Cause::Boundary);
    Each.Split.reset();
    Each.SplitsFirstPair = false;
    if (!IsKnown(Each))
      Missed.push_back(std::move(Each));
  }
}

} // namespace

std::vector<MissedSync> findMissedSyncs(const ReaderInput &Main,
                                        const Launch &How,
                                        std::vector<MissedSync> Possible) {
  std::vector<MissedSync> Missed = readSyncs(Main);
  if (Main.Events.CutShort)
    return Missed;
  addPossible(Main, How, std::move(Possible), Missed);
  if (llvm::none_of(Missed, std::mem_fn(&MissedSync::DependsOnLaunch)))
    return Missed;

  // The launch as it is stated may settle it.
  if (How.Grid) {
    const std::optional<std::vector<MissedSync>> Real = runBlocks(Main, How);
    if (Real && How.Grid->count() <= MostBlocks)
      Missed = *Real;
    for (MissedSync &Each : Missed)
      if (const MissedSync *Seen =
              Each.DependsOnLaunch
                  ? witnessTo(Each, Real, Cause::BlocksDisagree)
                  : nullptr)
        Each = *Seen;
  }

  // A plain bound is not tried: some size always splits it, and the host may
  // never pass that size.
  for (MissedSync &Each : Missed)
    Each.LacksWitness |=
        Each.DependsOnLaunch && Each.Why <= Cause::UnknownOperand;
  for (const ArgumentValues &Chosen : argumentsToTry(Main.Code, How)) {
    if (llvm::none_of(Missed, std::mem_fn(&MissedSync::LacksWitness)))
      break;
    Launch Trial = How;
    Trial.Arguments.insert(Chosen.begin(), Chosen.end());
    const std::optional<std::vector<MissedSync>> Run = runBlocks(Main, Trial);
    for (MissedSync &Each : Missed)
      if (const MissedSync *Seen = Each.LacksWitness
                                       ? witnessTo(Each, Run, Cause::LoadedData)
                                       : nullptr;
          Seen && Seen->Condition == Each.Condition &&
          Seen->Others <= Each.Others) {
        Each.LacksWitness = false;
        Each.WithArguments = Chosen;
        Each.InBlock = Seen->InBlock;
        Each.Split = Seen->Split;
      }
  }
  return Missed;
}

} // namespace warplint
