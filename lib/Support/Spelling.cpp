#include "warplint/Support/Spelling.h"

#include "llvm/ADT/StringRef.h"

namespace warplint {

std::string didYouMean(std::string_view Given,
                       llvm::ArrayRef<std::string_view> Valid) {
  std::string_view Nearest;
  size_t Least = Given.size() / 2 + 2;
  for (std::string_view Name : Valid) {
    size_t Distance = llvm::StringRef(Given).edit_distance_insensitive(Name);
    if (Distance < Least) {
      Least = Distance;
      Nearest = Name;
    }
  }
  return Nearest.empty() ? ""
                         : "; did you mean '" + std::string(Nearest) + "'?";
}

} // namespace warplint
