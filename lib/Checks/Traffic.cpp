#include "Traffic.h"

#include "Phrases.h"
#include "warplint/Hardware/Sizes.h"

#include <set>

namespace warplint {
namespace {

/// Whether \p A is the first of its merged group to be seen.
bool isFirstOfGroup(const Access &A, std::set<unsigned> &Seen) {
  return !A.Group || Seen.insert(*A.Group).second;
}

/// An access with no figure moves at least its data.
double leastTransactions(const Access &A) {
  if (!isBulk(A.Instruction))
    return A.Memory == Space::Shared ? 1 : A.WidthBytes;
  constexpr double WavefrontBytes = 128;
  constexpr double WarpsInGroup = 4;
  // Whole warps issue a `wgmma`, and the warpgroup reads its operands once.
  const double Copies = A.Instruction == MemoryInstruction::MatrixOperand &&
                                A.Detail.ActiveLanes > 1
                            ? 1 / WarpsInGroup
                            : A.Detail.ActiveLanes;
  return Copies * A.BulkBytes.value_or(0) /
         (A.Memory == Space::Shared ? WavefrontBytes : SectorBytes);
}

} // namespace

double excessOf(const Access &A) {
  return A.factor() ? (*A.Transactions - *A.Ideal) * A.Detail.Weight : 0;
}

double trafficOf(const KernelProfile &Kernel) {
  double Total = 0;
  std::set<unsigned> Seen;
  for (const Access &A : Kernel.Accesses)
    if (isFirstOfGroup(A, Seen))
      Total += A.Detail.Weight * A.Transactions.value_or(leastTransactions(A));
  return Total;
}

void SlowAccesses::noteOthers(const Check &C, Candidate &Found) const {
  constexpr size_t MostLabels = 4;
  std::set<Span> Places{worst().Where};
  for (const Access *Other : Members) {
    Found.addOccurrences({C.occurrenceOf(*Other)});
    if (Other->Where == worst().Where &&
        Other->InlinedAt != worst().InlinedAt && !Other->InlinedAt.empty() &&
        Places.size() <= MostLabels &&
        Places.insert(Other->InlinedAt.back()).second)
      Found.note("and when called from here", Other->InlinedAt.back());
    else if (Places.insert(Other->Where).second &&
             Places.size() <= MostLabels + 1)
      Found.note(fmt::format("the same when {}", gerundOf(Other->Op)),
                 Other->Where);
  }
  if (Places.size() > MostLabels + 1)
    Found.note(
        fmt::format("the same in {} more", Places.size() - MostLabels - 1));
}

std::vector<SlowAccesses> findSlowAccesses(const KernelProfile &Kernel,
                                           Space Memory) {
  constexpr double SlowFactor = 1.5;
  std::vector<SlowAccesses> Causes;
  std::set<unsigned> Seen;
  for (const Access &A : Kernel.Accesses) {
    if (A.Memory != Memory || A.factor() < SlowFactor || !A.WorstRequest)
      continue;
    auto Same = llvm::find_if(Causes, [&](const SlowAccesses &Cause) {
      const Access &B = Cause.worst();
      return A.Variable == B.Variable &&
             A.Detail.LaneStride == B.Detail.LaneStride &&
             A.Detail.LanesUnknown == B.Detail.LanesUnknown;
    });
    if (Same == Causes.end())
      Same = Causes.emplace(Causes.end());
    Same->Members.insert(llvm::find_if(Same->Members,
                                       [&](const Access *B) {
                                         return excessOf(*B) < excessOf(A);
                                       }),
                         &A);
    Same->Saved += A.Detail.Excess;
    Same->Excess += isFirstOfGroup(A, Seen) ? excessOf(A) : 0;
  }
  return Causes;
}

} // namespace warplint
