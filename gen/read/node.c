#include "node.h"

#include <strings.h>

Span node_span(const Node *node) { return span_of(&node->value); }

const Node *node_need(Diagnostics *diagnostics, const Node *map,
                      const char *key, const char *owner) {
  const Node *value = node_get(map, key);
  if (!value && map)
    diag_error(diagnostics, node_span(map), "%s needs the key '%s'", owner,
               key);
  return value;
}

static bool is_empty(const Node *node) {
  return !node || (node->plain &&
                   (!*node->value.text || text_equal(node->value.text, "~") ||
                    text_equal(node->value.text, "null")));
}

const Node *node_map(Diagnostics *diagnostics, const Node *node) {
  static const Node empty = {.kind = NODE_MAP};
  if (!is_empty(node) && node->kind != NODE_MAP)
    diag_error(diagnostics, node_span(node),
               "expected a map of 'key: value' here, not %s",
               node->kind == NODE_LIST ? "a list" : "text");
  return node && node->kind == NODE_MAP ? node : &empty;
}

bool node_keys(Diagnostics *diagnostics, const Node *node,
               const char *const *keys, const char *owner) {
  if (!node)
    return false;
  if (node->kind != NODE_MAP)
    return diag_error(diagnostics, node_span(node),
                      "%s must be a map, with keys such as '%s'", owner,
                      keys[0]);
  FOR_KEYS (key, node) {
    const char *const *known = keys, *name = key->value.text;
    while (*known && !text_equal(*known, name))
      known++;
    if (*known)
      continue;
    diag_error(diagnostics, node_span(key), "unknown key '%s' in %s", name,
               owner);
    if (strstr(name, NO_BREAK_SPACE))
      diag_note(diagnostics, "it holds a no-break space");
    else if (is_empty(key + 1) && key[1].value.line == node->value.line &&
             key != node->items)
      diag_note(diagnostics, "inside {...}, a comma ends a value, and a colon "
                             "needs a space after it; put the value in quotes");
    diag_choices(diagnostics, name, keys);
  }
  return true;
}

Node node_list(const Node *node) {
  if (is_empty(node))
    return (Node){.kind = NODE_LIST};
  return node->kind == NODE_LIST
             ? *node
             : (Node){.kind = NODE_LIST, .items = node, .count = 1};
}

const Located *node_text(Diagnostics *diagnostics, const Node *node) {
  if (!node || node->kind == NODE_SCALAR)
    return node ? &node->value : NULL;
  diag_error(diagnostics, node_span(node),
             "expected text here, but YAML takes this for a %s",
             node->kind == NODE_LIST ? "list" : "map");
  diag_note(diagnostics, "if it is one value, put it in quotes");
  return NULL;
}

bool node_number(Diagnostics *diagnostics, const Node *node, uint64_t *number) {
  const Located *text = node_text(diagnostics, node);
  return text && (text_to_number(text->text, number) ||
                  diag_error(diagnostics, span_of(text),
                             "'%s' is not a whole number", text->text));
}

int node_choice(Diagnostics *diagnostics, const Node *node,
                const char *const *names, const char *what, int otherwise) {
  const Located *text = node_text(diagnostics, node);
  if (!text)
    return otherwise;
  for (int i = 0; names[i]; i++)
    if (text_equal(names[i], text->text))
      return i;
  diag_error(diagnostics, span_of(text), "unknown %s '%s'", what, text->text);
  diag_choices(diagnostics, text->text, names);
  return otherwise;
}

bool node_flag(Diagnostics *diagnostics, const Node *node) {
  static const char *const words[] = {"false", "true", "no",
                                      "yes",   "off",  "on"};
  const Located *text = node_text(diagnostics, node);
  for (size_t i = 0; text && i < COUNT_OF(words); i++)
    if (strcasecmp(words[i], text->text) == 0)
      return i % 2;
  return text && diag_error(diagnostics, span_of(text),
                            "expected true or false, not '%s'", text->text);
}

bool node_format(Diagnostics *diagnostics, const Node *root,
                 const char *owner) {
  if (root->kind != NODE_MAP)
    return diag_error(diagnostics, node_span(root),
                      "%s must be a map that starts with 'format: 1'", owner);
  const Located *format =
      node_text(diagnostics, node_need(diagnostics, root, "format", owner));
  return format &&
         (text_equal(format->text, "1") ||
          diag_error(diagnostics, span_of(format),
                     "this is %s in format '%s'; this warpgen reads format 1",
                     owner, format->text));
}
