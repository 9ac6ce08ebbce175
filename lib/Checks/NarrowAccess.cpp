// narrow-access: a warp that moves 32 or 64 bytes with each request cannot keep
// enough in flight to use the memory's bandwidth.

#include "Phrases.h"
#include "Traffic.h"
#include "warplint/Hardware/Sizes.h"

namespace warplint {

void checkNarrowAccess(Check &C) {
  // They are repaired together, by giving each thread more elements.
  SlowAccesses Narrow;
  double Own = 0;
  double All = 0;
  for (const Access &A : C.Kernel.Accesses) {
    All += A.Memory == Space::Global ? A.Detail.Weight : 0;
    if (!A.Detail.SavedIfWide || A.Detail.LanesUnknown)
      continue;
    Own += A.Detail.Weight;
    Narrow.Members.push_back(&A);
    Narrow.Saved += *A.Detail.SavedIfWide;
  }
  if (2 * Own <= All)
    return;
  llvm::sort(Narrow.Members, [](const Access *A, const Access *B) {
    return std::pair(B->Detail.Weight, A) < std::pair(A->Detail.Weight, B);
  });
  const Access &A = Narrow.worst();
  Candidate &Found = C.report(
      A, fmt::format("{} {} moves only {} for each {}", gerundOf(A.Op),
                     targetOf(A), counted(A.WidthBytes, "byte", "bytes"),
                     C.Say.Thread));
  Found.Label = fmt::format("{} bytes a request, of a possible {}",
                            A.WidthBytes * C.GPU.WarpLanes,
                            WidestAccessBytes * C.GPU.WarpLanes);
  Found.Measure = 0;
  Found.Saved = Narrow.Saved;
  Narrow.noteOthers(C, Found);
  // The message holds for no other, so it must not move to their callers.
  Found.Occurrences = {C.occurrenceOf(A)};
  Found.advise(fmt::format(
      "let each {} move {} elements at once, as one aligned `uint4`",
      C.Say.Thread, WidestAccessBytes / A.WidthBytes));
}

} // namespace warplint
