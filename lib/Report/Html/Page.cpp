// The HTML report: a ranking of the kernels, and a section for each. It has no
// script and loads nothing.

#include "Html/Page.h"

#include "Html/Parts.h"
#include "Text/TimeText.h"

#include "warplint/Core/Signature.h"
#include "warplint/Report/HardwareText.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/core.h>

#include <cmath>
#include <set>

namespace warplint {
namespace html {
namespace {

struct RankedKernel {
  const KernelGroup *Group = nullptr;
  /// The group's common profile.
  const KernelProfile *Profile = nullptr;
  /// Those that hold for it, worst first.
  std::vector<const Finding *> Findings;
  std::optional<Severity> Worst;
  /// The largest speed-up of its findings.
  double Gain = 1;
  /// A finding is drawn once; its other kernels link to it.
  std::set<const Finding *> Drawn;
  /// Empty if it has no section.
  std::string Anchor;
};

struct Ranking {
  std::vector<RankedKernel> Kernels;
  /// Findings that belong to no kernel.
  std::vector<const Finding *> Loose;
};

/// A template can have thousands of instantiations, so further down the
/// ranking only what is new gets a section.
void giveSections(std::vector<RankedKernel> &Kernels) {
  constexpr size_t AlwaysShown = 100;
  std::set<Span> Seen;
  for (auto [Rank, Each] : llvm::enumerate(Kernels))
    if (Seen.insert(Each.Profile->Where).second || Rank < AlwaysShown ||
        !Each.Drawn.empty())
      Each.Anchor = fmt::format("k{}", Rank + 1);
}

Ranking rank(const Results &All, llvm::ArrayRef<KernelGroup> Groups) {
  Ranking Out;
  // A group's members have the same findings, so the first stands for all.
  std::map<std::string_view, size_t> ById;
  for (const KernelGroup &Group : Groups) {
    ById.emplace(Group.Common.Id, Out.Kernels.size());
    Out.Kernels.push_back({&Group, &Group.Common});
  }
  std::vector<const Finding *> Findings;
  Findings.reserve(All.Findings.size());
  for (const Finding &Found : All.Findings)
    Findings.push_back(&Found);
  llvm::sort(Findings, [](const Finding *A, const Finding *B) {
    return std::pair(B->rank(), A) < std::pair(A->rank(), B);
  });

  for (const Finding *Found : Findings) {
    // Its message speaks of the kernel where it costs the most.
    RankedKernel *Home = nullptr;
    double MostExcess = 0;
    for (const std::string &Id : Found->Kernels) {
      const auto Index = ById.find(Id);
      if (Index == ById.end())
        continue;
      RankedKernel &Each = Out.Kernels[Index->second];
      Each.Findings.push_back(Found);
      Each.Worst = std::max(Each.Worst, std::optional(Found->Level));
      Each.Gain = std::max(Each.Gain, Found->Speedup.value_or(1));
      const Access *At = accessOf(*Found, *Each.Profile);
      if (const double Excess = At ? excessOf(*At) : 0;
          !Home || Excess > MostExcess) {
        Home = &Each;
        MostExcess = Excess;
      }
    }
    if (Home)
      Home->Drawn.insert(Found);
    else
      Out.Loose.push_back(Found);
  }
  llvm::sort(Out.Kernels, [](const RankedKernel &A, const RankedKernel &B) {
    return std::tie(B.Worst, B.Gain, A.Profile) <
           std::tie(A.Worst, A.Gain, B.Profile);
  });
  giveSections(Out.Kernels);
  return Out;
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

/// What both a kernel's row and its section say.
Object describe(const RankedKernel &Ranked) {
  const KernelProfile &Kernel = *Ranked.Profile;
  // Template arguments tell instantiations apart; parameters seldom do.
  const llvm::StringRef Title = withoutParameters(Kernel.Signature);
  return Object{
      {"anchor", text(Ranked.Anchor)},
      {"name", text(Title.empty() ? llvm::StringRef(Kernel.Name) : Title)},
      {"others", text(Ranked.Group->describeOthers())},
      {"signature", text(Kernel.Signature)},
      {"place",
       text(placeOf(Span::at(Kernel.Where.File, Kernel.Where.Line, 0)))},
      {"arch", text(Kernel.CardName.empty() ? Kernel.Arch : Kernel.CardName)},
      {"block", text(Kernel.Launched ? Kernel.Launched->Block.str() : "")},
      {"status", text(Kernel.State == Status::Ok ? "" : nameOf(Kernel.State))},
      {"clean", Kernel.State == Status::Ok && Ranked.Findings.empty()},
      {"counts", countBySeverity(llvm::make_pointee_range(Ranked.Findings))}};
}

std::string drawRow(const RankedKernel &Ranked, size_t Rank, double MostGain) {
  const KernelProfile &Kernel = *Ranked.Profile;
  const bool IsEstimate =
      Kernel.Regs && Kernel.Regs->Source == RegisterSource::Estimate;
  Object Row = describe(Ranked);
  Row["rank"] = std::to_string(Rank);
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
      : All(All), Code(Sources), OpenNotes(OpenNotes) {}

  std::string draw() {
    const std::vector<KernelGroup> Groups = groupKernels(All, drawTables);
    const Ranking Ranked = rank(All, Groups);
    double MostGain = 1;
    for (const RankedKernel &Each : Ranked.Kernels)
      MostGain = std::max(MostGain, Each.Gain);
    std::string Rows;
    std::string Sections;
    size_t NumUnshown = 0;
    for (auto [Index, Each] : llvm::enumerate(Ranked.Kernels)) {
      Rows += drawRow(Each, Index + 1, MostGain);
      if (Each.Anchor.empty())
        ++NumUnshown;
      else
        Sections += drawSection(Each, Index == 0);
    }
    std::string Loose;
    for (const Finding *Found : Ranked.Loose)
      Loose += drawCard(*Found, nullptr);
    Array Files;
    for (const FileResult &File : All.Files)
      if (File.State != Status::Ok)
        Files.push_back(Object{{"path", text(File.Path)},
                               {"status", text(nameOf(File.State))},
                               {"error", prose(File.Error)}});
    return fill(
        "Page",
        Object{{"style", std::string(asset("Page.css"))},
               {"subject", text(All.Files.size() == 1
                                    ? All.Files.front().Path
                                    : counted(All.Files.size(), "file"))},
               {"outcome",
                text(llvm::StringRef(drawClosingLine(All, 0, 0, {})).rtrim())},
               {"counts", countBySeverity(All.Findings)},
               {"hasFiles", !Files.empty()},
               {"files", std::move(Files)},
               {"hasRows", !Rows.empty()},
               {"rows", std::move(Rows)},
               {"unshown",
                text(NumUnshown == 0 ? "" : std::to_string(NumUnshown))},
               {"hasLoose", !Loose.empty()},
               {"loose", std::move(Loose)},
               {"sections", std::move(Sections)}});
  }

private:
  std::string anchorOf(const Finding &Found) const {
    return fmt::format("f{}", &Found - All.Findings.data() + 1);
  }

  std::string drawCard(const Finding &Found, const KernelProfile *Kernel) {
    return drawFindingCard(Found, anchorOf(Found), Kernel,
                           OpenNotes || Found.Level != Severity::Note, Code);
  }

  std::string drawSection(const RankedKernel &Ranked, bool IsFirst) {
    const KernelProfile &Kernel = *Ranked.Profile;
    std::string Cards;
    Array Links;
    for (const Finding *Found : Ranked.Findings) {
      if (Ranked.Drawn.contains(Found))
        Cards += drawCard(*Found, &Kernel);
      else
        Links.push_back(Object{{"target", anchorOf(*Found)},
                               {"severity", text(nameOf(Found->Level))},
                               {"message", prose(Found->Message)}});
    }
    Array Facts;
    for (const TableRow &Row : resourceRows(Kernel, Vocabulary::of(Kernel)))
      Facts.push_back(Object{{"key", text(Row[0])}, {"fact", prose(Row[1])}});
    if (Ranked.Group->Members.size() > 1)
      Facts.push_back(
          Object{{"key", "the same for"},
                 {"fact", escape(llvm::join(Ranked.Group->names(), ", "))}});
    Object Section = describe(Ranked);
    Section["open"] = IsFirst || (!Ranked.Drawn.empty() &&
                                  (OpenNotes || Ranked.Worst > Severity::Note));
    Section["time"] = drawTime(Kernel);
    Section["cards"] = std::move(Cards);
    Section["links"] = std::move(Links);
    Section["listing"] = drawListing(Kernel, Ranked.Findings, Code);
    Section["charts"] = drawCharts(Kernel);
    Section["facts"] = std::move(Facts);
    return fill("Kernel", std::move(Section));
  }

  const Results &All;
  CodeDrawer Code;
  bool OpenNotes;
};

} // namespace
} // namespace html

std::string drawHtml(const Results &All, SourceLines &Sources, bool OpenNotes) {
  return html::PageDrawer(All, Sources, OpenNotes).draw();
}

} // namespace warplint
