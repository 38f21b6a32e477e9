// What kernels use beside the warp functions gives the same as with nvcc.
//
// REQUIRES: clang-19, clang-22, cuda
// RUN: warpgen gen --emit header -o "%t"
// RUN: nvcc -ptx -arch=sm_80 "%s" -o "%t.ptx"
// RUN: warpgen run --device sim "%t.ptx" out:u32:5 | FileCheck "%s"
// DEFINE: %{flags} = -x cuda --cuda-device-only --cuda-gpu-arch=sm_80 -O2 -S \
// DEFINE:   -nocudainc -nocudalib --cuda-feature=+ptx70 -Wall -Wextra -Werror \
// DEFINE:   -Wno-unknown-cuda-version \
// DEFINE:   -include "%t/include/warp_cuda.h" "%s" -o "%t.ptx"
// RUN: clang-19 %{flags}
// RUN: warpgen run --device sim "%t.ptx" out:u32:5 | FileCheck "%s"
// RUN: clang-22 %{flags}
// RUN: warpgen run --device sim "%t.ptx" out:u32:5 | FileCheck "%s"

// CHECK:      {{^}}496{{$}}
// CHECK-NEXT: {{^}}31{{$}}
// CHECK-NEXT: {{^}}4294967295{{$}}
// CHECK-NEXT: {{^}}20{{$}}
// CHECK-NEXT: {{^}}7{{$}}
extern "C" __global__ void kernel(unsigned *out) {
  size_t lane = threadIdx.x;
  atomicAdd(out, (unsigned)lane);
  atomicMax(out + 1, (unsigned)lane);
  atomicOr(out + 2, 1U << lane);
  __threadfence();
  atomicMax(out + 3, (unsigned)fminf(fabsf(-1.0f * lane), 20.0f));
  out[4] = dim3(7).x * dim3(7).z;
}
