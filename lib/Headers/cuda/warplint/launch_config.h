// The runtime API's launch configuration and its attributes. Launches are read
// from these, so their fields and values are the toolkit's.
#pragma once
#include "runtime_types.h"

struct cudaAccessPolicyWindow {
  void *base_ptr;
  size_t num_bytes;
  float hitRatio;
  cudaAccessProperty hitProp, missProp;
};
enum cudaSynchronizationPolicy {
  cudaSyncPolicyAuto = 1,
  cudaSyncPolicySpin,
  cudaSyncPolicyYield,
  cudaSyncPolicyBlockingSync
};
enum cudaClusterSchedulingPolicy {
  cudaClusterSchedulingPolicyDefault,
  cudaClusterSchedulingPolicySpread,
  cudaClusterSchedulingPolicyLoadBalancing
};
enum cudaLaunchMemSyncDomain {
  cudaLaunchMemSyncDomainDefault,
  cudaLaunchMemSyncDomainRemote
};
struct cudaLaunchMemSyncDomainMap {
  unsigned char default_, remote;
};

enum cudaLaunchAttributeID {
  cudaLaunchAttributeIgnore,
  cudaLaunchAttributeAccessPolicyWindow,
  cudaLaunchAttributeCooperative,
  cudaLaunchAttributeSynchronizationPolicy,
  cudaLaunchAttributeClusterDimension,
  cudaLaunchAttributeClusterSchedulingPolicyPreference,
  cudaLaunchAttributeProgrammaticStreamSerialization,
  cudaLaunchAttributeProgrammaticEvent,
  cudaLaunchAttributePriority,
  cudaLaunchAttributeMemSyncDomainMap,
  cudaLaunchAttributeMemSyncDomain,
  cudaLaunchAttributePreferredClusterDimension,
  cudaLaunchAttributeLaunchCompletionEvent,
  cudaLaunchAttributeDeviceUpdatableKernelNode,
  cudaLaunchAttributePreferredSharedMemoryCarveout,
  cudaLaunchAttributeNvlinkUtilCentricScheduling = 16,
  cudaStreamAttributeAccessPolicyWindow = cudaLaunchAttributeAccessPolicyWindow
};

/// The members that the driver API's union has too.
#define __WL_LAUNCH_ATTRIBUTE_VALUES                                           \
  char pad[64];                                                                \
  int cooperative, programmaticStreamSerializationAllowed, priority;           \
  unsigned sharedMemCarveout, nvlinkUtilCentricScheduling;                     \
  uint3 clusterDim, preferredClusterDim;                                       \
  struct {                                                                     \
    cudaEvent_t event;                                                         \
    int flags, triggerAtBlockStart;                                            \
  } programmaticEvent;                                                         \
  struct {                                                                     \
    cudaEvent_t event;                                                         \
    int flags;                                                                 \
  } launchCompletionEvent;                                                     \
  struct {                                                                     \
    int deviceUpdatable;                                                       \
    cudaGraphDeviceNode_t devNode;                                             \
  } deviceUpdatableKernelNode;                                                 \
  cudaLaunchMemSyncDomainMap memSyncDomainMap;
union cudaLaunchAttributeValue {
  __WL_LAUNCH_ATTRIBUTE_VALUES
  cudaAccessPolicyWindow accessPolicyWindow;
  cudaSynchronizationPolicy syncPolicy;
  cudaClusterSchedulingPolicy clusterSchedulingPolicyPreference;
  cudaLaunchMemSyncDomain memSyncDomain;
};
typedef cudaLaunchAttributeID cudaStreamAttrID;
typedef cudaLaunchAttributeValue cudaStreamAttrValue, cudaKernelNodeAttrValue;
typedef struct cudaLaunchAttribute_st {
  cudaLaunchAttributeID id;
  char pad[4];
  cudaLaunchAttributeValue val;
} cudaLaunchAttribute;
typedef struct cudaLaunchConfig_st {
  dim3 gridDim;
  dim3 blockDim;
  size_t dynamicSmemBytes;
  cudaStream_t stream;
  cudaLaunchAttribute *attrs;
  unsigned numAttrs;
} cudaLaunchConfig_t;
