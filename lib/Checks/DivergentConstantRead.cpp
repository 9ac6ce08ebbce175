// divergent-constant-read: the constant cache serves one address at a time.

#include "Phrases.h"
#include "Traffic.h"

namespace warplint {

void checkDivergentConstantRead(Check &C) {
  const std::string Advice = fmt::format(
      "keep a table that lanes index differently in global memory or {}",
      C.Say.SharedMemory);
  for (const SlowAccesses &Cause :
       findSlowAccesses(C.Kernel, Space::Constant)) {
    const Access &A = Cause.worst();
    Candidate &Found = C.report(
        A, fmt::format("a warp reads {}{} different addresses of constant {}",
                       A.WorstRequest->Transactions > *A.Transactions + 0.05
                           ? "up to "
                           : "",
                       A.WorstRequest->Transactions, targetOf(A)));
    Found.Label = "these reads run one after another";
    Found.Cost = Cause.Excess;
    Cause.noteOthers(C, Found);
    Found.advise(Advice);
    Found.Saved = Cause.Saved;
    C.preferThresholds(
        Found, {Threshold::ConstantAddresses, Threshold::LeastTrafficShare},
        *A.Transactions >= C.threshold(Threshold::ConstantAddresses) &&
            C.shareOfTraffic(Cause.Excess) >=
                C.threshold(Threshold::LeastTrafficShare));
    if (A.Detail.LanesUnknown)
      Found.lower();
  }

  for (const Access &A : C.Kernel.Accesses) {
    if (A.Memory != Space::Constant || A.Sureness != Certainty::DataDependent)
      continue;
    Candidate &Found = C.report(
        A, fmt::format("lanes may read different addresses of constant {}",
                       targetOf(A)));
    if (A.DependsOn)
      Found.note("the index comes from this load", A.DependsOn);
    Found.advise(Advice);
    Found.lower();
  }
}

} // namespace warplint
