__global__ void k() { not even C++ }
