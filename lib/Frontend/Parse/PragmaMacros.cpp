#include "Parse/PragmaMacros.h"

#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace warplint {
namespace {

class PragmaMacros : public PPCallbacks {
public:
  explicit PragmaMacros(Preprocessor &PP) : PP(PP) {}

  void MacroDefined(const Token &Name, const MacroDirective *Old) override {
    const MacroInfo &Macro = *Old->getMacroInfo();
    const ArrayRef<Token> Body = Macro.tokens();
    if (Body.size() < 3 || Macro.isFunctionLike() || Body[0].isNot(tok::hash) ||
        Body[1].getIdentifierInfo() != PP.getIdentifierInfo("pragma"))
      return;
    std::string Text;
    for (const Token &Word : Body.drop_front(2))
      Text += PP.getSpelling(Word) + " ";

    const std::string Source = "_Pragma(\"" + Lexer::Stringify(Text) + "\")";

    Token Whole;
    Whole.startToken();
    PP.CreateString(Source, Whole);
    SmallVector<Token, 4> Tokens(4);
    SourceLocation Next = Whole.getLocation();
    for (Token &Each : Tokens) {
      PP.getRawToken(Next, Each);
      Next = Each.getEndLoc();
    }
    PP.LookUpIdentifierInfo(Tokens[0]);
    MacroInfo *New = PP.AllocateMacroInfo(Macro.getDefinitionLoc());
    New->setDefinitionEndLoc(Macro.getDefinitionEndLoc());
    New->setTokens(Tokens, PP.getPreprocessorAllocator());
    PP.appendDefMacroDirective(Name.getIdentifierInfo(), New);
  }

private:
  Preprocessor &PP;
};

} // namespace

void acceptPragmaMacros(Preprocessor &PP) {
  if (PP.getLangOpts().CUDA)
    PP.addPPCallbacks(std::make_unique<PragmaMacros>(PP));
}

} // namespace warplint
