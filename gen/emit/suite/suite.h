// What the files of the lit suite share. One file serves a batch of entries.
#ifndef SUITE_H
#define SUITE_H

#include "generate.h"
#include "out.h"

// Adds tests/.
void emit_tests(Emission *emission);
// Whether the tests cover the entry.
bool emit_is_tested(const Emission *emission, const Entry *entry);

typedef struct {
  const Target *target;
  unsigned ptx;
  bool or_later;
  VECTOR(const Entry *) entries;
} Batch;

void suite_header_test(Emission *emission, const Batch *batch);
void suite_cuda_test(Emission *emission, const Batch *batch);
// `kind` is the dialect.
void suite_ir_test(Emission *emission, const Batch *batch, BindingKind kind);
void suite_numba_test(Emission *emission, const Batch *batch);
void suite_ptxas_test(Emission *emission, const Batch *batch, bool allowed);

// Adds the lit configuration, and the files that tests share.
void suite_inputs(Emission *emission);
// Opens a test with its purpose and its target.
void suite_open(Out *out, Emission *emission, const Batch *batch,
                const char *about);
// The RUN lines that check, assemble and run "%t.ptx".
void suite_run_lines(Out *out, bool with_checks);
// Adds the file to the suite, unless it has no entry.
void suite_close(Out *out, const Batch *batch, const char *folder,
                 const char *extension, size_t entries);
// Starts an entry's part of a file.
void suite_entry(Out *out, const Entry *entry);
// Names the entry's kernel number `index`, and tells `warpgen verify` of it.
const char *suite_kernel(Out *out, const Entry *entry, size_t index,
                         const Fixed *fixed);
// FileCheck lines for the PTX of the entry's `check_` kernel.
void suite_ptx_checks(Out *out, const Batch *batch, const Entry *entry,
                      const Fixed *fixed);

// Prints C that calls the entry, with each field as `names` spells it, and
// stores each result in its row.
typedef void SuiteCall(Out *out, const Entry *entry, const char *const *names);
// The entry's `run` kernels in C.
void suite_source_kernels(Out *out, const Entry *entry, FixedList immediates,
                          SuiteCall *emit_call);
const char *suite_result_row(Out *out, const Entry *entry, const Field *result);

#endif
