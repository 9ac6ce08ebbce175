// A trace as text. docs/executor.md explains a line.

#include "Read/Readers.h"
#include "Values/Arithmetic.h"

#include "llvm/IR/Instructions.h"
#include "llvm/Support/Path.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace warplint {

namespace {

std::string placeOf(const Site *Where) {
  return Where ? fmt::format("{}:{}:{}",
                             llvm::sys::path::filename(Where->Where.File).str(),
                             Where->Where.Line, Where->Where.Column)
               : "-";
}

/// "[0, 4, -, 12]", with a dash for an inactive lane, or one number for all.
std::string describe(const Lanes &Values, LaneMask Active) {
  if (Values.isUniform())
    return std::to_string(Values[0]);
  std::vector<std::string> Each(std::bit_width(Active), "-");
  forEachLane(Active, [&](unsigned L) { Each[L] = std::to_string(Values[L]); });
  return fmt::format("[{}]", fmt::join(Each, ", "));
}

/// The unknowns as they are, and then the offsets that were costed.
std::string describeAddress(const AccessEvent &Event) {
  const Pattern &Seen = *Event.Lanes;
  std::string Text =
      "offsets=" +
      describe(Lanes::generate(Seen.Active,
                               [&](unsigned L) { return *Seen.Offsets[L]; }),
               Seen.Active);
  std::vector<std::string> Terms;
  for (const Term &T : Event.Unknowns->Terms) {
    const std::string &Name = (*Event.Unknowns->Symbols)[T.Id].Name;
    Terms.push_back(describe(T.Factor, Seen.Active) + "*" +
                    (Name.empty() ? fmt::format("%{}", T.Id) : Name));
  }
  if (!Terms.empty())
    Text += fmt::format(" unknowns=({})", fmt::join(Terms, " + "));
  return Text;
}

std::string describe(const ReaderInput &From, const AccessEvent &Event) {
  const Request &Planned = From.Code.Requests[Event.RequestIndex];
  const llvm::Instruction &First = *Planned.Members[0];
  std::string Text = fmt::format(
      "{} {} {} `{}` width={} runs={}{:g}",
      placeOf(&From.Sources.accessAt(First, Planned.Op == AccessOp::Store)),
      nameOf(Event.Memory), nameOf(Planned.Instruction),
      Event.Object >= 0 ? From.Code.Objects[Event.Object].Name : "",
      Planned.WidthBytes, Event.Count.Counted ? "" : "~", Event.Count.Weight);
  if (Event.BulkBytes)
    Text += fmt::format(" bytes={:g}", *Event.BulkBytes);
  if (Event.Iteration)
    Text += fmt::format(" iteration={}", *Event.Iteration);
  if (Event.Lanes)
    if (const std::optional<RequestCost> &Cost =
            From.Costs.of(*Event.Lanes).Cost)
      Text += fmt::format(" cost={}/{}", Cost->Transactions, Cost->Ideal);
  const auto [Sureness, Phrase] = From.Costs.certaintyOf(Event);
  Text += fmt::format(" {}", nameOf(Sureness));
  if (!Phrase.empty())
    Text += " (" + Phrase + ")";
  if (Event.Lanes)
    Text += fmt::format(" lanes={:#x} {}", Event.Lanes->Active,
                        describeAddress(Event));
  return Text;
}

std::string describe(const ReaderInput &From, const BranchEvent &Event) {
  constexpr std::string_view Splits[] = {"", " (lanes left out may diverge)",
                                         " diverges", " diverges again"};
  const llvm::BasicBlock &Block = *From.Code.Blocks[Event.Block].Source;
  return fmt::format(
      "{} branch {} lanes={:#x} taken={:#x}{}{}",
      placeOf(From.Sources.branchAt(Block.getTerminator()->getDebugLoc())),
      nameOf(Event.Kind), Event.Active, Event.Taken,
      Splits[static_cast<size_t>(Event.Split)],
      Event.Values != Compared::Stated ? " on assumed values" : "");
}

std::string describe(const ReaderInput &From, const SyncEvent &Event) {
  const std::string Place =
      placeOf(&From.Sources.accessAt(*Event.Call->I, /*IsStore=*/false));
  const CallMeaning &Meaning = Event.Call->Call;
  if (Meaning.HasMask)
    return fmt::format("{} warp call lanes={:#x} mask={:#x}", Place,
                       Event.Active, Event.Named);
  if (static_cast<SyncScope>(Meaning.Detail) == SyncScope::Cluster)
    return fmt::format("{} cluster barrier {} lanes={:#x}", Place,
                       Event.BarrierId == 0 ? "arrive" : "wait", Event.Active);
  return fmt::format("{} barrier lanes={:#x}{}", Place, Event.Active,
                     Event.BarrierId ? fmt::format(" id={}", *Event.BarrierId)
                                     : "");
}

std::string describe(const ReaderInput &From, const SyncOpEvent &Event) {
  auto Describe = [&](const WarpValue &Value) -> std::string {
    return Value.isConstant() ? describe(Value.Offset, Event.Active) : "?";
  };
  std::string Text = fmt::format(
      "{} {} lanes={:#x} runs={}{:g}",
      placeOf(&From.Sources.accessAt(*Event.Call->I, /*IsStore=*/false)),
      nameOf(Event.Op), Event.Active, Event.Count.Counted ? "" : "~",
      Event.Count.Weight);
  const bool IsNamed =
      Event.Op == SyncOp::NamedSync || Event.Op == SyncOp::NamedArrive;
  if (const std::optional<WarpValue> &Subject = Event.Subject) {
    if (Subject->Object >= 0)
      Text += fmt::format(" `{}`", From.Code.Objects[Subject->Object].Name);
    Text += (IsNamed ? " id=" : " address=") + Describe(*Subject);
  }
  if (Event.Amount)
    Text += " value=" + Describe(*Event.Amount);
  return Text;
}

} // namespace

void printTrace(const ReaderInput &From, llvm::raw_ostream &OS) {
  std::map<uint64_t, std::pair<unsigned, std::string>> Lines;
  auto Add = [&](const auto &Events) {
    for (const auto &Event : Events)
      Lines[Event.Sequence] = {Event.Warp, describe(From, Event)};
  };
  Add(From.Events.Accesses);
  Add(From.Events.Branches);
  Add(From.Events.Syncs);
  Add(From.Events.SyncOps);
  std::optional<unsigned> Current;
  for (const auto &[Warp, Text] : llvm::make_second_range(Lines)) {
    if (std::exchange(Current, Warp) != Warp)
      OS << "warp " << Warp << '\n';
    OS << "  " << Text << '\n';
  }
  if (From.Events.CutShort)
    OS << "the step budget ran out\n";
}

} // namespace warplint
