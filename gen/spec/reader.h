// What the files of this folder share while they read entries.
#ifndef READER_H
#define READER_H

#include "parse.h"
#include "spec.h"
#include "variants.h"

typedef struct {
  Arena *arena;
  Arena *scratch; // Emptied after each entry.
  Diagnostics *diagnostics;
  Spec *spec;
  const Spec *catalog; // Loaded on demand, if `spec` is without it.
  Map failed;          // The entries that had a fault, by name.
  Repeats repeats;
  bool incomplete; // Some entries were not read at all.
} Reader;

// Each reads its keys of an entry's map, in which variants have been replaced.
Entry *read_entry(Reader *reader, const Node *node, const Variants *variants,
                  bool is_wrapper, bool *examples_used);
bool read_signature(Reader *reader, const Node *node, Entry *entry);
void read_template(Reader *reader, const Node *node, Entry *entry);
void read_bindings(Reader *reader, const Node *node, const Variants *variants,
                   Entry *entry);
// Sets the element of `used` for each example that this variant takes.
void read_examples(Reader *reader, const Node *node, const Variants *variants,
                   Entry *entry, bool *used);
// Parses the bodies, once every entry is known, and orders the entries.
void read_bodies(Reader *reader);

// Returns words with one space between them, and a newline between paragraphs.
const char *read_prose(Reader *reader, const Node *node, bool one_line);
// Returns how many fields the name stands for, after reporting it if none.
size_t read_field_name(Reader *reader, const Entry *entry, Span name,
                       bool with_memory, const Field **first);

Scope reader_scope(Reader *reader, const Entry *entry, size_t known_fields);
// Adds the entry, unless one has its name in any letter case: then returns
// that.
const Entry *spec_add(Arena *arena, Spec *spec, Entry *entry);
// Sets a wrapper's availability from that of its callees.
void wrapper_derive_availability(Arena *arena, Entry *wrapper);

#endif
