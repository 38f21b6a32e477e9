#include "command.h"

#include <stdio.h>

static void add_member(Text *text, const char *name, const char *value) {
  text_format(text, ", \"%s\": ", name);
  text_quote(text, value);
}

static void add_fields(Text *text, const char *name, const Field *first,
                       size_t count) {
  text_format(text, ", \"%s\": [", name);
  for (const Field *field = first; field < first + count; field++)
    text_format(text, "%s{\"name\": \"%s\", \"type\": \"%s\"%s}",
                field == first ? "" : ", ", field->name,
                type_names[field->type],
                field->immediate ? ", \"immediate\": true" : "");
  text_add(text, "]");
}

static const char *json_object(Arena *arena, const Entry *entry) {
  const Signature *signature = &entry->signature;
  Text text = {.arena = arena};
  text_format(&text, "{\"name\": \"%s\"", entry->name);
  add_member(&text, "kind", entry->is_wrapper ? "wrapper" : "intrinsic");
  add_member(&text, "summary", entry->summary);
  add_member(&text, "needs", availability_text(arena, entry->availability));
  add_member(&text, "effects", effects_names[entry->effects]);
  if (!entry->is_wrapper)
    add_member(&text, "ptx", entry_template(arena, entry));
  add_fields(&text, "operands", signature->fields, signature->operand_count);
  add_fields(&text, "results", signature->fields + signature->operand_count,
             signature_result_count(signature));
  for (BindingKind kind = BINDING_LLVM; kind != BINDING_KINDS; kind++)
    if (entry->bindings[kind])
      add_member(&text, binding_names[kind], entry->bindings[kind]->text);
  text_add(&text, "}");
  return text.bytes;
}

static Status list(const Invocation *invocation) {
  Spec *spec = cli_load(invocation, 0);
  unsigned ptx;
  if (!spec || !cli_narrow(invocation, spec, &ptx))
    return spec ? STATUS_USAGE : STATUS_FAULT;
  bool json = cli_option(invocation, "--json");
  int width = 0;
  FOR_EACH (entry, spec->entries)
    width = (int)strlen((*entry)->name) > width ? (int)strlen((*entry)->name)
                                                : width;
  fputs(json ? "[" : "", stdout);
  FOR_EACH (entry, spec->entries) {
    Arena arena = {0};
    if (json)
      printf("%s\n  %s", entry == spec->entries.items ? "" : ",",
             json_object(&arena, *entry));
    else
      printf("%-*s  %s%s%s\n", width, (*entry)->name,
             availability_text(&arena, (*entry)->availability),
             *(*entry)->summary ? "  " : "", (*entry)->summary);
    arena_free(&arena);
  }
  fputs(json ? "\n]\n" : "", stdout);
  return STATUS_OK;
}

const Command command_list = {
    .name = "list",
    .usage = "[SPEC...]",
    .summary = "Print one line for each entry, with its variants expanded",
    .most_words = SIZE_MAX,
    .flags = (const Flag[]){FLAG_CATALOG,
                            FLAG_TARGET,
                            FLAG_PTX,
                            {"--json", NULL, "print an array of objects"},
                            {0}},
    .run = list,
};
