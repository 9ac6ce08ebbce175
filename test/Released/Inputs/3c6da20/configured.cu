template <typename T, int Pitch> __global__ void gather(T *out, int n) {
  extern __shared__ float row[];
  out[threadIdx.x * n] = row[threadIdx.x * Pitch] * SCALE * FACTOR;
}
