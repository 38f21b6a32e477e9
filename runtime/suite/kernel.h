// What the test kernels share, in C and in CUDA C++.
//
// A kernel reads and writes rows of 32 words, one word for each lane. Row 0 of
// `in` holds each lane's turn, and the operands follow. Row 0 of `out` is set
// in the lanes that called, and the results follow. An integer result is
// widened by assignment, so the wrong signedness shows.
#ifndef KERNEL_H
#define KERNEL_H

#if defined(__NVCC__) || defined(__CUDACC_RTC__)
#define KERNEL extern "C" __global__ void
#define THREAD threadIdx.x
#define CLANG 0
#elif defined(__CUDA__)
#define KERNEL extern "C" __attribute__((global)) void
#define THREAD __nvvm_read_ptx_sreg_tid_x()
#define CLANG __clang_major__
#else
#define KERNEL __attribute__((nvptx_kernel)) void
#define THREAD __nvvm_read_ptx_sreg_tid_x()
#define CLANG __clang_major__
#endif

typedef unsigned long long word;

#define IN(row) in[32 * (row) + THREAD]
#define OUT(row) out[32 * (row) + THREAD]
#define FLOAT_IN(Type, row) (*(const Type *)&IN(row))
#define FLOAT_OUT(Type, row) (*(Type *)&OUT(row))

// An entry with a pointer has `count` words of shared memory for each lane, in
// the rows after its operands, and afterwards in those after its results. The
// pointer's own row holds the number of the lane whose words it points at.
#if !CLANG
#define SHARED __shared__ __align__(64)
#elif defined(__CUDA__)
#define SHARED __attribute__((shared, aligned(64)))
#else
#define SHARED                                                                 \
  __attribute__((address_space(3), loader_uninitialized, aligned(64)))
#endif
#define MEMORY_IN(row, count)                                                  \
  enum { WORDS = (count) };                                                    \
  static SHARED unsigned memory[32][WORDS];                                    \
  for (unsigned i = 0; i < WORDS; i++)                                         \
    memory[THREAD][i] = (unsigned)IN((row) + i);                               \
  __syncthreads()
#define POINTER_IN(row) ((void *)memory[IN(row)])
#define MEMORY_OUT(row)                                                        \
  __syncthreads();                                                             \
  for (unsigned i = 0; i < WORDS; i++)                                         \
  OUT((row) + i) = memory[THREAD][i]

// Lanes whose turn is 0 exit. The others run the block that follows in their
// turn, apart from the rest; one whose turn never comes stays idle.
#define IN_TURN                                                                \
  if (IN(0) == 0)                                                              \
    return;                                                                    \
  for (unsigned turn = 1; turn <= turns; turn++)                               \
    if (IN(0) == turn && (OUT(0) = 1) != 0)

#endif
