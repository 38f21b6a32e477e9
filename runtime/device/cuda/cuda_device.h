// The GPU as a device, through a CUDA driver that is loaded at run time.
#ifndef CUDA_DEVICE_H
#define CUDA_DEVICE_H

#include "device.h"

enum { CUDA_DEFAULT_TIMEOUT_SECONDS = 10 };

// Why there is no GPU to use.
typedef struct {
  char *reason;    // The caller frees it.
  bool has_driver; // libcuda is installed.
} CudaAbsence;

// Opens the first GPU. A launch that outlasts `timeout_seconds` is a fault.
// Where there is no usable GPU, returns NULL and fills in `*absence`.
Device *cuda_device_open(unsigned timeout_seconds, CudaAbsence *absence);

#endif
