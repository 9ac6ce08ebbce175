// Source text to kernels and IR, and what errors in it cost.

#include "CompileAlone.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

#include <gmock/gmock.h>

using namespace llvm;
using testing::ElementsAre;
using testing::HasSubstr;

namespace warplint {
namespace {

CompileRequest requestFor(const std::string &Source,
                          Language Lang = Language::Cuda) {
  const std::string Path = Lang == Language::OpenCL ? "/src/a.cl" : "/src/a.cu";
  return {.Path = Path,
          .Lang = Lang,
          .Headers = HeaderMode::Builtin,
          .Overlays = {{Path, Source}}};
}

/// Also checks that just the kernels that compile have valid IR.
CompiledUnit build(const CompileRequest &Request) {
  Expected<CompiledUnit> Unit = compileAlone(Request);
  if (!Unit) {
    ADD_FAILURE() << toString(Unit.takeError());
    return {};
  }
  EXPECT_FALSE(verifyModule(*Unit->Module, &errs()));
  for (const KernelDecl &Kernel : Unit->Kernels) {
    const Function *Code = Unit->Module->getFunction(Kernel.Mangled);
    EXPECT_EQ(Code && !Code->isDeclaration(), Kernel.State <= Status::Partial)
        << Kernel.Signature;
  }
  return std::move(*Unit);
}

CompiledUnit build(const std::string &Source, Language Lang = Language::Cuda) {
  return build(requestFor(Source, Lang));
}

std::string errorOf(const CompileRequest &Request) {
  Expected<CompiledUnit> Unit = compileAlone(Request);
  return Unit ? "no error" : toString(Unit.takeError());
}

/// "ok: k<int> ok, j failed": the file's state, then each kernel's.
std::string statesOf(const CompiledUnit &Unit) {
  SmallVector<std::string> Kernels;
  for (const KernelDecl &Kernel : Unit.Kernels)
    Kernels.push_back(StringRef(Kernel.Signature).rsplit('(').first.str() +
                      " " + std::string(nameOf(Kernel.State)));
  return std::string(nameOf(Unit.State)) + ": " + join(Kernels, ", ");
}

std::vector<std::string> rulesOf(const CompiledUnit &Unit) {
  std::vector<std::string> Rules;
  Rules.reserve(Unit.Problems.size());
  for (const Finding &Problem : Unit.Problems)
    Rules.push_back(Problem.Rule);
  return Rules;
}

std::string irOf(const CompiledUnit &Unit) {
  std::string Text;
  raw_string_ostream Out(Text);
  if (Unit.Module)
    Out << *Unit.Module;
  return Text;
}

/// "file:line:column" of each store of a constant.
std::vector<std::string> constantStores(const CompiledUnit &Unit) {
  std::vector<std::string> Places;
  for (const Function &Code : *Unit.Module)
    for (const Instruction &Step : instructions(Code))
      if (isa<StoreInst>(Step) && isa<ConstantInt>(Step.getOperand(0))) {
        const DILocation &Loc = *Step.getDebugLoc();
        Places.push_back((Loc.getFilename() + ":" + Twine(Loc.getLine()) + ":" +
                          Twine(Loc.getColumn()) +
                          (Loc.getInlinedAt() ? " inlined" : ""))
                             .str());
      }
  return Places;
}

struct Case {
  const char *Source;
  const char *States;
};

void expectStates(std::initializer_list<Case> Cases,
                  Language Lang = Language::Cuda) {
  for (const Case &Row : Cases) {
    const CompiledUnit Unit = build(Row.Source, Lang);
    EXPECT_EQ(statesOf(Unit), Row.States) << Row.Source << "\n" << Unit.Error;
  }
}

TEST(FrontendKernels, EveryKindIsEmitted) {
  const CompiledUnit Unit = build(R"(
    static __global__ void a() {}
    namespace { __global__ void b() {} }
    inline __global__ void c() {}
    extern "C" __global__ void d(const float *) {}
    __global__ void onlyDeclared();
    namespace n { template <class T, int N> __global__ void t(T *) {} }
    template __global__ void n::t<float, 1>(float *);
    template <> __global__ void n::t<char, 3>(char *) {}
    __device__ void unreached() {}
    void host(int *p) { n::t<int, 2><<<1, 1>>>(p); })");
  EXPECT_EQ(statesOf(Unit),
            "ok: a ok, (anonymous namespace)::b ok, c ok, d ok, "
            "n::t<float, 1> ok, n::t<int, 2> ok, n::t<char, 3> ok");
  EXPECT_THAT(irOf(Unit), testing::Not(HasSubstr("unreached")));
}

TEST(FrontendKernels, AllThatIsCalledIsDefined) {
  const CompiledUnit Unit = build(R"(
    __device__ int seed() { return 1; }
    struct Base { __device__ ~Base() {} __device__ virtual int f() { return 1; } };
    struct Member { int v = seed(); __device__ ~Member() { v = 0; } };
    struct Derived : Base { Member m[2]; __device__ int f() override { return 2; } };
    __device__ int pointee(int x = seed()) { return x; }
    __device__ int (*table)(int) = pointee;
    template <class F> __global__ void k(F f, int *p) {
      Derived d; Base *b = &d;
      auto generic = [](auto x) { return x + pointee(); };
      int (*plain)() = [] { return 4; };
      *p = b->f() + generic(1) + table(2) + f() + plain();
    }
    void host() { k<<<1, 1>>>([] __device__() { return seed(); }, nullptr); })");
  ASSERT_EQ(Unit.Kernels.size(), 1U);
  for (const Function &Code : *Unit.Module)
    EXPECT_TRUE(Code.isIntrinsic() || !Code.isDeclaration())
        << Code.getName().str();
}

TEST(FrontendKernels, AcceptsWhatNvccDoes) {
  for (const char *Source : {
           "__global__ void k(int *p) { register int i = 1; char c{*p}; }",
           "__device__ int f(int, ...) { return 0; }"
           "__global__ void k() { f(1, 2); }",
           "constexpr int f(int x) { return x; }"
           "__global__ void k(int *p) { *p = f(*p); }",
           "struct S { int a[4]; }; __managed__ int m;"
           "__global__ void k(const __grid_constant__ S s) { m = s.a[1]; }",
           "__global__ void k(int n) { if (n) k<<<1, 32>>>(n - 1); }",
           "void host() { int x; asm(\"cpuid\" : \"=a\"(x) :: \"ebx\"); }"
           "__global__ void k() {}",
           "__global__ void k(int *p) {"
           "  asm(\"{ .reg .b32 %r9; mov.u32 %0, %laneid; }\" : \"=r\"(*p)); }",
           "__global__ void k(int *p) {"
           "  asm(\"st.u32 [%0], %1;\" :: \"l\"(p) \"r\"(1) \"r\"(2)); }",
           "__global__ void k(float *p) {"
           "  *p = std::numeric_limits<float>::max(); }",
       }) {
    const CompiledUnit Unit = build(Source);
    EXPECT_EQ(statesOf(Unit), "ok: k ok") << Source << "\n" << Unit.Error;
    EXPECT_THAT(rulesOf(Unit), ElementsAre()) << Source;
  }
}

TEST(FrontendKernels, SharedObjectsIgnoreTheirConstructors) {
  const CompiledUnit Unit = build(R"(
    struct Counter { int n; __device__ Counter() : n(7) {} };
    template <int N> __global__ void k(int *p) {
      __shared__ Counter counters[N];
      *p = counters[threadIdx.x].n;
    }
    template __global__ void k<4>(int *);)");
  EXPECT_EQ(statesOf(Unit), "ok: k<4> ok");
  EXPECT_THAT(irOf(Unit),
              HasSubstr("addrspace(3) global [4 x %struct.Counter] undef"));
  EXPECT_THAT(irOf(Unit), testing::Not(HasSubstr("store i32 7")));
}

TEST(FrontendKernels, ArchMacrosAreTheModelledTargets) {
  CompileRequest Request = requestFor(R"(
    #if __CUDA_ARCH__ == 130
    __global__ void old() {}
    #elif __CUDA_ARCH__ == 900 && defined(__CUDA_ARCH_FEAT_SM90_ALL)
    __global__ void specific() {}
    #endif)");
  Request.Capability = 13;
  EXPECT_EQ(statesOf(build(Request)), "ok: old ok");
  Request.Capability = 90;
  EXPECT_EQ(statesOf(build(Request)), "ok: ");
  Request.ArchSuffix = "a";
  EXPECT_EQ(statesOf(build(Request)), "ok: specific ok");
}

TEST(FrontendKernels, ParametersAndAttributes) {
  const CompiledUnit Unit = build(R"(
    struct Base { char tag; };
    struct Shape : Base { int dims[2]; float big[100]; };
    template <int N> __global__ void __launch_bounds__(N * 2, 3)
    k(float *p, Shape s) {}
    template __global__ void k<64>(float *, Shape);
    template <int N> __global__ void __maxnreg__(N) j() {}
    template __global__ void j<40>();)");
  ASSERT_EQ(statesOf(Unit), "ok: k<64> ok, j<40> ok");
  std::vector<std::string> Slots;
  for (const ParameterSlot &Slot : Unit.Kernels[0].Parameters)
    Slots.push_back((Slot.Name + " " + Twine(Slot.ParameterIndex) + " " +
                     Twine(Slot.OffsetBytes) + " " + Twine(Slot.SizeBytes))
                        .str());
  EXPECT_THAT(Slots, ElementsAre("p 0 0 8", "s.tag 1 0 1", "s.dims[0] 1 4 4",
                                 "s.dims[1] 1 8 4"));
  EXPECT_EQ(Unit.Kernels[0].MaxThreadsPerBlock, 128U);
  EXPECT_EQ(Unit.Kernels[0].MinBlocksPerSM, 3U);
  EXPECT_EQ(Unit.Kernels[1].MaxRegisters, 40U);
}

TEST(FrontendKernels, DirectivesAreThoseDirectlyAbove) {
  const CompiledUnit Unit = build("// warplint: apart\n"
                                  "\n"
                                  "/* warplint: one */\r\n"
                                  "// Prose that mentions warplint: no.\n"
                                  "  // warplint: two \r\n"
                                  "extern \"C\"\n"
                                  "__global__ void k() {} // warplint: after\n"
                                  "__global__ void j() {}\n");
  ASSERT_EQ(Unit.Kernels.size(), 2U);
  const std::vector<Directive> &Found = Unit.Kernels[0].Directives;
  ASSERT_EQ(Found.size(), 2U);
  EXPECT_EQ(Found[0].Text, "one");
  EXPECT_EQ(Found[1].Text, "two");
  EXPECT_EQ(Found[1].Where, (Span{"/src/a.cu", 5, 16, 5, 19}));
  EXPECT_TRUE(Unit.Kernels[1].Directives.empty());
}

TEST(FrontendTemplates, CommentsAndRequestsInstantiate) {
  CompileRequest Request = requestFor(R"(
    namespace n {
    template <class> struct Box {};
    // warplint: block=32 instantiate=<Box<int>, (3 > 2)> instantiate=<char, 2>
    template <class T, int N> __global__ void k(T *) {}
    template <class Real, int... Sizes> __global__ void j() {}
    })");
  const CompiledUnit Unit = build(Request);
  ASSERT_EQ(statesOf(Unit),
            "ok: n::k<n::Box<int>, 1> ok, n::k<char, 2> ok, n::j skipped");
  EXPECT_THAT(Unit.Kernels[2].Reason,
              HasSubstr("// warplint: instantiate=<Real, Sizes...>"));
  Request.Instantiations = {{"j", "float"}, {"absent", "1"}};
  EXPECT_THAT(statesOf(build(Request)), testing::EndsWith("n::j<float> ok"));
}

TEST(FrontendTemplates, AWrongCommentIsAnErrorThere) {
  const CompiledUnit Unit = build("// warplint: instantiate=<flaot>\n"
                                  "template <class T> __global__ void k() {}");
  EXPECT_EQ(statesOf(Unit), "failed: k<flaot> failed");
  ASSERT_THAT(rulesOf(Unit), ElementsAre("compile-error"));
  EXPECT_EQ(Unit.Problems[0].Where.Line, 1U);
}

TEST(FrontendIR, CastsGiveTheirAlignment) {
  const CompiledUnit Unit = build(R"(
    struct Loose { float x[4]; };
    __global__ void k(float *in, int i) {
      __shared__ float tile[128];
      *(float4 *)&tile[i] = *reinterpret_cast<float4 *>(&in[i]);
      reinterpret_cast<float2 &>(tile[i]) = (float2 &)in[i];
      ((int4 *)tile)[i] = ((int4 *)(void *)in)[i];
      *(Loose *)&tile[i] = *(Loose *)&in[i];
    })");
  std::vector<uint64_t> Alignments;
  for (const Function &Code : *Unit.Module)
    for (const Instruction &Step : instructions(Code))
      if (const auto *Copy = dyn_cast<MemCpyInst>(&Step)) {
        Alignments.push_back(Copy->getDestAlign()->value());
        Alignments.push_back(Copy->getSourceAlign()->value());
      }
  EXPECT_THAT(Alignments, ElementsAre(16, 16, 8, 8, 16, 16, 4, 4));
}

TEST(FrontendIR, LocationsArePhysicalAndAbsolute) {
  CompileRequest Request =
      requestFor("\xEF\xBB\xBF__global__ void k(int *p) { *p = 1; }\n"
                 "#line 90 \"other.cu\"\n"
                 "__global__ void j(int *p) { *p = 1; }\n"
                 "#include \"../src/./b.cuh\"");
  Request.Overlays["/src/b.cuh"] = "__global__ void b(int *p) { *p = 1; }";
  const CompiledUnit Unit = build(Request);
  EXPECT_THAT(
      constantStores(Unit),
      ElementsAre("/src/a.cu:1:32", "/src/a.cu:3:32", "/src/b.cuh:1:32"));
  EXPECT_THAT(Unit.Facts.UserFiles, ElementsAre("/src/a.cu", "/src/b.cuh"));
}

TEST(FrontendErrors, HostErrorsCostOneNote) {
  const CompiledUnit Unit = build(R"(
    #include <mpi.h>
    struct Grid { int n; void send() { MPI_Send(n); } };
    __device__ void unused() { nonsense; }
    __global__ void k(Grid g, int *p) { *p = g.n; }
    int main() { MPI_Comm c; MPI_Init(0, 0) })");
  EXPECT_EQ(statesOf(Unit), "ok: k ok");
  EXPECT_THAT(rulesOf(Unit), ElementsAre("host-code"));
}

TEST(FrontendErrors, ABrokenKernelSparesTheOthers) {
  expectStates({
      {"__global__ void k(int *p) { *p = ; } __global__ void j() {}",
       "failed: k failed, j ok"},
      {"__device__ int f() { return x; }"
       "__global__ void k() { f(); } __global__ void j() {}",
       "failed: k failed, j ok"},
      {"struct S { missing_t m; int n; };"
       "__global__ void k(S *s) { s->n = 1; } __global__ void j() {}",
       "failed: k failed, j ok"},
      {"typedef missing_t real;"
       "__global__ void k(real *p) { *p = 1; } __global__ void j() {}",
       "failed: k failed, j ok"},
      {"const int N = MISSING; enum { M = MISSING };"
       "__global__ void k() { __shared__ int a[N]; }"
       "__global__ void j(int *p) { *p = M; }",
       "failed: k failed, j failed"},
      {"template <int N> struct S { static constexpr int size = ; };"
       "__global__ void k(int *p) { *p = S<1>::size; }",
       "failed: k failed"},
      {"void host(); __global__ void k() { host(); }", "failed: k failed"},
      {"int host; __host__ __device__ void both() { host = 1; }"
       "__global__ void k() { both(); } __global__ void j() {}",
       "failed: k failed, j ok"},
      {"__global__ void k() {\n#include \"body.inc\"\n}", "failed: k failed"},
      {"__global__ void k() { asm(\"mov.u32 %3, %laneid;\" ::); }",
       "failed: k failed"},
      {"template <int N> __global__ void k() { static_assert(N > 1); }"
       "void host() { k<1><<<1, 1>>>(); k<2><<<1, 1>>>(); }",
       "failed: k<1> failed, k<2> ok"},
      {"template <int N> struct S { static_assert(N > 1); };"
       "template <int N> __global__ void k() { S<N> s; }"
       "void host() { k<1><<<1, 1>>>(); k<2><<<1, 1>>>(); }",
       "failed: k<1> failed, k<2> ok"},
      {"__launch_bounds__(MISSING) __global__ void k() {}", "failed: k failed"},
      {"typedef int row[MISSING]; struct S { int a[MISSING]; };"
       "__global__ void k(row *r) {} __global__ void j(S s) {}",
       "failed: k failed, j failed"},
      {"template <class T> __global__ void k() { missing; }",
       "failed: k failed"},
      {"#define BOTH(n) __global__ void n() {} void run() { missing; "
       "}\nBOTH(k)",
       "ok: k ok"},
      // Only code generation finds this one.
      {"__global__ void i(int *p) { *p = __nvvm_redux_sync_fmin(1.f, 1); }"
       "__global__ void j() {}",
       "failed: i failed, j ok"},
  });
}

TEST(FrontendErrors, AnErrorNamesItsPlaceAndTheMissingHeader) {
  const CompiledUnit Unit =
      build("#include \"mine.h\"\n__global__ void k(int *p) { *p = mine(); }");
  ASSERT_THAT(rulesOf(Unit), testing::Contains("compile-error"));
  const Finding &Problem = Unit.Problems[0];
  EXPECT_EQ(Problem.Where, (Span{"/src/a.cu", 2, 34, 2, 38}));
  ASSERT_EQ(Problem.Notes.size(), 1U);
  EXPECT_THAT(Problem.Notes[0].Message, HasSubstr("'mine.h' was not found"));
}

TEST(FrontendErrors, ALostKernelIsNeverClean) {
  expectStates({
      {"void host() { if (1) {\n}\n__global__ void k() {}", "failed: k failed"},
      {"__global__ void k() { {\n}\n__global__ void j() {}",
       "failed: k failed, j failed"},
      {"__global__ void k(int a {}", "failed: k failed"},
      {"__global__ void k(int *p) int i = 0; p[i] = 1; }", "failed: k failed"},
      {"__global__ void k(int *p) p[0] = 1; }", "failed: k failed"},
      {"int x = (1\n__global__ void k() {}", "failed: k failed"},
      {"/* open\n__global__ void k() {}", "failed: "},
      {"#if 0\n__global__ void k() {}", "failed: "},
      {"#include \"mine.h\"\nKERNEL(k)(int *p) { p[threadIdx.x] = 1; }",
       "partial: "},
      {"Dear reader, this is no program.", "partial: "},
      {"__global__ void k(); void host() { missing(); }", "ok: "},
      {"", "ok: "},
  });
}

TEST(FrontendErrors, WhatMayChangeAKernelMakesItPartial) {
  expectStates({
      {"typedef missing_t real; template <class T> __global__ void k() {}"
       "void host() { k<real><<<1, 1>>>(); k<float><<<1, 1>>>(); }",
       "partial: k<int> partial, k<float> ok"},
      {"__constant__ int table[2] = {1, MISSING};"
       "__global__ void k(int *p) { *p = table[1]; } __global__ void j() {}",
       "partial: k partial, j ok"},
      {"#include \"config.h\"\n__global__ void k() {\n#if FAST\n#endif\n}\n"
       "__global__ void j() {}",
       "partial: k partial, j ok"},
      {"#include <mpi.h>\n__global__ void k() {\n#if FAST\n#endif\n}",
       "ok: k ok"},
      {"#include \"config.h\"\n#ifndef TILE\n#define TILE 16\n#endif\n"
       "__global__ void k(int *p) { *p = TILE; }\n__global__ void j() {}",
       "partial: k partial, j ok"},
      {"#include \"config.h\"\n#ifndef GUARD\n#define GUARD\n"
       "__global__ void k() {}\n#endif",
       "ok: k ok"},
      {"#include \"config.h\"\n#ifdef USE_GPU\n__global__ void k() {}\n#endif",
       "partial: "},
      {"#error too old\n__global__ void k() {}", "partial: k ok"},
  });
}

TEST(FrontendErrors, BrokenLaunchesStillInstantiate) {
  expectStates({
      {"template <class T, int N> __global__ void k(T *, int) {}"
       "void host() { k<float, 2><<<1, 1>>>(missing(), 1); }",
       "ok: k<float, 2> ok"},
      {"template <class T> __global__ void k(T *, int) {}"
       "void host(char *p) { k<<<1, 1>>>(p, missing); }",
       "ok: k<char> ok"},
      {"template <int N> __global__ void k(int *) {}"
       "void host() { k<4><<<1, 1>>>(absent::raw(0)); }",
       "ok: k<4> ok"},
      {"template <int N> __global__ void k(int *) {}"
       "template <int N> void run() { k<N><<<1, 1>>>(missing); }"
       "void host() { run<8>(); }",
       "ok: k<8> ok"},
      {"template <class T = int> __global__ void k(T *) {}"
       "void host() { k<<<1, 1>>>(missing); }",
       "ok: k skipped"},
  });
}

TEST(FrontendErrors, BrokenLaunchesKeepTheirShape) {
  const CompiledUnit Unit = build(R"(
    __global__ void k(int n, int m) {}
    void a() { k<<<1, 64>>>(n, 5); }
    void b() { k<<<1, 32, 0, absent::stream(1,
                                            2)>>>(4, m); })");
  ASSERT_EQ(statesOf(Unit), "ok: k ok");
  const std::vector<LaunchSite> &Sites = Unit.Kernels[0].Launches;
  ASSERT_EQ(Sites.size(), 2U);
  EXPECT_EQ(Sites[0].Block, (Dim3{64}));
  EXPECT_EQ(Sites[0].Arguments, (ArgumentValues{{"m", 5}}));
  EXPECT_EQ(Sites[1].Block, (Dim3{32}));
  ASSERT_THAT(rulesOf(Unit), ElementsAre("host-code"));
  EXPECT_THAT(Unit.Problems[0].Message, HasSubstr("undeclared identifier 'n'"));
}

TEST(FrontendInput, BadInputNamesItsCause) {
  EXPECT_THAT(errorOf(requestFor(std::string("\177ELF\0\0x", 7))),
              HasSubstr("binary file"));
  EXPECT_THAT(errorOf(requestFor("\xFF\xFEi")), HasSubstr("UTF-16"));
  EXPECT_THAT(errorOf({.Path = "/src/absent.cu"}), HasSubstr("No such file"));
  CompileRequest Request = requestFor("");
  Request.Flags = {"-ffast-maht"};
  EXPECT_THAT(errorOf(Request), HasSubstr("unknown argument: '-ffast-maht'"));
  Request.Flags = {"-std=c++18"};
  EXPECT_THAT(errorOf(Request), HasSubstr("c++18"));
}

TEST(FrontendOpenCL, VersionsAndFeatures) {
  expectStates(
      {{"kernel void k(read_only image2d_t i, sampler_t s, global half *h) {"
        "  vstore_half(sub_group_shuffle(read_imagef(i, s, (int2)(0)).x, 1),"
        "              work_group_reduce_add(1), h); }",
        "ok: k ok"},
       {"void f(private int *p) {} void g(int *p) { f(p); }"
        "kernel void k() { int x; g(&x); }",
        "ok: k ok"},
       {"kernel void k(global int *p) { *p = 1; }"
        "kernel void j(global int *p) { k(p); }",
        "ok: k ok, j ok"},
       {"kernel void k() { oops } kernel void j() {}",
        "failed: k failed, j ok"}},
      Language::OpenCL);
}

TEST(FrontendOpenCL, ARawStringKeepsItsPositions) {
  const CompiledUnit Unit =
      build("// A comment.\nR\"cl(kernel void k(global int *p) { *p = 1; }\n"
            ")cl\"\nR\"(\n__attribute__((reqd_work_group_size(8, 4, 1)))\n"
            "kernel void j() {})\"\n",
            Language::OpenCL);
  ASSERT_EQ(statesOf(Unit), "ok: k ok, j ok");
  EXPECT_THAT(constantStores(Unit), ElementsAre("/src/a.cl:2:40"));
  EXPECT_EQ(Unit.Kernels[1].RequiredBlock, (Dim3{8, 4, 1}));
}

} // namespace
} // namespace warplint
