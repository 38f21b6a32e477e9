// The simulator's workloads.

// Integer arithmetic, a shuffle and shared memory, in 128 threads.
extern "C" __global__ void loop(unsigned rounds, unsigned *out) {
  __shared__ unsigned slot[128];
  const unsigned t = threadIdx.x;
  unsigned x = t;
  for (unsigned i = 0; i < rounds; i++) {
    x = x * 1664525 + i;
    x ^= x >> 13;
    x += __shfl_xor_sync(~0U, x, i & 31);
    slot[t] = x;
    __syncwarp();
    x -= slot[t ^ 5] << 3;
    __syncwarp();
  }
  out[t] = x;
}

// Floats, block barriers, and words that many threads read, in 256 threads.
extern "C" __global__ void product(unsigned tiles, float *out) {
  __shared__ float a[16][16], b[16][16];
  const unsigned x = threadIdx.x % 16, y = threadIdx.x / 16;
  float sum = 0;
  for (unsigned i = 0; i < tiles; i++) {
    a[y][x] = x + i;
    b[y][x] = y * x + i;
    __syncthreads();
    for (unsigned k = 0; k < 16; k++)
      sum += a[y][k] * b[k][x];
    __syncthreads();
  }
  out[threadIdx.x] = sum;
}
