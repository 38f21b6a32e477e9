// A device loads PTX and runs one block of a kernel.
#ifndef DEVICE_H
#define DEVICE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { DEVICE_LANES = 32, DEVICE_MAX_THREADS = 1024 };
#define DEVICE_MAX_PTX_BYTES ((size_t)256 << 20)

typedef enum {
  DEVICE_OK,
  DEVICE_FAULT,       // The PTX or the kernel is wrong.
  DEVICE_UNSUPPORTED, // The PTX is for a GPU or a driver other than this one.
  DEVICE_REFUSED,     // The kernel cannot start, whatever its arguments hold.
} DeviceStatus;

// One kernel parameter. A buffer is copied to the device before the launch and
// back after it, and the kernel gets its address.
typedef struct {
  void *data;
  size_t size;
  bool is_buffer;
  // Optional, one zeroed element for each byte of a buffer. A device that
  // tracks undefined values stores here the PTX line that made the byte
  // undefined.
  uint32_t *undefined_line;
  // Optional, likewise: the thread that stored that undefined byte.
  uint16_t *undefined_thread;
} DeviceArgument;

typedef struct Device Device;
struct Device {
  const char *name;   // "simulator", or the GPU's own name.
  const char *driver; // The driver's version, such as "13.0"; NULL if none.
  // Why the last call failed, with no final newline. A fault with a place in
  // the PTX reads "PATH:LINE: error: ...". Valid until the next call.
  const char *error;

  // Replaces the loaded module. `path` is only for messages. The device keeps
  // neither pointer.
  DeviceStatus (*load)(Device *device, const char *path, const char *ptx,
                       size_t size);
  // A NULL `kernel` means the module's only one. After a fault or a hang the
  // module is still loaded, and the next launch starts afresh.
  DeviceStatus (*launch)(Device *device, const char *kernel, unsigned threads,
                         DeviceArgument *arguments, size_t count);
  void (*close)(Device *device);
};

#endif
