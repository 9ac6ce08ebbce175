// Source facts line up with the IR, and describe shared arrays cautiously.

#include "CompileAlone.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

using namespace warplint;
using testing::ElementsAre;
using testing::IsEmpty;

namespace {

CompiledUnit compileText(const std::string &Source,
                         Language Lang = Language::Cuda) {
  const std::string Path = Lang == Language::Cuda ? "/test/a.cu" : "/test/a.cl";
  CompiledUnit Unit =
      llvm::cantFail(compileAlone({.Path = Path,
                                   .Lang = Lang,
                                   .Headers = HeaderMode::Builtin,
                                   .Overlays = {{Path, Source}}}));
  EXPECT_EQ(Unit.State, Status::Ok) << Unit.Error << "\n" << Source;
  return Unit;
}

/// Checks each branch, and each access to other memory than a local variable.
/// Returns how many there were.
unsigned expectFactsForIR(const CompiledUnit &Unit) {
  unsigned NumChecked = 0;
  for (const llvm::Function &Function : *Unit.Module)
    for (const llvm::Instruction &I : llvm::instructions(Function)) {
      const llvm::DILocation *Loc = I.getDebugLoc();
      if (!Loc || !Loc->getFilename().contains("a.c") || Loc->getColumn() == 0)
        continue;
      const Span Here = Span::at(*Unit.Facts.UserFiles.begin(), Loc->getLine(),
                                 Loc->getColumn());
      const auto Expect = [&](const llvm::Value *Pointer, bool IsStore) {
        if (isa<llvm::AllocaInst, llvm::Argument>(
                llvm::getUnderlyingObject(Pointer)))
          return;
        ++NumChecked;
        EXPECT_TRUE(llvm::any_of(Unit.Facts.Accesses,
                                 [&](const AccessExpr &A) {
                                   return A.Anchor == Here &&
                                          A.IsStore == IsStore;
                                 }))
            << (IsStore ? "store at " : "load at ") << Here.Line << ":"
            << Here.Column;
      };
      if (const auto *Copy = dyn_cast<llvm::MemCpyInst>(&I)) {
        Expect(Copy->getSource(), false);
        Expect(Copy->getDest(), true);
      } else if (const llvm::Value *Pointer = getLoadStorePointerOperand(&I)) {
        Expect(Pointer, isa<llvm::StoreInst>(I));
      } else if (I.isTerminator() && I.getNumSuccessors() > 1) {
        ++NumChecked;
        EXPECT_TRUE(llvm::any_of(Unit.Facts.Conditions,
                                 [&](const ConditionExpr &C) {
                                   return C.Anchor == Here ||
                                          C.Where.containsStartOf(Here);
                                 }))
            << "branch at " << Here.Line << ":" << Here.Column;
      }
    }
  return NumChecked;
}

TEST(Facts, AnchorEveryCudaInstruction) {
  EXPECT_GE(expectFactsForIR(compileText(R"(
    #define SAME(x) (x)
    #define AT(i) t[i][0]
    #define GUARD(c) do { if (!(c)) return; } while (0)
    struct V { float x, y, z, w; int bits : 3; };
    struct C { float *x; __device__ float &operator[](int i) { return x[i]; } };
    __device__ int g;
    __device__ V twice(V v) { return v; }
    template <class T> __device__ T get(const T *p) { return p[1]; }
    __global__ void k(float *p, V *v, C c, float **rows, int i) {
      __shared__ float t[32][32];
      __shared__ int flag;
      float a = p[i] + *p + (p[1]) + SAME(p[2]) + AT(i) + g + rows[i][1];
      p[i + 1] = t[i][2];
      p[2] += v[i].x;
      v->y++;
      v->bits = 1;
      --flag;
      AT(3) = a;
      V w = v[i];
      v[1] = w;
      v[2] = v[3];
      w = i ? v[7] : v[8];
      v[4] = twice(v[5]);
      v[6] = {a, p[7]};
      v[7] = get(v);
      float &r = p[4];
      r = r + get(p);
      c.x[i] = c[2];
      c[3] = i ? p[10] : p[11];
      *(float4 *)&t[i][0] = *reinterpret_cast<float4 *>(p + i);
      float4 q = reinterpret_cast<float4 &>(p[8]);
      a = reinterpret_cast<int &>(p[8]);
      GUARD(i < 9);
      if (i < 3 && p[0] > 1 || !i) a = 1;
      if (i) a = 2;
      if (int j = i & 1) a = j;
      for (int j = 0; j < i; ++j) a++;
      while (i > 4) i--;
      do i++; while (i < 9);
      do { i++; } while (i < 19);
      switch (i) { case 1: a = 2; }
      bool b = i > 1 && a > 2;
      for (float e : t[0]) a += e;
      [](float *out) { out[0] = out[1]; }(p);
    })")),
            60U);
}

TEST(Facts, AnchorEveryOpenCLInstruction) {
  EXPECT_GE(expectFactsForIR(compileText(R"(
    typedef struct { float x, y; } S;
    float sum(S s) { return s.x + s.y; }
    kernel void k(global float4 *v, global S *s, local float *l, int i) {
      local float t[4][4];
      local int n;
      v[i].x = v[1].y;
      v[2].xy += t[1][i];
      s[1] = s[2];
      S q = s[3];
      s[4] = (S){1, l[1]};
      s[5] = q;
      if (n++ > 2) l[0] = sum(s[6]);
    })",
                                         Language::OpenCL)),
            18U);
}

/// "store tile[i] in tile" for each access of one statement.
std::vector<std::string> accessesOf(const std::string &Statement) {
  std::vector<std::string> Found;
  const CompiledUnit Unit = compileText(
      "#include <cuda_fp16.h>\nstruct C { float *x; };\n"
      "__global__ void k(float *p, float2 *v, half *h, C c, int i) {\n" +
      Statement + "}");
  Found.reserve(Unit.Facts.Accesses.size());
  for (const AccessExpr &A : Unit.Facts.Accesses)
    Found.push_back((A.IsStore ? "store " : "load ") + A.Text + " in " +
                    A.Variable);
  return Found;
}

TEST(Facts, NameTheMemoryOperand) {
  EXPECT_THAT(accessesOf("int a = i; a += 1;"), IsEmpty());
  EXPECT_THAT(accessesOf("c.x[i /* row */ +\n 1] = v[i].y;"),
              ElementsAre("store c.x[i + 1] in c.x", "load v[i].y in v"));
  EXPECT_THAT(accessesOf("atomicAdd(&p[i], 1);"),
              ElementsAre("load p[i] in p", "store p[i] in p"));
  EXPECT_THAT(accessesOf("__ldg(p + i);"),
              ElementsAre("load __ldg(p + i) in p"));
  EXPECT_THAT(accessesOf("float a = h[1]; h[2] = a;"),
              ElementsAre("load h[1] in h", "store h[2] in h"));
}

TEST(Facts, ChainAConditionToTheThreadId) {
  const CompiledUnit Unit = compileText(R"(
    __device__ void f(int lane, int *p) { if (lane & 1) *p = 0; }
    __global__ void k(int *p, int n) {
      int tid = threadIdx.x;
      int odd = n + tid % 2;
      f(odd, p);
      if (threadIdx.x > odd) *p = 1;
      if (n) *p = 2;
    })");
  std::map<std::string, std::string> Chains;
  for (const ConditionExpr &C : Unit.Facts.Conditions) {
    std::string &Chain = Chains[C.Text];
    for (const DependenceStep &Step : C.Chain)
      Chain += Step.Name + " = " + Step.Text + "; ";
  }
  EXPECT_EQ(Chains, (std::map<std::string, std::string>{
                        {"lane & 1",
                         "lane = odd; odd = n + tid % 2; tid = threadIdx.x; "},
                        {"threadIdx.x > odd", ""},
                        {"n", ""}}));
}

SharedArray onlyArray(const std::string &Source,
                      Language Lang = Language::Cuda) {
  const CompiledUnit Unit = compileText(Source, Lang);
  if (Unit.Facts.SharedArrays.size() != 1) {
    ADD_FAILURE() << "not one array in " << Source;
    return {};
  }
  EXPECT_TRUE(Unit.Module->getNamedGlobal(Unit.Facts.SharedArrays[0].Symbol));
  return Unit.Facts.SharedArrays[0];
}

SharedArray tileWith(const std::string &Statement) {
  return onlyArray("#include <cuda_fp16.h>\n#define AT(i) t[i][0]\n"
                   "__device__ void use(float *); __device__ void set(float &);"
                   "template <bool B> __global__ void k(float *p, int i) {\n"
                   "__shared__ float t[8][32]; AT(0) = 0;\n" +
                   Statement +
                   "\n}\ntemplate __global__ void k<false>(float *, int);");
}

TEST(Facts, DescribeASharedArray) {
  const SharedArray Array = onlyArray("__global__ void k(int i) {\n"
                                      "__shared__ double t[4][1 << 4];\n"
                                      "t[i][threadIdx.x + 1] = 0;\n"
                                      "t[0][i++] = 1; }");
  EXPECT_EQ(Array.Name, "t");
  EXPECT_EQ(Array.ElementBytes, 8U);
  EXPECT_THAT(Array.Extents, ElementsAre(4, 16));
  EXPECT_EQ(Array.LastExtent, (Span{"/test/a.cu", 2, 24, 2, 30}));
  EXPECT_FALSE(Array.LastExtentIsSimple);
  ASSERT_EQ(Array.Uses.size(), 2U);
  EXPECT_EQ(Array.Uses[0].Indices[1], (Span{"/test/a.cu", 3, 6, 3, 21}));
  EXPECT_TRUE(Array.Uses[0].Rewritable);
  EXPECT_FALSE(Array.Uses[1].Rewritable);
  EXPECT_FALSE(Array.LayoutSeenAt);

  EXPECT_FALSE(tileWith("").Uses.at(0).Rewritable);
  EXPECT_TRUE(tileWith("").LastExtentIsSimple);
  EXPECT_FALSE(onlyArray("typedef float Row[32]; __global__ void k() { "
                         "__shared__ Row t[2]; t[0][0] = 1; }")
                   .LastExtent);
  EXPECT_THAT(onlyArray("extern __shared__ float t[]; "
                        "__global__ void k() { t[0] = 1; }")
                  .Extents,
              IsEmpty());
}

// compile() does not yet give `__local` variables their symbols.
TEST(Facts, DescribeALocalArray) {
  const SharedArray Local = onlyArray(
      "kernel void k(int i) { local int t[2][8]; atomic_inc(&t[i][1]); }",
      Language::OpenCL);
  EXPECT_EQ(Local.LastExtent, (Span{"/test/a.cl", 1, 39, 1, 40}));
  EXPECT_FALSE(Local.LayoutSeenAt);
}

TEST(Facts, NoticeWhatSeesTheLayout) {
  for (const char *Statement :
       {"*p = i ? t[i][1] : t[1][i];", "t[i][1] += 1; ++t[i][2];",
        "atomicAdd(&t[i][1], 1);", "[&] { t[i][1] = 0; }();",
        "// t\n*p = sizeof(t[0][0]);"})
    EXPECT_FALSE(tileWith(Statement).LayoutSeenAt) << Statement;
  for (const char *Statement :
       {"*p = sizeof(t);", "use(t[i]);", "use(&t[i][0]);", "set(t[i][0]);",
        "float &r = t[i][0];", "*(float4 *)p = (float4 &)t[i][0];",
        "atomicAdd((double *)&t[i][0], 1);", "*p = **t;",
        "for (float e : t[0]) *p += e;", "*p = sizeof(decltype(t));",
        "if constexpr (B) use(t[0]);", "#ifdef OTHER\nuse(t[0]);\n#endif"})
    EXPECT_TRUE(tileWith(Statement).LayoutSeenAt) << Statement;

  const std::string Halves = "#include <cuda_fp16.h>\n__shared__ half t[8][8];"
                             "__global__ void k(float *p) { t[0][1] = *p; "
                             "t[1][1] += t[0][1]; *p = t[1][1]; }";
  EXPECT_FALSE(onlyArray(Halves).LayoutSeenAt);
  EXPECT_TRUE(onlyArray(Halves + "template <class T> __device__ T size() { "
                                 "return sizeof(t); }")
                  .LayoutSeenAt);
}

} // namespace
