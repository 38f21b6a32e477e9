// Maps lines of PTX to lines of its source, as `.file` and `.loc` give them.
#ifndef SIM_SOURCE_H
#define SIM_SOURCE_H

#include "map.h"
#include "ptx_lexer.h"

typedef struct {
  uint32_t file, line, column;
} SimSourcePlace;

// It holds from its line of PTX up to that of the next.
typedef struct {
  uint32_t ptx_line;
  SimSourcePlace own;
  SimSourcePlace outermost; // The call that it was inlined at, or else `own`.
} SimLocation;

typedef struct {
  SimLocation *locations;
  size_t count;
  Map files; // From a file's number, as the scope of an empty key, to its path.
} SimSources;

// Each parses the rest of its directive.
void sim_source_read_file(Arena *arena, SimSources *sources, PtxLexer *lexer);
void sim_source_read_location(Arena *arena, SimSources *sources,
                              PtxLexer *lexer);
// The lines of PTX from here on have no source, up to the next `.loc`.
void sim_source_end(Arena *arena, SimSources *sources, uint32_t ptx_line);

// Such as " (kernel.cu:12)", or "" if the source is unknown.
const char *sim_source_text(Arena *arena, const SimSources *sources,
                            uint32_t ptx_line);

#endif
