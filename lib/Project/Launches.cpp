#include "warplint/Project/Launches.h"

#include "llvm/ADT/STLExtras.h"

#include <tuple>

namespace warplint {

void LaunchSettings::overlay(const LaunchSettings &Stronger) {
  if (!Stronger.Blocks.empty()) {
    Blocks = Stronger.Blocks;
    Where = Stronger.Where;
  }
  if (Stronger.Grid)
    Grid = Stronger.Grid;
  if (Stronger.SharedBytes)
    SharedBytes = Stronger.SharedBytes;
  for (const auto &[Name, Value] : Stronger.Arguments)
    Arguments[Name] = Value;
}

namespace {

/// Settings, and who gave their blocks if they have any.
struct Statement {
  LaunchSettings Settings;
  LaunchSource Source = LaunchSource::Assumed;

  void overlay(const LaunchSettings &Stronger, LaunchSource From) {
    Settings.overlay(Stronger);
    if (!Stronger.Blocks.empty())
      Source = From;
  }
};

std::vector<Statement> statementsFor(const StatedLaunches &Stated) {
  Statement Common;
  Common.overlay(Stated.Config, LaunchSource::Config);
  for (const LaunchSettings &Comment : Stated.Comments)
    if (Comment.Blocks.empty())
      Common.overlay(Comment, LaunchSource::Comment);

  std::vector<Statement> All;
  for (const LaunchSettings &Comment : Stated.Comments)
    if (!Comment.Blocks.empty())
      All.emplace_back(Common).overlay(Comment, LaunchSource::Comment);
  if (All.empty())
    All.push_back(Common);
  for (Statement &Each : All)
    Each.overlay({.Blocks = Stated.OptionBlocks}, LaunchSource::Option);
  return All;
}

/// The sites that say the most about a launch with \p Block: those with that
/// shape, else those with any known shape, else all.
std::vector<LaunchSite> sitesFor(const std::vector<LaunchSite> &Sites,
                                 std::optional<Dim3> Block) {
  std::vector<LaunchSite> Same;
  std::vector<LaunchSite> Known;
  for (const LaunchSite &Site : Sites)
    if (Site.Block)
      (Site.Block == Block ? Same : Known).push_back(Site);
  return !Same.empty() ? Same : !Known.empty() ? Known : Sites;
}

/// Nothing if an extent is too large to hold.
std::optional<Dim3> multiply(Dim3 A, Dim3 B) {
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    if (uint64_t{A[Axis]} * B[Axis] > UINT32_MAX)
      return std::nullopt;
  return Dim3{A.X * B.X, A.Y * B.Y, A.Z * B.Z};
}

/// Reads \p Site as the kernel's attributes say. Where the two contradict each
/// other, the site stands.
void applyAttributes(const KernelDecl &Kernel, LaunchSite &Site) {
  const std::optional<Dim3> Declared =
      Kernel.RequiredCluster.value_or(ClusterShape{}).Blocks;
  if (Kernel.GridCountsClusters) {
    // The launch passes 1 for the block, or nothing.
    if (Site.Block == Dim3{} ||
        (Kernel.RequiredBlock && !Site.Block.has_value()))
      Site.Block = Kernel.RequiredBlock;
    if (Site.Grid && Declared)
      Site.Grid = multiply(*Site.Grid, *Declared);
  }
  if (!Site.Cluster)
    Site.Cluster = Kernel.RequiredCluster;
  else if (!Site.Cluster->Blocks)
    Site.Cluster->Blocks = Declared;
}

Launch combine(const KernelDecl &Kernel, const Statement &Said,
               std::optional<Dim3> Block, const LaunchSite &Site) {
  Launch How;
  if (Block) {
    How.Source = Said.Source;
    How.Where = Said.Settings.Where;
  } else if (Site.Block) {
    Block = Site.Block;
    How.Source = LaunchSource::LaunchSite;
    How.Where = Site.Where;
  } else if (Kernel.RequiredBlock) {
    Block = Kernel.RequiredBlock;
    How.Source = LaunchSource::Attribute;
    How.Where = Kernel.AttributeWhere;
  }
  How.Block = Block.value_or(Dim3{});
  // A site's grid was sized for its own block.
  const bool GridFits =
      Block ? !Site.Block || Site.Block == Block : Site.Grid == Dim3{};
  How.Grid = Said.Settings.Grid || !GridFits ? Said.Settings.Grid : Site.Grid;
  How.DynamicSharedBytes = Said.Settings.SharedBytes ? Said.Settings.SharedBytes
                                                     : Site.DynamicSharedBytes;
  How.Cluster = Site.Cluster;
  How.TensorMaps = Site.TensorMaps;
  How.OptIn = Site.OptIn;
  // The host sized its memory for its own block and arguments.
  const bool IsOverruled =
      !Said.Settings.Arguments.empty() || (Site.Block && Site.Block != Block);
  How.SharedSizeIsBorrowed = IsOverruled && !Said.Settings.SharedBytes;
  if (!IsOverruled && !Said.Settings.Grid)
    How.Buffers = Site.Buffers;
  if (!Block) {
    How.KnownExtents = Site.KnownExtents;
    How.IsRuntimesChoice = Site.IsRuntimesChoice;
    if (How.IsRuntimesChoice)
      How.Where = Site.Where;
  }
  How.Checked = {Site.Checked.Block && Site.Block == Block,
                 Site.Checked.Grid && !Said.Settings.Grid,
                 Site.Checked.SharedBytes && !Said.Settings.SharedBytes};
  How.Arguments = Said.Settings.Arguments;
  How.Arguments.insert(Site.Arguments.begin(), Site.Arguments.end());
  return How;
}

auto essentials(const Launch &How) {
  return std::tie(How.Block, How.Grid, How.DynamicSharedBytes, How.Cluster,
                  How.Arguments);
}

} // namespace

std::vector<Launch> resolveLaunches(const KernelDecl &Kernel,
                                    const StatedLaunches &Stated,
                                    bool UsesDynamicShared) {
  std::vector<LaunchSite> Sites = Kernel.Launches;
  for (LaunchSite &Site : Sites)
    applyAttributes(Kernel, Site);
  if (Sites.empty()) {
    Sites.emplace_back();
    // The file that launches it may set any attribute.
    if (Kernel.RequiredCluster)
      Sites.back().Cluster = {Kernel.RequiredCluster->Blocks,
                              /*MayBeNonPortable=*/true};
    if (UsesDynamicShared)
      Sites.back().DynamicSharedBytes = std::nullopt;
  }

  std::vector<Launch> Launches;
  auto Add = [&](const Statement &Said, std::optional<Dim3> Block) {
    for (const LaunchSite &Site : sitesFor(Sites, Block)) {
      Launch How = combine(Kernel, Said, Block, Site);
      const auto Same = llvm::find_if(Launches, [&](const Launch &Earlier) {
        return essentials(Earlier) == essentials(How);
      });
      if (Same == Launches.end())
        Launches.push_back(std::move(How));
      else
        keepSharedArguments(*Same, How);
    }
  };
  for (const Statement &Said : statementsFor(Stated)) {
    if (Said.Settings.Blocks.empty())
      Add(Said, std::nullopt);
    for (Dim3 Block : Said.Settings.Blocks)
      Add(Said, Block);
  }
  return Launches;
}

} // namespace warplint
