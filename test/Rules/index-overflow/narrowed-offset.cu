// An offset is worked out in 64 bits and then kept in an int. The table has more than 2^31 elements.
// RUN: %expect --rule index-overflow %s

__global__ void lookup(const float *table, const long long *ids, float *out, long long width) {
  int at = ids[blockIdx.x] * width + threadIdx.x; //~ warning
  out[blockIdx.x * 256 + threadIdx.x] = table[at];
}

__global__ void lookup_fixed(const float *table, const long long *ids, float *out, long long width) {
  long long at = ids[blockIdx.x] * width + threadIdx.x;
  out[blockIdx.x * 256 + threadIdx.x] = table[at];
}

// Three products, and one finding.
__global__ void rows(float *out, long long height, long long width) {
  int at = blockIdx.y * height * width + blockIdx.x * width; //~ warning
  out[at + threadIdx.x] = 0;
}

void run(const float *table, const long long *ids, float *out) {
  lookup<<<64, 256>>>(table, ids, out, 9216);
  lookup_fixed<<<64, 256>>>(table, ids, out, 9216);
}
