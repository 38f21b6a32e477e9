#include "entry.h"

const char *const effects_names[] = {"pure", "volatile", "convergent",
                                     "barrier", NULL};
const char *const binding_names[] = {"llvm", "nvvm", "clang",
                                     "cuda", "mlir", NULL};

const char *entry_instruction(Arena *arena, const Entry *entry, Speller *spell,
                              const void *context) {
  Text text = {.arena = arena};
  FOR_EACH (part, entry->ptx.parts) {
    text_add(&text, part->text);
    if (part->field)
      spell(&text, context, part->field);
  }
  return text_string(&text);
}

static void spell_name(Text *text, const void *context, const Field *field) {
  (void)context;
  text_add(text, "$");
  text_add(text, field->name);
}

const char *entry_template(Arena *arena, const Entry *entry) {
  return entry_instruction(arena, entry, spell_name, NULL);
}

const char *entry_statement(Arena *arena, const Entry *entry,
                            const char *instruction) {
  return arena_format(arena, entry->ptx.is_sequence ? "{ %s; }" : "%s;",
                      instruction);
}

bool entry_reads_memory(const Entry *entry) { return entry->reads_memory; }

bool entry_writes_memory(const Entry *entry) { return entry->writes_memory; }

size_t entry_asm_index(const Entry *entry, const Field *field) {
  const Signature *signature = &entry->signature;
  size_t slot = signature_slot(signature, field);
  return field->is_output ? slot - signature->operand_count
                          : slot + signature_result_count(signature);
}

static void spell_number(Text *text, const void *entry, const Field *field) {
  text_format(text, "$%zu", entry_asm_index(entry, field));
}

const char *entry_numbered_template(Arena *arena, const Entry *entry) {
  return entry_instruction(arena, entry, spell_number, entry);
}

const char *entry_signature_text(Arena *arena, const Entry *entry) {
  Text operands = {.arena = arena}, results = {.arena = arena};
  FOR_OPERANDS (operand, entry->signature)
    text_item(&operands, ", ", "%s: %s%s", operand->name,
              operand->immediate ? "immediate " : "",
              type_names[operand->type]);
  FOR_RESULTS (result, entry->signature)
    text_item(&results, ", ", "%s: %s", result->name, type_names[result->type]);
  return arena_format(arena, "(%s) -> (%s)", text_string(&operands),
                      text_string(&results));
}

const Body *entry_body_for(const Entry *entry, const Target *target,
                           unsigned ptx) {
  FOR_EACH (body, entry->bodies)
    if (availability_allows(body->availability, target, ptx))
      return body;
  return NULL;
}
