#include "Prepare/Ptx/Table.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace warplint::ptx {
namespace {

constexpr Row Rows[] = {
#define PTX(Name, Is, Target) {Name, Model::Is, Target},
#define EVENT(Name, Op, Target) {Name, Model::Event, Target, SyncOp::Op},
#include "Prepare/Ptx/Instructions.def"
};

constexpr std::pair<StringLiteral, StringLiteral> Needs[] = {
#define NEEDS(Name, Target) {Name, Target},
#include "Prepare/Ptx/Instructions.def"
};

constexpr std::pair<StringLiteral, StringLiteral> Spellings[] = {
#define SPELLED(Start, Text) {Start, Text},
#include "Prepare/Ptx/Intrinsics.def"
};

constexpr StringLiteral Natives[] = {
#define NATIVE(Start) Start,
#include "Prepare/Ptx/Intrinsics.def"
};

bool matches(StringRef Name, const Statement &Instruction) {
  if (!Name.consume_front("*") && !Name.consume_front(Instruction.Opcode[0]))
    return false;
  return Name.empty() || (Name.consume_front(".") &&
                          all_of(split(Name, '.'), [&](StringRef Word) {
                            return Instruction.has(Word);
                          }));
}

/// Empty if \p Call is of no NVVM intrinsic.
StringRef intrinsicOf(const CallBase &Call) {
  const Function *Callee = Call.getCalledFunction();
  StringRef Name = Callee && Callee->isIntrinsic() ? Callee->getName() : "";
  return Name.consume_front("llvm.nvvm.") ? Name : "";
}

/// The row with the longest start; null if there is none.
const std::pair<StringLiteral, StringLiteral> *spellingOf(StringRef Name) {
  const std::pair<StringLiteral, StringLiteral> *Best = nullptr;
  for (const auto &Each : Spellings)
    if (Name.starts_with(Each.first) &&
        (!Best || Each.first.size() > Best->first.size()))
      Best = &Each;
  return Best;
}

std::string spell(const CallBase &Call, StringRef Text, StringRef Rest) {
  const unsigned NumResults = countResults(Call);
  std::string Result;
  raw_string_ostream OS(Result);
  while (!Text.empty()) {
    if (Text.consume_front("%m")) {
      OS << Rest;
    } else if (Text.consume_front("%t")) {
      OS << 'b' << Call.getDataLayout().getTypeStoreSizeInBits(Call.getType());
    } else if (Text.consume_front("%d")) {
      OS << (NumResults == 0 ? "{_" : "{");
      for (unsigned Index = 0; Index < NumResults; ++Index)
        OS << (Index == 0 ? "$" : ", $") << Index;
      OS << '}';
    } else if (Text.consume_front("%z")) {
      OS << '$' << NumResults + Call.arg_size() - 1;
    } else if (Text.size() > 1 && Text[0] == '%' && isDigit(Text[1])) {
      if (const unsigned Index = Text[1] - '0'; Index < Call.arg_size())
        OS << '$' << NumResults + Index;
      Text = Text.drop_front(2);
    } else {
      OS << Text.front();
      Text = Text.drop_front();
    }
  }
  return Result;
}

/// An immediate operand is text to nvcc, so it may stand in an opcode or in a
/// constant expression.
std::string withImmediates(const CallBase &Call, const InlineAsm &Asm) {
  StringRef Text = Asm.getAsmString();
  if (Asm.getConstraintString().find_first_of("ni") == StringRef::npos)
    return Text.str();
  SmallVector<const ConstantInt *> Immediates;
  unsigned Argument = 0;
  for (const InlineAsm::ConstraintInfo &Info : Asm.ParseConstraints()) {
    const Value *Given =
        Info.hasArg() ? Call.getArgOperand(Argument++) : nullptr;
    Immediates.push_back(is_contained(Info.Codes, "n") ||
                                 is_contained(Info.Codes, "i")
                             ? dyn_cast_or_null<ConstantInt>(Given)
                             : nullptr);
  }
  std::string Result;
  while (!Text.empty()) {
    StringRef Rest = Text;
    size_t Index = 0;
    if (Rest.consume_front("$") && !Rest.consumeInteger(10, Index) &&
        Index < Immediates.size() && Immediates[Index]) {
      Result += toString(Immediates[Index]->getValue(), 10,
                         /*Signed=*/Immediates[Index]->getBitWidth() > 1);
    } else {
      Rest = Text.drop_front(Text.starts_with("$$") ? 2 : 1);
      Result += Text.drop_back(Rest.size());
    }
    Text = Rest;
  }
  return Result;
}

} // namespace

const Row &rowOf(const Statement &Instruction) {
  static constexpr Row Missing;
  const Row *Best = &Missing;
  for (const Row &Each : Rows)
    if (matches(Each.Name, Instruction) &&
        (Best == &Missing || Each.Name.count('.') > Best->Name.count('.')))
      Best = &Each;
  return *Best;
}

SmallVector<StringRef, 2> targetsOf(const Statement &Instruction) {
  SmallVector<StringRef, 2> Targets;
  if (const StringRef Own = rowOf(Instruction).Target; !Own.empty())
    Targets.push_back(Own);
  for (const auto &[Name, Target] : Needs)
    if (matches(Name, Instruction))
      Targets.push_back(Target);
  return Targets;
}

const Code *CallReader::codeOf(const CallBase &Call) {
  std::string Text;
  const StringRef Name = intrinsicOf(Call);
  if (const auto *Asm = dyn_cast<InlineAsm>(Call.getCalledOperand())) {
    if (Call.getModule()->getTargetTriple().isAMDGCN())
      return nullptr;
    Text = withImmediates(Call, *Asm);
  } else if (const auto *Row = Name.empty() ? nullptr : spellingOf(Name)) {
    Text = spell(Call, Row->second, Name.drop_front(Row->first.size()));
  } else {
    return nullptr;
  }
  const auto [Entry, IsNew] = Parsed.try_emplace(Text);
  if (IsNew)
    Entry->second = parse(Text);
  return &Entry->second;
}

bool isUnknownIntrinsic(const CallBase &Call) {
  const StringRef Name = intrinsicOf(Call);
  return !Name.empty() && !Call.doesNotAccessMemory() && !spellingOf(Name) &&
         none_of(Natives,
                 [&](StringRef Start) { return Name.starts_with(Start); });
}

unsigned countResults(const CallBase &Call) {
  const Type *Result = Call.getType();
  if (Result->isStructTy())
    return Result->getStructNumElements();
  return Result->isVoidTy() ? 0 : 1;
}

} // namespace warplint::ptx
