// Precompiled headers for the directives that a file begins with.

#ifndef WARPLINT_FRONTEND_PREAMBLES_H
#define WARPLINT_FRONTEND_PREAMBLES_H

#include "warplint/Cache/Store.h"

#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace warplint {

/// Given one, compile() starts each parse from the longest preamble on
/// disk that still fits the file, its headers and the overlays. That changes
/// nothing but the time that it takes.
class Preambles {
public:
  explicit Preambles(const Store &Disk) : Disk(Disk.forHeaders()) {}

  /// Recipes for the preambles that would have helped since the last call.
  std::vector<std::string> takeWanted() { return std::exchange(Wanted, {}); }

  /// How many parses have started from one, and did not have to start again.
  unsigned numServed() const { return NumServed; }
  void noteServed() { ++NumServed; }

private:
  friend class Preamble;

  Store Disk;
  std::vector<std::string> Wanted;
  unsigned NumServed = 0;
};

/// Takes somewhat longer than parsing the headers does.
void buildPreamble(const Store &Disk, llvm::StringRef Recipe);

/// The build precompiles the prelude in this many forms, which serve where the
/// cache has nothing longer.
size_t numPreludes();
/// Writes one of them beside the program.
llvm::Error buildPrelude(size_t Index);

} // namespace warplint

#endif
