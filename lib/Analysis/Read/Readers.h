// The readers of a trace. Each sums events up by their place in the source.

#ifndef WARPLINT_ANALYSIS_READ_READERS_H
#define WARPLINT_ANALYSIS_READ_READERS_H

#include "Read/RequestCosts.h"
#include "Read/SourceMap.h"

namespace warplint {

/// What the readers look at.
struct ReaderInput {
  const Program &Code;
  const Target &GPU;
  const Dim3 Block;
  const Trace &Events;
  RequestCosts &Costs;
  SourceMap &Sources;
};

/// Tells one entry of the report from another, and is the same in every run of
/// a kernel.
struct AccessKey {
  const Site *Where = nullptr;
  MemoryInstruction Instruction = MemoryInstruction::Load;
  Space Memory = Space::Global;
  ObjectId Object = NoObject;
  unsigned WidthBytes = 0;
  AccessOp Op = AccessOp::Load;

  auto operator<=>(const AccessKey &) const = default;
};

struct AccessEntry {
  Access Figures;
  /// The roots that kept it from being exact, and that a concrete run resolves.
  Roots ResolvableByConcreteRun = 0;
  /// The entries that the compiler merged it with.
  std::set<AccessKey> Merged;
  std::vector<const AccessEvent *> Events;
};
using AccessTable = std::map<AccessKey, AccessEntry>;

AccessTable readAccesses(const ReaderInput &From);

/// Fills SectorUse and Repeats, which compare an access with its neighbours.
void readLocality(const ReaderInput &From, AccessTable &Table);

/// Fills StrideMayBeDense.
void readStrides(const ReaderInput &From, const Launch &How,
                 AccessTable &Table);

/// ptxas combines a warp's integer sums, minima and bit operations on one
/// address, but not its float ones.
bool isWarpAggregated(const llvm::Instruction &I);

/// In source order, with their groups numbered.
std::vector<Access> listAccesses(const AccessTable &Table);

struct BranchEntry {
  Branch Figures;
  /// Its kind rests on an assumed value.
  bool Guessed = false;
  bool DependsOnArgument = false;
};
using BranchTable = std::map<const Site *, BranchEntry>;

BranchTable readBranches(const ReaderInput &From);

std::vector<MissedSync> readSyncs(const ReaderInput &From);

/// Sets the warps of each region. None has any unless all warps' caps are sure.
void readRegionWarps(const ReaderInput &From,
                     std::vector<RegisterRegion> &Regions);

std::vector<SubscriptRange> readSubscripts(const ReaderInput &From);

/// The branch events of each execution of a branch, across the warps of the
/// block.
std::vector<std::vector<const BranchEvent *>>
groupByExecution(const Trace &Events);

/// Every access, branch and synchronisation in order, a line each.
void printTrace(const ReaderInput &From, llvm::raw_ostream &OS);

} // namespace warplint

#endif
