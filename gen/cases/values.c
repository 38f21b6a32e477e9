#include "values.h"

#include <float.h>
#include <math.h>

uint64_t values_last_index(const Field *field) {
  return field->values.count ? field->values.count - 1
                             : field->greatest - field->least;
}

uint64_t values_at(const Field *field, uint64_t index) {
  return field->values.count ? field->values.items[index]
                             : field->least + index;
}

uint64_t values_any(Random *random, const Field *field) {
  return values_at(field, random_up_to(random, values_last_index(field)));
}

static uint64_t legal_or_any(Random *random, const Field *field,
                             uint64_t bits) {
  bits = type_wrap(field->type, bits);
  return field_allows(field, bits) ? bits : values_any(random, field);
}

static uint64_t float_boundary(Random *random, Type type) {
  bool single = type == TYPE_F32;
  uint64_t infinity = type_from_double(type, INFINITY);
  const uint64_t magnitudes[] = {
      0,
      1,
      type_from_double(type, single ? FLT_MIN : DBL_MIN),
      type_from_double(type, 1),
      infinity - 1,
      infinity,
      infinity + 1,
      type_from_double(type, NAN)};
  uint64_t sign = random_up_to(random, 1) << (type_bits(type) - 1);
  return magnitudes[random_up_to(random, COUNT_OF(magnitudes) - 1)] | sign;
}

static uint64_t boundary(Random *random, const Field *field) {
  if (type_is_float(field->type))
    return float_boundary(random, field->type);
  uint64_t top = UINT64_C(1) << (type_bits(field->type) - 1);
  const uint64_t edges[] = {field->least,
                            field->least + 1,
                            field->greatest - 1,
                            field->greatest,
                            0,
                            1,
                            UINT64_MAX,
                            top,
                            top - 1,
                            WARP_LANES - 1,
                            WARP_LANES,
                            UINT32_MAX};
  return legal_or_any(random, field,
                      edges[random_up_to(random, COUNT_OF(edges) - 1)]);
}

// About the size of a lane number or a shift count.
static uint64_t small(Random *random, const Field *field) {
  uint64_t number = random_up_to(random, 40);
  return type_is_float(field->type)
             ? type_from_double(field->type, ((double)number - 20) / 4)
             : legal_or_any(random, field, number);
}

static uint64_t one_bit_away(Random *random, const Field *field,
                             uint64_t bits) {
  return legal_or_any(
      random, field,
      bits ^ (UINT64_C(1) << random_up_to(random, type_bits(field->type) - 1)));
}

void values_fill(Random *random, const Field *field, bool plain, Lanes *lanes) {
  static uint64_t (*const sources[])(Random *, const Field *) = {
      values_any, boundary, small};
  enum { UNRELATED, EQUAL, ALL_BUT_ONE, FEW_KINDS };
  uint64_t (*draw)(Random *, const Field *) =
      sources[plain ? 0 : random_up_to(random, COUNT_OF(sources) - 1)];
  uint64_t pattern = field->uniform ? EQUAL
                     : plain        ? UNRELATED
                                    : random_up_to(random, FEW_KINDS);
  uint64_t kinds[3] = {draw(random, field)};
  kinds[1] = one_bit_away(random, field, kinds[0]);
  kinds[2] = draw(random, field);
  uint64_t odd_lane = random_up_to(random, WARP_LANES - 1);
  for (unsigned lane = 0; lane < WARP_LANES; lane++)
    lanes->bits[lane] = pattern == UNRELATED ? draw(random, field)
                        : pattern == FEW_KINDS
                            ? kinds[random_up_to(random, 2)]
                            : kinds[pattern == ALL_BUT_ONE && lane == odd_lane];
}
