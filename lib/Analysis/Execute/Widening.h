// Values that cover a loop-carried value, other than a counter, in any
// iteration. They only ever get more general, so what one warp learns serves
// the next.

#ifndef WARPLINT_ANALYSIS_EXECUTE_WIDENING_H
#define WARPLINT_ANALYSIS_EXECUTE_WIDENING_H

#include "Execute/WarpEvaluator.h"

namespace warplint {

/// `Root` is that of the iteration of the phi's loop.
class Widening {
public:
  explicit Widening(WarpEvaluator &Evaluator) : Evaluator(Evaluator) {}

  /// A value that covers \p Phi in any iteration, given its first.
  WarpValue widen(const llvm::PHINode &Phi, const WarpValue &First,
                  LaneMask Active, uint64_t Path, Roots Root) const;
  /// Makes room for an iteration that turned \p Before into \p After. Returns
  /// whether \p Before failed to cover that.
  bool refine(const llvm::PHINode &Phi, const WarpValue &Before,
              const WarpValue &After, LaneMask Active, Roots Root);
  Lost whyLost(const llvm::PHINode &Phi) const {
    return States.lookup(&Phi).Why;
  }

private:
  struct State {
    Lost Why = Lost::No;
    const llvm::Instruction *Source = nullptr;
    /// If it is not lost: all lanes move alike, by a multiple of this.
    int64_t Multiple = 1024;
    Assumption Assumed;
    LaneBits SameAcross = AllLaneBits;
  };

  WarpEvaluator &Evaluator;
  llvm::DenseMap<const llvm::PHINode *, State> States;
};

} // namespace warplint

#endif
