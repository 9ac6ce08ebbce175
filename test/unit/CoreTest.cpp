#include "warplint/Core/Launch.h"
#include "warplint/Support/Spelling.h"

#include <gtest/gtest.h>

namespace warplint {
namespace {

TEST(Dim3, ParsesWhatItPrints) {
  for (const char *Text : {"256", "32x8", "8x1x4"})
    EXPECT_EQ(Dim3::parse(Text).value().str(), Text);
  for (const char *Text : {"", "0", "32x", "x8", "1x2x3x4", "-4", "32,8"})
    EXPECT_FALSE(Dim3::parse(Text)) << Text;
}

TEST(Span, EndIsExclusive) {
  const Span Range{"a.cu", 3, 5, 3, 9};
  EXPECT_TRUE(Range.containsStartOf(Span::at("a.cu", 3, 5)));
  EXPECT_FALSE(Range.containsStartOf(Span::at("a.cu", 3, 9)));
  EXPECT_FALSE(Range.containsStartOf(Span::at("b.cu", 3, 6)));
}

TEST(Spelling, SuggestsOnlyNearNames) {
  EXPECT_EQ(didYouMean("blok", {"grid", "block"}), "; did you mean 'block'?");
  EXPECT_EQ(didYouMean("registers", {"grid", "block"}), "");
}

} // namespace
} // namespace warplint
