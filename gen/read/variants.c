#include "variants.h"

#include <assert.h>

static const Node *axis_value(const Axis *axis, size_t index) {
  return &axis->values
              ->items[axis->values->kind == NODE_MAP ? 2 * index : index];
}

static void check_values(Diagnostics *diagnostics, const Axis *axis) {
  for (size_t i = 0; i < axis->count; i++) {
    node_text(diagnostics, axis_value(axis, i));
    if (axis->values->kind != NODE_MAP)
      continue;
    const Node *fields = node_map(diagnostics, axis_value(axis, i) + 1);
    FOR_KEYS (field, fields)
      node_text(diagnostics, field + 1);
  }
}

bool variants_read(Variants *variants, const Node *node) {
  Diagnostics *diagnostics = variants->diagnostics;
  size_t errors = diagnostics->errors;
  variants->node = node;
  variants->count = 1;
  node = node_map(diagnostics, node);
  FOR_KEYS (key, node) {
    Axis axis = {key, key + 1, key[1].count / (key[1].kind == NODE_MAP ? 2 : 1),
                 0};
    const char *name = key->value.text;
    if (!*name || name[text_word_length(name)])
      diag_error(diagnostics, node_span(key),
                 "the name of an axis is made of letters, digits and '_'");
    if (!axis.count)
      return diag_error(diagnostics, node_span(key),
                        "the axis '%s' needs a list of values, or a map from "
                        "values to their fields",
                        name);
    variants->count *= axis.count;
    if (variants->count > MAX_ENTRY_VARIANTS)
      return diag_error(
          diagnostics, node_span(key),
          "with this axis, the entry is past the limit of %d variants",
          MAX_ENTRY_VARIANTS);
    check_values(diagnostics, &axis);
    PUSH(variants->arena, variants->axes, axis);
  }
  FOR_EACH (axis, variants->axes)
    map_add(variants->arena, &variants->by_name, axis->name->value.text, axis);
  return errors == diagnostics->errors;
}

void variants_choose(Variants *variants, size_t index) {
  for (size_t i = variants->axes.count; i--;) {
    Axis *axis = &variants->axes.items[i];
    axis->chosen = index % axis->count;
    index /= axis->count;
  }
}

const char *variants_label(const Variants *variants) {
  Text label = {.arena = variants->arena};
  FOR_EACH (axis, variants->axes)
    text_item(&label, ", ", "%.64s=%.64s", axis->name->value.text,
              axis_value(axis, axis->chosen)->value.text);
  return label.size ? text_finish(&label) : NULL;
}

static void check_value(Diagnostics *diagnostics, const Axis *axis,
                        const Node *value) {
  for (size_t i = 0; i < axis->count; i++)
    if (text_equal(axis_value(axis, i)->value.text, value->value.text))
      return;
  diag_error(diagnostics, node_span(value), "the axis '%s' has no value '%s'",
             axis->name->value.text, value->value.text);
  Suggestion suggestion = {.word = value->value.text};
  for (size_t i = 0; i < axis->count; i++)
    diag_offer(&suggestion, axis_value(axis, i)->value.text);
  diag_suggest(diagnostics, &suggestion);
}

static bool match_axis(const Variants *variants, const Node *key) {
  Diagnostics *diagnostics = variants->diagnostics;
  const Axis *axis = map_get(&variants->by_name, key->value.text);
  if (!axis) {
    Suggestion suggestion = {.word = key->value.text};
    FOR_EACH (known, variants->axes)
      diag_offer(&suggestion, known->name->value.text);
    diag_error(diagnostics, node_span(key), "the entry has no axis '%s'",
               key->value.text);
    diag_suggest(diagnostics, &suggestion);
    return false;
  }
  bool matched = false;
  Node values = node_list(key + 1);
  FOR_ITEMS (value, &values) {
    matched |= text_equal(axis_value(axis, axis->chosen)->value.text,
                          value->value.text);
    if (!axis->chosen)
      check_value(diagnostics, axis, value);
  }
  return matched;
}

bool variants_match(const Variants *variants, const Node *condition) {
  bool matched = true;
  condition = node_map(variants->diagnostics, condition);
  FOR_KEYS (key, condition)
    matched &= match_axis(variants, key);
  return matched;
}

// `<axis>` or `<axis.field>`.
typedef struct {
  const Axis *axis;  // NULL if the text names none.
  const char *field; // NULL if there is no dot.
  const char *dot, *end;
} Placeholder;

// Reads the text at `open`, a '<'.
static Placeholder read_placeholder(const Variants *variants,
                                    const char *open) {
  size_t name_length = text_word_length(open + 1);
  const char *dot = open + 1 + name_length;
  const char *close = *dot == '.' ? dot + 1 + text_word_length(dot + 1) : dot;
  if (*close != '>')
    return (Placeholder){0};
  return (Placeholder){
      map_get(&variants->by_name,
              arena_string(variants->scratch, open + 1, name_length)),
      close == dot
          ? NULL
          : arena_string(variants->scratch, dot + 1, (size_t)(close - dot - 1)),
      dot, close + 1};
}

static const Node *fields_of(const Variants *variants, const Axis *axis,
                             size_t index) {
  return node_map(variants->diagnostics, axis->values->kind == NODE_MAP
                                             ? axis_value(axis, index) + 1
                                             : NULL);
}

// The placeholder's replacement for one value of its axis; NULL if that value
// lacks the field.
static const Node *replacement_for(const Variants *variants,
                                   Placeholder placeholder, size_t index) {
  return placeholder.field
             ? node_get(fields_of(variants, placeholder.axis, index),
                        placeholder.field)
             : axis_value(placeholder.axis, index);
}

size_t variants_inserted_size(const Variants *variants, const Node *node) {
  size_t size = 0;
  if (!variants->axes.count || node == variants->node)
    return 0;
  for (const char *open = strchr(node->value.text, '<');
       open && size <= TREE_MAX_WEIGHT; open = strchr(open + 1, '<')) {
    Placeholder placeholder = read_placeholder(variants, open);
    for (size_t i = 0; placeholder.axis && i < placeholder.axis->count; i++) {
      const Node *replacement = replacement_for(variants, placeholder, i);
      if (replacement)
        size += strlen(replacement->value.text) *
                (variants->count / placeholder.axis->count);
    }
  }
  FOR_ITEMS (item, node)
    if (size <= TREE_MAX_WEIGHT)
      size += variants_inserted_size(variants, item);
  return size;
}

static void report_no_field(const Variants *variants, const Located *in,
                            Placeholder placeholder) {
  const Axis *axis = placeholder.axis;
  const Node *fields = fields_of(variants, axis, axis->chosen);
  Suggestion suggestion = {.word = placeholder.field};
  FOR_KEYS (key, fields)
    diag_offer(&suggestion, key->value.text);
  diag_error(variants->diagnostics,
             span_part(in, placeholder.dot + 1, strlen(placeholder.field)),
             "the value '%s' of the axis '%s' has no field '%s'",
             axis_value(axis, axis->chosen)->value.text, axis->name->value.text,
             placeholder.field);
  diag_suggest(variants->diagnostics, &suggestion);
}

static void add_piece(Text *text, Located *result, Span origin) {
  Piece *piece = NEW(text->arena, Piece, 1);
  *piece = (Piece){result->is_composed ? result->pieces : NULL,
                   (uint32_t)text->size, origin};
  result->pieces = piece;
  result->is_composed = true;
  text_append(text, origin.in->text + origin.offset, origin.length);
}

static Located substitute(const Variants *variants, const Located *in) {
  Located result = *in;
  Text text = {.arena = variants->arena};
  const char *rest = in->text;
  for (const char *open = strchr(rest, '<'); open;
       open = strchr(open + 1, '<')) {
    Placeholder placeholder = read_placeholder(variants, open);
    if (!placeholder.axis)
      continue;
    const Node *replacement =
        replacement_for(variants, placeholder, placeholder.axis->chosen);
    if (!replacement) {
      assert(placeholder.field);
      report_no_field(variants, in, placeholder);
      continue;
    }
    add_piece(&text, &result, span_part(in, rest, (size_t)(open - rest)));
    add_piece(&text, &result, node_span(replacement));
    rest = placeholder.end;
  }
  if (result.is_composed) {
    add_piece(&text, &result, span_part(in, rest, strlen(rest)));
    result.text = text_finish(&text);
  }
  return result;
}

// `done` has the long texts that were substituted, by their addresses, since an
// alias may repeat one.
static Located substitute_once(const Variants *variants, const Located *in,
                               Map *done) {
  enum { LONG = 100 };
  if (strnlen(in->text, LONG) < LONG)
    return substitute(variants, in);
  Slice key = {(const char *)&in->text, sizeof in->text};
  const Located *known = map_get_in(done, 0, key);
  if (known)
    return *known;
  Located result = substitute(variants, in);
  map_add_in(variants->scratch, done, 0, key,
             arena_copy(variants->scratch, &result, sizeof result));
  return result;
}

static Node apply(const Variants *variants, const Node *node, Map *done) {
  Node result = *node;
  result.value = substitute_once(variants, &node->value, done);
  Node *copy = NULL;
  for (uint32_t i = 0; i < node->count; i++) {
    const Node *original = &node->items[i];
    if (original == variants->node)
      continue;
    Node item = apply(variants, original, done);
    if (item.items == original->items &&
        item.value.text == original->value.text)
      continue;
    if (!copy)
      result.items = copy = memcpy(NEW(variants->arena, Node, node->count),
                                   node->items, node->count * sizeof(Node));
    copy[i] = item;
  }
  return result;
}

const Node *variants_apply(const Variants *variants, const Node *node) {
  if (!variants->axes.count)
    return node;
  Node *result = NEW(variants->arena, Node, 1);
  *result = apply(variants, node, &(Map){0});
  return result;
}
