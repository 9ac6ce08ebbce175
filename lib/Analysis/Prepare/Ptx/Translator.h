// Turns PTX into IR and markers, statement by statement, as Instructions.def
// says. A register is read as an integer, whatever its type.

#ifndef WARPLINT_ANALYSIS_PREPARE_PTX_TRANSLATOR_H
#define WARPLINT_ANALYSIS_PREPARE_PTX_TRANSLATOR_H

#include "Prepare/Builtins.h"
#include "Prepare/Ptx/Registers.h"
#include "Prepare/Ptx/Table.h"

#include "llvm/Analysis/InstSimplifyFolder.h"

namespace warplint::ptx {

class Translator {
public:
  explicit Translator(llvm::Function &F);

  /// Replaces every call that has PTX. Returns what could not be modelled, as
  /// phrases.
  std::vector<std::string> run();

private:
  // Translator.cpp: operands and control flow.
  void begin(llvm::CallInst &Asm, const Code &Text);
  void bindOperands();
  void finish();
  /// Returns whether the statement is modelled.
  bool translate();
  bool translateJump();
  /// Ends the basic block in hand, but for its terminator.
  void endBlock();
  llvm::BasicBlock *newBlock();
  llvm::BasicBlock *blockOf(const std::string &Label);
  /// Sends the lanes whose guard is true to \p Target.
  void branchTo(llvm::BasicBlock *Target);
  llvm::BasicBlock *returnBlock();
  /// Lets only the lanes whose guard is true run what \p Emit adds.
  void underGuard(llvm::function_ref<void()> Emit);

  /// \p Size is in bits; 0 keeps the register's own.
  llvm::Value *read(const Term &Part, unsigned Size);
  llvm::Value *readName(const std::string &Name, unsigned Size);
  /// An unknown if there is no such operand.
  llvm::Value *source(size_t Index, unsigned Size);
  llvm::Value *address(size_t Index);
  /// Gives each destination the value that \p Make has for its place and type.
  void writeEach(llvm::function_ref<llvm::Value *(size_t, llvm::Type *)> Make);
  /// Any further destination gets an unknown.
  void writeResults(llvm::ArrayRef<llvm::Value *> Results);
  /// For destinations that hold data, whose values are not followed.
  void writeData(llvm::Value *Data);

  // Arithmetic.cpp
  bool translateInteger();
  bool translateMove();
  bool translateComparison();
  llvm::Value *computeInteger();
  llvm::Value *computeBitwise(llvm::Value *First);
  llvm::Value *computeBitField();
  llvm::Value *computeProduct();
  void translatePure(bool UsesCarry);
  /// Null if the manual has no such register.
  llvm::Value *readSpecialRegister(llvm::StringRef Name);

  // Memory.cpp. Each says whether the operands were as the manual has them.
  bool translateAccess(MemoryInstruction Kind);
  bool translateTexture();
  bool translateMatrix();
  bool translateFragment();
  bool translateAsyncCopy();
  bool translateBulkCopy(MemoryInstruction Kind);
  bool translateBulkStore();
  bool translateSharedOperands();
  void translateIsSpace();
  /// The places of the operands that are addresses.
  llvm::SmallVector<size_t, 3> addresses() const;
  MarkedAccess accessTo(size_t Index, MemoryInstruction Kind);
  /// The event of an asynchronous write whose mbarrier is operand \p Index.
  void completeOn(size_t Index, llvm::Value *Bytes);

  // Sync.cpp
  void translateBarrier();
  void translateClusterBarrier();
  bool translateWarpCall();
  void translateEvent(SyncOp Kind);
  void endSpinLoops();

  llvm::Function &F;
  llvm::IRBuilder<llvm::InstSimplifyFolder> B;
  RegisterFile Registers;
  llvm::BasicBlock *Return = nullptr;
  /// A `tensormap.replace` may change any box.
  bool EditsTensorMaps = false;
  /// What each test of an mbarrier's phase gives.
  std::vector<llvm::WeakVH> WaitResults;

  // The call in hand.
  llvm::CallInst *Call = nullptr;
  /// Whether its basic block was split, and the builder is in a new one.
  bool IsSplit = false;
  std::map<std::string, llvm::BasicBlock *> Labels;
  /// The registers that hold its results.
  std::vector<std::string> Outputs;

  // The statement in hand.
  const Statement *Now = nullptr;
  llvm::StringRef Op;
  /// Null if there is none.
  llvm::Value *Guard = nullptr;
  llvm::SmallVector<llvm::StringRef, 2> Types;
  /// Of the last of those.
  unsigned Bits = 32;
  bool IsSigned = false;
};

} // namespace warplint::ptx

#endif
