#include "warplint/Project/KernelPatterns.h"

#include "warplint/Core/Signature.h"
#include "warplint/Support/PathPatterns.h"

namespace warplint {

using llvm::StringRef;

static std::string withoutSpaces(StringRef Text) {
  std::string Rest = Text.str();
  std::erase(Rest, ' ');
  return Rest;
}

bool namesKernel(StringRef Pattern, StringRef Name, StringRef Signature) {
  const std::string Wanted = withoutSpaces(Pattern);
  if (Wanted == withoutSpaces(Signature) || matchesGlob(Wanted, Name))
    return true;
  const StringRef Whole = withoutParameters(Signature);
  const size_t NameAt =
      Whole.ends_with(">") ? Whole.find((Name + "<").str()) : Whole.rfind(Name);
  if (NameAt == StringRef::npos ||
      Pattern.find_first_of(":<") == StringRef::npos)
    return false;
  for (const StringRef Spelling :
       {Whole.take_front(NameAt + Name.size()), Whole, Whole.substr(NameAt)})
    if (const std::string Form = withoutSpaces(Spelling);
        Wanted == Form || matchesGlob(Wanted, Form))
      return true;
  return false;
}

} // namespace warplint
