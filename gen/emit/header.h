// How the device header spells an entry, for the outputs that refer to it.
#ifndef HEADER_H
#define HEADER_H

#include "out.h"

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
// Calls a C binding. `names` spells each field, and the results are declared.
void header_bound_call(Out *out, const Entry *entry, const Binding *binding,
                       const char *const *names);

#endif
