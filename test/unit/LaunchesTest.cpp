// What host code is taken to say about launches, and what it is not.

#include "CompileAlone.h"

#include "warplint/Support/Json.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>

using namespace warplint;

namespace {

std::vector<KernelDecl> kernelsOf(CompileRequest Request) {
  Request.Headers = HeaderMode::Builtin;
  llvm::Expected<CompiledUnit> Unit = compileAlone(Request);
  if (!Unit) {
    ADD_FAILURE() << toString(Unit.takeError());
    return {};
  }
  return Unit->Kernels;
}

std::vector<KernelDecl> kernelsIn(const std::string &Source) {
  return kernelsOf(
      {.Path = "/test/a.cu", .Overlays = {{"/test/a.cu", Source}}});
}

/// "32x8 grid=4 shared=64 n=5", with no grid of 1 and no shared size of 0.
std::string describe(const LaunchSite &Site) {
  std::string Text = Site.Block ? Site.Block->str() : "?";
  if (Site.Grid != Dim3{})
    Text += " grid=" + (Site.Grid ? Site.Grid->str() : "?");
  if (Site.DynamicSharedBytes != 0U)
    Text += " shared=" + (Site.DynamicSharedBytes
                              ? std::to_string(*Site.DynamicSharedBytes)
                              : "?");
  for (const auto &[Name, Number] : Site.Arguments)
    Text += " " + Name + "=" + std::to_string(Number);
  return Text;
}

/// Each launched kernel's sites in sorted order, kernel by kernel.
std::string sitesIn(const std::string &Source) {
  std::vector<std::string> Kernels;
  for (const KernelDecl &Kernel : kernelsIn(Source)) {
    std::vector<std::string> Sites;
    Sites.reserve(Kernel.Launches.size());
    for (const LaunchSite &Site : Kernel.Launches)
      Sites.push_back(describe(Site));
    llvm::sort(Sites);
    if (!Sites.empty())
      Kernels.push_back(llvm::join(Sites, "; "));
  }
  return llvm::join(Kernels, " | ");
}

struct Case {
  const char *Body;
  const char *Sites;
  const char *Before = "";
};

void check(std::initializer_list<Case> Cases) {
  for (const Case &C : Cases)
    EXPECT_EQ(sitesIn(std::string(R"(
      __global__ void k() {}
      __global__ void kn(int n) {}
      int input();
      void change(int *);
      void changeRef(int &);
      void look(const int *, const int &);
    )") + C.Before + "\nint main(int argc, char **argv) {\n" +
                      C.Body + "\n}\n"),
              C.Sites)
        << C.Before << "\n"
        << C.Body;
}

TEST(Launches, FollowsVariablesAndArithmetic) {
  check({
      {"k<<<4, 128, 64>>>();", "128 grid=4 shared=64"},
      {"int b = 64; b *= 2; ++b; b--; k<<<1, b>>>();", "128"},
      {"dim3 b; b.x = 32; b.y = 4; k<<<1, b>>>(); b = dim3(8, 8, 2); "
       "k<<<1, b>>>();",
       "32x4; 8x8x2"},
      {"dim3 b = {8, 8}; kn<<<1, b, b.x * b.y * sizeof(double)>>>(-3);",
       "8x8 shared=512 n=-3"},
      {"int n = 1000; k<<<ceil(n / 256.f), min(n, 256)>>>();", "256 grid=4"},
      {"k<<<1, (unsigned char)288>>>();", "32"},
      {"int z = 0; k<<<1, 64 / z>>>();", "?"},
      {"k<<<input(), 64, input()>>>();", "64 grid=? shared=?"},
      {"int b = 32, *p = &b, &r = b; *p += 16; r += 16; k<<<1, b>>>();", "64"},
      {"int s[2] = {32, 64}; s[1] = 96; k<<<s[0], s[1]>>>();", "96 grid=32"},
      {"k<<<up(1000, 128), std::max(128, 64)>>>();", "128 grid=8",
       "#include <algorithm>\nint up(int a, int b) { return (a + b - 1) / b; "
       "}"},
      {"int b = 1; while (b < 100) b <<= 1; k<<<1, b>>>();", "128"},
      {"int b; pick(1000, b); k<<<1, b>>>();", "256",
       "void pick(int n, int &b) { if (n < 64) { b = 32; return; } b = 256; }"},
  });
}

TEST(Launches, KeepsAlternativesTogether) {
  check({
      {"int x = 16, y = 16; if (argc) { x = 32; y = 8; } "
       "k<<<1, dim3(x, y), x>>>();",
       "16x16 shared=16; 32x8 shared=32"},
      {"int f = input(); int x = f ? 32 : 16; int y = !f ? 16 : 8; "
       "k<<<1, dim3(x, y)>>>();",
       "16x16; 32x8"},
      {"int b = 256; if (argc > 1) b = input(); k<<<1, b>>>();", "256; ?"},
      {"int n = 256; if (argc > 1) n = input(); kn<<<n, 32>>>(n);",
       "32 grid=?"},
      {"int b = 32; switch (argc) { case 1: b = 64; case 2: b *= 2; break; "
       "default: b = 96; } k<<<1, b>>>();",
       "128; 64; 96"},
      {"switch (argc) { case 64: t<64><<<1, argc>>>(); break; "
       "case 128: t<128><<<1, argc>>>(); }",
       "64 | 128", "template <int> __global__ void t() {}"},
      {"if (argc == 1) input(); k<<<1, argc>>>();", "?"},
      {"for (int b = 32; b <= 128; b *= 2) k<<<1, b>>>();", "128; 32; 64"},
      {"int s[] = {32, 64}; for (int b : s) k<<<1, b>>>();", "32; 64"},
      {"for (int b : {32, 64}) k<<<1, b>>>();", "32; 64",
       "#include <initializer_list>"},
      {"int s[] = {32, 64}; k<<<1, s[argc]>>>();", "32; 64"},
      {"int b; if (argc) b = 64; else exit(1); k<<<1, b>>>();", "64"},
      {"k<<<1, find(argc)>>>();", "32; 64",
       "int find(int n) { for (int i = 0; i < n; ++i) if (input()) return 32; "
       "return 64; }"},
      {"kn<<<1, 32>>>(1); kn<<<1, 32>>>(2); kn<<<1, 32>>>(2);",
       "32 n=1; 32 n=2"},
      {"for (int i = 0; i < 9; ++i) kn<<<2, 32>>>(i);", "32 grid=2"},
      {"for (int i = 0; i < argc; ++i) kn<<<2, 32>>>(i);", "32 grid=2"},
  });
}

TEST(Launches, FollowsCalls) {
  check({
      {"run(64); run(128);", "128; 64", "void run(int b) { k<<<1, b>>>(); }"},
      {"", "32 grid=?; ?",
       "void run(int b) { k<<<1, b>>>(); k<<<b, 32>>>(); }"},
      {"run(5); run(argc);", "32", "void run(int n) { kn<<<1, 32>>>(n); }"},
      {"run(5); keep(run);", "32",
       "void keep(void (*)(int)); void run(int n) { kn<<<1, 32>>>(n); }"},
      {"bench(run, 64);", "64",
       "void bench(void (*f)(int), int b) { f(b); } "
       "void run(int b) { k<<<1, b>>>(); }"},
      {"run(k, 64); fixed<k>();", "64; 96",
       "void run(void (*f)(), int b) { f<<<1, b>>>(); } "
       "template <void (*F)()> void fixed() { F<<<1, 96>>>(); }"},
      {"auto f = k; int b = 32; if (argc) { f = j; b = 64; } f<<<1, b>>>();",
       "32 | 64", "__global__ void j() {}"},
      {"int b = 32; auto r = [&] { k<<<1, b>>>(); }; "
       "auto c = [=](auto m) { k<<<1, b * m>>>(); }; b = 64; r(); c(3);",
       "64; 96"},
      {"dim3 b(32, 2); later([&] { k<<<1, b>>>(); });", "32x2",
       "template <class F> void later(F);"},
      {"Plan p(4); p.grow(); p.run();", "32x8",
       "struct Base { int x = 32; }; struct Plan : Base { int y; "
       "Plan(int y) : y(y) {} void grow() { y *= 2; } "
       "void run() const { k<<<1, dim3(x, y)>>>(); } };"},
      {"run(0);", "32 | 64",
       "__global__ void j() {} void run(int v) { if (v == 0) k<<<1, 32>>>(); "
       "else j<<<1, 64>>>(); }"},
      {"", "64", "__global__ void parent() { int b = 64; k<<<1, b>>>(); }"},
      {"down(argc);", "32",
       "void down(int n) { kn<<<1, 32>>>(n); if (n) { down(n - 1); "
       "down(n - 2); } }"},
  });
}

TEST(Launches, NamesArgumentsAsTheDefinitionDoes) {
  check({
      {"S s{nullptr, {3, 4}, true}; cudaMalloc(&s.p, 8); int n = 7; "
       "printf(\"%d\", n); j<<<1, 32>>>(s, n, B);",
       "32 count=7 mode=1 shape.dims[0]=3 shape.dims[1]=4 shape.on=1",
       "struct S { float *p; int dims[2]; bool on; }; enum E { A, B }; "
       "__global__ void j(S a, long b, E c); "
       "__global__ void j(S shape, long count, E mode) {}"},
  });
}

TEST(Launches, ReadsTheRuntimeCalls) {
  check({
      {"int n = 1; void *a[] = {&n}; n = 5; "
       "cudaLaunchKernel((void *)kn, 2, dim3(8, 8), a, 16, 0); "
       "cudaLaunchCooperativeKernel(kn, 1, 32, a);",
       "32 n=5; 8x8 grid=2 shared=16 n=5"},
      {"cudaLaunchConfig_t c = {0}; c.gridDim = 3; c.blockDim = dim3(32, 2); "
       "long n = 9; cudaLaunchKernelEx(&c, kn, n); c.dynamicSmemBytes = 8; "
       "int m = 4; void *a[] = {&m}; cudaLaunchKernelExC(&c, (void *)kn, a);",
       "32x2 grid=3 n=9; 32x2 grid=3 shared=8 n=4"},
      {"cudaKernelNodeParams p; memset(&p, 0, sizeof p); p.func = (void *)kn; "
       "p.gridDim = 1; p.blockDim = 96; int n = 2; void *a[] = {&n}; "
       "p.kernelParams = a; cudaGraphNode_t node; "
       "cudaGraphAddKernelNode(&node, nullptr, nullptr, 0, &p);",
       "96 n=2"},
  });
}

TEST(Launches, DistrustsWhatMayHaveChanged) {
  check({
      {"int b = 64; change(&b); k<<<1, b>>>();", "?"},
      {"int b = 64; changeRef(b); k<<<1, b>>>();", "?"},
      {"int b = 64; look(&b, b); k<<<1, b>>>();", "64"},
      {"int b = 64; k<<<1, b>>>(); change(&b);", "64"},
      {"int b; change(&b); b = 64; input(); k<<<1, b>>>();", "?"},
      {"int b = 64; const H h{&b}; use(h); k<<<1, b>>>();", "?",
       "struct H { int *p; }; void use(const H &);"},
      {"int b = 64; p = &b; input(); k<<<1, b>>>();", "?", "int *p;"},
      {"int b = 64; *(char *)&b = 1; k<<<1, b>>>();", "?"},
      {"int b = 64; *(int *)(long)&b = 1; k<<<1, b>>>();", "?"},
      {"int b = 64; while (input()) b += 32; k<<<1, b>>>();", "?"},
      {"int a = 64, b = 64; while (input()) { b = a; ++a; } k<<<1, b>>>();",
       "?"},
      {"int b = 64, s = 0; while (input()) s += b; k<<<1, b>>>();", "64"},
      {"int n = 1; for (int i = 0; i < 1000; ++i) if (i == 900) n = 2; "
       "kn<<<1, 32>>>(n);",
       "32"},
      {"int b = 64; later([&] { b = 1; }); k<<<1, b>>>();", "?",
       "template <class F> void later(F);"},
      {"k<<<1, g>>>();", "64", "int g = 64; int twice() { return 2 * g; }"},
      {"k<<<1, g>>>();", "?", "int g = 64; void set() { g = 1; }"},
      {"k<<<1, g>>>();", "?", "int g = 64; int *p = &g;"},
      {"k<<<1, g>>>();", "?", "extern int g;"},
      {"static int b = 32; k<<<1, b>>>(); b *= 2;", "?"},
      {"volatile int b = 64; k<<<1, b>>>();", "?"},
      {"int b = 64; asm(\"\" : \"+r\"(b)); k<<<1, b>>>();", "?"},
      {"int n = 1; again: kn<<<1, 32>>>(n); if (++n < argc) goto again;", "32"},
      {"int b = 32; if (argc) goto go; b = 64; go: k<<<1, b>>>();", "32; 64"},
      {"int n = 1; try { input(); n = 2; } catch (...) {} kn<<<1, 32>>>(n);",
       "32"},
      {"int n = 1; try { input(); } catch (...) {} kn<<<1, 32>>>(n);",
       "32 n=1"},
      {"int b = 64; { Guard g{&b}; } k<<<1, b>>>();", "?",
       "struct Guard { int *p; ~Guard() { *p = 1; } };"},
      {"U u; u.a = 64; u.b = 1; k<<<1, u.a>>>();", "?",
       "union U { int a, b; };"},
  });
}

TEST(Launches, SurvivesBrokenHostCode) {
  check({
      {"int b = 64; missing(); k<<<1, b>>>();", "64"},
      {"int b = 64; missing(b); k<<<1, b>>>();", "?"},
      {"int b = 64; Missing m(&b); k<<<1, b>>>();", "?"},
      {"int b = 64; for (Missing m : all) b = 1; k<<<1, b>>>();", "?"},
      {"int b = 64; k<<<1, b>>>(); Missing m(&b);", "64"},
      {"k<<<1, g>>>();", "?", "int g = 64; void f() { Missing m(&g); }"},
      {"int b = 64; kn<<<2, b>>>(missing); k<<<1, b>>>();", "64 | 64 grid=2"},
      {"Missing m; dim3 b(8, 8); kn<<<2, b>>>(m.size());", "8x8 grid=2"},
      {"int b = 64; kn<<<1, b, 0, at::stream()>>>(3);", "64 n=3"},
      {"int b = 64; kn<<<missing, b>>>(3);", "64 grid=? n=3"},
      {"int y = 4; dim3 g(3); kn<<<g.x + 1, dim3(W * 2, y), 8>>>(missing);",
       "32x4 grid=4 shared=8", "#define W (8 + 8)"},
      {"int b = 64; { int b = 32; } kn<<<1, b, 0, missing>>>(b);", "64 n=64"},
      {"int b = 64; kn<<<1, b << 1>>>(missing);", "128"},

      {"run<96>();", "96",
       "template <int B> void run() { kn<<<1, B>>>(missing); }"},
      {"int b = 64; missing();\n#ifdef OFF\nb = 1;\n#endif\nk<<<1, b>>>();",
       "64"},
      {"int b = 64;\n#ifndef OFF\nMissing m(&b);\n#endif\nk<<<1, b>>>();", "?"},
      {"t<64><<<1, 64>>>(missing); t<32><<<1, 32>>>(1);", "32 n=1 | 64",
       "template <int> __global__ void t(int n) {}"},
      {"run(missing, 64);", "?", "void run(int n, int b) { kn<<<1, b>>>(n); }"},
      {"k<<<1, 32, sizeof(T)>>>();", "32 shared=?", "typedef Missing T;"},
  });
}

TEST(Launches, BoundsItsWork) {
  std::string Calls;
  for (int I = 1; I <= 20; ++I) {
    const std::string Inner = "f" + std::to_string(I - 1) + "(n); ";
    Calls += llvm::formatv("void f{0}(int n) {{ {1}{1}{1} }\n", I, Inner);
  }
  Calls += "int main() { f20(1); f0(2); }";
  const std::string Start = "__global__ void k(int n) {} void f0(int n) ";
  EXPECT_EQ(sitesIn(Start + "{ k<<<n, 64>>>(n); }" + Calls), "64 grid=?");
  EXPECT_EQ(sitesIn(Start + "{ k<<<1, 64>>>(n); }" + Calls), "64");
}

TEST(Launches, IsNotSwampedByErrorChecks) {
  std::string Source =
      "__global__ void k(int n) {} int input();\nint main(int argc, char **) { "
      "int n = 7; for (int i = 0; i < 20; ++i) switch (argc) {\n";
  for (int I = 0; I < 40; ++I)
    Source += "case " + std::to_string(I) +
              ": if (input()) exit(1); if (input()) return 1; while (input()) "
              "{} break;\n";
  EXPECT_EQ(sitesIn(Source + "} n += 1; k<<<1, 64>>>(n); }"), "64 n=8");
}

Dim3 dim3Of(const Json &Extents) {
  return {Extents[0], Extents[1], Extents[2]};
}

TEST(Launches, MatchesTheMeasuredRuns) {
  const char *Truth = std::getenv("WARPLINT_TRUTH");
  ASSERT_TRUE(Truth) << "WARPLINT_TRUTH must name test/truth";
  unsigned NumKernels = 0;
  std::error_code Failure;
  for (llvm::sys::fs::directory_iterator
           File(std::string(Truth) + "/kernels", Failure),
       End;
       File != End; File.increment(Failure)) {
    llvm::SmallString<128> Path(File->path());
    if (!Path.ends_with(".json"))
      continue;
    const Json Measured =
        Json::parse((*llvm::MemoryBuffer::getFile(Path))->getBuffer());
    llvm::sys::path::replace_extension(Path, "cu");
    ASSERT_FALSE(llvm::sys::fs::make_absolute(Path));
    const std::vector<KernelDecl> Kernels =
        kernelsOf({.Path = Path.str().str(), .Capability = 90});
    for (const Json &Run : Measured.at("kernels")) {
      std::vector<std::string> Found;
      for (const KernelDecl &Kernel : Kernels)
        if (Kernel.Name == Run.value("name", ""))
          for (LaunchSite Site : Kernel.Launches) {
            Site.Arguments.clear();
            Found.push_back(describe(Site));
          }
      EXPECT_THAT(Found, testing::Contains(describe(
                             {.Block = dim3Of(Run.at("block")),
                              .Grid = dim3Of(Run.at("grid")),
                              .DynamicSharedBytes =
                                  integerAt(Run, {"dynamic_shared_bytes"})})))
          << Run.at("name");
      ++NumKernels;
    }
  }
  EXPECT_GE(NumKernels, 48U);
}

} // namespace
