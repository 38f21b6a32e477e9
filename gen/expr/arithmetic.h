// The operators and functions that work within a lane, on arrays of values.
#ifndef ARITHMETIC_H
#define ARITHMETIC_H

#include "expr.h"

// Each writes its results over `a`. Any input is safe, so a caller need not
// leave out inactive lanes. Each returns a mask of the elements that have no
// result: a shift by the type's width or more, a division by zero, or a float
// out of range.
uint32_t arithmetic_unary(const Expr *expr, uint64_t *a, unsigned count);
uint32_t arithmetic_binary(Op op, Type type, uint64_t *restrict a,
                           const uint64_t *restrict b, unsigned count);

#endif
