// uncoalesced-access: sectors that a warp fetches for little of their data. If
// neighbouring accesses use the rest of them, the cache makes up for most of
// it.

#include "Phrases.h"
#include "Traffic.h"
#include "warplint/Hardware/Terms.h"

#include "llvm/ADT/StringRef.h"

namespace warplint {
namespace {

/// How the whole kernel's global transactions would change with x and y
/// swapped.
std::optional<double> gainFromSwapping(const KernelProfile &Kernel) {
  double Now = 0;
  double Swapped = 0;
  for (const Access &A : Kernel.Accesses) {
    if ((A.Memory != Space::Global && A.Memory != Space::Shared) || !A.factor())
      continue;
    if (!A.Detail.TransactionsIfTransposed)
      return std::nullopt;
    Now += A.Detail.Weight * *A.Transactions;
    Swapped += A.Detail.Weight * *A.Detail.TransactionsIfTransposed;
  }
  return Swapped > 0 ? std::optional(Now / Swapped) : std::nullopt;
}

/// Whether the access is to a field, or a whole struct, of an array's element.
bool walksStructs(const Check &C, const SlowAccesses &Cause) {
  unsigned Stride = 0;
  if (llvm::StringRef(Cause.worst().Detail.LaneStride).getAsInteger(10, Stride))
    return false;
  return llvm::any_of(Cause.Members, [&](const Access *A) {
    const std::string Text = C.textOf(A->Where);
    const size_t Field = Text.find_last_of(".>");
    return Field != std::string::npos &&
           Text.find_first_of("])", Field) == std::string::npos;
  });
}

std::string sectors(const Check &C, double Count) {
  const std::string Name(termsOf(C.GPU).Sector);
  return counted(Count, Name, Name + "s");
}

void advise(const Check &C, Candidate &Found, const SlowAccesses &Cause) {
  constexpr double WorthSwapping = 1.5;
  const Access &A = Cause.worst();
  const std::optional<double> Gain = gainFromSwapping(C.Kernel);
  if (Gain >= WorthSwapping &&
      *A.Detail.TransactionsIfTransposed * WorthSwapping <= *A.Transactions)
    Found.advise(fmt::format(
        "swap the roles of {} and {}: this access then takes {}, and the "
        "kernel's memory transactions fall by {}",
        C.Say.ThreadX, C.Say.ThreadY,
        sectors(C, *A.Detail.TransactionsIfTransposed),
        percentage(1 - (1 / *Gain))));
  else if (walksStructs(C, Cause))
    Found.advise(fmt::format(
        "use a struct of arrays: with each field in an array of its own, this "
        "takes {}",
        sectors(C, *A.Ideal)));
  else if (Gain)
    Found.advise(
        fmt::format("swapping x and y would not repair the kernel as a "
                    "whole; pass the data through a tile in {}",
                    C.Say.SharedMemory));
  else
    Found.advise(fmt::format("let neighbouring {}s {} neighbouring elements",
                             C.Say.Thread, verbOf(A.Op)));
}

bool isCostly(const Check &C, const SlowAccesses &Cause) {
  constexpr double AllUsed = 0.9;
  const Access &A = Cause.worst();
  const double Share = C.shareOfTraffic(Cause.Excess);
  if (1 / *A.factor() <= C.threshold(Threshold::CoalescingEfficiency))
    return Share >= C.threshold(Threshold::LeastTrafficShare);
  // Wide elements cannot fall so low, even with a sector for each lane.
  const bool Scattered =
      *A.factor() >= 3 || *A.Transactions >= A.Detail.ActiveLanes;
  return Scattered && A.Detail.SectorUse < AllUsed &&
         Share >= C.threshold(Threshold::CoalescingShare);
}

} // namespace

void checkUncoalescedAccess(Check &C) {
  for (const SlowAccesses &Cause : findSlowAccesses(C.Kernel, Space::Global)) {
    const Access &A = Cause.worst();
    const Witness &Worst = *A.WorstRequest;
    // A halo edge, or a float3 whose fields are all used: nothing to fix.
    if (Worst.Transactions - Worst.Ideal < 3 ||
        (A.Detail.SectorUse == 1 && *A.factor() <= 4))
      continue;
    Candidate &Found =
        C.report(A, fmt::format("{} {} is {} coalesced", gerundOf(A.Op),
                                targetOf(A), percentage(1 / *A.factor())));
    Found.Cost = Cause.Excess;
    Found.Label = A.Detail.LaneStride.empty()
                      ? "lanes are far apart"
                      : describeStride(A.Detail.LaneStride);
    Cause.noteOthers(C, Found);
    Found.note(fmt::format("{}, {} a lane take{} {} {}-byte {}s instead "
                           "of {}",
                           momentOf(Worst), inBytes(A.WidthBytes),
                           A.WidthBytes == 1 ? "s" : "", Worst.Transactions,
                           A.TransactionBytes, termsOf(C.GPU).Sector,
                           Worst.Ideal));
    advise(C, Found, Cause);
    Found.Saved = Cause.Saved;
    C.preferThresholds(Found,
                       {Threshold::CoalescingEfficiency,
                        Threshold::CoalescingShare,
                        Threshold::LeastTrafficShare},
                       isCostly(C, Cause));
    if (A.Detail.StrideMayBeDense)
      Found.note("nothing shows that this stride spans a row, so the caller "
                 "may make it small");
    // Where lanes share their sectors, only another layout of the data helps,
    // for which the kernels that use the rest of it may pay.
    constexpr double PriceOfLayout = 1.1;
    if (2 * *A.Transactions <= A.Detail.ActiveLanes + 2 &&
        A.Detail.SectorUse < 1)
      Found.Price = PriceOfLayout;
    constexpr double ManyLanes = 8;
    if (A.Detail.LanesUnknown || A.Detail.StrideMayBeDense ||
        A.Detail.ActiveLanes < ManyLanes)
      Found.lower();
  }
}

} // namespace warplint
