// Command lines of nvcc, Clang and hipcc, to the settings that matter.

#include "Project/Architectures.h"
#include "Project/TranslateFlags.h"
#include "warplint/Support/TextFiles.h"

#include "llvm/ADT/StringExtras.h"

#include <gmock/gmock.h>

namespace warplint {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

CompilerFlags command(llvm::StringRef Line) {
  llvm::Expected<CompilerFlags> Flags =
      translateCommand(splitWords(Line), "/no/build");
  if (Flags)
    return *Flags;
  ADD_FAILURE() << toString(Flags.takeError());
  return {};
}

std::string clangFlags(llvm::StringRef Line) {
  return llvm::join(command(Line).Clang, " ");
}

/// "sm_86/80" is sm_86, preprocessed as 80.
std::string archs(llvm::StringRef Line) {
  std::vector<std::string> Remarks;
  std::vector<std::string> Found;
  for (const Architecture &Arch :
       resolveArchitectures(command(Line).Archs, Remarks)) {
    Found.push_back(std::string(Arch.GPU.Name) + "/" +
                    std::to_string(Arch.Capability) + Arch.Suffix);
    llvm::append_range(Remarks, Arch.Remarks);
  }
  return llvm::join(Found, " ") + (Remarks.empty() ? "" : " with a remark");
}

std::string userFlags(llvm::StringRef Line) {
  llvm::Expected<CompilerFlags> Flags =
      translateUserFlags(splitWords(Line), "/no/build");
  return Flags ? llvm::join(Flags->Clang, " ") : toString(Flags.takeError());
}

std::string forClang(llvm::StringRef Line, Language Lang = Language::Cuda) {
  std::vector<std::string> Remarks;
  const std::string Flags =
      llvm::join(command(Line).forClang(Lang, Remarks), " ");
  return Remarks.empty() ? Flags : Flags + "; " + llvm::join(Remarks, "; ");
}

TEST(AllowList, LetsNoPluginOutputOrTargetThrough) {
  EXPECT_EQ(
      forClang("clang -D NAME=k -fplugin=a.so -Xclang -load -Xclang a.so -MD "
               "-MF a.d -O0 -Werror --target=x86_64 --config=a.cfg -B/tools"),
      "-DNAME=k");
}

TEST(AllowList, GivesEachLanguageItsOwn) {
  const char *Line =
      "clang -fwrapv -ftemplate-depth=9 -cl-mad-enable -stdlib=libstdc++";
  EXPECT_EQ(forClang(Line), "-fwrapv -ftemplate-depth=9 -stdlib=libstdc++");
  EXPECT_EQ(forClang(Line, Language::OpenCL), "-fwrapv -cl-mad-enable");
  EXPECT_EQ(forClang("nvcc -fwrapv -Xcompiler -fno-strict-aliasing"), "");
}

TEST(AllowList, NamesALibraryThatIsNotThere) {
  for (const std::string Flag :
       {"--sysroot=/no/a", "--gcc-toolchain=/no/b", "--gcc-install-dir=/no/c"})
    EXPECT_EQ(forClang("clang " + Flag),
              "; " + Flag +
                  " leads to no C++ library on this machine, so it is ignored");
}

TEST(SplitWords, FollowsTheShell) {
  EXPECT_THAT(splitWords(R"(a  "b c" d\ e '\"' -DS=\"x\" "\,\"" "")"),
              ElementsAre("a", "b c", "d e", "\\\"", "-DS=\"x\"", "\\,\"", ""));
  EXPECT_THAT(splitWords("a \\\r\n b\r\n$(c)"), ElementsAre("a", "b", "$(c)"));
  EXPECT_THAT(splitWords("nvcc\u00A0-I/a\u00A0b\u00A0-DX\u00A0k.cu"),
              ElementsAre("nvcc", "-I/a\u00A0b", "-DX", "k.cu"));
}

TEST(CompilerFlags, FoldersAndMacros) {
  const std::pair<const char *, const char *> Cases[] = {
      {"nvcc -Ia,../b", "-I /no/build/a -I /no/b"},
      {"nvcc -I a -I=b", "-I /no/build/a -I /no/build/b"},
      {"nvcc --include-path /a --include-path=/b,/c", "-I /a -I /b -I /c"},
      {"nvcc -isystem=/a -isystem /b --system-include /c",
       "-isystem /a -isystem /b -isystem /c"},
      {"nvcc -DA=1,B --define-macro C=2 -UD", "-DA=1 -DB -DC=2 -UD"},
      {R"(nvcc '-DA=f(1\,2)' '-DS="a,b"')", R"(-DA=f(1,2) -DS="a,b")"},
      {"nvcc --pre-include a.h,b.h", "-include a.h -include b.h"},
      {"nvcc -Xcompiler=-fPIC,-DA -Xcompiler '-DB -I/c'", "-DA -DB -I /c"},
      {"nvcc -Xcompiler -isystem -Xcompiler /a", "-isystem /a"},
      {"nvcc -rdc=true --extended-lambda --default-stream per-thread",
       "-D__CUDACC_RDC__ -D__CUDACC_EXTENDED_LAMBDA__ "
       "-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1"},
      {"nvcc -rdc=false --default-stream legacy", ""},
      {"clang++ -DA=1,B=2 -I/a,b", "-DA=1,B=2 -I /a,b"},
      {"clang++ -Wp,-DA,-UB -Werror -DC", "-DA -UB -DC"},
      {"clang++ -Xarch_host -DH -Xarch_device -DD", "-DD"},
      {"ccache /opt/bin/nvcc -DA,B", "-DA -DB"},
      {"env A=clang sccache nvcc -DA=1,2", "-DA=1 -D2"},
  };
  for (const auto &[Line, Expected] : Cases)
    EXPECT_EQ(clangFlags(Line), Expected) << Line;
}

TEST(CompilerFlags, TheValueOfAnIgnoredOptionIsNoFlag) {
  for (const char *Option :
       {"-ccbin", "-Xcudafe", "-Xfatbin", "-Xptxas", "-Xlinker", "-t", "-o",
        "-Werror", "-MT", "-MF", "-diag-suppress", "--keep-dir"})
    EXPECT_EQ(clangFlags(std::string("nvcc ") + Option + " -DNO -DYES"),
              "-DYES")
        << Option;
}

TEST(CompilerFlags, NothingThatLoadsOrWritesPasses) {
  EXPECT_THAT(
      command("clang++ -fplugin=a.so -fpass-plugin=b.so -Xclang -load -Xclang "
              "c.so --config d.cfg -mllvm -load=e.so -B/f -MD -MF g -o h "
              "-ivfsoverlay i -include-pch j -fmodules -save-temps")
          .Clang,
      IsEmpty());
  EXPECT_THAT(command("nvcc -ccbin a -run -Xcompiler -fplugin=b.so").Clang,
              IsEmpty());
}

TEST(CompilerFlags, Architectures) {
  const std::pair<const char *, const char *> Cases[] = {
      {"nvcc", "sm_80/80"},
      {"nvcc -arch=sm_90a", "sm_90/90a"},
      {"nvcc -arch sm_70 --gpu-architecture=compute_75", "sm_75/75"},
      {"nvcc -arch=compute_80 -code=sm_86,sm_89", "sm_86/80 sm_89/80"},
      {"nvcc --generate-code=arch=compute_90,code=[compute_90,sm_90]",
       "sm_90/90"},
      {R"(nvcc -gencode 'arch=compute_80,code="sm_86,compute_80"')",
       "sm_86/80"},
      {"nvcc -gencode arch=compute_70,code=sm_70 "
       "-gencode=arch=compute_89,code=compute_89",
       "sm_70/70 sm_89/89"},
      {"nvcc -arch=all-major",
       "sm_75/75 sm_80/80 sm_90/90 sm_100/100 sm_110/110 sm_120/120"},
      {"nvcc -arch=native", "sm_80/80 with a remark"},
      {"clang++ --offload-arch=sm_999,sm_90", "sm_90/90 with a remark"},
      {"clang++ --cuda-gpu-arch=sm_70 --cuda-gpu-arch=sm_86 "
       "--no-cuda-gpu-arch=sm_70",
       "sm_86/86"},
  };
  for (const auto &[Line, Expected] : Cases)
    EXPECT_EQ(archs(Line), Expected) << Line;
}

TEST(CompilerFlags, RegisterLimit) {
  for (const char *Line :
       {"nvcc -maxrregcount=40", "nvcc --maxrregcount 40",
        "nvcc -Xptxas -v,-maxrregcount=40", "nvcc -Xptxas '-maxrregcount 40'",
        "nvcc --ptxas-options=--maxrregcount,40",
        "nvcc -Xptxas -maxrregcount -Xptxas 40",
        "clang++ -Xcuda-ptxas --maxrregcount=40"})
    EXPECT_EQ(command(Line).MaxRegisters, 40U) << Line;
  EXPECT_FALSE(command("nvcc -Xptxas -func-maxrregcount=40").MaxRegisters);
}

TEST(CompilerFlags, FastMathAndDebugAreTheDevices) {
  EXPECT_EQ(command("nvcc --use_fast_math").FastMath, true);
  EXPECT_EQ(command("clang++ -ffast-math").FastMath, true);
  EXPECT_FALSE(command("nvcc -Xcompiler -ffast-math -ffast-math").FastMath);
  EXPECT_TRUE(command("nvcc -G").Unoptimised);
  EXPECT_FALSE(command("nvcc -G -dopt on").Unoptimised);
  EXPECT_FALSE(command("nvcc -g").Unoptimised);
}

TEST(CompilerFlags, LanguageStandardAndToolkit) {
  EXPECT_EQ(command("nvcc -x cu a.cpp").Lang, Language::Cuda);
  EXPECT_EQ(command("clang++ -xcuda a.cpp").Lang, Language::Cuda);
  EXPECT_EQ(command("hipcc a.cpp").Lang, Language::Hip);
  EXPECT_FALSE(command("nvcc a.cpp").Lang);
  EXPECT_EQ(command("nvcc --std c++20").Standard, "c++20");
  EXPECT_EQ(command("/opt/cuda/bin/nvcc").Toolkit, "/opt/cuda");
}

TEST(CompilerFlags, AUsersFlagsMayBeInEitherSpelling) {
  EXPECT_EQ(userFlags("-DA=1,B=2 -DSHAPE=1,2 -DP=pair<a,b>"),
            "-DA=1 -DB=2 -DSHAPE=1,2 -DP=pair<a,b>");
  EXPECT_EQ(userFlags("-Wall -Werror -DA -O3 -fPIC -lineinfo -t4"), "-DA");
  EXPECT_THAT(userFlags("--use_fast_mat"),
              HasSubstr("did you mean '--use_fast_math'"));
  EXPECT_THAT(userFlags("-maxregcount=32"),
              HasSubstr("did you mean '-maxrregcount'"));
  EXPECT_THAT(userFlags("-I"), HasSubstr("'-I' needs a value"));
  EXPECT_THAT(userFlags("-maxrregcount=many"), HasSubstr("not 'many'"));
}

} // namespace
} // namespace warplint
