// OpenCL's built-ins, in the terms that CUDA kernels already use. Those that
// only compute (`sin`, `dot`) stay as calls.

#include "AddressSpaces.h"
#include "Prepare/Builtins.h"
#include "Prepare/KernelContextAnalysis.h"
#include "Prepare/Passes.h"
#include "Prepare/VariableNames.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace warplint {
namespace {

/// The first parameter of a mangled built-in, or what it points to.
struct FirstParameter {
  unsigned Bytes = 4;
  bool Unsigned = false;

  explicit FirstParameter(StringRef Mangled) {
    unsigned Number = 0;
    if (Mangled.consume_front("P")) {
      while (Mangled.consume_front("U") && !Mangled.consumeInteger(10, Number))
        Mangled = Mangled.substr(Number);
      Mangled = Mangled.ltrim("VK");
    }
    unsigned Elements = 1;
    if (Mangled.consume_front("Dv") && !Mangled.consumeInteger(10, Elements))
      Mangled.consume_front("_");
    const char Code = Mangled.empty() ? 'i' : Mangled.front();
    Unsigned = StringRef("htjm").contains(Code);
    Bytes = StringRef("cah").contains(Code)   ? 1
            : StringRef("stD").contains(Code) ? 2
            : StringRef("lmd").contains(Code) ? 8
                                              : 4;
    Bytes *= bit_ceil(Elements);
  }
};

/// Each lower...() gives the call's replacement, or null if it is not its kind.
class Lowering {
public:
  Lowering(CallInst &Call, StringRef Name, StringRef Parameters,
           unsigned WarpLanes)
      : Call(Call), B(&Call), Name(Name), First(Parameters),
        Result(Call.getType()), WarpLanes(WarpLanes) {}

  Value *run() {
    for (auto Kind :
         {&Lowering::lowerIndex, &Lowering::lowerSync, &Lowering::lowerSubGroup,
          &Lowering::lowerInteger, &Lowering::lowerFloat,
          &Lowering::lowerConversion, &Lowering::lowerVectorAccess,
          &Lowering::lowerAtomic, &Lowering::lowerAsyncCopy})
      if (Value *Replacement = (this->*Kind)())
        return Replacement;
    return nullptr;
  }

private:
  Value *arg(unsigned Index) {
    Value *Operand = Call.getArgOperand(Index);
    // `min(vector, scalar)` and the like.
    auto *Vector = dyn_cast<VectorType>(Result);
    if (Vector && Operand->getType() == Vector->getElementType())
      return B.CreateVectorSplat(Vector->getElementCount(), Operand);
    return Operand;
  }

  SmallVector<Value *> args() { return SmallVector<Value *>(Call.args()); }

  Value *read(StringRef Register, unsigned Axis) {
    return emitBuiltin(
        B, ("read.ptx.sreg." + Register + "." + Twine("xyz"[Axis])).str(),
        B.getInt32Ty());
  }
  Value *globalId(unsigned Axis) {
    return B.CreateAdd(
        B.CreateMul(read("ctaid", Axis), read("ntid", Axis), GroupStartName),
        read("tid", Axis));
  }
  Value *globalSize(unsigned Axis) {
    return B.CreateMul(read("nctaid", Axis), read("ntid", Axis));
  }
  template <typename Index, typename Size> Value *linear(Index At, Size Of) {
    return B.CreateAdd(
        B.CreateMul(B.CreateAdd(B.CreateMul(At(2), Of(1)), At(1)), Of(0)),
        At(0));
  }
  Value *localLinearId() {
    return linear([&](unsigned Axis) { return read("tid", Axis); },
                  [&](unsigned Axis) { return read("ntid", Axis); });
  }
  Value *groupSize() {
    return B.CreateMul(B.CreateMul(read("ntid", 0), read("ntid", 1)),
                       read("ntid", 2));
  }

  Value *lowerIndex() {
    Value *Index = nullptr;
    const StringRef Register = StringSwitch<StringRef>(Name)
                                   .Case("get_local_id", "tid")
                                   .Case("get_group_id", "ctaid")
                                   .Case("get_local_size", "ntid")
                                   .Case("get_enqueued_local_size", "ntid")
                                   .Case("get_num_groups", "nctaid")
                                   .Default("");
    if (!Register.empty() || Name == "get_global_id" ||
        Name == "get_global_size") {
      Index = B.getInt32(Name.ends_with("_id") ? 0 : 1);
      for (unsigned Axis = 0; Axis < 3; ++Axis)
        Index = B.CreateSelect(B.CreateICmpEQ(arg(0), B.getInt32(Axis)),
                               !Register.empty()       ? read(Register, Axis)
                               : Name.ends_with("_id") ? globalId(Axis)
                                                       : globalSize(Axis),
                               Index);
    } else if (Name == "get_global_offset") {
      Index = B.getInt32(0);
    } else if (Name == "get_local_linear_id") {
      Index = localLinearId();
    } else if (Name == "get_global_linear_id") {
      Index = linear([&](unsigned Axis) { return globalId(Axis); },
                     [&](unsigned Axis) { return globalSize(Axis); });
    } else if (Name == "get_sub_group_local_id") {
      Index = emitBuiltin(B, "read.ptx.sreg.laneid", B.getInt32Ty());
    } else if (Name == "get_sub_group_id") {
      Index = emitBuiltin(B, "warp.index", B.getInt32Ty());
    } else if (Name.starts_with("get_") && Name.ends_with("sub_group_size")) {
      Index = B.getInt32(WarpLanes);
    } else if (Name.starts_with("get_") && Name.ends_with("num_sub_groups")) {
      Index = B.CreateUDiv(B.CreateAdd(groupSize(), B.getInt32(WarpLanes - 1)),
                           B.getInt32(WarpLanes));
    }
    return Index ? B.CreateZExtOrTrunc(Index, Result) : nullptr;
  }

  /// Every work-item of the sub-group must get here.
  void meetSubGroup() {
    emitBuiltin(B, "subgroup.sync", B.getVoidTy(), B.getInt64(-1))
        ->setOnlyAccessesInaccessibleMemory();
  }

  Value *lowerSync() {
    auto Barrier = [&] {
      return emitBuiltin(B, "barrier.cta.sync.aligned.all", B.getVoidTy(),
                         B.getInt32(0));
    };
    if (Name == "wait_group_events")
      return Barrier();
    if (Name == "barrier" || Name == "work_group_barrier") {
      CallInst *Made = Barrier();
      // `CLK_LOCAL_MEM_FENCE` and `CLK_GLOBAL_MEM_FENCE`
      if (const auto *Flags = dyn_cast<ConstantInt>(Call.getArgOperand(0)))
        for (auto [Bit, Tag] :
             {std::pair(0, LeavesOutShared), {1, LeavesOutGlobal}})
          if (!Flags->getValue()[Bit])
            Made->setMetadata(Tag, MDNode::get(B.getContext(), {}));
      return Made;
    }
    if (Name.starts_with("work_group_scan")) {
      Barrier();
      return emitBuiltin(B, "loaded", Result, args());
    }
    if (Name.starts_with("work_group_"))
      return emitBuiltin(B, "block.barrier", Result, args());
    if (Name == "sub_group_barrier")
      meetSubGroup();
    if (Name.ends_with("_fence") || Name == "sub_group_barrier" ||
        Name == "prefetch")
      return emitBuiltin(B, "unknown.fence", Result);
    return nullptr;
  }

  Value *lowerSubGroup() {
    StringRef Op = Name;
    Op.consume_front("intel_");
    if (!Op.consume_front("sub_group_"))
      return nullptr;
    if (!Op.consume_front("non_uniform_") &&
        (Op.starts_with("reduce_") || Op.starts_with("scan_") ||
         is_contained({"all", "any", "broadcast"}, Op)))
      meetSubGroup();
    const StringRef Mode = StringSwitch<StringRef>(Op)
                               .Case("broadcast", "idx")
                               .Case("shuffle", "idx")
                               .Case("shuffle_xor", "bfly")
                               .Case("shuffle_up", "up")
                               .Case("shuffle_down", "down")
                               .Default("");
    if (!Mode.empty() && Call.arg_size() == 2)
      return emitBuiltin(B, ("shfl." + Mode + ".any").str(), Result,
                         {Call.getArgOperand(0), Call.getArgOperand(1),
                          B.getInt32(Mode == "up" ? 0 : WarpLanes - 1)});
    if (Op == "all" || Op == "any")
      return B.CreateZExt(emitBuiltin(B, ("vote." + Op).str(), B.getInt1Ty(),
                                      B.CreateIsNotNull(arg(0))),
                          Result);
    if (Op == "elect")
      return B.CreateZExt(B.CreateIsNull(emitBuiltin(B, "read.ptx.sreg.laneid",
                                                     B.getInt32Ty())),
                          Result);
    const bool Uniform = Op.starts_with("reduce") || Op == "ballot" ||
                         Op == "all_equal" || Op.starts_with("broadcast");
    return emitBuiltin(B, Uniform ? "warp.uniform" : "unknown", Result, args());
  }

  Value *lowerInteger() {
    if (!Result->isIntOrIntVectorTy())
      return nullptr;
    auto Min = [&](Value *X, Value *Y) {
      return B.CreateBinaryIntrinsic(
          First.Unsigned ? Intrinsic::umin : Intrinsic::smin, X, Y);
    };
    auto Max = [&](Value *X, Value *Y) {
      return B.CreateBinaryIntrinsic(
          First.Unsigned ? Intrinsic::umax : Intrinsic::smax, X, Y);
    };
    if (Name == "mul24")
      return B.CreateMul(arg(0), arg(1));
    if (Name == "mad24")
      return B.CreateAdd(B.CreateMul(arg(0), arg(1)), arg(2));
    if (Name == "min")
      return Min(arg(0), arg(1));
    if (Name == "max")
      return Max(arg(0), arg(1));
    if (Name == "clamp")
      return Min(Max(arg(0), arg(1)), arg(2));
    if (Name == "abs")
      return First.Unsigned ? arg(0)
                            : B.CreateBinaryIntrinsic(Intrinsic::abs, arg(0),
                                                      B.getFalse());
    if (Name == "popcount")
      return B.CreateUnaryIntrinsic(Intrinsic::ctpop, arg(0));
    if (Name == "clz")
      return B.CreateBinaryIntrinsic(Intrinsic::ctlz, arg(0), B.getFalse());
    if (Name == "rotate")
      return B.CreateIntrinsic(Intrinsic::fshl, {Result},
                               {arg(0), arg(0), arg(1)});
    if (Name == "select" && !Result->isVectorTy())
      return B.CreateSelect(B.CreateIsNotNull(arg(2)), arg(1), arg(0));
    return nullptr;
  }

  Value *lowerFloat() {
    if (!Result->isFPOrFPVectorTy())
      return nullptr;
    if (Name == "mad" || Name == "fma")
      return B.CreateIntrinsic(Intrinsic::fma, {Result},
                               {arg(0), arg(1), arg(2)});
    // These give a second result through a pointer, which does not escape.
    const bool SecondIsInteger =
        is_contained({"frexp", "remquo", "lgamma_r"}, Name);
    if (!SecondIsInteger && !is_contained({"sincos", "modf", "fract"}, Name))
      return nullptr;
    SmallVector<Value *> Inputs = args();
    Value *Pointer = Inputs.pop_back_val();
    Type *Second =
        SecondIsInteger ? Result->getWithNewType(B.getInt32Ty()) : Result;
    B.CreateStore(emitBuiltin(B, ("pure." + Name + ".2").str(), Second, Inputs),
                  Pointer);
    return emitBuiltin(B, ("pure." + Name).str(), Result, Inputs);
  }

  Value *lowerConversion() {
    StringRef To = Name;
    if (!To.consume_front("convert_") || To.contains('_'))
      return nullptr;
    Value *From = Call.getArgOperand(0);
    return B.CreateCast(CastInst::getCastOpcode(From, !First.Unsigned, Result,
                                                !To.starts_with("u")),
                        From, Result);
  }

  /// `vloadN` and `vstoreN` need only an element's alignment. They are taken
  /// for one access, unless a constant offset rules that out.
  Value *lowerVectorAccess() {
    const bool IsLoad = Name.starts_with("vload");
    if (!IsLoad && !Name.starts_with("vstore"))
      return nullptr;
    Type *Data = IsLoad ? Result : Call.getArgOperand(0)->getType();
    Type *Stored =
        Name.contains("_half") ? Data->getWithNewType(B.getHalfTy()) : Data;
    const uint64_t Bytes = Stored->getPrimitiveSizeInBits() / 8;
    Value *Pointer = Call.getArgOperand(IsLoad ? 1 : 2);
    int64_t Offset = 0;
    const Value *Base =
        GetPointerBaseWithConstantOffset(Pointer, Offset, Call.getDataLayout());
    const bool IsWhole =
        has_single_bit(Bytes) &&
        (Offset % Bytes == 0 || !isa<Argument, GlobalVariable>(Base));
    const Align Alignment(IsWhole ? Bytes : Stored->getScalarSizeInBits() / 8);
    const auto Mark = [&](Instruction *Access) {
      if (IsWhole && Stored->isVectorTy() && !Name.contains("a_half"))
        Access->setMetadata(UnprovenAlignment,
                            MDNode::get(Call.getContext(), {}));
      return Access;
    };
    Value *Index = Call.getArgOperand(IsLoad ? 0 : 1);
    Value *Address = B.CreatePtrAdd(
        Pointer, B.CreateMul(Index, ConstantInt::get(Index->getType(), Bytes)));
    auto Convert = [&](Value *From, Type *To) {
      return From->getType() == To ? From : B.CreateFPCast(From, To);
    };
    if (IsLoad)
      return Convert(Mark(B.CreateAlignedLoad(Stored, Address, Alignment)),
                     Data);
    return Mark(B.CreateAlignedStore(Convert(Call.getArgOperand(0), Stored),
                                     Address, Alignment));
  }

  Value *lowerAtomic() {
    StringRef Op = Name;
    if (!Op.consume_front("atomic_") && !Op.consume_front("atom_"))
      return nullptr;
    Op.consume_front("fetch_");
    Op.consume_back("_explicit");
    Value *Address = Call.getArgOperand(0);
    if (Op == "load")
      return B.CreateLoad(Result, Address, /*isVolatile=*/true);
    if (Op == "store" || Op == "init")
      return B.CreateStore(arg(1), Address, /*isVolatile=*/true);

    Value *Operand = B.getIntN(Result->isIntegerTy(64) ? 64 : 32, 1);
    if (Op.starts_with("compare_exchange") || Op == "cmpxchg")
      Operand = arg(2);
    else if (Call.arg_size() > 1 && !Op.starts_with("flag"))
      Operand = arg(1);
    // Which operation it is matters only for sums, which a warp can combine.
    AtomicRMWInst::BinOp Kind = AtomicRMWInst::Xchg;
    if (is_contained({"add", "sub", "inc", "dec"}, Op))
      Kind = Operand->getType()->isIntegerTy() ? AtomicRMWInst::Add
                                               : AtomicRMWInst::FAdd;
    Value *Old = B.CreateAtomicRMW(Kind, Address, Operand, MaybeAlign(),
                                   AtomicOrdering::Monotonic);
    return Old->getType() == Result || Result->isVoidTy()
               ? Old
               : emitBuiltin(B, "pure.outcome", Result, Old);
  }

  /// The work-items of the group copy consecutive elements.
  Value *lowerAsyncCopy() {
    if (!Name.starts_with("async_work_group_"))
      return nullptr;
    // All of them must make the call, though none waits there.
    emitBuiltin(B, "block.barrier", B.getVoidTy());
    Value *Count = Call.getArgOperand(2);
    Type *Index = Count->getType();
    Value *Start = B.CreateZExt(localLinearId(), Index);
    Value *Step = B.CreateZExt(groupSize(), Index);

    BasicBlock *Before = Call.getParent();
    BasicBlock *Header = SplitBlock(Before, &Call);
    BasicBlock *Body = SplitBlock(Header, &Call);
    BasicBlock *After = SplitBlock(Body, &Call);
    Header->getTerminator()->eraseFromParent();
    B.SetInsertPoint(Header);
    PHINode *At = B.CreatePHI(Index, 2);
    B.CreateCondBr(B.CreateICmpULT(At, Count), Body, After);

    Body->getTerminator()->eraseFromParent();
    B.SetInsertPoint(Body);
    auto Element = [&](Value *Base) {
      Value *Position = At;
      if (Name.contains("strided") && addressSpaceOf(*Base) != Space::Shared)
        Position = B.CreateMul(At, Call.getArgOperand(3));
      return B.CreatePtrAdd(
          Base, B.CreateMul(Position, ConstantInt::get(Index, First.Bytes)));
    };
    const Align Alignment(First.Bytes);
    B.CreateAlignedStore(B.CreateAlignedLoad(B.getIntNTy(First.Bytes * 8),
                                             Element(Call.getArgOperand(1)),
                                             Alignment),
                         Element(Call.getArgOperand(0)), Alignment);
    At->addIncoming(Start, Before);
    At->addIncoming(B.CreateAdd(At, Step), Body);
    B.CreateBr(Header);
    return Call.getArgOperand(Call.arg_size() - 1);
  }

  CallInst &Call;
  IRBuilder<> B;
  const StringRef Name;
  const FirstParameter First;
  Type *const Result;
  const unsigned WarpLanes;
};

} // namespace

PreservedAnalyses LowerOpenCLPass::run(Function &F,
                                       FunctionAnalysisManager &AM) {
  if (!F.getParent()->getNamedMetadata("opencl.ocl.version"))
    return PreservedAnalyses::all();
  const unsigned WarpLanes = kernelContext(F, AM).GPU.WarpLanes;
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I))
      if (const Function *Callee = Call->getCalledFunction())
        if (Callee->isDeclaration())
          Calls.push_back(Call);

  for (CallInst *Call : Calls) {
    StringRef Mangled = Call->getCalledFunction()->getName();
    size_t Length = 0;
    if (!Mangled.consume_front("_Z") || Mangled.consumeInteger(10, Length))
      continue;
    const StringRef Name = Mangled.take_front(Length);
    if (const auto *Axis = Name == "get_local_id"
                               ? dyn_cast<ConstantInt>(Call->getArgOperand(0))
                               : nullptr)
      kernelContext(F, AM).LocalIdsRead |= 1U << Axis->getLimitedValue(3);
    else if (Name == "get_local_id" || Name == "get_local_linear_id")
      kernelContext(F, AM).LocalIdsRead = ~0U;
    if (Name.starts_with("read_image") || Name.starts_with("write_image")) {
      markAsLoaded(*Call);
    } else if (Value *Replacement =
                   Lowering(*Call, Name, Mangled.substr(Length), WarpLanes)
                       .run()) {
      if (!Call->getType()->isVoidTy())
        Call->replaceAllUsesWith(Replacement);
      Call->eraseFromParent();
    }
  }
  return PreservedAnalyses::none();
}

} // namespace warplint
