// Reads the target and the kernels' names from PTX text, since not every driver
// reports them.
#ifndef CUDA_PTX_H
#define CUDA_PTX_H

#include <stdbool.h>
#include <stddef.h>

// Whether the module's .target rules out a GPU of this sm (90 for sm_90).
bool cuda_ptx_excludes(const char *ptx, unsigned sm);

// Returns the kernels' names with commas between, which the caller frees.
char *cuda_ptx_kernels(const char *ptx, size_t *count);

#endif
