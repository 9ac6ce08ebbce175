// The HTML report: a ranking of the kernels, and a section for each. It loads
// nothing, and reads whole without its script, which only filters and sorts.

#include "Html/Page.h"

#include "Html/Entries.h"
#include "Html/Parts.h"
#include "Text/TimeText.h"
#include "warplint/Core/Signature.h"
#include "warplint/Report/HardwareText.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/SHA256.h"

#include <fmt/format.h>

#include <cmath>
#include <set>

namespace warplint {
namespace html {
namespace {

/// Of one entry's variants, beside the worst.
constexpr size_t MostRows = 50;
constexpr size_t MostDrawn = 4;

/// How many bytes the worst findings may take with their source. The page stays
/// under 10 MB if the others can, at a line or two each.
size_t roomForSource(const Results &All, llvm::ArrayRef<Entry> Entries) {
  int64_t Room = 8'500'000;
  for (const Entry &Each : Entries) {
    const KernelProfile &Kernel = Each.Variants.front()->profile();
    Room -= static_cast<int64_t>(
        900 + (2 * (Kernel.Name.size() + Kernel.Where.File.size())));
  }
  for (const Finding &Found : All.Findings)
    Room -= static_cast<int64_t>(250 + Found.Message.size());
  return std::clamp<int64_t>(Room, 700'000, 3'500'000);
}

/// The figure of the worst access to one space, marked if it is assumed.
Value worstAccess(const KernelProfile &Kernel, Space Memory) {
  const Access *Worst = nullptr;
  bool SomeUnknown = false;
  for (const Access &A : Kernel.Accesses) {
    if (A.Memory != Memory || isBulk(A.Instruction))
      continue;
    SomeUnknown |= !A.factor();
    if (A.factor() && (!Worst || A.factor() > Worst->factor()))
      Worst = &A;
  }
  if (!Worst)
    return SomeUnknown ? "unknown" : "–";
  const double Factor = *Worst->factor();
  return fmt::format("{}{}{}", Worst->Sureness == Certainty::Exact ? "" : "≈ ",
                     Memory == Space::Global ? percent(1 / Factor)
                     : Factor <= 1           ? "none"
                                             : number(Factor) + "-way",
                     SomeUnknown ? " ?" : "");
}

template <typename Range> Array countBySeverity(const Range &Findings) {
  Array Counts;
  for (Severity Level : {Severity::Error, Severity::Warning, Severity::Note})
    if (const size_t Count = llvm::count_if(
            Findings, [&](const Finding &F) { return F.Level == Level; }))
      Counts.push_back(Object{{"severity", text(nameOf(Level))},
                              {"count", counted(Count, nameOf(Level))}});
  return Counts;
}

/// Template arguments tell instantiations apart; parameters seldom do.
std::string titleOf(const KernelProfile &Kernel) {
  constexpr size_t MostBytes = 200;
  const llvm::StringRef Title = withoutParameters(Kernel.Signature);
  if (Title.size() <= MostBytes)
    return Title.empty() ? Kernel.Name : Title.str();
  return Title.take_front(Title.find_last_of(",<:", MostBytes) + 1).str() + "…";
}

std::string settingOf(const KernelProfile &Kernel) {
  return (Kernel.CardName.empty() ? Kernel.Arch : Kernel.CardName) +
         (Kernel.Launched ? " · " + Kernel.Launched->Block.str() : "");
}

/// What both a row and a section say.
Object describe(const RankedKernel &Ranked,
                llvm::ArrayRef<const Finding *> Findings) {
  const KernelProfile &Kernel = Ranked.profile();
  return Object{
      {"name", text(titleOf(Kernel))},
      {"others", text(Ranked.Group->describeOthers())},
      {"setting", text(settingOf(Kernel))},
      {"status", text(Kernel.State == Status::Ok ? "" : nameOf(Kernel.State))},
      {"clean", Kernel.State == Status::Ok && Findings.empty()},
      {"counts", countBySeverity(llvm::make_pointee_range(Findings))}};
}

std::string drawRow(Object Row, const RankedKernel &Ranked, double MostGain) {
  const KernelProfile &Kernel = Ranked.profile();
  const bool IsEstimate =
      Kernel.Regs && Kernel.Regs->Source == RegisterSource::Estimate;
  Row["worst"] = text(nameOf(Ranked.Worst.value_or(Severity::Note)));
  Row["time"] = text(Kernel.Time ? describeTime(*Kernel.Time) : "");
  Row["gain"] = text(Ranked.Gain > 1 ? number(Ranked.Gain) + "x" : "");
  Row["share"] = number(
      Ranked.Gain > 1 ? 100 * std::log(Ranked.Gain) / std::log(MostGain) : 0);
  Row["conflict"] = worstAccess(Kernel, Space::Shared);
  Row["coalescing"] = worstAccess(Kernel, Space::Global);
  Row["registers"] = !Kernel.Regs ? "–"
                                  : fmt::format("{}{}", IsEstimate ? "≈ " : "",
                                                Kernel.Regs->Count);
  Row["occupancy"] = Kernel.Occupied ? percent(Kernel.Occupied->Fraction) : "–";
  return fill("Row", std::move(Row));
}

class PageDrawer {
public:
  PageDrawer(const Results &All, SourceLines &Sources, bool OpenNotes)
      : All(All), Code(Sources), OpenNotes(OpenNotes),
        ShortPaths(shortPathsOf(All)) {}

  std::string draw() {
    const std::vector<KernelGroup> Groups = groupKernels(All, drawTables);
    const std::vector<RankedKernel> Ranked = rankKernels(All, Groups);
    for (const RankedKernel &Each : Ranked)
      MostGain = std::max(MostGain, Each.Gain);
    const std::vector<Entry> Entries = gatherEntries(Ranked);
    MostBytesWithSource = roomForSource(All, Entries);
    MostBytesInFull = MostBytesWithSource * 4 / 7;
    std::string Rows;
    std::string Sections;
    for (const auto [Index, Each] : llvm::enumerate(Entries)) {
      Rows += drawRows(Each, Index + 1, Rows.size() < MostBytesInFull / 2);
      Sections += drawSection(Each, Index + 1);
    }
    std::string Loose;
    for (const Finding *Found : worstFirst(All.Findings))
      if (!Drawn.contains(Found))
        Loose += drawCard(*Found, nullptr);
    Array Files;
    for (const FileResult &File : All.Files)
      if (File.State != Status::Ok)
        Files.push_back(Object{{"path", text(File.Path)},
                               {"status", text(nameOf(File.State))},
                               {"error", prose(File.Error)}});
    const std::string Script(asset("Page.js"));
    return fill(
        "Page",
        Object{{"style", std::string(asset("Page.css"))},
               {"script", Script},
               {"scriptHash", llvm::encodeBase64(llvm::SHA256::hash(
                                  llvm::arrayRefFromStringRef(Script)))},
               {"subject", text(All.Files.size() == 1
                                    ? All.Files.front().Path
                                    : counted(All.Files.size(), "file"))},
               {"outcome",
                text(llvm::StringRef(drawClosingLine(All, {}, {})).rtrim())},
               {"hasFiles", !Files.empty()},
               {"files", std::move(Files)},
               {"hasRows", !Rows.empty()},
               {"rows", std::move(Rows)},
               {"isAbridged", NumBytes >= MostBytesInFull},
               {"hasLoose", !Loose.empty()},
               {"loose", std::move(Loose)},
               {"sections", std::move(Sections)}});
  }

private:
  std::string shortPlaceOf(Span Where) {
    Where.File = ShortPaths[Where.File];
    return placeOf(Where);
  }

  /// With the template's own name, and the findings of all its variants.
  Object describeEntry(const Entry &Whole, size_t Rank) {
    const RankedKernel &Worst = *Whole.Variants.front();
    const KernelProfile &Kernel = Worst.profile();
    Object Made = describe(
        Worst, llvm::to_vector(llvm::make_first_range(Whole.Findings)));
    const std::string Variants = Whole.describeVariants();
    if (!Variants.empty())
      Made["name"] = text(Kernel.Name);
    Made["others"] = text(Variants);
    Made["rank"] = std::to_string(Rank);
    Made["path"] = text(Kernel.Where.File);
    Made["place"] =
        text(shortPlaceOf(Span::at(Kernel.Where.File, Kernel.Where.Line, 0)));
    return Made;
  }

  std::string drawRows(const Entry &Whole, size_t Rank, bool HasRoom) {
    const RankedKernel &Worst = *Whole.Variants.front();
    const std::optional<TimeEstimate> &Time = Worst.profile().Time;
    Object Head = describeEntry(Whole, Rank);
    Head["unfolds"] = HasRoom && Whole.Variants.size() > 1;
    std::string Rows = fmt::format("<tbody data-time=\"{:g}\">",
                                   Time ? Time->Microseconds.value_or(0) : 0) +
                       drawRow(std::move(Head), Worst, MostGain);
    if (HasRoom && Whole.Variants.size() > 1) {
      for (const RankedKernel *Each :
           llvm::ArrayRef(Whole.Variants).take_front(MostRows))
        Rows += drawRow(describe(*Each, Each->Findings), *Each, MostGain);
      if (Whole.Variants.size() > MostRows)
        Rows +=
            fmt::format("<tr><td></td><td colspan=\"8\"><small>and {} more, "
                        "none worse</small></td></tr>",
                        Whole.Variants.size() - MostRows);
    }
    return Rows + "</tbody>\n";
  }

  /// A finding is drawn once; other kernels link to it.
  std::string drawCard(const Finding &Found, const KernelProfile *Kernel) {
    const bool IsNew = Drawn.insert(&Found).second;
    const Object Head{
        {"anchor", fmt::format("f{}", &Found - All.Findings.data() + 1)},
        {"open", NumBytes < MostBytesInFull &&
                     (OpenNotes || Found.Level != Severity::Note)},
        {"isLink", !IsNew},
        {"severity", text(nameOf(Found.Level))},
        {"rule", text(Found.Rule)},
        {"message", prose(Found.Message)},
        {"place", text(shortPlaceOf(Found.Where))}};
    return counting(
        IsNew && NumBytes < MostBytesWithSource
            ? drawFindingCard(Found, Head,
                              NumBytes < MostBytesInFull ? Kernel : nullptr,
                              Code)
            : fill("Brief", Object(Head)));
  }

  std::string drawFigures(const RankedKernel &Ranked) {
    const KernelProfile &Kernel = Ranked.profile();
    Array Facts;
    for (const TableRow &Row : resourceRows(Kernel, Vocabulary::of(Kernel)))
      Facts.push_back(Object{{"key", text(Row[0])}, {"fact", prose(Row[1])}});
    if (Ranked.Group->Members.size() > 1) {
      std::vector<std::string> Names;
      for (const KernelProfile *Each :
           llvm::ArrayRef(Ranked.Group->Members).take_front(MostRows))
        Names.push_back(titleOf(*Each));
      if (Ranked.Group->Members.size() > MostRows)
        Names.emplace_back("…");
      Facts.push_back(Object{{"key", "the same for"},
                             {"fact", escape(llvm::join(Names, ", "))}});
    }
    return counting(
        fill("Figures",
             Object{{"listing", drawListing(Kernel, Ranked.Findings, Code)},
                    {"charts", drawCharts(Kernel)},
                    {"facts", std::move(Facts)}}));
  }

  std::string drawSection(const Entry &Whole, size_t Rank) {
    constexpr size_t MostOpen = 20;
    const RankedKernel &Worst = *Whole.Variants.front();
    const bool IsInFull = NumBytes < MostBytesInFull;
    Object Section = describeEntry(Whole, Rank);
    Section["open"] =
        Rank == 1 || (Rank <= MostOpen && Worst.Worst &&
                      (OpenNotes || Worst.Worst > Severity::Note));
    std::string Body;
    if (IsInFull && !Whole.describeVariants().empty())
      Body += fill("Shown", describe(Worst, {}));
    if (IsInFull)
      Body += counting(drawTime(Worst.profile()));
    for (const auto &[Found, Home] : Whole.Findings)
      Body += drawCard(*Found, Home);
    if (IsInFull)
      Body += drawFigures(Worst);
    // The room is for other kernels first.
    for (const RankedKernel *Each :
         llvm::ArrayRef(Whole.Variants).drop_front().take_front(MostDrawn))
      if (NumBytes < MostBytesInFull / 4) {
        Object Variant = describe(*Each, Each->Findings);
        Variant["body"] =
            counting(drawTime(Each->profile())) + drawFigures(*Each);
        Body += fill("Variant", std::move(Variant));
      }
    Section["body"] = std::move(Body);
    return fill("Kernel", std::move(Section));
  }

  std::string counting(std::string Markup) {
    NumBytes += Markup.size();
    return Markup;
  }

  const Results &All;
  CodeDrawer Code;
  bool OpenNotes;
  std::map<std::string, std::string> ShortPaths;
  double MostGain = 1;
  std::set<const Finding *> Drawn;
  /// Of the sections' contents so far.
  size_t NumBytes = 0;
  /// Beyond these, pictures and listings are left out, and then the source too.
  size_t MostBytesInFull = 0;
  size_t MostBytesWithSource = 0;
};

} // namespace
} // namespace html

std::string drawHtml(const Results &All, SourceLines &Sources, bool OpenNotes) {
  return html::PageDrawer(All, Sources, OpenNotes).draw();
}

} // namespace warplint
