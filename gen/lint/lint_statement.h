// Splits inline assembly into instructions.
#ifndef LINT_STATEMENT_H
#define LINT_STATEMENT_H

#include "slice.h"

typedef VECTOR(Slice) LintStatements;

// Leaves out directives, labels, guards, semicolons and the braces of blocks.
LintStatements lint_statement_split(Arena *arena, const char *text);

#endif
