// The JSON report: what it keeps, how it spells it, and what it refuses.

#include "warplint/Report/Json.h"

#include <gmock/gmock.h>

namespace warplint {
namespace {

using testing::HasSubstr;
using testing::Not;

/// Every field that a report keeps, each away from its default.
Results everything() {
  const Span Here{"dir/a b.cu", 3, 5, 4, 9};
  const Span There{"b.cuh", 7, 1, 7, 2};
  KernelProfile Kernel{
      .Id = "k#1",
      .Name = "k",
      .Signature = "k<int>(int)",
      .Mangled = "_Z1kIiEvi",
      .Where = Here,
      .Lang = Language::OpenCL,
      .Arch = "sm_90",
      .CardName = "H100 SXM",
      .State = Status::Partial,
      .Reason = "a \"reason\"\n",
      .Launched = Launch{{32, 8, 2},
                         Dim3{4, 5, 6},
                         512,
                         {{"n", INT64_MIN}, {"s.d[1]", INT64_MAX}},
                         LaunchSource::Comment,
                         There},
      .Regs = Registers{26, 22, 32, RegisterSource::Nvcc, 14},
      .LocalBytes = 1,
      .SpillStoreBytes = 2,
      .SpillLoadBytes = 3,
      .StaticSharedBytes = 4,
      .Pressure = RegisterPressure{Here, {{"sum", 16}}, {{{"a.cu", 3}, 24}}},
      .Cap = RegisterCap{32, CapSource::LaunchBounds, 48, true},
      .Occupied = Occupancy{2.0 / 3, 4, 32, {Limiter::Warps, Limiter::Shared}}};
  Kernel.Accesses = {{Here,
                      {There},
                      "tile",
                      Space::Shared,
                      AccessOp::Store,
                      MemoryInstruction::AsyncCopy,
                      16,
                      std::nullopt,
                      false,
                      0,
                      Certainty::Assumed,
                      0.1 + 0.2,
                      1,
                      32,
                      128,
                      1e30,
                      {"n is large"},
                      There,
                      Witness{2, 7, {0, std::nullopt, 8}, 32, 1}},
                     {}};
  Kernel.Branches = {{Here,
                      {There},
                      true,
                      BranchKind::Divergent,
                      LaneSplit{1, UINT64_MAX, 5}}};
  Kernel.Time = {350,
                 5e8,
                 0,
                 Resource::L1,
                 {{0.25, 0, 0, 0, 0.9}},
                 1,
                 {0.5, 8192, 2},
                 "H100 SXM",
                 {"a guess"}};
  Kernel.Speedups = {{"bank-conflict", 1.7}};
  KernelProfile UnknownSize;
  UnknownSize.Launched = Launch{.DynamicSharedBytes = std::nullopt};
  return {{{"a.cu", Status::Failed, "no such file"}},
          {Kernel, UnknownSize, {}},
          {{"bank-conflict",
            Severity::Error,
            Here,
            "message",
            "label",
            {"k#1"},
            "print",
            1.7,
            124.5,
            32,
            {{"placed", There}, {"plain"}},
            {{"pad",
              {{There, " + 1"}, {Here, ""}},
              true,
              true,
              RepairedAccess{4, {1, 2, {0, 4}, 1, 1}}}}}}};
}

std::string errorOf(std::string_view Text) {
  return llvm::toString(parseResults(Text).takeError());
}

TEST(Json, KeepsEveryField) {
  EXPECT_EQ(llvm::cantFail(parseResults(toJson(everything()))), everything());
}

TEST(Json, WritesTheContractsSpellings) {
  const std::string Text = toJson(everything(), JsonLayout::Compact);
  for (const char *Field :
       {R"("schema_version":1)", R"("block":[32,8,2])", R"("grid":null)",
        R"("mangled":null)", R"("transactions":null)", R"("ideal":1,)",
        R"("dynamic_shared_bytes":512)", R"("offsets":[0,null,8])",
        R"("limited_by":["warps","shared"])"})
    EXPECT_THAT(Text, HasSubstr(Field));
}

TEST(Json, ReplacesBytesThatAreNotUTF8ButLosesNone) {
  Results All = everything();
  EXPECT_THAT(toJson(All), Not(HasSubstr("_hex")));
  All.Files[0].Path = "caf\xE9.cu";
  All.Findings[0].Kernels = {"plain", "caf\xE9.cu:k"};
  EXPECT_THAT(toJson(All), HasSubstr("\"caf\xEF\xBF\xBD.cu\""));
  EXPECT_THAT(toJson(All), Not(HasSubstr("\xE9")));
  EXPECT_EQ(llvm::cantFail(parseResults(toJson(All))), All);
}

TEST(Json, AcceptsAddedFieldsAndAByteOrderMark) {
  EXPECT_EQ(errorOf("\xEF\xBB\xBF"
                    R"({"schema_version": 1, "later": [1], "kernels": [],
                        "files": [{"path": "a", "status": "ok"}],
                        "findings": []})"),
            "");
}

TEST(Json, NamesWhatIsWrong) {
  EXPECT_THAT(errorOf("{\n\"a\": }"), HasSubstr("line 2"));
  EXPECT_THAT(errorOf(""), HasSubstr("not valid JSON"));
  EXPECT_THAT(errorOf("[]"), HasSubstr("the top level is not an object"));
  EXPECT_THAT(errorOf("{}"), HasSubstr("'schema_version' is missing"));
  EXPECT_THAT(errorOf(R"({"schema_version": 2})"), HasSubstr("a newer"));
  EXPECT_THAT(errorOf(R"({"schema_version": -1})"), HasSubstr("in range"));
  EXPECT_THAT(errorOf(R"({"schema_version": 1,
                          "files": [{"path": "a", "status": "fine"}]})"),
              HasSubstr("'files[0].status' is not one of ok, partial"));
}

} // namespace
} // namespace warplint
