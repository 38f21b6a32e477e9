// Prints a body's expressions as C, keeping the spec language's wraparound on
// overflow.
#ifndef C_EXPR_H
#define C_EXPR_H

#include "out.h"
#include "unroll.h"

typedef struct {
  Out *out;
  const Program *program;
  const Expr **constants; // As in an Unrolled.
  size_t operand_count, field_count;
  const char **names; // How C spells each variable, by slot.
  // The same within a constant expression, for immediates.
  const char **constant_names;
  const Expr **moved;    // What to print in place of a variable, if anything.
  bool *used;            // Set for each of `names` that is printed.
  bool spells_constants; // Print a constant local as its value.
  const char *lane;
  const char **indices; // The index names of the enclosing C loops, by level.
  uint64_t bound;
} CPrinter;

// A printer whose names are the variables' own.
CPrinter c_printer(Out *out, const Entry *entry, Unrolled unrolled);
const char *c_expr(CPrinter *printer, const Expr *expr);
// Whether a local needs no declaration.
bool c_is_spelled_out(const CPrinter *printer, size_t slot);
// As a constant expression, with each local replaced by its value.
const char *c_constant(CPrinter *printer, const Expr *expr);
// Prints `(void)name;` for each unread variable in a range of slots.
void c_ignore_unused(const CPrinter *printer, size_t first, size_t end);

#endif
