// Run-time compilation, for the options that a host gives its kernels.
#pragma once
#include "hip_runtime_api.h"

typedef struct _hiprtcProgram *hiprtcProgram;
enum hiprtcResult { HIPRTC_SUCCESS };
extern "C" {
hiprtcResult hiprtcCompileProgram(hiprtcProgram, int, const char *const *);
hiprtcResult hiprtcCreateProgram(...), hiprtcDestroyProgram(...),
    hiprtcGetCode(...), hiprtcGetCodeSize(...), hiprtcGetProgramLog(...),
    hiprtcGetProgramLogSize(...), hiprtcAddNameExpression(...),
    hiprtcGetLoweredName(...);
const char *hiprtcGetErrorString(hiprtcResult);
}
