// OpenCL's C API, for reading a host's launches. Functions whose arguments are
// of no use to that take any. A constant that is missing here is made up.
#pragma once
#include <stddef.h>
#include <stdint.h>

#define __OPENCL_CL_H
#define CL_VERSION_1_0 1
#define CL_VERSION_1_1 1
#define CL_VERSION_1_2 1
#define CL_VERSION_2_0 1
#define CL_API_CALL
#define CL_API_ENTRY
#define CL_CALLBACK

#define __WL_CL_TYPES(name, T)                                                 \
  typedef T name;                                                              \
  typedef union {                                                              \
    T s[2];                                                                    \
    struct {                                                                   \
      T x, y;                                                                  \
    };                                                                         \
    struct {                                                                   \
      T s0, s1;                                                                \
    };                                                                         \
  } name##2;                                                                   \
  typedef union {                                                              \
    T s[4];                                                                    \
    struct {                                                                   \
      T x, y, z, w;                                                            \
    };                                                                         \
    struct {                                                                   \
      T s0, s1, s2, s3;                                                        \
    };                                                                         \
  } name##3, name##4;                                                          \
  typedef struct {                                                             \
    T s[8];                                                                    \
  } name##8;                                                                   \
  typedef struct {                                                             \
    T s[16];                                                                   \
  } name##16;
__WL_CL_TYPES(cl_char, int8_t)
__WL_CL_TYPES(cl_uchar, uint8_t)
__WL_CL_TYPES(cl_short, int16_t)
__WL_CL_TYPES(cl_ushort, uint16_t)
__WL_CL_TYPES(cl_half, uint16_t)
__WL_CL_TYPES(cl_int, int32_t)
__WL_CL_TYPES(cl_uint, uint32_t)
__WL_CL_TYPES(cl_long, int64_t)
__WL_CL_TYPES(cl_ulong, uint64_t)
__WL_CL_TYPES(cl_float, float)
__WL_CL_TYPES(cl_double, double)

typedef struct _cl_platform_id *cl_platform_id;
typedef struct _cl_device_id *cl_device_id;
typedef struct _cl_context *cl_context;
typedef struct _cl_command_queue *cl_command_queue;
typedef struct _cl_mem *cl_mem;
typedef struct _cl_program *cl_program;
typedef struct _cl_kernel *cl_kernel;
typedef struct _cl_event *cl_event;
typedef struct _cl_sampler *cl_sampler;
typedef cl_uint cl_bool, cl_platform_info, cl_device_info, cl_context_info,
    cl_command_queue_info, cl_mem_info, cl_image_info, cl_program_info,
    cl_program_build_info, cl_kernel_info, cl_kernel_work_group_info,
    cl_event_info, cl_profiling_info, cl_command_type, cl_channel_order,
    cl_channel_type, cl_mem_object_type, cl_addressing_mode, cl_filter_mode,
    cl_device_mem_cache_type, cl_device_local_mem_type, cl_buffer_create_type;
typedef cl_ulong cl_bitfield, cl_device_type, cl_mem_flags, cl_map_flags,
    cl_svm_mem_flags, cl_command_queue_properties, cl_queue_properties,
    cl_device_fp_config, cl_device_exec_capabilities,
    cl_device_svm_capabilities;
typedef cl_int cl_build_status;
typedef intptr_t cl_context_properties;
typedef struct {
  cl_uint image_channel_order, image_channel_data_type;
} cl_image_format;
typedef struct {
  size_t origin, size;
} cl_buffer_region;
typedef struct {
  cl_uint image_type, num_mip_levels, num_samples;
  size_t image_width, image_height, image_depth, image_array_size,
      image_row_pitch, image_slice_pitch;
  cl_mem buffer;
} cl_image_desc;

enum {
  CL_FALSE,
  CL_TRUE,
  CL_NON_BLOCKING = 0,
  CL_BLOCKING = 1,
  CL_DEVICE_TYPE_ALL = -1,
  CL_BUILD_SUCCESS = 0
};
enum {
  CL_SUCCESS = 0,
  CL_DEVICE_NOT_FOUND = -1,
  CL_DEVICE_NOT_AVAILABLE = -2,
  CL_COMPILER_NOT_AVAILABLE = -3,
  CL_MEM_OBJECT_ALLOCATION_FAILURE = -4,
  CL_OUT_OF_RESOURCES = -5,
  CL_OUT_OF_HOST_MEMORY = -6,
  CL_PROFILING_INFO_NOT_AVAILABLE = -7,
  CL_MEM_COPY_OVERLAP = -8,
  CL_IMAGE_FORMAT_MISMATCH = -9,
  CL_IMAGE_FORMAT_NOT_SUPPORTED = -10,
  CL_BUILD_PROGRAM_FAILURE = -11,
  CL_MAP_FAILURE = -12,
  CL_MISALIGNED_SUB_BUFFER_OFFSET = -13,
  CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST = -14
};
enum {
  CL_INVALID_VALUE = -30,
  CL_INVALID_DEVICE_TYPE = -31,
  CL_INVALID_PLATFORM = -32,
  CL_INVALID_DEVICE = -33,
  CL_INVALID_CONTEXT = -34,
  CL_INVALID_QUEUE_PROPERTIES = -35,
  CL_INVALID_COMMAND_QUEUE = -36,
  CL_INVALID_HOST_PTR = -37,
  CL_INVALID_MEM_OBJECT = -38,
  CL_INVALID_IMAGE_FORMAT_DESCRIPTOR = -39,
  CL_INVALID_IMAGE_SIZE = -40,
  CL_INVALID_SAMPLER = -41,
  CL_INVALID_BINARY = -42,
  CL_INVALID_BUILD_OPTIONS = -43,
  CL_INVALID_PROGRAM = -44,
  CL_INVALID_PROGRAM_EXECUTABLE = -45,
  CL_INVALID_KERNEL_NAME = -46,
  CL_INVALID_KERNEL_DEFINITION = -47,
  CL_INVALID_KERNEL = -48,
  CL_INVALID_ARG_INDEX = -49,
  CL_INVALID_ARG_VALUE = -50,
  CL_INVALID_ARG_SIZE = -51,
  CL_INVALID_KERNEL_ARGS = -52,
  CL_INVALID_WORK_DIMENSION = -53,
  CL_INVALID_WORK_GROUP_SIZE = -54,
  CL_INVALID_WORK_ITEM_SIZE = -55,
  CL_INVALID_GLOBAL_OFFSET = -56,
  CL_INVALID_EVENT_WAIT_LIST = -57,
  CL_INVALID_EVENT = -58,
  CL_INVALID_OPERATION = -59,
  CL_INVALID_GL_OBJECT = -60,
  CL_INVALID_BUFFER_SIZE = -61,
  CL_INVALID_MIP_LEVEL = -62,
  CL_INVALID_GLOBAL_WORK_SIZE = -63,
  CL_INVALID_PROPERTY = -64
};
enum {
  CL_DEVICE_TYPE_DEFAULT = 1,
  CL_DEVICE_TYPE_CPU = 2,
  CL_DEVICE_TYPE_GPU = 4,
  CL_DEVICE_TYPE_ACCELERATOR = 8
};
enum {
  CL_MEM_READ_WRITE = 1,
  CL_MEM_WRITE_ONLY = 2,
  CL_MEM_READ_ONLY = 4,
  CL_MEM_USE_HOST_PTR = 8,
  CL_MEM_ALLOC_HOST_PTR = 16,
  CL_MEM_COPY_HOST_PTR = 32
};
enum { CL_MAP_READ = 1, CL_MAP_WRITE = 2 };
enum {
  CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE = 1,
  CL_QUEUE_PROFILING_ENABLE = 2
};
enum {
  CL_PLATFORM_PROFILE = 0x900,
  CL_PLATFORM_VERSION,
  CL_PLATFORM_NAME,
  CL_PLATFORM_VENDOR,
  CL_PLATFORM_EXTENSIONS
};
enum {
  CL_DEVICE_TYPE = 0x1000,
  CL_DEVICE_VENDOR_ID,
  CL_DEVICE_MAX_COMPUTE_UNITS,
  CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS,
  CL_DEVICE_MAX_WORK_GROUP_SIZE,
  CL_DEVICE_MAX_WORK_ITEM_SIZES
};
enum {
  CL_DEVICE_MAX_CLOCK_FREQUENCY = 0x100C,
  CL_DEVICE_MAX_MEM_ALLOC_SIZE = 0x1010,
  CL_DEVICE_IMAGE_SUPPORT = 0x1016,
  CL_DEVICE_GLOBAL_MEM_SIZE = 0x101F,
  CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE,
  CL_DEVICE_LOCAL_MEM_SIZE = 0x1023,
  CL_DEVICE_NAME = 0x102B,
  CL_DEVICE_VENDOR,
  CL_DRIVER_VERSION,
  CL_DEVICE_PROFILE,
  CL_DEVICE_VERSION,
  CL_DEVICE_EXTENSIONS,
  CL_DEVICE_PLATFORM,
  CL_CONTEXT_DEVICES = 0x1081,
  CL_CONTEXT_PLATFORM = 0x1084,
  CL_KERNEL_WORK_GROUP_SIZE = 0x11B0,
  CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE = 0x11B3,
  CL_DEVICE_WARP_SIZE_NV = 0x4003,
  CL_DEVICE_WAVEFRONT_WIDTH_AMD = 0x4043
};
enum {
  CL_PROGRAM_BUILD_STATUS = 0x1181,
  CL_PROGRAM_BUILD_OPTIONS,
  CL_PROGRAM_BUILD_LOG
};
enum {
  CL_PROFILING_COMMAND_QUEUED = 0x1280,
  CL_PROFILING_COMMAND_SUBMIT,
  CL_PROFILING_COMMAND_START,
  CL_PROFILING_COMMAND_END
};

#ifdef __cplusplus
#define __WL_ANY ...
extern "C" {
#else
#define __WL_ANY
#endif
typedef void (*__warplint_built)(cl_program, void *);
cl_program clCreateProgramWithSource(cl_context, cl_uint, const char **,
                                     const size_t *, cl_int *);
cl_int clBuildProgram(cl_program, cl_uint, const cl_device_id *, const char *,
                      __warplint_built, void *);
cl_int clCompileProgram(cl_program, cl_uint, const cl_device_id *, const char *,
                        cl_uint, const cl_program *, const char **,
                        __warplint_built, void *);
cl_kernel clCreateKernel(cl_program, const char *, cl_int *);
cl_mem clCreateBuffer(cl_context, cl_mem_flags, size_t, void *, cl_int *);
cl_int clSetKernelArg(cl_kernel, cl_uint, size_t, const void *);
cl_int clEnqueueNDRangeKernel(cl_command_queue, cl_kernel, cl_uint,
                              const size_t *, const size_t *, const size_t *,
                              cl_uint, const cl_event *, cl_event *);
cl_int clEnqueueTask(cl_command_queue, cl_kernel, cl_uint, const cl_event *,
                     cl_event *);
cl_int clEnqueueWriteBuffer(cl_command_queue, cl_mem, cl_bool, size_t, size_t,
                            const void *, cl_uint, const cl_event *,
                            cl_event *);
cl_int clGetDeviceInfo(cl_device_id, cl_device_info, size_t, void *, size_t *);
cl_int clGetKernelWorkGroupInfo(cl_kernel, cl_device_id,
                                cl_kernel_work_group_info, size_t, void *,
                                size_t *);

cl_context clCreateContext(__WL_ANY), clCreateContextFromType(__WL_ANY);
cl_command_queue clCreateCommandQueue(__WL_ANY),
    clCreateCommandQueueWithProperties(__WL_ANY);
cl_mem clCreateSubBuffer(__WL_ANY), clCreateImage(__WL_ANY),
    clCreateImage2D(__WL_ANY), clCreateImage3D(__WL_ANY),
    clCreateFromGLBuffer(__WL_ANY), clCreateFromGLTexture(__WL_ANY),
    clCreatePipe(__WL_ANY);
cl_program clCreateProgramWithBinary(__WL_ANY), clCreateProgramWithIL(__WL_ANY),
    clLinkProgram(__WL_ANY);
cl_sampler clCreateSampler(__WL_ANY), clCreateSamplerWithProperties(__WL_ANY);
cl_event clCreateUserEvent(__WL_ANY);
void *clEnqueueMapBuffer(__WL_ANY), *clEnqueueMapImage(__WL_ANY),
    *clSVMAlloc(__WL_ANY), *clGetExtensionFunctionAddress(__WL_ANY),
    *clGetExtensionFunctionAddressForPlatform(__WL_ANY);
cl_int clGetPlatformIDs(__WL_ANY), clGetPlatformInfo(__WL_ANY),
    clGetDeviceIDs(__WL_ANY), clGetContextInfo(__WL_ANY),
    clGetCommandQueueInfo(__WL_ANY), clGetMemObjectInfo(__WL_ANY),
    clGetImageInfo(__WL_ANY), clGetSupportedImageFormats(__WL_ANY),
    clGetProgramInfo(__WL_ANY), clGetProgramBuildInfo(__WL_ANY),
    clGetKernelInfo(__WL_ANY), clGetKernelArgInfo(__WL_ANY),
    clGetEventInfo(__WL_ANY), clGetEventProfilingInfo(__WL_ANY),
    clCreateKernelsInProgram(__WL_ANY), clSetKernelArgSVMPointer(__WL_ANY),
    clSetKernelExecInfo(__WL_ANY), clSetEventCallback(__WL_ANY),
    clSetUserEventStatus(__WL_ANY), clSVMFree(__WL_ANY),
    clUnloadCompiler(__WL_ANY), clFlush(__WL_ANY), clFinish(__WL_ANY),
    clWaitForEvents(__WL_ANY), clRetainDevice(__WL_ANY),
    clRetainContext(__WL_ANY), clRetainCommandQueue(__WL_ANY),
    clRetainMemObject(__WL_ANY), clRetainSampler(__WL_ANY),
    clRetainProgram(__WL_ANY), clRetainKernel(__WL_ANY),
    clRetainEvent(__WL_ANY), clReleaseDevice(__WL_ANY),
    clReleaseContext(__WL_ANY), clReleaseCommandQueue(__WL_ANY),
    clReleaseMemObject(__WL_ANY), clReleaseSampler(__WL_ANY),
    clReleaseProgram(__WL_ANY), clReleaseKernel(__WL_ANY),
    clReleaseEvent(__WL_ANY), clEnqueueReadBuffer(__WL_ANY),
    clEnqueueReadBufferRect(__WL_ANY), clEnqueueWriteBufferRect(__WL_ANY),
    clEnqueueCopyBuffer(__WL_ANY), clEnqueueCopyBufferRect(__WL_ANY),
    clEnqueueFillBuffer(__WL_ANY), clEnqueueReadImage(__WL_ANY),
    clEnqueueWriteImage(__WL_ANY), clEnqueueCopyImage(__WL_ANY),
    clEnqueueFillImage(__WL_ANY), clEnqueueCopyImageToBuffer(__WL_ANY),
    clEnqueueCopyBufferToImage(__WL_ANY), clEnqueueUnmapMemObject(__WL_ANY),
    clEnqueueMigrateMemObjects(__WL_ANY), clEnqueueMarker(__WL_ANY),
    clEnqueueMarkerWithWaitList(__WL_ANY), clEnqueueBarrier(__WL_ANY),
    clEnqueueBarrierWithWaitList(__WL_ANY), clEnqueueWaitForEvents(__WL_ANY),
    clEnqueueAcquireGLObjects(__WL_ANY), clEnqueueReleaseGLObjects(__WL_ANY),
    clEnqueueSVMMap(__WL_ANY), clEnqueueSVMUnmap(__WL_ANY),
    clEnqueueSVMMemcpy(__WL_ANY);
#ifdef __cplusplus
}
#endif
