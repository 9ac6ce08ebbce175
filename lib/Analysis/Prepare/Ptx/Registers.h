// The registers of inline PTX, as IR values.
//
// In straight code a register is the value that was last written. Before a
// branch or a label, and between asm statements, it goes to a variable, which
// promote() turns into phis.

#ifndef WARPLINT_ANALYSIS_PREPARE_PTX_REGISTERS_H
#define WARPLINT_ANALYSIS_PREPARE_PTX_REGISTERS_H

#include "Prepare/Ptx/Parser.h"

#include "llvm/IR/IRBuilder.h"

#include <map>

namespace warplint::ptx {

/// \p V with the same bits, cut or padded with zeros to the size of \p To.
llvm::Value *convert(llvm::IRBuilderBase &B, llvm::Value *V, llvm::Type *To);

class RegisterFile {
public:
  explicit RegisterFile(llvm::IRBuilderBase &B) : B(B) {}

  void declare(const Declaration &Made);

  /// The register's size; 0 if there is none of that name.
  unsigned bitsOf(const std::string &Name) const;

  /// Of any type. Null if it was never written, or does not exist.
  llvm::Value *read(const std::string &Name);

  /// Where \p Guard is false, the register keeps its value.
  void write(const std::string &Name, llvm::Value *New,
             llvm::Value *Guard = nullptr);

  /// Before the builder leaves its basic block.
  void endBlock();

  /// Forgets the registers that do not outlive their asm statement.
  void endAsm();

  /// When all asm statements of \p F are translated.
  void promote(llvm::Function &F);

private:
  struct Register {
    unsigned Bits = 0;
    bool Outlives = false;
    /// What this basic block has written.
    llvm::Value *Written = nullptr;
    llvm::AllocaInst *Variable = nullptr;
  };

  llvm::AllocaInst *variableOf(Register &Own);
  void store(Register &Own);

  llvm::IRBuilderBase &B;
  std::map<std::string, Register> ByName;
  std::vector<llvm::AllocaInst *> Variables;
};

} // namespace warplint::ptx

#endif
