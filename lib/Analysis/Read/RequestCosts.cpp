// Unknowns may shift a whole request by part of a sector or a word. Each such
// shift is tried, and the figure is exact if they all cost the same.

#include "Read/RequestCosts.h"

#include "Values/Arithmetic.h"
#include "warplint/Hardware/Sizes.h"

#include <fmt/format.h>
#include <numeric>

namespace warplint {

namespace {

/// Local memory interleaves the threads' words, so that equal indices coalesce.
std::optional<RequestCost> costOfLocal(const Target &GPU, const Pattern &Lanes,
                                       LaneOffsets Offsets) {
  for (auto [Lane, Offset] : llvm::enumerate(Offsets))
    if (Offset)
      Offset = (*Offset / WordBytes * GPU.WarpLanes + Lane) * WordBytes;
  std::optional<RequestCost> Cost =
      costOfRequest(GPU, Space::Local, Lanes.Instruction, WordBytes, Offsets);
  if (Cost && Lanes.WidthBytes > WordBytes) {
    Cost->Transactions *= Lanes.WidthBytes / WordBytes;
    Cost->Ideal *= Lanes.WidthBytes / WordBytes;
  }
  return Cost;
}

/// The shift after which costs repeat. Whole words only rename the banks.
int64_t periodOf(const Pattern &Lanes, const RequestCost &Cost) {
  return Lanes.Memory == Space::Global ? Cost.TransactionBytes : WordBytes;
}

PatternCost costPattern(const Target &GPU, const Pattern &Lanes) {
  auto CostOf = [&](const LaneOffsets &Offsets) {
    return Lanes.Memory == Space::Local
               ? costOfLocal(GPU, Lanes, Offsets)
               : costOfRequest(GPU, Lanes.Memory, Lanes.Instruction,
                               Lanes.WidthBytes, Offsets);
  };
  PatternCost Result{CostOf(Lanes.Offsets)};
  llvm::SmallVector<int64_t, 32> Distinct;
  for (const std::optional<int64_t> &Offset : Lanes.Offsets)
    if (Offset)
      Distinct.push_back(*Offset);
  Result.ActiveLanes = Distinct.size();
  llvm::sort(Distinct);
  Result.DistinctAddresses = llvm::unique(Distinct) - Distinct.begin();
  if (!Result.Cost || Lanes.ShiftBytes == 0 || Lanes.Memory == Space::Constant)
    return Result;

  LaneOffsets Shifted = Lanes.Offsets;
  for (int64_t Shift = Lanes.ShiftBytes;
       Shift < periodOf(Lanes, *Result.Cost) && !Result.NeedsAlignment;
       Shift += Lanes.ShiftBytes) {
    for (std::optional<int64_t> &Offset : Shifted)
      if (Offset)
        *Offset += Lanes.ShiftBytes;
    Result.NeedsAlignment = CostOf(Shifted) != Result.Cost;
  }
  return Result;
}

/// An unknown, and what it must be a multiple of for the cost to hold.
using AlignmentNeed = std::pair<const Symbol *, int64_t>;

llvm::SmallVector<AlignmentNeed> alignmentNeeds(const AccessEvent &Event,
                                                const PatternCost &Costed) {
  llvm::SmallVector<AlignmentNeed> Needs;
  if (!Costed.NeedsAlignment)
    return Needs;
  const int64_t Period = periodOf(*Event.Lanes, *Costed.Cost);
  for (const Term &T : Event.Unknowns->Terms) {
    const Symbol &S = (*Event.Unknowns->Symbols)[T.Id];
    if (T.Factor.isUniform() &&
        productOfMultiples(T.Factor[0], S.Multiple) % Period != 0)
      Needs.emplace_back(
          &S, Period / std::gcd(Period, productOfMultiples(T.Factor[0], 1)));
  }
  return Needs;
}

} // namespace

const PatternCost &RequestCosts::of(const Pattern &Lanes) {
  if (Lanes.Index >= Known.size())
    Known.resize(Lanes.Index + 1);
  std::optional<PatternCost> &Entry = Known[Lanes.Index];
  if (!Entry)
    Entry = costPattern(GPU, Lanes);
  return *Entry;
}

CostCertainty RequestCosts::certaintyOf(const AccessEvent &Event) {
  if (!Event.Lanes)
    return {Event.Sureness, Event.AddressPhrase.str()};
  const PatternCost &Costed = of(*Event.Lanes);
  if (!Costed.Cost)
    return {Certainty::Unknown,
            fmt::format("the rule for such an access on {} is not known",
                        GPU.Name)};
  if (Event.Sureness == Certainty::Assumed)
    return {Certainty::Assumed, Event.AddressPhrase.str()};
  if (const auto Needs = alignmentNeeds(Event, Costed); !Needs.empty())
    return {Certainty::Assumed,
            fmt::format("{} is a multiple of {}", Needs[0].first->quotedName(),
                        Needs[0].second)};
  if (Costed.Cost->Presumed)
    return {Certainty::Assumed,
            fmt::format("{} follows a rule that is presumed, not measured",
                        GPU.Name)};
  if (!Event.MaskPhrase.empty())
    return {Certainty::Assumed, Event.MaskPhrase.str()};
  return {};
}

Roots RequestCosts::rootsToResolve(const AccessEvent &Event) {
  Roots All = Event.ResolvableByConcreteRun;
  if (Event.Lanes)
    for (const auto &[Unknown, Multiple] :
         alignmentNeeds(Event, of(*Event.Lanes)))
      All |= resolvableRoots(Unknown->From);
  return All;
}

std::string describeStride(const Pattern &Lanes) {
  const Arithmetic Math(*Lanes.Unknowns->Symbols, Lanes.Active);
  std::map<std::string, unsigned> Votes;
  std::optional<unsigned> Previous;
  forEachLane(Lanes.Active, [&](unsigned L) {
    if (Previous) {
      WarpValue Gap =
          wrappingSub(Lanes.ConstantPart[L], Lanes.ConstantPart[*Previous]);
      for (const Term &T : Lanes.Unknowns->Terms)
        Gap.Terms.push_back(
            {T.Id, wrappingSub(T.Factor[L], T.Factor[*Previous])});
      ++Votes[Math.describe(Gap, 0)];
    }
    Previous = L;
  });
  Votes.erase("0");
  const auto Best = llvm::max_element(Votes, llvm::less_second());
  return Best == Votes.end() ? "0" : Best->first;
}

} // namespace warplint
