// Which headers a project need not bring.

#include "warplint/Frontend/BuiltinHeaders.h"

#include "Setup/EmbeddedHeaders.h"
#include "Setup/Installation.h"
#include "Setup/StandIns.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

namespace warplint {

bool isBuiltinOrToolkitHeader(std::string_view Name) {
  return isCcclHeader(Name) || hasStandIn(Name) ||
         llvm::any_of(embeddedHeaders(), [&](const EmbeddedHeader &Header) {
           return Header.Name.substr(Header.Name.find('/') + 1) == Name;
         });
}

} // namespace warplint
