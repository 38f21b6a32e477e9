// The few constructs that the docs use, in RST or in Markdown.
//
// Text is plain, except that `a` in backquotes is code. Whatever else would be
// markup is escaped.
#ifndef MARKUP_H
#define MARKUP_H

#include "out.h"

typedef struct {
  Out out;
  bool is_rst;
} Markup;

void markup_banner(Markup *markup);
// Levels go from 1 to 4.
void markup_heading(Markup *markup, unsigned level, const char *text);
// A heading of level 3 for an entry, to which `markup_entry_row` links.
void markup_entry_heading(Markup *markup, const char *name);
// A newline starts another paragraph.
void markup_paragraphs(Markup *markup, const char *text);
void markup_code(Markup *markup, const char *language, const char *code);
// Each takes cells that end with NULL. A table is a header, then rows.
void markup_header(Markup *markup, const char *const *cells);
void markup_row(Markup *markup, const char *const *cells);
// A row that has a link to the entry's heading before `cells`.
void markup_entry_row(Markup *markup, const char *name,
                      const char *const *cells);

#endif
