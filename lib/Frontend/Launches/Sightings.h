// Runs the host interpreter from every function that needs it.

#ifndef WARPLINT_FRONTEND_LAUNCHES_SIGHTINGS_H
#define WARPLINT_FRONTEND_LAUNCHES_SIGHTINGS_H

#include "Launches/HostInterpreter.h"

namespace warplint::host {

/// A kernel that is only created has no sites.
using Sightings = std::map<Launched, std::vector<LaunchSite>>;

/// \p Others may call the program's launchers.
Sightings sightLaunches(const Program &Code, const Device *Asked,
                        const HostSummary &Others);

} // namespace warplint::host

#endif
