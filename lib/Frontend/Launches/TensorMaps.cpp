// Follows tensor maps from the call that encodes them to a kernel's parameter.
//
// A map is one cell. It holds the bytes of the map's box, or 0 while nothing is
// encoded. No kernel can copy with such a map, or through a null pointer, so
// the paths on which a launch gets one do not count.
//
// Programs keep maps in globals and encode them anew only when a size changes.
// Such a variable has a known box if all functions that mention it, each run
// with unknown arguments, give it the same one.

#include "AST/SourceWalk.h"
#include "Launches/HostInterpreter.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace warplint::host {
namespace {

constexpr int64_t MapBytes = 128;
constexpr int64_t MaxRank = 5;
constexpr int64_t MaxMaps = 64;

/// By `CUtensorMapDataType`. The gaps between packed values are not copied.
constexpr int64_t ElementBits[] = {8,  16, 32, 32, 64, 64, 16, 32,
                                   64, 16, 32, 32, 32, 4,  4,  6};

/// The parameters of `cuTensorMapEncodeTiled`.
enum Tiled {
  DataType = 1,
  Rank = 2,
  BoxExtents = 6,
  ElementStrides = 7,
  Interleave = 8,
  NumTiledParameters = 12
};

StringRef nameOf(const FunctionDecl *Function) {
  return Function && Function->getIdentifier() ? Function->getName() : "";
}

/// The type of the maps that \p Pointer leads to, if it does.
QualType mapTypeAt(const Scalar &Pointer) {
  if (Pointer.Is != Scalar::Address)
    return {};
  const QualType Element(Pointer.Pointee->getBaseElementTypeUnsafe(), 0);
  return isTensorMap(Element) ? Element : QualType();
}

/// The type of the maps that `cudaMalloc(&pointer, bytes)` is for, if it is.
QualType allocatedMapType(const CallExpr &Call) {
  QualType Type = Call.getArg(0)->IgnoreParenCasts()->getType();
  while (Type->isPointerType())
    Type = Type->getPointeeType();
  forEachStmt(Call.getArg(1), [&](const Stmt *Part) {
    if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(Part);
        Size && isTensorMap(Size->getTypeOfArgument()))
      Type = Size->getTypeOfArgument();
  });
  return isTensorMap(Type) ? Type : QualType();
}

} // namespace

bool HostInterpreter::allocateTensorMaps(const CallExpr *Call) {
  if (Call->getNumArgs() < 2 ||
      !llvm::is_contained({"cudaMalloc", "cudaMallocAsync", "cudaMallocManaged",
                           "cudaMallocHost"},
                          nameOf(Call->getDirectCallee())))
    return false;
  const QualType Type = allocatedMapType(*Call);
  if (Type.isNull())
    return false;
  const SmallVector<Argument> Arguments =
      passAll(partsOf(Call).Arguments, Call->getDirectCallee());
  const int64_t Count =
      Pool.asInteger(Mem.load(Arguments[1].Address, Arguments[1].Type))
          .value_or(0) /
      MapBytes;
  const QualType Array = Context.getConstantArrayType(
      Type, llvm::APInt(64, std::clamp<int64_t>(Count, 0, MaxMaps + 1)),
      nullptr, ArraySizeModifier::Normal, 0);
  const Value Maps = Mem.allocate(Array);
  Mem.zero(Maps, Array);
  Mem.store(Mem.load(Arguments[0].Address, Arguments[0].Type),
            Context.VoidPtrTy, Mem.firstElement(Maps, Array));
  return true;
}

/// The call's result, if it is one that handles tensor maps.
std::optional<Value>
HostInterpreter::callTensorMapApi(const FunctionDecl *Callee,
                                  ArrayRef<Argument> Arguments) {
  if (Arguments.empty() || !Arguments[0].Type->isPointerType())
    return std::nullopt;
  const StringRef Name = nameOf(Callee);
  const QualType Pointee = Arguments[0].Type->getPointeeType();
  // The encoder is known by its parameters, since many programs look it up at
  // run time.
  if (Arguments.size() == NumTiledParameters && isTensorMap(Pointee) &&
      Arguments[DataType].Type->isEnumeralType() &&
      (!Callee || Name == "cuTensorMapEncodeTiled")) {
    Mem.store(Mem.load(Arguments[0].Address, Arguments[0].Type), Pointee,
              boxBytes(Arguments));
    // `CUDA_SUCCESS`. Code that reports a failure often takes the map apart.
    return False;
  }
  if ((Name == "cudaMemcpy" || Name == "cudaMemcpyAsync" || Name == "memcpy") &&
      Arguments.size() >= 3 && copyTensorMaps(Arguments))
    return Unknown;
  // These change no box.
  if (Name == "cuTensorMapReplaceAddress" || Name == "cudaFree" ||
      Name == "cudaFreeAsync")
    return Unknown;
  return std::nullopt;
}

Value HostInterpreter::boxBytes(ArrayRef<Argument> Arguments) {
  const auto Scalar = [&](Tiled Index) {
    return Mem.load(Arguments[Index].Address, Arguments[Index].Type);
  };
  const QualType Wide = Context.LongLongTy;
  const auto Element = [&](Tiled Array, int64_t Index) {
    const QualType Type = Context.UnsignedIntTy;
    return Mem.load(Mem.advance(Scalar(Array), Type, Pool.integer(Index)),
                    Type);
  };
  const int64_t NumAxes = Pool.asInteger(Scalar(Rank)).value_or(0);
  if (NumAxes < 1 || NumAxes > MaxRank || Scalar(Interleave) != False)
    return Unknown;
  Value Bits = Pool.map(Scalar(DataType), [&](Value Leaf) {
    const uint64_t Type = Pool.asInteger(Leaf).value_or(-1);
    return Type < std::size(ElementBits) ? Pool.integer(ElementBits[Type])
                                         : Unknown;
  });
  for (int64_t Axis = 0; Axis < NumAxes; ++Axis) {
    // The innermost axis has no stride. The others take ceil(extent / stride).
    const Value Stride = Axis == 0 ? True : Element(ElementStrides, Axis);
    const Value Last =
        Math.apply(BO_Sub, Element(BoxExtents, Axis), True, Wide);
    const Value Count =
        Math.apply(BO_Add, Math.apply(BO_Div, Last, Stride, Wide), True, Wide);
    Bits = Math.apply(BO_Mul, Bits, Count, Wide);
  }
  return Math.apply(BO_Div, Bits, Pool.integer(8), Wide);
}

/// Null stays null, and whatever else is not a map becomes unknown.
Value HostInterpreter::tensorMapAt(Value Pointer, uint64_t Index) {
  return Pool.map(Pointer, [&](Value Leaf) {
    Scalar Address = Pool.scalar(Leaf);
    const QualType Type = mapTypeAt(Address);
    if (Type.isNull() || Address.Number + Index >= Address.End)
      return Leaf == False ? False : Unknown;
    Address.Number += Index;
    Address.Pointee = Type.getTypePtr();
    return Pool.leaf(Address);
  });
}

bool HostInterpreter::copyTensorMaps(ArrayRef<Argument> Arguments) {
  const auto Load = [&](size_t Index) {
    return Mem.load(Arguments[Index].Address, Arguments[Index].Type);
  };
  const Value To = Load(0);
  QualType Type;
  for (const Value Leaf : Pool.leaves(To)) {
    if (Leaf == False)
      continue;
    Type = mapTypeAt(Pool.scalar(Leaf));
    if (Type.isNull())
      return false;
  }
  const int64_t Bytes = Pool.asInteger(Load(2)).value_or(0);
  if (Type.isNull() || Bytes <= 0 || Bytes % MapBytes != 0 ||
      Bytes > MaxMaps * MapBytes)
    return false;
  for (int64_t I = 0; I < Bytes / MapBytes; ++I)
    Mem.copy(tensorMapAt(To, I), tensorMapAt(Load(1), I), Type);
  return true;
}

void HostInterpreter::forEachTensorMap(
    Value Object, QualType Type, uint64_t OffsetBytes,
    llvm::function_ref<void(Value, QualType, uint64_t)> Visit) {
  if (!isAggregate(Type) || Mem.numCells(Type) == 0 ||
      Context.getTypeSizeInChars(Type).getQuantity() < MapBytes)
    return;
  if (isTensorMap(Type))
    return Visit(Object, Type, OffsetBytes);
  if (const auto *Array = Context.getAsConstantArrayType(Type)) {
    const QualType Element = Array->getElementType();
    const uint64_t Stride = Context.getTypeSizeInChars(Element).getQuantity();
    for (uint64_t I = 0; I < Array->getZExtSize(); ++I)
      forEachTensorMap(
          Mem.advance(Mem.firstElement(Object, Type), Element, Pool.integer(I)),
          Element, OffsetBytes + I * Stride, Visit);
    return;
  }
  const CXXRecordDecl *Record = Type->getAsCXXRecordDecl();
  if (Record->isInvalidDecl())
    return;
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(Record);
  for (const CXXBaseSpecifier &Base : Record->bases())
    if (const QualType Part = Base.getType(); Mem.numCells(Part) != 0)
      forEachTensorMap(Mem.base(Object, Type, Part), Part,
                       OffsetBytes +
                           Layout.getBaseClassOffset(Part->getAsCXXRecordDecl())
                               .getQuantity(),
                       Visit);
  for (const FieldDecl *Field : Record->fields())
    forEachTensorMap(Mem.field(Object, Field), Field->getType(),
                     OffsetBytes +
                         Layout.getFieldOffset(Field->getFieldIndex()) /
                             Context.getCharWidth(),
                     Visit);
}

std::map<uint64_t, Value> HostInterpreter::tensorMapsIn(Value Object,
                                                        QualType Type) {
  std::map<uint64_t, Value> Boxes;
  forEachTensorMap(Object, Type, 0,
                   [&](Value Map, QualType MapType, uint64_t OffsetBytes) {
                     Boxes[OffsetBytes] = Mem.load(Map, MapType);
                   });
  if (!Type->isPointerType())
    return Boxes;
  const Value Pointer = Mem.load(Object, Type);
  for (int64_t I = 0; I < MaxMaps; ++I) {
    bool IsMap = false;
    const Value Box = Pool.map(tensorMapAt(Pointer, I), [&](Value Leaf) {
      const QualType MapType = mapTypeAt(Pool.scalar(Leaf));
      IsMap |= !MapType.isNull();
      return MapType.isNull() ? Leaf : Mem.load(Leaf, MapType);
    });
    if (!IsMap)
      break;
    Boxes[I * MapBytes] = Box;
  }
  return Boxes;
}

std::optional<uint64_t> HostInterpreter::soleBox(Value Box, Value Condition) {
  SmallVector<Value> Sizes = Pool.leaves(Pool.under(Box, Condition));
  llvm::erase(Sizes, False);
  return Sizes.size() == 1 ? Pool.asInteger(Sizes[0]) : std::nullopt;
}

/// Each mention gets a new object, since any call that is not followed may have
/// changed the variable since the last.
Value HostInterpreter::globalTensorMap(const VarDecl *Var) {
  if (Probed && Var != Probed)
    return Unknown;
  if (!Probed && !GlobalBoxes.contains(Var)) {
    std::set<int64_t> All;
    const bool IsKnown = llvm::all_of(
        Code.usersOfTensorMap(Var), [&](const FunctionSummary *User) {
          const auto Boxes = HostInterpreter(Code, Asked).probe(*User, Var);
          if (Boxes)
            All.insert(Boxes->begin(), Boxes->end());
          return Boxes.has_value();
        });
    GlobalBoxes[Var] =
        IsKnown && All.size() == 1 ? Pool.integer(*All.begin()) : Unknown;
  }
  const Value Box = Probed ? False : GlobalBoxes[Var];
  const QualType Type = Var->getType();
  const Value Object = Mem.allocate(Type);
  if (Type->isPointerType()) {
    const Value Map = Mem.allocate(Type->getPointeeType());
    Mem.store(Map, Type->getPointeeType(), Box);
    Mem.store(Object, Type, Pool.select(Pool.newChoice(), Map, False));
  } else {
    Mem.store(Object, Type, Box);
  }
  if (Probed)
    ProbedObjects.push_back(Object);
  return Object;
}

std::optional<std::set<int64_t>>
HostInterpreter::probe(const FunctionSummary &Function, const VarDecl *Var) {
  Probed = Var;
  Frame Outside{&Context};
  const llvm::SaveAndRestore InFrame(Top, &Outside);
  // A root would end at its last launch.
  Depth = 1;
  initialise(globalTensorMap(Var), Var->getType(), Var->getAnyInitializer());
  enter(Function.Definition, Unknown, {}, Unknown);
  if (isExhausted())
    return std::nullopt;

  std::set<int64_t> Boxes;
  std::set<Value> Seen{False};
  for (std::vector<Value> Pending = ProbedObjects; !Pending.empty();) {
    const Value Next = Pending.back();
    Pending.pop_back();
    if (!Seen.insert(Next).second)
      continue;
    if (const std::optional<int64_t> Bytes = Pool.asInteger(Next))
      Boxes.insert(*Bytes);
    else if (Pool.scalar(Next).Is == Scalar::Address)
      llvm::append_range(Pending, Mem.history(Next));
    else
      return std::nullopt;
  }
  return Boxes;
}

} // namespace warplint::host
