// Lookups in Instructions.def and Intrinsics.def.

#ifndef WARPLINT_ANALYSIS_PREPARE_PTX_TABLE_H
#define WARPLINT_ANALYSIS_PREPARE_PTX_TABLE_H

#include "Prepare/Ptx/Parser.h"
#include "Prepare/SyncOps.h"

#include "llvm/ADT/StringMap.h"

namespace llvm {
class CallBase;
} // namespace llvm

namespace warplint::ptx {

enum class Model {
#define MODEL(Id, Description) Id,
#include "Prepare/Ptx/Instructions.def"
};

struct Row {
  llvm::StringRef Name;
  Model Is = Model::NotModelled;
  /// As in "90a"; empty if any will do.
  llvm::StringRef Target;
  /// Of an Event.
  SyncOp Op = SyncOp::Fence;
};

/// A row of NotModelled if the table lacks the instruction.
const Row &rowOf(const Statement &Instruction);

/// The targets that \p Instruction and its modifiers ask for.
llvm::SmallVector<llvm::StringRef, 2> targetsOf(const Statement &Instruction);

/// The PTX of calls. Unrolled code repeats its texts, so each is parsed once.
class CallReader {
public:
  /// Of inline PTX or an intrinsic that is spelled as PTX; else null. An
  /// intrinsic's operands are numbered as an asm's, the results first.
  const Code *codeOf(const llvm::CallBase &Call);

private:
  llvm::StringMap<Code> Parsed;
};

/// Whether \p Call is of an NVVM intrinsic that may touch memory or
/// synchronise, and that no table knows.
bool isUnknownIntrinsic(const llvm::CallBase &Call);

/// How many values \p Call gives.
unsigned countResults(const llvm::CallBase &Call);

} // namespace warplint::ptx

#endif
