// atomic-contention: atomics on one global address run one after another.

#include "Check.h"
#include "Phrases.h"

namespace warplint {

void checkAtomicContention(Check &C) {
  for (const Access &A : C.Kernel.Accesses) {
    if (A.Op != AccessOp::Atomic || A.Memory != Space::Global || !A.factor())
      continue;
    const double PerAddress = A.Detail.ActiveLanes / A.Detail.DistinctAddresses;
    const bool InWarp = PerAddress >= C.threshold(Threshold::AtomicLanes);
    const double InBlock =
        A.Detail.Weight * A.Detail.ActiveLanes *
        llvm::divideCeil(C.Kernel.Launched->Block.count(), C.GPU.WarpLanes);
    if (!InWarp &&
        (std::min(InBlock, A.Detail.UpdatesPerAddress) < 2 || !C.Time ||
         C.Time->speedup(A.Detail.Excess) < C.threshold(Threshold::Speedup)))
      continue;
    Candidate &Found = C.report(
        A,
        InWarp
            ? fmt::format(
                  "{} lanes of a warp update one address of {} atomically",
                  decimal(PerAddress), targetOf(A))
            : fmt::format(
                  "each {} updates one address of {} atomically several times",
                  C.Say.Block, targetOf(A)));
    Found.Label = "these updates run one after another";
    Found.Cost = (PerAddress - 1) * A.Detail.Weight;
    Found.Saved = A.Detail.Excess;
    Found.advise(fmt::format("sum within the {0} in {1} first, and let one {2} "
                             "of each {0} update the total",
                             C.Say.Block, C.Say.SharedMemory, C.Say.Thread));
    const bool IsCombined =
        InWarp && A.Detail.WarpAggregated && A.Detail.DistinctAddresses == 1;
    if (IsCombined) {
      Found.Label = "every warp updates this address";
      Found.note("the compiler combines a warp's integer updates into one");
    }
    C.preferThresholds(Found, {Threshold::AtomicLanes}, InWarp && !IsCombined);
    if (A.Detail.LanesUnknown || A.Detail.StrideUnknown)
      Found.lower();
  }
}

} // namespace warplint
