// Finds the small changes to an entry's semantics that no example notices.
#ifndef MUTATE_H
#define MUTATE_H

#include "generate.h"

enum { MUTANT_CASES = 40 * GENERATED_CASES };

typedef struct {
  Span span;
  const char *change; // "'<' to '<='"
  // A case that distinguishes the mutant from the original, as text. NULL if
  // none of up to MUTANT_CASES seeded cases does; the mutant then counts as
  // equivalent.
  const char *evidence;
} Mutant;

typedef struct {
  size_t count;
  VECTOR(Mutant) unnoticed;
} Mutants;

// The entry's examples must pass. Its semantics are changed and put back.
Mutants mutate_entry(Arena *arena, const Entry *entry);

#endif
