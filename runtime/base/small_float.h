// Converts between doubles and the bits of IEEE floats of up to 32 bits.
#ifndef SMALL_FLOAT_H
#define SMALL_FLOAT_H

#include <stdint.h>

typedef struct {
  unsigned bits, fraction_bits; // A half is {16, 10}.
} SmallFloat;

typedef enum {
  ROUND_NEAREST_EVEN,
  ROUND_TO_ZERO,
  ROUND_DOWNWARD,
  ROUND_UPWARD,
} Rounding;

// Ignores any bits above the format's own.
double small_float_decode(SmallFloat format, uint64_t bits);
// Every NaN becomes the one that a GPU computes: all bits set but the sign.
uint64_t small_float_encode(SmallFloat format, double value, Rounding rounding);
double round_to_integer(double value, Rounding rounding);

#endif
