// Lets inline PTX name a register with a single `%`, as nvcc does.

#include "Recovery/InlinePtx.h"

#include "Parse/ParsedFile.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/DiagnosticAST.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace warplint {
namespace {

bool isAboutEscape(const ParseError &Error) {
  return Error.Id == diag::err_asm_invalid_escape ||
         Error.Id == diag::err_asm_invalid_operand_number;
}

std::string escapeRegisters(StringRef Text) {
  std::string Escaped;
  while (!Text.empty()) {
    if (Text.consume_front("%%")) {
      Escaped += "%%";
      continue;
    }
    if (Text.size() > 1 && Text[0] == '%' &&
        (llvm::isAlpha(Text[1]) || Text[1] == '_'))
      Escaped += '%';
    Escaped += Text.front();
    Text = Text.drop_front();
  }
  return Escaped;
}

/// Clang keeps a statement whose string it refuses, so it can be fixed.
struct Escaper : DynamicRecursiveASTVisitor {
  explicit Escaper(ASTContext &Context) : Context(Context) {
    ShouldVisitTemplateInstantiations = true;
  }

  bool VisitGCCAsmStmt(GCCAsmStmt *Asm) override {
    const std::string Escaped = escapeRegisters(Asm->getAsmString());
    if (Escaped == Asm->getAsmString())
      return true;
    const SourceRange Written = Asm->getAsmStringExpr()->getSourceRange();
    Asm->setAsmStringExpr(StringLiteral::Create(
        Context, Escaped, StringLiteralKind::Ordinary, /*Pascal=*/false,
        Context.getStringLiteralArrayType(Context.CharTy, Escaped.size()),
        Written.getBegin()));
    SmallVector<GCCAsmStmt::AsmStringPiece> Pieces;
    unsigned Offset = 0;
    if (!Asm->AnalyzeAsmString(Pieces, Context, Offset))
      Fixed.push_back(Asm->getSourceRange());
    return true;
  }

  ASTContext &Context;
  std::vector<SourceRange> Fixed;
};

} // namespace

void escapePtxRegisters(ParsedFile &File) {
  if (llvm::none_of(File.log().Errors, isAboutEscape))
    return;
  Escaper Visitor(File.context());
  Visitor.TraverseAST(File.context());
  const SourceManager &Sources = File.context().getSourceManager();
  std::erase_if(File.log().Errors, [&](const ParseError &Error) {
    return isAboutEscape(Error) &&
           llvm::any_of(Visitor.Fixed, [&](SourceRange Range) {
             return Sources.isPointWithin(Error.Loc, Range.getBegin(),
                                          Range.getEnd());
           });
  });
}

} // namespace warplint
