// What the kernels of random_bugs.py are written in, for warplint.
typedef int word;
#define KERNEL(name) __global__ void name(word *out, word *io, const word *in, const int *table, int a, int n)
#define SHARED(name, ...) __shared__ __align__(16) word name __VA_ARGS__
#define ARRAYS(size, rows, columns)                                            \
  SHARED(s, [size]);                                                           \
  SHARED(m, [rows][columns]);                                                  \
  extern SHARED(d, []);                                                        \
  word own[4];
#define READ(place) (place)
#define WRITE(place, value) ((place) = (value))
#define ADD(place, value) atomicAdd(&(place), value)
#define WRITE4(place, value) (*(int4 *)&(place) = make_int4(value, value, value, value))
#define SHUFFLE(mask, value, distance) __shfl_down_sync(mask, value, distance)
