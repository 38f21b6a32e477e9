// What an entry takes and gives.
#ifndef SIGNATURE_H
#define SIGNATURE_H

#include "located.h"
#include "type.h"

enum { WARP_LANES = 32, MAX_FIELDS = 32, MAX_NAME = 128 };
#define ALL_LANES UINT32_MAX

enum { MAX_POINTEE_WORDS = 16 };

typedef enum { SPACE_GENERIC, SPACE_SHARED } Space;
typedef enum { HOLDS_F16X2, HOLDS_BF16X2, HOLDS_NOTHING } Holds;

// An operand or a result. An array is a field for each element, named by the
// array and its number.
typedef struct {
  const char *name;
  const Located *place;
  const char *array; // Its name, or NULL.
  Type type;
  unsigned bytes; // What a pointer points at.
  Space space;    // Of a pointer.
  Holds holds;    // What is packed in a u32.
  bool is_output; // A result, or a word of memory afterwards.
  bool is_mask;   // It has `role: members`.
  bool immediate, uniform;
  bool register_only; // The instruction takes no literal here.
  bool limited;       // It has a range or values.
  uint64_t least, greatest;
  VECTOR(uint64_t) values; // Empty if every value in between is legal.
} Field;

// A field's index is its slot: the operands come first, then the results.
typedef struct {
  Field *fields;
  size_t operand_count, field_count;
  // A test gives each lane this many words of memory to point at. Past
  // `field_count` there is a field for each: `memory` before, then `stored`.
  size_t memory_words;
} Signature;

#define FOR_OPERANDS(field, signature)                                         \
  for (const Field *field = (signature).fields;                                \
       field < (signature).fields + (signature).operand_count; field++)
#define FOR_RESULTS(field, signature)                                          \
  for (const Field *field = (signature).fields + (signature).operand_count;    \
       field < (signature).fields + (signature).field_count; field++)

// The fields with those of memory.
static inline size_t signature_row_count(const Signature *signature) {
  return signature->field_count + 2 * signature->memory_words;
}
static inline size_t signature_result_count(const Signature *signature) {
  return signature->field_count - signature->operand_count;
}
static inline size_t signature_slot(const Signature *signature,
                                    const Field *field) {
  return (size_t)(field - signature->fields);
}
// These return NULL if there is no such field.
const Field *signature_find(const Signature *signature, const char *name);
const Field *signature_mask(const Signature *signature);
const Field *signature_pointer(const Signature *signature);
// The field or the whole array of that name, memory included. Returns how many
// fields that is.
size_t signature_find_all(const Signature *signature, const char *name,
                          const Field **first);
bool signature_has_immediate(const Signature *signature);

bool field_allows(const Field *field, uint64_t value);
// "0 to 255" or "1, 2 or 4".
const char *field_limit_text(Arena *arena, const Field *field);
// What the operand must be, such as "a constant, 0 to 255"; "" if anything.
const char *field_rule_text(Arena *arena, const Field *field);

#endif
