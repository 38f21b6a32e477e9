// Errors on stderr: where, what, and what to do.
#ifndef DIAG_H
#define DIAG_H

#include "located.h"
#include "text.h"

enum { DIAG_MAX_SHOWN = 50 };

typedef struct {
  const Source *source;
  uint32_t line, column, offset;
  const char *format;
} Shown;

// A zeroed Diagnostics is ready.
typedef struct {
  size_t errors;
  // The variant that is being worked on, such as "mode=up", or NULL.
  const char *variant;

  // An error that many variants share is shown once.
  Shown shown[DIAG_MAX_SHOWN];
  size_t shown_count;
  // The last error was suppressed, so its notes are too.
  bool hiding;
} Diagnostics;

// Both return false.
PRINTF(3)
bool diag_error(Diagnostics *diagnostics, Span span, const char *format, ...);
PRINTF(1) bool diag_fail(const char *format, ...);

PRINTF(3)
void diag_warning(Diagnostics *diagnostics, Span span, const char *format, ...);

// These add to the last error.
PRINTF(2) void diag_note(Diagnostics *diagnostics, const char *format, ...);
PRINTF(3)
void diag_note_at(Diagnostics *diagnostics, Span span, const char *format, ...);

// Tracks which of the offered names is closest to a misspelled word. Starts as
// `{.word = word}`.
typedef struct {
  const char *word, *nearest;
  size_t distance;
} Suggestion;

void diag_offer(Suggestion *suggestion, const char *name);
// Adds "did you mean", if a name was near.
bool diag_suggest(Diagnostics *diagnostics, const Suggestion *suggestion);
// Suggests one of `names`, which ends with NULL, or else lists them.
void diag_choices(Diagnostics *diagnostics, const char *word,
                  const char *const *names);

#endif
