// Decides whether the code around a shared array is the same in every build: in
// each file that includes it, and under each value of a macro. Only then does
// what we see of it here hold for a fix.

#ifndef WARPLINT_LIB_FRONTEND_FACTS_OTHERBUILDS_H
#define WARPLINT_LIB_FRONTEND_FACTS_OTHERBUILDS_H

#include "Facts/Conditionals.h"
#include "warplint/Core/SourceFacts.h"
#include "warplint/Frontend/CompileRequest.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/MemoryBuffer.h"

namespace clang {
class Decl;
class FunctionDecl;
class VarDecl;
} // namespace clang

namespace warplint {

class SourceSpans;

class OtherBuilds {
public:
  OtherBuilds(const CompileRequest &Request, const SourceSpans &Spans,
              const std::set<std::string> &UserFiles)
      : Request(Request), Spans(Spans), UserFiles(UserFiles) {}

  /// For SharedArray::VariesBecause. \p Users are the functions that name it.
  std::string whyVaries(const clang::VarDecl &Array,
                        llvm::ArrayRef<const clang::FunctionDecl *> Users);

private:
  class Search;

  /// By path. It reads them on the first call.
  const std::map<std::string, FileDirectives> &files();

  const CompileRequest &Request;
  const SourceSpans &Spans;
  const std::set<std::string> &UserFiles;
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> Texts;
  std::map<std::string, FileDirectives> Files;
};

} // namespace warplint

#endif
