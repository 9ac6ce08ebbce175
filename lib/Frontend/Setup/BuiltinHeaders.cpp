// Which headers a project need not bring.

#include "warplint/Frontend/BuiltinHeaders.h"

#include "Setup/EmbeddedHeaders.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

namespace warplint {

bool isBuiltinOrToolkitHeader(std::string_view Name) {
  const llvm::StringRef Library = llvm::StringRef(Name).split('/').first;
  return llvm::is_contained({"cub", "thrust", "cuda", "nv"}, Library) ||
         llvm::any_of(embeddedHeaders(), [&](const EmbeddedHeader &Header) {
           return Header.Name.substr(Header.Name.find('/') + 1) == Name;
         });
}

} // namespace warplint
