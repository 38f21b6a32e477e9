// Runs a generated suite under lit, and collects the outcome for each entry.
//
// The suite finds its own compilers, since it must also work without warpgen.
#ifndef LIT_H
#define LIT_H

#include "text.h"

typedef enum {
  VERDICT_PASSED,
  VERDICT_FAILED,
  VERDICT_UNTRIED,
  VERDICT_COMPILED,
  VERDICT_KINDS
} Verdict;

typedef struct {
  const char *entry;
  Verdict verdict;
  bool native; // The toolchain selected the instruction from a binding.
  Text message;
} Finding;

// One test file, compiled in one mode of one toolchain.
typedef struct {
  const char *toolchain, *mode, *source, *about;
  const char *ptx;     // The compiled PTX, if it can be run; or NULL.
  const char *skipped; // Why, or NULL.
  // In an audit: the toolchain's name for the function, and after a failure,
  // source that shows it.
  const char *subject;
  Text reproducer;
  uint64_t cases;
  VECTOR(Finding) findings;
} Outcome;
typedef VECTOR(Outcome) Outcomes;

// `job` is "test" or "audit". `folder` holds the generated outputs, and gets
// what the tests make. Returns false, after reporting why, if the suite could
// not run.
bool lit_run(Arena *arena, const char *folder, const char *job,
             Strings toolchains, const char *device, Outcomes *outcomes);
// Whether `lit_run` has worked in the folder.
bool lit_has_run(Arena *arena, const char *folder);

#endif
