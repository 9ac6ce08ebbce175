// invalid-launch: the kernel asks for more than the target has, so it does not
// build or does not start.

#include "RegisterNotes.h"
#include "RegisterPool.h"
#include "warplint/Hardware/Clusters.h"

#include "llvm/Support/MathExtras.h"

namespace warplint {
namespace {

constexpr std::string_view Axes = "xyz";

Candidate &reportLimit(Check &C, const Span &Where, std::string_view Limit,
                       std::string Message) {
  Candidate &Found = C.report(Where, std::move(Message));
  Found.Subject = fmt::format("{} {}", C.Kernel.Name, Limit);
  Found.RestsOnLaunch = false;
  return Found;
}

/// As where a template is instantiated for a table of block sizes, or where the
/// host picks the block for the architecture whose launch bounds we see.
bool isOneChoiceOfSeveral(const Check &C) {
  return llvm::any_of(C.Others, [&](const CheckedKernel &Other) {
    const KernelProfile &Sibling = Other.Profile;
    return Sibling.Where == C.Kernel.Where && Sibling.Occupied &&
           (Sibling.Signature != C.Kernel.Signature ||
            Sibling.Launched->Block.count() <= C.Decl.MaxThreadsPerBlock) &&
           Sibling.Occupied->BlocksPerSM != 0 &&
           Sibling.Launched->Source == LaunchSource::LaunchSite &&
           Sibling.Launched->Where == C.Kernel.Launched->Where;
  });
}

Candidate &reportLaunch(Check &C, std::string_view Limit,
                        const std::string &Reason) {
  const Launch &How = *C.Kernel.Launched;
  const bool InSource = How.Where && How.Source != LaunchSource::Config &&
                        How.Source != LaunchSource::Option;
  Candidate &Found =
      reportLimit(C, InSource ? *How.Where : C.Kernel.Where, Limit,
                  fmt::format("`{}` cannot launch: {}", C.Kernel.Name, Reason));
  // Elsewhere a note must say where the shape comes from.
  Found.RestsOnLaunch = !InSource && How.Source != LaunchSource::Assumed;
  // That flag also says that the host asks for the device's generation.
  if (Limit == "shared" || Limit == "opt-in" || Limit == "clusters"
          ? How.Checked.SharedBytes
      : Limit == "grid" ? How.Checked.Grid
                        : How.Checked.Block) {
    Found.note("the host checks this size or the device first, so it may never "
               "make this launch here");
    Found.lower();
  } else if (Limit == "block" && isOneChoiceOfSeveral(C)) {
    Found.note("other launches that are made here can run, and the "
               "host may never choose this one");
    Found.Level = Severity::Warning;
  }
  return Found;
}

void noteAttribute(const Check &C, Candidate &Found) {
  if (C.Decl.AttributeWhere)
    Found.note("as declared here", C.Decl.AttributeWhere);
}

/// Returns whether the block has a shape that the target and the kernel allow.
bool checkBlock(Check &C, const Dim3 &Block) {
  for (unsigned Axis = 0; Axis < Axes.size(); ++Axis) {
    if (Block[Axis] <= C.GPU.MaxBlock[Axis])
      continue;
    reportLaunch(
        C, "block",
        fmt::format("its {}s are {} {}s long in {}, and the limit is {}",
                    C.Say.Block, Block[Axis], C.Say.Thread, Axes[Axis],
                    C.GPU.MaxBlock[Axis]));
    return false;
  }
  const std::string Size = fmt::format("its {}s have {} {}s", C.Say.Block,
                                       Block.count(), C.Say.Thread);
  if (Block.count() > C.GPU.MaxThreadsPerBlock)
    reportLaunch(
        C, "block",
        fmt::format("{}, and the limit is {}", Size, C.GPU.MaxThreadsPerBlock));
  else if (C.Decl.RequiredBlock && Block != C.Decl.RequiredBlock)
    noteAttribute(C,
                  reportLaunch(C, "block",
                               fmt::format("its {}s are {}, and it requires {}",
                                           C.Say.Block, Block.str(),
                                           C.Decl.RequiredBlock->str())));
  else if (Block.count() > C.Decl.MaxThreadsPerBlock.value_or(UINT32_MAX))
    noteAttribute(C,
                  reportLaunch(C, "block",
                               fmt::format("{}, and its launch bounds allow {}",
                                           Size, *C.Decl.MaxThreadsPerBlock)));
  else
    return true;
  return false;
}

void checkGrid(Check &C, const Dim3 &Grid) {
  // OpenCL's run time splits a range that is too large for one grid.
  if (C.Kernel.Lang == Language::OpenCL)
    return;
  for (unsigned Axis = 0; Axis < Axes.size(); ++Axis)
    if (Grid[Axis] > C.GPU.MaxGrid[Axis]) {
      reportLaunch(
          C, "grid",
          fmt::format("its grid is {} blocks long in {}, and the limit is {}",
                      Grid[Axis], Axes[Axis], C.GPU.MaxGrid[Axis]));
      return;
    }
}

/// Returns whether the target has what the kernel and its launch ask for.
bool checkClusterSupport(Check &C, const Dim3 &Cluster) {
  if (hasClusters(C.GPU))
    return true;
  if (C.Decl.RequiredCluster || C.Decl.GridCountsClusters ||
      C.Decl.MaxBlocksPerCluster)
    reportLimit(C, C.Decl.AttributeWhere.value_or(C.Kernel.Where), "clusters",
                fmt::format("`{}` is declared with clusters, and {} has none",
                            C.Kernel.Name, C.GPU.Name))
        .advise("build it for sm_90 or later, or put the attribute under "
                "`#if __CUDA_ARCH__ >= 900`");
  else if (Cluster.count() > 1)
    reportLaunch(C, "clusters",
                 fmt::format("it asks for clusters of {} blocks, and {} has "
                             "none",
                             Cluster.str(), C.GPU.Name));
  return false;
}

void checkCluster(Check &C, const Launch &How) {
  const ClusterShape Given = How.Cluster.value_or(ClusterShape{});
  const Dim3 Cluster = Given.Blocks.value_or(Dim3{});
  if (!checkClusterSupport(C, Cluster) || !Given.Blocks)
    return;
  const auto Report = [&](const std::string &Reason) -> Candidate & {
    return reportLaunch(C, "cluster", "its clusters " + Reason);
  };
  const uint64_t Count = Cluster.count();
  if (const std::optional<Dim3> Declared =
          C.Decl.RequiredCluster.value_or(ClusterShape{}).Blocks;
      Declared && Declared != Cluster) {
    noteAttribute(C, Report(fmt::format("are {}, and it requires {}",
                                        Cluster.str(), Declared->str())));
  } else if (Count > C.Decl.MaxBlocksPerCluster.value_or(UINT32_MAX)) {
    noteAttribute(
        C, Report(fmt::format("have {} blocks, and its launch bounds allow {}",
                              Count, *C.Decl.MaxBlocksPerCluster)));
  } else if (Count > MaxClusterBlocks) {
    Report(fmt::format("have {} blocks, and the limit is {}", Count,
                       MaxClusterBlocks));
  } else if (Count > MaxPortableClusterBlocks && !Given.MayBeNonPortable) {
    Report(fmt::format("have {} blocks, and the portable limit is {}", Count,
                       MaxPortableClusterBlocks))
        .advise(fmt::format(
            "set cudaFuncAttributeNonPortableClusterSizeAllowed, with which "
            "some GPUs allow {}",
            MaxClusterBlocks));
  } else if (How.Grid) {
    for (unsigned Axis = 0; Axis < Axes.size(); ++Axis)
      if ((*How.Grid)[Axis] % Cluster[Axis] != 0)
        return reportLaunch(
                   C, "grid",
                   fmt::format("its grid is {} blocks long in {}, which is not "
                               "a multiple of its clusters' {}",
                               (*How.Grid)[Axis], Axes[Axis], Cluster[Axis]))
            .advise("round the grid up; it counts blocks, not clusters");
  }
}

void checkRegisters(Check &C, const BlockResources &Block) {
  const Registers &Regs = *C.Kernel.Regs;
  const unsigned Allowed = threadsAllowedBy(C.GPU, Regs.Count);
  if (Block.Threads <= Allowed)
    return;
  Candidate &Found = reportLaunch(
      C, "registers",
      fmt::format("{} allow {} {}s, and its {}s have {}", describeCount(Regs),
                  Allowed, C.Say.Thread, C.Say.Block, Block.Threads));
  if (Regs.Source == RegisterSource::Estimate) {
    Found.Level = std::min(Found.Level, Severity::Warning);
    constexpr std::string_view Sure = "cannot";
    Found.Message.replace(C.Kernel.Name.size() + 3, Sure.size(), "may not");
  }
  notePressure(C, Found);
  noteEstimate(C, Found);
  Found.advise(
      fmt::format("use smaller {}s, or cap the registers at {} with {}",
                  C.Say.Block, registersAllowing(C.GPU, Block.Threads, 1),
                  C.Kernel.Lang == Language::OpenCL
                      ? "`reqd_work_group_size`"
                      : fmt::format("`__launch_bounds__({})`", Block.Threads)));
}

void checkOptIn(Check &C, const Launch &How, uint64_t TotalBytes) {
  if (!How.OptIn || How.OptIn->Bytes >= *How.DynamicSharedBytes)
    return;
  Candidate &Found = reportLaunch(
      C, "opt-in",
      How.OptIn->Bytes == 0
          ? fmt::format("a block needs {} bytes of shared memory, and the "
                        "limit is {} unless the host opts in",
                        TotalBytes, C.GPU.MaxSharedBytesPerBlock)
          : fmt::format("it asks for {} bytes of dynamic shared memory, and "
                        "the host opts in to {}",
                        *How.DynamicSharedBytes, How.OptIn->Bytes));
  if (!How.OptIn->IsCertain) {
    Found.note("another file may opt in for it");
    Found.lower();
  }
  Found.advise(fmt::format("first call `cudaFuncSetAttribute({}, "
                           "cudaFuncAttributeMaxDynamicSharedMemorySize, {})`",
                           C.Kernel.Name, *How.DynamicSharedBytes));
}

void checkSharedMemory(Check &C, const Launch &How) {
  const uint64_t Static = C.Kernel.StaticSharedBytes.value_or(0);
  const uint64_t Total = Static + How.DynamicSharedBytes.value_or(0);
  if (Static > C.GPU.MaxSharedBytesPerBlock) {
    Candidate &Found = reportLimit(
        C, C.Kernel.Where, "shared",
        fmt::format("`{}` declares {} bytes of {}, and the limit is {}",
                    C.Kernel.Name, Static, C.Say.SharedMemory,
                    C.GPU.MaxSharedBytesPerBlock));
    if (C.Kernel.Lang != Language::OpenCL && needsSharedOptIn(C.GPU, Static))
      Found.advise(fmt::format(
          "make it dynamic and set "
          "cudaFuncAttributeMaxDynamicSharedMemorySize, which allows {} bytes",
          C.GPU.MaxSharedBytesPerBlockOptIn));
  } else if (Total > C.GPU.MaxSharedBytesPerBlockOptIn) {
    reportLaunch(C, "shared",
                 fmt::format("a {} needs {} bytes of {}, and the limit is {}",
                             C.Say.Block, Total, C.Say.SharedMemory,
                             C.GPU.MaxSharedBytesPerBlockOptIn));
  } else if (needsSharedOptIn(C.GPU, Total)) {
    checkOptIn(C, How, Total);
  }
}

void checkConstantMemory(Check &C) {
  if (C.Kernel.ConstantBytes <= C.GPU.ConstantBytes)
    return;
  Candidate &Found = reportLimit(
      C, Span::at(C.Kernel.Where.File, 1, 1), "",
      fmt::format(
          "the file has {} bytes of constant memory, and the limit is {}",
          C.Kernel.ConstantBytes, C.GPU.ConstantBytes));
  // One finding for all the file's kernels.
  Found.Subject = "constant";
  Found.advise("move the largest table to global memory");
}

void checkLaunchBounds(Check &C) {
  if (!C.Decl.MaxThreadsPerBlock)
    return;
  const uint64_t Blocks = std::max(C.Decl.MinBlocksPerSM.value_or(1), 1U);
  const uint64_t Threads =
      llvm::alignTo(*C.Decl.MaxThreadsPerBlock, C.GPU.WarpLanes) * Blocks;
  const unsigned MostThreads = C.GPU.MaxWarpsPerSM * C.GPU.WarpLanes;
  const bool TooManyThreads = Threads > MostThreads;
  if (!TooManyThreads && Blocks <= C.GPU.MaxBlocksPerSM)
    return;
  Candidate &Found = reportLimit(
      C, C.Decl.AttributeWhere.value_or(C.Kernel.Where), "bounds",
      fmt::format("the launch bounds of `{}` ask for {} {}s on an SM that "
                  "holds {}",
                  C.Kernel.Name, TooManyThreads ? Threads : Blocks,
                  TooManyThreads ? "thread" : "block",
                  TooManyThreads ? MostThreads : C.GPU.MaxBlocksPerSM));
  Found.Level = Severity::Warning;
  Found.Label = "ptxas ignores what it cannot meet";
  if (const unsigned Fit =
          computeOccupancy(C.GPU, {*C.Decl.MaxThreadsPerBlock}).BlocksPerSM)
    Found.advise(
        fmt::format("ask for at most {} block{}", Fit, Fit == 1 ? "" : "s"));
}

} // namespace

void checkInvalidLaunch(Check &C) {
  if (!C.Kernel.Launched)
    return;
  const Launch &How = *C.Kernel.Launched;
  if (How.Source != LaunchSource::Assumed && checkBlock(C, How.Block))
    if (const std::optional<BlockResources> Block = resourcesOf(C.Kernel))
      checkRegisters(C, *Block);
  if (How.Grid)
    checkGrid(C, *How.Grid);
  checkCluster(C, How);
  checkSharedMemory(C, How);
  checkRegisterPool(C);
  // AMD has no constant bank, and reads launch bounds in another way.
  if (!C.GPU.Amd) {
    checkConstantMemory(C);
    checkLaunchBounds(C);
  }
}

} // namespace warplint
