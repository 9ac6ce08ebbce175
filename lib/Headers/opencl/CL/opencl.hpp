// OpenCL's C++ bindings, old and new. What leads to a launch is written in
// terms of the C API, so that the host interpreter can follow it. The rest
// takes any arguments and has no body.
#pragma once
#include <CL/cl.h>
#include <array>
#include <exception>
#include <string>
#include <utility>
#include <vector>

#define __WL_ANY_METHOD(name) template <class... _A> cl_int name(_A...) const;
#define __WL_ANY_CONSTRUCTOR(name)                                             \
  name() = default;                                                            \
  template <class _F, class... _A> explicit name(_F, _A...) {}                 \
  static name getDefault();

namespace cl {
using std::array;
using std::string;
using std::vector;
typedef ::size_t size_type;
typedef std::string STRING_CLASS;
#define VECTOR_CLASS std::vector
template <class... _T> using pointer = void *;

struct Error : std::exception {
  Error(cl_int, const char * = nullptr);
  cl_int err() const;
};
struct Device;
struct BuildError : Error {
  vector<std::pair<Device, string>> getBuildLog() const;
};

/// What `getInfo` returns.
template <int _Name, bool _IsText = (_Name >= CL_PLATFORM_PROFILE &&
                                     _Name <= CL_PLATFORM_EXTENSIONS) ||
                                    (_Name >= CL_DEVICE_NAME &&
                                     _Name <= CL_DEVICE_EXTENSIONS) ||
                                    _Name == CL_PROGRAM_BUILD_LOG>
struct __info {
  typedef size_type type;
};
template <int _Name> struct __info<_Name, true> {
  typedef string type;
};
template <> struct __info<CL_CONTEXT_DEVICES> {
  typedef vector<Device> type;
};
template <> struct __info<CL_DEVICE_MAX_WORK_ITEM_SIZES> {
  typedef vector<size_type> type;
};
template <int _Name> using __info_t = typename __info<_Name>::type;

template <class _Handle> struct __object {
  _Handle __handle = nullptr;
  _Handle operator()() const { return __handle; }
  _Handle &operator()() { return __handle; }
  _Handle get() const { return __handle; }
  template <int _Name, class... _A> __info_t<_Name> getInfo(_A...) const;
  __WL_ANY_METHOD(getInfo)
};

struct Device : __object<cl_device_id> {
  __WL_ANY_CONSTRUCTOR(Device)
  template <int _Name> __info_t<_Name> getInfo(cl_int * = nullptr) const {
    __info_t<_Name> __result;
    clGetDeviceInfo(__handle, _Name, sizeof(__result), &__result, nullptr);
    return __result;
  }
  template <class _T>
  cl_int getInfo(cl_device_info __name, _T *__result) const {
    return clGetDeviceInfo(__handle, __name, sizeof(_T), __result, nullptr);
  }
};
struct Platform : __object<cl_platform_id> {
  __WL_ANY_CONSTRUCTOR(Platform)
  static cl_int get(vector<Platform> *), get(Platform *);
  static Platform get(), setDefault(const Platform &);
  __WL_ANY_METHOD(getDevices)
};
struct Context : __object<cl_context> {
  __WL_ANY_CONSTRUCTOR(Context)
  Context(const Device &);
  Context(const vector<Device> &);
};
struct Event : __object<cl_event> {
  __WL_ANY_CONSTRUCTOR(Event)
  template <int _Name, class... _A> cl_ulong getProfilingInfo(_A...) const;
  static cl_int waitForEvents(const vector<Event> &);
  __WL_ANY_METHOD(getProfilingInfo)
  __WL_ANY_METHOD(wait)
  __WL_ANY_METHOD(setCallback)
};
struct Sampler : __object<cl_sampler> {
  __WL_ANY_CONSTRUCTOR(Sampler)
};
struct ImageFormat {
  __WL_ANY_CONSTRUCTOR(ImageFormat)
};
struct Memory : __object<cl_mem> {};
struct Image1D : Memory {
  __WL_ANY_CONSTRUCTOR(Image1D)
};
struct Image2D : Memory {
  __WL_ANY_CONSTRUCTOR(Image2D)
};
struct Image3D : Memory {
  __WL_ANY_CONSTRUCTOR(Image3D)
};
struct Buffer : Memory {
  Buffer() = default;
  explicit Buffer(cl_mem __memory, bool = false) { __handle = __memory; }
  Buffer(cl_mem_flags, size_type __bytes, void * = nullptr,
         cl_int *__status = nullptr) {
    __handle = clCreateBuffer(nullptr, 0, __bytes, nullptr, __status);
  }
  Buffer(const Context &, cl_mem_flags __flags, size_type __bytes,
         void * = nullptr, cl_int *__status = nullptr)
      : Buffer(__flags, __bytes, nullptr, __status) {}
  template <class _I, class = decltype(*std::declval<_I>())>
  Buffer(_I, _I, bool, bool = false, cl_int * = nullptr);
  template <class _C, class _I, class = decltype(*std::declval<_I>())>
  Buffer(const _C &, _I, _I, bool, bool = false, cl_int * = nullptr);
  template <class... _A> Buffer createSubBuffer(_A...);
};
template <class... _A> cl_int copy(_A...);

struct Program : __object<cl_program> {
  struct __source {
    template <class... _A> __source(const _A &...);
    __source(const char *, size_type);
  };
  typedef vector<__source> Sources;
  typedef vector<__source> Binaries;

  Program() = default;
  explicit Program(cl_program __program, bool = false) { __handle = __program; }
  Program(const string &__text, bool = false, cl_int *__status = nullptr) {
    const char *__start = __text.c_str();
    __handle =
        clCreateProgramWithSource(nullptr, 1, &__start, nullptr, __status);
  }
  Program(const Context &, const string &__text, bool = false,
          cl_int *__status = nullptr)
      : Program(__text, false, __status) {}
  Program(const Sources &, cl_int *__status = nullptr)
      : Program(string(), false, __status) {}
  Program(const Context &, const Sources &, cl_int *__status = nullptr)
      : Program(string(), false, __status) {}
  Program(const vector<string> &, cl_int *__status = nullptr)
      : Program(string(), false, __status) {}
  Program(const Context &, const vector<string> &, cl_int *__status = nullptr)
      : Program(string(), false, __status) {}
  template <class... _A>
  Program(const Context &, const vector<Device> &, _A...);

  cl_int build(const char *__options = nullptr, __warplint_built = nullptr,
               void * = nullptr) const {
    return clBuildProgram(__handle, 0, nullptr, __options, nullptr, nullptr);
  }
  cl_int build(const string &__options) const {
    return build(__options.c_str());
  }
  template <class _D = vector<Device>,
            class = decltype(vector<Device>{std::declval<_D>()})>
  cl_int build(const _D &, const char *__options = nullptr,
               __warplint_built = nullptr, void * = nullptr) const {
    return build(__options);
  }
  template <class _D = vector<Device>>
  cl_int build(const _D &, const string &__options) const {
    return build(__options.c_str());
  }
  template <int _Name>
  __info_t<_Name> getBuildInfo(const Device &, cl_int * = nullptr) const;
  template <int _Name>
  vector<std::pair<Device, __info_t<_Name>>>
  getBuildInfo(cl_int * = nullptr) const;
  __WL_ANY_METHOD(getBuildInfo)
  __WL_ANY_METHOD(createKernels)
};

struct LocalSpaceArg {
  size_type size_;
};
inline LocalSpaceArg Local(size_type __bytes) { return {__bytes}; }
inline LocalSpaceArg __local(size_type __bytes) { return {__bytes}; }

struct Kernel : __object<cl_kernel> {
  Kernel() = default;
  explicit Kernel(cl_kernel __kernel, bool = false) { __handle = __kernel; }
  Kernel(const Program &__program, const char *__name,
         cl_int *__status = nullptr) {
    __handle = clCreateKernel(__program.__handle, __name, __status);
  }
  Kernel(const Program &__program, const string &__name,
         cl_int *__status = nullptr)
      : Kernel(__program, __name.c_str(), __status) {}

  cl_int setArg(cl_uint __index, size_type __bytes, const void *__value) {
    return clSetKernelArg(__handle, __index, __bytes, __value);
  }
  cl_int setArg(cl_uint __index, const LocalSpaceArg &__value) {
    return setArg(__index, __value.size_, nullptr);
  }
  cl_int setArg(cl_uint __index, const Buffer &__value) {
    return setArg(__index, sizeof(cl_mem), &__value.__handle);
  }
  template <class _T> cl_int setArg(cl_uint __index, const _T &__value) {
    return setArg(__index, sizeof(_T), &__value);
  }

  template <class _T>
  cl_int getWorkGroupInfo(const Device &, cl_kernel_work_group_info __name,
                          _T *__result) const {
    return clGetKernelWorkGroupInfo(__handle, nullptr, __name, sizeof(_T),
                                    __result, nullptr);
  }
  template <int _Name>
  size_type getWorkGroupInfo(const Device &__device, cl_int * = nullptr) const {
    size_type __result;
    getWorkGroupInfo(__device, _Name, &__result);
    return __result;
  }
};

struct NDRange {
  size_type __sizes[3];
  size_type __count;
  constexpr NDRange() : __sizes{0, 0, 0}, __count(0) {}
  constexpr NDRange(size_type __x) : __sizes{__x, 1, 1}, __count(1) {}
  constexpr NDRange(size_type __x, size_type __y)
      : __sizes{__x, __y, 1}, __count(2) {}
  constexpr NDRange(size_type __x, size_type __y, size_type __z)
      : __sizes{__x, __y, __z}, __count(3) {}
  size_type dimensions() const { return __count; }
  const size_type *get() const { return __sizes; }
  operator const size_type *() const { return __sizes; }
  const size_type *__or_null() const {
    return __count == 0 ? nullptr : __sizes;
  }
};
constexpr NDRange NullRange;

struct CommandQueue : __object<cl_command_queue> {
  __WL_ANY_CONSTRUCTOR(CommandQueue)
  cl_int enqueueNDRangeKernel(const Kernel &__kernel, const NDRange &__offset,
                              const NDRange &__global,
                              const NDRange &__group = NullRange,
                              const vector<Event> * = nullptr,
                              Event * = nullptr) const {
    return clEnqueueNDRangeKernel(nullptr, __kernel.__handle, __global.__count,
                                  __offset.__or_null(), __global.__sizes,
                                  __group.__or_null(), 0, nullptr, nullptr);
  }
  cl_int enqueueTask(const Kernel &__kernel, const vector<Event> * = nullptr,
                     Event * = nullptr) const {
    return clEnqueueTask(nullptr, __kernel.__handle, 0, nullptr, nullptr);
  }
  template <class... _A> void *enqueueMapBuffer(_A...) const;
  __WL_ANY_METHOD(finish)
  __WL_ANY_METHOD(flush)
  __WL_ANY_METHOD(enqueueReadBuffer)
  __WL_ANY_METHOD(enqueueWriteBuffer)
  __WL_ANY_METHOD(enqueueCopyBuffer)
  __WL_ANY_METHOD(enqueueFillBuffer)
  __WL_ANY_METHOD(enqueueReadBufferRect)
  __WL_ANY_METHOD(enqueueWriteBufferRect)
  __WL_ANY_METHOD(enqueueReadImage)
  __WL_ANY_METHOD(enqueueWriteImage)
  __WL_ANY_METHOD(enqueueCopyImage)
  __WL_ANY_METHOD(enqueueUnmapMemObject)
  __WL_ANY_METHOD(enqueueBarrier)
  __WL_ANY_METHOD(enqueueBarrierWithWaitList)
  __WL_ANY_METHOD(enqueueMarker)
  __WL_ANY_METHOD(enqueueMarkerWithWaitList)
};

struct EnqueueArgs {
  NDRange __offset, __global, __group;
  EnqueueArgs(NDRange __all, NDRange __each = NullRange)
      : __global(__all), __group(__each) {}
  EnqueueArgs(NDRange __start, NDRange __all, NDRange __each)
      : __offset(__start), __global(__all), __group(__each) {}
  template <class... _A>
  EnqueueArgs(const CommandQueue &, _A... __rest) : EnqueueArgs(__rest...) {}
  template <class... _A>
  EnqueueArgs(const Event &, _A... __rest) : EnqueueArgs(__rest...) {}
  template <class... _A>
  EnqueueArgs(const vector<Event> &, _A... __rest) : EnqueueArgs(__rest...) {}
};

template <class... _T> struct KernelFunctor {
  Kernel __kernel;
  KernelFunctor(Kernel __made) : __kernel(__made) {}
  KernelFunctor(const Program &__program, const string &__name,
                cl_int *__status = nullptr)
      : __kernel(__program, __name, __status) {}
  Kernel getKernel() const { return __kernel; }
  Event operator()(const EnqueueArgs &__how, _T... __arguments) {
    cl_uint __index = 0;
    (__kernel.setArg(__index++, __arguments), ...);
    CommandQueue().enqueueNDRangeKernel(__kernel, __how.__offset,
                                        __how.__global, __how.__group);
    return {};
  }
  Event operator()(const EnqueueArgs &__how, _T... __arguments, cl_int &) {
    return (*this)(__how, __arguments...);
  }
};
template <class... _T> using make_kernel = KernelFunctor<_T...>;
namespace compatibility {
using cl::make_kernel;
}
} // namespace cl
