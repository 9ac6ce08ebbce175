// Worker processes, and the merging of what they return.

#include "warplint/Support/Workers.h"
#include "warplint/Driver/Merge.h"
#include "warplint/Support/SharedTasks.h"

#include "llvm/Support/ErrorHandling.h"

#include <gmock/gmock.h>

#include <cstdlib>
#include <unistd.h>

namespace warplint {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

size_t recurse(const volatile size_t &Depth) {
  const volatile size_t Next = Depth + 1;
  return Next == 0 ? 0 : recurse(Next) + Next;
}

TEST(SharedTasks, ComeInOrderThoughAHelperDies) {
  constexpr size_t Count = 20;
  const pid_t Own = getpid();
  const SharedCounter NumHelped;
  SpareCores Spare({});
  Spare.give();
  const auto OutputOf = [](size_t Task) {
    return std::string(Task << 17, static_cast<char>('a' + Task));
  };
  SharedTasks Tasks(
      Count,
      [&](size_t Task) {
        if (getpid() != Own && ++*NumHelped == 2)
          std::abort();
        while (*NumHelped == 0)
          usleep(1000);
        return OutputOf(Task);
      },
      &Spare);
  for (size_t Task = 0; Task < Count; ++Task)
    EXPECT_TRUE(Tasks.takeNext() == OutputOf(Task)) << Task;
  EXPECT_GE(*NumHelped, 1U);
}

TEST(Workers, AFaultCostsOneTask) {
  const std::string Large(1 << 20, 'x');
  const std::vector<TaskOutcome> Outcomes =
      runInWorkers(5,
                   [&](size_t Task) -> std::string {
                     if (Task == 1)
                       std::abort();
                     if (Task == 2)
                       llvm::report_fatal_error("out of luck");
                     if (Task == 3)
                       return std::to_string(recurse(Task));
                     return Large + std::to_string(Task);
                   },
                   {.NumWorkers = 2});
  EXPECT_TRUE(Outcomes[0].Output == Large + "0");
  EXPECT_THAT(Outcomes[1].Failure, HasSubstr("crashed"));
  EXPECT_THAT(Outcomes[2].Failure, HasSubstr("out of luck"));
  EXPECT_THAT(Outcomes[3].Failure, HasSubstr("crashed"));
  EXPECT_TRUE(Outcomes[4].Output == Large + "4");
  EXPECT_EQ(Outcomes[4].Failure, "");
}

TEST(Workers, LimitsStopATask) {
  auto HoldAndHang = [](size_t) {
    std::string Held(size_t{64} << 20, 'x');
    pause();
    return Held;
  };
  EXPECT_THAT(runInWorkers(1, HoldAndHang, {.Seconds = 1})[0].Failure,
              HasSubstr("--time-limit"));
  EXPECT_THAT(runInWorkers(1, HoldAndHang, {.MemoryMiB = 32})[0].Failure,
              HasSubstr("--memory-limit"));
}

Results withKernel(unsigned SharedBytes, std::string Message, double Cost) {
  return {.Kernels = {{.Id = "k", .StaticSharedBytes = SharedBytes}},
          .Findings = {{.Rule = "r",
                        .Where = Span::at("h.cuh", 1, 1),
                        .Message = std::move(Message),
                        .Kernels = {"k"},
                        .Fingerprint = "f",
                        .Cost = Cost}}};
}

TEST(Merge, AHeadersFindingAppearsOnceAtItsWorst) {
  const Results All =
      mergeResults({withKernel(1, "2-way", 2), withKernel(2, "8-way", 8),
                    withKernel(1, "2-way", 2)});
  ASSERT_EQ(All.Kernels.size(), 2U);
  EXPECT_EQ(All.Kernels[1].Id, "k#2");
  ASSERT_EQ(All.Findings.size(), 1U);
  EXPECT_EQ(All.Findings[0].Message, "8-way");
  EXPECT_THAT(All.Findings[0].Kernels,
              testing::UnorderedElementsAre("k", "k#2"));
}

TEST(Merge, OneFilesFindingsStayApart) {
  Results Part = withKernel(1, "reading", 1);
  Part.Findings.push_back(withKernel(1, "writing", 1).Findings[0]);
  const Results All = mergeResults({Part, Part});
  ASSERT_EQ(All.Findings.size(), 2U);
  EXPECT_EQ(All.Findings[0].Message, "reading");
  EXPECT_EQ(All.Findings[1].Message, "writing");
  EXPECT_NE(All.Findings[0].Fingerprint, All.Findings[1].Fingerprint);
}

TEST(Merge, RanksBySeverityThenCost) {
  std::vector<Finding> Findings = {{.Level = Severity::Note, .Cost = 9},
                                   {.Level = Severity::Warning, .Cost = 2},
                                   {.Level = Severity::Warning, .Cost = 3},
                                   {.Level = Severity::Error, .Cost = 1}};
  rankFindings(Findings);
  auto Costs = [](double Cost) { return testing::Field(&Finding::Cost, Cost); };
  EXPECT_THAT(Findings, ElementsAre(Costs(1), Costs(3), Costs(2), Costs(9)));
}

} // namespace
} // namespace warplint
