// The warp primitives of an OpenMP device runtime, for NVIDIA GPUs.
#ifndef OPENMP_RUNTIME_H
#define OPENMP_RUNTIME_H

// Wide enough for GPUs of 64 lanes, which share this interface.
typedef unsigned long long LaneMask;

#pragma omp begin declare target

LaneMask runtime_active_mask(void);

// Reads `value` from the lane `source`.
int runtime_shuffle(LaneMask mask, int value, int source);

// Reads `value` from `delta` lanes higher, within segments of `width` lanes.
int runtime_shuffle_down(LaneMask mask, int value, unsigned delta, int width);

// Waits for the lanes in `mask`.
void runtime_sync_warp(LaneMask mask);

#pragma omp end declare target

#endif
