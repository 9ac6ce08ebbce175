#include "Diagnostics.h"

#include "Places.h"
#include "warplint/Core/RuleNames.h"
#include "warplint/Report/EditorText.h"
#include "warplint/Report/Printable.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <set>

namespace warplint::server {
namespace {

using llvm::StringRef;

bool isCompileError(const Finding &Found) {
  return Found.Rule == rules::CompileError;
}

/// Stands in for all compile errors, which the editor has from clangd. The
/// first goes with it, since a wrong flag may have caused one that only we see.
Finding sayItDoesNotCompile(const Results &All, const Document &Subject,
                            Places &Map) {
  const Finding &First = *llvm::find_if(All.Findings, isCompileError);
  std::vector<std::string> Names;
  std::optional<Span> Where;
  for (const KernelProfile &Kernel : All.Kernels) {
    const std::string Name = "`" + Kernel.Name + "`";
    if (Kernel.State != Status::Failed || llvm::is_contained(Names, Name))
      continue;
    Names.push_back(Name);
    if (!Where && Map.inSubject(Kernel.Where))
      Where = Kernel.Where;
  }
  return {.Rule = First.Rule,
          .Level = Severity::Note,
          .Where = Where.value_or(Span::at(Subject.Path, 1, 1)),
          .Message = "the file does not compile, so " +
                     (Names.empty() ? "some of it is"
                      : Names.size() == 1
                          ? Names[0] + " is"
                          : std::to_string(Names.size()) + " kernels are") +
                     " not analysed",
          .Notes = {{"the first error: " + First.Message, First.Where}},
          .Fixes = First.Fixes};
}

/// What the command line prints on standard error. It may begin with a place,
/// as "path:line:column: ".
Finding sayWhatFailed(const FileResult &File, const Document &Subject) {
  Finding Found{.Rule = rules::NotAnalysed,
                .Level = File.State == Status::Failed ? Severity::Error
                                                      : Severity::Note,
                .Where = Span::at(Subject.Path, 1, 1),
                .Message = File.Error};
  const auto [Place, Cause] = StringRef(File.Error).split(": ");
  const auto [PathAndLine, Column] = Place.rsplit(':');
  const auto [Path, Line] = PathAndLine.rsplit(':');
  Span At{.File = Path.str()};
  if (Line.getAsInteger(10, At.Line) || Column.getAsInteger(10, At.Column))
    return Found;
  if (keyOf(Path) == Subject.Key) {
    Found.Where = At;
    Found.Message = Cause;
  } else {
    Found.Notes = {{"the mistake is here", At}};
  }
  return Found;
}

std::vector<Finding> chooseFindings(const Document &Subject, Places &Map,
                                    bool ShowNotes) {
  const Results &All = Subject.Last->Found;
  const bool Broken = llvm::any_of(All.Findings, isCompileError);
  std::vector<Finding> Chosen;
  bool GapIsTold = false;
  for (const Finding &Found : All.Findings) {
    const bool IsGap = Found.Rule == rules::NotAnalysed;
    if (Broken &&
        (IsGap || isCompileError(Found) || Found.Rule == rules::HostCode))
      continue;
    GapIsTold |= IsGap;
    if (ShowNotes || IsGap || Found.Level != Severity::Note)
      Chosen.push_back(Found);
  }
  if (Broken) {
    Chosen.push_back(sayItDoesNotCompile(All, Subject, Map));
    return Chosen;
  }
  // A kernel's gap with no note is one that the user has silenced.
  GapIsTold |= llvm::any_of(All.Kernels, [](const KernelProfile &Kernel) {
    return Kernel.State != Status::Ok;
  });
  for (const FileResult &File : All.Files)
    if (File.State == Status::Failed ||
        (File.State != Status::Ok && !GapIsTold))
      Chosen.push_back(sayWhatFailed(File, Subject));
  return Chosen;
}

/// The label, the notes, the launch and the advice.
std::vector<Note> evidenceFor(const Finding &Found, const Results &All) {
  std::vector<Note> Notes = Found.Notes;
  if (!Found.Label.empty())
    Notes.insert(Notes.begin(), {Found.Label});
  for (const KernelProfile &Kernel : All.Kernels) {
    if (!llvm::is_contained(Found.Kernels, Kernel.Id) || !Kernel.Launched ||
        !Kernel.Launched->Where)
      continue;
    const Span &Site = *Kernel.Launched->Where;
    const std::string Mention = llvm::sys::path::filename(Site.File).str() +
                                ":" + std::to_string(Site.Line);
    const auto Told = llvm::find_if(Notes, [&](const Note &Each) {
      return Each.Where == Site ||
             (!Each.Where && Each.Message.ends_with(Mention));
    });
    if (Told != Notes.end())
      Told->Where = Site;
    else
      Notes.push_back({"also for " + describeSetting(Kernel), Site});
  }
  for (const Fix &Remedy : Found.Fixes)
    if (!Remedy.Safe && !Remedy.RepairsBug)
      Notes.push_back({"help: " + Remedy.Message});
  return Notes;
}

bool hasPicture(const Finding &Found, const Results &All) {
  return Found.Shown ||
         llvm::any_of(All.Kernels, [&](const KernelProfile &Kernel) {
           return llvm::any_of(Kernel.Accesses, [&](const Access &A) {
             return A.Where == Found.Where && A.WorstRequest;
           });
         });
}

Json toDiagnostic(const Finding &Found, const Results &All, Places &Map,
                  const ClientAbilities &Client) {
  // LSP counts from Error, at 1, to Information.
  const int Level = 3 - static_cast<int>(Found.Level);
  std::string Message = printable(Found.Message);
  // Whatever the diagnostic says stands above the hover, and would push its
  // picture out of view.
  const bool LeavesNotes = Client.JoinsHovers && hasPicture(Found, All);
  Json Related = Json::array();
  for (const Note &Each : evidenceFor(Found, All))
    if (!Client.RelatedInformation)
      Message += "\n" + printable(Each.Message);
    else if (!LeavesNotes || Each.Where)
      Related.push_back(
          Json{{"location", Map.location(Each.Where.value_or(Found.Where))},
               {"message", printable(Each.Message)}});
  Json Made{{"range", Map.range(Found.Where)},
            {"severity", Level},
            {"code", Found.Rule},
            {"source", "warplint"},
            {"message", std::move(Message)}};
  if (Client.RelatedInformation)
    Made["relatedInformation"] = std::move(Related);
  return Made;
}

} // namespace

std::vector<std::string> notesForHover(const Finding &Found, const Results &All,
                                       const ClientAbilities &Client) {
  std::vector<std::string> Notes;
  if (Client.JoinsHovers && hasPicture(Found, All))
    for (const Note &Each : evidenceFor(Found, All))
      if (!Each.Where)
        Notes.push_back(Each.Message);
  return Notes;
}

void DiagnosticBoard::update(const Document &Analysed) {
  Places Map(Open, Analysed);
  std::vector<Diagnostic> &List = ByOwner[Analysed.Key] = {};
  for (Finding &Found : chooseFindings(Analysed, Map, ShowNotes)) {
    const Places::File &File = Map.fileOf(Found.Where);
    Json Sent = toDiagnostic(Found, Analysed.Last->Found, Map, Client);
    List.push_back({Analysed.Key, std::move(Found), File.Key, File.Uri,
                    File.Then, std::move(Sent)});
  }
}

std::vector<const Diagnostic *>
DiagnosticBoard::shownIn(const std::string &Key) const {
  const auto Home = Open.find(Key);
  std::vector<const Diagnostic *> Shown;
  auto Add = [&](const std::vector<Diagnostic> &List) {
    const size_t NumEarlier = Shown.size();
    for (const Diagnostic &New : List) {
      auto IsSame = [&](const Diagnostic *Old) {
        return Old->Found.Rule == New.Found.Rule &&
               Old->Found.Where.Line == New.Found.Where.Line &&
               Old->Found.Where.Column == New.Found.Where.Column;
      };
      if (New.Key == Key &&
          (Home == Open.end() || New.Then == Home->second.Now) &&
          llvm::none_of(llvm::ArrayRef(Shown).take_front(NumEarlier), IsSame))
        Shown.push_back(&New);
    }
  };
  if (const auto Own = ByOwner.find(Key); Own != ByOwner.end())
    Add(Own->second);
  for (const auto &[Owner, List] : ByOwner)
    if (Owner != Key)
      Add(List);
  return Shown;
}

void DiagnosticBoard::publish(MessageWriter &Out) {
  std::erase_if(ByOwner,
                [&](const auto &List) { return !Open.contains(List.first); });
  for (const auto &[Owner, List] : ByOwner) {
    OnScreen.try_emplace(Owner, Published{Open.at(Owner).Uri});
    for (const Diagnostic &Each : List)
      OnScreen.try_emplace(Each.Key, Published{Each.Uri});
  }
  auto Send = [&](const Published &What, const Document *Home) {
    Json Params{{"uri", What.Uri}, {"diagnostics", What.Items}};
    if (Home)
      Params["version"] = Home->Version;
    Out.notify("textDocument/publishDiagnostics", std::move(Params));
  };
  for (auto &[Key, Old] : OnScreen) {
    const auto Opened = Open.find(Key);
    const Document *Home = Opened == Open.end() ? nullptr : &Opened->second;
    if (Home && !Home->isFresh())
      continue;
    Published New{Home ? Home->Uri : Old.Uri, {}, Home ? Home->Revision : 0};
    for (const Diagnostic *Each : shownIn(Key))
      New.Items.push_back(Each->Sent);
    if (pathOfUri(New.Uri) != pathOfUri(Old.Uri))
      Send({Old.Uri}, nullptr);
    if (New.Revision != Old.Revision || New.Items != Old.Items)
      Send(New, Home);
    Old = std::move(New);
  }
  std::erase_if(OnScreen, [&](const auto &File) {
    return File.second.Items.empty() && !Open.contains(File.first);
  });
}

} // namespace warplint::server
