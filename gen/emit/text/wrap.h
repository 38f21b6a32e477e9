// Breaks generated code and comments into lines.
#ifndef WRAP_H
#define WRAP_H

#include "slice.h"
#include "text.h"

enum { LINE_WIDTH = 80 };

// Adds a line of C or TableGen, broken much as clang-format would, and without
// its last newline.
void wrap_code(Arena *scratch, Text *text, const char *line, size_t indent,
               bool in_macro);
// The length of the first statement of `ptx`, with any closing brace after it.
size_t wrap_statement_length(const char *ptx, size_t length);
// Adds one line of a comment: `lead`, a space unless it `joins`, and the line.
void wrap_comment_line(Text *text, const char *lead, bool joins, Slice line);
// Adds paragraphs, with `lead` and a space before each line.
void wrap_prose(Text *text, const char *lead, const char *prose);

#endif
