#include "command.h"

#include "check.h"
#include "patch.h"

#include <ctype.h>
#include <stdio.h>

static bool is_prefix(const char *word) {
  size_t length = text_word_length(word);
  return length && length <= MAX_NAME && !word[length] &&
         !isdigit((unsigned char)*word);
}

static Status patch(const Invocation *invocation) {
  const char *prefix = cli_option(invocation, "--prefix");
  if (prefix && !is_prefix(prefix)) {
    cli_usage(invocation, "--prefix takes a C identifier, not '%s'", prefix);
    return STATUS_USAGE;
  }
  Emission emission = {.arena = invocation->arena,
                       .spec = cli_load(invocation, 1),
                       .prefix = prefix ? prefix : DEFAULT_PREFIX};
  if (!emission.spec)
    return STATUS_FAULT;
  Diagnostics diagnostics = {0};
  FOR_EACH (entry, emission.spec->entries) {
    diagnostics.variant = (*entry)->variant;
    check_examples(&diagnostics, *entry);
  }
  if (diagnostics.errors)
    return STATUS_FAULT;
  const char *diff = patch_diff(&emission, invocation->words.items[0]);
  if (!diff)
    return STATUS_FAULT;
  fputs(diff, stdout);
  return STATUS_OK;
}

const Command command_patch = {
    .name = "patch",
    .usage = "LLVM_TREE [SPEC...]",
    .summary = "Print the diff that adds to LLVM the intrinsics that it lacks",
    .details = "LLVM_TREE holds llvm/, clang/ and cmake/, and is never edited. "
               "Apply the diff\nthere with 'git apply' or 'patch -p1'. On a "
               "patched tree, it holds only what\nhas changed in the SPECs.",
    .least_words = 1,
    .most_words = SIZE_MAX,
    .flags = (const Flag[]){FLAG_CATALOG,
                            {"--prefix", "NAME",
                             "replaces 'warp' in records and file names"},
                            {0}},
    .run = patch,
};
