#include "CodeGen/SourceNames.h"

#include "AST/SourceWalk.h"

#include "clang/AST/Decl.h"
#include "clang/AST/Stmt.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"

using namespace clang;

namespace warplint {

void keepSourceNames(llvm::Function &Emitted, const FunctionDecl &Source) {
  std::optional<llvm::StringSet<>> Declared;
  for (llvm::Instruction &I : Emitted.getEntryBlock()) {
    const std::string Name = I.getName().str();
    if (!isa<llvm::AllocaInst>(I) || Name.empty() ||
        !llvm::isDigit(Name.back()))
      continue;
    if (!Declared) {
      Declared.emplace();
      forEachStmt(&Source, [&](const Stmt *S) {
        if (const auto *Declaration = dyn_cast<DeclStmt>(S))
          for (const Decl *D : Declaration->decls())
            if (const auto *Variable = dyn_cast<VarDecl>(D);
                Variable && Variable->getIdentifier())
              Declared->insert(Variable->getName());
      });
    }
    StringRef Stem = Name;
    while (!Stem.empty() && !Declared->contains(Stem) &&
           llvm::isDigit(Stem.back()))
      Stem = Stem.drop_back();
    if (Stem != Name && Declared->contains(Stem))
      I.setName(Stem + "#" + Name.substr(Stem.size()));
  }
}

} // namespace warplint
