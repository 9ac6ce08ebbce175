// What went wrong in a parse, and what the tokens promised before it did.

#ifndef WARPLINT_FRONTEND_PARSE_PARSELOG_H
#define WARPLINT_FRONTEND_PARSE_PARSELOG_H

#include "clang/Basic/SourceLocation.h"

#include <map>
#include <string>
#include <vector>

namespace clang {
class Decl;
} // namespace clang

namespace warplint {

struct ParseError {
  /// One of `clang::diag`.
  unsigned Id = 0;
  clang::SourceLocation Loc;
  std::string Message;
  /// The name that is undeclared or the header that is missing, if that is it.
  std::string Missing;
  /// The templates that were being instantiated, outermost first.
  std::vector<const clang::Decl *> Instantiating;
  /// The places in code, as written, that do not compile because of it.
  std::vector<clang::SourceLocation> Places;
  /// Where instantiations were asked for, outermost first.
  std::vector<clang::SourceLocation> Requests;
  /// Where the first expression begins that Clang would underline.
  clang::SourceLocation Operand;
  /// The name in an earlier declaration that this one conflicts with.
  clang::SourceLocation Previous;
};

/// Tokens that have the form of a kernel's declaration.
struct KernelTokens {
  /// The keyword's place, if no name was found.
  clang::SourceLocation NameLoc;
  /// Where the body would begin.
  clang::SourceLocation End;
  std::string Name;
  bool HasBody = false;
};

/// Source that an `#if` chose by a macro that a missing header may define, or a
/// use of a macro that was defined there.
struct UncertainConditional {
  clang::SourceRange Where;
  std::string Macro;
  std::string Header;
  /// The text was skipped, and has a kernel in it.
  bool HidesKernel = false;
};

/// All that must carry over from a precompiled preamble belongs here.
struct ParseLog {
  /// In the order of the parse. Missing headers are among them.
  std::vector<ParseError> Errors;
  std::vector<KernelTokens> Kernels;
  /// Where the user's files read `threadIdx` or the like.
  std::vector<clang::SourceLocation> ThreadIdUses;
  /// Each expression between `<<<` and `>>>`, and each argument after them.
  std::vector<clang::SourceRange> LaunchOperands;
  std::vector<UncertainConditional> UncertainConditionals;
  /// The first missing header that might define macros for kernels.
  std::string MissingMacroHeader;
  /// Macros that an uncertain conditional defines, to that conditional's macro.
  std::map<std::string, std::string, std::less<>> UncertainMacros;
  /// The files on disk that were read, and whether each is the user's.
  std::map<std::string, bool> Files;
};

} // namespace warplint

#endif
