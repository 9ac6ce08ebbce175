#include "Read/SourceMap.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Instruction.h"

using namespace llvm;

namespace warplint {
namespace {

bool sameStart(const Span &A, const Span &B) {
  return A.Line == B.Line && A.Column == B.Column && A.File == B.File;
}

} // namespace

std::vector<Span> SourceMap::framesOf(const DILocation *Where) const {
  std::vector<Span> Frames;
  const DISubprogram *Inner = nullptr;
  for (; Where; Where = Where->getInlinedAt()) {
    const DISubprogram *Function = Where->getScope()->getSubprogram();
    // Clang wraps the body of an OpenCL kernel in a stub of its own making.
    const bool IsStub = Kernel.Lang == Language::OpenCL && Inner &&
                        !Where->getInlinedAt() &&
                        Inner->getLine() == Function->getLine();
    std::string File = Where->getFilename().str();
    if (Where->getLine() != 0 && !IsStub && Facts.UserFiles.contains(File))
      Frames.push_back(Span::at(std::move(File), Where->getLine(),
                                std::max(Where->getColumn(), 1U)));
    Inner = Function;
  }
  return Frames;
}

const Site &SourceMap::intern(std::vector<Span> Frames, std::string Variable,
                              std::optional<Span> BreakingIf) {
  return *Sites
              .insert({Frames.front(),
                       {Frames.begin() + 1, Frames.end()},
                       std::move(Variable),
                       std::move(BreakingIf)})
              .first;
}

const Site &SourceMap::accessAt(const Instruction &I, bool IsStore) {
  const Site *&Known = Accesses[{I.getDebugLoc().get(), IsStore ? 1 : 0}];
  if (Known)
    return *Known;
  std::vector<Span> Frames = framesOf(I.getDebugLoc());
  if (Frames.empty())
    Frames.push_back(Kernel.Where);
  const AccessExpr *Best = nullptr;
  for (const AccessExpr &Expr : Facts.Accesses)
    if (sameStart(Expr.Anchor, Frames.front()) &&
        (!Best || (Best->IsStore != IsStore && Expr.IsStore == IsStore)))
      Best = &Expr;
  // In a statement of several lines, stay on the line that a profiler shows.
  if (Best && Best->Where.Line == Frames.front().Line &&
      Best->Where.File == Frames.front().File)
    Frames.front() = Best->Where;
  return *(Known = &intern(std::move(Frames), Best ? Best->Variable : ""));
}

const Site *SourceMap::branchAt(const DILocation *Where) {
  if (!Where || Where->getLine() == 0 ||
      !Facts.UserFiles.contains(Where->getFilename().str()))
    return nullptr;
  const Site *&Known = Branches[Where];
  if (Known)
    return Known;
  std::vector<Span> Frames = framesOf(Where);
  const ConditionExpr *Best = nullptr;
  for (const ConditionExpr &Expr : Facts.Conditions) {
    if (sameStart(Expr.Anchor, Frames.front())) {
      Best = &Expr;
      break;
    }
    if (Expr.Where.containsStartOf(Frames.front()) &&
        (!Best || Best->Where.containsStartOf(Expr.Where)))
      Best = &Expr;
  }
  if (Best && Best->Where.File == Frames.front().File)
    Frames.front() = Best->Where;
  return Known = &intern(std::move(Frames), "",
                         Best ? Best->BreakingIf : std::nullopt);
}

} // namespace warplint
