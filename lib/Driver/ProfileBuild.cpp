#include "ProfileBuild.h"

#include "PtxasFindings.h"
#include "warplint/Driver/KernelCache.h"
#include "warplint/Project/Directives.h"
#include "warplint/Project/KernelPatterns.h"
#include "warplint/Project/Launches.h"
#include "warplint/Support/Assert.h"
#include "warplint/Support/Encoding.h"
#include "warplint/Support/Spelling.h"
#include "warplint/Support/TextFiles.h"

#include "llvm/IR/Module.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Transforms/Utils/Cloning.h"

#include <fmt/format.h>

namespace warplint {
namespace {

using NameList = std::vector<std::string_view>;

bool appliesTo(const KernelSettings &Entry, const KernelDecl &Kernel,
               const FileJob &Job) {
  return namesKernel(Entry.Name, Kernel.Name, Kernel.Signature) &&
         (Entry.Paths.empty() || Entry.Paths.covers(Job.Path) ||
          Entry.Paths.covers(Kernel.Where.File));
}

Budget budgetOf(const KernelDecl &Kernel, const FileJob &Job) {
  Budget Limits = Job.Limits;
  for (const KernelSettings &Entry : Job.Kernels)
    if (appliesTo(Entry, Kernel, Job))
      for (const auto &[Item, Limit] : Entry.Limits)
        Limits[Item] = Limit;
  return Limits;
}

/// The argument names of the compiled kernels that \p Selects picks, since the
/// instantiations of one template may differ. Nothing if there is no such
/// kernel.
std::optional<NameList>
parameterNames(const CompiledUnit &Unit,
               llvm::function_ref<bool(const KernelDecl &)> Selects) {
  std::optional<NameList> Found;
  for (const KernelDecl &Kernel : Unit.Kernels) {
    if (Kernel.State == Status::Skipped || Kernel.State == Status::Failed ||
        !Selects(Kernel))
      continue;
    if (!Found)
      Found.emplace();
    for (const ParameterSlot &Slot : Kernel.Parameters)
      Found->push_back(Slot.Name);
  }
  return Found;
}

llvm::Error checkArguments(const KernelSettings &Entry, const FileJob &Job,
                           const CompiledUnit &Unit) {
  // A wildcard is meant for kernels that differ.
  if (Entry.Launch.Arguments.empty() ||
      Entry.Name.find_first_of("*?[") != std::string::npos)
    return llvm::Error::success();
  const std::optional<NameList> Valid =
      parameterNames(Unit, [&](const KernelDecl &Kernel) {
        return appliesTo(Entry, Kernel, Job);
      });
  for (const auto &[Name, Value] : Entry.Launch.Arguments)
    if (Valid && !llvm::is_contained(*Valid, Name))
      return errorAt(Entry.Launch.Where.value_or(Span{}),
                     "kernel '" + Entry.Name + "' has no parameter '" + Name +
                         "'" + didYouMean(Name, *Valid));
  return llvm::Error::success();
}

StatedLaunches statedLaunches(const KernelDecl &Kernel, const FileJob &Job,
                              const CompiledUnit &Unit,
                              std::vector<std::string> &Mistakes) {
  StatedLaunches Stated{.OptionBlocks = Job.Blocks};
  for (const KernelSettings &Entry : Job.Kernels)
    if (appliesTo(Entry, Kernel, Job))
      Stated.Config.overlay(Entry.Launch);
  for (const Directive &Comment : Kernel.Directives) {
    llvm::Expected<LaunchSettings> Parsed = parseDirective(
        Comment, parameterNames(Unit, [&](const KernelDecl &Other) {
          return Other.Where == Kernel.Where;
        }));
    if (Parsed)
      Stated.Comments.push_back(std::move(*Parsed));
    else
      Mistakes.push_back(toString(Parsed.takeError()));
  }

  auto DropOthersArguments = [&](LaunchSettings &Settings) {
    std::erase_if(Settings.Arguments, [&](const auto &Argument) {
      return llvm::none_of(Kernel.Parameters, [&](const ParameterSlot &Slot) {
        return Slot.Name == Argument.first;
      });
    });
  };
  DropOthersArguments(Stated.Config);
  llvm::for_each(Stated.Comments, DropOthersArguments);
  return Stated;
}

void printLaunch(const Launch &How, llvm::raw_ostream &OS) {
  OS << fmt::format(
      "block={} grid={} shared={}", How.Block.str(),
      How.Grid ? How.Grid->str() : "?",
      How.DynamicSharedBytes ? std::to_string(*How.DynamicSharedBytes) : "?");
  if (How.Cluster)
    OS << " cluster="
       << (How.Cluster->Blocks ? How.Cluster->Blocks->str() : "?");
  for (const auto &[Name, Value] : How.Arguments)
    OS << ' ' << Name << '=' << Value;
  for (const TensorMapArgument &Map : How.TensorMaps)
    OS << fmt::format(" box[{}+{}]={}", Map.ParameterIndex, Map.OffsetBytes,
                      Map.BoxBytes);
  for (const BufferArgument &Buffer : How.Buffers)
    OS << fmt::format(" {}=[{} of {} bytes]", Buffer.Name, Buffer.OffsetBytes,
                      Buffer.Bytes);
  OS << " source=" << nameOf(How.Source);
  if (How.Where)
    OS << " at " << How.Where->File << ':' << How.Where->Line;
  OS << '\n';
}

std::vector<KernelProfile> profileLaunch(const KernelAnalysis &Analysis,
                                         Launch How, const DumpOptions &Dump,
                                         const std::string &Subject) {
  std::vector<KernelProfile> Profiles;
  const std::vector<Dim3> Blocks =
      How.Source == LaunchSource::Assumed
          ? Analysis.plausibleBlocks(How.KnownExtents)
          : std::vector{How.Block};
  for (const Dim3 &Block : Blocks) {
    How.Block = Block;
    if (llvm::raw_ostream *OS = Dump.begin(Stage::Launches, Subject))
      printLaunch(How, *OS);
    Profiles.push_back(Analysis.profile(
        How, Dump.begin(Stage::Trace, Subject + ", blocks of " + Block.str())));
  }
  return Profiles;
}

void dumpCompilation(const Build &How, const CompiledUnit &Unit,
                     const DumpOptions &Dump) {
  const std::string Subject =
      How.Request.Path + " on " + std::string(How.GPU.Name);
  if (llvm::raw_ostream *OS = Dump.begin(Stage::Command, Subject)) {
    llvm::interleave(
        Unit.Command, *OS,
        [&](const std::string &Word) {
          llvm::sys::printArg(*OS, Word, /*Quote=*/false);
        },
        " ");
    *OS << '\n';
  }
  if (llvm::raw_ostream *OS = Dump.begin(Stage::IR, Subject))
    Unit.printIR(*OS);
}

std::optional<KernelUse> estimateUse(const CompiledUnit &Unit,
                                     const KernelDecl &Kernel, const Build &How,
                                     InputLog &Inputs) {
  AnalysisOptions Options = How.Analysis;
  Options.SearchesForBugs = false;
  const std::unique_ptr<llvm::Module> Copy = llvm::CloneModule(*Unit.Module);
  const KernelProfile Profile =
      KernelAnalysis(*Copy, Kernel, Unit.Facts, How.GPU, Options, Inputs)
          .profile({.Block = {How.GPU.WarpLanes}});
  if (!Profile.Regs)
    return std::nullopt;
  return KernelUse{Profile.Regs->Count, Profile.StaticSharedBytes.value_or(0)};
}

/// Nothing unless `--exact` was given, applies and works.
std::optional<PtxasReport> exactFigures(const FileJob &Job, const Build &How,
                                        const CompiledUnit &Unit,
                                        BuildProfiles &Result) {
  if (Job.Nvcc.empty() || How.GPU.Amd || Unit.Kernels.empty())
    return std::nullopt;
  if (Unit.Kernels.front().Lang != Language::Cuda || How.Request.IsTentative) {
    Result.Remarks.emplace_back(
        How.Request.IsTentative
            ? "nvcc is not known to compile this file, so the registers are an "
              "estimate"
            : "nvcc compiles only CUDA, so the registers are an estimate");
    return std::nullopt;
  }
  // The front end may have chosen the standard.
  Build Parsed = How;
  llvm::append_range(Parsed.Request.Flags, Unit.AssumedFlags);
  if (llvm::is_contained(Unit.Command, "-std=gnu++20"))
    Parsed.Request.Flags.emplace_back("-std=gnu++20");
  llvm::Expected<PtxasReport> Report = askNvcc(Job.Nvcc, Parsed);
  if (Report)
    return std::move(*Report);
  Result.Mistakes.push_back(toString(Report.takeError()));
  return std::nullopt;
}

} // namespace

llvm::Expected<CompiledUnit> compileBuild(const FileJob &Job, const Build &How,
                                          const AnalysisEnvironment &Outer) {
  CompileRequest Request = How.Request;
  const auto UseOf = [&](const CompiledUnit &Unit, const KernelDecl &Kernel) {
    return estimateUse(Unit, Kernel, How, Outer.Inputs);
  };
  const Surroundings Around{How.GPU, How.Others, UseOf};
  const CompileEnvironment Env{Outer.Inputs, Outer.Headers, &Around};
  const llvm::TimeTraceScope Timed("Compile", Request.Path);
  // Which entries apply is known only once the kernels' names and files are.
  llvm::Expected<CompiledUnit> Unit = compile(Request, Env);
  if (!Unit)
    return Unit;
  std::set<std::pair<std::string, std::string>> Asked;
  for (const KernelSettings &Entry : Job.Kernels)
    for (const std::string &Arguments : Entry.Instantiations)
      for (const KernelDecl &Kernel : Unit->Kernels) {
        const bool IsTemplate =
            Kernel.Mangled.empty() ||
            llvm::StringRef(Kernel.Signature).contains(Kernel.Name + "<");
        if (IsTemplate && appliesTo(Entry, Kernel, Job))
          Asked.emplace(Kernel.Name, Arguments);
      }
  if (Asked.empty())
    return Unit;
  Request.Instantiations.insert(Asked.begin(), Asked.end());
  return compile(Request, Env);
}

BuildProfiler::BuildProfiler(const FileJob &Job, const Build &How,
                             CompiledUnit &Unit, const AnalysisEnvironment &Env)
    : Job(Job), How(How), Unit(Unit), Env(Env) {
  dumpCompilation(How, Unit, Env.Dump);
}

BuildProfiler::~BuildProfiler() = default;

BuildProfiles
BuildProfiler::prepare(llvm::ArrayRef<const KernelDecl *> Kernels) {
  BuildProfiles Result;
  for (const KernelSettings &Entry : Job.Kernels)
    if (llvm::Error Mistake = checkArguments(Entry, Job, Unit))
      Result.Mistakes.push_back(toString(std::move(Mistake)));
  Exact = exactFigures(Job, How, Unit, Result);
  if (Exact)
    PtxasFindings = placePtxasWarnings(*Exact, Unit);
  std::set<std::string> SizedByLaunch;
  if (Unit.Module) {
    SizedByLaunch = dynamicSharedUsers(*Unit.Module);
    settleSharedCode(*Unit.Module, Unit.Kernels);
  }
  for (const KernelDecl *Kernel : Kernels) {
    Item &Work = Items.emplace_back(Kernel);
    const StatedLaunches Stated =
        statedLaunches(*Kernel, Job, Unit, Work.Mistakes);
    if (Kernel->State != Status::Skipped && Kernel->State != Status::Failed)
      Work.Launches = resolveLaunches(*Kernel, Stated,
                                      SizedByLaunch.contains(Kernel->Mangled));
  }
  if (Env.Kernels && Unit.Module && !Exact)
    consultCache();
  std::vector<const Item *> Left;
  for (const Item &Work : Items)
    if (!Work.Launches.empty() && !Work.Stored)
      Left.push_back(&Work);
  if (Env.BoundsSubscripts && !Left.empty())
    Marked = markSubscripts(*Unit.Module);
  Tasks.emplace(
      Left.size(), [this, Left](size_t I) { return encode(analyse(*Left[I])); },
      Env.Spare);
  return Result;
}

void BuildProfiler::consultCache() {
  const llvm::TimeTraceScope Timed("Kernel cache");
  // The target's name already tells which row of the table this points to.
  const std::string Setting =
      encode(How.GPU, [](auto &, const AmdTarget *) {}) + encode(How.Analysis) +
      encode(Env.BoundsSubscripts);
  KernelKeys Keys(*Unit.Module, Unit.Facts);
  InputChecker Checker;
  for (Item &Work : Items) {
    if (!Work.Launches.empty())
      Work.Key = Keys.keyOf(*Work.Kernel, Work.Launches, Setting);
    if (Work.Key)
      Work.Stored = decode<KernelFigures>(Env.Kernels->find(Work.Key->Digest));
    if (Work.Stored &&
        !(Work.Stored->Inputs && Checker.allHold(*Work.Stored->Inputs) &&
          Work.Stored->moveTo(*Work.Key)))
      Work.Stored.reset();
  }
}

KernelFigures BuildProfiler::analyse(const Item &Work) const {
  const KernelDecl &Kernel = *Work.Kernel;
  const llvm::TimeTraceScope Timed("Kernel", Kernel.Signature);
  const std::string Subject =
      Kernel.Signature + " on " + std::string(How.GPU.Name);
  // Subscripts are for trying a layout, which has no use for bugs.
  AnalysisOptions Options = How.Analysis;
  Options.SearchesForBugs = !Env.BoundsSubscripts;
  InputLog Inputs;
  KernelAnalysis Analysis(*Unit.Module, Kernel, Unit.Facts, How.GPU, Options,
                          Inputs);
  if (llvm::raw_ostream *OS = Env.Dump.begin(Stage::Prepared, Subject))
    Analysis.printPrepared(*OS);
  const auto Use =
      Exact ? Exact->find(Kernel.Mangled, Analysis.callees()) : std::nullopt;
  if (Use)
    Analysis.adopt(*Use);
  KernelFigures Made{.LacksExactFigures = Exact && !Use,
                     .Lines = Work.Key ? Work.Key->Lines : LineList()};
  for (const Launch &Each : Work.Launches)
    Made.ByLaunch.push_back(profileLaunch(Analysis, Each, Env.Dump, Subject));
  if (Marked && Made.ByLaunch.front().front().StaticSharedBytes > 0U) {
    const KernelAnalysis Bounds(*Marked, Kernel, Unit.Facts, How.GPU, Options,
                                Inputs);
    for (std::vector<KernelProfile> &Shapes : Made.ByLaunch)
      if (KernelProfile &Main = Shapes.front();
          Main.Launched &&
          Main.Launched->Block.count() <= How.GPU.MaxThreadsPerBlock)
        Main.Subscripts = Bounds.subscripts(Main.Launched->Block);
  }
  Made.Inputs = Inputs.inputs();
  return Made;
}

BuildProfiles BuildProfiler::profileNext() {
  Item &Work = Items[NumDone++];
  const KernelDecl &Kernel = *Work.Kernel;
  BuildProfiles Result{.Problems = PtxasFindings[&Kernel],
                       .Mistakes = Work.Mistakes};
  const CheckedKernel Described{.Profile = describeKernel(Kernel, How.GPU),
                                .Decl = &Kernel,
                                .Facts = &Unit.Facts,
                                .GPU = How.GPU,
                                .Limits = budgetOf(Kernel, Job)};
  if (Work.Launches.empty()) {
    Result.Kernels.push_back(Described);
    return Result;
  }
  if (!Work.Stored) {
    std::string Bytes = Tasks->takeNext();
    Work.Stored = decode<KernelFigures>(Bytes);
    if (Work.Key)
      Env.Kernels->add(Work.Key->Digest, std::move(Bytes));
  }
  WARPLINT_ASSERT(Work.Stored, "what was just encoded can be decoded");
  KernelFigures Made = *std::exchange(Work.Stored, std::nullopt);
  if (!Made.Inputs)
    Env.Inputs.noteUnrepeatable();
  for (const Input &Seen : Made.Inputs.value_or(std::vector<Input>()))
    Env.Inputs.note(Seen);
  if (Made.LacksExactFigures)
    Result.Remarks.push_back("nvcc made no code for `" + Kernel.Signature +
                             "`, so its registers are an estimate");
  for (std::vector<KernelProfile> &Shapes : Made.ByLaunch) {
    CheckedKernel &Entry = Result.Kernels.emplace_back(Described);
    Entry.Profile = std::move(Shapes.front());
    llvm::move(llvm::drop_begin(Shapes),
               std::back_inserter(Entry.Alternatives));
  }
  return Result;
}

} // namespace warplint
