#include "proof.h"

#include <inttypes.h>
#include <stdlib.h>

Proof proof_new(Arena *arena, const Entry *entry) {
  return (Proof){entry,
                 NEW(arena, uint64_t, signature_row_count(&entry->signature))};
}

// Whether the row is a result, or a word of memory that the entry may write.
static bool is_claimed(const Signature *signature, size_t slot) {
  if (slot < signature->field_count)
    return true;
  size_t word = slot - signature->field_count - signature->memory_words;
  FOR_POINTERS (pointer, *signature)
    if (word - pointer->pointee->first_word < pointer->pointee->words)
      return pointer->pointee->access & ACCESS_WRITE;
  return false;
}

#define FOR_CLAIMS(slot, entry)                                                \
  FOR_ROWS (slot, (entry)->signature, true)                                    \
    if (is_claimed(&(entry)->signature, slot))

// Whether `ensures` refuses some other value of one result. It tries a few
// values, in all the lanes and in one.
static bool ensures_notices(const Entry *entry, const Case *expected,
                            size_t slot, uint32_t lanes) {
  Type type = entry->signature.fields[slot].type;
  uint64_t top = UINT64_C(1) << (type_bits(type) - 1);
  const struct {
    uint64_t kept, flipped;
  } changes[] = {{UINT64_MAX, 1},
                 {UINT64_MAX, top},
                 {UINT64_MAX, top / 2},
                 {UINT64_MAX, UINT64_MAX},
                 {0, 0},
                 {0, UINT64_MAX},
                 {0, top},
                 {0, top - 1}};
  Lanes *row = &expected->fields[slot], right = *row;
  bool notices = false;
  for (size_t i = 0; i < 2 * COUNT_OF(changes) && !notices; i++) {
    FOR_LANES (lane, i % 2 ? lanes & -lanes : lanes)
      row->bits[lane] =
          type_wrap(type, (right.bits[lane] & changes[i / 2].kept) ^
                              changes[i / 2].flipped);
    notices = case_wrong_lanes(entry, expected, expected);
    *row = right;
  }
  return notices;
}

bool proof_add(Proof *proof, const Case *expected) {
  const Entry *entry = proof->entry;
  uint32_t callers = case_callers(expected);
  bool any = false;
  FOR_CLAIMS (slot, entry) {
    uint32_t lanes = callers & ~expected->fields[slot].undefined;
    // `ensures` cannot read memory.
    bool is_compared =
        lanes &&
        (!entry->ensures || (slot < entry->signature.field_count &&
                             ensures_notices(entry, expected, slot, lanes)));
    proof->cases[slot] += is_compared;
    any |= is_compared;
  }
  return any;
}

// The result that was compared least, or NULL if the entry has none.
static const Field *weakest(const Proof *proof) {
  size_t found = SIZE_MAX;
  FOR_CLAIMS (slot, proof->entry) {
    if (found == SIZE_MAX || proof->cases[slot] < proof->cases[found])
      found = slot;
  }
  return found == SIZE_MAX ? NULL : &proof->entry->signature.fields[found];
}

uint64_t proof_least(const Proof *proof) {
  const Field *field = weakest(proof);
  return field ? proof->cases[signature_slot(&proof->entry->signature, field)]
               : 0;
}

const char *proof_gap(Arena *arena, const Proof *proof) {
  const Field *field = weakest(proof);
  if (!field)
    return "it has no result to compare";
  if (proof_least(proof))
    return NULL;
  return arena_format(
      arena,
      proof->entry->ensures
          ? "its 'ensures' accepts every value of '%s' that was tried"
          : "'%s' is undefined in every case",
      field->name);
}

const char *proof_text(Arena *arena, const Proof *proof) {
  uint64_t least = proof_least(proof), most = least;
  FOR_CLAIMS (slot, proof->entry) {
    most = proof->cases[slot] > most ? proof->cases[slot] : most;
  }
  if (least == most)
    return arena_format(arena, "each result compared in %" PRIu64 " case%s",
                        least, text_plural(least));
  return arena_format(arena,
                      "each result compared in %" PRIu64 " to %" PRIu64
                      " cases, '%s' in the fewest",
                      least, most, weakest(proof)->name);
}

const char *proof_write(Arena *arena, const Proof *proof) {
  Text text = {.arena = arena};
  FOR_CLAIMS (slot, proof->entry) {
    text_item(&text, " ", "%" PRIu64, proof->cases[slot]);
  }
  return text_string(&text);
}

void proof_read(Proof *proof, const char *text) {
  char *rest = (char *)text;
  FOR_CLAIMS (slot, proof->entry) {
    proof->cases[slot] += strtoull(rest, &rest, 10);
  }
}
