// Writes the model as a spec.
#ifndef SPEC_TEXT_H
#define SPEC_TEXT_H

#include "spec.h"

// Returns one self-contained spec with all that is needed to run the entries.
// It does not depend on how the source files were laid out or encoded.
const char *spec_text(Arena *arena, const Spec *spec);

#endif
