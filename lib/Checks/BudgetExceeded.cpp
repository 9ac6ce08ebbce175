// budget-exceeded: a kernel takes more than the configuration allows. A figure
// that rests on the estimate of registers is never an error: it is a warning if
// the whole range breaks the limit, and a note if only its middle does.

#include "Check.h"
#include "Phrases.h"
#include "warplint/Hardware/Occupancy.h"

namespace warplint {
namespace {

enum class Proof { Exact, WholeRange, BestGuess };

bool isEstimated(const KernelProfile &Kernel) {
  return Kernel.Regs && Kernel.Regs->Source == RegisterSource::Estimate;
}

Proof proofOf(const KernelProfile &Kernel, bool HoldsAtLowEnd) {
  if (!isEstimated(Kernel))
    return Proof::Exact;
  return HoldsAtLowEnd ? Proof::WholeRange : Proof::BestGuess;
}

Candidate &report(Check &C, BudgetItem Item, Proof Sureness, double Measure,
                  const std::string &Figure) {
  const BudgetLimit &Limit = C.Limits.at(Item);
  const bool IsFloor = Item == BudgetItem::MinOccupancy;
  Candidate &Found =
      C.report(C.Kernel.Where,
               fmt::format("`{}` {}, {} its budget of {}", C.Kernel.Name,
                           Figure, IsFloor ? "under" : "over",
                           IsFloor ? percentage(*Limit.Amount)
                                   : fmt::format("{:.0f}", *Limit.Amount)));
  Found.Subject = nameOf(Item);
  Found.Measure = Measure;
  Found.RestsOnLaunch = IsFloor;
  if (C.Kernel.Signature.find(C.Kernel.Name + "<") != std::string::npos)
    Found.Label = fmt::format("as `{}`", C.Kernel.Signature);
  Found.note("the budget is set here", Limit.Where);
  if (Sureness == Proof::Exact)
    return Found;
  Found.Level =
      Sureness == Proof::WholeRange ? Severity::Warning : Severity::Note;
  Found.note(fmt::format("registers are estimated at {} to {}{}; --exact asks "
                         "nvcc for the count",
                         C.Kernel.Regs->Low, C.Kernel.Regs->High,
                         Sureness == Proof::WholeRange
                             ? ""
                             : ", and the low end keeps the budget"));
  return Found;
}

std::string_view about(Proof Sureness) {
  return Sureness == Proof::Exact ? "" : "about ";
}

bool surelySpills(const KernelProfile &Kernel) {
  return Kernel.Cap && Kernel.Cap->SurelySpills;
}

uint64_t sharedBytesOf(const KernelProfile &Kernel) {
  return Kernel.StaticSharedBytes.value_or(0) +
         Kernel.Launched->DynamicSharedBytes.value_or(0);
}

void checkRegisters(Check &C, double Most) {
  const std::optional<Registers> &Regs = C.Kernel.Regs;
  if (!Regs || Regs->Count <= Most)
    return;
  const Proof Sureness = proofOf(C.Kernel, Regs->Low > Most);
  report(C, BudgetItem::Registers, Sureness, Regs->Count,
         fmt::format("uses {}{} registers per {}", about(Sureness), Regs->Count,
                     C.Say.Thread));
}

void checkSpills(Check &C, double Most) {
  const uint64_t Bytes = C.Kernel.SpillStoreBytes.value_or(0);
  if (Bytes <= Most)
    return;
  const Proof Sureness = proofOf(C.Kernel, surelySpills(C.Kernel));
  report(C, BudgetItem::SpillBytes, Sureness, Bytes,
         fmt::format("spills {}{} bytes", about(Sureness), Bytes));
}

void checkFrame(Check &C, double Most) {
  const uint64_t Bytes = C.Kernel.LocalBytes.value_or(0);
  if (Bytes <= Most)
    return;
  const bool OverWithoutSpills =
      Bytes > Most + C.Kernel.SpillStoreBytes.value_or(0);
  const Proof Sureness =
      proofOf(C.Kernel, OverWithoutSpills || surelySpills(C.Kernel));
  report(C, BudgetItem::LocalBytes, Sureness, Bytes,
         fmt::format("has a stack frame of {}{}", about(Sureness),
                     inBytes(Bytes)));
}

void checkShared(Check &C, double Most) {
  const uint64_t Bytes = sharedBytesOf(C.Kernel);
  if (Bytes <= Most)
    return;
  const Launch &How = *C.Kernel.Launched;
  Candidate &Found =
      report(C, BudgetItem::SharedBytes, Proof::Exact, Bytes,
             fmt::format("uses {}{} of {} per {}",
                         How.DynamicSharedBytes ? "" : "at least ",
                         inBytes(Bytes), C.Say.SharedMemory, C.Say.Block));
  if (How.DynamicSharedBytes > 0)
    Found.note(fmt::format("{} of them are dynamic, from the launch",
                           *How.DynamicSharedBytes));
}

void checkOccupancy(Check &C, double Least) {
  // A budget is written as the report shows it: 66.7% allows two thirds.
  constexpr double Rounding = 0.0005;
  auto IsUnder = [&](double Fraction) { return Fraction + Rounding < Least; };
  const KernelProfile &Kernel = C.Kernel;
  if (!Kernel.Occupied || !Kernel.Regs || !IsUnder(Kernel.Occupied->Fraction))
    return;
  auto IsUnderWith = [&](unsigned Count) {
    const auto Threads = static_cast<unsigned>(Kernel.Launched->Block.count());
    return IsUnder(
        computeOccupancy(C.GPU, {Threads, Count, sharedBytesOf(Kernel)})
            .Fraction);
  };
  const Proof Sureness = IsUnderWith(0)
                             ? Proof::Exact
                             : proofOf(Kernel, IsUnderWith(Kernel.Regs->Low));
  Candidate &Found = report(
      C, BudgetItem::MinOccupancy, Sureness, 1 - Kernel.Occupied->Fraction,
      fmt::format("reaches {}{} occupancy", about(Sureness),
                  percentage(Kernel.Occupied->Fraction)));
  for (Limiter Resource : Kernel.Occupied->LimitedBy)
    Found.note(fmt::format("limited by {}", Resource == Limiter::Shared
                                                ? C.Say.SharedMemory
                                                : nameOf(Resource)));
  if (Kernel.Launched->Source == LaunchSource::Assumed)
    Found.Level = std::min(Found.Level, Severity::Warning);
}

} // namespace

void checkBudgetExceeded(Check &C) {
  constexpr void (*Checks[])(Check &, double) = {
      checkRegisters, checkSpills, checkFrame, checkShared, checkOccupancy};
  static_assert(std::size(Checks) == std::size(Names<BudgetItem>::List));
  for (const auto &[Item, Limit] : C.Limits)
    if (Limit.Amount && C.Kernel.Launched)
      Checks[static_cast<size_t>(Item)](C, *Limit.Amount);
}

} // namespace warplint
