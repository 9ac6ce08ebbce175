// One table gives each option's names, its commands, its help and its effect.

#include "Options.h"

#include "warplint/Support/Spelling.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

namespace warplint {
namespace {

using llvm::Error;
using llvm::StringRef;

Error notOneOf(StringRef Value, llvm::ArrayRef<std::string_view> Valid) {
  return llvm::createStringError("'" + Value + "' is not one of " +
                                 llvm::join(Valid, ", ") +
                                 didYouMean(Value, Valid));
}

template <typename Enum, typename Field>
Error setName(Field &Into, StringRef Value) {
  const std::optional<Enum> Parsed = parseName<Enum>(Value);
  if (!Parsed)
    return notOneOf(Value, Names<Enum>::List);
  Into = Enum{*Parsed};
  return Error::success();
}

Error setCount(unsigned &Into, StringRef Value) {
  if (Value.getAsInteger(10, Into) || Into == 0)
    return llvm::createStringError("'" + Value + "' is not a positive number");
  return Error::success();
}

template <typename Field, typename Given> Error set(Field &Into, Given Value) {
  Into = Value;
  return Error::success();
}

Error add(std::vector<std::string> &Into, StringRef Value) {
  Into.push_back(Value.str());
  return Error::success();
}

Error addArchs(Options &Into, StringRef Value) {
  for (StringRef Name : llvm::split(Value, ',')) {
    if (llvm::Expected<Target> GPU = findTarget(Name.trim()); !GPU)
      return GPU.takeError();
    Into.Sources.Archs.push_back(Name.trim().str());
  }
  return Error::success();
}

Error addBlocks(Options &Into, StringRef Value) {
  for (StringRef Text : llvm::split(Value, ',')) {
    const std::optional<Dim3> Block = Dim3::parse(Text.trim());
    if (!Block)
      return llvm::createStringError(
          "'" + Text + "' is not a shape such as 256, 32x8 or 8x8x4");
    Into.Sources.Blocks.push_back(*Block);
  }
  return Error::success();
}

Error addStages(Options &Into, StringRef Value) {
  for (StringRef Name : llvm::split(Value, ',')) {
    Stage Which = Stage::Command;
    if (Error Problem = setName<Stage>(Which, Name.trim()))
      return Problem;
    Into.Dump.insert(Which);
  }
  return Error::success();
}

Error setFailOn(Options &Into, StringRef Value) {
  Into.FailOn = parseName<Severity>(Value);
  if (!Into.FailOn && Value != "never")
    return notOneOf(Value, {"error", "warning", "note", "never"});
  return Error::success();
}

Error setShard(Options &Into, StringRef Value) {
  const auto [Part, Whole] = Value.split('/');
  if (Part.getAsInteger(10, Into.Shard) ||
      Whole.getAsInteger(10, Into.NumShards) || Into.Shard == 0 ||
      Into.Shard > Into.NumShards)
    return llvm::createStringError("'" + Value + "' is not a part such as 1/4");
  return Error::success();
}

/// A bit for each Command.
constexpr unsigned in(auto... Commands) {
  return ((1U << static_cast<unsigned>(Commands)) | ...);
}

constexpr unsigned Analysis = in(Command::Analyse);
constexpr unsigned ReadSources = in(Command::Analyse, Command::Lsp);
constexpr unsigned ShowFindings = in(Command::Analyse, Command::Report);
constexpr unsigned WriteReports = ShowFindings | in(Command::Diff);
constexpr unsigned OfOccupancy = in(Command::Occupancy);
constexpr unsigned OfAccess = in(Command::Access);
constexpr unsigned AskHardware = OfOccupancy | OfAccess | in(Command::Archs);
constexpr unsigned Everywhere = ~0U;

struct OptionInfo {
  unsigned Commands;
  StringRef Long;
  StringRef Short;
  /// Empty if it takes no value.
  StringRef ValueName;
  /// Empty to leave it out of the help.
  StringRef Help;
  /// With none, the value goes to Options::Query.
  Error (*Apply)(Options &, StringRef Value) = nullptr;

  bool isIn(Command Which) const { return Commands & in(Which); }
};

constexpr OptionInfo Table[] = {
    {ReadSources, "--arch", "", "ARCH,...",
     "Architectures or cards: sm_90, h100 (default: inferred)", addArchs},
    {ReadSources, "--block", "", "SHAPE,...",
     "Block shapes for every kernel: 256, 32x8", addBlocks},
    {Analysis, "--kernel", "", "PATTERN",
     "Analyse only these kernels: gemm, 'gemm<float, *>'",
     [](Options &O, StringRef V) { return add(O.Sources.KernelPatterns, V); }},
    {ReadSources, "", "-p", "BUILD_DIR", "Where compile_commands.json is",
     [](Options &O, StringRef V) { return set(O.Sources.Database, V); }},
    {ReadSources, "", "-D", "NAME[=VALUE]", "Define a macro",
     [](Options &O, StringRef V) { return add(O.Sources.Defines, V); }},
    {ReadSources, "", "-I", "DIR", "Search a folder for headers",
     [](Options &O, StringRef V) { return add(O.Sources.IncludeDirs, V); }},
    {ReadSources, "--headers", "", "MODE",
     "CUDA headers: auto (default), builtin, toolkit",
     [](Options &O, StringRef V) {
       return setName<HeaderMode>(O.Sources.Headers, V);
     }},
    {ReadSources, "--config", "", "FILE",
     "Use this file, not the nearest .warplint.yaml",
     [](Options &O, StringRef V) { return set(O.Sources.Config, V); }},
    {Analysis, "--exact", "", "",
     "Take registers, spills and warnings from nvcc",
     [](Options &O, StringRef) { return set(O.Sources.Exact, true); }},
    {Analysis, "--nvcc", "", "PATH",
     "The nvcc for --exact (default: the one on PATH)",
     [](Options &O, StringRef V) { return set(O.Sources.Nvcc, V); }},
    {WriteReports, "--format", "", "FORMAT",
     "The report's format (default: text)",
     [](Options &O, StringRef V) {
       return setName<Format>(O.Report.Output, V);
     }},
    {WriteReports, "--output", "-o", "FILE", "Write the report to a file",
     [](Options &O, StringRef V) { return set(O.OutputPath, V); }},
    {ShowFindings, "--summary", "", "", "Add a table for each kernel",
     [](Options &O, StringRef) { return set(O.Report.Summary, true); }},
    {ShowFindings | ReadSources, "--notes", "", "",
     "Show findings of severity note",
     [](Options &O, StringRef) { return set(O.Report.ShowNotes, true); }},
    {Analysis, "--fix", "", "",
     "Apply the fixes that keep behaviour; report what is left",
     [](Options &O, StringRef) { return set(O.Fix, true); }},
    {WriteReports, "--color", "", "WHEN", "auto (default), always, never",
     [](Options &O, StringRef V) { return setName<ColourMode>(O.Colour, V); }},
    {ShowFindings, "--fail-on", "", "LEVEL",
     "Exit with 1 on: error, warning (default), note, never", setFailOn},
    {ShowFindings, "--baseline", "", "FILE",
     "Leave out the findings that this file holds",
     [](Options &O, StringRef V) { return set(O.BaselinePath, V); }},
    {ShowFindings, "--write-baseline", "", "FILE",
     "Accept today's findings into this file",
     [](Options &O, StringRef V) { return set(O.NewBaselinePath, V); }},
    {Analysis, "--shard", "", "I/N", "Analyse the Ith of N parts of the files",
     setShard},
    {ReadSources, "--jobs", "-j", "N",
     "Processes to analyse with (default: all cores)",
     [](Options &O, StringRef V) { return setCount(O.Limits.NumWorkers, V); }},
    {ReadSources, "--skip-other-files", "", "",
     "Pass over named files that hold no kernel",
     [](Options &O, StringRef) { return set(O.SkipsOtherFiles, true); }},
    {ReadSources, "--no-cache", "", "", "Neither read nor write the cache",
     [](Options &O, StringRef) { return set(O.NoCache, true); }},
    {ReadSources, "--time-limit", "", "SECONDS",
     "Wall time for each file (default: 300)",
     [](Options &O, StringRef V) { return setCount(O.Limits.Seconds, V); }},
    {ReadSources, "--memory-limit", "", "MIB",
     "Memory for each file (default: 4096)",
     [](Options &O, StringRef V) { return setCount(O.Limits.MemoryMiB, V); }},
    {Analysis, "--dump", "", "STAGE,...",
     "Print: command, ir, prepared, launches, trace", addStages},
    {Analysis, "--time-trace", "", "FILE",
     "Write where the time went, in Chrome's format",
     [](Options &O, StringRef V) { return set(O.TimeTracePath, V); }},
    {OfOccupancy | OfAccess, "--arch", "", "ARCH",
     "An architecture or a card (default: sm_80)"},
    {OfOccupancy, "--block", "", "SHAPE", "Threads per block: 256 or 32x8"},
    {OfOccupancy, "--registers", "", "N",
     "Registers per thread (default: 0, which sets no limit)"},
    {OfOccupancy, "--shared", "", "BYTES",
     "Static and dynamic shared memory per block: 4096, 48KiB"},
    {OfOccupancy, "--carve-out", "", "BYTES",
     "The shared memory per SM that the host prefers"},
    {OfOccupancy, "--grid", "", "SHAPE",
     "Blocks in the grid, to count its waves on a named card"},
    {OfAccess, "--space", "", "SPACE", "shared or global"},
    {OfAccess, "--op", "", "OP", "The instruction (default: load)"},
    {OfAccess, "--width", "", "BYTES",
     "Per lane: 1, 2, 4 (default), 8, 16 (a matrix row)"},
    {OfAccess, "--stride", "", "BYTES",
     "From each lane's address to the next one's"},
    {OfAccess, "--offsets", "", "LIST",
     "Each lane's address, such as 0,8,-,24"},
    {AskHardware, "--format", "", "FORMAT", "text (default) or json"},
    {in(Command::Lsp), "--clientProcessId", "", "PID", "End with this process",
     [](Options &O, StringRef V) { return setCount(O.ClientProcess, V); }},
    // Some clients add this unasked.
    {in(Command::Lsp), "--stdio", "", "", "",
     [](Options &, StringRef) -> Error { return Error::success(); }},
    {Everywhere, "--help", "-h", "", "Show this text",
     [](Options &O, StringRef) { return set(O.ShowHelp, true); }},
    {Analysis, "--version", "", "", "Show the version",
     [](Options &O, StringRef) { return set(O.ShowVersion, true); }},
};

/// Finds the option that \p Arg spells, and the value that is joined to it.
const OptionInfo *findOption(StringRef Arg, unsigned Commands,
                             std::optional<StringRef> &Joined) {
  for (const OptionInfo &Option : Table) {
    if (!(Option.Commands & Commands))
      continue;
    if (Arg == Option.Long || Arg == Option.Short)
      return &Option;
    StringRef Rest = Arg;
    const bool IsLong =
        !Option.Long.empty() && Rest.split('=').first == Option.Long;
    if (IsLong || (!Option.Short.empty() && !Option.ValueName.empty() &&
                   Rest.starts_with(Option.Short))) {
      Rest.consume_front(IsLong ? Option.Long : Option.Short);
      Rest.consume_front("=");
      Joined = Rest;
      return &Option;
    }
  }
  return nullptr;
}

Error unknownOption(StringRef Arg, Command Which) {
  std::vector<std::string_view> Valid;
  for (const OptionInfo &Option : Table)
    if (Option.isIn(Which) && !Option.Long.empty())
      Valid.push_back(Option.Long);
  const StringRef Name = Arg.split('=').first;
  std::string Hint = Name.size() > 3 ? didYouMean(Name, Valid) : "";
  if (Hint.empty())
    Hint = ReadSources & in(Which)
               ? "; compiler flags go after '--', and --help lists the options"
               : "; --help lists the options";
  return llvm::createStringError("unknown option '" + Name + "'" + Hint);
}

} // namespace

llvm::Expected<Options> parseOptions(llvm::ArrayRef<const char *> Args,
                                     Command Which, StringRef Subject) {
  Options Parsed;
  while (!Args.empty()) {
    const StringRef Arg = Args.consume_front();
    if (Arg == "--") {
      if (!(ReadSources & in(Which)))
        return llvm::createStringError("compiler flags do not apply to " +
                                       Subject);
      Parsed.Sources.CompilerFlags.assign(Args.begin(), Args.end());
      break;
    }
    if (Arg.empty())
      return llvm::createStringError("an empty argument names no file");
    if (!Arg.starts_with("-") || (Arg == "-" && Which != Command::Analyse)) {
      Parsed.Inputs.push_back(Arg.str());
      continue;
    }
    std::optional<StringRef> Value;
    const OptionInfo *Option = findOption(Arg, in(Which), Value);
    if (!Option && Which != Command::Analyse)
      Option = findOption(Arg, Everywhere, Value);
    if (!Option)
      return unknownOption(Arg, Which);
    const StringRef Name = Arg.starts_with("--") ? Option->Long : Option->Short;
    if (!Option->isIn(Which))
      return llvm::createStringError(Name + " does not apply to " + Subject);
    if (Option->ValueName.empty()) {
      if (Value)
        return llvm::createStringError(Name + " takes no value");
    } else {
      if (!Value && !Args.empty() && !StringRef(Args[0]).starts_with("--"))
        Value = Args.consume_front();
      if (!Value || Value->empty())
        return llvm::createStringError(Name +
                                       " needs a value: " + Option->ValueName);
    }
    if (!Option->Apply) {
      if (!Parsed.Query.emplace(Name, Value.value_or("")).second)
        return llvm::createStringError(Name + " is given twice");
    } else if (Error Problem = Option->Apply(Parsed, Value.value_or(""))) {
      return llvm::createStringError(Name + ": " +
                                     toString(std::move(Problem)));
    }
  }
  return Parsed;
}

std::string describeOptions(Command Which) {
  std::string Text = "Options:\n";
  for (const OptionInfo &Option : Table) {
    const bool HasBoth = !Option.Short.empty() && !Option.Long.empty();
    if (Option.isIn(Which) && !Option.Help.empty())
      Text += fmt::format("  {:23}{}\n",
                          (Option.Short + (HasBoth ? ", " : "") + Option.Long +
                           " " + Option.ValueName)
                              .str(),
                          Option.Help.str());
  }
  return Text;
}

} // namespace warplint
