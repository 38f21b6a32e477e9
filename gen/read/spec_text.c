// Writes the model back as a spec, with its variants expanded.
#include "library.h"
#include "node.h"

static void add_scalar(Text *text, const char *scalar) {
  scalar = text_trimmed(text->arena, scalar);
  if (*scalar && !scalar[text_word_length(scalar)])
    text_add(text, scalar);
  else
    text_quote(text, scalar);
}

static void add_node(Text *text, const Node *node) {
  if (node->kind == NODE_SCALAR) {
    add_scalar(text, node->value.text);
    return;
  }
  text_add(text, node->kind == NODE_MAP ? "{" : "[");
  for (uint32_t i = 0; i < node->count; i++) {
    text_add(text, !i ? "" : node->kind == NODE_MAP && i % 2 ? ": " : ", ");
    add_node(text, &node->items[i]);
  }
  text_add(text, node->kind == NODE_MAP ? "}" : "]");
}

// Copies those of `keys` that the map has. The first gets `first_lead`.
static void add_keys(Text *text, const Node *map, const char *const *keys,
                     const char *first_lead, const char *lead) {
  for (; *keys; keys++) {
    const Node *value = node_get(map, *keys);
    if (!node_list(value).count)
      continue;
    text_format(text, "%s%s: ", first_lead, *keys);
    add_node(text, value);
    text_add(text, "\n");
    first_lead = lead;
  }
}

static void add_entry(Text *text, const Entry *entry) {
  static const char *const keys[] = {"name",      "aligned", "operands",
                                     "results",   "ptx",     "lanes",
                                     "semantics", "ensures", NULL};
  static const char *const example_keys[] = {"given", "lanes", "expect", NULL};
  add_keys(text, entry->node, keys, "  - ", "    ");
  text_add(text, entry->is_wrapper ? "    body:\n" : "");
  FOR_EACH (body, entry->bodies) {
    text_add(text, "      - ");
    add_scalar(text, body->text->text);
    text_add(text, "\n");
  }
  text_add(text, entry->examples.count ? "    examples:\n" : "");
  FOR_EACH (example, entry->examples)
    add_keys(text, example->node, example_keys, "      - ", "        ");
}

const char *spec_text(Arena *arena, const Spec *spec) {
  Text text = {.arena = arena};
  text_add(&text, "format: 1\ntitle: The entries under test\nintrinsics:\n");
  bool in_wrappers = false;
  FOR_EACH (entry, spec->entries) {
    text_add(&text, (*entry)->is_wrapper && !in_wrappers ? "wrappers:\n" : "");
    in_wrappers = (*entry)->is_wrapper;
    add_entry(&text, *entry);
  }
  return text.bytes;
}
