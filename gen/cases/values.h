// Seeded values for an operand, within its limits.
#ifndef VALUES_H
#define VALUES_H

#include "eval.h"
#include "random.h"

uint64_t values_any(Random *random, const Field *field);
// Fills the lanes: with unrelated values if `plain`, and otherwise in one of
// the patterns that votes, matches and shuffles care about.
void values_fill(Random *random, const Field *field, bool plain, Lanes *lanes);
// The number of legal values, less one, and each of them.
uint64_t values_last_index(const Field *field);
uint64_t values_at(const Field *field, uint64_t index);

#endif
