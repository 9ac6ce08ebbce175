// LLVM's StructuralHash leaves out names, flags and metadata, all of which we
// read, and its printer takes time in proportion to the whole module.

#include "warplint/Analysis/CodeDigest.h"

#include "AddressSpaces.h"
#include "warplint/Cache/Inputs.h"
#include "warplint/Support/Encoding.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

#include <map>

using namespace llvm;

namespace warplint {
namespace {

/// Of one function or variable.
struct Part : CodeDigest {
  SetVector<const GlobalValue *> Uses;
  bool CallsIndirectly = false;
};

/// Printing is slow, so each is printed once.
struct Texts {
  DenseMap<Type *, std::string> OfTypes;
  DenseMap<AttributeList, std::string> OfAttributes;
};

class PartWriter {
public:
  PartWriter(const Module &Code, Texts &Known) : Code(Code), Known(Known) {}

  Part write(const GlobalValue &Global) {
    add(Global.getLinkage(), Global.getAddressSpace(), Global.isDeclaration());
    addType(Global.getValueType());
    // A literal's name counts those before it.
    if (!Global.hasPrivateLinkage() || !Global.getName().starts_with("."))
      add(std::string_view(Global.getName()));
    if (const auto *F = dyn_cast<Function>(&Global))
      addFunction(*F);
    if (const auto *Variable = dyn_cast<GlobalVariable>(&Global))
      add(Variable->isConstant(), Variable->isExternallyInitialized(),
          Variable->getAlign().valueOrOne().value());
    for (const Value *Initial : Global.operand_values())
      addValue(Initial);
    if (const auto *Object = dyn_cast<GlobalObject>(&Global))
      addAttachments(*Object);
    Made.Bytes = digestOf(Out.Bytes);
    return std::move(Made);
  }

private:
  void add(const auto &...Values) { (Out(Values), ...); }

  /// Writes its number, and returns whether it is met for the first time.
  bool isNew(const void *Item) {
    const auto [Entry, IsNew] = Numbers.try_emplace(Item, Numbers.size());
    add(Entry->second);
    return IsNew;
  }

  void addType(Type *T) {
    if (!isNew(T))
      return;
    const auto *Struct = dyn_cast<StructType>(T);
    if (Struct) {
      add(Struct->isPacked(), Struct->isOpaque(),
          std::string_view(Struct->hasName() ? Struct->getName() : ""));
    } else {
      std::string &Text = Known.OfTypes[T];
      if (Text.empty())
        raw_string_ostream(Text) << *T;
      add(Text);
    }
    add(T->getNumContainedTypes());
    for (Type *Inner : T->subtypes())
      addType(Inner);
  }

  void addAttributes(AttributeList All) {
    if (!isNew(All.getRawPointer()))
      return;
    std::string &Text = Known.OfAttributes[All];
    if (Text.empty())
      for (const unsigned Index : All.indexes())
        Text += All.getAsString(Index) + ";";
    add(Text);
    for (const AttributeSet Set : All)
      for (const Attribute Each : Set)
        if (Each.isTypeAttribute() && Each.getValueAsType())
          addType(Each.getValueAsType());
  }

  void addLine(StringRef File, unsigned Line) {
    add(std::string_view(File), Line == 0);
    if (Line != 0)
      Made.Lines.emplace_back(File, Line);
  }

  void addMetadata(const Metadata *Data) {
    if (!isNew(Data) || !Data)
      return;
    add(Data->getMetadataID());
    if (const auto *Where = dyn_cast<DILocation>(Data)) {
      addLine(Where->getFilename(), Where->getLine());
      add(Where->getColumn());
      addMetadata(Where->getScope()->getSubprogram());
      addMetadata(Where->getInlinedAt());
    } else if (const auto *Scope = dyn_cast<DISubprogram>(Data)) {
      addLine(Scope->getFilename(), Scope->getLine());
      add(std::string_view(Scope->getName()));
    } else if (const auto *Text = dyn_cast<MDString>(Data)) {
      add(std::string_view(Text->getString()));
    } else if (const auto *Wrapped = dyn_cast<ValueAsMetadata>(Data)) {
      addValue(Wrapped->getValue());
    } else if (const auto *Tuple = dyn_cast<MDTuple>(Data)) {
      add(Tuple->getNumOperands());
      for (const MDOperand &Operand : Tuple->operands())
        addMetadata(Operand);
    }
  }

  void addAttachments(const auto &Owner) {
    SmallVector<std::pair<unsigned, MDNode *>> All;
    Owner.getAllMetadata(All);
    for (const auto &[Kind, Node] : All)
      // It holds an offset in the file, for the assembler's errors.
      if (Kind != SourceOffsetKind) {
        add(Kind);
        addMetadata(Node);
      }
    add(All.size());
  }

  void addNumber(const APInt &Number) {
    for (const uint64_t Word :
         ArrayRef(Number.getRawData(), Number.getNumWords()))
      add(Word);
  }

  void addValue(const Value *V) {
    if (!isNew(V) || !V || isa<Instruction, Argument, BasicBlock>(V))
      return;
    add(V->getValueID(), V->getRawSubclassOptionalData());
    addType(V->getType());
    if (const auto *Global = dyn_cast<GlobalValue>(V))
      return void(Made.Uses.insert(Global));
    if (const auto *Integer = dyn_cast<ConstantInt>(V))
      addNumber(Integer->getValue());
    else if (const auto *Real = dyn_cast<ConstantFP>(V))
      addNumber(Real->getValue().bitcastToAPInt());
    else if (const auto *Data = dyn_cast<ConstantDataSequential>(V))
      add(std::string_view(Data->getRawDataValues()));
    else if (const auto *Wrapped = dyn_cast<MetadataAsValue>(V))
      addMetadata(Wrapped->getMetadata());
    else if (const auto *Asm = dyn_cast<InlineAsm>(V))
      addAssembly(*Asm);
    if (const auto *Composite = dyn_cast<User>(V))
      addOperands(*Composite);
  }

  void addAssembly(const InlineAsm &Asm) {
    add(std::string_view(Asm.getAsmString()),
        std::string_view(Asm.getConstraintString()), Asm.hasSideEffects());
    for (const GlobalVariable &Named : Code.globals())
      if (Asm.getAsmString().contains(Named.getName()))
        addValue(&Named);
  }

  void addOperands(const User &U) {
    add(Operator::getOpcode(&U), U.getNumOperands());
    if (const auto *Element = dyn_cast<GEPOperator>(&U))
      addType(Element->getSourceElementType());
    for (const Value *Operand : U.operand_values())
      addValue(Operand);
  }

  void addAccess(const auto &Access) {
    add(Access.isVolatile(), Access.getAlign().value(),
        Access.getSyncScopeID());
  }

  /// What an instruction holds beside its operands.
  void addState(const Instruction &I) {
    if (const auto *Load = dyn_cast<LoadInst>(&I)) {
      addAccess(*Load);
      add(Load->getOrdering());
    } else if (const auto *Store = dyn_cast<StoreInst>(&I)) {
      addAccess(*Store);
      add(Store->getOrdering());
    } else if (const auto *Call = dyn_cast<CallBase>(&I)) {
      addType(Call->getFunctionType());
      addAttributes(Call->getAttributes());
      add(Call->getCallingConv());
      Made.CallsIndirectly |= Call->isIndirectCall();
    } else if (const auto *Variable = dyn_cast<AllocaInst>(&I)) {
      addType(Variable->getAllocatedType());
      add(Variable->getAlign().value());
    } else if (const auto *Comparison = dyn_cast<CmpInst>(&I)) {
      add(Comparison->getPredicate());
    } else if (const auto *Phi = dyn_cast<PHINode>(&I)) {
      for (const BasicBlock *From : Phi->blocks())
        addValue(From);
    } else if (const auto *Switch = dyn_cast<SwitchInst>(&I)) {
      for (const auto &Case : Switch->cases())
        addValue(Case.getCaseValue());
    } else if (const auto *Update = dyn_cast<AtomicRMWInst>(&I)) {
      addAccess(*Update);
      add(Update->getOperation(), Update->getOrdering());
    } else if (const auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I)) {
      addAccess(*Swap);
      add(Swap->isWeak(), Swap->getSuccessOrdering(),
          Swap->getFailureOrdering());
    } else if (const auto *Fence = dyn_cast<FenceInst>(&I)) {
      add(Fence->getOrdering(), Fence->getSyncScopeID());
    } else if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I)) {
      add(Shuffle->getShuffleMask());
    } else if (const auto *Extract = dyn_cast<ExtractValueInst>(&I)) {
      add(Extract->getIndices());
    } else if (const auto *Insert = dyn_cast<InsertValueInst>(&I)) {
      add(Insert->getIndices());
    }
  }

  void define(const Value &V) {
    isNew(&V);
    add(V.getValueID(), V.getRawSubclassOptionalData(),
        std::string_view(V.getName()));
    addType(V.getType());
  }

  void addFunction(const Function &F) {
    add(F.getCallingConv());
    addAttributes(F.getAttributes());
    for (const Argument &Parameter : F.args())
      define(Parameter);
    for (const BasicBlock &Block : F) {
      define(Block);
      for (const Instruction &I : Block) {
        define(I);
        addOperands(I);
        addState(I);
        addAttachments(I);
      }
    }
  }

  const Module &Code;
  Texts &Known;
  const unsigned SourceOffsetKind = Code.getMDKindID("srcloc");
  encoding::Encoder<encoding::NoOtherTypes> Out;
  DenseMap<const void *, unsigned> Numbers;
  Part Made;
};

} // namespace

struct CodeDigester::State {
  explicit State(const Module &Code) : Code(Code) {}

  const Part &partOf(const GlobalValue &Global) {
    const auto [Entry, IsNew] = Parts.try_emplace(&Global);
    if (IsNew)
      Entry->second = PartWriter(Code, Known).write(Global);
    return Entry->second;
  }

  const Module &Code;
  Texts Known;
  std::map<const GlobalValue *, Part> Parts;
  /// Shared memory is laid out in this order.
  DenseMap<const GlobalValue *, unsigned> Places;
  /// What every kernel of the module depends on.
  std::string Common;
};

CodeDigester::CodeDigester(const Module &Module)
    : Self(std::make_unique<State>(Module)) {
  Self->Common = Module.getTargetTriple().str();
  for (const GlobalVariable &Global : Module.globals()) {
    Self->Places.try_emplace(&Global, Self->Places.size());
    // The file's constant memory, and the alignment of its dynamic arrays.
    if (const Space Memory = addressSpaceOf(Global);
        Memory == Space::Constant ||
        (Memory == Space::Shared && Global.isDeclaration()))
      Self->Common += Self->partOf(Global).Bytes + encode(Global.use_empty());
  }
}

CodeDigester::~CodeDigester() = default;

std::optional<CodeDigest> CodeDigester::digestOf(StringRef Mangled) {
  const Function *Kernel = Self->Code.getFunction(Mangled);
  if (!Kernel)
    return std::nullopt;
  SetVector<const GlobalValue *> Reached;
  Reached.insert(Kernel);
  DenseMap<const GlobalValue *, size_t> Numbers = {{Kernel, 0}};
  std::map<unsigned, size_t> VariablesInOrder;
  CodeDigest Whole{Self->Common};
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    const Part &Own = Self->partOf(*Reached[Next]);
    if (Own.CallsIndirectly)
      return std::nullopt;
    if (isa<GlobalVariable>(Reached[Next]))
      VariablesInOrder[Self->Places.lookup(Reached[Next])] = Next;
    Whole.Bytes += Own.Bytes;
    append_range(Whole.Lines, Own.Lines);
    for (const GlobalValue *Used : Own.Uses) {
      Whole.Bytes +=
          encode(Numbers.try_emplace(Used, Reached.size()).first->second);
      Reached.insert(Used);
    }
  }
  for (const size_t Number : make_second_range(VariablesInOrder))
    Whole.Bytes += encode(Number);
  Whole.Bytes = warplint::digestOf(Whole.Bytes);
  return Whole;
}

} // namespace warplint
