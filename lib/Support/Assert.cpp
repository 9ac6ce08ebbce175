#include "warplint/Support/Assert.h"

#include "llvm/ADT/Twine.h"
#include "llvm/Support/ErrorHandling.h"

namespace warplint {

void failAssertion(const char *Claim, const char *File, int Line) {
  llvm::reportFatalInternalError("assertion failed at " + llvm::Twine(File) +
                                 ":" + llvm::Twine(Line) + ": " + Claim);
}

} // namespace warplint
