// An entry's operands and results.
#include "reader.h"

enum { MAX_VALUES = 1024 };

typedef VECTOR(Field) Fields;

size_t read_field_name(Reader *reader, const Entry *entry, Span name,
                       bool with_memory, const Field **first) {
  const Signature *signature = &entry->signature;
  Suggestion suggestion = {.word = span_text(reader->scratch, name)};
  size_t count = signature_find_all(signature, suggestion.word, first);
  if (count && (with_memory ||
                signature_slot(signature, *first) < signature->field_count))
    return count;
  diag_error(reader->diagnostics, name, "'%s' is not an operand or a result",
             suggestion.word);
  for (size_t i = 0; i < signature->field_count; i++)
    diag_offer(&suggestion, signature->fields[i].array
                                ? signature->fields[i].array
                                : signature->fields[i].name);
  diag_suggest(reader->diagnostics, &suggestion);
  return 0;
}

static bool read_number(Reader *reader, const Node *node, Type type,
                        uint64_t *value) {
  Scope scope = {.arena = reader->scratch,
                 .scratch = reader->scratch,
                 .diagnostics = reader->diagnostics,
                 .signature = &(Signature){0},
                 .repeats = &reader->library->repeats};
  const Located *text = node_text(reader->diagnostics, node);
  return text &&
         parse_constant(reader->diagnostics,
                        parse_expression(&scope, text, type), NULL, value);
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

static void read_pointer(Reader *reader, const Node *key, Entry *entry,
                         Field *field) {
  static const char *const spaces[] = {"generic", "shared", NULL};
  Diagnostics *diagnostics = reader->diagnostics;
  const Node *node = key + 1, *size = node_get(node, "bytes"),
             *space = node_get(node, "space");
  uint64_t bytes = 0;
  if (field->type != TYPE_POINTER) {
    if (size || space)
      diag_error(diagnostics, node_span(size ? size : space),
                 "only a pointer has 'bytes' and 'space'");
    return;
  }
  field->space =
      (Space)node_choice(diagnostics, space, spaces, "space", SPACE_GENERIC);
  field->register_only = true;
  if (field->is_output || entry->is_wrapper || node_get(node, "count") ||
      field->uniform || field->limited || entry->signature.memory_words)
    diag_error(diagnostics, node_span(key),
               "a pointer is a plain operand of an intrinsic, which may have "
               "only one");
  else if (!node_number(diagnostics, size, &bytes) || bytes < 4 ||
           bytes / 4 > MAX_POINTEE_WORDS || (bytes & (bytes - 1)))
    diag_error(diagnostics, node_span(size ? size : key),
               "a pointer needs 'bytes', the size and alignment of what it "
               "points at: 4, 8, 16, 32 or 64");
  else
    field->bytes = (unsigned)bytes;
  entry->signature.memory_words += field->bytes / 4;
}

// Adds the field, or with a count, that many elements.
static void add_fields(Reader *reader, Fields *fields, Field field,
                       size_t count) {
  Signature so_far = {.fields = fields->items, .field_count = fields->count};
  const Field *namesake;
  bool repeated = signature_find_all(&so_far, field.name, &namesake);
  field.array = count ? field.name : NULL;
  for (size_t i = 0; i < count || !i; i++) {
    field.name = count ? arena_format(reader->arena, "%s%zu", field.array, i)
                       : field.name;
    repeated |= signature_find_all(&so_far, field.name, &namesake) != 0;
    PUSH(reader->arena, *fields, field);
  }
  if (repeated)
    diag_error(reader->diagnostics, span_of(namesake->place),
               "the name '%s' is used twice among the entry's operands, "
               "results and memory",
               namesake->array ? namesake->array : namesake->name);
}

static void read_field(Reader *reader, const Node *key, bool is_operand,
                       Entry *entry, Fields *fields) {
  static const char *const operand_keys[] = {
      "type",     "immediate", "range", "values", "role",  "uniform",
      "register", "count",     "holds", "space",  "bytes", NULL};
  static const char *const result_keys[] = {"type", "count", "holds", NULL};
  static const char *const packings[] = {"f16x2", "bf16x2", "nothing", NULL};
  Diagnostics *diagnostics = reader->diagnostics;
  Field field = {
      .name = key->value.text, .place = &key->value, .is_output = !is_operand};
  if (parse_check_name(diagnostics, node_span(key), field.name) &&
      parse_is_reserved(field.name))
    diag_error(diagnostics, node_span(key),
               "'%s' is a word of the expression language; choose another name",
               field.name);

  const Node *node = key + 1, *type = node;
  if (node->kind == NODE_MAP) {
    const char *owner =
        arena_format(reader->scratch, "%s '%s'",
                     is_operand ? "operand" : "result", field.name);
    node_keys(diagnostics, node, is_operand ? operand_keys : result_keys,
              owner);
    type = node_need(diagnostics, node, "type", owner);
  }
  field.type =
      (Type)node_choice(diagnostics, type, type_names, "type", TYPE_U32);
  field.least = type_least(field.type);
  field.greatest = type_greatest(field.type);
  field.holds = (Holds)node_choice(diagnostics, node_get(node, "holds"),
                                   packings, "packing", HOLDS_NOTHING);
  if (field.holds != HOLDS_NOTHING && field.type != TYPE_U32)
    diag_error(diagnostics, node_span(node), "only a u32 can hold %s",
               packings[field.holds]);
  if (type && !entry->is_wrapper && type_bits(field.type) == 8)
    diag_error(diagnostics, node_span(type),
               "inline PTX has no 8-bit operands; use 16 bits or more");
  if (is_operand)
    read_operand(reader, node, &field);
  read_pointer(reader, key, entry, &field);

  uint64_t count = 0;
  if (node_number(diagnostics, node_get(node, "count"), &count) &&
      (!count || count > MAX_FIELDS))
    count = diag_error(diagnostics, node_span(node_get(node, "count")),
                       "a count is from 1 to the limit of %d", MAX_FIELDS);
  if (field.is_mask && (count || signature_mask(&entry->signature)))
    diag_error(diagnostics, node_span(key),
               "an entry has only one member mask");
  field.register_only |= count && !field.immediate;
  add_fields(reader, fields, field, count);
  entry->signature.fields = fields->items;
  entry->signature.field_count = fields->count;
  if (is_operand)
    entry->signature.operand_count = fields->count;
}

bool read_signature(Reader *reader, const Node *node, Entry *entry) {
  size_t errors = reader->diagnostics->errors;
  const Node *maps[] = {
      node_map(reader->diagnostics, node_get(node, "operands")),
      node_map(reader->diagnostics, node_get(node, "results"))};
  size_t names = (maps[0]->count + maps[1]->count) / 2;
  Fields fields = {0};
  RESERVE(reader->arena, fields, names < MAX_FIELDS ? names : MAX_FIELDS);
  entry->signature.fields = fields.items;
  for (size_t i = 0; i < COUNT_OF(maps); i++) {
    FOR_KEYS (key, maps[i]) {
      read_field(reader, key, i == 0, entry, &fields);
      if (fields.count > MAX_FIELDS)
        return diag_error(
            reader->diagnostics, span_of(entry->place),
            "the entry is past the limit of %d operands and results",
            MAX_FIELDS);
    }
  }
  Field word = {.place = entry->place,
                .type = TYPE_U32,
                .holds = HOLDS_NOTHING,
                .greatest = UINT32_MAX};
  for (size_t after = 0; entry->signature.memory_words && after < 2; after++) {
    word.name = after ? "stored" : "memory";
    word.is_output = after;
    add_fields(reader, &fields, word, entry->signature.memory_words);
    entry->signature.fields = fields.items;
  }
  return errors == reader->diagnostics->errors;
}
