// Finds the kernels in an AST, and reads what their declarations say.

#include "AST/Kernels.h"

#include "AST/SourceSpans.h"
#include "AST/SystemCode.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Demangle/Demangle.h"

using namespace clang;

namespace warplint {
namespace {

/// Longer arrays in a parameter are data, and no launch gives their values.
constexpr uint64_t MaxArraySlots = 16;
constexpr size_t MaxSlots = 512;

/// See lib/Headers/cuda/warplint/kernel_attributes.h.
constexpr StringRef ClusterAnnotation = "warplint.cluster_dims";
constexpr StringRef BlockAnnotation = "warplint.block_size";

template <typename Declarations>
void collectKernels(const Declarations &Scope, const SourceSpans &Spans,
                    std::vector<FunctionDecl *> &Kernels) {
  for (Decl *D : Scope) {
    if (const auto *Friend = dyn_cast<FriendDecl>(D))
      D = Friend->getFriendDecl();
    if (!D || D->isImplicit())
      continue;
    if (isa<NamespaceDecl, LinkageSpecDecl>(D) ||
        (isa<RecordDecl>(D) && Spans.isUserFile(D->getLocation()))) {
      collectKernels(cast<DeclContext>(D)->decls(), Spans, Kernels);
      continue;
    }
    FunctionDecl *Function = D->getAsFunction();
    if (Function && isKernel(*Function) &&
        Function->doesThisDeclarationHaveABody() &&
        !Function->isTemplateInstantiation() &&
        Spans.isUserFile(Function->getLocation()))
      Kernels.push_back(Function);
  }
}

class SlotLister {
public:
  SlotLister(const ASTContext &Context, std::vector<ParameterSlot> &Slots,
             unsigned Index, const DeclContext *Callable)
      : Context(Context), Slots(Slots), Index(Index), Callable(Callable) {}

  void add(QualType Type, const std::string &Name, uint64_t OffsetBytes) {
    if (Slots.size() >= MaxSlots || Type->isDependentType() ||
        Type->isIncompleteType())
      return;
    if (Type->isScalarType() || Type->isReferenceType())
      Slots.push_back({Name, Index, OffsetBytes, unsigned(bytesOf(Type)),
                       Type->isIntegralOrEnumerationType()});
    else if (const auto *Array = Context.getAsConstantArrayType(Type))
      addElements(*Array, Name, OffsetBytes);
    else if (const auto *Vector = Type->getAs<VectorType>())
      addComponents(*Vector, Name, OffsetBytes);
    else if (const RecordDecl *Record = Type->getAsRecordDecl())
      addFields(*Record, Name, OffsetBytes);
  }

private:
  uint64_t bytesOf(QualType Type) const {
    return Context.getTypeSize(Type) / Context.getCharWidth();
  }

  void addElements(const ConstantArrayType &Array, const std::string &Name,
                   uint64_t OffsetBytes) {
    const QualType Element = Array.getElementType();
    if (Array.getZExtSize() <= MaxArraySlots)
      for (uint64_t I = 0; I < Array.getZExtSize(); ++I)
        add(Element, Name + "[" + std::to_string(I) + "]",
            OffsetBytes + I * bytesOf(Element));
  }

  void addComponents(const VectorType &Vector, const std::string &Name,
                     uint64_t OffsetBytes) {
    const QualType Element = Vector.getElementType();
    const unsigned Count = Vector.getNumElements();
    for (unsigned I = 0; I < Count; ++I)
      add(Element,
          Name + (Count <= 4 ? std::string{'.', "xyzw"[I]}
                             : ".s" + llvm::utohexstr(I, /*LowerCase=*/true)),
          OffsetBytes + I * bytesOf(Element));
  }

  void addFields(const RecordDecl &Record, const std::string &Name,
                 uint64_t OffsetBytes) {
    if (Record.isInvalidDecl())
      return;
    const ASTRecordLayout &Layout = Context.getASTRecordLayout(&Record);
    if (const auto *Class = dyn_cast<CXXRecordDecl>(&Record))
      for (const CXXBaseSpecifier &Base : Class->bases())
        if (const auto *Parent = Base.getType()->getAsCXXRecordDecl();
            Parent && !Base.isVirtual())
          add(Base.getType(), Name,
              OffsetBytes + Layout.getBaseClassOffset(Parent).getQuantity());
    for (const FieldDecl *Field : Record.fields())
      if (!Field->isBitField())
        add(Field->getType(), nameOf(*Field, Name),
            OffsetBytes + Layout.getFieldOffset(Field->getFieldIndex()) /
                              Context.getCharWidth());
  }

  /// What a library puts around the user's variables has no part in their
  /// names.
  std::string nameOf(const FieldDecl &Field, const std::string &Outer) const {
    if (Field.getParent() == Callable)
      return suffixOf(Field).erase(0, 1);
    const bool IsLibrarys =
        Callable &&
        Context.getSourceManager().isInSystemHeader(Field.getLocation());
    return IsLibrarys && !Field.getType()
                              ->getBaseElementTypeUnsafe()
                              ->isArithmeticType()
               ? Outer
               : Outer + suffixOf(Field);
  }

  static std::string suffixOf(const FieldDecl &Field) {
    const auto *Closure = dyn_cast<CXXRecordDecl>(Field.getParent());
    if (!Closure || !Closure->isLambda())
      return Field.getName().empty() ? "" : "." + Field.getNameAsString();
    const LambdaCapture &Capture =
        Closure->captures_begin()[Field.getFieldIndex()];
    return Capture.capturesVariable()
               ? "." + Capture.getCapturedVar()->getNameAsString()
               : ".this";
  }

  const ASTContext &Context;
  std::vector<ParameterSlot> &Slots;
  unsigned Index;
  const DeclContext *Callable;
};

std::optional<unsigned> positiveValue(const Expr *Value,
                                      const ASTContext &Context) {
  Expr::EvalResult Result;
  if (!Value || Value->isValueDependent() || Value->containsErrors() ||
      !Value->EvaluateAsInt(Result, Context) ||
      !Result.Val.getInt().isStrictlyPositive())
    return std::nullopt;
  return Result.Val.getInt().getLimitedValue(UINT_MAX);
}

/// The annotation that the built-in headers make of an attribute of nvcc's.
const AnnotateAttr *annotation(const FunctionDecl &Kernel, StringRef Name) {
  for (const auto *Note :
       Kernel.getMostRecentDecl()->specific_attrs<AnnotateAttr>())
    if (Note->getAnnotation() == Name)
      return Note;
  return nullptr;
}

/// Nothing if \p Note has no extents, or one that is not known.
std::optional<Dim3> extentsIn(const AnnotateAttr &Note,
                              const ASTContext &Context) {
  Dim3 Shape;
  for (const auto [Argument, Extent] :
       llvm::zip(Note.args(), std::array{&Shape.X, &Shape.Y, &Shape.Z})) {
    const std::optional<unsigned> Known = positiveValue(Argument, Context);
    if (!Known)
      return std::nullopt;
    *Extent = *Known;
  }
  return Note.args().empty() ? std::nullopt : std::optional(Shape);
}

void readAttributes(const FunctionDecl &Kernel, const SourceSpans &Spans,
                    KernelDecl &Result) {
  const ASTContext &Context = Kernel.getASTContext();
  if (const AnnotateAttr *Note = annotation(Kernel, ClusterAnnotation)) {
    Result.RequiredCluster = {extentsIn(*Note, Context)};
    Result.AttributeWhere = Spans.span(Note->getRange());
  }
  if (const AnnotateAttr *Note = annotation(Kernel, BlockAnnotation)) {
    Result.RequiredBlock = extentsIn(*Note, Context);
    Result.GridCountsClusters = true;
    Result.AttributeWhere = Spans.span(Note->getRange());
  }
  // `__launch_bounds__` on a declaration holds for the definition, which
  // inherits it.
  for (const Attr *Attribute : Kernel.getMostRecentDecl()->attrs()) {
    if (const auto *Bounds = dyn_cast<CUDALaunchBoundsAttr>(Attribute)) {
      Result.MaxThreadsPerBlock =
          positiveValue(Bounds->getMaxThreads(), Context);
      Result.MinBlocksPerSM = positiveValue(Bounds->getMinBlocks(), Context);
      Result.MaxBlocksPerCluster =
          positiveValue(Bounds->getMaxBlocks(), Context);
    } else if (const auto *Size = dyn_cast<ReqdWorkGroupSizeAttr>(Attribute)) {
      const auto X = positiveValue(Size->getXDim(), Context);
      const auto Y = positiveValue(Size->getYDim(), Context);
      const auto Z = positiveValue(Size->getZDim(), Context);
      if (X && Y && Z)
        Result.RequiredBlock = Dim3{*X, *Y, *Z};
    } else if (const auto *Note = dyn_cast<AnnotateAttr>(Attribute);
               Note && Note->getAnnotation().ends_with("maxnreg") &&
               Note->args_size() == 1) {
      Result.MaxRegisters = positiveValue(*Note->args_begin(), Context);
    } else {
      continue;
    }
    Result.AttributeWhere = Spans.span(Attribute->getRange());
  }
}

std::string printSignature(const FunctionDecl &Kernel) {
  PrintingPolicy Policy = Kernel.getASTContext().getPrintingPolicy();
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  Kernel.getNameForDiagnostic(Out, Policy, /*Qualified=*/true);
  llvm::ListSeparator Comma;
  Out << '(';
  for (const ParmVarDecl *Parameter : Kernel.parameters()) {
    std::string Type =
        Parameter->getType().getUnqualifiedType().getAsString(Policy);
    // As the demangler writes it.
    for (size_t At; (At = Type.find(" *")) != std::string::npos;)
      Type.erase(At, 1);
    Out << Comma << Type;
  }
  Out << ')';
  return Text;
}

} // namespace

bool isKernel(const Decl &D) {
  return D.hasAttr<CUDAGlobalAttr>() || D.hasAttr<DeviceKernelAttr>();
}

bool isDeviceFunction(const FunctionDecl &Function) {
  return Function.getLangOpts().OpenCL || isKernel(Function) ||
         Function.hasAttr<CUDADeviceAttr>() || Function.isImplicit() ||
         Function.isDefaulted();
}

std::vector<FunctionDecl *> findKernels(ASTContext &Context,
                                        const SourceSpans &Spans) {
  std::vector<FunctionDecl *> Kernels;
  collectKernels(userDeclarations(Context), Spans, Kernels);
  return Kernels;
}

std::vector<FunctionDecl *> instancesOf(FunctionDecl &Kernel) {
  if (!Kernel.isTemplated())
    return {&Kernel};
  std::vector<FunctionDecl *> Instances;
  if (const FunctionTemplateDecl *Template =
          Kernel.getDescribedFunctionTemplate())
    for (FunctionDecl *Instance : Template->specializations()) {
      FunctionDecl *Definition = Instance->getDefinition();
      // One that failed has no body. One that is only a candidate in overload
      // resolution was never asked for.
      if (Instance->isTemplateInstantiation() &&
          (Definition || (Instance->isInvalidDecl() &&
                          Instance->getPointOfInstantiation().isValid())))
        Instances.push_back(Definition ? Definition : Instance);
    }
  return Instances;
}

bool declaresCluster(const FunctionDecl &Kernel) {
  return annotation(Kernel, ClusterAnnotation) != nullptr;
}

KernelDecl describeKernel(const FunctionDecl &Kernel, const SourceSpans &Spans,
                          const FunctionDecl *Callable) {
  KernelDecl Result;
  Result.Name = Kernel.getNameAsString();
  Result.Signature = printSignature(Kernel);
  const FunctionDecl *Pattern = Kernel.getTemplateInstantiationPattern();
  Result.Where = Spans.span((Pattern ? Pattern : &Kernel)->getLocation());
  readAttributes(Kernel, Spans, Result);
  if (Kernel.isInvalidDecl() || Kernel.isTemplated())
    return Result;
  for (const auto [Index, Parameter] : llvm::enumerate(Kernel.parameters()))
    if (!Parameter->isInvalidDecl() && !Parameter->getName().empty())
      SlotLister(Kernel.getASTContext(), Result.Parameters, Index,
                 Callable ? Callable->getDeclContext() : nullptr)
          .add(Parameter->getType(), Parameter->getNameAsString(), 0);
  return Result;
}

void setMangledName(KernelDecl &Kernel, const std::string &Mangled) {
  Kernel.Mangled = Mangled;
  llvm::ItaniumPartialDemangler Demangler;
  if (Demangler.partialDemangle(Mangled.c_str()) || !Demangler.isFunction())
    return;
  using Text = std::unique_ptr<char, decltype(&std::free)>;
  const Text Name(Demangler.getFunctionName(nullptr, nullptr), std::free);
  const Text Parameters(Demangler.getFunctionParameters(nullptr, nullptr),
                        std::free);
  if (Name && Parameters)
    Kernel.Signature = std::string(Name.get()) + Parameters.get();
}

} // namespace warplint
