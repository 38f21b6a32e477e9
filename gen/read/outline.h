// Tells what a file of the catalogue may hold, without parsing it.
//
// The build puts an outline after each such file in `file_built_in`. It has the
// first word or two of each line that holds a top-level key, starts an item of
// a top-level list, or gives such an item's `name` or `ptx`. The answers err
// only towards yes.
#ifndef OUTLINE_H
#define OUTLINE_H

#include "slice.h"

// Whether all that the file defines is in its outline. If not, as when it is
// indented in another way or adds targets, it must always be read.
bool outline_is_whole(const char *outline);

// What all the variants and forms of one `ptx` have in common.
typedef struct {
  const char *start; // Their mnemonics start with this.
  Slice words;       // Dot-separated words that each mnemonic contains.
} OutlineMnemonic;

// A whole outline. Every given entry asks about its mnemonic, so those of the
// outline are parsed just once.
typedef struct {
  const char *text;
  VECTOR(OutlineMnemonic) mnemonics;
} Outline;
Outline outline_read(Arena *arena, const char *text);

// The questions that can be asked of it.
typedef bool OutlineTest(const Outline *outline, const char *word);
// The name of an entry, a function, a layout or a sum.
OutlineTest outline_has_name;
// A mnemonic, in any spelling.
OutlineTest outline_has_mnemonic;
// Whether it names no group. The word is not used.
OutlineTest outline_is_main;

#endif
