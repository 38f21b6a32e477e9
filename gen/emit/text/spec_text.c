#include "spec_text.h"

static const char *scalar(Arena *arena, const char *words) {
  Text text = {.arena = arena};
  words = text_trimmed(arena, words);
  if (*words && !words[text_word_length(words)] && !text_equal(words, "null"))
    return words;
  text_quote(&text, words);
  return text.bytes;
}

static void add_key(Text *text, const char *key, const char *words) {
  if (words && *words)
    text_format(text, "    %s: %s\n", key, scalar(text->arena, words));
}

static void add_limits(Text *keys, const Field *field) {
  Arena *arena = keys->arena;
  Text list = {.arena = arena};
  FOR_EACH (choice, field->choices)
    text_item(&list, ", ", "%s: %s", scalar(arena, choice->name),
              scalar(arena, choice->text));
  FOR_EACH (value, field->values)
    text_item(&list, ", ", "%s", type_value_text(arena, field->type, *value));
  if (list.size)
    text_format(keys,
                field->choices.count ? ", choices: {%s}" : ", values: [%s]",
                list.bytes);
  else if (field->limited)
    text_format(keys, ", range: [%s, %s]",
                type_value_text(arena, field->type, field->least),
                type_value_text(arena, field->type, field->greatest));
  if (field->step > 1)
    text_format(keys, ", step: %s",
                type_decimal_text(arena, TYPE_U64, field->step));
}

static const char *field_text(Arena *arena, const Field *field) {
  Text keys = {.arena = arena};
  if (field->array)
    text_format(&keys, ", count: %u", field->count);
  if (field->holds != TYPE_NONE)
    text_format(&keys, ", holds: %s", type_names[field->holds]);
  text_add(&keys, field->is_mask ? ", role: members" : "");
  text_add(&keys, field->immediate ? ", immediate: true"
                  : field->uniform ? ", uniform: true"
                                   : "");
  text_add(&keys, field->inout ? ", inout: true" : "");
  add_limits(&keys, field);
  const Pointee *pointee = field->pointee;
  if (pointee)
    text_format(&keys, ", space: %s, access: %s", space_names[pointee->space],
                access_names[pointee->access]);
  if (pointee && pointee->bytes)
    text_format(&keys, ", bytes: %u", pointee->bytes);
  return keys.size ? arena_format(arena, "{type: %s%s}",
                                  type_names[field->type], keys.bytes)
                   : type_names[field->type];
}

static void add_signature(Text *text, const Signature *signature) {
  Text operands = {.arena = text->arena}, results = operands;
  for (size_t slot = 0; slot < signature->field_count;
       slot += signature->fields[slot].count) {
    const Field *field = &signature->fields[slot];
    if (!field->is_output || !field->inout)
      text_item(field->is_output ? &results : &operands, ", ", "%s: %s",
                field_declared_name(field), field_text(text->arena, field));
  }
  if (operands.size)
    text_format(text, "    operands: {%s}\n", operands.bytes);
  if (results.size)
    text_format(text, "    results: {%s}\n", results.bytes);
}

static void add_example(Text *text, const Example *example) {
  Text given = {.arena = text->arena}, expected = given;
  FOR_EACH (key, example->keys)
    text_item(key->is_expected ? &expected : &given, ", ", "%s: %s", key->name,
              scalar(text->arena, key->text));
  text_format(text, "      - given: {%s}\n", text_string(&given));
  if (example->lanes_text)
    text_format(text, "        lanes: %s\n",
                scalar(text->arena, example->lanes_text));
  if (expected.size)
    text_format(text, "        expect: {%s}\n", expected.bytes);
}

static void add_entry(Text *text, const Entry *entry) {
  Arena *arena = text->arena;
  text_format(text, "  - name: %s\n", scalar(arena, entry->name));
  add_key(text, "aligned", entry->aligned ? "true" : NULL);
  if (entry->threads > WARP_LANES)
    text_format(text, "    threads: %u\n", entry->threads);
  add_signature(text, &entry->signature);
  if (!entry->is_wrapper)
    add_key(text, "ptx",
            entry_statement(arena, entry,
                            entry_template(arena, entry, EVERY_FORM)));
  add_key(text, "lanes", entry->lanes_text);
  add_key(text, "semantics", entry->semantics_text);
  add_key(text, "ensures", entry->ensures_text);
  text_add(text, entry->is_wrapper ? "    body:\n" : "");
  FOR_EACH (body, entry->bodies)
    text_format(text, "      - %s\n", scalar(arena, body->text->text));
  text_add(text, entry->examples.count ? "    examples:\n" : "");
  FOR_EACH (example, entry->examples)
    add_example(text, example);
}

const char *spec_text(Arena *arena, const Spec *spec) {
  Text text = {.arena = arena};
  text_add(&text, "format: 1\ntitle: The entries under test\n");
  text_add(&text, spec->functions.count ? "functions:\n" : "");
  FOR_EACH (function, spec->functions) {
    text_format(&text, "  - name: %s\n", (*function)->name);
    add_signature(&text, &(*function)->signature);
    add_key(&text, "value", (*function)->text);
  }
  text_add(&text, "intrinsics:\n");
  bool in_wrappers = false;
  FOR_EACH (entry, spec->entries) {
    text_add(&text, (*entry)->is_wrapper && !in_wrappers ? "wrappers:\n" : "");
    in_wrappers = (*entry)->is_wrapper;
    add_entry(&text, *entry);
  }
  return text.bytes;
}
