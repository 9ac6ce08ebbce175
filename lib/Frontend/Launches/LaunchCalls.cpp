// Reads each form of launch when the host interpreter arrives at it.

#include "AST/SourceWalk.h"
#include "Launches/HostInterpreter.h"
#include "Setup/SourceFiles.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"

#include <array>

using namespace clang;

namespace warplint::host {
namespace {

/// The most sites that one arrival at a launch gives.
constexpr unsigned MaxShapes = 64;
constexpr unsigned MaxVariants = 8;

/// Calls \p Visit for each combination of leaves that \p Parts can have
/// together, with the condition for it, until \p Visit returns false.
bool forEachCase(Values &Pool, ArrayRef<Value> Parts, Value Condition,
                 SmallVectorImpl<Value> &Chosen,
                 llvm::function_ref<bool(Value)> Visit) {
  if (Parts.empty())
    return Visit(Condition);
  const Value First = Pool.under(Parts.front(), Condition);
  return llvm::all_of(Pool.leaves(First), [&](Value Leaf) {
    Chosen.push_back(Leaf);
    const bool GoesOn = forEachCase(
        Pool, Parts.drop_front(), Pool.both(Pool.where(First, Leaf), Condition),
        Chosen, Visit);
    Chosen.pop_back();
    return GoesOn;
  });
}

std::optional<Dim3> dim3Of(const Values &Pool, ArrayRef<Value> Extents) {
  std::array<unsigned, 3> Known{};
  for (const auto [Extent, Into] : llvm::zip(Extents, Known)) {
    Into = Pool.asInteger(Extent).value_or(0);
    if (Into == 0)
      return std::nullopt;
  }
  return Dim3{Known[0], Known[1], Known[2]};
}

/// Whether \p Kernel has the template arguments that \p Callee spells.
bool hasWrittenArguments(const FunctionDecl *Kernel,
                         const OverloadExpr *Callee) {
  const ASTContext &Context = Kernel->getASTContext();
  for (const auto [Written, Actual] :
       llvm::zip(Callee->template_arguments(),
                 Kernel->getTemplateSpecializationArgs()->asArray())) {
    const TemplateArgument &Given = Written.getArgument();
    if (Given.isDependent())
      return false;
    if (Given.getKind() == TemplateArgument::Expression &&
        Actual.getKind() == TemplateArgument::Integral) {
      const auto Number = Given.getAsExpr()->getIntegerConstantExpr(Context);
      if (!Number ||
          !llvm::APSInt::isSameValue(*Number, Actual.getAsIntegral()))
        return false;
    } else if (!Context.getCanonicalTemplateArgument(Given).structurallyEquals(
                   Context.getCanonicalTemplateArgument(Actual))) {
      return false;
    }
  }
  return true;
}

} // namespace

/// In a launch with a broken argument, Clang leaves the kernel unresolved.
Value HostInterpreter::kernelsOf(const Expr *Callee, size_t NumArguments) {
  const auto *Overloads = dyn_cast<OverloadExpr>(Callee->IgnoreParenCasts());
  if (!Overloads)
    return rvalue(Callee);
  Value Any = Unknown;
  const auto Add = [&](const FunctionDecl *Kernel) {
    if (Kernel->getMinRequiredArguments() <= NumArguments &&
        NumArguments <= Kernel->getNumParams())
      Any = Pool.select(Pool.newChoice(), lookUp(Kernel), Any);
  };
  for (const FunctionDecl *Candidate : functionsNamedBy(Overloads)) {
    const FunctionTemplateDecl *Generic =
        Candidate->getDescribedFunctionTemplate();
    if (!Generic)
      Add(Candidate);
    else
      for (const FunctionDecl *Instance : Generic->specializations())
        if (hasWrittenArguments(Instance, Overloads))
          Add(Instance);
  }
  return Any;
}

void HostInterpreter::readDim3(Value Object, QualType Type, Value *Into) {
  if (const RecordDecl *Record = Type->getAsRecordDecl())
    for (const FieldDecl *Field : Record->fields())
      if (Field->getFieldIndex() < 3)
        Into[Field->getFieldIndex()] =
            Mem.load(Mem.field(Object, Field), Field->getType());
}

/// \p Parts are the grid, the block and the shared bytes, if given.
void HostInterpreter::readShape(ArrayRef<const Expr *> Parts, Shape &Into) {
  const auto Found = Top->Unit->getTranslationUnitDecl()->lookup(
      &Top->Unit->Idents.get("dim3"));
  const auto *Dim3Decl = Found.find_first<TypeDecl>();
  // On the device, Clang puts two null pointers first.
  Parts = Parts.drop_while(
      [](const Expr *Part) { return Part->getType()->isPointerType(); });
  if (!Dim3Decl || Parts.size() < 2)
    return;
  const QualType Type = Context.getTypeDeclType(Dim3Decl);
  readDim3(pass(Parts[0], Type).Address, Type, Into.Grid.data());
  readDim3(pass(Parts[1], Type).Address, Type, Into.Block.data());
  const QualType Size = Context.getSizeType();
  Into.SharedBytes =
      Parts.size() > 2 ? Mem.load(pass(Parts[2], Size).Address, Size) : False;
}

void HostInterpreter::readConfig(const Expr *Pointer, Shape &Into,
                                 Value &Kernels, std::optional<Value> &Array) {
  const Value Config = rvalue(Pointer);
  const CXXRecordDecl *Record = Pointer->getType()->getPointeeCXXRecordDecl();
  if (!Record)
    return;
  for (const FieldDecl *Field : Record->fields()) {
    const Value Address = Mem.field(Config, Field);
    if (Field->getName() == "gridDim")
      readDim3(Address, Field->getType(), Into.Grid.data());
    else if (Field->getName() == "blockDim")
      readDim3(Address, Field->getType(), Into.Block.data());
    else if (Field->getName() == "dynamicSmemBytes" ||
             Field->getName() == "sharedMemBytes")
      Into.SharedBytes = Mem.load(Address, Field->getType());
    else if (Field->getName() == "func")
      Kernels = Mem.load(Address, Field->getType());
    else if (Field->getName() == "kernelParams")
      Array = Mem.load(Address, Field->getType());
  }
  readCluster(Config, Pointer->getType()->getPointeeType(), Into);
}

void HostInterpreter::readCluster(Value Config, QualType Type, Shape &Into) {
  const FieldDecl *List = fieldNamed(Type, "attrs");
  const FieldDecl *Length = fieldNamed(Type, "numAttrs");
  if (!List || !Length || !List->getType()->isPointerType())
    return;
  const QualType Attribute = List->getType()->getPointeeType();
  const FieldDecl *Id = fieldNamed(Attribute, "id");
  const FieldDecl *Union = fieldNamed(Attribute, "val");
  const FieldDecl *Extents =
      Union ? fieldNamed(Union->getType(), "clusterDim") : nullptr;
  if (!Id || !Extents)
    return;
  /// `cudaLaunchAttributeClusterDimension`
  constexpr int64_t ClusterId = 4;

  const Value Count = Mem.load(Mem.field(Config, Length), Length->getType());
  const Value Start = Mem.load(Mem.field(Config, List), List->getType());
  const auto Take = [&](Value Condition, const std::array<Value, 3> &Given) {
    for (const auto [Extent, New] : llvm::zip(Into.Cluster, Given))
      Extent = Pool.select(Condition, New, Extent);
  };
  const auto Holds = [&](Value V, llvm::function_ref<bool(Scalar)> Test) {
    return Pool.map(
        V, [&](Value Leaf) { return Test(Pool.scalar(Leaf)) ? True : False; });
  };
  for (const Value First : Pool.leaves(Start)) {
    if (First == False)
      continue;
    const auto IsListed = [&](int64_t Index) {
      return Pool.both(Pool.where(Start, First), Holds(Count, [&](Scalar S) {
                         return S.Is != Scalar::Integer || Index < S.Number;
                       }));
    };
    const Scalar Array = Pool.scalar(First);
    if (Array.Is != Scalar::Address || Mem.numCells(Attribute) == 0) {
      Take(IsListed(0), {});
      continue;
    }
    const int64_t Room = (Array.End - Array.Number) / Mem.numCells(Attribute);
    for (int64_t I = 0; I < Room; ++I) {
      const Value Next = Mem.advance(First, Attribute, Pool.integer(I));
      const Value Kind = Mem.load(Mem.field(Next, Id), Id->getType());
      std::array<Value, 3> Given{};
      readDim3(Mem.field(Mem.field(Next, Union), Extents), Extents->getType(),
               Given.data());
      // With a count that is not known, the attribute may not apply.
      const Value IsCounted =
          Holds(Count, [](Scalar S) { return S.Is == Scalar::Integer; });
      const Value IsCluster = Pool.where(Kind, Pool.integer(ClusterId));
      const Value IsOpen =
          Holds(Kind, [](Scalar S) { return S.Is != Scalar::Integer; });
      Take(Pool.both(IsListed(I), Pool.either(IsCluster, IsOpen)), {});
      Take(Pool.both(IsListed(I), Pool.both(IsCluster, IsCounted)), Given);
    }
  }
}

void HostInterpreter::forEachScalar(
    const std::string &Name, Value Object, QualType Type,
    llvm::function_ref<void(const std::string &, Value, QualType)> Visit) {
  if (Mem.numCells(Type) == 0 || isTensorMap(Type) ||
      Mem.modelOf(Type) != Modelled::No)
    return;
  if (Type->isIntegralOrEnumerationType() || Type->isPointerType()) {
    Visit(Name, Object, Type);
  } else if (const auto *Array = Context.getAsConstantArrayType(Type)) {
    const Value First = Mem.firstElement(Object, Type);
    for (uint64_t I = 0; I < Array->getZExtSize(); ++I)
      forEachScalar(
          Name + "[" + std::to_string(I) + "]",
          Mem.advance(First, Array->getElementType(), Pool.integer(I)),
          Array->getElementType(), Visit);
  } else if (const RecordDecl *Record = Type->getAsRecordDecl();
             Record && !Record->isLambda() && !Record->isUnion()) {
    for (const CXXBaseSpecifier &Base : basesOf(Type))
      if (Mem.numCells(Base.getType()) != 0)
        forEachScalar(Name, Mem.base(Object, Type, Base.getType()),
                      Base.getType(), Visit);
    for (const FieldDecl *Field : Record->fields())
      forEachScalar(Field->getIdentifier() ? Name + "." + Field->getName().str()
                                           : Name,
                    Mem.field(Object, Field), Field->getType(), Visit);
  }
}

void HostInterpreter::readArgument(const std::string &Name, Value Object,
                                   QualType Type, Shape &Into) {
  forEachScalar(Name, Object, Type,
                [&](const std::string &Part, Value Address, QualType Own) {
                  // The parameters of a pack share one name.
                  const auto [Entry, IsNew] =
                      (Own->isPointerType() ? Into.Pointers : Into.Arguments)
                          .try_emplace(Part, Mem.load(Address, Own));
                  if (!IsNew)
                    Entry->second = Unknown;
                });
}

void HostInterpreter::recordCall(const FunctionDecl *Launcher,
                                 ArrayRef<Argument> Arguments) {
  Shape Given;
  for (const auto [Index, Each] : llvm::enumerate(Arguments))
    readArgument(placeholderFor(Index), Each.Address,
                 Each.Type.getNonReferenceType(), Given);
  record({Launcher->getCanonicalDecl()}, Top->Calling, Given);
}

SmallVector<HostInterpreter::Argument>
HostInterpreter::argumentsOf(const LaunchSite &Call,
                             const FunctionDecl *Launcher) {
  SmallVector<Argument> Arguments;
  for (const auto [Index, Parameter] :
       llvm::enumerate(Launcher->parameters())) {
    const QualType Type = Parameter->getType().getNonReferenceType();
    Arguments.push_back({Parameter->getType(), Mem.allocate(Type)});
    forEachScalar(placeholderFor(Index), Arguments.back().Address, Type,
                  [&](const std::string &Name, Value Address, QualType Own) {
                    if (const auto Known = Call.Arguments.find(Name);
                        Known != Call.Arguments.end())
                      Mem.store(Address, Own, Pool.integer(Known->second));
                    for (const BufferArgument &Buffer : Call.Buffers)
                      if (Buffer.Name == Name)
                        Mem.store(Address, Own,
                                  Pool.leaf({.Is = Scalar::Buffer,
                                             .Number = Buffer.OffsetBytes,
                                             .Allocation = ++NumAllocations,
                                             .Bytes = Buffer.Bytes}));
                  });
  }
  return Arguments;
}

void HostInterpreter::launch(const Expr *Call, LaunchForm Form) {
  const CallParts Parts = partsOf(Call);
  ArrayRef<const Expr *> List = Parts.Arguments;
  Shape Given;
  Value Kernels = Unknown;
  // The `void *` array of arguments, if the launch has one.
  std::optional<Value> Array;
  if (Form == LaunchForm::Chevrons) {
    Kernels = kernelsOf(Parts.Callee, List.size());
    if (const auto *Chevrons = dyn_cast<CUDAKernelCallExpr>(Call);
        Chevrons && Chevrons->getConfig())
      readShape(partsOf(Chevrons->getConfig()).Arguments, Given);
  } else if (Form == LaunchForm::Array) {
    Kernels = rvalue(List[0]);
    SmallVector<const Expr *> Sizes{List[1], List[2]};
    if (List.size() > 4)
      Sizes.push_back(List[4]);
    readShape(Sizes, Given);
    Array = rvalue(List[3]);
  } else if (Form == LaunchForm::Inline) {
    Kernels = rvalue(List[0]);
    readShape(List.slice(1, 3), Given);
    List = List.drop_front(5);
  } else if (Form == LaunchForm::GraphNode) {
    Mem.escape(rvalue(List[0]));
    Array = Unknown;
    readConfig(List[4], Given, Kernels, Array);
  } else {
    readConfig(List[0], Given, Kernels, Array);
    Kernels = kernelsOf(List[1], List.size() - 2);
    List = List.drop_front(2);
    if (Form == LaunchForm::ConfigAndArray)
      Array = rvalue(List[0]);
  }

  const auto LaunchOne = [&](const FunctionDecl *Kernel) {
    const SmallVector<Argument> Arguments = Array ? SmallVector<Argument>()
                                            : isa<RecoveryExpr>(Call)
                                                ? passRemains(List, Kernel)
                                                : passAll(List, Kernel);
    Shape Whole = Given;
    for (unsigned I = 0; Kernel && I < Kernel->getNumParams(); ++I) {
      Value Object = I < Arguments.size() ? Arguments[I].Address : Unknown;
      if (Array)
        Object =
            Mem.load(Mem.advance(*Array, Context.VoidPtrTy, Pool.integer(I)),
                     Context.VoidPtrTy);
      const ParmVarDecl *Parameter = Kernel->getParamDecl(I);
      if ((Parameter->getIdentifier() || Code.isLinked()) &&
          !Parameter->isInvalidDecl())
        readArgument(Code.isLinked() ? placeholderFor(I)
                                     : Parameter->getName().str(),
                     Object, Parameter->getType(), Whole);
      const QualType Type = Parameter->getType();
      for (const auto &[OffsetBytes, Box] : tensorMapsIn(Object, Type))
        Whole.Boxes[{I, OffsetBytes}] = Box;
      // With unified memory, a kernel can write to the host's variables.
      Mem.expose(Type->isPointerType() &&
                         Type->getPointeeType().isConstQualified()
                     ? Mem.load(Object, Type)
                     : Object);
    }
    if (Kernel)
      record({Kernel->getCanonicalDecl()}, Call, Whole);
    else
      callUnknown(nullptr, Unknown, Arguments);
  };
  for (const Value Leaf : Pool.leaves(Kernels)) {
    const FunctionDecl *Kernel = Pool.scalar(Leaf).Callee;
    if (Kernel && Kernel->getDefinition())
      Kernel = Kernel->getDefinition();
    branch(Pool.where(Kernels, Leaf), [&] { LaunchOne(Kernel); }, [] {});
  }
}

HostChecks HostInterpreter::checksOn(const LaunchSite &Site) const {
  const auto IsChecked = [&](const std::optional<Dim3> &Shape) {
    if (!Shape)
      return false;
    const uint64_t Longest = std::max({Shape->X, Shape->Y, Shape->Z});
    return Math.hasCompared(Shape->count(), Shape->count()) ||
           Math.hasCompared(Longest, Longest);
  };
  // The check may add the static part. Only this limit differs between today's
  // architectures.
  constexpr uint64_t MostStaticBytes = 48 << 10;
  const uint64_t Bytes = Site.DynamicSharedBytes.value_or(0);
  return {IsChecked(Site.Block), IsChecked(Site.Grid),
          KnowsArchitecture ||
              Math.hasCompared(Bytes, Bytes + MostStaticBytes)};
}

void HostInterpreter::record(const Launched &What, const Expr *Call,
                             const Shape &Given) {
  // Our own C++ bindings launch on behalf of their caller.
  Span Where = Code.spansOf(*Top->Unit).span(Call->getSourceRange());
  for (const Frame *Outer = Top->Caller;
       Outer && Outer->Calling &&
       StringRef(Where.File).starts_with(BuiltinRoot);
       Outer = Outer->Caller)
    Where = Code.spansOf(*Outer->Unit).span(Outer->Calling->getSourceRange());
  const auto Numbers = [&](Value V) {
    return Pool.map(
        V, [&](Value Leaf) { return Pool.asInteger(Leaf) ? Leaf : Unknown; });
  };
  SmallVector<Value> Outline;
  SmallVector<Value> Details;
  llvm::transform(Given.Block, std::back_inserter(Outline), Numbers);
  Outline.push_back(Numbers(Given.SharedBytes));
  llvm::transform(Given.Cluster, std::back_inserter(Outline), Numbers);
  llvm::transform(Given.Grid, std::back_inserter(Details), Numbers);
  for (const auto &[Name, V] : Given.Arguments)
    Details.push_back(Numbers(V));

  // Chosen holds leaves for Outline, then for Details.
  SmallVector<Value> Chosen;
  const auto Add = [&](ArrayRef<Value> Rest, Value Condition) {
    LaunchSite Site{.Where = Where,
                    .Block = dim3Of(Pool, ArrayRef(Chosen).take_front(3)),
                    .Grid = dim3Of(Pool, Rest.take_front(3)),
                    .DynamicSharedBytes = Pool.asInteger(Chosen[3])};
    for (const auto [Entry, V] : llvm::zip(Given.Arguments, Rest.drop_front(3)))
      if (const std::optional<int64_t> Number = Pool.asInteger(V))
        Site.Arguments[Entry.first] = *Number;
    if (Chosen[4] != False)
      Site.Cluster = {dim3Of(Pool, ArrayRef(Chosen).slice(4, 3))};
    for (const auto &[Place, Box] : Given.Boxes)
      if (const std::optional<uint64_t> Bytes = soleBox(Box, Condition))
        Site.TensorMaps.push_back({Place.first, Place.second, *Bytes});
    for (const auto &[Name, Pointer] : Given.Pointers)
      if (const auto Buffer = soleBuffer(Name, Pointer, Condition))
        Site.Buffers.push_back(*Buffer);
    const auto Extent = [&](unsigned Axis) -> unsigned {
      return Pool.asInteger(Chosen[Axis]).value_or(0);
    };
    if (!Site.Block)
      Site.KnownExtents = {Extent(0), Extent(1), Extent(2)};
    Site.IsRuntimesChoice = Given.IsRuntimesChoice;
    Site.Checked = checksOn(Site);
    if (isLive())
      Found.Observed.push_back({What, Call, std::move(Site)});
  };
  const auto Varies = [&](Value V) { return Pool.leaves(V).size() > 1; };
  const Value Path =
      llvm::any_of(Outline, Varies) || llvm::any_of(Details, Varies)
          ? Pool.narrow(Mem.Path)
          : Mem.Path;
  if (Path == False)
    return;
  unsigned NumShapes = 0;
  const bool HasAll =
      forEachCase(Pool, Outline, Path, Chosen, [&](Value Condition) {
        unsigned NumVariants = 0;
        if (!forEachCase(Pool, Details, Condition, Chosen, [&](Value Case) {
              Add(ArrayRef(Chosen).drop_front(Outline.size()), Case);
              return ++NumVariants <= MaxVariants;
            })) {
          // Stands for the rest: whatever varies is unknown in it.
          SmallVector<Value> Common;
          for (const Value V : Details)
            Common.push_back(Pool.under(V, Condition));
          Add(Common, Condition);
        }
        return ++NumShapes <= MaxShapes;
      });
  if (!HasAll)
    Found.Observed.push_back(
        {What, Call, {.Where = Where, .DynamicSharedBytes = std::nullopt}});
}

} // namespace warplint::host
