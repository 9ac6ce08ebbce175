// Has Clang accept what nvcc does, by overwriting tokens, by inserting tokens,
// or by forgetting an error from which Clang recovers to the same program.

#include "Recovery/Dialect.h"

#include "Recovery/Overwrite.h"
#include "Recovery/StaticMembers.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/DiagnosticAST.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/Sema.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace warplint {
namespace {

/// The text of the file or macro that spells a token, split where it begins.
struct Spelling {
  Spelling(SourceLocation Loc, const SourceManager &Sources)
      : Start(Sources.getSpellingLoc(Loc)) {
    if (Start.isInvalid())
      return;
    const auto [File, Offset] = Sources.getDecomposedLoc(Start);
    Before = Sources.getBufferData(File).take_front(Offset);
    After = Sources.getBufferData(File).substr(Offset);
  }

  SourceLocation at(const char *Character) const {
    return Start.getLocWithOffset(static_cast<int>(Character - After.data()));
  }
  /// The text from the last of \p Ends before the token to the first after it.
  StringRef between(StringRef Ends) const {
    const StringRef Head = Before.substr(Before.find_last_of(Ends) + 1);
    return {Head.data(),
            Head.size() + After.take_front(After.find_first_of(Ends)).size()};
  }

  SourceLocation Start;
  StringRef Before;
  StringRef After;
};

//===-- Shared variables --------------------------------------------------===//

/// nvcc ignores the constructor of a `__shared__` variable, where Clang gives
/// up on the variable and each use of it. So the next parse is to see an
/// ordinary variable at \p Name, which SharedRestorer then makes shared.
bool hideShared(SourceLocation Name, const SourceManager &Sources,
                Overlays &Texts) {
  constexpr StringRef Keyword = "__shared__";
  static_assert(Keyword.size() == LateSharedMacro.size());
  for (; Name.isValid();
       Name = Name.isMacroID()
                  ? Sources.getImmediateExpansionRange(Name).getBegin()
                  : SourceLocation()) {
    const auto [File, Offset] = Sources.getDecomposedSpellingLoc(Name);
    const StringRef Buffer = Sources.getBufferData(File);
    const size_t At = Buffer.take_front(Offset).rfind(Keyword);
    if (At != StringRef::npos && !Buffer.slice(At, Offset).contains(';'))
      return overwrite(Sources.getComposedLoc(File, At), LateSharedMacro,
                       Sources, Texts);
  }
  return false;
}

/// The same for an `extern __shared__` object, which Clang wants to be an array
/// with no extent. The next parse sees it in global memory.
bool hideExternShared(SourceLocation Attribute, const SourceManager &Sources,
                      ParseOptions &Options) {
  constexpr StringRef Macro = "__SHARED_X";
  while (!Spelling(Attribute, Sources).After.starts_with("__shared__")) {
    if (!Attribute.isMacroID())
      return false;
    Attribute = Sources.getImmediateExpansionRange(Attribute).getBegin();
  }
  const std::string Flag =
      ("-D" + Macro + "=__attribute__((device)) " + LateSharedMacro).str();
  if (!llvm::is_contained(Options.Flags.Kept, Flag))
    Options.Flags.Kept.push_back(Flag);
  return overwrite(Sources.getSpellingLoc(Attribute), Macro, Sources,
                   Options.Texts);
}

struct SharedRestorer : DynamicRecursiveASTVisitor {
  SharedRestorer() { ShouldVisitTemplateInstantiations = true; }

  bool VisitVarDecl(VarDecl *Variable) override {
    for (const auto *Note : Variable->specific_attrs<AnnotateAttr>())
      if (Note->getAnnotation() == LateSharedAnnotation) {
        restore(*Variable);
        break;
      }
    return true;
  }

  static void restore(VarDecl &Variable) {
    Variable.dropAttr<AnnotateAttr>();
    Variable.dropAttr<CUDADeviceAttr>();
    Variable.addAttr(CUDASharedAttr::CreateImplicit(Variable.getASTContext()));
    if (Variable.hasLocalStorage())
      Variable.setStorageClass(SC_Static);
    Variable.setInit(nullptr);
  }
};

//===-- Inline PTX --------------------------------------------------------===//

/// nvcc needs no comma between the operands of inline PTX: `"r"(a) "l"(b)`.
bool separateOperands(SourceLocation Unexpected, const SourceManager &Sources,
                      Overlays &Texts) {
  static const llvm::Regex Gap(R"re(\)[[:space:]]*([ \t])"[=+]?[a-z]" *\()re");
  const auto [File, Offset] = Sources.getDecomposedSpellingLoc(Unexpected);
  const StringRef Buffer = Sources.getBufferData(File);
  if (!Buffer.substr(Offset).starts_with("\""))
    return false;
  StringRef Rest = Buffer.slice(Buffer.take_front(Offset).rfind(')'),
                                Buffer.find(';', Offset));
  bool Changed = false;
  for (SmallVector<StringRef> Match; Gap.match(Rest, &Match);) {
    const char *Blank = Match[1].data();
    Changed |= overwrite(Sources.getComposedLoc(File, Blank - Buffer.data()),
                         ",", Sources, Texts);
    Rest = Rest.drop_front(Blank - Rest.data());
  }
  return Changed;
}

/// Clang reports one `"C"(text)` of a statement, so this takes all in the file.
bool hideStringOperands(SourceLocation Constraint, const SourceManager &Sources,
                        Overlays &Texts) {
  constexpr StringRef Written = "\"C\"";
  const Spelling Here(Constraint, Sources);
  if (!Here.After.starts_with(Written))
    return false;
  bool Changed = false;
  for (StringRef Rest = Here.After; !Rest.empty();
       Rest = Rest.substr(Rest.find(Written, 1)))
    if (Rest.substr(Written.size()).ltrim().starts_with("("))
      Changed |=
          overwrite(Here.at(Rest.data() + 1), StringConstraint, Sources, Texts);
  return Changed;
}

//===-- Missing tokens ----------------------------------------------------===//

/// nvcc reads a template's body anew for each instantiation. So `t.put<1>(p)`
/// needs no `template`, as long as it also parses as two comparisons.
bool insertTemplate(const ParseError &Error, const SourceManager &Sources,
                    TokenInsertions &Insertions) {
  // The error is at the name or at its qualifier, whose arguments may nest
  // once.
  static const llvm::Regex Call(
      "^((::)?[[:space:]]*([[:alnum:]_]+[[:space:]]*(<([^<>;]|<[^<>;]*>)*>)?[[:"
      "space:]]*::[[:space:]]*)*)"
      "[[:alnum:]_]+[[:space:]]*<.*>[[:space:]]*\\(");
  const Spelling Here(Error.Loc, Sources);
  SmallVector<StringRef> Parts;
  if (!Call.match(Here.After.take_front(Here.After.find(';')), &Parts))
    return false;
  const StringRef Qualifier = Parts[1];
  return insert(Qualifier.empty() ? Error.Loc : Here.at(Qualifier.end()),
                "template", Sources, Insertions);
}

/// nvcc counts in bytes from a `void *`.
bool insertByteCast(const ParseError &Error, const SourceManager &Sources,
                    TokenInsertions &Insertions) {
  const StringRef Operator = Spelling(Error.Loc, Sources).After;
  if (Error.Operand.isInvalid() || Operator.starts_with("++") ||
      Operator.starts_with("--") || Operator.starts_with("["))
    return false;
  return insert(Error.Operand,
                Operator.substr(1).starts_with("=") ? "(char *&)" : "(char *)",
                Sources, Insertions);
}

/// nvcc keeps the low bits in `(int)p`, `int(p + 1)` and
/// `reinterpret_cast<int>(p)`.
bool insertWideCast(SourceLocation Cast, const SourceManager &Sources,
                    ParseOptions &Options) {
  constexpr StringRef Keyword = "reinterpret_cast";
  constexpr StringRef Replacement = "__warplint_lower";
  static_assert(Keyword.size() == Replacement.size());
  static const llvm::Regex CStyle("^\\([^()]*\\)[[:space:]]*");
  static const llvm::Regex Functional("^[[:alnum:]_:]+ *\\( *");
  const Spelling Here(Cast, Sources);
  if (Here.After.starts_with(Keyword))
    return overwrite(Here.Start, Replacement, Sources, Options.Texts);
  SmallVector<StringRef> Head;
  const StringRef Text = Here.After.take_front(Here.After.find(';'));
  if (CStyle.match(Text, &Head))
    return insert(Here.at(Head[0].end()), "(unsigned long)", Sources,
                  Options.Insertions);
  return Functional.match(Text, &Head) &&
         insert(Here.at(Head[0].end()), "__warplint_bits() =", Sources,
                Options.Insertions);
}

/// nvcc takes the 0 in `p > 0` for a null pointer.
bool insertNullCast(const ParseError &Error, const SourceManager &Sources,
                    TokenInsertions &Insertions) {
  const Spelling Operator(Error.Loc, Sources);
  const StringRef Right = Operator.After.ltrim("<>= \t");
  const bool IsOnRight = Right.starts_with("0") || Right.starts_with("NULL");
  return insert(IsOnRight ? Operator.at(Right.begin()) : Error.Operand,
                "(void *)", Sources, Insertions);
}

/// Under nvcc a function runs wherever any of its declarations says.
bool insertBothTargets(SourceLocation Name, const SourceManager &Sources,
                       TokenInsertions &Insertions) {
  static const llvm::Regex Qualifier("([[:alnum:]_]+(<[^<>;]*>)? *:: *)+$");
  const Spelling Here(Name, Sources);
  SmallVector<StringRef> Match;
  if (Qualifier.match(Here.Before.substr(Here.Before.rfind('\n') + 1), &Match))
    Name = Here.at(Match[0].begin());
  return Name.isValid() &&
         insert(Name, "__attribute__((host, device))", Sources, Insertions);
}

//===-- Errors that cost nothing ------------------------------------------===//

/// The `__host__ __device__` function that \p Error is in, if Clang put the
/// error off until it knew that a kernel calls the function, and so kept its
/// code.
const FunctionDecl *deferredIn(const ParseError &Error, const Sema &S) {
  for (const auto &[Function, Errors] : S.DeviceDeferredDiags)
    if (llvm::is_contained(llvm::make_first_range(Errors), Error.Loc))
      return Function;
  return nullptr;
}

bool isForgivable(const ParseError &Error, const Sema &S) {
  const ASTContext &Context = S.getASTContext();
  switch (Error.Id) {
  // prepareInlinePtx() finds these again in the code that is emitted.
  case diag::err_asm_invalid_escape:
  case diag::err_asm_invalid_operand_number:
  case diag::err_asm_unknown_register_name:
    return true;
  // nvcc warns of these.
  case diag::err_pragma_loop_precedes_nonloop:
  case diag::err_pragma_loop_compatibility:
  case diag::err_member_extra_qualification:
  case diag::err_switch_into_protected_scope:
  case diag::err_template_param_shadow:
    return Context.getLangOpts().CUDA;
  // nvcc takes these for code that no thread reaches. A call that would return
  // is left in, and makes the kernel partial.
  case diag::err_ref_bad_target:
    return Error.Message.starts_with("reference to __host__ function") &&
           deferredIn(Error, S);
  case diag::err_cuda_device_exceptions: {
    const FunctionDecl *Function = deferredIn(Error, S);
    return Function && Function->getAttr<CUDAHostAttr>()->isImplicit();
  }
  // `typename T::Rebind<float>`, and `t.put<T::Size>(p)`, which might compare.
  case diag::err_missing_dependent_template_keyword: {
    static const llvm::Regex InType("typename[[:space:]][^;{}()=]*::[ \t]*$");
    static const llvm::Regex Comparisons(
        "^[[:alnum:]_]+ *< *([[:alnum:]_]+(<[^<>]*>)?::)+[^;(]*> *\\([^)]");
    const Spelling Name(Error.Loc, Context.getSourceManager());
    constexpr size_t Reach = 200;
    return InType.match(Name.Before.take_back(Reach)) ||
           Comparisons.match(Name.After.take_front(Reach));
  }
  // `__device__ __shared__` in a function.
  case diag::err_cuda_nonstatic_constdev: {
    const SourceManager &Sources = Context.getSourceManager();
    return Spelling(Sources.getExpansionLoc(Error.Loc), Sources)
        .between(";{}")
        .contains("__shared__");
  }
  default:
    return false;
  }
}

} // namespace

bool suggestsCxx20(const ParsedFile &File) {
  static const llvm::Regex InMessage(
      "[Cc]\\+\\+ ?2[0a]|'auto' not allowed in function prototype|"
      "non-type template parameter cannot have type|"
      "'(bit_cast|bit_ceil|bit_floor|bit_width|has_single_bit|popcount|"
      "count[lr]_(zero|one)|span|ranges|numbers|source_location|ssize|"
      "to_array|remove_cvref(_t)?|type_identity(_t)?|is_constant_evaluated|"
      "same_as|convertible_to|derived_from|(un)?signed_integral|integral|"
      "floating_point|invocable)' in namespace 'std'");
  static const llvm::Regex InLine(
      "(^|[^[:alnum:]_])(concept|requires|consteval|"
      "constinit|char8_t|using enum)[ \t(]|<=>");
  const SourceManager &Sources = File.context().getSourceManager();
  return llvm::any_of(File.log().Errors, [&](const ParseError &Error) {
    return InMessage.match(Error.Message) ||
           InLine.match(
               Spelling(Error.Loc, Sources).between("\n").split("//").first);
  });
}

bool Dialect::remedy(const ParseError &Error, const ASTContext &Context,
                     ParseOptions &Options) {
  const SourceManager &Sources = Context.getSourceManager();
  switch (Error.Id) {
  case diag::err_expected:
    return separateOperands(Error.Loc, Sources, Options.Texts);
  case diag::err_asm_invalid_input_constraint:
    return hideStringOperands(Error.Loc, Sources, Options.Texts);
  case diag::err_shared_var_init:
    HidShared = true;
    return hideShared(Error.Loc, Sources, Options.Texts);
  case diag::err_cuda_extern_shared:
    HidShared = true;
    return hideExternShared(Error.Loc, Sources, Options);
  // What Clang makes of a missing `template` if any `operator<` is declared.
  case diag::err_ovl_unresolvable:
  case diag::err_bound_member_function:
    return !Error.Requests.empty() &&
           insertTemplate(Error, Sources, Options.Insertions);
  case diag::err_template_kw_missing:
    return insertTemplate(Error, Sources, Options.Insertions);
  // As for `template`, this holds where the name also parses as a value.
  case diag::err_typename_missing:
    return !Error.Requests.empty() &&
           insert(Error.Loc, "typename", Sources, Options.Insertions);
  case diag::err_bad_reinterpret_cast_small_int:
    return insertWideCast(Error.Loc, Sources, Options);
  case diag::err_typecheck_ordered_comparison_of_pointer_and_zero:
    return insertNullCast(Error, Sources, Options.Insertions);
  case diag::err_cuda_ovl_target: {
    if (StringRef(Error.Message).contains("__global__"))
      return false;
    const bool Changed =
        insertBothTargets(Error.Previous, Sources, Options.Insertions);
    return insertBothTargets(Error.Loc, Sources, Options.Insertions) || Changed;
  }
  case diag::err_typecheck_pointer_arith_void_type:
    return insertByteCast(Error, Sources, Options.Insertions);
  default:
    return false;
  }
}

bool Dialect::adapt(const ParsedFile &File, ParseOptions &Options) {
  bool Changed = hideObjectsFromConstants(File, Options.Insertions);
  for (const ParseError &Error : File.log().Errors)
    Changed |= Error.Loc.isValid() && remedy(Error, File.context(), Options);
  return Changed;
}

void Dialect::finish(ParsedFile &File) const {
  ASTContext &Context = File.context();
  std::erase_if(File.log().Errors, [&](const ParseError &Error) {
    return isForgivable(Error, File.sema());
  });
  // No statement was lost, so nothing need look for one.
  if (File.log().Errors.empty())
    Context.getDiagnostics().Reset(/*soft=*/true);
  if (!HidShared)
    return;
  // The variable may be in a system header.
  Context.setTraversalScope({Context.getTranslationUnitDecl()});
  SharedRestorer().TraverseAST(Context);
}

} // namespace warplint
