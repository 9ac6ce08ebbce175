// What each value of a kernel is computed from, whatever the launch.

#ifndef WARPLINT_ANALYSIS_EXECUTE_DEPENDENCE_H
#define WARPLINT_ANALYSIS_EXECUTE_DEPENDENCE_H

#include "Execute/MemoryObjects.h"

namespace llvm {
class BasicBlock;
class PostDominatorTree;
} // namespace llvm

namespace warplint {

/// Follows operands, stores into per-thread arrays, and control flow.
class Dependence {
public:
  static constexpr unsigned ThreadX = 1;
  static constexpr unsigned ThreadY = 2;
  static constexpr unsigned ThreadZ = 4;
  /// The lane number, or anything else that is each thread's own.
  static constexpr unsigned Lane = 8;
  static constexpr unsigned Thread = ThreadX | ThreadY | ThreadZ | Lane;
  static constexpr unsigned Memory = 16;
  static constexpr unsigned Argument = 32;
  static constexpr unsigned Block = 64;
  /// A branch that depends on the thread, or on the block, may have chosen it.
  static constexpr unsigned ThreadChoice = 128;
  static constexpr unsigned BlockChoice = 256;
  /// It is an address that `mapa` has given.
  static constexpr unsigned Mapped = 512;
  /// A value that a loop carries.
  static constexpr unsigned Iteration = 1024;

  Dependence(const llvm::Function &Kernel, const MemoryObjects &Objects,
             const llvm::PostDominatorTree &Joins);

  unsigned of(const llvm::Value *V) const { return Sources.lookup(V); }
  /// What is stored in a per-thread array, and where.
  unsigned contentsOf(ObjectId Array) const { return Contents.lookup(Array); }

private:
  unsigned compute(const llvm::Instruction &I, const MemoryObjects &Objects);
  void spreadChoice(const llvm::BasicBlock &From, unsigned Choice,
                    const llvm::PostDominatorTree &Joins);

  /// By basic block: the choices that its phis and stores depend on.
  llvm::DenseMap<const llvm::BasicBlock *, unsigned> Choices;
  llvm::DenseMap<const llvm::Value *, unsigned> Sources;
  llvm::DenseMap<ObjectId, unsigned> Contents;
  bool Changed = true;
};

} // namespace warplint

#endif
