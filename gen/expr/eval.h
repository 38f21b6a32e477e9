// Evaluates typed expressions in the lanes of a warp.
#ifndef EVAL_H
#define EVAL_H

#include "expr.h"

enum { EVAL_MAX_STEPS = 10000000, NO_LANE = WARP_LANES };

// A value in each lane.
typedef struct {
  uint64_t bits[WARP_LANES];
  uint32_t undefined;
} Lanes;

// What went wrong. `text` is NULL while nothing has.
typedef struct {
  const char *text;
  Span span;
  unsigned lane; // Or NO_LANE.
} Fault;

// Reads or writes word number `word` at a pointer. `load` returns false for an
// undefined value, and `store` takes NULL for one.
typedef struct Memory Memory;
struct Memory {
  bool (*load)(Memory *memory, uint64_t pointer, unsigned word, uint64_t *bits);
  void (*store)(Memory *memory, uint64_t pointer, unsigned word,
                const uint64_t *bits);
};

typedef struct {
  Lanes *slots; // One for each variable.
  uint32_t members;
  Memory *memory; // Needed if the entry has a pointer.
  unsigned warp_index;
  // It plays a device, so it also gives the values that are not promised.
  bool as_device;
  uint32_t *sources; // If set, gets for each lane the lanes that it has read.
  uint64_t steps;
  Fault fault;
  uint8_t bound[EXPR_MAX_DEPTH];
} Evaluation;

static inline uint32_t lane_bit(unsigned lane) { return UINT32_C(1) << lane; }

static inline unsigned lowest_lane(uint32_t lanes) {
  return (unsigned)__builtin_ctz(lanes);
}

// Declares `lane` as each lane of a mask in turn.
#define FOR_LANES(lane, mask)                                                  \
  for (uint32_t lane##_left = (mask), lane;                                    \
       lane##_left && (lane = lowest_lane(lane##_left), true);                 \
       lane##_left &= lane##_left - 1)

// Sets the members' lanes of `out`, and leaves the others. False on a fault.
bool eval_lanes(Evaluation *evaluation, const Expr *expr, Lanes *out);
// Runs a program that calls no entry.
bool eval_program(Evaluation *evaluation, const Program *program);

// The lanes of `among` in which `value` is defined and true.
uint32_t lanes_true(const Lanes *value, uint32_t among);
// The lanes of `among` in which `value` is as in `lane`.
uint32_t lanes_like(const Lanes *value, unsigned lane, uint32_t among);
// Copies some lanes, and leaves the others.
void lanes_copy(Lanes *to, const Lanes *from, uint32_t lanes);
// "lane 3" or "lanes 0-7, 12".
const char *lanes_text(Arena *arena, uint32_t lanes);

#endif
