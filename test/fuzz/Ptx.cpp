// Inline PTX, which must always become valid IR.

#include "Fuzz.h"

#include "Analysis/Prepare/Passes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/raw_ostream.h"

using namespace warplint;

void warplint::fuzz(llvm::StringRef Text) {
  llvm::LLVMContext Context;
  llvm::Module Code("fuzz", Context);
  llvm::IRBuilder<> B(Context);
  auto *Signature =
      llvm::FunctionType::get(B.getInt32Ty(),
                              {B.getInt32Ty(), B.getInt64Ty(), B.getPtrTy(),
                               B.getFloatTy(), B.getInt16Ty()},
                              false);
  auto *Kernel = llvm::Function::Create(
      Signature, llvm::GlobalValue::ExternalLinkage, "k", Code);
  B.SetInsertPoint(llvm::BasicBlock::Create(Context, "", Kernel));
  const llvm::SmallVector<llvm::Value *> Arguments(
      llvm::make_pointer_range(Kernel->args()));
  B.CreateRet(B.CreateCall(
      llvm::InlineAsm::get(Signature, Text, "=r,r,l,l,f,h", true), Arguments));
  LowerInlinePtxPass::lower(*Kernel);
  if (llvm::verifyModule(Code, &llvm::errs()))
    std::abort();
}
