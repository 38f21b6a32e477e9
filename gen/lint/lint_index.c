#include "lint_index.h"

#include <ctype.h>

// Cuts the ".p3" or ".p3i8" of an intrinsic overloaded on a pointer to ".p".
static const char *stem_of(Arena *arena, const char *name) {
  const char *last = strrchr(name, '.');
  return last && last[1] == 'p' && isdigit((unsigned char)last[2])
             ? arena_string(arena, name, (size_t)(last - name) + strlen(".p"))
             : name;
}

static const char *family_of(Arena *arena, const char *name) {
  size_t length = 0;
  for (int words = 0; words < 3 && name[length]; words++)
    length += 1 + strcspn(name + length + 1, ".");
  return arena_string(arena, name, length);
}

// The value of `key`, which starts as `size` zeros.
static void *value_for(Arena *arena, Map *map, const char *key, size_t size) {
  if (!map_get(map, key))
    map_add(arena, map, key, arena_alloc(arena, size));
  return map_get(map, key);
}

static void add_binding(Arena *arena, LintIndex *index, Entry *entry,
                        BindingKind dialect) {
  const Binding *binding = entry->bindings[dialect];
  if (!binding)
    return;
  Entries *entries = value_for(arena, &index->by_name[dialect],
                               stem_of(arena, binding->name), sizeof *entries);
  PUSH(arena, *entries, entry);
  map_add(arena, &index->families, family_of(arena, binding->name), entry);
}

// The instructions of a sequence are judged one by one, by their own entries.
static void add_pattern(Arena *arena, LintIndex *index, const Entry *entry) {
  LintStatements statements =
      lint_statement_split(arena, entry_template(arena, entry));
  if (entry->ptx.is_sequence || !statements.count)
    return;
  LintPattern *pattern = NEW(arena, LintPattern, 1);
  *pattern = (LintPattern){entry, *statements.items};
  LintPatterns *patterns =
      value_for(arena, &index->by_opcode, pattern->statement.words.items[0],
                sizeof *patterns);
  PUSH(arena, *patterns, *pattern);
  FOR_EACH (operand, pattern->statement.operands)
    FOR_EACH (part, operand->parts)
      if (**part == '%')
        map_add(arena, &index->by_special, *part, pattern);
}

LintIndex lint_index_build(Arena *arena, const Spec *spec) {
  LintIndex index = {0};
  FOR_EACH (entry, spec->entries) {
    if ((*entry)->is_wrapper)
      continue;
    add_binding(arena, &index, *entry, BINDING_LLVM);
    add_binding(arena, &index, *entry, BINDING_NVVM);
    add_pattern(arena, &index, *entry);
  }
  return index;
}

Entries lint_index_bound(Arena *arena, const LintIndex *index,
                         BindingKind dialect, const char *name) {
  const Entries *entries =
      map_get(&index->by_name[dialect], stem_of(arena, name));
  return entries ? *entries : (Entries){0};
}

bool lint_index_has_family(Arena *arena, const LintIndex *index,
                           const char *name) {
  return map_get(&index->families, family_of(arena, name));
}

LintPatterns lint_index_patterns(const LintIndex *index,
                                 const LintStatement *statement) {
  const LintPatterns *patterns =
      map_get(&index->by_opcode, statement->words.items[0]);
  return patterns ? *patterns : (LintPatterns){0};
}

const LintPattern *lint_index_reader(const LintIndex *index,
                                     const LintStatement *statement) {
  FOR_EACH (operand, statement->operands) {
    FOR_EACH (part, operand->parts) {
      const LintPattern *pattern = map_get(&index->by_special, *part);
      if (pattern)
        return pattern;
    }
  }
  return NULL;
}
