// Removes from a header the branches that one compiler never takes.
#ifndef BRANCHES_H
#define BRANCHES_H

#include "out.h"

// Whether `name` is "clang", "clang-N", "nvcc" or "nvrtc".
bool branches_has_toolchain(const char *name);
// Rewrites the file's conditionals for the emission's toolchain.
void branches_keep(Emission *emission, Source *file);

#endif
