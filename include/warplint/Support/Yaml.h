// A YAML document as a plain tree in which every node knows its place.

#ifndef WARPLINT_SUPPORT_YAML_H
#define WARPLINT_SUPPORT_YAML_H

#include "warplint/Support/Span.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace warplint {

struct YamlNode {
  enum class Shape { Null, Scalar, List, Map };

  Shape Kind = Shape::Null;
  Span Where;
  std::string Text;
  /// A list's items, or a map's values.
  std::vector<YamlNode> Children;
  /// Of a map's value.
  std::string Key;
  Span KeyWhere;
};

/// Aliases and `<<` are expanded. A repeated key, a tag and a second document
/// are errors.
llvm::Expected<YamlNode> parseYaml(llvm::StringRef Text, llvm::StringRef Path);

} // namespace warplint

#endif
