// What the rules about bugs share: how a hazard becomes a finding, and the
// words for its threads and elements.

#ifndef WARPLINT_CHECKS_BUGS_WITNESSES_H
#define WARPLINT_CHECKS_BUGS_WITNESSES_H

#include "Check.h"

namespace warplint {

/// The kernel's hazards that \p Rule reports. An access in another file that
/// adds no index, as in an overloaded operator, is placed at its call.
std::vector<Hazard> hazardsOf(const Check &C, std::string_view Rule);

/// "thread 32", "work-item (1, 0)", and where it matters " of block 3".
std::string whoIs(const Check &C, const Hazard &Seen, const Party &One);
/// "`tile[2][5]`", "`count`", "an element of `out`".
std::string nameOf(const Element &Touched);
/// "`tile`", or "memory".
std::string arrayOf(const Element &Touched);
/// "reads", "writes" or "updates".
std::string doesOf(AccessOp Op);

/// A finding at the hazard's place. It is at most a warning if the hazard has
/// premises. \p Does follows the thread's name in its label and its witness.
Candidate &reportHazard(Check &C, const Hazard &Seen, std::string Message,
                        const std::string &Does);

enum class When { Before, After };
/// Marks the hazard's other place, and adds it to the witness.
void addOther(const Check &C, const Hazard &Seen, Candidate &Found, When Order,
              const std::string &Does, std::string Between);

/// Draws the cells around \p Touched, which \p IsValid tells apart.
void drawCells(Candidate &Found, std::string Caption, int64_t Touched,
               llvm::function_ref<bool(int64_t)> IsValid, int64_t Step = 1);
void drawElement(Candidate &Found, const Element &Touched);

} // namespace warplint

#endif
