// Describes arrays in shared memory, and decides whether their layout is free
// to change. It is only if every mention of the array is an element that is
// read, written or updated atomically. The AST lacks some mentions (in
// `decltype`, a discarded `if constexpr`, an uninstantiated template, `#if 0`),
// so the text is searched too, and a mention that the AST does not explain
// counts as seeing the layout.

#include "AST/SourceSpans.h"
#include "AST/SourceWalk.h"
#include "Facts/OtherBuilds.h"
#include "Facts/Parts.h"
#include "Setup/SourceFiles.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ParentMap.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Token.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"

#include <map>
#include <set>

using namespace clang;

namespace warplint {
namespace {

const VarDecl *asShared(const Decl *D) {
  const auto *Var = dyn_cast<VarDecl>(D);
  if (!Var || Var->isInvalidDecl() ||
      !(Var->hasAttr<CUDASharedAttr>() ||
        Var->getType().getAddressSpace() == LangAS::opencl_local))
    return nullptr;
  return Var;
}

const ValueDecl *referencedBy(const Stmt *S) {
  if (const auto *Ref = dyn_cast<DeclRefExpr>(S))
    return Ref->getDecl();
  const auto *Member = dyn_cast<MemberExpr>(S);
  return Member ? Member->getMemberDecl() : nullptr;
}

bool isCast(const Stmt *S, CastKind Kind) {
  const auto *Cast = dyn_cast_or_null<ImplicitCastExpr>(S);
  return Cast && Cast->getCastKind() == Kind;
}

/// Whether evaluating \p E twice may differ from evaluating it once.
bool hasEffects(const Expr *E) {
  std::set<const Stmt *> InBuiltinVariable;
  return anyStmt(E, [&](const Stmt *S) {
    // `threadIdx.x` may be a property that calls a function.
    if (isa<PseudoObjectExpr>(S) && anyStmt(S, [](const Stmt *Part) {
          const ValueDecl *Named = referencedBy(Part);
          return isa_and_nonnull<VarDecl>(Named) &&
                 Named->getASTContext().getSourceManager().isInSystemHeader(
                     Named->getLocation());
        }))
      InBuiltinVariable.insert(S->child_begin(), S->child_end());
    if (const auto *Call = dyn_cast<CallExpr>(S)) {
      const FunctionDecl *Callee = Call->getDirectCallee();
      return !InBuiltinVariable.contains(S) &&
             !(Callee &&
               (Callee->hasAttr<ConstAttr>() || Callee->hasAttr<PureAttr>()));
    }
    if (const auto *Binary = dyn_cast<BinaryOperator>(S))
      return Binary->isAssignmentOp();
    if (const auto *Unary = dyn_cast<UnaryOperator>(S))
      return Unary->isIncrementDecrementOp();
    if (isCast(S, CK_LValueToRValue))
      return cast<CastExpr>(S)->getSubExpr()->getType().isVolatileQualified();
    return isa<StmtExpr, AtomicExpr, CXXConstructExpr, CXXNewExpr>(S);
  });
}

class SharedArrayFinder {
public:
  SharedArrayFinder(const ASTContext &Context, const SourceSpans &Spans)
      : Context(Context), Sources(Context.getSourceManager()), Spans(Spans) {}

  void read(const FunctionDecl *Function) {
    std::optional<ParentMap> Parents;
    std::vector<SourceLocation> &Names = NamesIn[Function];
    for (const ParmVarDecl *Parameter : Function->parameters())
      Names.push_back(Parameter->getLocation());
    forEachStmt(Function, [&](const Stmt *S) {
      if (const auto *Declaration = dyn_cast<DeclStmt>(S))
        for (const Decl *D : Declaration->decls()) {
          Names.push_back(D->getLocation());
          if (const VarDecl *Var = asShared(D))
            arrayOf(Var);
        }
      const ValueDecl *Named = referencedBy(S);
      if (!Named)
        return;
      Names.push_back(cast<Expr>(S)->getExprLoc());
      if (const VarDecl *Var = asShared(Named)) {
        if (!Parents)
          Parents.emplace(Function->getBody());
        Users[Var->getCanonicalDecl()].insert(Function);
        addUse(arrayOf(Var), cast<Expr>(S), *Parents);
      }
    });
  }

  std::vector<SharedArray>
  take(OtherBuilds &Others,
       llvm::function_ref<std::string(const VarDecl *)> SymbolOf) {
    std::vector<SharedArray> Result;
    std::set<std::string> Symbols;
    for (auto &[Var, Array] : Arrays) {
      if (!Spans.isUserFile(Var->getLocation()))
        continue;
      Array.Symbol = SymbolOf(Var);
      if (Array.Symbol.empty() || !Symbols.insert(Array.Symbol).second)
        continue;
      if (!Array.LayoutSeenAt && !Array.Extents.empty())
        Array.LayoutSeenAt = unexplainedMention(Var);
      if (!Array.LayoutSeenAt && !Array.Extents.empty())
        Array.VariesBecause = Others.whyVaries(*Var, Users[Var].getArrayRef());
      Result.push_back(std::move(Array));
    }
    return Result;
  }

private:
  SharedArray &arrayOf(const VarDecl *Var) {
    const auto [Entry, IsNew] = Arrays.try_emplace(Var->getCanonicalDecl());
    SharedArray &Array = Entry->second;
    if (!IsNew)
      return Array;
    Array.Name = Var->getNameAsString();
    Array.Where = Spans.span(Var->getLocation());
    const QualType Element = Context.getBaseElementType(Var->getType());
    if (!Element->isIncompleteType())
      Array.ElementBytes = Context.getTypeSizeInChars(Element).getQuantity();
    // All `extern` arrays are views of the same bytes.
    if (Var->hasExternalStorage()) {
      Array.LayoutSeenAt = Array.Where;
      return Array;
    }
    for (const auto *Type = Context.getAsConstantArrayType(Var->getType());
         Type; Type = Context.getAsConstantArrayType(Type->getElementType()))
      Array.Extents.push_back(Type->getZExtSize());
    findLastExtent(Var, Array);
    return Array;
  }

  /// Whether the file spells the token at \p Loc there, and no macro's body.
  bool isWrittenInPlace(SourceLocation Loc) const {
    return Sources.getSpellingLoc(Loc) == Sources.getFileLoc(Loc);
  }

  void findLastExtent(const VarDecl *Var, SharedArray &Array) const {
    if (Array.Extents.empty() || !Var->getTypeSourceInfo())
      return;
    TypeLoc Written = Var->getTypeSourceInfo()->getTypeLoc();
    ArrayTypeLoc Last;
    for (size_t I = 0; I < Array.Extents.size(); ++I) {
      Last = Written.getUnqualifiedLoc().getAsAdjusted<ArrayTypeLoc>();
      if (!Last)
        return;
      Written = Last.getElementLoc();
    }
    const Expr *Size = Last.getSizeExpr();
    if (!Size || !isWrittenInPlace(Last.getLBracketLoc()) ||
        !isWrittenInPlace(Last.getRBracketLoc()))
      return;
    Array.LastExtent = Spans.exactSpan(Size->getSourceRange());
    const auto *Binary = dyn_cast<BinaryOperator>(Size->IgnoreImpCasts());
    Array.LastExtentIsSimple =
        Binary ? Binary->isAdditiveOp() || Binary->isMultiplicativeOp()
               : !isa<AbstractConditionalOperator>(Size->IgnoreImpCasts());
  }

  static const ArraySubscriptExpr *subscriptOf(const Expr *Array,
                                               const ParentMap &Parents) {
    const Stmt *Decay = Parents.getParentIgnoreParens(Array);
    if (!isCast(Decay, CK_ArrayToPointerDecay))
      return nullptr;
    return dyn_cast_or_null<ArraySubscriptExpr>(
        Parents.getParentIgnoreParens(Decay));
  }

  void addUse(SharedArray &Array, const Expr *Element,
              const ParentMap &Parents) const {
    SharedArray::Use Use;
    bool RowIsFixed = false;
    while (Use.Indices.size() < Array.Extents.size()) {
      const ArraySubscriptExpr *Subscript = subscriptOf(Element, Parents);
      if (!Subscript)
        break;
      const SourceRange Index = Subscript->getIdx()->getSourceRange();
      Use.IsPlainName.push_back(
          Index.getBegin().isFileID() && Index.getEnd().isFileID() &&
          isa<DeclRefExpr, MemberExpr, PseudoObjectExpr, IntegerLiteral>(
              Subscript->getIdx()->IgnoreImpCasts()));
      const std::optional<llvm::APSInt> Number =
          Subscript->getIdx()->isValueDependent()
              ? std::nullopt
              : Subscript->getIdx()->getIntegerConstantExpr(Context);
      Use.HasFixedRow |=
          std::exchange(RowIsFixed, Number.has_value()) && !Number;
      // Clang folds these, so the executor never sees them.
      if (Number && Number->uge(Array.Extents[Use.Indices.size()]) &&
          !Array.LayoutSeenAt)
        Array.LayoutSeenAt = Spans.span(Subscript->getSourceRange());
      Use.Indices.push_back(Spans.span(Index));
      Use.Rewritable &= Subscript->getIdx() == Subscript->getRHS() &&
                        isWrittenInPlace(Subscript->getRBracketLoc()) &&
                        Spans.exactSpan(Index) &&
                        !hasEffects(Subscript->getIdx());
      Element = Subscript;
    }
    const bool IsElement = Use.Indices.size() == Array.Extents.size();
    if (!Array.LayoutSeenAt && !(IsElement && staysAlone(Element, Parents)))
      Array.LayoutSeenAt = Spans.span(Element->getSourceRange());
    if (!IsElement || Use.Indices.empty())
      return;
    // A macro may use its argument twice, and the text is to be edited once.
    const auto Same = llvm::find_if(Array.Uses, [&](const auto &Other) {
      return Other.Indices == Use.Indices;
    });
    if (Same == Array.Uses.end())
      Array.Uses.push_back(std::move(Use));
    else
      Same->Rewritable &= Use.Rewritable;
  }

  /// Whether \p Callee is known to touch only the objects that it is given.
  bool isWellBehaved(const FunctionDecl *Callee) const {
    return Callee &&
           (Callee->isTrivial() || !Spans.isUserFile(Callee->getLocation()));
  }

  bool feedsAtomic(const Stmt *Address, const ParentMap &Parents) const {
    const Stmt *User = Parents.getParentIgnoreParens(Address);
    // A written cast may widen the access to the next element.
    while (isa_and_nonnull<ImplicitCastExpr>(User))
      User = Parents.getParentIgnoreParens(User);
    const auto *Call = dyn_cast_or_null<CallExpr>(User);
    const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
    return Callee && Callee->getIdentifier() &&
           Callee->getName().starts_with("atom") &&
           (isWellBehaved(Callee) || Callee->isImplicit());
  }

  /// Whether nothing can reach another element by way of \p Object.
  bool staysAlone(const Expr *Object, const ParentMap &Parents) const {
    const Stmt *User = Parents.getParentIgnoreParens(Object);
    if (isCast(User, CK_LValueToRValue) ||
        isa_and_nonnull<UnaryExprOrTypeTraitExpr>(User))
      return true;
    if (const auto *Subscript = subscriptOf(Object, Parents))
      return staysAlone(Subscript, Parents);
    const auto *Outer = dyn_cast_or_null<Expr>(User);
    if (!Outer)
      return User && !isa<DeclStmt, ReturnStmt, AsmStmt>(User);
    const auto ResultStaysAlone = [&] {
      return Outer->isGLValue() ? staysAlone(Outer, Parents)
                                : !Outer->getType()->isPointerType();
    };
    if (const auto *Unary = dyn_cast<UnaryOperator>(Outer))
      return Unary->getOpcode() == UO_AddrOf ? feedsAtomic(Unary, Parents)
                                             : ResultStaysAlone();
    if (const auto *Construct = dyn_cast<CXXConstructExpr>(Outer))
      return Construct->getConstructor()->isCopyOrMoveConstructor() &&
             isWellBehaved(Construct->getConstructor());
    if (const auto *Call = dyn_cast<CallExpr>(Outer))
      return isWellBehaved(Call->getDirectCallee()) && ResultStaysAlone();
    if (const auto *Member = dyn_cast<MemberExpr>(Outer))
      if (isa<CXXMethodDecl>(Member->getMemberDecl()))
        return staysAlone(Member, Parents);
    return (isa<MemberExpr, ExtVectorElementExpr, BinaryOperator,
                ConditionalOperator, ExprWithCleanups>(Outer) ||
            isCast(Outer, CK_NoOp)) &&
           ResultStaysAlone();
  }

  struct Mention {
    SourceLocation Loc;
    bool InMacroDefinition;
  };

  const llvm::StringMap<std::vector<Mention>> &mentionsIn(FileID File) {
    const auto [Entry, IsNew] = Mentions.try_emplace(File);
    llvm::StringMap<std::vector<Mention>> &ByName = Entry->second;
    if (!IsNew)
      return ByName;
    bool InDirective = false;
    forEachRawToken(
        Context,
        {Sources.getLocForStartOfFile(File), Sources.getLocForEndOfFile(File)},
        [&](const Token &Next) {
          if (Next.isAtStartOfLine())
            InDirective = Next.is(tok::hash);
          if (Next.is(tok::raw_identifier))
            ByName[Next.getRawIdentifier()].push_back(
                {Next.getLocation(), InDirective});
        });
    return ByName;
  }

  std::optional<Span> unexplainedMention(const VarDecl *Var) {
    const auto *Owner =
        dyn_cast_or_null<FunctionDecl>(Var->getParentFunctionOrMethod());
    std::set<SourceLocation> Explained;
    for (const VarDecl *Declaration : Var->redecls())
      Explained.insert(Sources.getSpellingLoc(Declaration->getLocation()));
    // Another instantiation explains nothing: its uses are another array's.
    for (const auto &[Function, Names] : NamesIn)
      if (!Owner || Owner->Encloses(Function))
        for (const SourceLocation Name : Names)
          Explained.insert(Sources.getSpellingLoc(Name));

    const SourceLocation Start = Sources.getExpansionLoc(Var->getLocation());
    std::set<FileID> Files{Sources.getFileID(Start)};
    SourceLocation End;
    if (Owner && Owner->getBody())
      End = Sources.getExpansionRange(Owner->getBody()->getEndLoc()).getEnd();
    else
      // A copy, since translating a file may load others from a preamble.
      for (const FileEntryRef File :
           llvm::to_vector(llvm::make_first_range(llvm::make_range(
               Sources.fileinfo_begin(), Sources.fileinfo_end()))))
        if (const FileID Id = isOwnHeader(File.getName())
                                  ? FileID()
                                  : Sources.translateFile(File);
            Spans.isUserFile(Sources.getLocForStartOfFile(Id)))
          Files.insert(Id);

    for (const FileID File : Files)
      for (const Mention &Found : mentionsIn(File).lookup(Var->getName())) {
        const bool InScope =
            End.isInvalid() ||
            (Found.Loc < End && (Found.InMacroDefinition || Start < Found.Loc));
        if (InScope && !Explained.contains(Found.Loc))
          return Spans.span(Found.Loc);
      }
    return std::nullopt;
  }

  const ASTContext &Context;
  const SourceManager &Sources;
  const SourceSpans &Spans;
  llvm::MapVector<const VarDecl *, SharedArray> Arrays;
  std::map<const VarDecl *, llvm::SetVector<const FunctionDecl *>> Users;
  /// Where each function declares or refers to something.
  std::map<const FunctionDecl *, std::vector<SourceLocation>> NamesIn;
  std::map<FileID, llvm::StringMap<std::vector<Mention>>> Mentions;
};

} // namespace

std::vector<SharedArray>
findSharedArrays(FunctionList Functions, const SourceSpans &Spans,
                 OtherBuilds &Others,
                 llvm::function_ref<std::string(const VarDecl *)> SymbolOf) {
  if (Functions.empty())
    return {};
  SharedArrayFinder Finder(Functions.front()->getASTContext(), Spans);
  for (const FunctionDecl *Function : Functions)
    Finder.read(Function);
  return Finder.take(Others, SymbolOf);
}

} // namespace warplint
