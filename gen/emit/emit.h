// Turns a checked spec into the files of an output folder.
#ifndef EMIT_H
#define EMIT_H

#include "lower.h"
#include "spec.h"

#define DEFAULT_PREFIX "warp"

typedef enum {
  OUTPUT_HEADER,
  OUTPUT_IR,
  OUTPUT_ISEL,
  OUTPUT_TABLEGEN,
  OUTPUT_PYTHON,
  OUTPUT_DOCS,
  OUTPUT_TESTS,
  OUTPUT_COUNT
} Output;
extern const char *const output_names[];

typedef struct {
  Arena *arena;
  const Spec *spec;
  const char *prefix;
  unsigned ptx;     // What the header assumes; 0 for the newest.
  Route route;      // What the tests hold toolchains to.
  const char *only; // A glob of the entries to test, or NULL.
  Sources files;    // What has been made so far, by paths within the folder.
} Emission;

// Adds the outputs with a bit in `outputs`, and those that they need.
void emit_outputs(Emission *emission, unsigned outputs);
// Whether the tests cover the entry.
bool emit_is_tested(const Emission *emission, const Entry *entry);

void emit_header(Emission *emission);
void emit_ir(Emission *emission);
void emit_isel(Emission *emission);
void emit_tablegen(Emission *emission);
void emit_python(Emission *emission);
void emit_docs(Emission *emission);
void emit_tests(Emission *emission);

#endif
