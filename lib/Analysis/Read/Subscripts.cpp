#include "Read/Readers.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

namespace warplint {

std::vector<SubscriptRange> readSubscripts(const ReaderInput &From) {
  DenseMap<const Step *, Range> Taken;
  for (const SubscriptEvent &Event : From.Events.Subscripts) {
    Range &Values = Taken.try_emplace(Event.Call, Event.Values).first->second;
    Values = Values.unite(Event.Values);
  }

  std::vector<SubscriptRange> All;
  for (const BlockPlan &Block : From.Code.Blocks)
    for (const Step &Each : Block.Steps) {
      if (Each.Call.Kind != Builtin::Subscript)
        continue;
      const MarkedSubscript Marked = readSubscript(*cast<CallBase>(Each.I));
      SubscriptRange &Made = All.emplace_back(SubscriptRange{
          Marked.Array->getName().str(),
          From.Sources.accessAt(*Each.I, false).Where, Marked.Dimension});
      // A mask bounds even an index that was loaded.
      if (const KnownBits Bits =
              computeKnownBits(Marked.Index, Each.I->getDataLayout());
          Bits.isNonNegative())
        Made.Highest = Bits.getMaxValue().getZExtValue();
      if (const Range Values = Taken.lookup_or(&Each, Range{0, 0});
          !From.Events.CutShort && Values.within(0, INT64_MAX))
        Made.Highest = std::min<uint64_t>(Values.High.value_or(0),
                                          Made.Highest.value_or(UINT64_MAX));
    }
  return All;
}

} // namespace warplint
