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

std::vector<Statement> statementsFor(const KernelDecl &Kernel,
                                     const StatedLaunches &Stated) {
  Statement Common;
  if (Kernel.RequiredBlock)
    Common.overlay(
        {.Blocks = {*Kernel.RequiredBlock}, .Where = Kernel.AttributeWhere},
        LaunchSource::Attribute);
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

Launch combine(const Statement &Said, std::optional<Dim3> Block,
               const LaunchSite &Site) {
  Launch How;
  if (Block) {
    How.Source = Said.Source;
    How.Where = Said.Settings.Where;
  } else if (Site.Block) {
    Block = Site.Block;
    How.Source = LaunchSource::LaunchSite;
    How.Where = Site.Where;
  }
  How.Block = Block.value_or(Dim3{});
  // A site's grid was sized for its own block.
  const bool GridFits =
      Block ? !Site.Block || Site.Block == Block : Site.Grid == Dim3{};
  How.Grid = Said.Settings.Grid || !GridFits ? Said.Settings.Grid : Site.Grid;
  How.DynamicSharedBytes = Said.Settings.SharedBytes ? Said.Settings.SharedBytes
                                                     : Site.DynamicSharedBytes;
  if (!Block)
    How.KnownExtents = Site.KnownExtents;
  How.Checked = {Site.Checked.Block && Site.Block == Block,
                 Site.Checked.Grid && !Said.Settings.Grid,
                 Site.Checked.SharedBytes && !Said.Settings.SharedBytes};
  How.Arguments = Said.Settings.Arguments;
  How.Arguments.insert(Site.Arguments.begin(), Site.Arguments.end());
  return How;
}

auto essentials(const Launch &How) {
  return std::tie(How.Block, How.Grid, How.DynamicSharedBytes, How.Arguments);
}

} // namespace

std::vector<Launch> resolveLaunches(const KernelDecl &Kernel,
                                    const StatedLaunches &Stated,
                                    bool UsesDynamicShared) {
  std::vector<LaunchSite> Sites = Kernel.Launches;
  if (Sites.empty()) {
    Sites.emplace_back();
    if (UsesDynamicShared)
      Sites.back().DynamicSharedBytes = std::nullopt;
  }

  std::vector<Launch> Launches;
  auto Add = [&](const Statement &Said, std::optional<Dim3> Block) {
    for (const LaunchSite &Site : sitesFor(Sites, Block)) {
      Launch How = combine(Said, Block, Site);
      if (llvm::none_of(Launches, [&](const Launch &Earlier) {
            return essentials(Earlier) == essentials(How);
          }))
        Launches.push_back(std::move(How));
    }
  };
  for (const Statement &Said : statementsFor(Kernel, Stated)) {
    if (Said.Settings.Blocks.empty())
      Add(Said, std::nullopt);
    for (Dim3 Block : Said.Settings.Blocks)
      Add(Said, Block);
  }
  return Launches;
}

} // namespace warplint
