// The flags, errors and output of `occupancy`, `access` and `archs`.

#include "Commands.h"
#include "Output.h"
#include "warplint/Hardware/Rates.h"
#include "warplint/Report/HardwareText.h"
#include "warplint/Support/Json.h"
#include "warplint/Support/TextFiles.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

#include <map>
#include <string>
#include <vector>

namespace warplint {
namespace {

using llvm::StringRef;

/// Reads the values of Options::Query. It keeps the first mistake, so that a
/// command can read them all and then ask once whether they were sound.
class QueryReader {
public:
  explicit QueryReader(const Options &Given) : Values(Given.Query) {
    if (!Given.Inputs.empty())
      fail("unexpected argument '" + Given.Inputs.front() + "'");
    WantsJson = choice("--format", {"text", "json"}) == "json";
  }

  void fail(const llvm::Twine &Message) {
    if (Mistake.empty())
      Mistake = Message.str();
  }
  void reject(StringRef Name, const llvm::Twine &Wanted) {
    fail(Name + " takes " + Wanted + ", not '" + text(Name) + "'");
  }
  void require(StringRef Name) {
    if (!has(Name))
      fail(Name + " is required");
  }

  bool has(StringRef Name) const { return Values.contains(Name); }
  StringRef text(StringRef Name, StringRef Default = "") const {
    return has(Name) ? Values.at(Name) : Default;
  }

  /// The first of \p Choices is the default.
  std::string_view choice(StringRef Name,
                          llvm::ArrayRef<std::string_view> Choices) {
    const std::string_view Given = text(Name, Choices.front());
    if (llvm::is_contained(Choices, Given))
      return Given;
    reject(Name, "one of " + llvm::join(Choices, ", "));
    return Choices.front();
  }

  unsigned number(StringRef Name, unsigned Default) {
    if (has(Name) && text(Name).getAsInteger(10, Default))
      reject(Name, "a whole number from 0 to 4294967295");
    return Default;
  }

  std::optional<uint64_t> size(StringRef Name) {
    if (!has(Name))
      return std::nullopt;
    const std::optional<int64_t> Bytes = parseSize(text(Name));
    if (!Bytes || *Bytes > UINT32_MAX)
      reject(Name, "a size such as 4096 or 48KiB");
    return Bytes.value_or(0);
  }

  std::optional<Dim3> shape(StringRef Name) {
    const std::optional<Dim3> Shape = Dim3::parse(text(Name));
    const bool Overflows =
        Shape && uint64_t{Shape->X} * Shape->Y > INT64_MAX / Shape->Z;
    if (has(Name) && (!Shape || Overflows))
      reject(Name, "a shape such as 256 or 32x8");
    return Shape;
  }

  Target target() {
    llvm::Expected<Target> GPU = findTarget(text("--arch", "sm_80"));
    if (GPU)
      return *GPU;
    fail(llvm::toString(GPU.takeError()));
    return allTargets().back();
  }

  bool wantsJson() const { return WantsJson; }

  llvm::Error takeMistake() const {
    return Mistake.empty() ? llvm::Error::success()
                           : llvm::createStringError(Mistake);
  }

private:
  const std::map<StringRef, StringRef> &Values;
  std::string Mistake;
  bool WantsJson = false;
};

int print(const OrderedJson &Answer) {
  return printText(printJson(Answer, 2) + "\n");
}

OrderedJson occupancyJson(const Target &GPU, const BlockResources &Block,
                          std::optional<uint64_t> GridBlocks) {
  const Occupancy Occupied = computeOccupancy(GPU, Block);
  OrderedJson Answer = {{"fraction", jsonNumber(Occupied.Fraction)},
                        {"blocks_per_sm", Occupied.BlocksPerSM},
                        {"warps_per_sm", Occupied.WarpsPerSM},
                        {"limited_by", OrderedJson::array()}};
  for (const Limiter Each : Occupied.LimitedBy)
    Answer["limited_by"].push_back(nameOf(Each));
  if (GPU.LimitsPresumed)
    Answer["presumed"] = true;
  if (!GridBlocks)
    return Answer;
  Answer["waves"] = nullptr;
  if (const auto Passes = computeWaves(GPU, Occupied.BlocksPerSM, *GridBlocks))
    Answer["waves"] = {{"count", Passes->Count},
                       {"blocks_per_wave", Passes->BlocksPerWave},
                       {"blocks_in_last", Passes->BlocksInLast}};
  return Answer;
}

LaneOffsets readOffsets(QueryReader &Line, const Target &GPU) {
  LaneOffsets Offsets;
  if (Line.has("--stride") == Line.has("--offsets")) {
    Line.fail("give one of --stride and --offsets");
  } else if (Line.has("--stride")) {
    int32_t Stride = 0;
    if (Line.text("--stride").getAsInteger(10, Stride))
      Line.reject("--stride", "a whole number of bytes");
    // Descending lanes end at address 0.
    const int64_t LaneAtZero = Stride < 0 ? GPU.WarpLanes - 1 : 0;
    for (int64_t Lane = 0; Lane < GPU.WarpLanes; ++Lane)
      Offsets.emplace_back((Lane - LaneAtZero) * Stride);
  } else {
    for (StringRef Item : llvm::split(Line.text("--offsets"), ',')) {
      int64_t Offset = 0;
      if (Item.trim() == "-")
        Offsets.emplace_back();
      else if (Item.trim().getAsInteger(10, Offset) || Offset < 0)
        Line.fail("--offsets takes byte offsets from 0 up, or '-', not '" +
                  Item + "'");
      else
        Offsets.emplace_back(Offset);
    }
    if (Offsets.size() > GPU.WarpLanes)
      Line.fail(fmt::format("--offsets lists {} lanes, and a warp has {}",
                            Offsets.size(), GPU.WarpLanes));
    if (llvm::none_of(Offsets, [](auto Offset) { return Offset.has_value(); }))
      Line.fail("--offsets gives no lane an address");
  }
  return Offsets;
}

bool movesMatrix(MemoryInstruction Instruction) {
  return Instruction == MemoryInstruction::LoadMatrix ||
         Instruction == MemoryInstruction::StoreMatrix;
}

/// Refuses a request that the hardware could not issue.
void checkRequest(QueryReader &Line, const Target &GPU, Space Memory,
                  MemoryInstruction Instruction, unsigned WidthBytes,
                  const LaneOffsets &Offsets) {
  const std::string_view Op = nameOf(Instruction);
  if (GPU.Amd && firstCapabilityWith(Instruction) >= 75)
    Line.fail(fmt::format("{} has no {}", GPU.Name, Op));
  else if (!GPU.Amd && GPU.Capability < firstCapabilityWith(Instruction))
    Line.fail(fmt::format("{} has no {}; it needs sm_{} or later", GPU.Name, Op,
                          firstCapabilityWith(Instruction)));
  if (movesMatrix(Instruction) && Memory != Space::Shared)
    Line.fail(fmt::format("{} works on shared memory only", Op));
  if (movesMatrix(Instruction) && WidthBytes != 16)
    Line.reject("--width", fmt::format("16 for {}, the size of a row", Op));
  if (Instruction == MemoryInstruction::AsyncCopy && WidthBytes < 4)
    Line.reject("--width", "4, 8 or 16 for cp-async");
  if (!llvm::is_contained({1U, 2U, 4U, 8U, 16U}, WidthBytes)) {
    Line.reject("--width", "1, 2, 4, 8 or 16");
    return;
  }
  for (const auto &[Lane, Offset] : llvm::enumerate(Offsets))
    if (Offset && *Offset % WidthBytes != 0)
      Line.fail(fmt::format("lane {} is misaligned: its offset {} is not a "
                            "multiple of the width {}",
                            Lane, *Offset, WidthBytes));
}

} // namespace

llvm::Expected<int> runOccupancyCommand(Options &Given) {
  QueryReader Line(Given);
  const Target GPU = Line.target();
  Line.require("--block");
  const uint64_t Threads = Line.shape("--block").value_or(Dim3()).count();
  if (Threads > UINT32_MAX)
    Line.reject("--block", "a shape such as 256 or 32x8");
  const BlockResources Block{
      static_cast<unsigned>(Threads), Line.number("--registers", 0),
      Line.size("--shared").value_or(0), Line.size("--carve-out")};
  if (Block.CarveOutBytes && GPU.CarveOutsKiB.empty())
    Line.fail(fmt::format("--carve-out does not apply to {}, whose shared "
                          "memory has a fixed size",
                          GPU.Name));
  std::optional<uint64_t> GridBlocks;
  if (const std::optional<Dim3> Grid = Line.shape("--grid"))
    GridBlocks = Grid->count();
  if (llvm::Error Mistake = Line.takeMistake())
    return Mistake;

  return Line.wantsJson() ? print(occupancyJson(GPU, Block, GridBlocks))
                          : printText(explainOccupancy(GPU, Block, GridBlocks));
}

llvm::Expected<int> runAccessCommand(Options &Given) {
  QueryReader Line(Given);
  const Target GPU = Line.target();
  Line.require("--space");
  const Space Memory =
      *parseName<Space>(Line.choice("--space", {"shared", "global"}));
  // We have no rule for the cost of the later ones.
  const auto Costed =
      llvm::ArrayRef(Names<MemoryInstruction>::List)
          .take_front(static_cast<size_t>(MemoryInstruction::AsyncStore));
  const MemoryInstruction Instruction =
      *parseName<MemoryInstruction>(Line.choice("--op", Costed));
  const unsigned WidthBytes =
      Line.number("--width", movesMatrix(Instruction) ? 16 : 4);
  const LaneOffsets Offsets = readOffsets(Line, GPU);
  checkRequest(Line, GPU, Memory, Instruction, WidthBytes, Offsets);
  const std::optional<RequestCost> Cost =
      costOfRequest(GPU, Memory, Instruction, WidthBytes, Offsets);
  if (!Cost)
    Line.fail(
        fmt::format("the rule of {} for this access is not known", GPU.Name));
  if (llvm::Error Mistake = Line.takeMistake())
    return Mistake;

  if (Line.wantsJson()) {
    OrderedJson Answer = {{"transactions", Cost->Transactions},
                          {"ideal", Cost->Ideal},
                          {"transaction_bytes", Cost->TransactionBytes}};
    if (Cost->Presumed)
      Answer["presumed"] = true;
    return print(Answer);
  }
  const char *Unit = Cost->TransactionBytes == 32 ? "sector" : "cache line";
  std::string Text = fmt::format(
      "{}: {}-byte {} {}: {} {}{}, ideal {}: {}\n", GPU.Name, WidthBytes,
      nameOf(Memory), nameOf(Instruction), Cost->Transactions,
      Memory == Space::Shared ? "wavefront" : Unit,
      Cost->Transactions == 1 ? "" : "s", Cost->Ideal,
      describeCost(Memory, Cost->Transactions, Cost->Ideal));
  if (Memory == Space::Shared && Cost->Ideal > 1)
    Text += whySeveralPasses(WidthBytes, Cost->Ideal) + "\n";
  if (Cost->Presumed)
    Text += "presumed: no measurement or vendor document gives the "
            "rule for this access\n";
  return printText(Text + "\n" +
                   drawLanes(GPU, Memory, Instruction, WidthBytes, Offsets));
}

llvm::Expected<int> runArchsCommand(Options &Given) {
  const QueryReader Line(Given);
  if (llvm::Error Mistake = Line.takeMistake())
    return Mistake;
  if (!Line.wantsJson())
    return printText(listTargets());
  OrderedJson Answer;
  for (const Target &GPU : allTargets())
    Answer["architectures"].push_back(
        {{"name", GPU.Name},
         {"family", GPU.Family},
         {"warp_lanes", GPU.WarpLanes},
         {"banks", GPU.NumBanks},
         {"warps_per_sm", GPU.MaxWarpsPerSM},
         {"blocks_per_sm", GPU.MaxBlocksPerSM},
         {"threads_per_block", GPU.MaxThreadsPerBlock},
         {"registers_per_sm", GPU.RegistersPerSM},
         {"registers_per_thread", GPU.MaxRegistersPerThread},
         {"shared_bytes_per_sm", GPU.SharedBytesPerSM},
         {"shared_bytes_per_block", GPU.MaxSharedBytesPerBlockOptIn},
         {"presumed", GPU.LimitsPresumed}});
  for (const Card &Product : allCards())
    Answer["cards"].push_back(
        {{"name", Product.Name},
         {"product", Product.Own.CardName},
         {"arch", Product.Arch},
         {"sms", static_cast<unsigned>(Product.Own.NumSMs)}});
  return print(Answer);
}

} // namespace warplint
