// Gives each distinct kernel entry of a report an id of its own.

#ifndef WARPLINT_DRIVER_RESULTS_KERNELIDS_H
#define WARPLINT_DRIVER_RESULTS_KERNELIDS_H

#include "Results/PathShortener.h"
#include "warplint/Core/Profile.h"

#include <map>
#include <string>
#include <vector>

namespace warplint {

/// "file:signature@arch/block". It holds no line and no absolute path, so it
/// survives edits and another checkout folder.
std::string plainId(const KernelProfile &Kernel, const PathShortener &Paths);

/// Turns "k#2" into "k" and returns 2. A plain id is number 1.
unsigned takeIdNumber(std::string &Id);
/// The inverse of takeIdNumber().
void addIdNumber(std::string &Id, unsigned Number);

class KernelIds {
public:
  /// Adds "#2", "#3" and so on to an id that a different entry has. Returns
  /// false if an equal entry came before; the id is then that one's.
  bool claim(KernelProfile &Kernel);

private:
  std::map<std::string, std::vector<KernelProfile>> ByPlainId;
};

} // namespace warplint

#endif
