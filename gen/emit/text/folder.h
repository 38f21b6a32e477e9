// Brings an output folder up to date with a set of files.
//
// A manifest in the folder lists what was written, so that only stale generated
// files are removed. A file that has not changed is not touched. One that has
// neither a line in the manifest nor warpgen's banner is never replaced.
#ifndef FOLDER_H
#define FOLDER_H

#include "file.h"

// Reports any failure. No file is replaced until all are written, and if a run
// is interrupted, the next one repairs the folder.
bool folder_write(Arena *arena, const char *folder, Sources files);
// Writes files by their full paths, with no manifest. None is replaced until
// all are written.
bool folder_replace(Arena *arena, Sources files);
// Reports each file that writing would change.
bool folder_check(Arena *arena, const char *folder, Sources files);

#endif
