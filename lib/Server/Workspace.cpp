// Whatever may change a document's results gives it a new revision, and a
// result counts only if it is for the current one. Work on an older revision
// runs on until its worker is needed, since one that ends by itself stays warm.
//
// The disk is polled. Few editors watch files for a server, and those that do
// leave out build folders and what lies outside the project.

#include "Workspace.h"

#include "warplint/Support/Encoding.h"

#include "llvm/ADT/STLExtras.h"

namespace warplint::server {
namespace {

using namespace std::chrono_literals;

constexpr unsigned DefaultWorkers = 2;
constexpr auto LookInterval = 1s;
/// How often a busy worker is held to its limits.
constexpr auto WatchInterval = 100ms;
/// By this much a file's time may lag behind the clock.
constexpr auto FileClockTick = 10ms;

} // namespace

Workspace::Workspace(const ServerOptions &Options) : Options(Options) {
  // Each fork works on its own copy.
  auto Answer =
      [Mind = std::make_shared<Analyst>(Options)](std::string_view Request) {
        return Mind->perform(decode<Task>(Request).value_or(Task())).encode();
      };
  const unsigned Count = Options.Limits.NumWorkers;
  while (Slots.size() < (Count ? Count : DefaultWorkers))
    Slots.emplace_back(Answer, Options.Limits);
}

Document *Workspace::find(llvm::StringRef Uri) {
  // A file's key may change while it is open, as when its folder is removed.
  for (auto &[Key, Candidate] : Open)
    if (Candidate.Uri == Uri)
      return &Candidate;
  const std::optional<std::string> Path = pathOfUri(Uri);
  for (auto &[Key, Candidate] : Open)
    if (Candidate.Path == Path)
      return &Candidate;
  return nullptr;
}

void Workspace::open(llvm::StringRef Uri, int64_t Version, std::string Bytes) {
  const std::optional<std::string> Path = pathOfUri(Uri);
  if (!Path)
    return;
  if (Document *Again = find(Uri))
    close(*Again);
  // A second name for an open file is a buffer of its own.
  std::string Key = keyOf(*Path);
  while (Open.contains(Key))
    Key += '/';
  Document &Opened =
      Open[Key] = {.Uri = Uri.str(),
                   .Path = *Path,
                   .Key = Key,
                   .Version = Version,
                   .Now = std::make_shared<SourceText>(std::move(Bytes))};
  ++SettingsVersion;
  outdateReadersOf(Opened);
  outdate(Opened);
  Opened.EditedAt = Opened.Revision;
}

void Workspace::edit(Document &Edited, ByteRange Old, llvm::StringRef New) {
  // Editors often resend a whole line, or file, for one character.
  Change Least = Change::between(Edited.Now->slice(Old), New);
  Least.Old = {Old.Begin + Least.Old.Begin, Old.Begin + Least.Old.End};
  if (Edited.Last)
    Edited.Last->Since.push_back(Least);
  Edited.Now = std::make_shared<SourceText>(
      Edited.Now->bytes().str().replace(Old.Begin, Old.size(), New));
  outdateReadersOf(Edited, Options.Debounce);
  outdate(Edited, Options.Debounce);
  Edited.EditedAt = Edited.Revision;
}

void Workspace::save(Document &Saved) {
  ++SettingsVersion;
  lookAtDisk();
  // It may be the header that another file was missing.
  for (auto &[Key, Other] : Open)
    if (Other.Last && llvm::any_of(Other.Last->Found.Files, [](auto &File) {
          return File.State == Status::Failed;
        }))
      outdate(Other);
  outdate(Saved);
}

void Workspace::reconsiderAll() {
  for (auto &[Key, Each] : Open)
    outdate(Each);
}

void Workspace::close(Document &Closed) {
  outdateReadersOf(Closed);
  for (Slot &Each : Slots)
    if (Each.Doing && Each.Doing->Key == Closed.Key) {
      Each.Worker.stop();
      Each.Doing.reset();
    }
  Open.erase(Open.find(Closed.Key));
}

void Workspace::outdate(Document &Stale, Clock::duration Delay) {
  Stale.Revision = ++LastRevision;
  Stale.Due = Clock::now() + Delay;
  Stale.WantsFixes = false;
}

void Workspace::outdateReadersOf(const Document &Changed,
                                 Clock::duration Delay) {
  for (auto &[Key, Reader] : Open)
    if (Reader.Sources.contains(Changed.Key))
      outdate(Reader, Delay);
}

std::map<std::string, Stamp>
Workspace::settingsOf(const Document &Subject) const {
  std::map<std::string, Stamp> Files;
  for (const std::string &Path :
       settingsFilesFor(Options.sourcesFor(Subject.Path), Subject.Path))
    Files[Path] = Stamp::of(Path);
  return Files;
}

void Workspace::lookAtDisk() {
  NextLook = Clock::now() + LookInterval;
  std::map<llvm::StringRef, Stamp> Seen;
  auto HasChanged = [&](const auto &Source) {
    auto [Entry, IsNew] = Seen.try_emplace(Source.first);
    if (IsNew)
      Entry->second = Stamp::of(Source.first);
    return Entry->second != Source.second && !Open.contains(Source.first);
  };
  for (auto &[Key, Subject] : Open)
    if (!Subject.Due && (Subject.Settings != settingsOf(Subject) ||
                         llvm::any_of(Subject.Sources, HasChanged))) {
      ++SettingsVersion;
      outdate(Subject);
    }
}

std::vector<pollfd> Workspace::awaited() const {
  std::vector<pollfd> All;
  All.reserve(Slots.size());
  for (const Slot &Each : Slots)
    All.push_back(Each.Worker.awaited());
  return All;
}

Clock::time_point Workspace::nextStep() const {
  const Clock::time_point Now = Clock::now();
  Clock::time_point Next = Open.empty() ? Now + 1h : NextLook;
  auto IsBusy = [](const Slot &Each) { return Each.Doing.has_value(); };
  if (llvm::any_of(Slots, IsBusy))
    Next = std::min(Next, Now + WatchInterval);
  // What is overdue while every worker is busy waits for one of them.
  const bool HasRoom = !llvm::all_of(Slots, IsBusy);
  for (const auto &[Key, Subject] : Open)
    if (Subject.Due && (HasRoom || *Subject.Due > Now))
      Next = std::min(Next, *Subject.Due);
  return Next;
}

Document *Workspace::subjectOf(const Errand &Asked) {
  const auto Found = Open.find(Asked.Key);
  return Found != Open.end() && Found->second.Revision == Asked.Revision
             ? &Found->second
             : nullptr;
}

Document *Workspace::mostUrgent() {
  // A fix that the user waits for, or else the file that was touched last.
  Document *Best = nullptr;
  for (auto &[Key, Subject] : Open) {
    auto IsOnIt = [&](const Slot &Each) {
      return Each.Doing && subjectOf(*Each.Doing) == &Subject;
    };
    if (Subject.WantsFixes && llvm::none_of(Slots, IsOnIt))
      return &Subject;
    if (Subject.Due && *Subject.Due <= Clock::now() &&
        (!Best || Subject.Revision > Best->Revision))
      Best = &Subject;
  }
  return Best;
}

Workspace::Slot *Workspace::freeSlot(const Document &For) {
  for (Slot &Each : Slots)
    if (Each.Doing && Each.Doing->Key == For.Key)
      return &Each;
  for (Slot &Each : Slots)
    if (!Each.Doing || !subjectOf(*Each.Doing))
      return &Each;
  return nullptr;
}

void Workspace::begin(Slot &Free, Document &Subject) {
  Errand &Asked = Free.Doing.emplace(
      Errand{.Key = Subject.Key,
             .Revision = Subject.Revision,
             .IsForFixes = Subject.WantsFixes,
             .Began = std::chrono::system_clock::now() - FileClockTick});
  if (!Asked.IsForFixes) {
    Subject.Due.reset();
    if (auto Settings = settingsOf(Subject); Settings != Subject.Settings) {
      Subject.Settings = std::move(Settings);
      ++SettingsVersion;
    }
    for (auto &[Key, Known] : Subject.Sources)
      Known = Stamp::of(Key);
  }
  Task Work{Subject.Path,
            SettingsVersion,
            {.WorkOutFixes = Asked.IsForFixes},
            Options.sourcesFor(Subject.Path).WorkingDir};
  for (const auto &[Key, Each] : Open) {
    Asked.Texts[Key] = Each.Now;
    Work.Options.Overlays[Each.Path] = Each.Now->bytes();
  }
  Free.Worker.begin(encode(Work));
}

void Workspace::accept(Document &Subject, Errand Done, TaskResult Result) {
  if (Done.IsForFixes) {
    Subject.Last->WithFixes = std::move(Result.Found);
    Subject.WantsFixes = false;
    return;
  }
  // A crash does not tell what was read, and fixing any of it may help.
  if (!Result.FilesRead.empty())
    std::erase_if(Subject.Sources, [&](const auto &Source) {
      return !Result.FilesRead.contains(Source.first);
    });
  // A source that is new to us may have changed since the worker read it.
  bool Overtaken = false;
  for (const std::string &Key : Result.FilesRead) {
    if (Subject.Sources.contains(Key))
      continue;
    const auto Then = Done.Texts.find(Key);
    const auto Now = Open.find(Key);
    const Stamp Saved = Stamp::of(Key);
    Overtaken |= (Then == Done.Texts.end() ? nullptr : Then->second) !=
                 (Now == Open.end() ? nullptr : Now->second.Now);
    Subject.Sources[Key] = Saved.Modified < Done.Began ? Saved : Stamp();
  }
  if (Overtaken)
    return outdate(Subject);
  std::erase_if(Done.Texts, [&](const auto &File) {
    return File.first != Subject.Key && !Result.FilesRead.contains(File.first);
  });
  Subject.Last = {.Revision = Done.Revision,
                  .Found = std::move(Result.Found),
                  .Texts = std::move(Done.Texts)};
}

std::vector<const Document *> Workspace::collect() {
  std::vector<const Document *> Analysed;
  for (Slot &Each : Slots) {
    const std::optional<TaskOutcome> Outcome = Each.Worker.advance();
    if (!Outcome)
      continue;
    Errand Done = *std::exchange(Each.Doing, std::nullopt);
    if (Document *Subject = subjectOf(Done)) {
      const bool WasFresh = Subject->isFresh();
      accept(*Subject, std::move(Done),
             TaskResult::decode(*Outcome, Subject->Path));
      if (!WasFresh && Subject->isFresh())
        Analysed.push_back(Subject);
    }
  }
  return Analysed;
}

void Workspace::handOut() {
  if (Clock::now() >= NextLook)
    lookAtDisk();
  while (Document *Subject = mostUrgent()) {
    Slot *Free = freeSlot(*Subject);
    if (!Free)
      break;
    begin(*Free, *Subject);
  }
}

} // namespace warplint::server
