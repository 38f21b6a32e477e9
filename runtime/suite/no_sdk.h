// Provides clang's own CUDA functions without the SDK, since each clang parses
// the SDK's headers only up to some version. It declares what those functions
// need from the SDK.
#ifndef NO_SDK_H
#define NO_SDK_H

#define CUDA_VERSION 12000
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define memcpy __builtin_memcpy

typedef __SIZE_TYPE__ size_t;
typedef unsigned cuuint32_t;

#define VECTORS(name, Type)                                                    \
  struct name##2 { Type x, y; };                                               \
  struct name##4 { Type x, y, z, w; }
VECTORS(char, signed char);
VECTORS(uchar, unsigned char);
VECTORS(short, short);
VECTORS(ushort, unsigned short);
VECTORS(int, int);
VECTORS(uint, unsigned);
VECTORS(longlong, long long);
VECTORS(ulonglong, unsigned long long);
VECTORS(float, float);
VECTORS(double, double);
#undef VECTORS

#include <__clang_cuda_builtin_vars.h>
#include <__clang_cuda_intrinsics.h>

#endif
