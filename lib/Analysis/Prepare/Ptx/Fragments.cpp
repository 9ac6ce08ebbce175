#include "Prepare/Ptx/Fragments.h"

#include "AddressSpaces.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace warplint::ptx {

std::optional<MatrixShape> shapeOf(const Statement &Own) {
  constexpr unsigned MostRows = 256;
  for (StringRef Word : Own.Opcode)
    if (MatrixShape Shape;
        Word.consume_front("m") && !Word.consumeInteger(10, Shape.M) &&
        Word.consume_front("n") && !Word.consumeInteger(10, Shape.N) &&
        Word.consume_front("k") && !Word.consumeInteger(10, Shape.K) &&
        std::max({Shape.M, Shape.N, Shape.K}) <= MostRows)
      return Shape;
  return std::nullopt;
}

std::optional<Tile> tileOf(const Statement &Own) {
  const std::optional<MatrixShape> Shape = shapeOf(Own);
  const auto Type = find_if(Own.Opcode, bitsOfType);
  if (!Shape || Type == Own.Opcode.end())
    return std::nullopt;
  const unsigned Bits = bitsOfType(*Type);
  const bool RowMajor = Own.has("row");
  const unsigned Rows = Own.has("b") ? Shape->K : Shape->M;
  const unsigned Columns = Own.has("a") ? Shape->K : Shape->N;
  return Tile{.NumLines = RowMajor ? Rows : Columns,
              .LineBytes = (RowMajor ? Columns : Rows) * Bits / 8,
              .ElementBits = Bits,
              .IsAccumulator = !Own.has("a") && !Own.has("b"),
              .IsNatural = RowMajor != Own.has("b")};
}

/// The layouts are those of `mma` in the PTX manual: four lanes share a line.
/// From shared memory, ptxas reads 16-bit operands, and 8-bit ones that lie
/// along k, with `ldmatrix`.
void markFragment(IRBuilderBase &B, const Tile &Shape,
                  const MarkedAccess &Whole, Value *Stride) {
  Value *Base = Whole.Address;
  Value *Pitch =
      Stride ? B.CreateUDiv(B.CreateMul(Stride, B.getInt32(Shape.ElementBits)),
                            B.getInt32(8))
             : B.getInt32(Shape.LineBytes);
  Value *Lane = emitBuiltin(B, "read.ptx.sreg.laneid", B.getInt32Ty());
  auto Number = [&](unsigned Value) { return B.getInt32(Value); };
  auto Emit = [&](Value *Line, Value *Byte, MarkedAccess Access) {
    Access.Address =
        B.CreatePtrAdd(Base, B.CreateAdd(B.CreateMul(Line, Pitch), Byte));
    Access.Memory = Whole.Memory;
    Access.Predicate = Whole.Predicate;
    Access.IsCollective = true;
    emitAccess(B, Access);
  };

  SmallVector<const Value *> Objects;
  getUnderlyingObjects(Base, Objects, nullptr, 0);
  const bool InShared =
      Whole.Memory == Space::Shared || all_of(Objects, [](const Value *Object) {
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
  MarkedAccess Access{.Instruction = Whole.Instruction};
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

} // namespace warplint::ptx
