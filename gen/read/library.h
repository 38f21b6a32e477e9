// A library is the spec files that a command has opened.
//
// The user's own entries are read at once, so that every fault is reported. Of
// the catalogue only the names are, and an entry is expanded when it is needed.
#ifndef LIBRARY_H
#define LIBRARY_H

#include "spec.h"

#define RECORDING_SUFFIX ".recording"

typedef struct Library Library;

enum {
  LIBRARY_WITH_CATALOG = 1,
  // warpgen wrote the given files, so their entries can wait as well.
  LIBRARY_STORED = 2,
};

// Each path is a file, or a folder of them. With none, opens the catalogue.
// Returns NULL after reporting the faults.
Library *library_open(Arena *arena, Strings paths, unsigned flags);
// The entries that were read at once, those whose names match the glob, and all
// that they call. Returns NULL after reporting the faults.
Spec *library_spec(Library *library, const char *glob);
// The same for all the entries of some files.
Spec *spec_load(Arena *arena, Strings paths, bool with_catalog);

// Returns NULL if there is no such entry, or after reporting its faults.
const Entry *library_find(Library *library, const char *name);
Suggestion library_nearest(const Library *library, const char *name);
// The intrinsics that may have a mnemonic with this `ptx_mnemonic_key`.
Entries library_instructions(Library *library, const char *key);

#endif
