// An unknown that sets the distance between lanes may be the length of a row,
// or a stride that its caller is free to make 1. The code shows the first if it
// holds an index against the unknown, or if another index runs along the row,
// as `col` does in `a[row * pitch + col]`.

#include "Read/Readers.h"

#include "warplint/Hardware/Sizes.h"

using namespace llvm;

namespace warplint {
namespace {

/// Whether an index moves the address by a known number of bytes. A loop counts
/// only for a store or in a view with a stride of its own, since the windows of
/// a filter may overlap.
bool hasColumn(const AccessEntry &Entry, const AccessEvent &Event,
               const Symbol &Stride) {
  const bool IsViews =
      StringRef(Stride.Name).starts_with(Entry.Figures.Variable + ".");
  const SymbolTable &Symbols = *Event.Unknowns->Symbols;
  const Roots Indices =
      BlockRoot |
      (IsViews || Entry.Figures.Op == AccessOp::Store ? CounterRoots : 0);
  const Lanes &Constants = Event.Lanes->ConstantPart;
  return !Constants.isUniform() ||
         any_of(Event.Unknowns->Terms,
                [&](const Term &T) {
                  return (Symbols[T.Id].From & Indices) != 0 &&
                         Symbols[T.Id].Factors.empty();
                }) ||
         any_of(Entry.Events, [&](const AccessEvent *Other) {
           return Other->Lanes && Other->RequestIndex == Event.RequestIndex &&
                  Other->Warp != Event.Warp && Other->Path == Event.Path &&
                  Other->Lanes->ConstantPart[0] != Constants[0];
         });
}

/// Whether the buffer is too small for the lanes to be a sector apart.
bool isCappedByBuffer(const ReaderInput &From, const Launch &How,
                      const AccessEvent &Event, const Term &Stride) {
  const auto Buffer = find_if(How.Buffers, [&](const BufferArgument &Each) {
    return Event.Object >= 0 &&
           Each.Name == From.Code.Objects[Event.Object].Name;
  });
  const SymbolTable &Symbols = *Event.Unknowns->Symbols;
  const double Gap = std::abs(1.0 * Stride.Factor[1] - Stride.Factor[0]);
  return Buffer != How.Buffers.end() &&
         any_of(Event.Unknowns->Terms, [&](const Term &T) {
           const auto &Factors = Symbols[T.Id].Factors;
           if (Factors.size() != 2 || !is_contained(Factors, Stride.Id))
             return false;
           const Symbol &Index =
               Symbols[Factors[Factors[0] == Stride.Id ? 1 : 0]];
           return Gap * Buffer->Bytes < 1.0 * SectorBytes * T.Factor[0] *
                                            Index.Bounds.High.value_or(0);
         });
}

} // namespace

void readStrides(const ReaderInput &From, const Launch &How,
                 AccessTable &Table) {
  for (AccessEntry &Entry : make_second_range(Table)) {
    const auto Found = find_if(Entry.Events, [](const AccessEvent *Each) {
      return Each->StrideUnknown;
    });
    if (Found == Entry.Events.end())
      continue;
    const AccessEvent &Event = **Found;
    const SymbolTable &Symbols = *Event.Unknowns->Symbols;
    Entry.Figures.Detail.StrideMayBeDense =
        any_of(Event.Unknowns->Terms, [&](const Term &T) {
          const Symbol &S = Symbols[T.Id];
          return !T.Factor.isUniform() && !S.IsAllocation && !S.isIndex() &&
                 (((S.Leaves & Symbols.Extents) == 0 &&
                   !hasColumn(Entry, Event, S)) ||
                  isCappedByBuffer(From, How, Event, T));
        });
  }
}

} // namespace warplint
