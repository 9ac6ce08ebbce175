#include "warplint/Support/SourceText.h"
#include "warplint/Core/DirectiveSyntax.h"

#include <gmock/gmock.h>

namespace warplint {
namespace {

using testing::ElementsAre;

TEST(SourceText, EveryWayOfSavingGivesTheSamePlaces) {
  for (const char *Bytes : {"ab\ncd\n", "ab\r\ncd\r\n", "ab\rcd\r",
                            "\xEF\xBB\xBF"
                            "ab\r\ncd\n"}) {
    const SourceText Text(Bytes);
    EXPECT_THAT(Text.lines(), ElementsAre("ab", "cd", ""));
    for (const auto &[Where, Wanted] : {std::pair(Span{"f", 1, 2, 1, 3}, "b"),
                                        {Span{"f", 2, 1, 2, 3}, "cd"}}) {
      EXPECT_EQ(Text.slice(Text.exactRangeOf(Where).value_or(ByteRange())),
                Wanted);
      EXPECT_EQ(Text.spanOf("f", Text.rangeOf(Where)), Where);
    }
  }
}

TEST(SourceText, APlaceThatIsGoneIsClampedOrRefused) {
  const SourceText Text("ab\ncd");
  for (const Span &Gone : {Span{"f", 1, 2, 1, 9}, Span{"f", 3, 1, 3, 1},
                           Span{"f", 1, 0, 1, 2}, Span{"f", 2, 2, 1, 1}})
    EXPECT_EQ(Text.exactRangeOf(Gone), std::nullopt);
  EXPECT_EQ(Text.slice(Text.rangeOf({"f", 1, 2, 1, 9})), "b");
}

TEST(SourceText, PositionsCountUtf16Units) {
  const SourceText Text("\n\xC3\xA9\xF0\x9F\x98\x80\xE9x");
  EXPECT_EQ(Text.positionOf(8), (Position{1, 4}));
  EXPECT_EQ(Text.offsetOf({1, 4}), 8U);
}

std::vector<std::string> fieldsOf(llvm::StringRef Text) {
  std::vector<std::string> All;
  for (const auto &[Key, Value] : splitDirective(Text))
    All.push_back((Key + "|" + Value.value_or("none")).str());
  return All;
}

TEST(DirectiveSyntax, SplitsFields) {
  EXPECT_THAT(fieldsOf("block = 32x8, 64, n=3; x -- instantiate=<int>"),
              ElementsAre("block|32x8, 64", "n|3", "x|none"));
  EXPECT_THAT(fieldsOf("instantiate = <A<int>, (1 > 2)> n=1"),
              ElementsAre("instantiate|<A<int>, (1 > 2)>", "n|1"));
  EXPECT_EQ(templateArgumentsIn("<A<int>, 2>"), "A<int>, 2");
  for (const char *Unbracketed : {"", "int", "<int", "<a>, <b>"})
    EXPECT_EQ(templateArgumentsIn(Unbracketed), std::nullopt);
}

} // namespace
} // namespace warplint
