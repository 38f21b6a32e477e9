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

static void add_matrix(Text *keys, const Matrix *matrix) {
  Text values = {.arena = keys->arena};
  text_format(keys, ", matrix: [%u, %u], of: %s, layout: %s", matrix->rows,
              matrix->columns, matrix->format->name,
              scalar(keys->arena, matrix->layout->name));
  if (matrix->stride)
    text_format(keys, ", stride: %s", matrix->stride->name);
  FOR_EACH (value, matrix->values)
    text_item(&values, ", ", "%s",
              type_decimal_text(keys->arena, TYPE_U64, *value));
  if (values.size)
    text_format(keys, ", values: [%s]", values.bytes);
}

static const char *field_text(Arena *arena, const Field *field) {
  Text keys = {.arena = arena};
  if (field->array)
    text_format(&keys, ", count: %u", field->count);
  if (field->holds != TYPE_NONE)
    text_format(&keys, ", holds: %s", type_names[field->holds]);
  text_add(&keys, field->in_byte ? ", bits: 8" : "");
  text_add(&keys, field->is_mask ? ", role: members" : "");
  text_add(&keys, field->immediate ? ", immediate: true"
                  : field->uniform ? ", uniform: true"
                                   : "");
  text_add(&keys, field->inout ? ", inout: true" : "");
  add_limits(&keys, field);
  if (field->matrix)
    add_matrix(&keys, field->matrix);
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
  if (example->shared_text)
    text_format(text, "        shared: %s\n",
                scalar(text->arena, example->shared_text));
  if (example->gpu)
    text_format(text, "        gpu: %u\n", example->gpu);
  if (expected.size)
    text_format(text, "        expect: {%s}\n", expected.bytes);
}

static void add_entry(Text *text, const Entry *entry) {
  Arena *arena = text->arena;
  text_format(text, "  - name: %s\n", scalar(arena, entry->name));
  add_key(text, "aligned", entry->aligned ? "true" : NULL);
  if (entry->in_protocol)
    text_format(text, "    protocol: true\n    effects: %s\n",
                effects_names[entry->effects]);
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
  // Examples that were never parsed may call functions that the spec lacks.
  if (!entry->examples.count || !entry->examples.items->values)
    return;
  text_add(text, "    examples:\n");
  FOR_EACH (example, entry->examples)
    add_example(text, example);
}

static void add_number(Text *text, const char *key, unsigned number) {
  if (number)
    text_format(text, ", %s: %u", key, number);
}

static void add_sum(Text *text, const Sum *sum) {
  text_format(text, "  - name: %s\n", scalar(text->arena, sum->name));
  add_key(text, "rounding", rounding_names[sum->rounding]);
  add_key(text, "f16_rounding", rounding_names[sum->f16_rounding]);
  text_format(text, "    promised_bits: %u\n    methods:\n",
              sum->promised_bits);
  FOR_EACH (method, sum->methods) {
    text_format(text, "      - {from: %u, block: %u", method->from,
                method->block);
    add_number(text, "fraction_bits", method->fraction_bits);
    add_number(text, "kept_bits", method->kept_bits);
    add_number(text, "interleave", method->interleave);
    if (method->widened)
      text_format(text, ", widened: %s", method->widened->name);
    text_add(text, method->adds_last ? ", adds_last: true}\n" : "}\n");
  }
  text_add(text, sum->evidence.count ? "    recorded:\n" : "");
  FOR_EACH (evidence, sum->evidence) {
    Text gpus = {.arena = text->arena};
    FOR_EACH (gpu, evidence->gpus)
      text_item(&gpus, ", ", "%u", *gpu);
    text_format(
        text,
        "      - {entries: %s, gpus: [%s], terms: %u, below: %u, addend: %s}\n",
        scalar(text->arena, evidence->entries), text_string(&gpus),
        evidence->terms, evidence->below,
        evidence->has_addend ? "true" : "false");
  }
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
  text_add(&text, spec->layouts.count ? "layouts:\n" : "");
  FOR_EACH (layout, spec->layouts) {
    text_format(&text, "  - name: %s\n", scalar(arena, (*layout)->name));
    add_key(&text, "row", (*layout)->texts[0]);
    add_key(&text, "column", (*layout)->texts[1]);
  }
  text_add(&text, spec->sums.count ? "sums:\n" : "");
  FOR_EACH (sum, spec->sums)
    add_sum(&text, *sum);
  text_add(&text, "intrinsics:\n");
  bool in_wrappers = false;
  FOR_EACH (entry, spec->entries) {
    text_add(&text, (*entry)->is_wrapper && !in_wrappers ? "wrappers:\n" : "");
    in_wrappers = (*entry)->is_wrapper;
    add_entry(&text, *entry);
  }
  return text.bytes;
}
