// Draws which lane reads which, from an entry's semantics.
#ifndef DIAGRAM_H
#define DIAGRAM_H

#include "entry.h"

// Lines of text for the entry's first example in which a lane reads another;
// NULL if there is none.
const char *diagram_text(Arena *arena, const Entry *entry);

#endif
