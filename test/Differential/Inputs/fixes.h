// Runs a kernel with one barrier on the CPU, and prints a hash of its output.
// All threads run up to the barrier, and then all run from start to end: the
// stores before the barrier can be repeated.

extern "C" int printf(const char *, ...);

#define __global__
#define __device__
#define __shared__ static
#define __syncthreads() if (StopsAtBarrier) return

struct dim3 {
  int x, y;
};
inline dim3 threadIdx;
inline bool StopsAtBarrier;

template <typename Body> void launch(dim3 Block, Body Thread) {
  for (int Pass = 0; Pass < 2; ++Pass) {
    StopsAtBarrier = Pass == 0;
    for (threadIdx.y = 0; threadIdx.y < Block.y; ++threadIdx.y)
      for (threadIdx.x = 0; threadIdx.x < Block.x; ++threadIdx.x)
        Thread();
  }
}

inline void check(const char *Name, void (*Run)(float *, const float *, int)) {
  unsigned long Hash = 0;
  for (int A = 0; A < 4; ++A) {
    float In[1024], Out[1024] = {};
    for (int I = 0; I < 1024; ++I)
      In[I] = I * 7 % 1031 + A;
    Run(Out, In, A);
    for (float Value : Out)
      Hash = Hash * 1000003 + static_cast<unsigned long>(Value);
  }
  printf("%s %lu\n", Name, Hash);
}
