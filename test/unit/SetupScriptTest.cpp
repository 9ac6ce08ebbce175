// What the text of a setup.py decides, and what it leaves open.

#include "Project/SetupScript.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

#include <gmock/gmock.h>

namespace warplint {
namespace {

using python::Word;
using testing::HasSubstr;

/// The flags of each extension. `-DA?` is conditional, and `?` computed.
std::string flagsOf(const std::string &Script) {
  auto Found = python::findExtensions(Script, "/p/setup.py");
  if (!Found)
    return toString(Found.takeError());
  std::vector<std::string> Words;
  for (const python::Extension &Each : *Found) {
    if (!Words.empty())
      Words.emplace_back("|");
    for (const Word &Flag : Each.Flags)
      Words.push_back(Flag.Text + (Flag.Is == Word::Certain ? "" : "?"));
  }
  return llvm::join(Words, " ");
}

/// Those of an extension that is given the list `f` after \p Statements.
std::string listAfter(const std::string &Statements) {
  return flagsOf(
      "f = []\n" + Statements +
      "\nCUDAExtension('e', ['k.cu'], extra_compile_args={'nvcc': f})");
}

std::string repeated(llvm::StringRef Text, size_t Times) {
  return llvm::join(std::vector(Times, Text), "");
}

TEST(SetupScript, FollowsValues) {
  for (const auto &[Statements, Flags] :
       std::initializer_list<std::pair<const char *, const char *>>{
           {"f += ['a']; f.extend(('b',)); f.append('c' 'd')", "a b cd"},
           {"g = f\ng.append('a')\nf = f + ['b']\ng.append('c')", "a b"},
           {"n: int = 8\nf = [f'a{n}', 'b%d' % n, 'c{}'.format(n)]",
            "a8 b8 c8"},
           {"f = [*['a'], *other(), \\\n # b\n r'\\c']", "a ? \\c"},
           {"f = ['-D' + x for x in 'A B C'.split() if x != 'B']", "-DA -DC"},
           {"for a, b in [(1, 2), (3, 4)]:\n  f += [str(b)]", "2 4"},
           {"def g(x, y: str = 'b'):\n  return [x, y]\nf = g('a')", "a b"},
           {"d = dict(k=['a'])\nd['k'] += ['b']\nf = d.get('k')", "a b"},
           {"f = ['a', 'b']\nf.remove('a')", "b"},
           {"f = [str(Path(__file__).parent / 'i')]", "/p/i"},
           {"try:\n  f = ['a']\nexcept E:\n  f = ['b']", "a"},
           {"f = ['a', lambda x: x, 'b'[1:], 'c']", "a ? ? c"},
           {"'''\nf = ['a']\n'''\nclass C:\n  f = ['b']", ""},
       })
    EXPECT_EQ(listAfter(Statements), Flags) << Statements;
}

TEST(SetupScript, DecidesOnlyWhatAPlainBuildWould) {
  for (const auto &[Statements, Flags] :
       std::initializer_list<std::pair<const char *, const char *>>{
           {"if os.getenv('DEBUG', '0') == '1': f += ['a']", ""},
           {"if '--debug' not in sys.argv: f += ['a']", "a"},
           {"f = ['a'] if os.name == 'nt' or torch.version.hip else ['b']",
            "b"},
           {"if v() > 11: f += ['a']\nf += ['b']", "a? b"},
           {"if v(): f = ['a', 'b']\nelse: f = ['a', 'c']", "a b? c?"},
           {"if v(): raise E()\nelse: f += ['a']", "a"},
           {"def g():\n  if v(): return\n  f.append('a')\ng()", "a?"},
           {"for x in ['a', 'b']:\n  f += [x]\n  if v(): break", "a b?"},
           {"for x in v(): f += ['a', x]", "a? ?"},
           {"x = 'a'\nif v(): x = 'b'\nf = [x]", "?"},
       })
    EXPECT_EQ(listAfter(Statements), Flags) << Statements;
}

TEST(SetupScript, TakesTheSideThatBuildsCuda) {
  EXPECT_EQ(flagsOf("m = []\nmake = CppExtension\n"
                    "if has_gpu():\n  make = CUDAExtension\n"
                    "  m += [('WITH_CUDA', None)]\n"
                    "make('e', glob('*.cu'), define_macros=m)"),
            "-DWITH_CUDA");
  // An optional extension is found, and leaves no trace in the others.
  EXPECT_EQ(flagsOf("u = []\nif '--x' in sys.argv:\n  u += ['A']\n"
                    "  CUDAExtension('a', [], undef_macros=u)\n"
                    "CUDAExtension('b', [], undef_macros=u + ['B'])"),
            "-UA | -UB");
}

TEST(SetupScript, SurvivesOddText) {
  EXPECT_EQ(listAfter("x = 'a"), "a string that is never closed on line 2");
  EXPECT_EQ(listAfter("x = (]"), "a bracket that closes nothing on line 2");
  EXPECT_EQ(listAfter("if x:\n    y\n  z"), "wrong indentation on line 4");
  constexpr size_t Many = 20000;
  for (const std::string &Odd :
       {"x = " + repeated("[", Many) + repeated("]", Many),
        "x = 1" + repeated(" + 1", Many), "x = a" + repeated(".b()", Many),
        "x = " + repeated("not ", Many),
        "x = " + repeated("1 if a else ", Many),
        "x = 'a'\n" + repeated("x += x\n", 99),
        std::string("def g(): g(); g()\ng()\nwhile True: pass"),
        std::string("a = []; a.append(a); b = []; b.append(b)\n"
                    "c = a if v() else b\nreturn_ = print >> x, `y`")})
    EXPECT_EQ(listAfter(Odd + "\nf = ['a']"), "a") << Odd.substr(0, 40);
  EXPECT_EQ(listAfter("f = ['a']\n" + repeated("f += f\n", 99)),
            "more work than we follow");
}

/// The remark for `src/k.cu` beside an extension with \p Arguments.
std::string remarkFor(const std::string &Arguments,
                      CompilerFlags *Out = nullptr) {
  llvm::SmallString<128> Root;
  EXPECT_FALSE(llvm::sys::fs::createUniqueDirectory("setup", Root));
  EXPECT_FALSE(llvm::sys::fs::create_directory(Root + "/.git"));
  std::error_code Failure;
  llvm::raw_fd_ostream((Root + "/setup.py").str(), Failure)
      << "CUDAExtension('e', " << Arguments << ")";
  CompilerFlags Flags;
  const std::string Remarks = llvm::join(
      SetupScripts().addFlags((Root + "/src/k.cu").str(), Out ? *Out : Flags),
      "\n");
  EXPECT_FALSE(llvm::sys::fs::remove_directories(Root));
  return Remarks;
}

std::string takenFrom(const std::string &Flags,
                      const std::string &Sources = "['src/k.cu']") {
  const std::string Remark =
      remarkFor(Sources + ", extra_compile_args=[" + Flags + "]");
  return llvm::StringRef(Remark)
      .split("took ")
      .second.take_until([](char C) { return C == ',' || C == ';'; })
      .str();
}

TEST(SetupScript, AppliesToTheFilesThatItMayBuild) {
  EXPECT_EQ(takenFrom("'-DA'", "glob('**/*.cu')"), "-DA");
  EXPECT_EQ(takenFrom("'-DA'", "find_sources()"), "-DA");
  EXPECT_EQ(takenFrom("'-DA'", "glob('*.cu')"), "");
  EXPECT_EQ(takenFrom("'-DA'", "['src/other.cu']"), "");
}

TEST(SetupScript, DropsOnlyTheFlagsThatAreWrong) {
  EXPECT_EQ(takenFrom("'-D', name(), '-DA', '-D1', '--what', '@file', "
                      "'-maxrregcount=x', '-std=c++14', '-arch=sm_1', '-I'"),
            "-DA");
}

TEST(SetupScript, AnalysesFewArchitectures) {
  const auto Of = [](std::initializer_list<const char *> Numbers) {
    std::string Flags;
    for (const char *Each : Numbers)
      Flags += llvm::join_items("", "'-gencode arch=compute_", Each,
                                ",code=sm_", Each, "',");
    return takenFrom(Flags);
  };
  EXPECT_EQ(Of({"80", "90a"}), "-arch=sm_80 -arch=sm_90a");
  EXPECT_EQ(Of({"75", "80", "90"}), "no flag");
  EXPECT_EQ(Of({"120", "90a", "100"}), "-arch=sm_90a");
}

TEST(SetupScript, AddsTorchsMacrosOnlyIfNothingMayLiftThem) {
  const auto Forbids = [](const std::string &Flags) {
    CompilerFlags Out;
    EXPECT_THAT(remarkFor("['src/k.cu'], extra_compile_args=" + Flags, &Out),
                HasSubstr("read ../setup.py"));
    return llvm::is_contained(Out.Clang, "-D__CUDA_NO_HALF_OPERATORS__");
  };
  EXPECT_TRUE(Forbids("['-O3']"));
  EXPECT_FALSE(Forbids("['-U__CUDA_NO_HALF_OPERATORS__'] if v() else []"));
  EXPECT_FALSE(Forbids("['-O3'] + more()"));
}

} // namespace
} // namespace warplint
