#include "warplint/Core/Launch.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <array>

namespace warplint {

std::string Dim3::str() const {
  std::string Text = std::to_string(X);
  if (Y != 1 || Z != 1)
    Text += "x" + std::to_string(Y);
  if (Z != 1)
    Text += "x" + std::to_string(Z);
  return Text;
}

std::optional<Dim3> Dim3::parse(std::string_view Text) {
  llvm::SmallVector<llvm::StringRef, 3> Parts;
  llvm::StringRef(Text).split(Parts, 'x');
  std::array<unsigned, 3> Extents = {1, 1, 1};
  if (Parts.size() > Extents.size())
    return std::nullopt;
  for (size_t I = 0; I < Parts.size(); ++I)
    if (Parts[I].getAsInteger(10, Extents[I]) || Extents[I] == 0)
      return std::nullopt;
  return Dim3{Extents[0], Extents[1], Extents[2]};
}

std::string guessedShapeAssumption(const Launch &How) {
  return "the block shape is " + How.Block.str();
}

} // namespace warplint
