// Comments, the configuration and path patterns, and which of them wins.

#include "Project/Config.h"
#include "warplint/Project/Directives.h"
#include "warplint/Project/Launches.h"

#include <gmock/gmock.h>

namespace warplint {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;
using testing::StartsWith;

llvm::Expected<LaunchSettings> comment(std::string Text) {
  return parseDirective({Span::at("k.cu", 3, 14), std::move(Text)},
                        std::vector<std::string_view>{"n", "block", "e.nx"});
}

template <typename T> std::string errorOf(llvm::Expected<T> Result) {
  return Result ? "no error" : toString(Result.takeError());
}

TEST(Directives, ReadsEveryKey) {
  auto Read = comment("block=32x8, 128 grid = 4x2, shared=0x100 n=-3 e.nx=010 "
                      "instantiate=<pair<a, b>, (1 > 0)> args.block=4 // why");
  ASSERT_TRUE(bool(Read)) << errorOf(std::move(Read));
  EXPECT_THAT(Read->Blocks, ElementsAre(Dim3{32, 8}, Dim3{128}));
  EXPECT_EQ(Read->Grid, (Dim3{4, 2}));
  EXPECT_EQ(Read->SharedBytes, 256U);
  EXPECT_THAT(Read->Arguments,
              ElementsAre(Pair("block", 4), Pair("e.nx", 10), Pair("n", -3)));
}

TEST(Directives, MistakesHaveAPlaceAndAHint) {
  const std::string Misspelt = errorOf(comment("n=1 blok=32"));
  EXPECT_THAT(Misspelt, StartsWith("k.cu:3:18: "));
  EXPECT_THAT(Misspelt, HasSubstr("did you mean 'block'"));
  EXPECT_THAT(errorOf(comment("e.nz=1")), HasSubstr("did you mean 'e.nx'"));
  EXPECT_THAT(errorOf(comment("block=32x0")), HasSubstr("not '32x0'"));
  EXPECT_THAT(errorOf(comment("shared=-1")), HasSubstr("number of bytes"));
  EXPECT_THAT(errorOf(comment("n=1.5")), HasSubstr("takes an integer"));
  EXPECT_THAT(errorOf(comment("block 32")), HasSubstr("KEY=VALUE"));
  EXPECT_THAT(errorOf(comment("instantiate=<a")), HasSubstr("angle brackets"));
  EXPECT_THAT(errorOf(comment("instantiate=")), HasSubstr("angle brackets"));
}

KernelDecl launchedAt(std::vector<LaunchSite> Sites) {
  return {.Launches = std::move(Sites)};
}

TEST(Launches, TheStrongestSourceGivesEachField) {
  KernelDecl Kernel = launchedAt({{.Block = Dim3{32},
                                   .Grid = Dim3{9},
                                   .DynamicSharedBytes = 1,
                                   .Arguments = {{"a", 1}, {"b", 1}}}});
  StatedLaunches Stated;
  auto Only = [&] {
    std::vector<Launch> All = resolveLaunches(Kernel, Stated, false);
    EXPECT_EQ(All.size(), 1U);
    return All.at(0);
  };
  auto BlockAndSource = [&] {
    return std::pair(Only().Block.X, Only().Source);
  };
  EXPECT_THAT(BlockAndSource(), Pair(32, LaunchSource::LaunchSite));
  EXPECT_EQ(Only().Grid, Dim3{9});
  // A launch that contradicts the attribute stands, so that it is reported.
  Kernel.RequiredBlock = Dim3{64};
  EXPECT_THAT(BlockAndSource(), Pair(32, LaunchSource::LaunchSite));
  Kernel.Launches[0].Block.reset();
  EXPECT_THAT(BlockAndSource(), Pair(64, LaunchSource::Attribute));
  Stated.Config = {.Blocks = {{96}}, .SharedBytes = 2, .Arguments = {{"b", 2}}};
  EXPECT_THAT(BlockAndSource(), Pair(96, LaunchSource::Config));
  Stated.Comments = {{.Blocks = {{128}}}, {.SharedBytes = 3}};
  EXPECT_THAT(BlockAndSource(), Pair(128, LaunchSource::Comment));
  Stated.OptionBlocks = {{256}};
  EXPECT_THAT(BlockAndSource(), Pair(256, LaunchSource::Option));

  EXPECT_EQ(Only().DynamicSharedBytes, 3U);
  EXPECT_THAT(Only().Arguments, ElementsAre(Pair("a", 1), Pair("b", 2)));
  // A site's grid goes only with the block that it was sized for.
  EXPECT_EQ(Only().Grid, Dim3{9});
  Kernel.Launches[0].Block = Dim3{32};
  EXPECT_FALSE(Only().Grid);
}

TEST(Launches, EqualSitesCountOnceAndUnknownOnesOnlyAlone) {
  const LaunchSite Unknown{.Grid = Dim3{4}, .Arguments = {{"n", 7}}};
  EXPECT_EQ(resolveLaunches(
                launchedAt({{.Where = Span::at("a", 1, 1), .Block = Dim3{64}},
                            {.Where = Span::at("a", 2, 1), .Block = Dim3{64}},
                            {.Block = Dim3{128}},
                            Unknown}),
                {}, false)
                .size(),
            2U);
  const Launch Assumed = resolveLaunches(launchedAt({Unknown}), {}, false)[0];
  EXPECT_EQ(Assumed.Source, LaunchSource::Assumed);
  EXPECT_THAT(Assumed.Arguments, ElementsAre(Pair("n", 7)));
  EXPECT_FALSE(Assumed.Grid);
}

TEST(Launches, DynamicSharedMemoryIsUnknownWithNoLaunch) {
  EXPECT_FALSE(resolveLaunches({}, {}, true)[0].DynamicSharedBytes);
  EXPECT_EQ(resolveLaunches({}, {}, false)[0].DynamicSharedBytes, 0U);
}

TEST(PathPatterns, FollowGitignore) {
  const std::tuple<const char *, const char *, bool> Cases[] = {
      {"*.cu", "/p/a/b.cu", true},
      {"*.cu", "/q/b.cu", false},
      {"/*.cu", "/p/a/b.cu", false},
      {"a/*.cu", "/p/a/b.cu", true},
      {"a/*.cu", "/p/a/c/b.cu", false},
      {"a/*.cu", "/p/c/a/b.cu", false},
      {"a/**/b.cu", "/p/a/b.cu", true},
      {"a/**/b.cu", "/p/a/c/d/b.cu", true},
      {"**/c/*.cu", "/p/a/c/b.cu", true},
      {"a/**", "/p/a/c/b.cu", true},
      {"a/**", "/p/a", false},
      {"c/", "/p/a/c/b.cu", true},
      {"c/", "/p/a/c", false},
      {"./a", "/p/a/b.cu", true},
      {"a", "/p/ab/b.cu", false},
      {"[ab].cu", "/p/b.cu", true}};
  for (const auto &[Pattern, Path, Covered] : Cases)
    EXPECT_EQ((PathPatterns{"/p", {Pattern}}.covers(Path)), Covered)
        << Pattern << " " << Path;
  const PathPatterns AllButOne{"/p", {"*.cu", "!keep.cu"}};
  EXPECT_TRUE(AllButOne.covers("/p/a.cu"));
  EXPECT_FALSE(AllButOne.covers("/p/keep.cu"));
}

TEST(Config, OverridesApplyInOrderToTheirPaths) {
  auto Read = parseConfig(R"(
arch: sm_70
flags: -DA -I inc
rules: {bank-conflict: error}
overrides:
  - paths: [new/]
    arch: [sm_90]
    flags: ["-DT=unsigned int", "-isystem /x"]
    rules:
      bank-conflict: off
)",
                          "/p/.warplint.yaml");
  ASSERT_TRUE(bool(Read)) << errorOf(std::move(Read));
  PathSettings Old = Read->settingsFor("/p/old/a.cu");
  EXPECT_THAT(Old.Flags.Archs, ElementsAre(FlagArch{"sm_70"}));
  EXPECT_EQ(Old.Checks.Severities.at("bank-conflict"), Severity::Error);
  PathSettings New = Read->settingsFor("/p/new/a.cu");
  EXPECT_THAT(New.Flags.Archs, ElementsAre(FlagArch{"sm_90"}));
  EXPECT_THAT(
      New.Flags.Clang,
      ElementsAre("-DA", "-I", "/p/inc", "-DT=unsigned int", "-isystem", "/x"));
  EXPECT_FALSE(New.Checks.Severities.at("bank-conflict"));
}

TEST(Config, MistakesHaveALineAndAHint) {
  const std::tuple<const char *, int, const char *> Cases[] = {
      {"\narhc: sm_80", 2, "did you mean 'arch'"},
      {"arch:\n  - sm_80\n  - sm90x", 3, "sm90x"},
      {"rules:\n  bank-conflicts: off", 2, "did you mean 'bank-conflict'"},
      {"rules:\n  bank-conflict: warn", 2, "did you mean 'warning'"},
      {"rules: [bank-conflict]", 1, "'key: value'"},
      {"thresholds:\n  nonsense: 1", 2, "unknown threshold"},
      {"headers: built-in", 1, "did you mean 'builtin'"},
      {"novel: 1\nversion: 2", 2, "upgrade warplint"},
      {"arch: sm_80\narch: sm_90", 2, "given twice"},
      {"exclude:\n  - *.cu", 2, "needs quotes"},
      {"flags:\n  - -DA\n  - --use-fast-math", 3, "'--use_fast_math'"},
      {"prepend: none.h", 1, "cannot prepend 'none.h'"},
      {"overrides:\n  - flags: -DA", 2, "needs 'paths'"},
      {"kernels:\n  - block: 32", 2, "needs a 'name'"},
      {"kernels:\n  - name: k\n    block: [32, 8]", 3, "32x8"},
      {"kernels:\n  - name: k\n    arguments: {n: x}", 3, "an integer"},
      {"arch: sm_80\n  bad: [", 2, "not valid YAML"},
      {"arch: sm_80\n---\narch: sm_90", 3, "end of the file"}};
  for (const auto &[Text, Line, Hint] : Cases) {
    const std::string Error = errorOf(parseConfig(Text, "/p/c.yaml"));
    EXPECT_THAT(Error, StartsWith("/p/c.yaml:" + std::to_string(Line) + ":"));
    EXPECT_THAT(Error, HasSubstr(Hint));
  }
}

TEST(Config, TakesWhatEditorsSave) {
  for (const char *Text :
       {"# caf\xE9 x: [\r\narch: sm_90\r\n", "---\narch: sm_90\n...\n",
        "rules:\rarch: sm_90", "arch: 'sm_90' # \xC3\xA9"}) {
    auto Read = parseConfig(Text, "/p/c.yaml");
    ASSERT_TRUE(bool(Read)) << errorOf(std::move(Read));
    EXPECT_THAT(Read->Defaults.Flags.Archs, ElementsAre(FlagArch{"sm_90"}));
  }
  EXPECT_EQ(errorOf(parseConfig("# nothing yet\n", "/p/c.yaml")), "no error");
}

} // namespace
} // namespace warplint
