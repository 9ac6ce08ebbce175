#include "warplint/Driver/HostReader.h"

#include "warplint/Project/Hosts.h"
#include "warplint/Support/Encoding.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

namespace warplint {
namespace {

struct Reading {
  HostSummary Summary;
  std::set<std::string> Files;
  std::vector<Input> Inputs;
};

std::string keyOf(const HostRequest &Request) {
  return "hosts" + encode(Request, [](auto &, const AmdTarget *) {});
}

std::optional<Reading> findStored(const std::string &Key, const Store *Cache,
                                  InputChecker &Checker) {
  const std::optional<Store::Entry> Entry =
      Cache ? Cache->get(Key) : std::nullopt;
  std::optional<Reading> Stored =
      Entry ? decode<Reading>(Entry->Bytes) : std::nullopt;
  return Stored && Checker.allHold(Stored->Inputs) ? Stored : std::nullopt;
}

Reading read(const HostRequest &Request, const Store *Cache) {
  InputLog Log = Cache ? InputLog() : InputLog::unrecorded();
  Reading Done;
  Done.Summary = readAnyHosts(Request, Log, Done.Files);
  if (std::optional<std::vector<Input>> Inputs = Log.inputs(); Inputs && Cache)
    Cache->put(keyOf(Request),
               encode(Reading{Done.Summary, Done.Files, std::move(*Inputs)}));
  return Done;
}

} // namespace

void resolveHosts(llvm::MutableArrayRef<FileJob> Jobs, const Store *Cache,
                  const WorkerLimits &Limits) {
  std::map<std::string, std::optional<Reading>> Readings;
  std::vector<const HostRequest *> Left;
  InputChecker Checker;
  for (const FileJob &Job : Jobs)
    for (const Route &Way : Job.Routes)
      for (const Build &How : Way.Builds)
        for (const HostRequest &Request : How.Hosts)
          if (const auto [Entry, IsNew] = Readings.try_emplace(keyOf(Request));
              IsNew) {
            Entry->second = findStored(Entry->first, Cache, Checker);
            if (!Entry->second)
              Left.push_back(&Request);
          }
  const std::vector<TaskOutcome> Outcomes = runInWorkers(
      Left.size(), [&](size_t I) { return encode(read(*Left[I], Cache)); },
      Limits);
  for (const auto [Request, Outcome] : llvm::zip_equal(Left, Outcomes))
    Readings[keyOf(*Request)] = decode<Reading>(Outcome.Output);

  const HostSummary Nothing;
  for (FileJob &Job : Jobs) {
    std::set<std::string> Unread;
    applyHosts(Job, [&](const HostRequest &Request) -> const HostSummary & {
      const std::optional<Reading> &Found = Readings[keyOf(Request)];
      if (!Found)
        Unread.emplace(llvm::sys::path::filename(Request.Files.front().Path));
      return Found ? Found->Summary : Nothing;
    });
    for (Route &Way : Job.Routes)
      for (const std::string &Name : Unread)
        Way.Remarks.push_back("the launches in " + Name + " could not be read");
  }
}

std::set<std::string>
resolveHosts(FileJob &Job, const Store *Cache,
             const std::map<std::string, std::string> &Unsaved) {
  std::map<std::string, Reading> Readings;
  std::set<std::string> Files;
  InputChecker Checker;
  const auto IsUnsaved = [&](const std::string &Path) {
    return Unsaved.contains(Path);
  };
  applyHosts(Job, [&](const HostRequest &Request) -> const HostSummary & {
    const auto [Entry, IsNew] = Readings.try_emplace(keyOf(Request));
    Reading &Own = Entry->second;
    if (!IsNew)
      return Own.Summary;
    bool IsEdited =
        llvm::any_of(Request.Files, [&](const CompileRequest &File) {
          return IsUnsaved(File.Path);
        });
    if (!IsEdited) {
      const std::optional<Reading> Stored =
          findStored(Entry->first, Cache, Checker);
      Own = Stored ? *Stored : read(Request, Cache);
      IsEdited = llvm::any_of(Own.Files, IsUnsaved);
    }
    if (IsEdited) {
      HostRequest Edited = Request;
      for (CompileRequest &File : Edited.Files)
        File.Overlays = Unsaved;
      Own = read(Edited, nullptr);
    }
    Files.insert(Own.Files.begin(), Own.Files.end());
    return Own.Summary;
  });
  return Files;
}

} // namespace warplint
