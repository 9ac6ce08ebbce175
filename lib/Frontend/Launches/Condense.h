// Reduces all the ways in which a kernel was seen launched to a few.

#ifndef WARPLINT_FRONTEND_LAUNCHES_CONDENSE_H
#define WARPLINT_FRONTEND_LAUNCHES_CONDENSE_H

#include "warplint/Core/SourceFacts.h"

namespace warplint {

/// docs/launches.md has the rules. The result is in source order.
void condense(std::vector<LaunchSite> &All);

} // namespace warplint

#endif
