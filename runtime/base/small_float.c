#include "small_float.h"

#include <math.h>
#include <stdbool.h>

static uint64_t sign_bit(SmallFloat format) {
  return UINT64_C(1) << (format.bits - 1);
}

static uint64_t infinity(SmallFloat format) {
  return sign_bit(format) - (UINT64_C(1) << format.fraction_bits);
}

// The exponent of the smallest normal number.
static int least_exponent(SmallFloat format) {
  return 2 - (1 << (format.bits - format.fraction_bits - 2));
}

double small_float_decode(SmallFloat format, uint64_t bits) {
  uint64_t unit = UINT64_C(1) << format.fraction_bits,
           fraction = bits & (unit - 1);
  int exponent = (int)((bits & infinity(format)) >> format.fraction_bits),
      scale = least_exponent(format) - (int)format.fraction_bits;
  double value;
  if ((bits & infinity(format)) == infinity(format))
    value = fraction ? NAN : INFINITY;
  else if (exponent)
    value = ldexp((double)(unit + fraction), scale + exponent - 1);
  else
    value = ldexp((double)fraction, scale);
  return bits & sign_bit(format) ? -value : value;
}

double round_to_integer(double value, Rounding rounding) {
  static double (*const functions[])(double) = {
      [ROUND_NEAREST_EVEN] = nearbyint,
      [ROUND_TO_ZERO] = trunc,
      [ROUND_DOWNWARD] = floor,
      [ROUND_UPWARD] = ceil,
  };
  return functions[rounding](value);
}

uint64_t small_float_encode(SmallFloat format, double value,
                            Rounding rounding) {
  if (isnan(value))
    return sign_bit(format) - 1;
  uint64_t sign = signbit(value) ? sign_bit(format) : 0;
  if (isinf(value))
    return sign | infinity(format);
  int least = least_exponent(format);
  int exponent = value != 0 && ilogb(value) > least ? ilogb(value) : least;
  double units = round_to_integer(
      ldexp(value, (int)format.fraction_bits - exponent), rounding);
  // The leading one, and any carry out of the fraction, add to the exponent.
  uint64_t bits = ((uint64_t)(exponent - least) << format.fraction_bits) +
                  (uint64_t)fabs(units);
  if (bits < infinity(format))
    return sign | bits;
  bool inward = rounding == ROUND_TO_ZERO ||
                rounding == (sign ? ROUND_UPWARD : ROUND_DOWNWARD);
  return sign | (infinity(format) - inward);
}
