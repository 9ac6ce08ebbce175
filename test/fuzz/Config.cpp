// A configuration file.

#include "Fuzz.h"

#include "Project/Config.h"

using namespace warplint;

void warplint::fuzz(llvm::StringRef Text) {
  if (const std::optional<Config> Read =
          llvm::expectedToOptional(parseConfig(Text, "/no/.warplint.yaml")))
    Read->settingsFor("/no/src/k.cu");
}
