// How the selection table spells things, for the outputs that refer to it.
#ifndef ISEL_H
#define ISEL_H

#include "out.h"

// Adds isel/.
void emit_isel(Emission *emission);

const char *isel_id(Out *out, const Entry *entry);
// The rows of an array of warp_isel_window.
const char *isel_windows(Out *out, Availability availability);
// A value as an int64_t.
const char *isel_integer(Out *out, uint64_t bits);

// The number, or "ANY".
const char *isel_upper_bound(Out *out, unsigned last);

#endif
