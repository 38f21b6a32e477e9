// Writes the model as a spec.
#ifndef SPEC_TEXT_H
#define SPEC_TEXT_H

#include "spec.h"

// One spec that stands alone, with what running the entries takes. It does not
// depend on how the files were laid out or encoded.
const char *spec_text(Arena *arena, const Spec *spec);

#endif
