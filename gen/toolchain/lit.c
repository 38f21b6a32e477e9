#include "lit.h"

#include "diag.h"
#include "process.h"

#include <stdlib.h>
#include <unistd.h>

#define OUTCOMES ".warpgen-outcomes"

// The suite's own check is in runtime/suite/lit_format.py.
enum { OLDEST_LIT = 18 };

static unsigned long version_of(Arena *arena, const char *lit) {
  const char *output;
  process_run(arena, COMMAND(lit, "--version"), &output);
  return strtoul(output + strcspn(output, "0123456789"), NULL, 10);
}

// Returns the first lit that is new enough, or NULL after reporting.
static const char *find_lit(Arena *arena) {
  // Debian keeps the lit of older LLVMs off PATH.
  static const char *const names[] = {"lit", "llvm-lit", "lit-[0-9][0-9]",
                                      "/usr/lib/llvm-*/build/utils/lit/lit.py"};
  const char *refused = NULL;
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    Strings programs = process_find(arena, names[i]);
    FOR_EACH (program, programs) {
      if (version_of(arena, *program) >= OLDEST_LIT)
        return *program;
      refused = *program;
    }
  }
  if (workspace_is_interrupted())
    return NULL;
  diag_fail(
      "lit %d or later was not found; install LLVM's tools, or lit from PyPI",
      OLDEST_LIT);
  if (refused)
    diag_note(&(Diagnostics){0}, "'%s' is older, or does not start", refused);
  return NULL;
}

// Each of lit's results ends in "(3 of 60)". Returns the last such total.
static size_t follow_progress(FILE *results) {
  bool shown = isatty(STDERR_FILENO);
  char *line = NULL;
  size_t capacity = 0, total = 0;
  while (getline(&line, &capacity, results) > 0) {
    const char *count = strrchr(line, '('),
               *of = count ? strstr(count, " of ") : NULL;
    if (!of || !strstr(line, " :: "))
      continue;
    total = strtoul(of + strlen(" of "), NULL, 10);
    if (shown)
      fprintf(stderr, "\rtesting: %lu of %zu", strtoul(count + 1, NULL, 10),
              total);
  }
  if (shown && total)
    fputs("\r\033[K", stderr);
  free(line);
  return total;
}

// Returns how many tests there were; 0 if lit did not get through them.
static size_t spawn_lit(Strings command) {
  Process lit;
  if (!process_start(&lit, command.items, false))
    return 0;
  size_t total = follow_progress(lit.output);
  int status = process_finish(&lit);
  return status == 0 || status == 1 ? total : 0;
}

bool lit_has_run(Arena *arena, const char *folder) {
  return file_is_folder(file_join(arena, folder, OUTCOMES));
}

bool lit_run(Arena *arena, const char *folder, const char *job,
             Strings toolchains, const char *device, Outcomes *outcomes) {
  const char *lit = find_lit(arena),
             *reports = file_join(arena, folder, OUTCOMES);
  file_remove_tree(reports);
  if (!lit || !file_make_parents(file_join(arena, reports, "")))
    return false;
  char *self = realpath("/proc/self/exe", NULL);
  const char *const words[] = {
      lit,
      "--no-progress-bar",
      file_join(arena, folder, "tests"),
      arena_format(arena, "--param=warpgen=%s", self ? self : "warpgen"),
      arena_format(arena, "--param=job=%s", job),
      arena_format(arena, "--param=device=%s", device),
      arena_format(arena, "--param=outcomes=%s", reports)};
  free(self);
  Strings command = {0};
  for (size_t i = 0; i < COUNT_OF(words); i++)
    PUSH(arena, command, words[i]);
  for (size_t i = 0; i < toolchains.count; i++)
    PUSH(
        arena, command,
        arena_format(arena, "--param=toolchain%zu=%s", i, toolchains.items[i]));
  PUSH(arena, command, NULL);

  size_t total = spawn_lit(command);
  return total && outcomes_read(arena, reports, outcomes) &&
         (outcomes->count == total ||
          diag_fail("lit finished only %zu of %zu tests", outcomes->count,
                    total));
}
