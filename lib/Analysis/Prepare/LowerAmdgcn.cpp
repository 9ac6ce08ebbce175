// AMD's intrinsics, in the terms that CUDA kernels already use. Those that only
// compute stay as calls.

#include "Prepare/Amdgcn.h"
#include "Prepare/Builtins.h"
#include "Prepare/KernelContextAnalysis.h"
#include "Prepare/Passes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;

namespace warplint {
namespace {

/// Each lower...() gives the call's replacement, or null if it is not its kind.
class Lowering {
public:
  Lowering(CallInst &Call, StringRef Name, unsigned WarpLanes)
      : Call(Call), B(&Call), Name(Name), Result(Call.getType()),
        WarpLanes(WarpLanes) {}

  Value *run() {
    for (auto Kind : {&Lowering::lowerIndex, &Lowering::lowerBuffer,
                      &Lowering::lowerCopyToLds, &Lowering::lowerCrossLane})
      if (Value *Replacement = (this->*Kind)())
        return Replacement;
    return nullptr;
  }

private:
  Value *arg(unsigned Index) const { return Call.getArgOperand(Index); }
  Value *read(const Twine &Register, Type *As) {
    return emitBuiltin(B, ("read.ptx.sreg." + Register).str(), As);
  }

  Value *lowerIndex() {
    StringRef Rest = Name;
    if (Rest.consume_front("workitem.id."))
      return read("tid." + Rest, Result);
    if (Rest.consume_front("workgroup.id."))
      return read("ctaid." + Rest, Result);
    if (Name == "wavefrontsize")
      return B.getInt32(WarpLanes);
    if (!Rest.consume_front("mbcnt."))
      return nullptr;
    // The set bits, in one half of a mask, of the lanes below this one.
    Value *Below = B.CreateSub(
        B.CreateShl(B.getInt64(1),
                    B.CreateZExt(read("laneid", Result), B.getInt64Ty())),
        B.getInt64(1));
    Value *Half =
        B.CreateTrunc(B.CreateLShr(Below, Rest == "hi" ? 32 : 0), Result);
    return B.CreateAdd(
        B.CreateUnaryIntrinsic(Intrinsic::ctpop, B.CreateAnd(arg(0), Half)),
        arg(1));
  }

  Value *readLane(Value *Data, Value *Lane) {
    return emitBuiltin(B, "shfl.idx.any", Result,
                       {Data, Lane, B.getInt32(WarpLanes - 1)});
  }

  Value *lowerCrossLane() {
    const StringRef Op = Name.split('.').first;
    // After a fence it is `__syncthreads()`, which all must reach.
    if (Name == "s.barrier")
      return emitBarrier(B, B.getInt32(0), SyncScope::Block,
                         isa_and_present<FenceInst>(Call.getPrevNode())
                             ? Meeting::Never
                             : Meeting::ByWarp);
    if (Op == "ballot")
      return emitBuiltin(B, "vote.ballot", Result, arg(0));
    if (Op == "readlane")
      return readLane(arg(0), arg(1));
    if (Op == "readfirstlane") {
      Value *First = B.CreateBinaryIntrinsic(
          Intrinsic::cttz, emitBuiltin(B, "activemask", B.getInt64Ty()),
          B.getFalse());
      return readLane(arg(0), B.CreateTrunc(First, B.getInt32Ty()));
    }
    if (Name == "ds.bpermute")
      return readLane(arg(1), B.CreateLShr(arg(0), 2));

    // The others mix the lanes' operands, whatever their attributes say.
    if (!Call.isConvergent() || !Call.doesNotAccessMemory() ||
        Result->isVoidTy())
      return nullptr;
    const std::string Product = ("loaded." + Name).str();
    const StringRef Meaning = StringSwitch<StringRef>(Name)
                                  .StartsWith("wave.reduce", "warp.uniform")
                                  .StartsWith("icmp", "warp.uniform")
                                  .StartsWith("fcmp", "warp.uniform")
                                  .StartsWith("mfma", Product)
                                  .StartsWith("smfmac", Product)
                                  .StartsWith("wmma", Product)
                                  .Default("unknown");
    return emitBuiltin(B, Meaning, Result, SmallVector<Value *>(Call.args()));
  }

  /// A buffer whose base we can see is global memory at the sum of two offsets.
  Value *lowerBuffer() {
    const Intrinsic::ID Id = Call.getIntrinsicID();
    const bool IsStore = Id == Intrinsic::amdgcn_raw_ptr_buffer_store;
    if (!IsStore && Id != Intrinsic::amdgcn_raw_ptr_buffer_load)
      return nullptr;
    const unsigned First = IsStore ? 1 : 0;
    const auto *Buffer = dyn_cast<IntrinsicInst>(arg(First));
    if (!Buffer ||
        Buffer->getIntrinsicID() != Intrinsic::amdgcn_make_buffer_rsrc)
      return nullptr;
    Value *Address =
        B.CreatePtrAdd(Buffer->getArgOperand(0),
                       B.CreateZExt(B.CreateAdd(arg(First + 1), arg(First + 2)),
                                    B.getInt64Ty()));
    if (IsStore)
      return B.CreateStore(arg(0), Address);
    return B.CreateLoad(Result, Address);
  }

  /// Each lane names its source; they land side by side from one LDS address.
  Value *lowerCopyToLds() {
    const Intrinsic::ID Id = Call.getIntrinsicID();
    if (Id != Intrinsic::amdgcn_global_load_lds &&
        Id != Intrinsic::amdgcn_load_to_lds)
      return nullptr;
    const unsigned Bytes = cast<ConstantInt>(arg(2))->getZExtValue();
    if (!has_single_bit(Bytes))
      return nullptr;
    Value *Place = B.CreateMul(read("laneid", B.getInt32Ty()),
                               B.getInt32(std::max(Bytes, 4U)));
    emitAccess(
        B, {.Address = B.CreatePtrAdd(arg(0), arg(3)), .WidthBytes = Bytes});
    return emitAccess(
        B, {.Address = B.CreatePtrAdd(arg(1), B.CreateAdd(Place, arg(3))),
            .Instruction = MemoryInstruction::Store,
            .WidthBytes = Bytes});
  }

  CallInst &Call;
  IRBuilder<> B;
  const StringRef Name;
  Type *const Result;
  const unsigned WarpLanes;
};

bool startsWithAny(StringRef Name, ArrayRef<StringRef> Starts) {
  return any_of(Starts,
                [&](StringRef Start) { return Name.starts_with(Start); });
}

/// Whether an instruction only computes, waits for its own results, or acts on
/// a cache.
bool isHarmless(StringRef Mnemonic, StringRef Operands) {
  if (Operands.ltrim().starts_with("exec") || Mnemonic.contains("exec") ||
      startsWithAny(Mnemonic,
                    {"v_cmpx", "s_load", "s_store", "s_buffer", "s_scratch",
                     "s_atomic", "s_barrier", "s_branch", "s_cbranch", "s_call",
                     "s_endpgm", "s_setpc", "s_swappc"}))
    return false;
  return startsWithAny(Mnemonic, {"v_", "s_", "ds_swizzle", "ds_permute",
                                  "ds_bpermute", "buffer_wb", "buffer_inv",
                                  "buffer_gl", "global_wb", "global_inv"});
}

/// Adds the barriers of \p Text before \p Call. Returns its first instruction
/// that is not modelled, if any.
std::string lowerAssembly(CallInst &Call, StringRef Text) {
  for (StringRef Line : split(Text, '\n')) {
    const auto [Mnemonic, Operands] =
        getToken(Line.split(';').first.split("//").first);
    if (Mnemonic == "s_barrier") {
      IRBuilder<> B(&Call);
      emitBarrier(B, B.getInt32(0), SyncScope::Block, Meeting::ByWarp);
    } else if (!Mnemonic.empty() && !isHarmless(Mnemonic, Operands)) {
      return Mnemonic.str();
    }
  }
  return "";
}

/// Empty if \p Call neither touches memory nor synchronises.
std::string unknownIntrinsic(const CallInst &Call) {
  const StringRef Name = Intrinsic::getBaseName(Call.getIntrinsicID());
  const StringRef Short = Name.drop_front(StringRef("llvm.amdgcn.").size());
  if (startsWithAny(Short, {"buffer.wb", "iglp.", "s.dcache.", "s.decperflevel",
                            "s.get", "s.incperflevel", "s.mem", "s.nop",
                            "s.prefetch", "s.sendmsg", "s.set", "s.sleep",
                            "s.ttrace", "s.wait", "sched.", "wave.barrier"}))
    return "";
  return Call.doesNotAccessMemory() && !Call.mayHaveSideEffects() ? ""
                                                                  : Name.str();
}

} // namespace

PreservedAnalyses LowerAmdgcnPass::run(Function &F,
                                       FunctionAnalysisManager &AM) {
  if (!isAmdgcn(F))
    return PreservedAnalyses::all();
  KernelContext &Context = kernelContext(F, AM);
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (!Call)
      continue;
    StringRef Name =
        isa<IntrinsicInst>(Call) ? Call->getCalledFunction()->getName() : "";
    if (Name.consume_front("llvm.amdgcn.")) {
      if (Value *Replacement =
              Lowering(*Call, Name, Context.GPU.WarpLanes).run()) {
        if (!Call->getType()->isVoidTy())
          Call->replaceAllUsesWith(Replacement);
        Call->eraseFromParent();
        continue;
      }
    } else if (!Call->isInlineAsm()) {
      continue;
    }
    const auto *Assembly = dyn_cast<InlineAsm>(Call->getCalledOperand());
    const std::string Hidden =
        Assembly ? lowerAssembly(*Call, Assembly->getAsmString())
                 : unknownIntrinsic(*Call);
    if (Hidden.empty())
      continue;
    markAsUnmodelled(*Call);
    Context.addGap("it uses `" + Hidden + "`, which is not modelled");
  }
  return PreservedAnalyses::none();
}

} // namespace warplint
