// Inline PTX, statement by statement. Integer arithmetic becomes IR, memory
// instructions become access markers, and whatever we do not know gives its
// destinations an unknown value. Every register is held as an integer.

#include "Prepare/Builtins.h"
#include "Prepare/Passes.h"
#include "Prepare/PtxParser.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace warplint {
namespace {

/// 32 for "u32" and "f16x2"; 0 if \p Modifier names no type.
unsigned bitsOfType(StringRef Modifier) {
  if (Modifier == "pred")
    return 1;
  const unsigned Count = Modifier.consume_back("x2") ? 2 : 1;
  unsigned Bits = 0;
  if ((!Modifier.consume_front("bf") &&
       (Modifier.empty() || !StringRef("busf").contains(Modifier.front()) ||
        !Modifier.consume_front(Modifier.take_front()))) ||
      Modifier.getAsInteger(10, Bits) || Bits > 128)
    return 0;
  return Bits * Count;
}

class Translator {
public:
  explicit Translator(CallInst &Call) : Call(Call), B(&Call) {}

  void run() {
    const auto *Asm = cast<InlineAsm>(Call.getCalledOperand());
    const std::vector<PtxStatement> Statements = parsePtx(Asm->getAsmString());
    // With a jump inside, we cannot tell which statements run.
    if (any_of(Statements,
               [](const PtxStatement &S) { return S.Opcode[0] == "bra"; }))
      return;
    const unsigned NumOutputs = bindOperands(*Asm);
    for (const PtxStatement &Statement : Statements)
      translate(Statement);
    replaceResults(NumOutputs);
  }

private:
  unsigned bindOperands(const InlineAsm &Asm) {
    unsigned NumOutputs = 0;
    unsigned Number = 0;
    unsigned Argument = 0;
    for (const InlineAsm::ConstraintInfo &Info : Asm.ParseConstraints()) {
      if (Info.Type == InlineAsm::isClobber)
        continue;
      std::string Name = "$" + std::to_string(Number++);
      if (!Info.hasArg()) {
        ++NumOutputs;
        continue;
      }
      Value *Input = asInteger(Call.getArgOperand(Argument++));
      Registers[Name] = Input;
      // The input half of a "+r" operand.
      if (!Info.Codes.empty() && isDigit(Info.Codes[0][0]))
        Registers["$" + Info.Codes[0]] = Input;
    }
    return NumOutputs;
  }

  void replaceResults(unsigned NumOutputs) {
    auto Output = [&](unsigned Index, Type *Wanted) -> Value * {
      Value *Bits = read("$" + std::to_string(Index),
                         Call.getDataLayout().getTypeSizeInBits(Wanted));
      return B.CreateBitOrPointerCast(Bits, Wanted);
    };
    if (NumOutputs == 1 && !Call.getType()->isAggregateType()) {
      Call.replaceAllUsesWith(Output(0, Call.getType()));
    } else {
      for (User *U : make_early_inc_range(Call.users()))
        if (auto *Part = dyn_cast<ExtractValueInst>(U)) {
          Part->replaceAllUsesWith(
              Output(Part->getIndices()[0], Part->getType()));
          Part->eraseFromParent();
        }
    }
    if (Call.use_empty())
      Call.eraseFromParent();
  }

  Value *asInteger(Value *V) {
    return B.CreateBitOrPointerCast(
        V, B.getIntNTy(Call.getDataLayout().getTypeSizeInBits(V->getType())));
  }

  /// \p Bits of 0 keeps the register's own width.
  Value *read(StringRef Name, unsigned Bits) {
    if (Name.consume_front("!"))
      return B.CreateNot(read(Name, Bits));
    Type *Wanted = B.getIntNTy(Bits != 0 ? Bits : 64);
    int64_t Number = 0;
    if (!Name.rtrim('U').getAsInteger(0, Number))
      return B.CreateSExtOrTrunc(B.getInt64(Number), Wanted);
    Value *Found = Registers.lookup(Name);
    if (!Found && Name.consume_front("%") && isSpecialRegister(Name)) {
      std::string Register = Name.str();
      if (Name.starts_with("lanemask_"))
        replace(Register, '_', '.');
      Found = emitBuiltin(B, "read.ptx.sreg." + Register, B.getInt32Ty());
    }
    if (!Found)
      return emitBuiltin(B, "unknown", Wanted);
    return Bits != 0 ? B.CreateZExtOrTrunc(Found, Wanted) : Found;
  }

  static bool isSpecialRegister(StringRef Name) {
    return any_of(ArrayRef<StringRef>{"tid", "ntid", "ctaid", "nctaid", "lane",
                                      "warpid", "smid", "nsmid", "clock",
                                      "globaltimer", "cluster", "ncluster",
                                      "gridid", "dynamic_smem", "envreg"},
                  [&](StringRef Start) { return Name.starts_with(Start); });
  }

  Value *source(unsigned Index, unsigned Bits) {
    if (Index >= Now->Operands.size() || Now->Operands[Index].Parts.size() != 1)
      return emitBuiltin(B, "unknown", B.getIntNTy(Bits != 0 ? Bits : 64));
    return read(Now->Operands[Index].Parts[0], Bits);
  }

  void write(const std::string &Name, Value *New) {
    if (Value *Old = Registers.lookup(Name); Old && Guard)
      New =
          B.CreateSelect(Guard, New, B.CreateZExtOrTrunc(Old, New->getType()));
    Registers[Name] = New;
  }

  /// Gives every destination a value made by \p Make from its position.
  template <typename Fn> void writeAll(Fn Make) {
    if (Now->Operands.empty() || Now->Operands[0].IsAddress)
      return;
    for (auto [Index, Name] : enumerate(Now->Operands[0].Parts))
      write(Name, Make(Index));
  }

  void translate(const PtxStatement &Statement) {
    Now = &Statement;
    Op = Statement.Opcode[0];
    Guard = Statement.Guard.empty() ? nullptr : read(Statement.Guard, 1);
    Types.clear();
    for (StringRef Modifier : drop_begin(Statement.Opcode))
      if (bitsOfType(Modifier) != 0)
        Types.push_back(Modifier);
    Bits = Types.empty() ? 32 : bitsOfType(Types.back());

    if (translateMemory() || translateSync())
      return;
    if (Value *Result = translateInteger()) {
      writeAll([&](size_t Index) -> Value * {
        return Index == 0 ? Result : emitBuiltin(B, "unknown", B.getInt1Ty());
      });
      return;
    }
    // Lane-by-lane arithmetic that we need not interpret.
    const bool Pure = is_contained(
        {"add",  "sub",   "mul",  "mad",  "fma",   "div",  "rem",  "abs",
         "neg",  "min",   "max",  "cvt",  "mov",   "rcp",  "sqrt", "rsqrt",
         "sin",  "cos",   "lg2",  "ex2",  "tanh",  "prmt", "lop3", "bfi",
         "bfe",  "bfind", "brev", "popc", "clz",   "shf",  "dp4a", "dp2a",
         "setp", "set",   "selp", "slct", "mul24", "sad",  "mapa", "copysign"},
        Op);
    SmallVector<Value *> Inputs;
    for (const PtxOperand &Operand :
         drop_begin(Statement.Operands, Statement.Operands.empty() ? 0 : 1))
      for (const std::string &Name : Operand.Parts)
        if (!StringRef(Name).starts_with_insensitive("0f"))
          Inputs.push_back(read(Name, 0));
    writeAll([&](size_t Index) {
      if (Pure)
        return emitBuiltin(
            B, "pure." + join(Statement.Opcode, ".") + std::to_string(Index),
            B.getInt64Ty(), Inputs);
      return emitBuiltin(B, Op.ends_with("mma") ? "loaded" : "unknown",
                         B.getInt64Ty());
    });
  }

  Value *translateInteger() {
    if (Types.empty() || Now->Operands.empty() || Now->has("cc") ||
        Now->has("sat") || Now->has("hi"))
      return nullptr;
    const bool Signed = Types.back().starts_with("s");
    auto In = [&](unsigned Index) { return source(Index, Bits); };
    if (Op == "cvta" || (Op == "mov" && Now->Operands.size() == 2 &&
                         Now->Operands[0].Parts.size() == 1 &&
                         Now->Operands[1].Parts.size() == 1))
      return In(1);
    if (any_of(Types, [](StringRef Type) { return Type.contains('f'); }))
      return nullptr;
    if (Op == "cvt")
      return B.CreateIntCast(In(1), B.getIntNTy(bitsOfType(Types[0])), Signed);
    if (Op == "not")
      return B.CreateNot(In(1));
    if (Op == "selp")
      return B.CreateSelect(source(3, 1), In(1), In(2));
    if (Op == "setp" && Now->Operands.size() == 3)
      return translateComparison(Signed);
    if (Op == "bfe" && !Signed) {
      Value *One = B.getIntN(Bits, 1);
      return B.CreateAnd(B.CreateLShr(In(1), In(2)),
                         B.CreateSub(B.CreateShl(One, In(3)), One));
    }
    if (Op == "mul" || Op == "mad") {
      Type *Wide = B.getIntNTy(Now->has("wide") ? 2 * Bits : Bits);
      Value *Product = B.CreateMul(B.CreateIntCast(In(1), Wide, Signed),
                                   B.CreateIntCast(In(2), Wide, Signed));
      return Op == "mul"
                 ? Product
                 : B.CreateAdd(Product, source(3, Wide->getIntegerBitWidth()));
    }
    using I = Instruction;
    const auto Opcode = StringSwitch<std::optional<I::BinaryOps>>(Op)
                            .Case("add", I::Add)
                            .Case("sub", I::Sub)
                            .Case("and", I::And)
                            .Case("or", I::Or)
                            .Case("xor", I::Xor)
                            .Case("shl", I::Shl)
                            .Case("shr", Signed ? I::AShr : I::LShr)
                            .Case("div", Signed ? I::SDiv : I::UDiv)
                            .Case("rem", Signed ? I::SRem : I::URem)
                            .Default(std::nullopt);
    return Opcode ? B.CreateBinOp(*Opcode, In(1), In(2)) : nullptr;
  }

  Value *translateComparison(bool Signed) {
    using C = CmpInst;
    const auto Predicate =
        StringSwitch<std::optional<C::Predicate>>(Now->Opcode[1])
            .Case("eq", C::ICMP_EQ)
            .Case("ne", C::ICMP_NE)
            .Case("lt", Signed ? C::ICMP_SLT : C::ICMP_ULT)
            .Case("le", Signed ? C::ICMP_SLE : C::ICMP_ULE)
            .Case("gt", Signed ? C::ICMP_SGT : C::ICMP_UGT)
            .Case("ge", Signed ? C::ICMP_SGE : C::ICMP_UGE)
            .Default(std::nullopt);
    return Predicate
               ? B.CreateICmp(*Predicate, source(1, Bits), source(2, Bits))
               : nullptr;
  }

  bool translateSync() {
    const size_t Count = Now->Operands.size();
    Value *Result = nullptr;
    if (Op == "bar" && Now->has("warp")) {
      emitBuiltin(B, "bar.warp.sync", B.getVoidTy(), source(0, 32));
    } else if (Op == "bar" || Op == "barrier") {
      // One that names a number of threads is meant for part of the block.
      const bool Whole = Now->has("sync") && Count == 1 && !Guard;
      emitBuiltin(B, Whole ? "block.barrier" : "unknown.fence", B.getVoidTy());
      if (Now->has("red"))
        Result = emitBuiltin(B, "block.uniform", B.getInt32Ty());
    } else if (is_contained({"membar", "fence"}, Op)) {
      emitBuiltin(B, "unknown.fence", B.getVoidTy());
    } else if (Op == "shfl" && Count == 5 && Now->Opcode.size() > 2) {
      Result = emitBuiltin(
          B, "shfl.sync." + Now->Opcode[2] + ".i32", B.getInt32Ty(),
          {source(4, 32), source(1, 32), source(2, 32), source(3, 32)});
    } else if (Op == "vote" && Count == 3 && Now->Opcode.size() > 2) {
      Result = emitBuiltin(B, "vote." + Now->Opcode[2] + ".sync",
                           B.getIntNTy(Bits), {source(2, 32), source(1, 1)});
    } else if (Op == "activemask") {
      Result = emitBuiltin(B, "activemask", B.getInt32Ty());
    } else if (Op == "redux") {
      Result = emitBuiltin(B, "redux.any", B.getInt32Ty(),
                           {source(1, 32), source(2, 32)});
    } else {
      return false;
    }
    if (Result)
      writeAll([&](size_t Index) {
        return Index == 0 ? Result : emitBuiltin(B, "unknown", B.getInt1Ty());
      });
    return true;
  }

  Value *address(const PtxOperand &Operand) {
    Value *Sum = read(Operand.Parts[0], 64);
    for (const std::string &Part : drop_begin(Operand.Parts))
      Sum = B.CreateAdd(Sum, read(Part, 64));
    return Sum;
  }

  bool translateMemory() {
    const auto Addressed =
        find_if(Now->Operands, [](const PtxOperand &O) { return O.IsAddress; });
    // These address memory once for a warp or a block, or move no data.
    if (Addressed == Now->Operands.end() || Now->has("bulk") ||
        Now->has("mbarrier") || Now->has("param") ||
        is_contained({"prefetch", "prefetchu", "discard", "applypriority",
                      "fence", "tensormap", "tcgen05", "txq", "suq"},
                     Op))
      return false;

    MarkedAccess Access{.Predicate = Guard};
    Access.Memory = Now->has("shared")   ? Space::Shared
                    : Now->has("global") ? Space::Global
                    : Now->has("const")  ? Space::Constant
                    : Now->has("local")  ? Space::Local
                                         : Space::Generic;
    const unsigned Elements = Now->has("v8")   ? 8
                              : Now->has("v4") ? 4
                              : Now->has("v2") ? 2
                                               : 1;
    Access.WidthBytes = std::max(Bits / 8, 1U) * Elements;
    Access.Address = address(*Addressed);

    if (is_contained({"tex", "tld4", "suld", "sust", "sured"}, Op)) {
      Access.Memory = Space::Texture;
      Access.Address = nullptr;
      if (Op == "sust" || Op == "sured")
        Access.Instruction = MemoryInstruction::Store;
    } else if (Op == "st") {
      Access.Instruction = MemoryInstruction::Store;
    } else if (Op == "atom" || Op == "red") {
      Access.Instruction = MemoryInstruction::Atomic;
    } else if (Op == "ldmatrix" || Op == "stmatrix") {
      Access.Instruction = Op == "ldmatrix" ? MemoryInstruction::LoadMatrix
                                            : MemoryInstruction::StoreMatrix;
      Access.Memory = Space::Shared;
      Access.WidthBytes = 16;
      Access.NumLanes = Now->has("x4") ? 32 : Now->has("x2") ? 16 : 8;
    } else if (Op == "cp" && Now->Operands.size() >= 3) {
      const auto *Size = dyn_cast<ConstantInt>(source(2, 32));
      Access.WidthBytes = Size ? Size->getLimitedValue(16) : 16;
      MarkedAccess From = Access;
      From.Address = address(Now->Operands[1]);
      From.Memory = Space::Global;
      emitAccess(B, From);
      Access.Instruction = MemoryInstruction::AsyncCopy;
    } else if (Op != "ld" && Op != "ldu") {
      // It touches memory in a way that we do not know.
      Access.Address = emitBuiltin(B, "unknown", B.getInt64Ty());
    }

    Value *Data = emitAccess(B, Access);
    writeAll([&](size_t Index) {
      return Index == 0 ? Data
                        : emitBuiltin(B, "pure.element", B.getInt64Ty(),
                                      {Data, B.getInt32(Index)});
    });
    return true;
  }

  CallInst &Call;
  IRBuilder<> B;
  StringMap<Value *> Registers;

  // The statement in hand.
  const PtxStatement *Now = nullptr;
  StringRef Op;
  Value *Guard = nullptr;
  SmallVector<StringRef, 2> Types;
  unsigned Bits = 32;
};

} // namespace

PreservedAnalyses LowerInlinePtxPass::run(Function &F,
                                          FunctionAnalysisManager &) {
  // What feeds a statement that we do not interpret is computed all the same.
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I);
        Call && Call->isInlineAsm() && !Call->arg_empty())
      IRBuilder<>(Call).CreateCall(
          Intrinsic::getOrInsertDeclaration(F.getParent(), Intrinsic::fake_use),
          SmallVector<Value *>(Call->args()));
  lower(F);
  return PreservedAnalyses::none();
}

void LowerInlinePtxPass::lower(Function &F) {
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I); Call && Call->isInlineAsm())
      Calls.push_back(Call);
  for (CallInst *Call : Calls)
    Translator(*Call).run();
}

} // namespace warplint
