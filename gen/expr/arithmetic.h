// The operators and functions that work within a lane, on arrays of values.
#ifndef ARITHMETIC_H
#define ARITHMETIC_H

#include "expr.h"

// Each replaces the values in `a`. They take any bits, so a caller need
// not leave out lanes that do not count. They return a bit for each element
// that has no result: a shift too far, a division by zero, or a float out of
// range.
uint32_t arithmetic_unary(const Expr *expr, uint64_t *a, unsigned count);
uint32_t arithmetic_binary(Op op, Type type, uint64_t *restrict a,
                           const uint64_t *restrict b, unsigned count);

#endif
