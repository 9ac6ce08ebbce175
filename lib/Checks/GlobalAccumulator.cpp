// global-accumulator: `out[i] += ...` in a loop is stored in every iteration,
// since another pointer might read it, and the next loads wait for that store.

#include "Check.h"
#include "Phrases.h"

namespace warplint {

void checkGlobalAccumulator(Check &C) {
  for (const Access &A : C.Kernel.Accesses) {
    if (!A.Detail.SavedInRegister || A.Op != AccessOp::Store)
      continue;
    Candidate &Found = C.report(
        A,
        fmt::format("this loop keeps its running total in global memory, in {}",
                    targetOf(A)));
    Found.Label = "stored in every iteration";
    Found.Measure = 0;
    Found.Cost = A.Detail.Weight;
    Found.Saved = A.Detail.SavedInRegister;
    for (const Access &Load : C.Kernel.Accesses)
      if (Load.Op == AccessOp::Load && Load.Detail.SavedInRegister &&
          Load.Where.Line == A.Where.Line && Load.Variable == A.Variable &&
          Load.InlinedAt == A.InlinedAt)
        *Found.Saved += *Load.Detail.SavedInRegister;
    Found.note("the compiler cannot keep it in a register, since another "
               "access in the loop may touch the same memory");
    Found.advise(
        "add into a local variable, and store that once after the loop");
  }
}

} // namespace warplint
