#include "command.h"

#include "check.h"
#include "mutate.h"

#include <inttypes.h>
#include <stdio.h>

bool cli_check(Arena *arena, const Spec *spec, bool verbose,
               Recordings *recordings) {
  Diagnostics diagnostics = {0};
  Map templates = {0};
  size_t examples = 0;
  uint64_t total = 0;
  FOR_EACH (item, spec->entries) {
    const Entry *entry = *item;
    size_t errors = diagnostics.errors;
    diagnostics.variant = entry->variant;
    uint64_t cases = check_examples(&diagnostics, entry)
                         ? check_cases(&diagnostics, entry)
                         : 0;
    if (errors == diagnostics.errors && !entry->is_wrapper)
      check_shared_template(arena, &diagnostics, &templates, entry);
    if (errors == diagnostics.errors && entry->is_wrapper && entry->semantics &&
        !entry->opaque_callee && verbose)
      printf("%s: the body gives the semantics in %" PRIu64 " cases\n",
             entry->name, cases);
    examples += entry->examples.count;
    total += cases;
  }
  bool sound = recordings_read(arena, spec, recordings) && !diagnostics.errors;
  FOR_EACH (recording, *recordings) {
    size_t cases = 0;
    bool agrees = recording_check(recording, &cases) &&
                  (cases || !verbose ||
                   diag_fail("'%s' has no case for any entry of these specs",
                             recording->path));
    if (agrees && verbose)
      printf("%s: the semantics give what %s did in %zu cases\n",
             recording->path, recording->device, cases);
    sound &= agrees;
  }
  if (sound && verbose)
    printf("ok: %zu entr%s, %zu example%s, %" PRIu64 " cases\n",
           spec->entries.count, spec->entries.count == 1 ? "y" : "ies",
           examples, text_plural(examples), total);
  return sound;
}

static void print_mutant(const Entry *entry, const Mutant *mutant) {
  Span origin = span_origin(mutant->span);
  Position position = span_position(origin);
  printf("%s:%u:%u: %s: %s: %s\n", origin.in->source->path, position.line + 1,
         position.column + 1, mutant->evidence ? "survivor" : "equivalent",
         entry->name, mutant->change);
}

static Status mutate(const Spec *spec) {
  size_t total = 0, survivors = 0, equivalent = 0;
  FOR_EACH (entry, spec->entries) {
    Arena arena = {0};
    Mutants mutants = mutate_entry(&arena, *entry);
    const char *evidence = NULL;
    FOR_EACH (mutant, mutants.unnoticed) {
      print_mutant(*entry, mutant);
      *(mutant->evidence ? &survivors : &equivalent) += 1;
      if (mutant->evidence && !evidence)
        printf("  an example like this would notice it:\n%s\n",
               evidence = mutant->evidence);
    }
    total += mutants.count;
    arena_free(&arena);
  }
  printf("%zu mutants: %zu noticed, %zu equivalent in every seeded case, %zu "
         "survived\n",
         total, total - equivalent - survivors, equivalent, survivors);
  return survivors ? STATUS_FAULT : STATUS_OK;
}

static Status check(const Invocation *invocation) {
  Spec *spec = cli_load(invocation, 0);
  if (!spec)
    return STATUS_FAULT;
  Strings paths = cli_options(invocation, "--recording");
  FOR_EACH (path, paths) {
    Source source;
    if (!file_read(invocation->arena, *path, TREE_MAX_FILE, &source))
      return STATUS_FAULT;
    PUSH(invocation->arena, spec->recordings, source);
  }
  if (!cli_check(invocation->arena, spec, true, &(Recordings){0}))
    return STATUS_FAULT;
  return cli_option(invocation, "--mutate") ? mutate(spec) : STATUS_OK;
}

const Command command_check = {
    .name = "check",
    .usage = "[SPEC...]",
    .summary = "Validate specs, run their examples, and test wrappers' bodies",
    .most_words = SIZE_MAX,
    .flags =
        (const Flag[]){
            FLAG_CATALOG,
            {"--mutate", NULL,
             "list the changes to semantics that no example notices"},
            {"--recording", "FILE",
             "hold the semantics to a recording (repeatable)"},
            {0}},
    .run = check,
};
