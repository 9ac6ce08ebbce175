// What the requests of a trace cost on a target, and how sure that is.

#ifndef WARPLINT_ANALYSIS_READ_REQUESTCOSTS_H
#define WARPLINT_ANALYSIS_READ_REQUESTCOSTS_H

#include "Execute/Trace.h"
#include "warplint/Hardware/Memory.h"

namespace warplint {

struct PatternCost {
  /// Nothing if the target's rule for such a request is not known.
  std::optional<RequestCost> Cost;
  unsigned ActiveLanes = 0;
  unsigned DistinctAddresses = 0;
  /// Whether the cost changes with a shift that the address leaves open.
  bool NeedsAlignment = false;
};

/// How far the cost of one request can be trusted.
struct CostCertainty {
  Certainty Sureness = Certainty::Exact;
  /// What is assumed, or why there is no cost.
  std::string Phrase;
};

/// Serves one trace, and costs each of its patterns once.
class RequestCosts {
public:
  explicit RequestCosts(const Target &GPU) : GPU(GPU) {}

  const PatternCost &of(const Pattern &Lanes);
  CostCertainty certaintyOf(const AccessEvent &Event);

  /// The roots that keep the cost from being exact, and that a run with
  /// concrete block indices and iterations would resolve.
  Roots rootsToResolve(const AccessEvent &Event);

private:
  const Target &GPU;
  /// By Pattern::Index.
  std::deque<std::optional<PatternCost>> Known;
};

/// The commonest distance between active neighbours, in source terms: "4*n".
std::string describeStride(const Pattern &Lanes);

} // namespace warplint

#endif
