// How the device header spells an entry, for the outputs that refer to it.
#ifndef HEADER_H
#define HEADER_H

#include "out.h"

const char *header_result_type(Out *out, const Entry *entry);
// "unsigned warp_name(unsigned mask)".
const char *header_prototype(Out *out, const Entry *entry);
// Calls a C binding. `names` spells each field, and the results are declared.
void header_bound_call(Out *out, const Entry *entry, const Binding *binding,
                       const char *const *names);

#endif
