// Holds an intrinsic's effects to its semantics, to its instructions, and to
// the catalogue.
#include "reader.h"

#include "ptx_mnemonic.h"
#include "ptx_statement.h"

// The least effects that an entry is known to need.
typedef struct {
  Reader *reader;
  Entry *entry;
  Effects effects;
  const char *reason;
} Need;

static void need_at_least(Need *need, Effects effects, const char *reason) {
  if (effects <= need->effects)
    return;
  need->effects = effects;
  need->reason = reason;
}

// The special register that the entry reads, such as "%clock"; or NULL.
static const char *special_register(Arena *arena, const Entry *entry) {
  FOR_EACH (part, entry->ptx.parts) {
    const char *start = strchr(part->text, '%');
    if (start)
      return arena_string(arena, start, 1 + text_word_length(start + 1));
  }
  return NULL;
}

static bool has_word(const char *text, const char *word) {
  for (const char *at = text; (at = strstr(at, word)); at++)
    if (!text_word_length(at + strlen(word)))
      return true;
  return false;
}

static size_t count_vectors(const char *statement) {
  size_t count = 0;
  for (const char *at = statement; (at = strchr(at, '{')); at++)
    count++;
  return count;
}

// Looks among the entries with that mnemonic. One that reads a special register
// applies to any statement that reads it too. Any other applies only if
// `is_same`. Of those with the strongest effects, one with as many vector
// operands as the statement is preferred.
static const Entry *find_precedent(Arena *arena, Library *library,
                                   const char *mnemonic, bool is_same,
                                   const char *statement) {
  const Entry *best = NULL;
  unsigned best_rank = 0;
  EntryForms forms = library_instructions(library, mnemonic);
  FOR_EACH (form, forms) {
    const char *special = special_register(arena, form->entry);
    if (special ? !has_word(statement, special) : !is_same)
      continue;
    bool is_alike =
        count_vectors(entry_template(arena, form->entry, form->form)) ==
        count_vectors(statement);
    unsigned rank = 2 * form->entry->effects + is_alike;
    if (!best || rank > best_rank) {
      best = form->entry;
      best_rank = rank;
    }
  }
  return best;
}

const Entry *library_precedent(Arena *arena, Library *library,
                               const char *statement) {
  const Entry *reader =
      strchr(statement, '%')
          ? find_precedent(arena, library, "mov.u32", false, statement)
          : NULL;
  return reader ? reader
                : find_precedent(
                      arena, library,
                      arena_string(arena, statement, strcspn(statement, " ")),
                      true, statement);
}

static void follow_statement(Need *need, const char *statement) {
  Arena *scratch = need->reader->scratch;
  Library *catalog = need->entry->family->built_in
                         ? NULL
                         : library_catalog(need->reader->library);
  const Entry *precedent =
      catalog ? library_precedent(scratch, catalog, statement) : NULL;
  if (precedent) {
    need->entry->precedent = precedent;
    need_at_least(need, precedent->effects,
                  arena_format(scratch,
                               "the catalogue's '%s' has the same instruction",
                               precedent->name));
  }
  // One that was found by its special register has another mnemonic.
  if (catalog)
    check_roles(need->reader, need->entry, statement,
                precedent && !special_register(scratch, precedent) ? precedent
                                                                   : NULL);
  Slice mnemonic = {statement, strcspn(statement, " ")};
  if (memmem(mnemonic.start, mnemonic.size, "..", 2))
    entry_refute(need->reader->diagnostics, need->entry,
                 span_of(need->entry->ptx.place),
                 arena_format(need->reader->arena, "'%s' has two dots in a row",
                              slice_excerpt(scratch, mnemonic)));
  if (strchr(statement, '[') && ptx_mnemonic_space(mnemonic, 0).size &&
      ptx_mnemonic_uses_memory(mnemonic)) {
    need->entry->uses_memory = true;
    need_at_least(need, EFFECTS_VOLATILE, "its instruction uses memory");
  }
  if (ptx_mnemonic_is_collective(mnemonic))
    need_at_least(need, EFFECTS_CONVERGENT,
                  "its instruction is .sync or .aligned");
}

static void follow_instructions(Need *need) {
  Arena *scratch = need->reader->scratch;
  const Entry *entry = need->entry;
  for (unsigned form = 0; form < entry_form_count(entry); form++) {
    const char *text = entry_template(scratch, entry, form);
    if (!entry->ptx.is_sequence) {
      follow_statement(need, text);
      continue;
    }
    PtxStatements statements = ptx_statements(scratch, text);
    FOR_EACH (statement, statements)
      follow_statement(need, slice_string(scratch, *statement));
  }
}

void settle_effects(Reader *reader, const Node *node, Entry *entry) {
  Need need = {reader, entry, entry->effects, NULL};
  follow_instructions(&need);
  if (entry->semantics && program_find(entry->semantics, expr_crosses_lanes))
    need_at_least(&need, EFFECTS_CONVERGENT, "its semantics read other lanes");
  if (entry->aligned || signature_mask(&entry->signature))
    need_at_least(&need, EFFECTS_CONVERGENT, "lanes meet in it");
  // Nothing says what such an instruction does, so only the strongest is safe.
  if (need.effects == EFFECTS_PURE &&
      !signature_result_count(&entry->signature))
    need_at_least(&need, EFFECTS_BARRIER,
                  "a compiler deletes a pure call that has no result");
  if (!need.reason)
    return;
  const Node *stated = node_get(node, "effects");
  entry_refute(reader->diagnostics, entry,
               stated ? node_span(stated) : span_of(entry->place),
               arena_format(reader->arena, "'%s' is too weak, since %s",
                            effects_names[entry->effects], need.reason));
  diag_note(reader->diagnostics,
            "the outputs take it to be '%s', and its test fails until its "
            "'effects' are raised",
            effects_names[need.effects]);
  entry->effects = need.effects;
}
