#include "Launches/Launches.h"

#include "AST/Kernels.h"
#include "AST/LibraryKernels.h"
#include "Launches/Condense.h"
#include "Launches/DeviceProperties.h"
#include "Launches/LinkNames.h"
#include "Launches/Sightings.h"
#include "warplint/Support/Paths.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace warplint {
namespace {

bool launches(const ForeignUses &Uses, const FunctionDecl &Function,
              const KernelDecl &Kernel) {
  if (Uses.Is == ForeignUses::Kind::Launch)
    return Uses.Function.matches(linkNameOf(Function)) &&
           (Uses.DefinedIn.empty()
                ? Function.isExternallyVisible()
                : realPath(Uses.DefinedIn) == realPath(Kernel.Where.File));
  if (Uses.Is != ForeignUses::Kind::LaunchByName)
    return false;
  const auto Packed = [](std::string Text) {
    std::erase(Text, ' ');
    return Text;
  };
  return Uses.Function.Name == Kernel.Mangled ||
         Packed(Uses.Function.Name) == Packed(linkNameOf(Function).Name);
}

/// Gives the parameters their names.
LaunchSite adopt(const LaunchSite &Foreign, const FunctionDecl &Function,
                 const KernelDecl &Kernel) {
  LaunchSite Site = Foreign;
  Site.Arguments.clear();
  Site.Buffers.clear();
  for (const auto [Index, Parameter] : llvm::enumerate(Function.parameters())) {
    const std::string Placeholder = placeholderFor(Index);
    const QualType Type = Parameter->getType();
    if (Type->isPointerType() &&
        Type->getPointeeType().getAddressSpace() == LangAS::opencl_local &&
        !Foreign.Arguments.contains(Placeholder + LocalSuffix))
      Site.DynamicSharedBytes.reset();
    for (const ParameterSlot &Slot : Kernel.Parameters) {
      if (Slot.ParameterIndex != Index)
        continue;
      const std::string Name =
          Placeholder + Slot.Name.substr(Parameter->getName().size());
      if (const auto Given = Foreign.Arguments.find(Name);
          Given != Foreign.Arguments.end() && !Type->isPointerType() &&
          !Type->isRealFloatingType())
        Site.Arguments[Slot.Name] = Given->second;
      for (const BufferArgument &Buffer : Foreign.Buffers)
        if (Buffer.Name == Name)
          Site.Buffers.push_back({Slot.Name, Buffer.OffsetBytes, Buffer.Bytes});
    }
  }
  return Site;
}

/// A library's host code is not followed, so this knows what it would choose.
std::optional<LaunchSite> libraryLaunchOf(const FunctionDecl &Function,
                                          const KernelDecl &Kernel,
                                          const host::Device *Asked) {
  LaunchSite Site{.Where = Kernel.Where, .Checked = {true, true, true}};
  const LibraryShape Shape = libraryShapeOf(Function);
  if (Shape == LibraryShape::LaunchBound && Kernel.MaxThreadsPerBlock) {
    Site.Block = {*Kernel.MaxThreadsPerBlock};
    return Site;
  }
  const auto Use = Asked ? Asked->UseOf(&Function) : std::nullopt;
  if (Shape == LibraryShape::Unknown || Shape == LibraryShape::LaunchBound ||
      !Use)
    return std::nullopt;
  // Kokkos takes the least of the best sizes from 128 on, and 256 to reduce.
  const SmallVector<unsigned> Best =
      host::fullestBlocksOf(Asked->GPU, Use->first, Use->second, 0);
  if (Best.empty())
    return std::nullopt;
  const unsigned *Least =
      std::min(llvm::lower_bound(Best, 128U), Best.end() - 1);
  Site.Block = {1, Shape == LibraryShape::KokkosRange
                       ? *Least
                       : std::min(256U, Use->second)};
  if (Shape == LibraryShape::KokkosReduction)
    Site.DynamicSharedBytes.reset();
  return Site;
}

} // namespace

void findLaunches(ASTContext &Context, const Surroundings *Around,
                  const CompiledUnit &Unit,
                  const std::map<const FunctionDecl *, KernelDecl *> &Kernels) {
  const HostSummary Nothing;
  const HostSummary &Others = Around ? Around->Others : Nothing;
  std::map<const FunctionDecl *, KernelDecl *> ByCanonical;
  for (const auto &[Function, Kernel] : Kernels)
    ByCanonical[Function->getCanonicalDecl()] = Kernel;
  std::map<const KernelDecl *, std::optional<KernelUse>> Uses;
  std::optional<host::Device> Device;
  if (Around)
    Device.emplace(
        Around->GPU,
        [&](const FunctionDecl *Function)
            -> std::optional<std::pair<KernelUse, unsigned>> {
          const auto Found = ByCanonical.find(Function->getCanonicalDecl());
          if (Found == ByCanonical.end() ||
              Found->second->State > Status::Partial)
            return std::nullopt;
          const auto [Use, IsNew] = Uses.try_emplace(Found->second);
          if (IsNew)
            Use->second = Around->UseOf(Unit, *Found->second);
          if (!Use->second)
            return std::nullopt;
          return std::pair(*Use->second,
                           Found->second->MaxThreadsPerBlock.value_or(
                               Around->GPU.MaxThreadsPerBlock));
        });
  constexpr size_t FewKernels = 16;
  if (Device)
    Device->TellsResidentBlocks = Kernels.size() <= FewKernels;
  const host::Device *Asked = Device ? &*Device : nullptr;

  if (Context.getLangOpts().CUDA) {
    const host::Program Code(Context, Others);
    for (auto &[What, Sites] : host::sightLaunches(Code, Asked, Others)) {
      const auto Kernel = ByCanonical.find(What.Function);
      if (Kernel == ByCanonical.end())
        continue;
      for (LaunchSite &Site : Sites) {
        Site.OptIn = Code.Attributes.optInOf(What.Function);
        Site.Checked.SharedBytes |= Code.Attributes.testsOptIn(What.Function);
        if (Code.Attributes.allowsNonPortableClusters(What.Function) &&
            (Site.Cluster || declaresCluster(*What.Function)))
          Site.Cluster = {Site.Cluster.value_or(ClusterShape{}).Blocks,
                          /*MayBeNonPortable=*/true};
      }
      Kernel->second->Launches = std::move(Sites);
    }
  }
  for (const auto &[Function, Kernel] : Kernels) {
    for (const ForeignUses &Each : Others.Uses)
      if (!Function->isTemplated() && launches(Each, *Function, *Kernel))
        for (const LaunchSite &Site : Each.Sites)
          Kernel->Launches.push_back(adopt(Site, *Function, *Kernel));
    if (Kernel->Launches.empty() && isLibraryKernel(*Function))
      if (std::optional<LaunchSite> Site =
              libraryLaunchOf(*Function, *Kernel, Asked))
        Kernel->Launches.push_back(std::move(*Site));
    condense(Kernel->Launches);
  }
}

} // namespace warplint
