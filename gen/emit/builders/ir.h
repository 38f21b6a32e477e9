// How the IR builders spell an entry, and the part of them that builds a body.
#ifndef IR_H
#define IR_H

#include "out.h"

// Adds ir/.
void emit_ir(Emission *emission);

// "warp_build_name(struct warp_ir_builder *builder, ...)".
const char *ir_prototype(Out *out, const Entry *entry);
// "U32", as the macros of runtime/ir/warp_ir.c take it.
const char *ir_type_word(Out *out, Type type);
// Prints "(operands) -> results", with `lead` and a space before each line.
void ir_signature_lines(Out *out, const char *lead, const char *signature);
// A call of the entry's builder, with an argument for each operand.
const char *ir_call(Out *out, const Entry *entry, const char *const *arguments);
// Statements that build the body and return what it gives. A body with a callee
// needs `start_`, to which it goes back if the callee fails.
void ir_body(Out *out, const Entry *entry, const Body *source);

#endif
