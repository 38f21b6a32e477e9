// Writes an imported entry as YAML.
#ifndef ENTRY_TEXT_H
#define ENTRY_TEXT_H

#include "shape.h"

// The least effects that cover LLVM's properties, the instruction and the
// catalogue's entry for it, which may be NULL.
Effects import_effects(const Probe *probe, const Entry *precedent);
void import_entry_text(Text *text, const Survey *survey, const Shape *shape,
                       const char *name, const Entry *precedent);

#endif
