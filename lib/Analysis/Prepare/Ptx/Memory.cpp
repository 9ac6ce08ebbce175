// The translator's part for instructions that touch memory.

#include "Prepare/Ptx/Fragments.h"
#include "Prepare/Ptx/Translator.h"

#include "llvm/ADT/StringSwitch.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace warplint::ptx {
namespace {

Space spaceOf(StringRef Word) {
  return StringSwitch<Space>(Word.split("::").first)
      .Case("shared", Space::Shared)
      .Case("global", Space::Global)
      .Case("const", Space::Constant)
      .Case("local", Space::Local)
      .Default(Space::Generic);
}

/// A copy names its destination's space, and then its source's.
Space spaceOf(const Statement &Own, unsigned Skipped = 0) {
  for (const std::string &Word : Own.Opcode)
    if (spaceOf(Word) != Space::Generic && Skipped-- == 0)
      return spaceOf(Word);
  return Space::Generic;
}

unsigned elementsOf(const Statement &Own) {
  return Own.has("v8") ? 8 : Own.has("v4") ? 4 : Own.has("v2") ? 2 : 1;
}

/// Every row of a dense operand of `wgmma` or `tcgen05.mma` holds this many,
/// whatever its type.
constexpr unsigned RowBytes = 32;

} // namespace

SmallVector<size_t, 3> Translator::addresses() const {
  SmallVector<size_t, 3> Places;
  for (auto [Index, Each] : enumerate(Now->Operands))
    if (Each.IsAddress)
      Places.push_back(Index);
  return Places;
}

MarkedAccess Translator::accessTo(size_t Index, MemoryInstruction Kind) {
  return {.Address = address(Index),
          .Instruction = Kind,
          .WidthBytes =
              isBulk(Kind) ? 0 : std::max(Bits / 8, 1U) * elementsOf(*Now),
          .Memory = spaceOf(*Now),
          .Predicate = Guard,
          .IsCollective = Now->has("sync"),
          .IsOrdered = Now->has("volatile") || Now->has("relaxed") ||
                       Now->has("acquire") || Now->has("release")};
}

void Translator::completeOn(size_t Index, Value *Bytes) {
  if (Now->has("mbarrier") && Index < Now->Operands.size())
    emitSync(B, {SyncOp::CompleteTx, Guard, address(Index), Bytes});
}

bool Translator::translateAccess(MemoryInstruction Kind) {
  const auto Places = addresses();
  if (Places.empty() || Now->has("param"))
    return false;
  MarkedAccess Access = accessTo(Places[0], Kind);
  if (Kind == MemoryInstruction::AsyncStore && Op == "red")
    Access.Op = AccessOp::Atomic;
  Access.Distributed = Now->has("shared::cluster");
  Value *Data = emitAccess(B, Access);
  writeEach([&](size_t Index, Type *Wanted) {
    return Index == 0 ? convert(B, Data, Wanted)
                      : emitBuiltin(B, "pure.element", Wanted,
                                    {Data, B.getInt32(Index)});
  });
  if (Kind == MemoryInstruction::AsyncStore)
    completeOn(Places.back(), B.getInt32(Access.WidthBytes));
  return true;
}

bool Translator::translateTexture() {
  writeData(
      emitAccess(B, {.Instruction = Op == "sust" || Op == "sured"
                                        ? MemoryInstruction::Store
                                        : MemoryInstruction::Load,
                     .WidthBytes = std::max(Bits / 8, 1U) * elementsOf(*Now),
                     .Memory = Space::Texture,
                     .Predicate = Guard}));
  return true;
}

bool Translator::translateMatrix() {
  const auto Places = addresses();
  if (Places.empty())
    return false;
  MarkedAccess Access =
      accessTo(Places[0], Op == "ldmatrix" ? MemoryInstruction::LoadMatrix
                                           : MemoryInstruction::StoreMatrix);
  Access.Memory = Space::Shared;
  Access.WidthBytes = 16;
  Access.NumLanes = (Now->has("m16n16") ? 16 : 8) * (Now->has("x4")   ? 4
                                                     : Now->has("x2") ? 2
                                                                      : 1);
  writeData(emitAccess(B, Access));
  return true;
}

bool Translator::translateFragment() {
  const auto Places = addresses();
  const std::optional<Tile> Shape = tileOf(*Now);
  if (Places.empty() || !Shape)
    return false;
  const bool IsStore = Now->has("store");
  // An intrinsic says in its name whether its last argument is a stride.
  const bool HasStride =
      Call->isInlineAsm() ? Now->Operands.size() == 3 : Now->has("stride");
  markFragment(B, *Shape,
               accessTo(Places[0], IsStore ? MemoryInstruction::Store
                                           : MemoryInstruction::Load),
               HasStride ? source(2, 32) : nullptr);
  if (!IsStore)
    writeData(emitBuiltin(B, "loaded", B.getInt32Ty()));
  return true;
}

bool Translator::translateAsyncCopy() {
  const auto *Size = dyn_cast<ConstantInt>(source(2, 32));
  if (addresses().size() != 2 || !Size)
    return false;
  MarkedAccess From = accessTo(1, MemoryInstruction::Load);
  MarkedAccess To = accessTo(0, MemoryInstruction::AsyncCopy);
  From.Memory = Space::Global;
  From.WidthBytes = To.WidthBytes = Size->getLimitedValue(16);
  // The fourth operand is a size, or a predicate that has the source ignored.
  if (Now->Operands.size() > (Now->has("L2::cache_hint") ? 4U : 3U)) {
    Value *Fourth = source(3, 0);
    Value *Reads = Fourth->getType()->isIntegerTy(1)
                       ? B.CreateNot(Fourth)
                       : B.CreateIsNotNull(Fourth);
    From.Predicate = Guard ? B.CreateAnd(Guard, Reads) : Reads;
  }
  emitAccess(B, From);
  emitAccess(B, To);
  return true;
}

bool Translator::translateBulkCopy(MemoryInstruction Kind) {
  const auto Places = addresses();
  if (Places.size() < 2)
    return false;
  MarkedAccess From = accessTo(Places[1], Kind);
  MarkedAccess To = accessTo(Places[0], Kind);
  From.Memory = spaceOf(*Now, 1);
  From.Op = AccessOp::Load;
  To.Op = Now->has("reduce") ? AccessOp::Atomic : AccessOp::Store;
  // Otherwise `shared::cluster` is how a block names its own memory too.
  To.Distributed = To.Memory == Space::Shared &&
                   (Now->has("multicast") || From.Memory == Space::Shared);
  Value *Bytes = nullptr;
  if (Kind == MemoryInstruction::BulkCopy) {
    Bytes = source(2, 32);
  } else if (!EditsTensorMaps && !Now->has("im2col") &&
             !Now->has("im2col_no_offs")) {
    Bytes = emitBuiltin(B, "pure.box.bytes", B.getInt32Ty(),
                        (To.Memory == Space::Global ? To : From).Address);
    if (Now->has("tile::gather4") || Now->has("tile::scatter4"))
      Bytes = B.CreateMul(Bytes, B.getInt32(4));
  }
  From.Bytes = To.Bytes = Bytes;
  emitAccess(B, From);
  emitAccess(B, To);
  completeOn(Places.back(), Bytes);
  return true;
}

bool Translator::translateBulkStore() {
  const auto Places = addresses();
  if (Places.empty())
    return false;
  MarkedAccess To = accessTo(Places[0], MemoryInstruction::BulkCopy);
  To.Memory = Space::Shared;
  To.Op = AccessOp::Store;
  To.Distributed = Now->has("multicast");
  To.Bytes = Op == "st" ? source(1, 32) : B.getInt32(Bits / 8);
  emitAccess(B, To);
  completeOn(Places.back(), To.Bytes);
  return true;
}

bool Translator::translateSharedOperands() {
  auto Read = [&](size_t Index, Value *Bytes) {
    // A may be in registers or in tensor memory instead.
    if (Index >= Now->Operands.size() || Now->Operands[Index].IsAddress ||
        Now->Operands[Index].Parts.size() != 1)
      return;
    // A descriptor's low bits hold the address, in units of 16 bytes.
    constexpr uint64_t AddressMask = 0x3fff;
    emitAccess(B, {.Address = B.CreateShl(
                       B.CreateAnd(source(Index, 64), AddressMask), 4),
                   .Instruction = MemoryInstruction::MatrixOperand,
                   .WidthBytes = 0,
                   .Memory = Space::Shared,
                   .Predicate = Guard,
                   .Distributed = Now->has("cta_group::2"),
                   .Bytes = Bytes});
  };
  if (Now->has("cp")) {
    // Its shape is like "128x256b".
    for (StringRef Word : Now->Opcode)
      if (unsigned Rows = 0, Size = 0; !Word.consumeInteger(10, Rows) &&
                                       Word.consume_front("x") &&
                                       !Word.consumeInteger(10, Size)) {
        Read(1, B.getInt32(Rows * Size / 8));
        return true;
      }
    return false;
  }

  const bool IsSparse = Now->has("sp");
  Value *Rows = nullptr;
  Value *Columns = nullptr;
  Value *Row = B.getInt32(RowBytes);
  if (Op == "wgmma") {
    const std::optional<MatrixShape> Shape = shapeOf(*Now);
    if (!Shape)
      return false;
    Rows = B.getInt32(Shape->M);
    Columns = B.getInt32(Shape->N);
  } else {
    // The instruction descriptor holds N / 8 from bit 17 and M / 16 from bit
    // 24. For 4-bit types, its last bit makes K half as long again.
    Value *Descriptor = source(IsSparse ? 4 : 3, 32);
    auto Field = [&](unsigned First, unsigned Mask, unsigned Unit) {
      return B.CreateMul(B.CreateAnd(B.CreateLShr(Descriptor, First), Mask),
                         B.getInt32(Unit));
    };
    Rows = Field(24, 31, 16);
    Columns = Field(17, 63, 8);
    if (Now->has("kind::mxf4") || Now->has("kind::mxf4nvf4"))
      Row = B.CreateAdd(Row, Field(31, 1, RowBytes / 2));
  }
  Read(1, B.CreateMul(Rows, Row));
  Read(2, B.CreateShl(B.CreateMul(Columns, Row), IsSparse ? 1 : 0));
  // The time model reads the shape from the name. A row is 16 FP16 numbers.
  std::string Name = "loaded." + Op.str() + ".mma";
  if (isa<ConstantInt>(Rows) && isa<ConstantInt>(Columns))
    Name += formatv(".m{0}n{1}k16", cast<ConstantInt>(Rows)->getZExtValue(),
                    cast<ConstantInt>(Columns)->getZExtValue());
  writeData(emitBuiltin(B, Name, B.getInt32Ty()));
  return true;
}

void Translator::translateIsSpace() {
  const Space Asked = spaceOf(*Now);
  if (Asked == Space::Generic)
    return translatePure(/*UsesCarry=*/false);
  writeResults(
      emitBuiltin(B, "pure.isspace", B.getInt1Ty(),
                  {source(1, 64), B.getInt32(static_cast<unsigned>(Asked))}));
}

} // namespace warplint::ptx
