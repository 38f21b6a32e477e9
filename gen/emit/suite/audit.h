// The lit suite that tests a toolchain's own functions against the entries
// that are bound to them.
#ifndef AUDIT_H
#define AUDIT_H

#include "out.h"

// Adds tests/. Returns how many tests it has.
size_t audit_emit(Emission *emission);

#endif
