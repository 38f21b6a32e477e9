// How the device header spells an entry, and its definitions.
#ifndef HEADER_H
#define HEADER_H

#include "out.h"

// Adds include/.
void emit_header(Emission *emission);

const char *header_result_type(Out *out, const Entry *entry);
// "unsigned warp_name(unsigned mask)".
const char *header_prototype(Out *out, const Entry *entry);
// Defines the entry's generic form.
void header_generic(Out *out, const Entry *entry);
// The entry's `cuda` binding, if warp_cuda.h can define it: not if it has a
// literal argument, or both an immediate and a result by address.
const Binding *header_cuda_binding(const Entry *entry);
// Adds include/warp_cuda.h.
void header_cuda_names(Emission *emission);
// Each prints a function's statements, or the whole of a macro. An intrinsic
// without `builtin` is inline PTX.
void header_define_intrinsic(Out *out, const Entry *entry,
                             const Binding *builtin);
void header_define_wrapper(Out *out, const Entry *entry, const Body *body);

// In these, `names` spells each field. A predicate result is an integer.
void header_inline_ptx(Out *out, const Entry *entry, const char *const *names);
// Returns a call of a C binding, and declares the results that come back by
// address.
const char *header_call(Out *out, const Entry *entry, const Binding *binding,
                        const char *const *names);

#endif
