// A kernel as ptxas sees it: steps that read and write 32-bit words.
//
// Casts, vector lanes and constant offsets only rename words, and arguments
// stay in the constant bank, so none of them is a step. `p[i + 1] = p[i]` has
// one address of two words, a load, and a store.

#ifndef WARPLINT_ANALYSIS_RESOURCES_DATAFLOW_H
#define WARPLINT_ANALYSIS_RESOURCES_DATAFLOW_H

#include "Resources/Memory.h"

#include "llvm/ADT/SmallVector.h"

#include <optional>
#include <vector>

namespace llvm {
class Function;
class Instruction;
class Value;
} // namespace llvm

namespace warplint {

using WordId = unsigned;
using StepId = unsigned;
using BlockId = unsigned;
/// Counts instructions, with the blocks laid out so that loops are contiguous.
using Position = unsigned;

struct Dataflow {
  struct Word {
    StepId Definition = 0;
    /// A predicate has a file of its own.
    bool IsPredicate = false;
    /// The instruction whose name says which variable it holds.
    const llvm::Instruction *Named = nullptr;
  };

  enum class Kind {
    /// May be moved, or dropped if nothing reads it.
    Arithmetic,
    /// One word of a phi; it reads each operand at the end of a predecessor.
    Merge,
    Load,
    /// Stays where it is.
    Effect
  };

  struct Step {
    Kind Is = Kind::Arithmetic;
    BlockId Block = 0;
    Position At = 0;
    llvm::SmallVector<WordId, 4> Reads;
    /// For a merge, one for each of Reads.
    llvm::SmallVector<BlockId, 2> Predecessors;
    WordId FirstWord = 0;
    unsigned NumWords = 0;
    /// The registers that the routine behind it needs, as for a division.
    unsigned Scratch = 0;
    /// An integer that all lanes share, which fits a uniform register.
    bool IsUniform = false;
    /// A load of less than a word, which often shares one with its neighbour.
    bool IsPacked = false;
    /// How many instructions make it again from special registers and the
    /// constant bank alone.
    unsigned Remake = Never;
    static constexpr unsigned Never = 1000;
    std::optional<Memory> Touches;
    /// Accesses with one base differ by a constant, so they do not overlap.
    const llvm::Value *Base = nullptr;
  };

  struct Block {
    Position First = 0;
    Position Last = 0;
    llvm::SmallVector<BlockId, 2> Predecessors;
    BlockId Dominator = 0;
    /// The header of the innermost loop around it; the entry if there is none.
    BlockId Loop = 0;
    unsigned LoopDepth = 0;
    /// Whether that loop was unrolled in part.
    bool IsUnrolled = false;
  };

  /// Operands come first, except those of a merge.
  std::vector<Step> Steps;
  std::vector<Word> Words;
  std::vector<Block> Blocks;
  /// Where each stretch of code starts that ptxas schedules as one.
  std::vector<Position> Regions;
  /// By position.
  std::vector<const llvm::Instruction *> Instructions;
};

/// \p F must be in SSA form, with its calls inlined.
Dataflow buildDataflow(llvm::Function &F, bool FastMath);

} // namespace warplint

#endif
