// The part of an includer's results that concerns one header.

#ifndef WARPLINT_DRIVER_RESULTS_HEADERVIEW_H
#define WARPLINT_DRIVER_RESULTS_HEADERVIEW_H

#include "warplint/Checks/Checks.h"

#include <map>
#include <string>

namespace warplint {

class HeaderView {
public:
  explicit HeaderView(const std::string &Header);

  /// Whether \p Path is the header, however it is spelled.
  bool is(const std::string &Path);
  /// Whether the header holds an access or a condition in device code.
  bool holdsDeviceCode(const SourceFacts &Facts);
  /// Whether the header defines the kernel, or something that its figures rest
  /// on.
  bool shapes(const KernelDecl &Kernel);
  /// Whether the kernel runs code that is in the header.
  bool isRunBy(const KernelProfile &Kernel);
  /// Keeps the findings that point into the header, or are about those of \p
  /// Kernels that it shapes.
  void dropOtherFindings(llvm::ArrayRef<CheckedKernel> Kernels,
                         std::vector<Finding> &Findings);

private:
  std::string Real;
  std::map<std::string, bool> Spellings;
};

} // namespace warplint

#endif
