// How the IR builders spell an entry, and the part of them that builds a body.
#ifndef IR_H
#define IR_H

#include "out.h"

// "warp_build_name(struct warp_ir_builder *builder, ...)".
const char *ir_prototype(Out *out, const Entry *entry);
// Statements that build the body and return what it gives.
void ir_body(Out *out, const Entry *entry, const Body *body);

#endif
