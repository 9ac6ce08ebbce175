// The parts of the HTML report. Each function returns markup, which is empty if
// there is nothing to draw.

#ifndef WARPLINT_REPORT_HTML_PARTS_H
#define WARPLINT_REPORT_HTML_PARTS_H

#include "Html/Code.h"
#include "Html/Templates.h"
#include "Text/Formats.h"

namespace warplint::html {

/// The costliest of the kernel's accesses that \p Found points at, if any has a
/// witness.
const Access *accessOf(const Finding &Found, const KernelProfile &Kernel);

/// Transactions above the ideal, per warp; per request if no count is known.
double excessOf(const Access &A);

/// The lanes of one warp at the finding's access or branch, and after its fix.
std::string drawLanePictures(const Finding &Found, const KernelProfile &Kernel);

/// \p Head has the fields of its summary line. \p Kernel is the one whose lanes
/// are drawn, if there is one.
std::string drawFindingCard(const Finding &Found, Object Head,
                            const KernelProfile *Kernel, CodeDrawer &Code);

/// The predicted time, what limits it, and a roofline.
std::string drawTime(const KernelProfile &Kernel);

/// Register pressure, and occupancy over each resource.
std::string drawCharts(const KernelProfile &Kernel);

/// The kernel and the lines that it calls, each with its figures.
std::string drawListing(const KernelProfile &Kernel,
                        llvm::ArrayRef<const Finding *> Findings,
                        CodeDrawer &Code);

} // namespace warplint::html

#endif
