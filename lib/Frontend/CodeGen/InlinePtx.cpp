// Reads the strings of inline PTX as nvcc does.
//
// Clang checks an asm string where it is written, and nvcc only where code is
// generated for it. Clang keeps a statement that it refuses, so Dialect forgets
// those errors, and they are found again here.

#include "CodeGen/InlinePtx.h"

#include "AST/SourceWalk.h"
#include "Setup/Invocation.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/DiagnosticAST.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/TargetInfo.h"

using namespace clang;

namespace warplint {
namespace {

/// 0, or the error in the string.
unsigned analyse(const GCCAsmStmt &Asm, const ASTContext &Context) {
  SmallVector<GCCAsmStmt::AsmStringPiece> Ignored;
  unsigned Offset = 0;
  return Asm.AnalyzeAsmString(Ignored, Context, Offset);
}

void setText(GCCAsmStmt &Asm, StringRef Text, const ASTContext &Context) {
  Asm.setAsmStringExpr(StringLiteral::Create(
      Context, Text, StringLiteralKind::Ordinary, /*Pascal=*/false,
      Context.getStringLiteralArrayType(Context.CharTy, Text.size()),
      Asm.getAsmStringExpr()->getBeginLoc()));
}

/// Doubles each `%` before a name, and replaces the operands in \p Strings.
std::string rewrite(StringRef Text,
                    const std::map<unsigned, std::string> &Strings) {
  std::string Result;
  while (!Text.empty()) {
    if (!Text.consume_front("%")) {
      Result += Text.front();
      Text = Text.drop_front();
      continue;
    }
    StringRef Rest = Text;
    if (unsigned Operand = 0;
        !Rest.consumeInteger(10, Operand) && Strings.contains(Operand)) {
      Result += Strings.at(Operand);
      Text = Rest;
    } else if (Text.consume_front("%") || Text.starts_with("_") ||
               (!Text.empty() && llvm::isAlpha(Text.front()))) {
      Result += "%%";
    } else {
      Result += '%';
    }
  }
  return Result;
}

/// The contents of the constant array that \p Operand points to, escaped.
std::optional<std::string> stringAt(const Expr &Operand,
                                    const ASTContext &Context) {
  Expr::EvalResult Address;
  if (Operand.isValueDependent() ||
      !Operand.EvaluateAsRValue(Address, Context) || !Address.Val.isLValue() ||
      !Address.Val.getLValueOffset().isZero())
    return std::nullopt;
  const auto *Array = dyn_cast_or_null<VarDecl>(
      Address.Val.getLValueBase().dyn_cast<const ValueDecl *>());
  if (!Array || !Array->getAnyInitializer(Array) ||
      Array->getInit()->isValueDependent() ||
      !Array->getType().isConstant(Context) ||
      !Context.getBaseElementType(Array->getType())->isCharType())
    return std::nullopt;
  const APValue *Contents = Array->evaluateValue();
  if (!Contents || !Contents->isArray())
    return std::nullopt;
  std::string Text;
  for (unsigned I = 0; I < Contents->getArrayInitializedElts(); ++I) {
    const APValue &Element = Contents->getArrayInitializedElt(I);
    if (!Element.isInt() || Element.getInt().isZero())
      break;
    const auto Next = static_cast<char>(Element.getInt().getExtValue());
    Text.append(Next == '%' ? 2 : 1, Next);
  }
  return Text;
}

std::optional<ParseError> prepare(GCCAsmStmt &Asm, ASTContext &Context) {
  const TargetInfo &Target = Context.getTargetInfo();
  for (unsigned I = 0; I < Asm.getNumClobbers(); ++I)
    if (!Target.isValidClobber(Asm.getClobber(I)))
      return ParseError{diag::err_asm_unknown_register_name,
                        Asm.getClobberExpr(I)->getBeginLoc(),
                        "unknown register name '" + Asm.getClobber(I) +
                            "' in asm"};

  std::map<unsigned, std::string> Strings;
  for (unsigned I = 0; I < Asm.getNumInputs(); ++I) {
    const Expr &Operand = *Asm.getInputExpr(I);
    if (!Target.getTriple().isNVPTX() ||
        Asm.getInputConstraint(I) != StringConstraint ||
        isa<ImplicitValueInitExpr>(Operand))
      continue;
    const std::optional<std::string> Text = stringAt(Operand, Context);
    if (!Text)
      return ParseError{diag::err_asm_invalid_input_constraint,
                        Operand.getBeginLoc(),
                        "the operand of a 'C' constraint must be a constant "
                        "array of characters with static storage"};
    Strings[Asm.getNumOutputs() + I] = *Text;
  }
  if (!Strings.empty() || analyse(Asm, Context))
    setText(Asm, rewrite(Asm.getAsmString(), Strings), Context);
  // A 0 in its place leaves the other operands their numbers.
  for (const unsigned Operand : llvm::make_first_range(Strings))
    Asm.setInputExpr(Operand - Asm.getNumOutputs(),
                     new (Context) ImplicitValueInitExpr(Context.IntTy));

  const unsigned Id = analyse(Asm, Context);
  if (Id == 0)
    return std::nullopt;
  return ParseError{Id, Asm.getAsmStringExpr()->getBeginLoc(),
                    Id == diag::err_asm_invalid_operand_number
                        ? "invalid operand number in inline asm string"
                        : "invalid % escape in inline assembly string"};
}

} // namespace

std::optional<ParseError> prepareInlinePtx(ArrayRef<Decl *> Decls) {
  for (const Decl *D : Decls) {
    const auto *Function = dyn_cast<FunctionDecl>(D);
    if (!Function || Function->isTemplated())
      continue;
    ASTContext &Context = Function->getASTContext();
    SmallVector<const GCCAsmStmt *> Found;
    llvm::DenseSet<const Stmt *> Discarded;
    forEachStmt(Function, [&](const Stmt *S) {
      if (const auto *Asm = dyn_cast<GCCAsmStmt>(S);
          Asm && !Discarded.contains(Asm))
        Found.push_back(Asm);
      // Outside a template, the other branch is still there.
      if (const auto *If = dyn_cast<IfStmt>(S))
        if (const auto Kept = If->getNondiscardedCase(Context))
          forEachStmt(*Kept == If->getThen() ? If->getElse() : If->getThen(),
                      [&](const Stmt *Part) { Discarded.insert(Part); });
    });
    for (const GCCAsmStmt *Asm : Found)
      if (auto Error = prepare(*const_cast<GCCAsmStmt *>(Asm), Context))
        return Error;
  }
  return std::nullopt;
}

} // namespace warplint
