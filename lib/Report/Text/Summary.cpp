// The tables that `--summary` prints for one kernel.

#include "Text/Formats.h"

#include "Text/TimeText.h"
#include "warplint/Report/HardwareText.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <set>

namespace warplint {
namespace {

std::string bytesIfKnown(std::optional<uint64_t> Count) {
  return Count ? bytes(*Count) : "unknown";
}

std::string describeLaunch(const Launch &Launched, Vocabulary Words) {
  constexpr const char *Origins[] = {
      "from the launch",  "from the attribute",
      "from the comment", "from the configuration",
      "from --block",     "an assumed default (set it with --block)"};
  static_assert(std::size(Origins) == std::size(Names<LaunchSource>::List));
  std::string Text = fmt::format(
      "{}s of {} {}s, {}", Words.Block, Launched.Block.str(), Words.Thread,
      Launched.IsRuntimesChoice
          ? "a guess at the runtime's choice for the launch"
          : Origins[static_cast<int>(Launched.Source)]);
  if (Launched.Where)
    Text += " at " + placeOf(*Launched.Where);
  if (Launched.Grid)
    Text += "; grid of " + Launched.Grid->str();
  if (Launched.Cluster)
    Text += Launched.Cluster->Blocks
                ? "; clusters of " + Launched.Cluster->Blocks->str()
                : "; clusters of unknown shape";
  llvm::ListSeparator Comma;
  if (!Launched.Arguments.empty())
    Text += "; ";
  for (const auto &[Name, Value] : Launched.Arguments)
    Text += fmt::format("{}{} = {}", llvm::StringRef(Comma).str(), Name, Value);
  return Text;
}

std::string describeRegisters(const Registers &Regs, Vocabulary Words) {
  std::string Text = fmt::format("{} per {} ({}", Regs.Count, Words.Thread,
                                 nameOf(Regs.Source));
  if (Regs.Scalar)
    Text += fmt::format("; VGPRs, and {} SGPRs per wave", *Regs.Scalar);
  if (Regs.Low != Regs.High)
    Text += fmt::format(", {} to {}", Regs.Low, Regs.High);
  return Text + ")";
}

std::string describeSpills(const KernelProfile &Kernel) {
  if (!Kernel.SpillStoreBytes || !Kernel.SpillLoadBytes)
    return "unknown";
  if (*Kernel.SpillStoreBytes == 0 && *Kernel.SpillLoadBytes == 0)
    return "none";
  return bytes(*Kernel.SpillStoreBytes) + " stored, " +
         bytes(*Kernel.SpillLoadBytes) + " loaded";
}

void addOccupancyRows(const KernelProfile &Kernel, Vocabulary Words,
                      std::vector<TableRow> &Rows) {
  Rows.push_back({"occupancy", Kernel.Occupied
                                   ? describeOccupancy(*Kernel.Occupied, Words)
                                   : "unknown"});
  const std::optional<Target> GPU = findTargetOf(Kernel);
  const std::optional<BlockResources> Resources = resourcesOf(Kernel);
  if (!GPU || !Resources)
    return;

  const Launch &Launched = *Kernel.Launched;
  if (!Launched.DynamicSharedBytes)
    Rows.push_back({"", "at most, since the dynamic size is not known"});
  const BlockResources &Block = *Resources;
  auto FractionAt = [&](unsigned Count) {
    return computeOccupancy(*GPU, {Block.Threads, Count, Block.SharedBytes})
        .Fraction;
  };
  if (FractionAt(Kernel.Regs->Low) != FractionAt(Kernel.Regs->High))
    Rows.push_back({"", fmt::format("{} to {} over the range of the estimate",
                                    percent(FractionAt(Kernel.Regs->High)),
                                    percent(FractionAt(Kernel.Regs->Low)))});
  std::optional<uint64_t> GridBlocks;
  if (Launched.Grid)
    GridBlocks = Launched.Grid->count();
  for (TableRow &Row : occupancyAdvice(*GPU, Block, GridBlocks, Words))
    Rows.push_back(std::move(Row));
}

/// "12:20", with the file if it is not the kernel's, and the outermost call.
std::string shortPlace(const KernelProfile &Kernel, const Span &Where,
                       const std::vector<Span> &InlinedAt) {
  auto Shorten = [&](const Span &Place) {
    return Place.File == Kernel.Where.File
               ? fmt::format("{}:{}", Place.Line, Place.Column)
               : placeOf(Place);
  };
  return Shorten(Where) +
         (InlinedAt.empty() ? "" : " via " + Shorten(InlinedAt.back()));
}

std::string describePeak(const KernelProfile &Kernel,
                         const RegisterPressure &Pressure) {
  constexpr size_t MostNames = 5;
  std::string Text =
      "most are live at " + shortPlace(Kernel, Pressure.Peak, {});
  for (auto [Index, Variable] :
       llvm::enumerate(llvm::ArrayRef(Pressure.Live).take_front(MostNames)))
    Text += fmt::format("{} {} ({})", Index == 0 ? ":" : ",", Variable.first,
                        Variable.second);
  return Text + (Pressure.Live.size() > MostNames ? ", ..." : "");
}

std::vector<TableRow> accessRows(const KernelProfile &Kernel,
                                 Vocabulary Words) {
  std::vector<TableRow> Rows = {{"access", "variable", "space", "op", "width",
                                 "cost", "transactions", "certainty"}};
  std::multimap<double, const Access *, std::greater<>> WorstFirst;
  for (const Access &A : Kernel.Accesses)
    WorstFirst.emplace(A.factor().value_or(1), &A);
  for (const Access &A :
       llvm::make_pointee_range(llvm::make_second_range(WorstFirst))) {
    std::string Cost = "-";
    std::string Transactions = "-";
    if (A.factor()) {
      Cost = describeCost(A.Memory, *A.Transactions, *A.Ideal);
      Transactions = figure(*A.Transactions) + ", ideal " + figure(*A.Ideal);
      if (A.Worst && *A.Worst > *A.Transactions)
        Transactions += fmt::format(", worst {}", *A.Worst);
    }
    std::string Op(nameOf(A.Op));
    if (A.Instruction >= MemoryInstruction::AsyncStore)
      Op += fmt::format(" ({})", nameOf(A.Instruction));
    if (isBulk(A.Instruction))
      Cost = describeBulkSize(A);
    std::string Sureness(nameOf(A.Sureness));
    if (!A.Assumptions.empty())
      Sureness += ": " + llvm::join(A.Assumptions, "; ");
    Rows.push_back({shortPlace(Kernel, A.Where, A.InlinedAt),
                    A.Variable.empty() ? "-" : A.Variable, nameSpace(A, Words),
                    Op,
                    (A.WidthBytes ? std::to_string(A.WidthBytes) : "-") +
                        (A.Group ? " merged" : ""),
                    Cost, Transactions, Sureness});
  }
  return Rows;
}

/// A line for each kind of wide access that has no conflict.
std::string explainPasses(const KernelProfile &Kernel) {
  std::set<std::string> Lines;
  for (const Access &A : Kernel.Accesses)
    if (A.Memory == Space::Shared && A.WorstRequest &&
        A.WorstRequest->Ideal > 1 && A.factor() <= 1.0)
      Lines.insert(
          "  " + whySeveralPasses(A.WidthBytes, A.WorstRequest->Ideal) + "\n");
  return llvm::join(Lines, "");
}

std::string drawBranches(const KernelProfile &Kernel, Vocabulary Words) {
  std::vector<TableRow> Rows = {
      {"branch", "kind", fmt::format("depends on the {} ID", Words.Thread)}};
  for (const Branch &B : Kernel.Branches)
    if (B.Kind != BranchKind::Uniform)
      Rows.push_back({shortPlace(Kernel, B.Where, B.InlinedAt),
                      std::string(nameOf(B.Kind)),
                      B.ThreadDependent ? "yes" : "no"});
  const size_t NumUniform = Kernel.Branches.size() + 1 - Rows.size();
  return (Rows.size() == 1 ? "" : drawTable(Rows, 2)) +
         (NumUniform == 0 ? ""
                          : fmt::format("  {} uniform branch{}\n", NumUniform,
                                        NumUniform == 1 ? "" : "es"));
}

/// As many names on each line as fit.
std::vector<TableRow> nameRows(const KernelGroup &Group) {
  constexpr size_t MostColumns = 80;
  std::vector<TableRow> Rows = {{"the same for", ""}};
  const std::vector<std::string> Names = Group.names();
  for (const std::string &Name : llvm::drop_begin(Names)) {
    if (std::string &Line = Rows.back()[1]; !Line.empty()) {
      Line += ',';
      if (Line.size() + Name.size() < MostColumns)
        Line += ' ';
      else
        Rows.push_back({"", ""});
    }
    Rows.back()[1] += Name;
  }
  return Rows;
}

} // namespace

std::optional<Target> findTargetOf(const KernelProfile &Kernel) {
  return llvm::expectedToOptional(
      findTarget(Kernel.CardName.empty() ? Kernel.Arch : Kernel.CardName));
}

std::string_view nameSpace(Space Memory, Vocabulary Words) {
  if (Memory == Space::Shared)
    return Words.Shared;
  return Memory == Space::Local ? Words.Local : nameOf(Memory);
}

std::string nameSpace(const Access &A, Vocabulary Words) {
  return (A.Distributed ? "distributed " : "") +
         std::string(nameSpace(A.Memory, Words));
}

std::string describeBulkSize(const Access &A) {
  if (!A.BulkBytes)
    return "unknown size";
  // A mean of equal sizes may be off in its last digits.
  const double Whole = std::round(*A.BulkBytes);
  const bool IsWhole = Whole >= 0 && Whole <= UINT32_MAX &&
                       std::abs(*A.BulkBytes - Whole) < 0.005;
  return IsWhole ? bytes(static_cast<uint64_t>(Whole))
                 : figure(*A.BulkBytes) + " bytes on average";
}

std::string describeRegion(const RegisterRegion &Region) {
  std::string Text =
      fmt::format("`setmaxnreg` allows {} registers", Region.Cap);
  if (Region.Warps != 0)
    Text += fmt::format(" in warp{} {}",
                        std::has_single_bit(Region.Warps) ? "" : "s",
                        spellLanes(Region.Warps));
  if (Region.Wanted != 0)
    Text += fmt::format("; the code after it needs about {}", Region.Wanted);
  return Text;
}

std::vector<TableRow> resourceRows(const KernelProfile &Kernel,
                                   Vocabulary Words) {
  std::vector<TableRow> Rows;
  if (Kernel.State != Status::Ok)
    Rows.push_back({std::string(nameOf(Kernel.State)), Kernel.Reason});
  if (!Kernel.Launched)
    return Rows;
  Rows.push_back({"launch", describeLaunch(*Kernel.Launched, Words)});
  Rows.push_back({"registers", Kernel.Regs
                                   ? describeRegisters(*Kernel.Regs, Words)
                                   : "unknown"});
  if (Kernel.Pressure)
    Rows.push_back({"", describePeak(Kernel, *Kernel.Pressure)});
  for (const RegisterRegion &Region : Kernel.Regions)
    Rows.push_back(
        {"", fmt::format("at {}, {}", shortPlace(Kernel, Region.Where, {}),
                         describeRegion(Region))});
  Rows.push_back({"spills", describeSpills(Kernel)});
  Rows.push_back(
      {fmt::format("{} memory", Words.Local), bytesIfKnown(Kernel.LocalBytes)});
  Rows.push_back({fmt::format("{} memory", Words.Shared),
                  bytesIfKnown(Kernel.StaticSharedBytes) + " static, " +
                      bytesIfKnown(Kernel.Launched->DynamicSharedBytes) +
                      " dynamic"});
  addOccupancyRows(Kernel, Words, Rows);
  for (const Unchecked &Each : Kernel.Undecided)
    Rows.push_back(
        {&Each == Kernel.Undecided.data() ? "unchecked" : "",
         fmt::format("{} at {}: {}", Each.What,
                     shortPlace(Kernel, Each.Where, {}), Each.Reason)});
  return Rows;
}

std::string drawTables(const KernelProfile &Kernel) {
  const Vocabulary Words = Vocabulary::of(Kernel);
  std::vector<TableRow> Rows = timeRows(Kernel, Words);
  llvm::append_range(Rows, resourceRows(Kernel, Words));
  std::string Out = drawTable(Rows, 2);
  if (!Kernel.Accesses.empty())
    Out +=
        "\n" + drawTable(accessRows(Kernel, Words), 2) + explainPasses(Kernel);
  if (!Kernel.Branches.empty())
    Out += "\n" + drawBranches(Kernel, Words);
  return Out;
}

std::string drawSummary(const KernelGroup &Group, Painter Paint) {
  const KernelProfile &Kernel = Group.Common;
  const bool IsAlone = Group.Members.size() == 1;
  return fmt::format(
      "{}{} at {}:{}, on {}{}\n{}{}",
      Paint(
          Style::Bold,
          printable(Kernel.Signature.empty() ? Kernel.Name : Kernel.Signature)),
      IsAlone ? "" : " " + Group.describeOthers(), printable(Kernel.Where.File),
      Kernel.Where.Line, printable(Kernel.Arch),
      Kernel.CardName.empty() ? "" : " (" + printable(Kernel.CardName) + ")",
      drawTables(Kernel), IsAlone ? "" : "\n" + drawTable(nameRows(Group), 2));
}

} // namespace warplint
