// An intrinsic as a statement of inline assembly.
#include "header.h"

// C has no constraint for a predicate, so one is copied from or to a word.
static bool needs_copy(const Field *field) {
  return field->type == TYPE_PRED && !field->immediate;
}

// A pointer in C is a generic address.
static bool needs_conversion(const Field *field) {
  return field->type == TYPE_POINTER && field->space == SPACE_SHARED;
}

static void spell_operand(Text *text, const Entry *entry, const Field *field) {
  text_format(text,
              needs_copy(field)         ? "pred%zu"
              : needs_conversion(field) ? "shared%zu"
                                        : "$%zu",
              entry_asm_index(entry, field));
}

// Escapes the instruction's own '%', and gives operands theirs. nvcc takes a
// brace as it is, and so does clang for NVPTX.
static const char *asm_text(Arena *arena, const char *ptx) {
  Text text = {.arena = arena};
  for (; *ptx; ptx++)
    text_append(&text, *ptx == '%' || *ptx == '$' ? "%%" : ptx,
                *ptx == '%' ? 2 : 1);
  return text_string(&text);
}

void header_inline_ptx(Out *out, const Entry *entry, const char *const *names) {
  Arena *arena = &out->scratch;
  Text outputs = {.arena = arena}, inputs = {.arena = arena},
       before = {.arena = arena}, after = {.arena = arena};
  for (size_t slot = 0; slot < entry->signature.field_count; slot++) {
    const Field *field = &entry->signature.fields[slot];
    const char *name = names[slot];
    size_t index = entry_asm_index(entry, field);
    bool is_pred = field->type == TYPE_PRED;
    char letter =
        (char)(field->immediate
                   ? 'n'
                   : lower_constraint(is_pred ? TYPE_U32 : field->type));
    if (needs_copy(field))
      text_format(&before, ".reg .pred pred%zu; ", index);
    if (needs_conversion(field))
      text_format(&before,
                  ".reg .b64 shared%zu; cvta.to.shared.u64 shared%zu, %%%zu; ",
                  index, index, index);
    if (slot < entry->signature.operand_count) {
      text_item(&inputs, ", ", "\"%c\"(%s%s)", letter,
                is_pred ? "(unsigned)" : "", name);
      if (needs_copy(field))
        text_format(&before, "setp.ne.u32 pred%zu, %%%zu, 0; ", index, index);
      continue;
    }

    text_item(&outputs, ", ", "\"=%c\"(%s)", letter, name);
    if (is_pred)
      text_format(&after, "selp.u32 %%%zu, 1, 0, pred%zu; ", index, index);
  }
  const char *ptx = asm_text(
      arena, entry_statement(arena, entry,
                             entry_instruction(arena, entry, spell_operand)));
  if (before.size)
    ptx = arena_format(arena, "{ %s%s %s}", before.bytes, ptx,
                       text_string(&after));
  bool barrier =
      entry->effects == EFFECTS_BARRIER || entry->signature.memory_words;
  out_code(out, "WARP_DETAIL_%sASM(\"%s\" :%s%s%s%s%s%s);",
           entry->effects == EFFECTS_PURE ? "" : "VOLATILE_", ptx,
           outputs.size ? " " : "", text_string(&outputs),
           inputs.size || barrier ? " :" : "", inputs.size ? " " : "",
           text_string(&inputs), barrier ? " : \"memory\"" : "");
}
