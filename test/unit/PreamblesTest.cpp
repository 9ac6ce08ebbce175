// A preamble that fails to load costs only time, so no report would show it.

#include "warplint/Frontend/Preambles.h"
#include "CompileAlone.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"

#include <gtest/gtest.h>

#include <fstream>

namespace warplint {
namespace {

class PreamblesTest : public testing::TestWithParam<const char *> {};

TEST_P(PreamblesTest, ServeAnEditedFile) {
  llvm::SmallString<128> Made;
  ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("warplint-test", Made));
  const std::string Folder(Made);
  const llvm::scope_exit Remove(
      [&] { std::ignore = llvm::sys::fs::remove_directories(Folder); });
  const Store Disk(Folder + "/cache");
  const CompileRequest Request{.Path = Folder + "/k.cu"};
  std::ofstream(Folder + "/own.h") << "constexpr int Step = 2;\n";
  std::ofstream(Request.Path)
      << GetParam() << "__global__ void one() {}\n"
      << (llvm::StringRef(GetParam()).contains("GUARD") ? "#endif\n" : "");

  Preambles Headers(Disk);
  ASSERT_EQ(llvm::cantFail(compileAlone(Request, &Headers)).Kernels.size(), 1U);
  EXPECT_EQ(Headers.numServed(), 0U);
  for (const std::string &Recipe : Headers.takeWanted())
    buildPreamble(Disk, Recipe);

  std::ofstream(Request.Path, std::ios::app) << "__global__ void two() {}\n";
  EXPECT_EQ(llvm::cantFail(compileAlone(Request, &Headers)).Kernels.size(), 2U);
  EXPECT_EQ(Headers.numServed(), 1U);
  EXPECT_TRUE(Headers.takeWanted().empty());
}

INSTANTIATE_TEST_SUITE_P(
    Beginnings, PreamblesTest,
    testing::Values("", "#include <cstdio>\n#include \"own.h\"\n",
                    "#define EARLY 1\n#include <cstdio>\n",
                    "#if 1\n#include \"own.h\"\n#endif\n",
                    "#ifndef GUARD\n#define GUARD\n#include \"own.h\"\n"));

} // namespace
} // namespace warplint
