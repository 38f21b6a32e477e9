// Draws which lane holds which cell of a matrix, or which lane reads which.
#ifndef DIAGRAM_H
#define DIAGRAM_H

#include "entry.h"

// Lines of text for the entry's matrices, or else for its first example in
// which a lane reads another. NULL if there is nothing to draw.
const char *diagram_text(Arena *arena, const Entry *entry);

#endif
