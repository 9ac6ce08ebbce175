#include "Read/Readers.h"

#include <map>

namespace warplint {

void readRegionWarps(const ReaderInput &From,
                     std::vector<RegisterRegion> &Regions) {
  if (From.Events.CutShort)
    return;
  std::map<unsigned, int64_t> LastCaps;
  for (const SyncOpEvent &Event : From.Events.SyncOps) {
    if (Event.Op != SyncOp::SetMaxNReg)
      continue;
    if (!Event.IsCertain || !Event.Amount || !Event.Amount->isConstant())
      return;
    LastCaps[Event.Warp] = Event.Amount->Offset[0];
  }
  for (RegisterRegion &Region : Regions)
    for (const auto &[Warp, Cap] : LastCaps)
      if (Cap == Region.Cap)
        Region.Warps |= uint64_t{1} << Warp;
}

} // namespace warplint
