#ifndef WARPLINT_ANALYSIS_EXECUTE_ADDRESSFORM_H
#define WARPLINT_ANALYSIS_EXECUTE_ADDRESSFORM_H

#include <cstdint>
#include <map>

namespace llvm {
class DataLayout;
class Value;
} // namespace llvm

namespace warplint {

/// An address as a constant plus multiples of IR values.
struct AddressForm {
  std::map<const llvm::Value *, int64_t> Terms;
  int64_t Offset = 0;

  void add(const llvm::Value *V, int64_t Factor, const llvm::DataLayout &Layout,
           unsigned Depth = 0);

private:
  unsigned Visited = 0;
};

} // namespace warplint

#endif
