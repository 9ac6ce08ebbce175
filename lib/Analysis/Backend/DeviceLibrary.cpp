// OpenCL's built-ins come from libclc. Our headers write HIP's math as calls of
// libdevice: those that the back end expands by itself become intrinsics, and
// the others are renamed to their namesakes in libclc.

#include "Backend/DeviceLibrary.h"

#include "Prepare/Passes.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;

namespace warplint {
namespace {

constexpr StringLiteral LibraryName = "amdgcn-amd-amdhsa.bc";

/// "exp" for `__nv_expf`, and "fast_exp" for `__nv_fast_expf`.
std::optional<StringRef> mathName(const Function &F) {
  StringRef Name = F.getName();
  if (!Name.consume_front("__nv_") || F.arg_empty() ||
      !F.getArg(0)->getType()->isFloatingPointTy())
    return std::nullopt;
  if (F.getArg(0)->getType()->isFloatTy())
    Name.consume_back("f");
  return Name;
}

/// Null if the back end has no expansion of its own.
Value *emitMath(IRBuilder<> &B, StringRef Name, ArrayRef<Value *> In) {
  Type *Real = In[0]->getType();
  if (Name == "frcp_rn" || Name == "drcp_rn")
    return B.CreateFDiv(ConstantFP::get(Real, 1), In[0]);
  if (Name == "fsqrt_rn" || Name == "dsqrt_rn")
    Name = "sqrt";
  if (Name == "sqrt" || Name == "round")
    return B.CreateUnaryIntrinsic(
        Name == "sqrt" ? Intrinsic::sqrt : Intrinsic::round, In[0]);
  if (Name == "ldexp" || Name == "scalbn")
    return B.CreateLdexp(In[0], In[1]);
  if (Name == "rsqrt" || Name == "frsqrt_rn")
    return Real->isFloatTy()
               ? B.CreateUnaryIntrinsic(Intrinsic::amdgcn_rsq, In[0])
               : nullptr;
  if (Name == "fast_fdivide")
    return B.CreateFDiv(In[0], In[1]);

  const bool IsFast = Name.consume_front("fast_");
  const Intrinsic::ID Id =
      StringSwitch<Intrinsic::ID>(Name)
          .Case("exp", Intrinsic::exp)
          .Case("exp2", Intrinsic::exp2)
          .Case("exp10", Intrinsic::exp10)
          .Case("log", Intrinsic::log)
          .Case("log2", Intrinsic::log2)
          .Case("log10", Intrinsic::log10)
          .Case("sin", IsFast ? Intrinsic::sin : Intrinsic::not_intrinsic)
          .Case("cos", IsFast ? Intrinsic::cos : Intrinsic::not_intrinsic)
          .Default(Intrinsic::not_intrinsic);
  if (Id == Intrinsic::not_intrinsic || !Real->isFloatTy())
    return nullptr;
  CallInst *Call = B.CreateUnaryIntrinsic(Id, In[0]);
  Call->setHasApproxFunc(IsFast);
  return Call;
}

std::string mangleForOpenCL(StringRef Name, const FunctionType &Signature) {
  Name.consume_front("fast_");
  if (Name == "powi")
    Name = "pown";
  std::string Mangled = ("_Z" + Twine(Name.size()) + Name).str();
  for (const Type *Parameter : Signature.params())
    Mangled += Parameter->isFloatTy()       ? 'f'
               : Parameter->isDoubleTy()    ? 'd'
               : Parameter->isIntegerTy(32) ? 'i'
                                            : 'l';
  return Mangled;
}

void defineMath(Function &F, StringRef Name) {
  IRBuilder<> B(BasicBlock::Create(F.getContext(), "", &F));
  const SmallVector<Value *> In(make_pointer_range(F.args()));
  Value *Result = emitMath(B, Name, In);
  if (!Result)
    Result = B.CreateCall(
        F.getParent()->getOrInsertFunction(
            mangleForOpenCL(Name, *F.getFunctionType()), F.getFunctionType()),
        In);
  B.CreateRet(Result);
}

/// A failed assertion prints and then traps. Only the trap is counted.
void defineAssertion(Function &F) {
  IRBuilder<> B(BasicBlock::Create(F.getContext(), "", &F));
  B.CreateIntrinsic(Intrinsic::trap, {});
  B.CreateUnreachable();
}

const Function *firstWithoutBody(const Module &Code) {
  // The back end turns OpenCL's printf into stores to a buffer.
  const bool HasPrintf = Code.getNamedMetadata("opencl.ocl.version") != nullptr;
  for (const Function &F : Code)
    if (F.isDeclaration() && !F.isIntrinsic() && !F.use_empty() &&
        !(HasPrintf && F.getName() == "printf"))
      return &F;
  return nullptr;
}

bool isMangled(const Function &F) {
  return F.isDeclaration() && F.getName().starts_with("_Z");
}

Expected<std::string> findLibclc(InputLog &Inputs) {
  if (std::string Named = Inputs.ask(Question::Variable, "WARPLINT_LIBCLC");
      !Named.empty())
    return Named;
  static int Anchor;
  const std::string Program = sys::fs::getMainExecutable("warplint", &Anchor);
  const std::string Packaged =
      (sys::path::parent_path(sys::path::parent_path(Program)) +
       "/lib/warplint")
          .str();
  for (const StringRef Folder :
       std::initializer_list<StringRef>{Packaged, "/usr/lib", "/usr/lib64",
                                        "/usr/share", "/usr/local/share"})
    if (std::string Path = (Folder + "/clc/" + LibraryName).str();
        Inputs.ask(Question::Type, Path) == "file")
      return Path;
  return createStringError("its built-in functions need libclc; install "
                           "libclc-22, or set WARPLINT_LIBCLC to its " +
                           LibraryName);
}

Error linkLibclc(Module &Code, InputLog &Inputs) {
  Expected<std::string> Path = findLibclc(Inputs);
  if (!Path)
    return Path.takeError();
  auto Unusable = [&](const Twine &Why) {
    return createStringError("libclc at " + *Path + " cannot be used: " + Why);
  };
  ErrorOr<std::unique_ptr<MemoryBuffer>> Bitcode =
      Inputs.disk()->getBufferForFile(*Path);
  if (!Bitcode)
    return Unusable(Bitcode.getError().message());
  Expected<std::unique_ptr<Module>> Library =
      getOwningLazyBitcodeModule(std::move(*Bitcode), Code.getContext());
  if (!Library)
    return Unusable(toString(Library.takeError()));
  if (!(*Library)->getTargetTriple().isAMDGCN())
    return Unusable("it is not built for amdgcn");
  if (Linker::linkModules(Code, std::move(*Library), Linker::LinkOnlyNeeded))
    return Unusable("it does not link");
  return Error::success();
}

} // namespace

Error linkDeviceLibrary(Module &Code, InputLog &Inputs) {
  for (Function &F : Code)
    LowerLibdevicePass::lower(F);
  for (Function &F : Code) {
    if (!F.isDeclaration())
      continue;
    if (const std::optional<StringRef> Name = mathName(F))
      defineMath(F, *Name);
    else if (F.getName() == "__assertfail")
      defineAssertion(F);
  }
  if (any_of(Code, isMangled))
    if (Error Failure = linkLibclc(Code, Inputs))
      return Failure;

  const Function *Missing = firstWithoutBody(Code);
  if (!Missing)
    return Error::success();
  const std::string Full = demangle(Missing->getName());
  StringRef Name = StringRef(Full).split('(').first;
  for (const StringRef Ours : {"warplint.", "unknown.", "__warplint_", "__nv_"})
    Name.consume_front(Ours);
  return createStringError("neither the file nor libclc has a body for `" +
                           Name + "`");
}

} // namespace warplint
