// The layout of the generic address space.
#ifndef SIM_ADDRESS_H
#define SIM_ADDRESS_H

#include "sim_form.h"

// Shared, constant and local addresses fit in 32 bits, and each of those spaces
// has a window of generic addresses. A global address is also a generic one. So
// an access that lacks a needed `cvta` faults.
#define SIM_GLOBAL_START (UINT64_C(1) << 44)
#define SIM_BUFFER_START (UINT64_C(2) << 44)
#define SIM_FUNCTION_START (UINT64_C(3) << 44)
enum { SIM_WINDOW_BITS = 40 };

static inline uint64_t sim_address_window(SimSpace space) {
  return space > SIM_GLOBAL ? (uint64_t)space << SIM_WINDOW_BITS : 0;
}

static inline SimSpace sim_address_space(uint64_t generic) {
  uint64_t window = generic >> SIM_WINDOW_BITS;
  return window > SIM_GLOBAL && window < SIM_SPACE_COUNT ? (SimSpace)window
                                                         : SIM_GLOBAL;
}

SimCompute sim_address_convert, sim_address_is_in_space;

#endif
