// Whether some input makes threads disagree on a condition that comes from
// memory. That is the witness which an error needs.

#ifndef WARPLINT_LIB_ANALYSIS_READ_FREEDATA_H
#define WARPLINT_LIB_ANALYSIS_READ_FREEDATA_H

#include "Execute/Program.h"

namespace warplint {

/// Whether \p Condition rests on data that may be chosen for each thread. What
/// the threads have pooled in some way that may be a reduction does not count,
/// nor shared memory that they fill with one value.
bool restsOnFreeData(const llvm::Value *Condition, const Program &Code);

} // namespace warplint

#endif
