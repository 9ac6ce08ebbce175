#ifndef WARPLINT_CHECKS_REGISTERPOOL_H
#define WARPLINT_CHECKS_REGISTERPOOL_H

#include "Check.h"

namespace warplint {

/// The part of invalid-launch for the total that `setmaxnreg` asks for.
void checkRegisterPool(Check &C);

} // namespace warplint

#endif
