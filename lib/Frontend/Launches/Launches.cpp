// Runs the host interpreter from every function that needs it, and condenses
// what it saw into a few launch sites for each kernel.

#include "Launches/Launches.h"

#include "AST/Kernels.h"
#include "AST/SourceSpans.h"
#include "AST/SourceWalk.h"
#include "Launches/HostInterpreter.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"

#include <set>

using namespace clang;

namespace warplint {
namespace {

using Sites = std::vector<LaunchSite>;

/// For one kernel: the most block shapes, the most shared sizes with one block,
/// and the most sets of grid and arguments with both the same.
constexpr size_t MaxBlocks = 16;
constexpr size_t MaxSharedSizes = 4;
constexpr size_t MaxVariants = 4;

/// As in `<<<1, 1>>>`, which is the same however the launch is reached.
bool hasLiteralGrid(const Expr *Launch) {
  const auto *Call = dyn_cast<CUDAKernelCallExpr>(Launch);
  return Call && Call->getConfig() && Call->getConfig()->getNumArgs() > 0 &&
         !anyStmt(Call->getConfig()->getArg(0),
                  llvm::IsaPred<DeclRefExpr, CallExpr, CXXThisExpr>);
}

std::vector<host::ObservedLaunch> sightLaunches(ASTContext &Context,
                                                const host::Program &Code) {
  std::vector<host::ObservedLaunch> All;
  llvm::DenseSet<const FunctionDecl *> Entered;
  llvm::DenseSet<const FunctionDecl *> Escaped;
  llvm::DenseSet<const host::FunctionSummary *> Roots;
  llvm::DenseSet<const Expr *> Reached;
  const auto Keep = [&](const host::ObservedLaunch &Seen, bool IsComplete) {
    Reached.insert(Seen.Launch);
    All.push_back(Seen);
    // The same launch may run again with other values.
    if (!IsComplete)
      All.back().Site = {.Block = Seen.Site.Block,
                         .Grid = hasLiteralGrid(Seen.Launch) ? Seen.Site.Grid
                                                             : std::nullopt,
                         .DynamicSharedBytes = Seen.Site.DynamicSharedBytes,
                         .Cluster = Seen.Site.Cluster,
                         .KnownExtents = Seen.Site.KnownExtents,
                         .Checked = Seen.Site.Checked,
                         .TensorMaps = Seen.Site.TensorMaps};
  };

  // Running one function may let another escape that was passed over.
  size_t NumRoots = 0;
  do {
    NumRoots = Roots.size();
    for (const host::FunctionSummary *Function : Code.launchers()) {
      const FunctionDecl *Key = Function->Definition->getCanonicalDecl();
      if ((Entered.contains(Key) && !Escaped.contains(Key) &&
           !Function->HasUnseenCallers) ||
          !Roots.insert(Function).second)
        continue;
      const host::RunResult Run =
          host::HostInterpreter(Context, Code).run(*Function);
      if (Run.IsComplete)
        Entered.insert_range(Run.Entered);
      Escaped.insert_range(Run.Escaped);
      for (const host::ObservedLaunch &Seen : Run.Observed)
        Keep(Seen, Run.IsComplete);
    }
  } while (Roots.size() != NumRoots);

  // A launch that no caller here leads to still tells how its kernel is meant
  // to be run, if nothing else does.
  llvm::DenseSet<const FunctionDecl *> Launched;
  for (const host::ObservedLaunch &Seen : All)
    Launched.insert(Seen.Kernel);
  const auto KeepNew = [&](const host::RunResult &Run) {
    for (const host::ObservedLaunch &Seen : Run.Observed)
      if (!Launched.contains(Seen.Kernel))
        Keep(Seen, Run.IsComplete);
  };
  for (const host::FunctionSummary *Function : Code.launchers())
    for (const Expr *Launch : Function->Launches) {
      if (!Reached.contains(Launch) && Roots.insert(Function).second)
        KeepNew(host::HostInterpreter(Context, Code).run(*Function));
      if (!Reached.contains(Launch))
        KeepNew(
            host::HostInterpreter(Context, Code).runAlone(*Function, Launch));
    }
  return All;
}

/// Calls \p Visit with each set of sites that have one key.
template <typename KeyFunction, typename Visitor>
void forEachGroup(Sites &All, KeyFunction KeyOf, Visitor Visit) {
  std::map<decltype(KeyOf(All.front())), std::vector<LaunchSite *>> Groups;
  for (LaunchSite &Site : All)
    Groups[KeyOf(Site)].push_back(&Site);
  for (const auto &[Key, Group] : Groups)
    Visit(Group);
}

/// Leaves each site only the grid and arguments that all of \p Group know, and
/// if \p MustAgree, only those on which they agree.
void keepCommon(const std::vector<LaunchSite *> &Group, bool MustAgree) {
  const auto Narrow = [&](LaunchSite &Site, const LaunchSite &Other) {
    if (!Other.Grid || (MustAgree && Other.Grid != Site.Grid))
      Site.Grid.reset();
    std::erase_if(Site.Arguments, [&](const auto &Entry) {
      const auto Found = Other.Arguments.find(Entry.first);
      return Found == Other.Arguments.end() ||
             (MustAgree && Found->second != Entry.second);
    });
  };
  LaunchSite Common = *Group.front();
  for (const LaunchSite *Site : Group)
    Narrow(Common, *Site);
  for (LaunchSite *Site : Group)
    Narrow(*Site, Common);
}

/// What tells two launches apart, besides their grids and arguments.
auto outlineOf(const LaunchSite &Site) {
  return std::tuple(Site.Block, Site.DynamicSharedBytes,
                    Site.Cluster.has_value(),
                    Site.Cluster.value_or(ClusterShape{}).Blocks);
}

/// Of equal launches keeps the first, with the tensor maps and buffers that all
/// agree on.
void dropRepeats(Sites &All) {
  const auto KeyOf = [](const LaunchSite &Site) {
    return std::tuple(outlineOf(Site), Site.Grid, Site.Arguments);
  };
  std::map<decltype(KeyOf(All.front())), size_t> Places;
  Sites Kept;
  for (LaunchSite &Site : All) {
    const auto [Place, IsNew] = Places.try_emplace(KeyOf(Site), Kept.size());
    if (IsNew)
      Kept.push_back(std::move(Site));
    else
      keepSharedArguments(Kept[Place->second], Site);
  }
  All = std::move(Kept);
}

/// The caps of `min(x, 128)` and `min(z, 64)` may never be reached together. If
/// a launch takes several shapes, one that no GPU runs is taken to be such.
void dropImpossibleBlocks(Sites &All) {
  constexpr uint64_t MostThreads = 1024;
  // So is the end of a sweep that the host stops at the device's limit.
  const auto IsCutOff = [&](const LaunchSite &Site) {
    return Site.Checked.Block && Site.Block &&
           Site.Block->count() > MostThreads;
  };
  if (!llvm::all_of(All, IsCutOff))
    std::erase_if(All, IsCutOff);
  forEachGroup(
      All, [](const LaunchSite &Site) { return Site.Where; },
      [](const std::vector<LaunchSite *> &Group) {
        if (llvm::all_of(Group, [](const LaunchSite *Site) {
              return Site->Block.has_value();
            }))
          return;
        for (LaunchSite *Site : Group)
          if (Site->Block && Site->Block->count() > MostThreads)
            Site->Block.reset();
      });
}

/// The launches with no known shape share one guess.
void keepCommonExtents(Sites &All) {
  auto Open = llvm::make_filter_range(
      All, [](const LaunchSite &Site) { return !Site.Block; });
  std::optional<Dim3> Common;
  for (const LaunchSite &Site : Open) {
    const Dim3 &Own = Site.KnownExtents;
    const Dim3 Old = Common.value_or(Own);
    Common = {Old.X == Own.X ? Own.X : 0, Old.Y == Own.Y ? Own.Y : 0,
              Old.Z == Own.Z ? Own.Z : 0};
  }
  for (LaunchSite &Site : Open)
    Site.KnownExtents = Common.value_or(Site.KnownExtents);
}

void condense(Sites &All) {
  dropImpossibleBlocks(All);
  std::set<Dim3> Blocks;
  for (LaunchSite &Site : All) {
    if (Site.Block && Blocks.size() < MaxBlocks)
      Blocks.insert(*Site.Block);
    if (Site.Block && !Blocks.contains(*Site.Block))
      Site.Block.reset();
  }
  keepCommonExtents(All);
  forEachGroup(
      All, [](const LaunchSite &Site) { return Site.Block; },
      [](const std::vector<LaunchSite *> &Group) {
        std::set<std::optional<uint64_t>> Sizes;
        for (const LaunchSite *Site : Group)
          Sizes.insert(Site->DynamicSharedBytes);
        if (Sizes.size() > MaxSharedSizes)
          for (LaunchSite *Site : Group)
            Site->DynamicSharedBytes.reset();
      });
  // What one launch gives as a constant only at times is not a constant.
  forEachGroup(
      All,
      [](const LaunchSite &Site) {
        return std::tuple(Site.Where, outlineOf(Site));
      },
      [](const auto &Group) { keepCommon(Group, /*MustAgree=*/false); });
  dropRepeats(All);
  forEachGroup(All, outlineOf, [](const auto &Group) {
    if (Group.size() > MaxVariants)
      keepCommon(Group, /*MustAgree=*/true);
  });
  dropRepeats(All);
}

} // namespace

std::map<const FunctionDecl *, Sites> findLaunches(ASTContext &Context,
                                                   const SourceSpans &Spans) {
  if (!Context.getLangOpts().CUDA)
    return {};
  const host::Program Code(Context, Spans);
  std::multimap<Span, host::ObservedLaunch> InOrder;
  for (host::ObservedLaunch &Seen : sightLaunches(Context, Code))
    InOrder.emplace(Spans.span(Seen.Launch->getSourceRange()), std::move(Seen));

  std::map<const FunctionDecl *, Sites> ByKernel;
  for (auto &[Where, Seen] : InOrder) {
    Seen.Site.Where = Where;
    Seen.Site.OptIn = Code.Attributes.optInOf(Seen.Kernel);
    if (Code.Attributes.allowsNonPortableClusters(Seen.Kernel) &&
        (Seen.Site.Cluster || declaresCluster(*Seen.Kernel)))
      Seen.Site.Cluster = {Seen.Site.Cluster.value_or(ClusterShape{}).Blocks,
                           /*MayBeNonPortable=*/true};
    ByKernel[Seen.Kernel].push_back(std::move(Seen.Site));
  }
  for (auto &[Kernel, All] : ByKernel)
    condense(All);
  return ByKernel;
}

} // namespace warplint
