// Run-time compilation, for the options that a host gives its kernels.
#pragma once
#include <stddef.h>

typedef struct _nvrtcProgram *nvrtcProgram;
typedef enum { NVRTC_SUCCESS, NVRTC_ERROR_COMPILATION = 6 } nvrtcResult;
extern "C" {
nvrtcResult nvrtcCompileProgram(nvrtcProgram, int, const char *const *);
nvrtcResult nvrtcCreateProgram(...), nvrtcDestroyProgram(...), nvrtcGetPTX(...),
    nvrtcGetPTXSize(...), nvrtcGetCUBIN(...), nvrtcGetCUBINSize(...),
    nvrtcGetProgramLog(...), nvrtcGetProgramLogSize(...),
    nvrtcAddNameExpression(...), nvrtcGetLoweredName(...), nvrtcVersion(...);
const char *nvrtcGetErrorString(nvrtcResult);
}
