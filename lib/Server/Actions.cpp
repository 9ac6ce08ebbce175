#include "Actions.h"

#include "Places.h"
#include "warplint/Report/Printable.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <set>

namespace warplint::server {
namespace {

using llvm::StringRef;

class WorkspaceEdit {
public:
  void add(const std::string &Uri, const Document *Opened, Json Range,
           StringRef New) {
    auto &[Version, Edits] = Files[Uri];
    if (Opened)
      Version = Opened->Version;
    Edits.push_back(Json{{"range", std::move(Range)}, {"newText", New}});
  }

  Json finish(const ClientAbilities &Client) && {
    Json Versioned = Json::array();
    Json Plain = Json::object();
    for (auto &[Uri, File] : Files) {
      Plain[Uri] = File.second;
      Versioned.push_back(
          Json{{"textDocument", Json{{"uri", Uri}, {"version", File.first}}},
               {"edits", std::move(File.second)}});
    }
    if (Client.VersionedEdits)
      return Json{{"documentChanges", std::move(Versioned)}};
    return Json{{"changes", std::move(Plain)}};
  }

private:
  /// By URI: the version, null unless it is open, and the edits.
  std::map<std::string, std::pair<Json, Json>> Files;
};

Json insertion(const std::string &Title, const Document &Subject, size_t Offset,
               StringRef New, const ClientAbilities &Client) {
  WorkspaceEdit Edit;
  Edit.add(Subject.Uri, &Subject, rangeIn(*Subject.Now, {Offset, Offset}), New);
  return Json{{"title", printable(Title)},
              {"edit", std::move(Edit).finish(Client)}};
}

ByteRange linesAround(const SourceText &File, ByteRange Range) {
  return {File.line(File.positionOf(Range.Begin).Line).Begin,
          File.line(File.positionOf(Range.End).Line).End};
}

Json suppression(const Document &Subject, const Finding &Found,
                 const ClientAbilities &Client) {
  const ByteRange Line = Subject.Now->line(Found.Where.Line - 1);
  StringRef Code = Subject.Now->slice(Line).rtrim();
  // In a macro, `//` would swallow the lines that follow.
  const bool Continues = Code.consume_back("\\");
  const std::string Mark = "NOLINT(" + Found.Rule + ")";
  return insertion("Suppress " + Found.Rule + " on this line", Subject,
                   Line.Begin + Code.rtrim().size(),
                   Continues ? " /* " + Mark + " */" : " // " + Mark, Client);
}

/// Whether a line above a kernel's name is still part of its declaration.
bool leadsIntoKernel(StringRef Line) {
  Line = Line.trim();
  return Line.find_first_of(";{}") == StringRef::npos &&
         llvm::any_of(std::initializer_list<StringRef>{"template", "__", "[[",
                                                       "extern", "static",
                                                       "inline", "kernel"},
                      [&](StringRef Word) { return Line.starts_with(Word); });
}

Json blockStatement(const Document &Subject, const KernelProfile &Kernel,
                    const ClientAbilities &Client) {
  const SourceText &File = *Subject.Now;
  size_t Index = Kernel.Where.Line - 1;
  while (Index > 0 && leadsIntoKernel(File.slice(File.line(Index - 1))))
    --Index;
  const ByteRange Line = File.line(Index);
  const size_t Start = File.rangeOf(Span::at("", Index + 1, 1)).Begin;
  const StringRef Indent =
      File.slice({Start, Line.End}).take_while(llvm::isSpace);
  const std::string Shape = Kernel.Launched->Block.str();
  return insertion(
      std::string("State the ") +
          (Kernel.Lang == Language::OpenCL ? "work-group" : "block") +
          " shape of `" + Kernel.Name + "` (now assumed to be " + Shape + ")",
      Subject, Start,
      (Indent + "// warplint: block=" + Shape + File.lineBreak()).str(),
      Client);
}

std::string titleOf(const Fix &Remedy) {
  std::string Title = printable(Remedy.Message);
  Title[0] = llvm::toUpper(Title[0]);
  return Title;
}

const Fix *offeredFixOf(const Finding &Found) {
  const auto Offered = llvm::find_if(Found.Fixes, [](const Fix &Each) {
    return Each.Safe || Each.RepairsBug;
  });
  return Offered == Found.Fixes.end() ? nullptr : &*Offered;
}

Json withEdits(const Fix &Remedy, Places Map, const ClientAbilities &Client) {
  WorkspaceEdit Whole;
  for (const Edit &Each : Remedy.Edits) {
    const Places::File &File = Map.fileOf(Each.Where);
    Whole.add(File.Uri, File.Opened, Map.range(Each.Where), Each.Text);
  }
  return Json{{"title", titleOf(Remedy)},
              {"edit", std::move(Whole).finish(Client)}};
}

std::optional<Json> fixAction(const Documents &Open, const Diagnostic &Shown,
                              const ClientAbilities &Client) {
  const Document &Owner = Open.at(Shown.Owner);
  const Fix *Remedy = offeredFixOf(Shown.Found);
  if (!Remedy || !Owner.isFresh())
    return std::nullopt;
  if (!Remedy->Edits.empty())
    return withEdits(*Remedy, {Open, Owner}, Client);
  if (Owner.Last->WithFixes)
    return llvm::expectedToOptional(
        finishedFix(Open, Owner, Shown.Found.Fingerprint, Client));
  return Json{{"title", titleOf(*Remedy)},
              {"data", Json{{"uri", Owner.Uri},
                            {"revision", Owner.Revision},
                            {"finding", Shown.Found.Fingerprint}}}};
}

} // namespace

bool mayHaveFix(const Finding &Found) {
  const Fix *Remedy = offeredFixOf(Found);
  return Remedy && Remedy->Edits.empty();
}

std::vector<const Diagnostic *> diagnosticsNear(const DiagnosticBoard &Board,
                                                const Document &Subject,
                                                ByteRange Range) {
  std::vector<const Diagnostic *> Near = Board.shownIn(Subject.Key);
  const ByteRange Lines = linesAround(*Subject.Now, Range);
  std::erase_if(Near, [&](const Diagnostic *Each) {
    return !Lines.touches(Subject.Now->rangeOf(Each->Found.Where));
  });
  return Near;
}

Json codeActions(const Documents &Open, const Document &Subject,
                 ByteRange Range, llvm::ArrayRef<const Diagnostic *> Near,
                 const ClientAbilities &Client) {
  Json Actions = Json::array();
  std::set<std::pair<std::string, unsigned>> Offered;
  auto Offer = [&](Json Action, const Diagnostic *For, unsigned Line) {
    if (!Offered.emplace(Action.value("title", ""), Line).second)
      return;
    if (!Client.TakesActions)
      return Actions.push_back(
          Json{{"title", Action["title"]},
               {"command", ApplyCommand},
               {"arguments", Json::array({std::move(Action["edit"])})}});
    Action["kind"] = "quickfix";
    if (For)
      Action["diagnostics"] = Json::array({For->Sent});
    Actions.push_back(std::move(Action));
  };
  for (const Diagnostic *Each : Near)
    if (std::optional<Json> Action = fixAction(Open, *Each, Client)) {
      if (Client.PrefersActions)
        (*Action)["isPreferred"] = true;
      Offer(std::move(*Action), Each, 0);
    }

  Places Map(Open, Subject);
  const ByteRange Lines = linesAround(*Subject.Now, Range);
  for (const KernelProfile &Kernel : Subject.Last->Found.Kernels) {
    const std::optional<ByteRange> Name = Map.inSubject(Kernel.Where);
    auto IsAboutIt = [&](const Diagnostic *Each) {
      return llvm::is_contained(Each->Found.Kernels, Kernel.Id);
    };
    if (Name && Kernel.Launched &&
        Kernel.Launched->Source == LaunchSource::Assumed &&
        (Lines.touches(*Name) || llvm::any_of(Near, IsAboutIt)))
      Offer(blockStatement(Subject, Kernel, Client), nullptr,
            Kernel.Where.Line);
  }

  // What has no fingerprint is our own word on a failure, not a finding.
  for (const Diagnostic *Each : Near)
    if (!Each->Found.Fingerprint.empty())
      Offer(suppression(Subject, Each->Found, Client), Each,
            Each->Found.Where.Line);
  return Actions;
}

llvm::Expected<Json> finishedFix(const Documents &Open, const Document &Owner,
                                 StringRef Fingerprint,
                                 const ClientAbilities &Client) {
  const Results &All = *Owner.Last->WithFixes;
  for (const Finding &Found : All.Findings) {
    if (Found.Fingerprint != Fingerprint)
      continue;
    if (const Fix *Remedy = offeredFixOf(Found))
      return withEdits(*Remedy, {Open, Owner}, Client);
    return llvm::createStringError(
        Found.Shown ? "no barrier that was tried removes the race and is "
                      "reached by every thread"
                    : "no padding or swizzle that was tried is sure to pay and "
                      "to keep the results");
  }
  return llvm::createStringError(All.Files.empty() || All.Files[0].Error.empty()
                                     ? "the finding is gone"
                                     : All.Files[0].Error);
}

} // namespace warplint::server
