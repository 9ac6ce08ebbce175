#include "warplint/Report/EditorText.h"

#include "Text/Formats.h"
#include "Text/KernelFigures.h"
#include "Text/Markdown.h"
#include "Text/TimeText.h"
#include "warplint/Report/HardwareText.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

#include <bit>

namespace warplint {
namespace {

/// A smaller factor gets no hint: `a[i + 1]` is at 1.25, and costs nothing.
constexpr double CostlyFactor = 1.5;
/// A template may have hundreds of profiles at one place.
constexpr size_t MostShown = 3;

/// One part of a hover.
struct Card {
  std::string Heading;
  std::vector<std::string> Facts;
  /// In a fixed-width font.
  std::string Picture;

  std::string str(bool AsMarkdown) const {
    auto Show = [&](const std::string &Text) {
      return AsMarkdown ? markdown::prose(Text) : printable(Text);
    };
    std::string Text = Show(Heading) + "\n\n";
    if (!Picture.empty())
      Text += (AsMarkdown ? markdown::fenced(Picture) : Picture) +
              (Facts.empty() ? "" : "\n");
    for (const std::string &Fact : Facts)
      Text += "- " + Show(Fact) + "\n";
    return Text;
  }
};

std::string basisOf(const KernelProfile &Kernel) {
  const bool IsAssumed =
      Kernel.Launched && Kernel.Launched->Source == LaunchSource::Assumed;
  return (IsAssumed ? "assumes " : "holds for ") + describeSetting(Kernel);
}

Card cardFor(const Access &A, const KernelProfile &Kernel) {
  const bool IsBulk = isBulk(A.Instruction);
  std::string Cost(nameOf(A.Sureness));
  if (IsBulk)
    Cost = describeBulkSize(A);
  else if (A.factor())
    Cost = describeCost(A.Memory, *A.Transactions, *A.Ideal);
  Card Made{fmt::format("{} {}{}: {}", nameSpace(A, Vocabulary::of(Kernel)),
                        nameOf(A.Instruction),
                        A.Variable.empty() ? "" : " of `" + A.Variable + "`",
                        Cost)};
  if (IsBulk)
    Made.Facts.push_back(
        fmt::format("{} the range as a whole, so it has no lane pattern",
                    A.Op == AccessOp::Load ? "reads" : "writes"));
  if (A.factor())
    Made.Facts.push_back(fmt::format(
        "transactions for each request: {}, ideal {} ({} a lane{})",
        figure(*A.Transactions), figure(*A.Ideal), bytes(A.WidthBytes),
        A.Group ? ", merged with its neighbours" : ""));
  if (A.Memory == Space::Shared && A.WorstRequest && A.WorstRequest->Ideal > 1)
    Made.Facts.push_back(whySeveralPasses(A.WidthBytes, A.WorstRequest->Ideal));
  if (A.Executions)
    Made.Facts.push_back("requests for each warp: " + figure(*A.Executions));
  if (A.DependsOn)
    Made.Facts.push_back("the address comes from the load at " +
                         placeOf(*A.DependsOn));
  for (const std::string &Assumption : A.Assumptions)
    Made.Facts.push_back((A.factor() || A.BulkBytes ? "assumes that " : "") +
                         Assumption);
  Made.Facts.push_back(basisOf(Kernel));
  if (const std::optional<Target> GPU = findTargetOf(Kernel);
      GPU && A.WorstRequest &&
      (A.Memory == Space::Shared || A.Memory == Space::Global))
    Made.Picture = sketchLanes(*GPU, A.Memory, A.Instruction, A.WidthBytes,
                               A.WorstRequest->Offsets);
  return Made;
}

Card cardFor(const Branch &B, const KernelProfile &Kernel) {
  constexpr const char *Meanings[] = {
      "never splits a warp", "cuts the threads at one point",
      "splits warps throughout", "may split a warp, as loaded data decides",
      "could not be followed"};
  static_assert(std::size(Meanings) == std::size(Names<BranchKind>::List));
  Card Made{fmt::format("{} branch: {}", nameOf(B.Kind),
                        Meanings[static_cast<int>(B.Kind)])};
  Made.Facts.push_back(fmt::format(
      "{} on the {} ID", B.ThreadDependent ? "depends" : "does not depend",
      Vocabulary::of(Kernel).Thread));
  if (B.Split) {
    Made.Facts.push_back(
        fmt::format("in warp {}, lanes marked # take it", B.Split->Warp));
    for (unsigned Lane = 0; Lane < 64 && B.Split->Active >> Lane; ++Lane)
      Made.Picture += (B.Split->Taken >> Lane & 1)    ? '#'
                      : (B.Split->Active >> Lane & 1) ? '.'
                                                      : ' ';
    Made.Picture += '\n';
  }
  Made.Facts.push_back(basisOf(Kernel));
  return Made;
}

/// The steps from top to bottom, and under them the cells.
Card cardFor(const Finding &Found) {
  const BugWitness &Shown = *Found.Shown;
  std::vector<TableRow> Steps;
  for (const BugWitness::Step &Each : Shown.Steps) {
    if (!Steps.empty() && !Shown.Between.empty())
      Steps.push_back({"  :", "", Shown.Between});
    Steps.push_back(
        {fmt::format("line {}", Each.Where.Line), Each.Who, Each.Does});
  }
  Card Made{Found.Rule + ": " + Found.Message, {}, drawTable(Steps, 0)};
  if (Shown.Cells.empty())
    return Made;
  std::vector<TableRow> Cells = {{Shown.Caption}, {""}};
  for (const BugWitness::Cell &Each : Shown.Cells) {
    Cells[0].push_back(fmt::format("{}{}{}", Each.IsValid ? '[' : '(',
                                   Each.Label, Each.IsValid ? ']' : ')'));
    Cells[1].emplace_back(Each.IsTouched ? Cells[0].back().size() : 0, '^');
  }
  Made.Picture += "\n" + drawTable(Cells, 0);
  return Made;
}

std::string resourceTable(const KernelProfile &Kernel) {
  std::vector<TableRow> Rows = resourceRows(Kernel, Vocabulary::of(Kernel));
  if (Kernel.Time)
    Rows.insert(Rows.begin(), {"time", describeTime(*Kernel.Time)});
  return drawTable(Rows, 0);
}

Card cardFor(const KernelGroup &Group) {
  const KernelProfile &Kernel = Group.Common;
  return {fmt::format("`{}`{}{}, {}",
                      Kernel.Signature.empty() ? Kernel.Name : Kernel.Signature,
                      Group.Members.size() == 1 ? "" : " ",
                      Group.describeOthers(), describeSetting(Kernel)),
          {},
          resourceTable(Kernel)};
}

std::string lensFor(const KernelProfile &Kernel) {
  if (!Kernel.Launched)
    return "not analysed: " + printable(Kernel.Reason);
  const Vocabulary Words = Vocabulary::of(Kernel);
  const std::vector<KernelFigure> Figures = figuresOf(Kernel);
  auto Text = [&](FigureKind Kind) {
    return Figures[static_cast<size_t>(Kind)].Text;
  };
  std::vector<std::string> Parts = {
      Text(FigureKind::Registers) + " registers",
      fmt::format("{} {}", Text(FigureKind::Shared), Words.Shared)};
  if (Kernel.Time)
    Parts.insert(Parts.begin(), describeTime(*Kernel.Time));
  if (Kernel.SpillStoreBytes.value_or(0) != 0)
    Parts.push_back(Text(FigureKind::Spills) + " spilled");
  if (Kernel.Occupied) {
    std::vector<std::string> Limiters;
    for (Limiter Resource : Kernel.Occupied->LimitedBy)
      Limiters.emplace_back(nameOf(Resource));
    Parts.push_back(fmt::format("{} occupancy, limited by {}",
                                Text(FigureKind::Occupancy),
                                inWords(Limiters)));
  }
  Parts.push_back(
      targetAndBlock(Kernel) +
      (Kernel.Launched->Source == LaunchSource::Assumed ? " assumed" : ""));
  if (Kernel.State != Status::Ok)
    Parts.emplace_back("partly analysed");
  return llvm::join(Parts, " \u00b7 ");
}

/// Drops repeats, and all but the first few; says how many of those went.
std::vector<std::string> firstFew(const std::vector<std::string> &All) {
  std::vector<std::string> Kept;
  for (const std::string &Each : All)
    if (!llvm::is_contained(Kept, Each))
      Kept.push_back(Each);
  if (Kept.size() > MostShown + 1) {
    Kept[MostShown] = fmt::format("and {} more", Kept.size() - MostShown);
    Kept.resize(MostShown + 1);
  }
  return Kept;
}

/// The costliest first, and otherwise in the order given.
std::vector<const SeenIn<Access> *> byCost(llvm::ArrayRef<SeenIn<Access>> All) {
  std::vector<const SeenIn<Access> *> Sorted;
  llvm::append_range(Sorted, llvm::make_pointer_range(All));
  llvm::sort(Sorted, [](const SeenIn<Access> *A, const SeenIn<Access> *B) {
    return std::pair(B->What->factor(), A) < std::pair(A->What->factor(), B);
  });
  return Sorted;
}

} // namespace

std::string describeSetting(const KernelProfile &Kernel) {
  const std::string &Name =
      Kernel.CardName.empty() ? Kernel.Arch : Kernel.CardName;
  return Kernel.Launched
             ? fmt::format("{}s of {} on {}", Vocabulary::of(Kernel).Block,
                           Kernel.Launched->Block.str(), Name)
             : Name;
}

std::string hintFor(llvm::ArrayRef<SeenIn<Access>> Accesses) {
  if (Accesses.empty())
    return "";
  const Access &Worst = *byCost(Accesses).front()->What;
  const double Factor = Worst.factor().value_or(1);
  if (Factor < CostlyFactor)
    return "";
  switch (Worst.Memory) {
  case Space::Shared:
    return figure(Factor) + "-way";
  case Space::Global:
    return fmt::format("{:.0f}% coalesced", 100 / Factor);
  case Space::Constant:
    return figure(Factor) + " addresses";
  default:
    return "";
  }
}

std::string hintFor(llvm::ArrayRef<SeenIn<Branch>> Branches) {
  for (const SeenIn<Branch> &Each : Branches)
    if (const std::optional<LaneSplit> &Split = Each.What->Split)
      return fmt::format("splits {} + {} lanes", std::popcount(Split->Taken),
                         std::popcount(Split->Active & ~Split->Taken));
  return "";
}

std::vector<std::string>
lensesFor(llvm::ArrayRef<const KernelProfile *> Kernels) {
  std::vector<std::string> Lenses;
  for (const KernelGroup &Group : groupKernels(Kernels, lensFor)) {
    Lenses.push_back(lensFor(Group.Common));
    if (Group.Members.size() > 1)
      Lenses.back() +=
          " \u00b7 " + counted(Group.Members.size(), "instantiation");
  }
  return firstFew(Lenses);
}

std::string hoverFor(llvm::ArrayRef<const Finding *> Bugs,
                     llvm::ArrayRef<SeenIn<Access>> Accesses,
                     llvm::ArrayRef<SeenIn<Branch>> Branches,
                     llvm::ArrayRef<const KernelProfile *> Kernels,
                     llvm::ArrayRef<std::string> Notes, bool AsMarkdown) {
  std::vector<Card> Cards;
  for (const Finding *Each : Bugs)
    Cards.push_back(cardFor(*Each));
  for (const SeenIn<Access> *Each : byCost(Accesses))
    Cards.push_back(cardFor(*Each->What, *Each->Kernel));
  for (const SeenIn<Branch> &Each : Branches)
    Cards.push_back(cardFor(*Each.What, *Each.Kernel));
  for (const KernelGroup &Group : groupKernels(Kernels, resourceTable))
    Cards.push_back(cardFor(Group));
  std::vector<std::string> Texts;
  for (const Card &Each : Cards)
    if (Texts.empty() || Each.str(AsMarkdown) != Cards.front().str(AsMarkdown))
      Texts.push_back(Each.str(AsMarkdown));
  // A finding's notes hold the figures too, and what they assume.
  if (!Notes.empty() && !Cards.empty())
    Texts.front() =
        Card{Cards.front().Heading, Notes, Cards.front().Picture}.str(
            AsMarkdown);
  return llvm::join(firstFew(Texts), AsMarkdown ? "\n---\n\n" : "\n");
}

} // namespace warplint
