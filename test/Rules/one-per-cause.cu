// Copies of one mistake are one finding.
// RUN: %expect %s --block 256

__global__ void unrolled(float *out, const float *in) {
  float sum = 0;
#pragma unroll
  for (int k = 0; k < 16; ++k)
    sum += in[threadIdx.x * 64 + k]; //~ warning uncoalesced-access
  out[threadIdx.x] = sum;
}

struct Body {
  float x, y, z, vx, vy, vz, mass, charge, age;
};

__global__ void fields(float *out, const Body *bodies) {
  float sum = bodies[threadIdx.x].x; //~ warning uncoalesced-access
  sum += bodies[threadIdx.x].y;      //~ marked: the same when reading
  sum += bodies[threadIdx.x].mass;   //~ marked: the same when reading
  out[threadIdx.x] = sum;
}

// warplint: instantiate=<float, 16> instantiate=<int, 32> instantiate=<float, 1>
template <typename T, int Stride> __global__ void instantiations(T *out) {
  out[threadIdx.x * Stride] = 0; //~ warning uncoalesced-access kernels=2
}

__device__ float fetch(const float *from, int index) {
  return from[index]; //~ marked: the access is here
}

__global__ void good_caller(float *out, const float *in) {
  out[threadIdx.x] = fetch(in, threadIdx.x); //~ no marked
}

__global__ void bad_caller(float *out, const float *in) {
  float near = fetch(in, threadIdx.x);                   //~ no marked
  out[threadIdx.x] = near + fetch(in, threadIdx.x * 32); //~ warning uncoalesced-access kernels=1
}
