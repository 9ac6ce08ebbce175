// The parts that render() puts together.

#ifndef WARPLINT_REPORT_TEXT_FORMATS_H
#define WARPLINT_REPORT_TEXT_FORMATS_H

#include "Text/Excerpt.h"
#include "Text/KernelGroups.h"
#include "Text/Terminal.h"

#include "warplint/Core/Results.h"
#include "warplint/Hardware/Occupancy.h"

#include <map>
#include <string>
#include <vector>

namespace warplint {

/// With source excerpts, notes and fixes.
std::string drawFinding(const Finding &Found, SourceLines &Sources,
                        Painter Paint);

/// On one line, as compilers write it.
std::string drawCompactFinding(const Finding &Found, Painter Paint);

/// The findings that are not simply shown.
struct FindingCounts {
  size_t NumHiddenNotes = 0;
  /// Shown though nobody asked, and so no problem.
  size_t NumAddedNotes = 0;
  size_t NumInBaseline = 0;
};

/// What was analysed, what was found, and what was not analysed.
std::string drawClosingLine(const Results &All, const FindingCounts &Apart,
                            Painter Paint);

/// A table, and a blank line. Empty if the findings are few.
std::string drawCountsByRule(llvm::ArrayRef<const Finding *> Findings);

/// The kernel's resources, accesses and branches.
std::string drawTables(const KernelProfile &Kernel);
/// Those, under the kernels' names.
std::string drawSummary(const KernelGroup &Group, Painter Paint);

/// The summary's rows for the launch, registers, memory and occupancy.
std::vector<TableRow> resourceRows(const KernelProfile &Kernel,
                                   Vocabulary Words);

/// Nothing if a saved report names a target that this version lacks.
std::optional<Target> findTargetOf(const KernelProfile &Kernel);

std::string_view nameSpace(Space Memory, Vocabulary Words);

/// The access's space, which may be "distributed shared".
std::string nameSpace(const Access &A, Vocabulary Words);

/// What a bulk access moves: "16 KiB", or "unknown size".
std::string describeBulkSize(const Access &A);

/// "`setmaxnreg` allows 240 registers in warps 4-11; about 200 are needed".
std::string describeRegion(const RegisterRegion &Region);

/// "0-3, 8".
std::string spellLanes(uint64_t Lanes);

/// For each byte that \p Lanes touch, the lanes that do.
std::map<uint64_t, uint64_t> lanesByByte(uint64_t Lanes, unsigned WidthBytes,
                                         const LaneOffsets &Offsets);

/// "75%: 6 blocks and 48 warps per SM, limited by registers".
std::string describeOccupancy(const Occupancy &Occupied, Vocabulary Words);

/// Rows for the steps, the best block sizes, the waves and any caveat.
std::vector<TableRow> occupancyAdvice(const Target &GPU,
                                      const BlockResources &Block,
                                      std::optional<uint64_t> GridBlocks,
                                      Vocabulary Words);

} // namespace warplint

#endif
