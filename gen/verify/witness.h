// Lists an entry's witnesses: what confirms its semantics from outside it.
#ifndef WITNESS_H
#define WITNESS_H

#include "recording.h"

typedef struct {
  // The toolchains that select the instruction from a binding, and any GPU.
  Strings names;
  bool assembled; // ptxas agrees with its template and its targets.
} Witnesses;

// Adds a name, unless it is there.
void witness_add(Arena *arena, Strings *names, const char *name);
// Lists these, with the entry's examples, body and recordings, or says that it
// has none.
const char *witness_text(Arena *arena, const Entry *entry, Witnesses witnesses,
                         Recordings recordings);

#endif
