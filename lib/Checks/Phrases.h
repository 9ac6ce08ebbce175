// Small pieces of the rules' messages.

#ifndef WARPLINT_CHECKS_PHRASES_H
#define WARPLINT_CHECKS_PHRASES_H

#include "warplint/Core/Profile.h"

#include "llvm/ADT/ArrayRef.h"

namespace warplint {

/// "reading", "writing" or "updating".
std::string_view gerundOf(AccessOp Op);
/// "read", "write" or "update".
std::string_view verbOf(AccessOp Op);
/// "`tile`", or "memory" if the access has no name.
std::string targetOf(const Access &A);

/// "4" or "3.9".
std::string decimal(double Value);
/// "12.5%".
std::string percentage(double Share);
/// "1 pass", "2 passes".
std::string counted(double Count, std::string_view One, std::string_view Many);
/// "1 byte", "2 bytes".
std::string inBytes(int64_t Count);
/// "lanes are 4*n bytes apart", for AccessDetail::LaneStride.
std::string describeStride(std::string_view Stride);

/// "0, 32, ..., 992", shortened if it is long.
std::string listNumbers(llvm::ArrayRef<int64_t> Numbers);
/// "lane 0", "lanes 0-15", "lanes 1, 3, ..., 31".
std::string listLanes(uint64_t Mask);
/// "in warp 0, lane 0 parts from lanes 1-31".
std::string describeSplit(const LaneSplit &Split);
/// "in warp 0", or "at worst, in warp 0 and iteration 3".
std::string momentOf(const Witness &Request);

} // namespace warplint

#endif
