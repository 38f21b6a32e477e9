// Splits inline assembly into instructions.
#ifndef PTX_STATEMENT_H
#define PTX_STATEMENT_H

#include "slice.h"

typedef VECTOR(Slice) PtxStatements;

// Leaves out directives, labels, guards, semicolons and the braces of blocks.
PtxStatements ptx_statements(Arena *arena, const char *text);

#endif
