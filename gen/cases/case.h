// One use of an entry by a warp: who calls it, with what, and what each gets.
#ifndef CASE_H
#define CASE_H

#include "entry.h"
#include "eval.h"

// Lanes with the same turn, from 1 up, call together. An idle lane is alive
// and never calls.
enum { TURN_EXITED = 0, TURN_FIRST = 1, TURN_LAST = 9, TURN_IDLE = 255 };

// The words of a case that one pointer can reach. Word `i` of a lane is in row
// `i`. A tile fills one row after another, 32 words to each.
typedef struct {
  Lanes *rows;
  unsigned row_count;
  bool is_tile;
} Region;

typedef struct {
  uint8_t turns[WARP_LANES];
  Lanes *fields;         // By slot.
  unsigned warp;         // Its place among the warps that call together.
  const Region *regions; // By slot. If NULL, the pointers reach the case's own.
  Fault fault;
  uint64_t steps;    // What its semantics took.
  uint32_t *sources; // If set, gets for each lane the lanes that it reads.
} Case;
typedef VECTOR(Case) Cases;

// Declares `slot` as that of each output of a case, or of each input.
#define FOR_ROWS(slot, signature, outputs)                                     \
  for (size_t slot = 0;                                                        \
       (slot = case_next_row(&(signature), slot, outputs)) != SIZE_MAX;        \
       slot++)

static inline size_t case_next_row(const Signature *signature, size_t slot,
                                   bool outputs) {
  for (size_t end = signature_row_count(signature); slot < end; slot++)
    if (signature->fields[slot].is_output == outputs)
      return slot;
  return SIZE_MAX;
}

// A kernel's lanes fill and read back the memory together.
static inline bool case_needs_all_lanes(const Entry *entry) {
  return entry->aligned || entry->signature.memory_words;
}

// Every lane calls, with zeros, and gets undefined results.
Case case_new(Arena *arena, const Entry *entry);
// The same callers and operands, with undefined results.
Case case_copy(Arena *arena, const Entry *entry, const Case *original);
uint32_t case_lanes_with_turn(const Case *test, unsigned turn);
uint32_t case_callers(const Case *test);
void case_set_turn(Case *test, uint32_t lanes, unsigned turn);
// The lanes that call together with `lane`, and with the same mask.
uint32_t case_group(const Entry *entry, const Case *test, unsigned lane);
// Evaluates an expression over the fields in each group of callers. `index` is
// the `i` of an example's value for an array.
Lanes case_value(const Entry *entry, Case *test, const Expr *expr,
                 uint16_t index);
// The lanes that a wrapper's `lanes` lets call it.
uint32_t case_invited(const Entry *entry, Case *test);

// Says how the case breaks the entry's rules for callers, or returns NULL.
const char *case_misuse(Arena *arena, const Entry *entry, const Case *test);
// Gives a case's regions, and if they are its own, fills them as before the
// call.
const Region *case_regions(Arena *arena, const Entry *entry, Case *test);
// Sets the results by the semantics, if there are any. False on a fault.
bool case_evaluate(Arena *arena, const Entry *entry, Case *test);
// The same by a wrapper's body, with the semantics of the entries it calls.
bool case_run_body(Arena *arena, const Entry *entry, const Body *body,
                   Case *test);
// The lanes in which `got` differs from a defined value of `expected`.
uint32_t case_differences(const Entry *entry, const Case *expected,
                          const Case *got);
uint32_t case_row_differences(const Entry *entry, size_t slot,
                              const Case *expected, const Case *got);
// The same, but by the entry's `ensures` if it has one.
uint32_t case_wrong_lanes(const Entry *entry, const Case *expected,
                          const Case *got);

// Indented lines that give the callers and the operands.
const char *case_inputs_text(Arena *arena, const Entry *entry,
                             const Case *test);
// The same, then the results that differ, expected and got. Either way, no
// final newline.
const char *case_comparison_text(Arena *arena, const Entry *entry,
                                 const Case *expected, const Case *got);

#endif
