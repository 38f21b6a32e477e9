// An entry's known values.
#include "reader.h"

static Expr *read_value(Reader *reader, const Entry *entry, const Node *node,
                        Type type, size_t known_fields) {
  Scope scope = reader_scope(reader, entry, known_fields);
  const Located *text = node_text(reader->diagnostics, node);
  return text ? parse_expression(&scope, text, type) : NULL;
}

// An operand's value may use the operands before it, and a result's all of
// them.
static void read_values(Reader *reader, const Entry *entry, const Node *node,
                        bool results, Example *example) {
  const Signature *signature = &entry->signature;
  node = node_map(reader->diagnostics, node);
  FOR_KEYS (key, node) {
    const Field *field = read_field_name(reader, entry, node_span(key));
    if (!field) {
      if (!*key[1].value.text)
        diag_note(
            reader->diagnostics,
            "inside {...}, a comma ends a value; put the value in quotes");
      continue;
    }
    size_t slot = signature_slot(signature, field);
    if (signature_is_result(signature, field) != results)
      diag_error(reader->diagnostics, node_span(key), "'%s' belongs under '%s'",
                 field->name, results ? "given" : "expect");
    else
      example->values[slot] =
          read_value(reader, entry, key + 1, field->type,
                     results ? signature->operand_count : slot);
  }
}

static void read_example(Reader *reader, const Node *node, Entry *entry) {
  Diagnostics *diagnostics = reader->diagnostics;
  size_t errors = diagnostics->errors;
  Example example = {
      node, NEW(reader->arena, Expr *, entry->signature.field_count),
      read_value(reader, entry, node_get(node, "lanes"), TYPE_PRED, 0),
      read_prose(reader, node_get(node, "source"), true)};
  read_values(reader, entry, node_get(node, "given"), false, &example);
  read_values(reader, entry, node_get(node, "expect"), true, &example);
  if (errors != diagnostics->errors)
    return;
  FOR_OPERANDS (operand, entry->signature)
    if (!operand->is_mask &&
        !example.values[signature_slot(&entry->signature, operand)])
      diag_error(diagnostics, node_span(node),
                 "the example gives no value for '%s'", operand->name);
  PUSH(reader->arena, entry->examples, example);
}

void read_examples(Reader *reader, const Node *node, const Variants *variants,
                   Entry *entry, bool *used) {
  static const char *const keys[] = {"given", "expect", "when",
                                     "lanes", "source", NULL};
  Node examples = node_list(node_get(node, "examples"));
  FOR_ITEMS (example, &examples) {
    if (!node_keys(reader->diagnostics, example, keys, "an example") ||
        !variants_match(variants, node_get(example, "when")))
      continue;
    used[example - examples.items] = true;
    read_example(reader, example, entry);
  }
}
