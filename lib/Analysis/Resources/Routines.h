// What the routines behind divisions and library calls cost.

#ifndef WARPLINT_ANALYSIS_RESOURCES_ROUTINES_H
#define WARPLINT_ANALYSIS_RESOURCES_ROUTINES_H

namespace llvm {
class CallBase;
class Instruction;
} // namespace llvm

namespace warplint {

struct Routine {
  /// Registers, beyond those that are live across it.
  unsigned Scratch = 0;
  unsigned FrameBytes = 0;
  /// It has a branch or a call in it, which no load is lifted over.
  bool Branches = false;
  /// The bytes of an array of its own, which it indexes at run time.
  unsigned ArrayBytes = 0;
};

/// Whether it calls a function of libdevice that only computes a value.
bool isLibraryFunction(const llvm::CallBase &Call);

/// All zeros for an ordinary instruction.
Routine routineOf(const llvm::Instruction &I, bool FastMath);

} // namespace warplint

#endif
