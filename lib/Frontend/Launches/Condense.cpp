#include "Launches/Condense.h"

#include "llvm/ADT/STLExtras.h"

#include <set>

namespace warplint {
namespace {

using Sites = std::vector<LaunchSite>;

/// For one kernel: the most block shapes, the most shared sizes with one block,
/// and the most sets of grid and arguments with both the same.
constexpr size_t MaxBlocks = 16;
constexpr size_t MaxSharedSizes = 4;
constexpr size_t MaxVariants = 4;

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
  // So is the end of a sweep that the host stops at the device's limit, and a
  // negative size, which marks a case that is not supported.
  const auto IsCutOff = [&](const LaunchSite &Site) {
    return Site.Block && (Site.Checked.Block || Site.Block->X > INT32_MAX) &&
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

void sortByPlace(Sites &All) {
  std::multimap<Span, LaunchSite> InOrder;
  for (LaunchSite &Site : All)
    InOrder.emplace(Site.Where, Site);
  All.assign(llvm::make_second_range(InOrder).begin(),
             llvm::make_second_range(InOrder).end());
}

} // namespace

void condense(Sites &All) {
  sortByPlace(All);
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

} // namespace warplint
