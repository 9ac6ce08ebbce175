#include "Prepare/Builtins.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace warplint {
namespace {

constexpr StringLiteral LoadedTag = "warplint.loaded";
constexpr StringLiteral UnmodelledTag = "warplint.unmodelled";
constexpr StringLiteral CollectiveTag = "warplint.collective";
constexpr StringLiteral OrderedTag = "warplint.ordered";

template <typename Enum> CallMeaning detailed(Builtin Kind, Enum Detail) {
  return {Kind, static_cast<unsigned>(Detail)};
}

unsigned constantAt(const CallBase &Marker, unsigned Index) {
  return cast<ConstantInt>(Marker.getArgOperand(Index))->getZExtValue();
}

template <typename Enum> Value *constantOf(IRBuilderBase &Builder, Enum Kind) {
  return Builder.getInt32(static_cast<unsigned>(Kind));
}

/// A marker's operands have fixed types, and poison stands for one left out.
Value *optionalOperand(IRBuilderBase &Builder, Value *Given) {
  Type *Wide = Builder.getInt64Ty();
  if (!Given)
    return PoisonValue::get(Wide);
  return Given->getType()->isPointerTy()
             ? Builder.CreatePtrToInt(Given, Wide)
             : Builder.CreateZExtOrTrunc(Given, Wide);
}

Value *optionalAt(const CallBase &Marker, unsigned Index) {
  Value *Given = Marker.getArgOperand(Index);
  return isa<PoisonValue>(Given) ? nullptr : Given;
}

CallMeaning classifyRegister(StringRef Name) {
  auto [Register, Part] = Name.split('.');
  const size_t Axis = Part.size() == 1 ? StringRef("xyz").find(Part) : 3;
  if (Register == "lanemask")
    return detailed(Builtin::LaneMaskOf,
                    StringSwitch<LaneMaskKind>(Part)
                        .Case("lt", LaneMaskKind::Less)
                        .Case("le", LaneMaskKind::LessEqual)
                        .Case("gt", LaneMaskKind::Greater)
                        .Case("ge", LaneMaskKind::GreaterEqual)
                        .Default(LaneMaskKind::Equal));
  if (Axis < 3)
    return detailed(StringSwitch<Builtin>(Register)
                        .Case("tid", Builtin::ThreadIndex)
                        .Case("ctaid", Builtin::BlockIndex)
                        .Case("ntid", Builtin::BlockSize)
                        .Case("nctaid", Builtin::GridSize)
                        .Default(Builtin::BlockUniform),
                    Axis);
  return {StringSwitch<Builtin>(Register)
              .Case("laneid", Builtin::LaneIndex)
              .Case("warpsize", Builtin::WarpSize)
              .Case("warpid", Builtin::WarpUniform)
              .StartsWith("clock", Builtin::WarpUniform)
              .StartsWith("globaltimer", Builtin::WarpUniform)
              .Default(Builtin::BlockUniform)};
}

std::optional<CallMeaning> classifyByName(const CallBase &Call,
                                          StringRef Name) {
  if (Name == "barrier")
    return CallMeaning{.Kind = Builtin::Barrier,
                       .Detail = constantAt(Call, 1),
                       .Meets = static_cast<Meeting>(constantAt(Call, 2))};
  if (Name == "pure.isspace")
    return detailed(Builtin::IsSpace, constantAt(Call, 1));
  if (Name.consume_front("pure.cluster.size."))
    return detailed(Builtin::ClusterSize, Name[0] - 'x');
  if (Name.consume_front("read.ptx.sreg."))
    return classifyRegister(Name);
  std::optional<CallMeaning> Meaning;
  if (Name.starts_with("shfl."))
    Meaning = detailed(Builtin::Shuffle,
                       Name.contains(".up.")     ? ShuffleKind::Up
                       : Name.contains(".down.") ? ShuffleKind::Down
                       : Name.contains(".bfly.") ? ShuffleKind::Butterfly
                                                 : ShuffleKind::Index);
  else if (Name.starts_with("vote."))
    Meaning =
        detailed(Builtin::Vote, StringSwitch<VoteKind>(Name)
                                    .StartsWith("vote.all", VoteKind::All)
                                    .StartsWith("vote.any", VoteKind::Any)
                                    .StartsWith("vote.uni", VoteKind::Same)
                                    .Default(VoteKind::Ballot));
  else if (Name.starts_with("match.all.sync"))
    Meaning = {Builtin::Reduction};
  else if (Name.starts_with("match.") || Name == "bar.warp.sync" ||
           Name == "subgroup.sync")
    Meaning = {Builtin::Harmless};
  if (Meaning) {
    Meaning->HasMask = Name.contains(".sync");
    return Meaning;
  }
  if (Name.starts_with("barrier.cta.") && Name.ends_with(".all"))
    return CallMeaning{Builtin::Barrier};
  const std::optional<Builtin> Kind =
      StringSwitch<std::optional<Builtin>>(Name)
          .Case("access", Builtin::Access)
          .Case("sync", Builtin::Sync)
          .StartsWith("pure.mapa", Builtin::MapShared)
          .StartsWith("pure.box.bytes", Builtin::BoxBytes)
          .Case("subscript", Builtin::Subscript)
          .StartsWith("redux.", Builtin::Reduction)
          .Case("activemask", Builtin::ActiveMask)
          .Case("warp.index", Builtin::WarpIndex)
          .StartsWith("warp.uniform", Builtin::WarpUniform)
          .StartsWith("block.uniform", Builtin::BlockUniform)
          .StartsWith("block.barrier", Builtin::Barrier)
          .StartsWith("loaded", Builtin::LoadedData)
          .StartsWith("unknown", Builtin::Harmless)
          // It mixes the lanes' operands, whatever its attributes say.
          .StartsWith("mma.", Builtin::LoadedData)
          .Default(std::nullopt);
  return Kind ? std::optional(CallMeaning{*Kind}) : std::nullopt;
}

/// Functions of the device's own runtime, and OpenCL built-ins that are left.
bool isRuntimeFunction(StringRef Name) {
  return Name.starts_with("__nv") || Name.starts_with("__warplint") ||
         Name.starts_with("cuda") || Name.starts_with("__cuda") ||
         Name.starts_with("__assert") || Name.starts_with("__translate_") ||
         is_contained({"vprintf", "printf", "malloc", "free"}, Name);
}

} // namespace

CallMeaning classifyCall(const CallBase &Call) {
  if (Call.hasMetadata(LoadedTag))
    return {Builtin::LoadedData};
  if (Call.isInlineAsm())
    return {Builtin::Harmless};
  const Function *Callee = Call.getCalledFunction();
  if (!Callee || !Callee->isDeclaration())
    return {Builtin::Opaque};
  StringRef Name = Callee->getName();
  if (Name == "__warplint_exchange")
    return {Builtin::WarpUniform};
  if (Name == "__warplint_grid_sync")
    return detailed(Builtin::Barrier, SyncScope::Grid);
  if (Name.consume_front("llvm.nvvm.") || Name.consume_front("warplint."))
    if (std::optional<CallMeaning> Meaning = classifyByName(Call, Name))
      return *Meaning;
  if (Call.doesNotAccessMemory() ||
      (Name.starts_with("__nv_") && none_of(Call.args(), [](const Use &Arg) {
         return Arg->getType()->isPointerTy();
       })))
    return {Builtin::Pure};
  if (Callee->isIntrinsic() || isRuntimeFunction(Name) ||
      Call.onlyAccessesInaccessibleMemory())
    return {Builtin::Harmless};
  return {Builtin::Opaque};
}

CallInst *emitBuiltin(IRBuilderBase &Builder, StringRef Name, Type *Result,
                      ArrayRef<Value *> Operands) {
  Module &M = *Builder.GetInsertBlock()->getModule();
  SmallVector<Type *> Types;
  for (Value *Operand : Operands)
    Types.push_back(Operand->getType());
  auto *Signature = FunctionType::get(Result, Types, false);

  const Intrinsic::ID Id =
      Intrinsic::lookupIntrinsicID(("llvm.nvvm." + Name).str());
  if (Id != Intrinsic::not_intrinsic && !Intrinsic::isOverloaded(Id) &&
      Intrinsic::getType(M.getContext(), Id) == Signature)
    return Builder.CreateCall(Intrinsic::getOrInsertDeclaration(&M, Id),
                              Operands);

  // One name may be used with several signatures.
  std::string Full = ("warplint." + Name).str();
  for (const Function *Taken = M.getFunction(Full);
       Taken && Taken->getFunctionType() != Signature;
       Taken = M.getFunction(Full))
    Full += "_";
  CallInst *Call =
      Builder.CreateCall(M.getOrInsertFunction(Full, Signature), Operands);
  Call->setDoesNotThrow();
  if (Name.starts_with("pure") || Name == "warp.index") {
    Call->setDoesNotAccessMemory();
    Call->addFnAttr(Attribute::WillReturn);
  }
  return Call;
}

CallInst *emitAccess(IRBuilderBase &Builder, const MarkedAccess &Access) {
  Value *Address = Access.Address;
  if (!Address)
    Address = ConstantPointerNull::get(Builder.getPtrTy());
  else if (Address->getType()->isIntegerTy())
    Address = Builder.CreateIntToPtr(Address, Builder.getPtrTy());
  else
    Address = Builder.CreateAddrSpaceCast(Address, Builder.getPtrTy());
  CallInst *Marker = emitBuiltin(
      Builder, "access", Builder.getInt64Ty(),
      {Address, Access.Predicate ? Access.Predicate : Builder.getTrue(),
       constantOf(Builder, Access.Instruction),
       Builder.getInt32(Access.WidthBytes), constantOf(Builder, Access.Memory),
       Builder.getInt32(Access.NumLanes),
       constantOf(Builder, Access.Op.value_or(opOf(Access.Instruction))),
       Builder.getInt1(Access.Distributed),
       optionalOperand(Builder, Access.Bytes)});
  if (Access.IsCollective)
    Marker->setMetadata(CollectiveTag, MDNode::get(Marker->getContext(), {}));
  if (Access.IsOrdered)
    Marker->setMetadata(OrderedTag, MDNode::get(Marker->getContext(), {}));
  return Marker;
}

MarkedAccess readAccess(const CallBase &Marker) {
  return {.Address = Marker.getArgOperand(0),
          .Instruction = static_cast<MemoryInstruction>(constantAt(Marker, 2)),
          .WidthBytes = constantAt(Marker, 3),
          .Memory = static_cast<Space>(constantAt(Marker, 4)),
          .NumLanes = constantAt(Marker, 5),
          .Predicate = Marker.getArgOperand(1),
          .Op = static_cast<AccessOp>(constantAt(Marker, 6)),
          .Distributed = constantAt(Marker, 7) != 0,
          .Bytes = optionalAt(Marker, 8),
          .IsCollective = Marker.hasMetadata(CollectiveTag),
          .IsOrdered = Marker.hasMetadata(OrderedTag)};
}

bool repeatsPrevious(const Instruction &I) {
  const Instruction *Before = I.getPrevNode();
  return isa<LoadInst, StoreInst>(I) && !I.isVolatile() && !I.isAtomic() &&
         Before && I.isIdenticalTo(Before);
}

AccessOp opOf(MemoryInstruction Instruction) {
  switch (Instruction) {
  case MemoryInstruction::Load:
  case MemoryInstruction::LoadMatrix:
  case MemoryInstruction::MatrixOperand:
    return AccessOp::Load;
  case MemoryInstruction::Atomic:
  case MemoryInstruction::AtomicIncrement:
    return AccessOp::Atomic;
  default:
    return AccessOp::Store;
  }
}

void emitSync(IRBuilderBase &Builder, const MarkedSync &Sync) {
  emitBuiltin(Builder, "sync", Builder.getVoidTy(),
              {Sync.Predicate ? Sync.Predicate : Builder.getTrue(),
               optionalOperand(Builder, Sync.Subject),
               optionalOperand(Builder, Sync.Amount),
               constantOf(Builder, Sync.Op)});
}

MarkedSync readSync(const CallBase &Marker) {
  return {static_cast<SyncOp>(constantAt(Marker, 3)), Marker.getArgOperand(0),
          optionalAt(Marker, 1), optionalAt(Marker, 2)};
}

CallInst *emitBarrier(IRBuilderBase &Builder, Value *Id, SyncScope Scope,
                      Meeting Meets) {
  return emitBuiltin(
      Builder, "barrier", Builder.getInt32Ty(),
      {Id, constantOf(Builder, Scope), constantOf(Builder, Meets)});
}

void emitSubscript(IRBuilderBase &Builder, const MarkedSubscript &Subscript) {
  emitBuiltin(Builder, "subscript", Builder.getVoidTy(),
              {Builder.CreateSExt(Subscript.Index, Builder.getInt64Ty()),
               Subscript.Array, Builder.getInt32(Subscript.Dimension),
               Builder.getInt64(Subscript.Extent)})
      ->setOnlyAccessesInaccessibleMemory();
}

MarkedSubscript readSubscript(const CallBase &Marker) {
  return {Marker.getArgOperand(0),
          cast<GlobalVariable>(Marker.getArgOperand(1)), constantAt(Marker, 2),
          cast<ConstantInt>(Marker.getArgOperand(3))->getSExtValue()};
}

void markAsUnmodelled(Instruction &Call) {
  markAsLoaded(Call);
  Call.setMetadata(UnmodelledTag, MDNode::get(Call.getContext(), {}));
}

bool isUnmodelled(const Instruction &Call) {
  return Call.hasMetadata(UnmodelledTag);
}

void markAsLoaded(Instruction &Call) {
  Call.setMetadata(LoadedTag, MDNode::get(Call.getContext(), {}));
}

} // namespace warplint
