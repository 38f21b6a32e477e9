#include "witness.h"

void witness_add(Arena *arena, Strings *names, const char *name) {
  FOR_EACH (present, *names)
    if (text_equal(*present, name))
      return;
  PUSH(arena, *names, name);
}

const char *witness_text(Arena *arena, const Entry *entry, Witnesses witnesses,
                         Recordings recordings) {
  Strings names = witnesses.names;
  size_t own_examples = 0;
  FOR_EACH (example, entry->examples) {
    if (*example->source)
      witness_add(arena, &names,
                  arena_format(arena, "examples from %s", example->source));
    own_examples += !*example->source;
  }
  FOR_EACH (recording, recordings)
    FOR_EACH (kernel, recording->kernels)
      if (recording->driver && kernel->entry == entry)
        witness_add(
            arena, &names,
            arena_format(arena, "a recording from %s", recording->device));
  FOR_EACH (body, entry->bodies)
    FOR_EACH (callee, body->callees)
      if (entry->semantics && !entry->opaque_callee &&
          ((*callee)->semantics || (*callee)->is_wrapper))
        witness_add(
            arena, &names,
            arena_format(arena, "%s through its body", (*callee)->name));

  Text text = {.arena = arena};
  FOR_EACH (name, names)
    text_item(&text, ", ", "%s", *name);
  if (!text.size)
    text_add(&text, "none outside the entry");
  if (own_examples)
    text_format(&text, "; %zu example%s of its own", own_examples,
                text_plural(own_examples));
  if (witnesses.assembled)
    text_add(&text, "; ptxas for its spelling and targets");
  return text.bytes;
}
