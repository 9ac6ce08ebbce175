// The memory instructions that the compiler would issue for a kernel's
// accesses: split where they are wider than their alignment, and merged where
// they are neighbours.

#ifndef WARPLINT_ANALYSIS_EXECUTE_REQUESTS_H
#define WARPLINT_ANALYSIS_EXECUTE_REQUESTS_H

#include "Execute/MemoryObjects.h"

namespace llvm {
class DominatorTree;
class Loop;
class LoopInfo;
} // namespace llvm

namespace warplint {

struct Request {
  /// The accesses that it serves. It is issued where the first one stands.
  llvm::SmallVector<const llvm::Instruction *, 1> Members;
  const llvm::Value *Address = nullptr;
  /// Null for all lanes.
  const llvm::Value *Predicate = nullptr;
  /// Added to Address.
  int64_t ShiftBytes = 0;
  MemoryInstruction Instruction = MemoryInstruction::Load;
  AccessOp Op = AccessOp::Load;
  unsigned WidthBytes = 0;
  /// These two are described at MarkedAccess.
  const llvm::Value *Bytes = nullptr;
  bool Distributed = false;
  unsigned NumLanes = 64;
  /// What the instruction itself says; Generic if the address decides.
  Space Memory = Space::Generic;
  /// It serves this many iterations of its loop, which the compiler unrolls.
  unsigned Iterations = 1;
  /// The compiler moves it out of this loop, which holds its first member.
  const llvm::Loop *MovedOutOf = nullptr;
  /// It loads or stores a running total that has to stay in memory.
  bool Accumulates = false;
  /// Each iteration moves it on by less than a sector.
  bool WalksRange = false;
};

std::vector<Request> planRequests(const llvm::Function &Kernel,
                                  const MemoryObjects &Objects,
                                  const llvm::LoopInfo &Loops,
                                  const llvm::DominatorTree &Dominators);

} // namespace warplint

#endif
