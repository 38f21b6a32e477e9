#include "report.h"

#include "witness.h"

#include <inttypes.h>
#include <stdio.h>

// What all the tests found for one entry.
typedef struct {
  Strings failed_with, skipped_for, compiled_with;
  Witnesses witnesses;
  bool ran, interrupted;
} Tally;

static const char *short_source(const Outcome *outcome) {
  const char *last = outcome->source;
  for (const char *at = last; (at = strstr(at, "/tests/")); at++)
    last = at + 1;
  return last;
}

static void print_failure(Arena *arena, const Report *report,
                          const Outcome *outcome, const Finding *finding) {
  printf("\n%s failed with %s (%s), in %s\n", finding->entry,
         outcome->toolchain, outcome->mode, short_source(outcome));
  printf("  the claim: %s\n", outcome->about);
  const char *message = text_string(&finding->message);
  for (const char *line; (line = text_next_line(arena, &message));)
    printf("  %s\n", line);
  printf("  reproduce: %s --only %s --toolchain %s\n", report->command,
         finding->entry, text_shell_word(arena, outcome->toolchain));
}

static void count_finding(Arena *arena, const Report *report,
                          const Outcome *outcome, const Finding *finding,
                          Tally *tally) {
  if (outcome->skipped) {
    witness_add(
        arena, &tally->skipped_for,
        arena_format(arena, "%s: %s", outcome->toolchain, outcome->skipped));
  } else if (finding->verdict == VERDICT_UNTRIED) {
    tally->interrupted = true;
  } else if (finding->verdict == VERDICT_FAILED) {
    if (!tally->failed_with.count)
      print_failure(arena, report, outcome, finding);
    witness_add(arena, &tally->failed_with, outcome->toolchain);
  } else if (text_starts(outcome->toolchain, "ptxas")) {
    tally->witnesses.assembled = true;
  } else {
    tally->ran |= outcome->cases != 0;
    witness_add(arena, &tally->compiled_with, outcome->toolchain);
    if (finding->native &&
        !spec_find(report->emission->spec, finding->entry)->is_wrapper)
      witness_add(arena, &tally->witnesses.names, outcome->toolchain);
    if (report->on_gpu && outcome->cases)
      witness_add(arena, &tally->witnesses.names, report->device);
  }
}

static const char *joined(Arena *arena, Strings words, const char *separator) {
  Text text = {.arena = arena};
  FOR_EACH (word, words)
    text_item(&text, separator, "%s", *word);
  return text_string(&text);
}

// Says why an entry was not run, and which toolchains compiled it.
static const char *compiled_text(Arena *arena, const char *why,
                                 const Tally *tally) {
  Text text = {.arena = arena};
  text_add(&text, why);
  if (tally->compiled_with.count)
    text_format(&text, "; compiled by %s",
                joined(arena, tally->compiled_with, ", "));
  if (tally->witnesses.names.count)
    text_format(&text, "; %s chose it from a bound name",
                joined(arena, tally->witnesses.names, ", "));
  if (tally->witnesses.assembled)
    text_add(&text, "; ptxas for its spelling and targets");
  return text.bytes;
}

static Verdict print_entry(Arena *arena, const Report *report,
                           const Entry *entry, const Tally *tally) {
  if (tally->failed_with.count) {
    printf("FAIL %s: with %s\n", entry->name,
           joined(arena, tally->failed_with, ", "));
    return VERDICT_FAILED;
  }
  const char *why_not_run = entry_why_not_run(arena, entry);
  // ptxas is enough only if no compiler was asked.
  bool is_taken = tally->compiled_with.count ||
                  (tally->witnesses.assembled && !tally->skipped_for.count &&
                   report->emission->route != ROUTE_NATIVE);
  Verdict verdict = tally->interrupted        ? VERDICT_UNTRIED
                    : tally->ran              ? VERDICT_PASSED
                    : why_not_run && is_taken ? VERDICT_COMPILED
                                              : VERDICT_UNTRIED;
  if (verdict == VERDICT_COMPILED && report->requires_run)
    verdict = VERDICT_FAILED;
  if (verdict == VERDICT_FAILED)
    printf("FAIL %s: --require-run is given, and %s\n", entry->name,
           why_not_run);
  else if (verdict == VERDICT_COMPILED)
    printf("COMPILED %s: %s\n", entry->name,
           compiled_text(arena, why_not_run, tally));
  else if (verdict == VERDICT_PASSED)
    printf("PASS %s: witnesses: %s\n", entry->name,
           witness_text(arena, entry, tally->witnesses, report->recordings));
  else if (tally->interrupted)
    printf("SKIP %s: another entry's failure stopped a test that they share\n",
           entry->name);
  else
    printf("SKIP %s: no toolchain here %s it%s\n", entry->name,
           why_not_run ? "compiled" : "ran",
           report->emission->route == ROUTE_NATIVE ? " natively" : "");
  FOR_EACH (reason, tally->skipped_for)
    printf("  skipped with %s\n", *reason);
  return verdict;
}

Status report_print(Arena *arena, const Report *report) {
  const Spec *spec = report->emission->spec;
  Map tallies = {0};
  FOR_EACH (entry, spec->entries)
    map_add(arena, &tallies, (*entry)->name, NEW(arena, Tally, 1));
  Strings toolchains = {0};
  uint64_t cases = 0;
  bool assembled = false;
  FOR_EACH (outcome, report->outcomes) {
    witness_add(arena, &toolchains, outcome->toolchain);
    assembled |= text_starts(outcome->toolchain, "ptxas");
    cases += outcome->cases;
  }
  printf("device: %s\ntoolchains: %s\n", report->device,
         joined(arena, toolchains, ", "));
  FOR_EACH (outcome, report->outcomes)
    FOR_EACH (finding, outcome->findings)
      count_finding(arena, report, outcome, finding,
                    map_get(&tallies, finding->entry));

  size_t counts[VERDICT_KINDS] = {0};
  bool has_intrinsic = false;
  putchar('\n');
  FOR_EACH (entry, spec->entries) {
    if (!emit_is_tested(report->emission, *entry))
      continue;
    has_intrinsic |= !(*entry)->is_wrapper;
    counts[print_entry(arena, report, *entry,
                       map_get(&tallies, (*entry)->name))]++;
  }
  if (has_intrinsic && !assembled)
    puts("\nskipped: the checks of targets and PTX versions, since ptxas was "
         "not found");
  printf("\n%zu lit tests ran %" PRIu64 " cases on %s%s\n",
         report->outcomes.count, cases, report->on_gpu ? "" : "the ",
         report->device);
  return cli_summary(counts[VERDICT_PASSED], counts[VERDICT_FAILED],
                     counts[VERDICT_UNTRIED], counts[VERDICT_COMPILED]);
}
