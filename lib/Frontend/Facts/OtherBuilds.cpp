// From the array and the functions that use it, a search follows what their
// text names: macros, constants, types, and functions that may compute an
// index. It stops at the first that some other build may define in another way.

#include "Facts/OtherBuilds.h"

#include "AST/Kernels.h"
#include "AST/SourceSpans.h"
#include "warplint/Core/FileKinds.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"

#include <fmt/format.h>

using namespace clang;

namespace warplint {
namespace {

/// Whether code that is left out of some builds can neither touch an array nor
/// change an index: it only prints or asserts.
bool isHarmless(ArrayRef<StringRef> Code, StringRef Array) {
  for (auto [Index, Word] : llvm::enumerate(Code)) {
    const bool IsName = isAsciiIdentifierStart(Word.front());
    // A template or a launch ends in `>`, and a table of functions in `]`.
    const bool IsCalled =
        (IsName || Word.ends_with(">") || Word == "]" || Word == ")") &&
        Index + 1 < Code.size() && Code[Index + 1] == "(";
    const bool Assigns = Word == "++" || Word == "--" ||
                         (Word.ends_with("=") &&
                          !llvm::is_contained({"==", "!=", "<=", ">="}, Word));
    const bool MayBeMacro =
        IsName && llvm::none_of(Word, isLowercase) && Word.size() > 1;
    if (Word == Array || Assigns || MayBeMacro ||
        llvm::is_contained({"__shared__", "__local", "local", "return", "break",
                            "continue", "goto", "template", "typedef"},
                           Word) ||
        (IsCalled && !llvm::is_contained(
                         {"printf", "assert", "if", "__syncthreads"}, Word)))
      return false;
  }
  return true;
}

} // namespace

class OtherBuilds::Search : public DynamicRecursiveASTVisitor {
public:
  Search(OtherBuilds &Owner, const VarDecl &Array)
      : Owner(Owner), Array(Array), Home(placeOf(Array.getLocation())),
        InHeader(Home.File != Owner.Request.Path || isHeaderName(Home.File)) {
    for (const auto &[Path, File] : Owner.files())
      HeadersVary |=
          llvm::any_of(File.Branches, [](const ConditionalBranch &Each) {
            return Each.HasInclude;
          });
  }

  std::string run(ArrayRef<const FunctionDecl *> Users) {
    const auto *Kernel =
        dyn_cast_or_null<FunctionDecl>(Array.getParentFunctionOrMethod());
    const bool IsOwnKernel =
        Kernel && isKernel(*Kernel) && !Kernel->isTemplateInstantiation();
    if (InHeader && !IsOwnKernel)
      return "other files that include this header may use it in other ways";
    // Any of the file may instantiate or call it, or use the array.
    if (!IsOwnKernel)
      checkText(Home.File, 0, SIZE_MAX);
    follow(&Array);
    for (const FunctionDecl *User : Users) {
      if (placeOf(User->getLocation()).File != Home.File)
        return "it is also used in a header, which other files may include";
      follow(User);
    }
    for (size_t Next = 0; Next < Reached.size() && Reason.empty(); ++Next)
      check(*Reached[Next]);
    return Reason;
  }

  bool VisitDeclRefExpr(DeclRefExpr *Name) override {
    follow(Name->getDecl(), /*IfIndex=*/true);
    return true;
  }
  bool VisitMemberExpr(MemberExpr *Name) override {
    follow(Name->getMemberDecl(), /*IfIndex=*/true);
    return true;
  }
  bool VisitBinaryOperator(BinaryOperator *Store) override {
    const auto *Element =
        dyn_cast<ArraySubscriptExpr>(Store->getLHS()->IgnoreParens());
    const auto *Buffer =
        Element ? dyn_cast<DeclRefExpr>(Element->getBase()->IgnoreImpCasts())
                : nullptr;
    if (Store->isAssignmentOp() && Store->getType()->isFloatingType() &&
        Buffer && isa<ParmVarDecl>(Buffer->getDecl()))
      noteCoefficients(*Store->getRHS());
    return true;
  }
  bool VisitTypedefTypeLoc(TypedefTypeLoc Name) override {
    follow(Name.getDecl());
    return true;
  }
  bool VisitTagTypeLoc(TagTypeLoc Name) override {
    follow(Name.getDecl()->getDefinitionOrSelf());
    return true;
  }

private:
  struct Place {
    std::string File;
    size_t Offset = 0;
  };

  Place placeOf(SourceLocation Loc) const {
    const SourceManager &Sources = Array.getASTContext().getSourceManager();
    Loc = Sources.getExpansionLoc(Loc);
    return {Owner.Spans.fileName(Loc), Sources.getFileOffset(Loc)};
  }

  /// Finds the macros that are just a number in the floating-point \p Result.
  void noteCoefficients(const Expr &Result) {
    const Expr *Term = Result.IgnoreParenImpCasts();
    const ASTContext &Context = Array.getASTContext();
    if (const auto *Both = dyn_cast<BinaryOperator>(Term);
        Both && Both->getType()->isFloatingType()) {
      noteCoefficients(*Both->getLHS());
      noteCoefficients(*Both->getRHS());
    } else if (isa<IntegerLiteral, FloatingLiteral>(Term) &&
               Lexer::makeFileCharRange(
                   CharSourceRange::getTokenRange(Term->getSourceRange()),
                   Context.getSourceManager(), Context.getLangOpts())
                   .isValid()) {
      Coefficients.insert(placeOf(Term->getBeginLoc()).Offset);
    }
  }

  /// Whether no definition of the macro \p Name in the source names anything.
  bool isAlwaysNumber(StringRef Name) const {
    for (const auto &[Path, File] : Owner.Files)
      for (const MacroDefinition &Each : File.Macros.lookup(Name))
        if (llvm::any_of(Each.Body, [](StringRef Word) {
              return isAsciiIdentifierStart(Word.front());
            }))
          return false;
    return true;
  }

  void follow(const NamedDecl *Named, bool IfIndex = false) {
    if (const auto *Function = dyn_cast<FunctionDecl>(Named))
      Named = IfIndex && !Function->getReturnType()->isIntegerType()
                  ? nullptr
                  : Function->getDefinition();
    else if (isa<EnumConstantDecl>(Named))
      Named = cast<EnumDecl>(Named->getDeclContext());
    if (Named &&
        (Named == &Array || !Named->getParentFunctionOrMethod() ||
         isa<FunctionDecl>(Named)) &&
        Owner.Spans.isUserFile(Named->getLocation()))
      Reached.insert(Named);
  }

  /// Whether a build that has the array may lack what is at \p At.
  bool isConditional(const Place &At) const {
    if (At.File != Home.File && (InHeader || HeadersVary))
      return true;
    const auto File = Owner.Files.find(At.File);
    return File != Owner.Files.end() &&
           llvm::any_of(
               File->second.Branches, [&](const ConditionalBranch &Each) {
                 return Each.contains(At.Offset) &&
                        !(At.File == Home.File && Each.contains(Home.Offset));
               });
  }

  void blame(std::string Why) {
    if (Reason.empty())
      Reason = std::move(Why);
  }
  void blameName(StringRef Name) {
    blame(fmt::format("`{}` may differ in another build", Name.str()));
  }

  void checkName(StringRef Name) {
    if (!CheckedNames.insert(Name).second)
      return;
    if (Name.starts_with("__CUDA_ARCH") ||
        llvm::any_of(Owner.Request.Flags, [&](StringRef Flag) {
          return Flag.consume_front("-D") &&
                 Flag.take_front(Flag.find_first_of("=(")) == Name;
        }))
      return blameName(Name);
    for (const auto &[Path, File] : Owner.Files)
      if (const auto Macro = File.Macros.find(Name); Macro != File.Macros.end())
        for (const MacroDefinition &Each : Macro->second) {
          if (isConditional({Path, Each.Offset}))
            return blameName(Name);
          for (const StringRef Word : Each.Body)
            checkName(Word);
        }
  }

  void checkText(const std::string &Path, size_t Begin, size_t End) {
    const auto File = Owner.Files.find(Path);
    if (File == Owner.Files.end())
      return blame("a file that it rests on cannot be read");
    for (const ConditionalBranch &Each : File->second.Branches)
      if (Begin <= Each.Begin && Each.Begin < End &&
          !isHarmless(Each.Code, Array.getName()))
        blame(fmt::format("other builds go another way at the `#if` on line {}",
                          Each.Line));
    for (const auto &[Offset, Name] : File->second.Names)
      if (Begin <= Offset && Offset <= End &&
          !(Coefficients.contains(Offset) && isAlwaysNumber(Name)))
        checkName(Name);
  }

  void check(const NamedDecl &Named) {
    const Place Begin = placeOf(Named.getBeginLoc());
    if (isConditional(Begin))
      return blameName(Named.getNameAsString());
    Coefficients.clear();
    TraverseDecl(const_cast<NamedDecl *>(&Named));
    checkText(Begin.File, Begin.Offset, placeOf(Named.getEndLoc()).Offset);
  }

  OtherBuilds &Owner;
  const VarDecl &Array;
  const Place Home;
  const bool InHeader;
  /// Some `#if` decides which headers are read.
  bool HeadersVary = false;
  llvm::SetVector<const NamedDecl *> Reached;
  /// In the declaration being checked, the offsets of the numbers that only
  /// scale a result. No index rests on them.
  llvm::DenseSet<size_t> Coefficients;
  llvm::StringSet<> CheckedNames;
  std::string Reason;
};

const std::map<std::string, FileDirectives> &OtherBuilds::files() {
  if (!Files.empty())
    return Files;
  const ASTContext &Context = Spans.context();
  for (const std::string &Path : UserFiles)
    if (auto Text =
            Context.getSourceManager().getFileManager().getBufferForFile(Path))
      Files[Path] =
          readDirectives(Texts.emplace_back(std::move(*Text))->getBuffer(),
                         Context.getLangOpts());
  return Files;
}

std::string OtherBuilds::whyVaries(const VarDecl &Array,
                                   ArrayRef<const FunctionDecl *> Users) {
  return Search(*this, Array).run(Users);
}

} // namespace warplint
