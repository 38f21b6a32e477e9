// Unrolls a body's loops, and decides whether the header can keep them as
// loops.
#ifndef UNROLL_H
#define UNROLL_H

#include "expr.h"

// One statement, in one iteration. Its variables are all OP_VARIABLE.
typedef struct {
  Statement statement;
  const Loop *loop; // The outermost loop that it came from, or NULL.
} Step;

typedef struct {
  const Program *program;
  VECTOR(Step) steps;
  // By slot: a local's value, if that comes from literals and immediates alone.
  const Expr **constants;
} Unrolled;

Unrolled lower_unroll(Arena *arena, const Program *program);

// The variables that loops name as `name{index}`.
typedef struct {
  const char *name;
  Type type;
  size_t size;
  bool is_read;
} LocalArray;

typedef struct {
  LocalArray *array; // NULL if the variable is not in an array.
  size_t index;
} Element;

// The loops of a body as loops of C, over arrays.
typedef struct {
  VECTOR(LocalArray *) arrays;
  Element *elements; // By slot.
} KeptLoops;

// Returns false if the body's loops must be unrolled: if one passes an
// immediate, which needs a constant, or its variables cannot form C arrays.
bool lower_keep_loops(Arena *arena, const Entry *entry, const Program *program,
                      KeptLoops *kept);

#endif
