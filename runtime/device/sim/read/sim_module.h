// A PTX module, decoded once and ready to run.
#ifndef SIM_MODULE_H
#define SIM_MODULE_H

#include "ptx_operand.h"
#include "sim_form.h"

enum {
  SIM_CARRY_REGISTER = 0,
  SIM_MAX_LOCAL_BYTES = 512 << 10,
  SIM_MAX_VARIABLE_BYTES = 64 << 20,
  SIM_DYNAMIC_SHARED_BYTES = 48 << 10,
  // Cooperative groups keep their barriers here, and expect them to be zero.
  SIM_RESERVED_SHARED_START = 0x400,
  SIM_RESERVED_SHARED_BYTES = 0x400,
  SIM_LOCAL_START = 0x10000,
  SIM_PAGE_BYTES = 256, // No access that is aligned spans two pages.
};

typedef struct SimRow SimRow;

typedef struct {
  const SimForm *form;
  const SimRow *row;       // For SIM_FROM_TABLE.
  const PtxOperand *guard; // Or NULL.
  PtxOperand result;       // For a call, a list.
  PtxOperand *operands;    // The sources; for SIM_FROM_TABLE, all as written.
  uint32_t operand_count;
  uint32_t line;
  uint32_t *targets; // Of a branch, as indices in the function.
  uint32_t target_count;
  bool is_target;
  // Lanes at a lower rank run first; see sim_order.h.
  uint64_t rank, repeat_rank;
} SimStatement;

typedef struct SimFunction SimFunction;
struct SimFunction {
  const char *name; // For messages.
  uint32_t line;
  uint64_t address;
  bool is_kernel;
  PtxOperand parameters, results; // Lists of frame variables or registers.
  uint64_t max_threads, required_threads; // Or 0.

  SimStatement *statements; // NULL if it is only declared. The last is a `ret`.
  uint32_t statement_count;
  uint32_t register_count;
  uint32_t frame_bytes, frame_alignment;
  SimFunction **references; // The functions that it names.
  size_t reference_count;

  const char *problem; // Why it cannot run, or NULL.
  uint32_t problem_line;
  bool is_prepared;
  uint64_t checked_in; // The last launch that looked for problems in it.
};

// A byte of memory. All zeros stand for one that was never written.
typedef struct {
  uint8_t bits;
  uint8_t known;   // The bits that are defined.
  uint16_t thread; // The thread that stored it.
  uint32_t line;   // The PTX line that made the other bits undefined.
} SimByte;

// A variable of the module, or a buffer. It starts on a page.
typedef struct {
  const char *name;
  uint64_t address, size;
  const uint8_t *initial; // The rest is zero, or undefined in shared memory.
  size_t initial_size;
  bool is_undefined;
  SimByte **pages;     // Each is NULL until it is touched.
  uint64_t touched_in; // The launch to which `pages` belong.
} SimRegion;

typedef struct {
  SimRegion *regions; // In the order of their addresses.
  size_t count;
} SimRegions;

typedef struct {
  Arena arena;
  unsigned architecture; // 80 for sm_80.
  Map symbols;
  SimFunction **functions; // In the order of their addresses.
  size_t function_count;
  SimRegions variables[SIM_SPACE_COUNT];
} SimModule;

#endif
