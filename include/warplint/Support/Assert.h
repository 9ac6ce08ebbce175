// Assertions that hold in every build.
//
// LLVM's headers need NDEBUG to match its libraries, so `assert` is off. Ours
// are cheap, and a broken invariant is better reported as a crash of one file's
// analysis than as a wrong figure.

#ifndef WARPLINT_SUPPORT_ASSERT_H
#define WARPLINT_SUPPORT_ASSERT_H

/// \p Claim says in words what \p Condition checks.
#define WARPLINT_ASSERT(Condition, Claim)                                      \
  ((Condition) ? void()                                                        \
               : ::warplint::failAssertion(Claim, __FILE_NAME__, __LINE__))

namespace warplint {

[[noreturn]] void failAssertion(const char *Claim, const char *File, int Line);

} // namespace warplint

#endif
