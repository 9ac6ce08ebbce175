// One kernel for each operation that the compiler expands. What a kernel executes beyond `none` is
// the operation's row in lib/Analysis/Time/Routines.def.
//
//   nvcc -O3 -arch=native routines.cu -o routines
//   ncu --csv --metrics smsp__inst_executed.sum,smsp__inst_executed_pipe_fp64.sum,\
//   smsp__inst_executed_pipe_xu.sum ./routines

#define OPERATION(Name, Type, Expression)                                                          \
  __global__ void Name##_##Type(Type *Data) {                                                      \
    Type X = Data[threadIdx.x], Y = Data[threadIdx.x + 32];                                        \
    Data[threadIdx.x + 64] = Expression;                                                           \
    Data[threadIdx.x + 96] = Y;                                                                    \
  }
#define REALS(Do, Type)                                                                            \
  Do(none, Type, X) Do(divide, Type, X / Y) Do(sqrt, Type, sqrt(X)) Do(rsqrt, Type, rsqrt(X))      \
  Do(exp, Type, exp(X)) Do(exp2, Type, exp2(X)) Do(log, Type, log(X)) Do(sin, Type, sin(X))        \
  Do(tan, Type, tan(X)) Do(tanh, Type, tanh(X)) Do(pow, Type, pow(X, Y)) Do(erf, Type, erf(X))     \
  Do(atan2, Type, atan2(X, Y)) Do(acos, Type, acos(X)) Do(fmod, Type, fmod(X, Y))                  \
  Do(cbrt, Type, cbrt(X)) Do(hypot, Type, hypot(X, Y)) Do(lgamma, Type, lgamma(X))
#define INTEGERS(Do, Type) Do(none, Type, X) Do(divide, Type, X / Y) Do(divide_by_7, Type, X / 7)
#define ALL(Do) REALS(Do, float) REALS(Do, double) INTEGERS(Do, int) INTEGERS(Do, long)

ALL(OPERATION)

template <typename T> T *operands() {
  T *Data;
  cudaMallocManaged(&Data, 128 * sizeof(T));
  for (int I = 0; I < 64; ++I)
    Data[I] = T(0.5) == 0 ? T(1000 - I) : T(0.3 + I / 100.0);
  return Data;
}

#define LAUNCH(Name, Type, Expression)                                                             \
  Name##_##Type<<<1, 32>>>(operands<Type>());                                                      \
  cudaDeviceSynchronize();

int main() { ALL(LAUNCH) }
