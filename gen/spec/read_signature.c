// An entry's operands and results.
#include "reader.h"

#include "eval.h"

enum { MAX_VALUES = 1024 };

const Field *read_field_name(Reader *reader, const Entry *entry, Span name) {
  Suggestion suggestion = {.word = span_text(reader->arena, name)};
  const Field *field = signature_find(&entry->signature, suggestion.word);
  if (field)
    return field;
  diag_error(reader->diagnostics, name, "'%s' is not an operand or a result",
             suggestion.word);
  for (size_t i = 0; i < entry->signature.field_count; i++)
    diag_offer(&suggestion, entry->signature.fields[i].name);
  diag_suggest(reader->diagnostics, &suggestion);
  return NULL;
}

static bool names_something(const Expr *expr) {
  return expr->op == OP_VARIABLE || op_table[expr->op].form == FORM_WORD ||
         expr_crosses_lanes(expr);
}

bool read_constant(Reader *reader, const Expr *expr, uint64_t *value) {
  if (!expr)
    return false;
  if (expr_find(expr, names_something))
    return diag_error(reader->diagnostics, expr->span,
                      "expected a constant here");
  Evaluation evaluation = {.members = 1};
  Lanes lanes = {0};
  if (!eval_lanes(&evaluation, expr, &lanes))
    return diag_error(reader->diagnostics, evaluation.fault.span, "%s",
                      evaluation.fault.text);
  *value = lanes.bits[0];
  return true;
}

static bool read_number(Reader *reader, const Node *node, Type type,
                        uint64_t *value) {
  Scope scope = {reader->arena, reader->diagnostics, &(Signature){0}, 0, NULL,
                 NULL};
  const Located *text = node_text(reader->diagnostics, node);
  return text &&
         read_constant(reader, parse_expression(&scope, text, type), value);
}

static void read_range(Reader *reader, const Node *range, Field *field) {
  if (range->kind != NODE_LIST || range->count != 2)
    diag_error(
        reader->diagnostics, node_span(range),
        "a range is a list of its least and greatest value, such as [0, 255]");
  else if (read_number(reader, &range->items[0], field->type, &field->least) &&
           read_number(reader, &range->items[1], field->type,
                       &field->greatest) &&
           type_less(field->type, field->greatest, field->least))
    diag_error(reader->diagnostics, node_span(range),
               "this range is empty: as %s, it is %s", type_names[field->type],
               field_limit_text(reader->arena, field));
}

static void read_values(Reader *reader, const Node *node, Field *field) {
  Node values = node_list(node);
  if (!values.count || values.count > MAX_VALUES) {
    diag_error(reader->diagnostics, node_span(node),
               "'values' is a list of 1 to %d values", MAX_VALUES);
    return;
  }
  FOR_ITEMS (item, &values) {
    uint64_t value;
    if (!read_number(reader, item, field->type, &value))
      continue;
    if (!field->values.count || type_less(field->type, value, field->least))
      field->least = value;
    if (!field->values.count || type_less(field->type, field->greatest, value))
      field->greatest = value;
    PUSH(reader->arena, field->values, value);
  }
}

static void read_limits(Reader *reader, const Node *node, Field *field) {
  const Node *range = node_get(node, "range"),
             *values = node_get(node, "values");
  field->limited = range || values;
  if (range && values)
    diag_error(reader->diagnostics, node_span(values),
               "'%s' has both 'range' and 'values'; keep one", field->name);
  else if ((field->limited || field->immediate) && type_is_float(field->type))
    diag_error(reader->diagnostics, node_span(node),
               "a float cannot be an immediate, or have a range or values");
  else if (range)
    read_range(reader, range, field);
  else if (values)
    read_values(reader, values, field);
}

static void read_operand(Reader *reader, const Node *node, Field *field) {
  static const char *const roles[] = {"members", NULL};
  Diagnostics *diagnostics = reader->diagnostics;
  field->immediate = node_flag(diagnostics, node_get(node, "immediate"));
  field->uniform =
      node_flag(diagnostics, node_get(node, "uniform")) || field->immediate;
  field->register_only = node_flag(diagnostics, node_get(node, "register"));
  field->is_mask =
      node_choice(diagnostics, node_get(node, "role"), roles, "role", -1) == 0;
  if (field->is_mask && field->type != TYPE_U32)
    diag_error(diagnostics, node_span(node), "a member mask is u32, not %s",
               type_names[field->type]);
  if (field->immediate && field->register_only)
    diag_error(diagnostics, node_span(node),
               "'%s' cannot be both an immediate and a register", field->name);
  read_limits(reader, node, field);
}

static void read_field(Reader *reader, const Node *key, bool is_operand,
                       Entry *entry) {
  static const char *const operand_keys[] = {"type",     "immediate", "range",
                                             "values",   "role",      "uniform",
                                             "register", NULL};
  static const char *const result_keys[] = {"type", NULL};
  Diagnostics *diagnostics = reader->diagnostics;
  Signature *signature = &entry->signature;
  Field field = {.name = key->value.text, .place = &key->value};
  if (parse_check_name(diagnostics, node_span(key), field.name) &&
      parse_is_reserved(field.name))
    diag_error(diagnostics, node_span(key),
               "'%s' is a word of the expression language; choose another name",
               field.name);
  if (signature_find(signature, field.name))
    diag_error(diagnostics, node_span(key),
               "the entry has two operands or results named '%s'", field.name);

  const Node *node = key + 1, *type = node;
  if (node->kind == NODE_MAP) {
    const char *owner =
        arena_format(reader->arena, "%s '%.128s'",
                     is_operand ? "operand" : "result", field.name);
    node_keys(diagnostics, node, is_operand ? operand_keys : result_keys,
              owner);
    type = node_need(diagnostics, node, "type", owner);
  }
  field.type =
      (Type)node_choice(diagnostics, type, type_names, "type", TYPE_U32);
  field.least = type_least(field.type);
  field.greatest = type_greatest(field.type);
  if (type && !entry->is_wrapper && type_bits(field.type) == 8)
    diag_error(diagnostics, node_span(type),
               "inline PTX has no 8-bit operands; use 16 bits or more");
  if (is_operand)
    read_operand(reader, node, &field);
  if (field.is_mask && signature_mask(signature))
    diag_error(diagnostics, node_span(key),
               "the entry has a member mask already");
  signature->fields[signature->field_count++] = field;
  signature->operand_count += is_operand;
}

bool read_signature(Reader *reader, const Node *node, Entry *entry) {
  size_t errors = reader->diagnostics->errors;
  const Node *operands =
      node_map(reader->diagnostics, node_get(node, "operands"));
  const Node *results =
      node_map(reader->diagnostics, node_get(node, "results"));
  size_t count = (operands->count + results->count) / 2;
  if (count > MAX_FIELDS)
    return diag_error(reader->diagnostics, span_of(entry->place),
                      "the entry is past the limit of %d operands and results",
                      MAX_FIELDS);
  entry->signature.fields = NEW(reader->arena, Field, count);
  FOR_KEYS (key, operands)
    read_field(reader, key, true, entry);
  FOR_KEYS (key, results)
    read_field(reader, key, false, entry);
  return errors == reader->diagnostics->errors;
}
