#include "Changes.h"

#include <algorithm>

namespace warplint::server {

Change Change::between(llvm::StringRef Before, llvm::StringRef After) {
  const size_t Head = std::ranges::mismatch(Before, After).in1 - Before.begin();
  Before = Before.drop_front(Head);
  After = After.drop_front(Head);
  while (!Before.empty() && !After.empty() && Before.back() == After.back()) {
    Before = Before.drop_back();
    After = After.drop_back();
  }
  return {{Head, Head + Before.size()}, After.size()};
}

std::optional<ByteRange> follow(ByteRange Range,
                                llvm::ArrayRef<Change> Changes) {
  for (const auto &[Old, NewSize] : Changes) {
    if (Old.End <= Range.Begin)
      Range = {Range.Begin - Old.size() + NewSize,
               Range.End - Old.size() + NewSize};
    else if (Old.Begin < Range.End)
      return std::nullopt;
  }
  return Range;
}

} // namespace warplint::server
