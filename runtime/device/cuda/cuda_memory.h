// Allocation that ends the process rather than fail. The caller frees.
#ifndef CUDA_MEMORY_H
#define CUDA_MEMORY_H

#include <stddef.h>

// Returns zeroed memory, even for a count of 0.
void *cuda_allocate(size_t count, size_t size);
void *cuda_reallocate(void *memory, size_t size);
__attribute__((format(printf, 1, 2))) char *cuda_format(const char *format,
                                                        ...);

#endif
