#include "warplint/Support/TimeTrace.h"

#include "warplint/Support/Json.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Support/raw_ostream.h"

namespace warplint {

std::string TimeTrace::record(llvm::StringRef Stage, llvm::StringRef Name,
                              llvm::function_ref<void()> Work) {
  constexpr unsigned ShortestMicroseconds = 50;
  llvm::timeTraceProfilerInitialize(ShortestMicroseconds, Name);
  {
    const llvm::TimeTraceScope Whole(Stage, Name);
    Work();
  }
  llvm::SmallString<0> Text;
  llvm::raw_svector_ostream OS(Text);
  llvm::timeTraceProfilerWrite(OS);
  llvm::timeTraceProfilerCleanup();
  return std::string(Text);
}

std::string TimeTrace::str() const {
  std::vector<Json> Parsed;
  std::optional<int64_t> Earliest;
  for (const std::string &Part : Parts) {
    const int64_t Began =
        Parsed.emplace_back(llvm::cantFail(parseJson(Part)))["beginningOfTime"];
    Earliest = std::min(Began, Earliest.value_or(Began));
  }
  Json Events = Json::array();
  for (auto [Index, Part] : llvm::enumerate(Parsed)) {
    for (Json &Event : Part["traceEvents"]) {
      Event["pid"] = Index + 1;
      Event["ts"] = Event.value("ts", int64_t{0}) +
                    Part["beginningOfTime"].get<int64_t>() - *Earliest;
      Events.push_back(std::move(Event));
    }
  }
  return printJson({{"traceEvents", std::move(Events)},
                    {"beginningOfTime", Earliest.value_or(0)}}) +
         "\n";
}

} // namespace warplint
