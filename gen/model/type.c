#include "type.h"

#include "small_float.h"

#include <inttypes.h>
#include <math.h>

const TypeInfo type_table[] = {
#define TYPE(id, name, kind, bits, fraction, element, carrier, nvvm, ...)      \
  {KIND_##kind,    bits,        fraction,   TYPE_##element,                    \
   TYPE_##carrier, TYPE_##nvvm, __VA_ARGS__},
#include "types.def"
#undef TYPE
    [TYPE_NONE] = {.bits = 64, .carrier = TYPE_NONE}};

const char *const type_names[] = {
#define TYPE(id, name, ...) name,
#include "types.def"
#undef TYPE
    NULL};

Type type_find(const char *name) {
  Type type = TYPE_PRED;
  while (type != TYPE_NONE && !text_equal(type_names[type], name))
    type++;
  return type;
}

uint64_t type_greatest(Type type) {
  return type_raw(type, UINT64_MAX) >> type_is_signed(type);
}

uint64_t type_least(Type type) {
  return type_is_signed(type) ? ~type_greatest(type) : 0;
}

bool type_less(Type type, uint64_t a, uint64_t b) {
  if (type_is_float(type))
    return type_to_double(type, a) < type_to_double(type, b);
  return type_is_signed(type) ? (int64_t)a < (int64_t)b : a < b;
}

typedef union {
  uint32_t bits;
  float number;
} Single;

typedef union {
  uint64_t bits;
  double number;
} Double;

static SmallFloat format_of(Type type) {
  return (SmallFloat){type_bits(type), type_table[type].fraction_bits,
                      SPECIALS_IEEE};
}

double type_to_double(Type type, uint64_t bits) {
  if (type_is_narrow(type))
    return small_float_decode(format_of(type), bits);
  return type == TYPE_F32 ? (Single){.bits = (uint32_t)bits}.number
                          : (Double){.bits = bits}.number;
}

uint64_t type_from_double(Type type, double number) {
  if (isnan(number))
    return type_raw(type, UINT64_MAX) >> 1;
  if (type_is_narrow(type))
    return small_float_encode(format_of(type), number, ROUND_NEAREST_EVEN);
  return type == TYPE_F32 ? (Single){.number = (float)number}.bits
                          : (Double){.number = number}.bits;
}

const char *type_decimal_text(Arena *arena, Type type, uint64_t bits) {
  bool negative = type_is_signed(type) && (int64_t)bits < 0;
  if (!negative && bits <= UINT32_MAX)
    return arena_format(arena, "%u", (unsigned)bits);
  return arena_format(arena, "%s%" PRIu64, negative ? "-" : "",
                      negative ? -bits : bits);
}

const char *type_value_text(Arena *arena, Type type, uint64_t bits) {
  if (type == TYPE_PRED)
    return bits ? "true" : "false";
  if (type_is_float(type) && isnan(type_to_double(type, bits)))
    return arena_format(arena, "nan(0x%" PRIx64 ")", bits);
  if (type_is_float(type))
    return arena_format(arena, "%.*g", type == TYPE_F64 ? 17 : 9,
                        type_to_double(type, bits));
  return type_is_signed(type) || bits < 256
             ? type_decimal_text(arena, type, bits)
             : arena_format(arena, "0x%" PRIx64, bits);
}
