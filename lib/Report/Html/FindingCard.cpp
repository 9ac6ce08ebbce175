// One finding: its source, evidence, pictures and fixes.

#include "Html/Parts.h"

#include "llvm/ADT/STLExtras.h"

#include <set>

namespace warplint::html {
namespace {

using LineSet = std::set<std::pair<std::string, unsigned>>;

void addLines(LineSet &Lines, const Span &Where) {
  constexpr unsigned MostLines = 4;
  Lines.emplace(Where.File, Where.Line);
  for (unsigned More = 1;
       More < MostLines && uint64_t{Where.Line} + More <= Where.EndLine; ++More)
    Lines.emplace(Where.File, Where.Line + More);
}

/// The lines that can be read, each with the labels that start on it.
Array drawRows(const LineSet &Lines, const std::string &HomeFile,
               llvm::ArrayRef<Note> Labels,
               llvm::ArrayRef<Underline> Underlines, llvm::ArrayRef<Edit> Edits,
               CodeDrawer &Code) {
  Array Rows;
  std::string_view Previous = HomeFile;
  for (const auto &[File, Line] : Lines) {
    if (!Code.has(File, Line))
      continue;
    Array Beside;
    for (const Note &Each : Labels)
      if (Each.Where->File == File && Each.Where->Line == Line &&
          !Each.Message.empty())
        Beside.push_back(Object{{"label", prose(Each.Message)}});
    Rows.push_back(Object{{"file", text(File == Previous ? "" : File)},
                          {"line", std::to_string(Line)},
                          {"code", Code.draw(File, Line, Underlines, Edits)},
                          {"labels", std::move(Beside)}});
    Previous = File;
  }
  return Rows;
}

Value drawExcerpt(Array Rows) {
  if (Rows.empty())
    return nullptr;
  return fill("Excerpt", Object{{"rows", std::move(Rows)}});
}

/// Each thread has a column, and time runs down.
std::string drawWitness(const BugWitness &Shown) {
  Array Steps;
  for (const BugWitness::Step &Each : Shown.Steps)
    Steps.push_back(Object{{"between", Steps.empty() || Shown.Between.empty()
                                           ? Value(nullptr)
                                           : Value(prose(Shown.Between))},
                           {"line", std::to_string(Each.Where.Line)},
                           {"second", Each.Who != Shown.Steps.front().Who},
                           {"who", text(Each.Who)},
                           {"does", prose(Each.Does)}});
  Array Cells;
  for (const BugWitness::Cell &Each : Shown.Cells)
    Cells.push_back(
        Object{{"label", text(Each.Label)},
               {"look", std::string(Each.IsValid ? "valid" : "invalid") +
                            (Each.IsTouched ? " touched" : "")}});
  return fill("Witness", Object{{"steps", std::move(Steps)},
                                {"hasCells", !Shown.Cells.empty()},
                                {"caption", text(Shown.Caption)},
                                {"cells", std::move(Cells)}});
}

} // namespace

std::string drawFindingCard(const Finding &Found, Object Head,
                            const KernelProfile *Kernel, CodeDrawer &Code) {
  std::vector<Note> Labels;
  std::vector<Underline> Underlines;
  LineSet Lines;
  Array Notes;
  auto Add = [&](const Note &Each, Severity Level) {
    if (Each.Where && Code.has(Each.Where->File, Each.Where->Line)) {
      Labels.push_back(Each);
      Underlines.push_back({*Each.Where, Level});
      addLines(Lines, *Each.Where);
    } else if (!Each.Message.empty()) {
      Notes.push_back(Object{
          {"note", escape(Each.Where ? placeOf(*Each.Where) + ": " : "") +
                       prose(Each.Message)}});
    }
  };
  Add({Found.Label, Found.Where}, Found.Level);
  for (const Note &Each : Found.Notes)
    Add(Each, Severity::Note);

  Array Fixes;
  for (const Fix &Remedy : Found.Fixes) {
    LineSet Edited;
    for (const Edit &Change : Remedy.Edits)
      addLines(Edited, Change.Where);
    Fixes.push_back(
        Object{{"help", prose(Remedy.Message)},
               {"automatic", Remedy.Safe && !Remedy.Edits.empty()},
               {"edits", drawExcerpt(drawRows(Edited, Found.Where.File, {}, {},
                                              Remedy.Edits, Code))}});
  }
  const std::string Pictures = Found.Shown ? drawWitness(*Found.Shown)
                               : Kernel    ? drawLanePictures(Found, *Kernel)
                                           : "";
  Head["excerpt"] = drawExcerpt(
      drawRows(Lines, Found.Where.File, Labels, Underlines, {}, Code));
  Head["hasPictures"] = !Pictures.empty();
  Head["pictures"] = Pictures;
  Head["notes"] = std::move(Notes);
  Head["fixes"] = std::move(Fixes);
  return fill("Finding", std::move(Head));
}

} // namespace warplint::html
