#include "ResultCache.h"

#include "warplint/Support/Encoding.h"

namespace warplint {

namespace {

struct StoredResults {
  std::vector<Input> Inputs;
  std::string Json;
};

} // namespace

std::string keyOf(const FileJob &Job) {
  // The target's name already tells which row of the table this points to.
  const auto SkipAmdRow = [](auto &, const AmdTarget *) {};
  return "results" + encode(Job, SkipAmdRow);
}

std::optional<std::string> ResultCache::find(const FileJob &Job) {
  const std::optional<Store::Entry> Entry = Disk.get(keyOf(Job));
  if (!Entry)
    return std::nullopt;
  std::optional<StoredResults> Stored = decode<StoredResults>(Entry->Bytes);
  if (!Stored || !Checker.allHold(Stored->Inputs))
    return std::nullopt;
  return std::move(Stored->Json);
}

void ResultCache::keep(const FileJob &Job, InputLog &Log,
                       const std::string &Json) const {
  // Links decide which paths are shortened, and which are the header's own.
  Log.ask(Question::RealPath, Job.WorkingDir);
  Log.ask(Question::RealPath, Job.Path);
  if (!Job.Nvcc.empty())
    Log.noteUnrepeatable();
  if (std::optional<std::vector<Input>> Inputs = Log.inputs())
    Disk.put(keyOf(Job), encode(StoredResults{std::move(*Inputs), Json}));
}

} // namespace warplint
