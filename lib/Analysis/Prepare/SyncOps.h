#ifndef WARPLINT_ANALYSIS_PREPARE_SYNCOPS_H
#define WARPLINT_ANALYSIS_PREPARE_SYNCOPS_H

#include "warplint/Support/Names.h"

namespace warplint {

enum class SyncOp {
#define SYNC_OP(Id, Name) Id,
#include "Prepare/SyncOps.def"
};
template <> struct Names<SyncOp> {
  static constexpr std::string_view List[] = {
#define SYNC_OP(Id, Name) Name,
#include "Prepare/SyncOps.def"
  };
};

/// Whether it tests the phase of an mbarrier.
inline bool isWait(SyncOp Op) {
  return Op == SyncOp::Wait || Op == SyncOp::WaitParity;
}

} // namespace warplint

#endif
