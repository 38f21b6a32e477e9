// Turns a checked spec into the files of an output folder.
#ifndef EMIT_H
#define EMIT_H

#include "out.h"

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

// Adds the outputs with a bit in `outputs`, and those that they need.
void emit_outputs(Emission *emission, unsigned outputs);
#endif
