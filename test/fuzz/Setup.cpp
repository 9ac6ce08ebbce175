// A setup.py.

#include "Fuzz.h"

#include "Project/Python/Extensions.h"

using namespace warplint;

void warplint::fuzz(llvm::StringRef Text) {
  llvm::consumeError(python::findExtensions(Text, "/no/setup.py").takeError());
}
