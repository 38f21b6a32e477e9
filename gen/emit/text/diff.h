// Unified diffs, as `git apply` and `patch -p1` take them.
#ifndef DIFF_H
#define DIFF_H

#include "text.h"

// Adds the change of one file, if there is any. A NULL text stands for a file
// that does not exist.
void diff_file(Text *diff, const char *path, const char *before,
               const char *after);

#endif
