#include "Launches/DeviceProperties.h"

#include "Launches/HostProgram.h"
#include "warplint/Hardware/AmdTarget.h"
#include "warplint/Hardware/Occupancy.h"
#include "warplint/Hardware/Rates.h"

#include "clang/AST/Expr.h"

using namespace clang;

namespace warplint::host {
namespace {

struct Property {
  StringRef Member;
  /// Of `cudaDeviceAttr` and `CUdevice_attribute`; the first, if it has one for
  /// each axis.
  int64_t Attribute = 0;
  Answer Numbers;
};

std::vector<Property> propertiesOf(const Target &GPU) {
  const auto Axes = [](Dim3 Shape) {
    return Answer{std::min<int64_t>(Shape.X, INT32_MAX),
                  std::min<int64_t>(Shape.Y, INT32_MAX),
                  std::min<int64_t>(Shape.Z, INT32_MAX)};
  };
  const auto One = [](auto Number) {
    return Answer{static_cast<int64_t>(Number)};
  };
  std::vector<Property> All = {
      {"maxThreadsPerBlock", 1, One(GPU.MaxThreadsPerBlock)},
      {"maxThreadsDim", 2, Axes(GPU.MaxBlock)},
      {"maxGridSize", 5, Axes(GPU.MaxGrid)},
      {"sharedMemPerBlock", 8, One(GPU.MaxSharedBytesPerBlock)},
      {"warpSize", 10, One(GPU.WarpLanes)},
      {"multiProcessorCount", 16, One(ratesOf(GPU).NumSMs)},
      {"maxThreadsPerMultiProcessor", 39,
       One(GPU.MaxWarpsPerSM * GPU.WarpLanes)},
      {"sharedMemPerBlockOptin", 97, One(GPU.MaxSharedBytesPerBlockOptIn)}};
  if (!GPU.Amd)
    All.insert(All.end(),
               {{"regsPerBlock", 12, One(GPU.MaxRegistersPerBlock)},
                {"major", 75, One(GPU.Capability / 10)},
                {"minor", 76, One(GPU.Capability % 10)},
                {"sharedMemPerMultiprocessor", 81, One(GPU.SharedBytesPerSM)},
                {"regsPerMultiprocessor", 82, One(GPU.RegistersPerSM)},
                {"maxBlocksPerMultiProcessor", 106, One(GPU.MaxBlocksPerSM)}});
  return All;
}

} // namespace

bool isDeviceProperty(const ValueDecl &Member) {
  const auto *Field = dyn_cast<FieldDecl>(&Member);
  return Field && Field->getIdentifier() &&
         Field->getParent()->getName() == "cudaDeviceProp";
}

bool isAttributeQuery(const CallExpr &Call) {
  return Call.getNumArgs() == 3 &&
         llvm::is_contained({"cudaDeviceGetAttribute", "cuDeviceGetAttribute"},
                            plainNameOf(Call.getDirectCallee()));
}

Answer propertyOf(const Target &GPU, StringRef Member) {
  for (const Property &Each : propertiesOf(GPU))
    if (Each.Member == Member)
      return Each.Numbers;
  return {};
}

Answer attributeOf(const Target &GPU, int64_t Attribute) {
  for (const Property &Each : propertiesOf(GPU))
    if (const int64_t Axis = Attribute - Each.Attribute;
        Axis >= 0 && Axis < std::ssize(Each.Numbers))
      return {Each.Numbers[Axis]};
  return {};
}

Answer openCLInfoOf(const Target &GPU, int64_t Parameter) {
  // What both vendors' runtimes allow a kernel that requires no size.
  constexpr int64_t UsualLimit = 256;
  switch (Parameter) {
  case 0x1002: // CL_DEVICE_MAX_COMPUTE_UNITS
    return propertyOf(GPU, "multiProcessorCount");
  case 0x1004: // CL_DEVICE_MAX_WORK_GROUP_SIZE
    return GPU.Amd ? Answer{UsualLimit} : propertyOf(GPU, "maxThreadsPerBlock");
  case 0x1005: // CL_DEVICE_MAX_WORK_ITEM_SIZES
    return propertyOf(GPU, "maxThreadsDim");
  case 0x1023: // CL_DEVICE_LOCAL_MEM_SIZE
    return propertyOf(GPU, "sharedMemPerBlock");
  case 0x11B0: // CL_KERNEL_WORK_GROUP_SIZE
    return {UsualLimit};
  case 0x11B3: // CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE
  case 0x4003: // CL_DEVICE_WARP_SIZE_NV
  case 0x4043: // CL_DEVICE_WAVEFRONT_WIDTH_AMD
    return propertyOf(GPU, "warpSize");
  default:
    return {};
  }
}

unsigned residentBlocksOf(const Target &GPU, const KernelUse &Kernel,
                          unsigned Threads, uint64_t DynamicSharedBytes) {
  return computeOccupancy(GPU, {Threads, Kernel.Registers,
                                Kernel.StaticSharedBytes + DynamicSharedBytes})
      .BlocksPerSM;
}

SmallVector<unsigned> fullestBlocksOf(const Target &GPU,
                                      const KernelUse &Kernel, unsigned Limit,
                                      uint64_t DynamicSharedBytes) {
  SmallVector<unsigned> Best;
  unsigned Most = 1;
  for (unsigned Threads = GPU.WarpLanes;
       Threads <= std::min(Limit, GPU.MaxThreadsPerBlock);
       Threads += GPU.WarpLanes) {
    const unsigned Resident =
        Threads * residentBlocksOf(GPU, Kernel, Threads, DynamicSharedBytes);
    if (Resident > Most)
      Best.clear();
    if (Resident >= Most)
      Best.push_back(Threads);
    Most = std::max(Most, Resident);
  }
  return Best;
}

} // namespace warplint::host
