// The runtime's primitives on warp_intrin.h. Each wrapper picks its own body
// for the target. Without -march, the target is not known and is not checked.
#include "openmp_runtime.h"

#if __CUDA_ARCH__ < 100 && !defined(WARP_ANY_TARGET)
#define WARP_ANY_TARGET
#endif
#include "warp_intrin.h"

#pragma omp begin declare target

LaneMask runtime_active_mask(void) { return warp_active_lanes(); }

int runtime_shuffle(LaneMask mask, int value, int source) {
  return warp_shuffle_idx_s32((unsigned)mask, value, (unsigned)source, 32);
}

int runtime_shuffle_down(LaneMask mask, int value, unsigned delta, int width) {
  return warp_shuffle_down_s32((unsigned)mask, value, delta, (unsigned)width);
}

void runtime_sync_warp(LaneMask mask) { warp_sync_lanes((unsigned)mask); }

#pragma omp end declare target
