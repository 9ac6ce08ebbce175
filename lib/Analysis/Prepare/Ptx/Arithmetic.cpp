// The translator's part for what a lane computes by itself.

#include "Prepare/Ptx/Translator.h"

#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace warplint::ptx {
namespace {

/// The function of \p Inputs whose truth table is \p Table, with the first
/// input as the highest bit of a row's number.
Value *emitTruthTable(IRBuilderBase &B, Type *Result, ArrayRef<Value *> Inputs,
                      unsigned Table) {
  if (Inputs.empty())
    return ConstantInt::getSigned(Result, (Table & 1) != 0 ? -1 : 0);
  const unsigned Rows = 1U << (Inputs.size() - 1);
  unsigned IfClear = 0;
  unsigned IfSet = 0;
  for (unsigned Row = 0; Row < Rows; ++Row) {
    IfClear |= (Table >> (2 * Row) & 1) << Row;
    IfSet |= (Table >> ((2 * Row) + 1) & 1) << Row;
  }
  Value *Last = Inputs.back();
  Value *Clear = emitTruthTable(B, Result, Inputs.drop_back(), IfClear);
  const unsigned All = (1U << Rows) - 1;
  if (IfSet == IfClear)
    return Clear;
  if (IfSet == (IfClear ^ All))
    return B.CreateXor(Clear, Last);
  if (IfSet == All)
    return B.CreateOr(Clear, Last);
  Value *Set =
      B.CreateAnd(emitTruthTable(B, Result, Inputs.drop_back(), IfSet), Last);
  return B.CreateOr(Set, B.CreateAnd(Clear, B.CreateNot(Last)));
}

/// PTX clamps the amount of a shift, where LLVM leaves it undefined.
Value *emitShift(IRBuilderBase &B, Instruction::BinaryOps Kind, Value *Shifted,
                 Value *Amount) {
  const unsigned Bits = Shifted->getType()->getIntegerBitWidth();
  Value *Fits = B.CreateICmpULT(Amount, B.getInt32(Bits));
  Value *Result = B.CreateBinOp(
      Kind, Shifted, B.CreateZExtOrTrunc(Amount, Shifted->getType()));
  return B.CreateSelect(Fits, Result,
                        Kind == Instruction::AShr
                            ? B.CreateAShr(Shifted, Bits - 1)
                            : B.getIntN(Bits, 0));
}

std::optional<Instruction::BinaryOps> logicOf(const Statement &Own) {
  if (Own.has("and"))
    return Instruction::And;
  if (Own.has("or"))
    return Instruction::Or;
  return Own.has("xor") ? std::optional(Instruction::Xor) : std::nullopt;
}

/// All of a cluster's registers follow from its shape and the block's index.
Value *readClusterRegister(IRBuilderBase &B, StringRef Name, char Axis) {
  auto Read = [&](StringRef Register, char Along) {
    return emitBuiltin(B, (Register + "." + Twine(Along)).str(),
                       B.getInt32Ty());
  };
  auto Size = [&](char Along) { return Read("pure.cluster.size", Along); };
  auto Place = [&](char Along) {
    Value *Block = Read("read.ptx.sreg.ctaid", Along);
    return B.CreateURem(Block, Size(Along));
  };
  if (Name.ends_with("ctarank")) {
    const bool Counts = Name.ends_with("nctarank");
    Value *Result = B.getInt32(Counts ? 1 : 0);
    for (const char Along : {'z', 'y', 'x'}) {
      Result = B.CreateMul(Result, Size(Along));
      if (!Counts)
        Result = B.CreateAdd(Result, Place(Along));
    }
    return Result;
  }
  if (!StringRef("xyz").contains(Axis))
    return nullptr;
  if (!Name.contains("clusterid"))
    return Name.contains("nctaid") ? Size(Axis) : Place(Axis);
  Value *Blocks = Read(
      Name[0] == 'n' ? "read.ptx.sreg.nctaid" : "read.ptx.sreg.ctaid", Axis);
  return B.CreateUDiv(Blocks, Size(Axis));
}

} // namespace

Value *Translator::readSpecialRegister(StringRef Name) {
  if (Name.starts_with("cluster") || Name.starts_with("ncluster"))
    return readClusterRegister(B, Name, Name.back());
  static constexpr StringLiteral Starts[] = {
      "aggr_smem", "clock",  "ctaid",       "current_graph", "dynamic_smem",
      "envreg",    "gridid", "globaltimer", "is_explicit",   "lane",
      "nctaid",    "nsmid",  "ntid",        "nwarpid",       "pm",
      "reserved",  "smid",   "tid",         "total_smem",    "warpid"};
  if (none_of(Starts, [&](StringRef Start) { return Name.starts_with(Start); }))
    return nullptr;
  std::string Register = Name.str();
  if (Name.starts_with("lanemask_"))
    replace(Register, '_', '.');
  const bool IsWide = Name.ends_with("64") ||
                      is_contained({"globaltimer", "gridid"}, Name) ||
                      Name.starts_with("current_graph");
  return emitBuiltin(B, "read.ptx.sreg." + Register,
                     B.getIntNTy(IsWide ? 64 : 32));
}

bool Translator::translateInteger() {
  if (Types.empty() || Now->Operands.size() < 2 || Bits > 64)
    return false;
  if (Op == "mov" || Op == "cvta")
    return translateMove();
  if (Op != "selp" &&
      (Now->has("sat") || Now->has("relu") || any_of(Types, [](StringRef Type) {
         return Type.find_first_of("fmx") != StringRef::npos;
       })))
    return false;
  if (Op == "setp")
    return translateComparison();
  Value *Result = computeInteger();
  if (Result)
    writeResults(Result);
  return Result != nullptr;
}

/// A `mov` may also pack a vector into a register, or unpack it.
bool Translator::translateMove() {
  const std::vector<Term> &To = Now->Operands[0].Parts;
  const std::vector<Term> &From = Now->Operands[1].Parts;
  const size_t Count = std::max(To.size(), From.size());
  if ((To.size() > 1 && From.size() > 1) || Bits % Count != 0 ||
      Now->has("v2") || Now->has("v4"))
    return false;
  const unsigned Piece = Bits / Count;
  Value *Whole = B.getIntN(Bits, 0);
  for (auto [Index, Part] : enumerate(From)) {
    Value *Own = read(Part, From.size() > 1 ? Piece : Bits);
    Whole = B.CreateOr(
        B.CreateShl(B.CreateZExt(Own, Whole->getType()), Index * Piece), Whole);
  }
  writeEach([&](size_t Index, Type *Wanted) {
    return convert(B, B.CreateLShr(Whole, Index * Piece), Wanted);
  });
  return true;
}

bool Translator::translateComparison() {
  using C = CmpInst;
  const auto Predicate =
      StringSwitch<std::optional<C::Predicate>>(Now->Opcode[1])
          .Case("eq", C::ICMP_EQ)
          .Case("ne", C::ICMP_NE)
          .Cases({"lt", "lo"}, IsSigned ? C::ICMP_SLT : C::ICMP_ULT)
          .Cases({"le", "ls"}, IsSigned ? C::ICMP_SLE : C::ICMP_ULE)
          .Cases({"gt", "hi"}, IsSigned ? C::ICMP_SGT : C::ICMP_UGT)
          .Cases({"ge", "hs"}, IsSigned ? C::ICMP_SGE : C::ICMP_UGE)
          .Default(std::nullopt);
  if (!Predicate)
    return false;
  Value *Left = source(1, Bits);
  Value *Holds = B.CreateICmp(*Predicate, Left, source(2, Bits));
  const std::optional<Instruction::BinaryOps> Logic = logicOf(*Now);
  Value *Other = Logic ? source(3, 1) : nullptr;
  writeEach([&](size_t Index, Type *Wanted) {
    Value *Own = Index == 0 ? Holds : B.CreateNot(Holds);
    return convert(B, Logic ? B.CreateBinOp(*Logic, Own, Other) : Own, Wanted);
  });
  return true;
}

Value *Translator::computeInteger() {
  if (Op == "mul" || Op == "mad")
    return computeProduct();
  if (Op == "bfe" || Op == "bfi")
    return computeBitField();
  Value *First = source(1, Bits);
  Value *Zero = B.getIntN(Bits, 0);
  if (Op == "cvt") {
    // A narrow result is extended to its register, as its own type says.
    Value *Result =
        B.CreateIntCast(First, B.getIntNTy(bitsOfType(Types[0])), IsSigned);
    const Term &To = Now->Operands[0].Parts[0];
    const unsigned Size = To.Names.empty() ? 0 : Registers.bitsOf(To.Names[0]);
    return Size == 0 ? nullptr
                     : B.CreateIntCast(Result, B.getIntNTy(Size),
                                       Types[0].starts_with("s"));
  }
  if (Op == "neg")
    return B.CreateSub(Zero, First);
  if (Op == "abs")
    return B.CreateBinaryIntrinsic(Intrinsic::abs, First, B.getFalse());
  if (Op == "selp") {
    Value *Second = source(2, Bits);
    return B.CreateSelect(source(3, 1), First, Second);
  }
  if (Op == "min" || Op == "max")
    return B.CreateBinaryIntrinsic(
        Op == "min" ? (IsSigned ? Intrinsic::smin : Intrinsic::umin)
                    : (IsSigned ? Intrinsic::smax : Intrinsic::umax),
        First, source(2, Bits));
  using I = Instruction;
  const auto Opcode = StringSwitch<std::optional<I::BinaryOps>>(Op)
                          .Case("add", I::Add)
                          .Case("sub", I::Sub)
                          .Case("and", I::And)
                          .Case("or", I::Or)
                          .Case("xor", I::Xor)
                          .Case("div", IsSigned ? I::SDiv : I::UDiv)
                          .Case("rem", IsSigned ? I::SRem : I::URem)
                          .Default(std::nullopt);
  return Opcode ? B.CreateBinOp(*Opcode, First, source(2, Bits))
                : computeBitwise(First);
}

Value *Translator::computeBitwise(Value *First) {
  if (Op == "not")
    return B.CreateNot(First);
  if (Op == "cnot")
    return B.CreateZExt(B.CreateIsNull(First), First->getType());
  if (Op == "popc" || Op == "brev")
    return B.CreateUnaryIntrinsic(
        Op == "popc" ? Intrinsic::ctpop : Intrinsic::bitreverse, First);
  if (Op == "clz")
    return B.CreateBinaryIntrinsic(Intrinsic::ctlz, First, B.getFalse());
  if (Op == "shl" || Op == "shr")
    return emitShift(B,
                     Op == "shl" ? Instruction::Shl
                     : IsSigned  ? Instruction::AShr
                                 : Instruction::LShr,
                     First, source(2, 32));
  Value *Second = source(2, Bits);
  Value *Third = source(3, Bits);
  if (Op == "shf" && Now->has("wrap"))
    return B.CreateIntrinsic(Now->has("l") ? Intrinsic::fshl : Intrinsic::fshr,
                             First->getType(), {Second, First, Third});
  const auto *Table =
      Op == "lop3" ? dyn_cast<ConstantInt>(source(4, 8)) : nullptr;
  return Table ? emitTruthTable(B, First->getType(), {First, Second, Third},
                                Table->getZExtValue())
               : nullptr;
}

Value *Translator::computeBitField() {
  const size_t At = Op == "bfe" ? 2 : 3;
  Value *Start = B.CreateAnd(source(At, 32), UINT8_MAX);
  Value *Length = B.CreateAnd(source(At + 1, 32), UINT8_MAX);
  Value *One = B.getIntN(Bits, 1);
  Value *Mask = B.CreateSub(emitShift(B, Instruction::Shl, One, Length), One);
  Value *From = source(1, Bits);
  if (Op == "bfe")
    return IsSigned ? nullptr
                    : B.CreateAnd(emitShift(B, Instruction::LShr, From, Start),
                                  Mask);
  Mask = emitShift(B, Instruction::Shl, Mask, Start);
  Value *Field = B.CreateAnd(emitShift(B, Instruction::Shl, From, Start), Mask);
  Value *Kept = source(2, Bits);
  return B.CreateOr(Field, B.CreateAnd(Kept, B.CreateNot(Mask)));
}

Value *Translator::computeProduct() {
  const bool IsHigh = Now->has("hi");
  const unsigned Size = IsHigh || Now->has("wide") ? 2 * Bits : Bits;
  if (Size > 64)
    return nullptr;
  Value *Left = B.CreateIntCast(source(1, Bits), B.getIntNTy(Size), IsSigned);
  Value *Product = B.CreateMul(
      Left, B.CreateIntCast(source(2, Bits), Left->getType(), IsSigned));
  if (IsHigh)
    Product = B.CreateTrunc(B.CreateLShr(Product, Bits), B.getIntNTy(Bits));
  return Op == "mul" ? Product
                     : B.CreateAdd(Product, source(3, IsHigh ? Bits : Size));
}

void Translator::translatePure(bool UsesCarry) {
  const std::string Carry = "carry flag";
  SmallVector<Value *> Inputs;
  for (const Operand &Each :
       drop_begin(Now->Operands, Now->Operands.empty() ? 0 : 1))
    for (const Term &Part : Each.Parts)
      for (const StringRef Name : Part.Names)
        // A video instruction may read part of a register, as in `a.h1`.
        Inputs.push_back(readName(
            Name.starts_with("%") ? Name.str() : Name.split('.').first.str(),
            0));
  if (UsesCarry)
    Registers.declare({Carry, 32, /*Outlives=*/true});
  if (UsesCarry && Op.ends_with("c"))
    Inputs.push_back(readName(Carry, 0));
  const std::string Name = "pure." + Now->spelling();
  writeEach([&](size_t Index, Type *Wanted) {
    return emitBuiltin(B, Name + std::to_string(Index), Wanted, Inputs);
  });
  if (UsesCarry && Now->has("cc"))
    Registers.write(Carry, emitBuiltin(B, Name, B.getInt32Ty(), Inputs), Guard);
}

} // namespace warplint::ptx
