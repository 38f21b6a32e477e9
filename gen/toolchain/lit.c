#include "lit.h"

#include "diag.h"

#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define OUTCOMES ".warpgen-outcomes"

enum { MAX_OUTCOME = 256 << 20 };

// The last match is the newest version.
static const char *find_program(Arena *arena, const char *pattern) {
  glob_t found;
  const char *path =
      glob(pattern, 0, NULL, &found) == 0
          ? arena_format(arena, "%s", found.gl_pathv[found.gl_pathc - 1])
          : NULL;
  globfree(&found);
  return path && access(path, X_OK) == 0 && !file_is_folder(path) ? path : NULL;
}

static const char *find_lit(Arena *arena) {
  static const char *const names[] = {"lit", "llvm-lit", "lit-[0-9][0-9]"};
  const char *search = getenv("PATH"), *found = NULL;
  for (size_t i = 0; !found && search && i < COUNT_OF(names); i++) {
    char *rest = arena_format(arena, "%s", search);
    for (const char *folder; !found && (folder = strsep(&rest, ":"));)
      found = find_program(arena,
                           file_join(arena, *folder ? folder : ".", names[i]));
  }
  // Debian keeps the lit of older LLVMs off PATH.
  return found ? found
               : find_program(arena, "/usr/lib/llvm-*/build/utils/lit/lit.py");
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
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0)
    return file_error("run", command.items[0]);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  pid_t child;
  int error = posix_spawn(&child, command.items[0], &actions, NULL,
                          (char *const *)command.items, environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  // An interrupt ends lit, and leaves this process to clean up.
  void (*on_interrupt)(int) = signal(SIGINT, SIG_IGN);
  FILE *results = fdopen(ends[0], "r");
  size_t total = 0;
  if (results) {
    total = follow_progress(results);
    fclose(results);
  }
  int status = 0;
  if (!error)
    waitpid(child, &status, 0);
  signal(SIGINT, on_interrupt);
  if (error)
    return diag_fail("cannot run '%s': %s", command.items[0], strerror(error));
  return WIFEXITED(status) && WEXITSTATUS(status) <= 1 ? total : 0;
}

static void read_line(Arena *arena, Outcome *outcome, const char *key,
                      const char *value) {
  static const char *const verdicts[] = {"passed", "failed", "untried"};
  const struct {
    const char *key, **text;
  } texts[] = {{"toolchain", &outcome->toolchain}, {"mode", &outcome->mode},
               {"source", &outcome->source},       {"about", &outcome->about},
               {"subject", &outcome->subject},     {"ptx", &outcome->ptx},
               {"skipped", &outcome->skipped}};
  for (size_t i = 0; i < COUNT_OF(texts); i++)
    if (text_equal(key, texts[i].key))
      *texts[i].text = value;
  for (size_t i = 0; i < COUNT_OF(verdicts); i++)
    if (text_equal(key, verdicts[i]))
      PUSH(arena, outcome->findings,
           (Finding){value, (Verdict)i, false, {.arena = arena}});
  if (text_equal(key, "cases"))
    text_to_number(value, &outcome->cases);
  if (text_equal(key, "reproducer"))
    text_format(&outcome->reproducer, "%s\n", value);
  Finding *last = outcome->findings.count
                      ? &outcome->findings.items[outcome->findings.count - 1]
                      : NULL;
  if (last && text_equal(key, "native"))
    last->native = true;
  if (last && text_equal(key, "message"))
    text_format(&last->message, "%s\n", value);
}

// The format is that of runtime/suite/outcome.py.
static bool read_outcomes(Arena *arena, const char *folder,
                          Outcomes *outcomes) {
  Strings paths = {0};
  if (!file_list(arena, folder, &paths))
    return false;
  FOR_EACH (path, paths) {
    Source source;
    Outcome outcome = {.toolchain = "",
                       .mode = "",
                       .source = "",
                       .about = "",
                       .subject = "",
                       .reproducer = {.arena = arena}};
    if (!file_read(arena, *path, MAX_OUTCOME, &source))
      return false;
    for (char *line; (line = text_next_line(arena, &source.text));) {
      const char *key = strsep(&line, " ");
      read_line(arena, &outcome, key, line ? line : "");
    }
    PUSH(arena, *outcomes, outcome);
  }
  return true;
}

bool lit_has_run(Arena *arena, const char *folder) {
  return file_is_folder(file_join(arena, folder, OUTCOMES));
}

bool lit_run(Arena *arena, const char *folder, const char *job,
             Strings toolchains, const char *device, Outcomes *outcomes) {
  const char *lit = find_lit(arena),
             *reports = file_join(arena, folder, OUTCOMES);
  file_remove_tree(reports);
  if (!file_make_parents(file_join(arena, reports, "")))
    return false;
  if (!lit)
    return diag_fail(
        "lit was not found; install LLVM's tools, or lit from PyPI");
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
  return total && read_outcomes(arena, reports, outcomes) &&
         (outcomes->count == total ||
          diag_fail("lit finished only %zu of %zu tests", outcomes->count,
                    total));
}
