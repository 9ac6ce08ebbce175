// misaligned-access: a wide access off its boundary, which faults.

#include "Bugs/Witnesses.h"
#include "Phrases.h"
#include "warplint/Core/RuleNames.h"

#include "llvm/Support/MathExtras.h"

#include <numeric>

namespace warplint {

void checkMisalignedAccess(Check &C) {
  for (const Hazard &Seen : hazardsOf(C, rules::MisalignedAccess)) {
    const int64_t Excess = llvm::mod(Seen.Value, Seen.Limit);
    Candidate &Found = reportHazard(
        C, Seen,
        fmt::format("{} {} at an address that is not a multiple of {}",
                    gerundOf(Seen.At.Op), arrayOf(Seen.Touched), Seen.Limit),
        fmt::format("{} {}at {}, {} past a boundary", doesOf(Seen.At.Op),
                    Seen.WidthBytes != 0 ? inBytes(Seen.WidthBytes) + " " : "",
                    nameOf(Seen.Touched), counted(Excess, "byte", "bytes")));
    drawCells(
        Found, "byte", Seen.Value,
        [&](int64_t Byte) { return Byte % Seen.Limit == 0; },
        std::gcd(Excess, Seen.Limit));
    if (Seen.Memory == Space::Global)
      Found.note("a pointer that a kernel is given is taken to be aligned, "
                 "unless the host code shows its offset");
    Found.advise(fmt::format("make every offset, and the size of every row, a "
                             "multiple of {} bytes; or use narrower accesses",
                             Seen.Limit));
  }
}

} // namespace warplint
