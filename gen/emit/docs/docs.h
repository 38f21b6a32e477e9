// The generated docs, and the parts of them that a patch for LLVM reuses.
#ifndef DOCS_H
#define DOCS_H

#include "markup.h"

// Adds docs/.
void emit_docs(Emission *emission);

extern const char *const docs_binding_labels[BINDING_KINDS];

// Explains the words that semantics use.
void docs_notation(Markup *markup);
// A table of the operands and results.
void docs_fields(Markup *markup, const Entry *entry);
// What the entry needs, its effects, and what each lane gets.
void docs_behaviour(Markup *markup, const Entry *entry);

#endif
