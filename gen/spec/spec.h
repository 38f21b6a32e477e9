// Loads spec files into one checked model.
#ifndef SPEC_H
#define SPEC_H

#include "entry.h"
#include "map.h"

#define RECORDING_SUFFIX ".recording"

typedef struct {
  Targets targets;
  // The intrinsics as they are written, then the wrappers, each after those
  // that it calls.
  Entries entries;
  Map by_name; // In upper case, as macros have them.
  VECTOR(const Family *) families;
  Sources given; // The spec files that are not built in.
  Sources recordings;
  bool with_catalog;
} Spec;

// Each path is a file, or a folder of them. With none, loads the catalogue.
// Returns NULL after reporting the faults.
Spec *spec_load(Arena *arena, Strings paths, bool with_catalog);
// Returns NULL if there is no such entry.
Entry *spec_find(const Spec *spec, const char *name);
Suggestion spec_nearest(const Spec *spec, const char *name);
// One spec that stands alone, with what running the entries takes. It does not
// depend on how the files were laid out or encoded.
const char *spec_text(Arena *arena, const Spec *spec);
// Keeps the entries and bodies that a target has; see `availability_allows`.
void spec_narrow(Arena *arena, Spec *spec, const Target *target, unsigned ptx);

#endif
