// Access markers for the intrinsics that touch memory.

#include "AddressSpaces.h"
#include "Prepare/Builtins.h"
#include "Prepare/Passes.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace warplint {
namespace {

/// A fragment's tile as it lies in memory: lines of consecutive elements.
struct Tile {
  unsigned NumLines = 0;
  unsigned LineBytes = 0;
  unsigned ElementBits = 0;
  bool IsAccumulator = false;
  /// Lines run along k for A and B, and along n for the accumulator.
  bool IsNatural = false;
};

/// \p Name is like "m16n16k16.load.a.row.stride.f16.p0".
std::optional<Tile> parseTile(StringRef Name) {
  unsigned M = 0;
  unsigned N = 0;
  unsigned K = 0;
  if (!Name.consume_front("m") || Name.consumeInteger(10, M) ||
      !Name.consume_front("n") || Name.consumeInteger(10, N) ||
      !Name.consume_front("k") || Name.consumeInteger(10, K))
    return std::nullopt;
  SmallVector<StringRef> Parts;
  Name.split(Parts, '.', -1, /*KeepEmpty=*/false);
  unsigned Bits = 0;
  if (Parts.size() < 5 || Parts[3] != "stride" ||
      Parts[4].drop_until(isDigit).getAsInteger(10, Bits))
    return std::nullopt;
  const char Which = Parts[1].front();
  const bool RowMajor = Parts[2] == "row";
  const unsigned Rows = Which == 'b' ? K : M;
  const unsigned Columns = Which == 'a' ? K : N;
  return Tile{.NumLines = RowMajor ? Rows : Columns,
              .LineBytes = (RowMajor ? Columns : Rows) * Bits / 8,
              .ElementBits = Bits,
              .IsAccumulator = Which > 'b',
              .IsNatural = RowMajor != (Which == 'b')};
}

/// The layouts are those of `mma` in the PTX manual: four lanes share a line.
/// From shared memory, ptxas reads 16-bit operands, and 8-bit ones that lie
/// along k, with `ldmatrix`.
void markFragment(IRBuilder<> &B, CallInst &Call, const Tile &Shape,
                  bool IsStore) {
  Value *Base = Call.getArgOperand(0);
  Value *Pitch =
      B.CreateUDiv(B.CreateMul(Call.getArgOperand(Call.arg_size() - 1),
                               B.getInt32(Shape.ElementBits)),
                   B.getInt32(8));
  Value *Lane = emitBuiltin(B, "read.ptx.sreg.laneid", B.getInt32Ty());
  auto Number = [&](unsigned Value) { return B.getInt32(Value); };
  auto Emit = [&](Value *Line, Value *Byte, MarkedAccess Access) {
    Access.Address =
        B.CreatePtrAdd(Base, B.CreateAdd(B.CreateMul(Line, Pitch), Byte));
    emitAccess(B, Access);
  };

  SmallVector<const Value *> Objects;
  getUnderlyingObjects(Base, Objects, nullptr, 0);
  const bool InShared = all_of(Objects, [](const Value *Object) {
    return addressSpaceOf(*Object) == Space::Shared;
  });
  if (InShared && !Shape.IsAccumulator &&
      (Shape.ElementBits == 16 ||
       (Shape.IsNatural && Shape.ElementBits < 64))) {
    const unsigned Rows = Shape.NumLines * Shape.LineBytes / 16;
    for (unsigned First = 0; First < Rows; First += 32) {
      Value *Row = B.CreateAdd(Lane, Number(First));
      Emit(B.CreateURem(Row, Number(Shape.NumLines)),
           B.CreateMul(B.CreateUDiv(Row, Number(Shape.NumLines)), Number(16)),
           {.Instruction = MemoryInstruction::LoadMatrix,
            .WidthBytes = 16,
            .NumLanes = std::min(Rows - First, 32U)});
    }
    return;
  }

  // How many neighbouring elements a lane holds, and in which direction.
  const unsigned ElementBytes = std::max(Shape.ElementBits / 8, 1U);
  const unsigned Held =
      Shape.IsAccumulator ? 2 : std::max(4 / ElementBytes, 1U);
  MarkedAccess Access{.Instruction = IsStore ? MemoryInstruction::Store
                                             : MemoryInstruction::Load};
  Value *Quad = B.CreateUDiv(Lane, Number(4));
  Value *InQuad = B.CreateURem(Lane, Number(4));
  if (Shape.IsNatural || Shape.ElementBits == 16) {
    // 16-bit tiles are moved along their lines and transposed in registers.
    Access.WidthBytes = Held * ElementBytes;
    for (unsigned Line = 0; Line < Shape.NumLines; Line += 8)
      for (unsigned Byte = 0; Byte < Shape.LineBytes;
           Byte += 4 * Access.WidthBytes)
        Emit(B.CreateAdd(Quad, Number(Line)),
             B.CreateAdd(B.CreateMul(InQuad, Number(Access.WidthBytes)),
                         Number(Byte)),
             Access);
    return;
  }
  Access.WidthBytes = ElementBytes;
  for (unsigned Line = 0; Line < Shape.NumLines; Line += 4 * Held)
    for (unsigned Byte = 0; Byte < Shape.LineBytes; Byte += 8 * ElementBytes)
      for (unsigned Each = 0; Each < Held; ++Each)
        Emit(
            B.CreateAdd(B.CreateMul(InQuad, Number(Held)), Number(Line + Each)),
            B.CreateAdd(B.CreateMul(Quad, Number(ElementBytes)), Number(Byte)),
            Access);
}

unsigned bytesOf(const CallInst &Call, Type *Data) {
  return Data->isSized() ? Call.getDataLayout().getTypeStoreSize(Data) : 4;
}

/// Returns whether the call's result is data from memory.
bool markNvvm(IRBuilder<> &B, CallInst &Call, StringRef Name) {
  if (Name.consume_front("wmma.")) {
    if (std::optional<Tile> Shape = parseTile(Name))
      markFragment(B, Call, *Shape, Name.contains(".store."));
    return true;
  }
  if (Call.arg_empty() || !Call.getArgOperand(0)->getType()->isPointerTy())
    return false;
  MarkedAccess Access{.Address = Call.getArgOperand(0),
                      .WidthBytes = bytesOf(Call, Call.getType())};
  if (Name.starts_with("ldmatrix.") || Name.starts_with("stmatrix.")) {
    Access.Instruction = Name[0] == 'l' ? MemoryInstruction::LoadMatrix
                                        : MemoryInstruction::StoreMatrix;
    Access.WidthBytes = 16;
    Access.NumLanes = Name.contains(".x4") ? 32 : Name.contains(".x2") ? 16 : 8;
  } else if (Name.consume_front("cp.async.ca.shared.global.") ||
             Name.consume_front("cp.async.cg.shared.global.")) {
    Name.consumeInteger(10, Access.WidthBytes);
    emitAccess(
        B, {.Address = Call.getArgOperand(1), .WidthBytes = Access.WidthBytes});
    Access.Instruction = MemoryInstruction::AsyncCopy;
  } else if (Name.starts_with("atomic.")) {
    Access.Instruction = MemoryInstruction::Atomic;
  } else if (!Name.starts_with("ldu.")) {
    return false;
  }
  emitAccess(B, Access);
  return true;
}

std::optional<MemoryInstruction> textureInstruction(StringRef Name) {
  if (Name.starts_with("_Z"))
    Name = Name.drop_front(2).drop_while(isDigit);
  return StringSwitch<std::optional<MemoryInstruction>>(Name)
      .StartsWith("write_image", MemoryInstruction::Store)
      .StartsWith("__warplint_surf_write", MemoryInstruction::Store)
      .StartsWith("llvm.nvvm.sust", MemoryInstruction::Store)
      .StartsWith("read_image", MemoryInstruction::Load)
      .StartsWith("__warplint_tex", MemoryInstruction::Load)
      .StartsWith("__warplint_surf_read", MemoryInstruction::Load)
      .StartsWith("llvm.nvvm.tex.", MemoryInstruction::Load)
      .StartsWith("llvm.nvvm.tld4", MemoryInstruction::Load)
      .StartsWith("llvm.nvvm.suld", MemoryInstruction::Load)
      .Default(std::nullopt);
}

/// A copy that was too long, or of unknown length, to split: a loop in which
/// each thread moves one piece after another.
void markCopy(IRBuilder<> &B, MemIntrinsic &Call) {
  auto Width = [&](MaybeAlign Alignment) -> unsigned {
    return isa<ConstantInt>(Call.getLength())
               ? std::min<uint64_t>(Alignment.valueOrOne().value(), 16)
               : 1;
  };
  if (auto *Copy = dyn_cast<MemTransferInst>(&Call))
    emitAccess(B, {.Address = Copy->getRawSource(),
                   .WidthBytes = Width(Copy->getSourceAlign())});
  emitAccess(B, {.Address = Call.getRawDest(),
                 .Instruction = MemoryInstruction::Store,
                 .WidthBytes = Width(Call.getDestAlign())});
}

} // namespace

PreservedAnalyses MarkIntrinsicAccessesPass::run(Function &F,
                                                 FunctionAnalysisManager &) {
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallInst>(&I);
    const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    if (!Callee || !Callee->isDeclaration())
      continue;
    IRBuilder<> B(Call);
    StringRef Name = Callee->getName();
    if (auto *Copy = dyn_cast<MemIntrinsic>(Call)) {
      markCopy(B, *Copy);
    } else if (std::optional<MemoryInstruction> Kind =
                   textureInstruction(Name)) {
      Type *Data = *Kind == MemoryInstruction::Load || Call->arg_empty()
                       ? Call->getType()
                       : Call->getArgOperand(Call->arg_size() - 1)->getType();
      emitAccess(B, {.Instruction = *Kind,
                     .WidthBytes = bytesOf(*Call, Data),
                     .Memory = Space::Texture});
      markAsLoaded(*Call);
    } else if (Name.consume_front("llvm.nvvm.") && markNvvm(B, *Call, Name)) {
      markAsLoaded(*Call);
    }
  }
  return PreservedAnalyses::none();
}

} // namespace warplint
