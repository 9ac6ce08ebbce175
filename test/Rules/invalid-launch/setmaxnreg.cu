// RUN: %expect --rule invalid-launch %s --block 384 --arch sm_90a

#define GIVE(Count) asm volatile("setmaxnreg.dec.sync.aligned.u32 %0;" ::"n"(Count))
#define TAKE(Count) asm volatile("setmaxnreg.inc.sync.aligned.u32 %0;" ::"n"(Count))

__global__ void __launch_bounds__(384, 1) too_many() {
  if (threadIdx.x < 128)
    GIVE(40); //~ marked: 40 for 4 warps
  else
    TAKE(240); //~ error: asks for 66560 registers ... an SM has 65536
  //~ help: at most 168
}

__global__ void __launch_bounds__(384, 1) nobody_gives() {
  if (threadIdx.x >= 128)
    TAKE(232); //~ error //~ detail: 168 for 4 warps with no `setmaxnreg`
}

__global__ void __launch_bounds__(384, 2) beyond_its_share() {
  if (threadIdx.x < 128)
    GIVE(24);
  else
    TAKE(120); //~ warning: asks for 33792 registers ... the block starts with 30720
}

// Near misses.

__global__ void __launch_bounds__(384, 1) just_fits() {
  if (threadIdx.x < 128)
    GIVE(24);
  else
    TAKE(240);
}

__global__ void __launch_bounds__(384, 1) roles_not_known(const int *roles) {
  if (roles[threadIdx.x / 128] == 0)
    GIVE(40);
  else
    TAKE(240);
}
