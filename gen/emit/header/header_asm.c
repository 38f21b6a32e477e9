// An intrinsic as a statement of inline assembly.
#include "header.h"

#include "assembly.h"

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
  Assembly assembly = assembly_of(arena, entry, DIALECT_C);
  Text outputs = {.arena = arena}, inputs = {.arena = arena};
  FOR_EACH (operand, assembly.operands) {
    const Field *field = operand->field;
    text_item(field->is_output ? &outputs : &inputs, ", ", "\"%s\"(%s%s)",
              operand->constraint,
              field->type == TYPE_PRED && !field->is_output ? "(unsigned)" : "",
              names[signature_slot(&entry->signature, field)]);
  }
  bool clobbers = assembly.clobbers_memory;
  out_code(out, "WARP_DETAIL_%sASM(\"%s\" :%s%s%s%s%s%s);",
           assembly_is_volatile(entry->effects) ? "VOLATILE_" : "",
           asm_text(arena, assembly_text(arena, &assembly)),
           outputs.size ? " " : "", text_string(&outputs),
           inputs.size || clobbers ? " :" : "", inputs.size ? " " : "",
           text_string(&inputs), clobbers ? " : \"memory\"" : "");
}
