// Runs a generated suite under lit, and collects the outcome for each entry.
//
// The suite finds its own compilers, since it must also work without warpgen.
#ifndef LIT_H
#define LIT_H

#include "outcome.h"

// `job` is "test" or "audit". `folder` holds the generated outputs, and gets
// what the tests make. Returns false, after reporting why, if the suite could
// not run.
bool lit_run(Arena *arena, const char *folder, const char *job,
             Strings toolchains, const char *device, Outcomes *outcomes);
// Whether `lit_run` has worked in the folder.
bool lit_has_run(Arena *arena, const char *folder);

#endif
