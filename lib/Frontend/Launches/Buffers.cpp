// Follows device memory from the call that allocates it to a kernel's pointer.

#include "Launches/HostInterpreter.h"

#include "clang/AST/ASTContext.h"

using namespace clang;

namespace warplint::host {

bool HostInterpreter::allocateBuffer(const FunctionDecl *Callee,
                                     ArrayRef<Argument> Arguments) {
  StringRef Name = Callee->getIdentifier() ? Callee->getName() : "";
  if ((!Name.consume_front("cuda") && !Name.consume_front("hip")) ||
      !llvm::is_contained({"Malloc", "MallocAsync", "MallocManaged",
                           "MallocHost", "HostAlloc", "HostMalloc"},
                          Name) ||
      Arguments.size() < 2 || !Arguments[0].Type->isPointerType())
    return false;
  ++NumAllocations;
  const Value Pointer = Pool.map(
      Mem.load(Arguments[1].Address, Arguments[1].Type), [&](Value Size) {
        const int64_t Bytes = Pool.asInteger(Size).value_or(0);
        return Bytes > 0 ? Pool.leaf({.Is = Scalar::Buffer,
                                      .Allocation = NumAllocations,
                                      .Bytes = Bytes})
                         : Unknown;
      });
  Mem.store(Mem.load(Arguments[0].Address, Arguments[0].Type),
            Context.VoidPtrTy, Pointer);
  return true;
}

std::optional<BufferArgument>
HostInterpreter::soleBuffer(const std::string &Name, Value Pointer,
                            Value Condition) {
  std::optional<BufferArgument> Sole;
  for (const Value Leaf : Pool.leaves(Pool.under(Pointer, Condition))) {
    const Scalar Target = Pool.scalar(Leaf);
    const BufferArgument Own{Name, Target.Number, Target.Bytes};
    if (Target.Is != Scalar::Buffer || (Sole && Sole != Own))
      return std::nullopt;
    Sole = Own;
  }
  return Sole;
}

} // namespace warplint::host
