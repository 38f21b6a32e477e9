// A user's kernel, written against the release's header.
#include "warp_intrin.h"

#ifndef __NVCC__
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#endif

extern "C" __global__ void kernel(unsigned *out) {
  __attribute__((aligned(8))) __shared__ unsigned pairs[32][2];
  unsigned lane = warp_laneid();
  warp_store_word(&pairs[lane][0], warp_shift(lane, 4));
  warp_store_word(&pairs[lane][1], warp_f16(lane, lane > 30));
  warp_meet(0xffffffff);
  const unsigned *mirror = pairs[31 - lane];
  warp_load_pair_result pair = warp_load_pair(mirror);
  warp_shfl_sync_down_u32_p_result next =
      warp_shfl_sync_down_u32_p(0xffffffff, lane, 1, 31);
  if (lane == 0 && WARP_HAS_REDUX_SYNC_ADD_U32 && !WARP_HAS_ELECT_SYNC) {
    out[0] = pair.v20;
    out[1] = pair.v21;
    out[2] = next.result + next.in_range;
    out[3] = warp_widening(3) + warp_sparse(1);
  }
}
