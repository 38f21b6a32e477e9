#include "sim_source.h"

// How far back the `.loc` of an inlined call is looked for.
enum { MAX_LOOKBACK = 4096 };

// A missing number is 0. A directive has no semicolon, so it cannot be parsed
// as an expression, which would run on into the next statement.
static uint32_t read_number(PtxLexer *lexer) {
  uint32_t number = 0;
  if (lexer->kind != PTX_TOKEN_NUMBER)
    return 0;
  Slice digits = ptx_lexer_take(lexer);
  for (size_t i = 0; i < digits.size; i++)
    number = number * 10 + (uint32_t)(digits.start[i] - '0');
  return number;
}

void sim_source_read_file(Arena *arena, SimSources *sources, PtxLexer *lexer) {
  uint32_t number = read_number(lexer);
  // The path may come as a folder and a name. A time and a size may follow.
  Text path = {.arena = arena};
  while (lexer->kind == PTX_TOKEN_STRING) {
    Slice quoted = ptx_lexer_take(lexer);
    text_item(&path, "/", "%.*s", (int)quoted.size - 2, quoted.start + 1);
  }
  map_add_in(arena, &sources->files, number, slice_of(""), text_string(&path));
  while (ptx_lexer_accept(lexer, ","))
    read_number(lexer);
}

static SimSourcePlace read_place(PtxLexer *lexer) {
  SimSourcePlace place;
  place.file = read_number(lexer);
  place.line = read_number(lexer);
  place.column = read_number(lexer);
  return place;
}

// The call may itself be inlined, as an earlier `.loc` then says.
static SimSourcePlace outermost_call(const SimSources *sources,
                                     SimSourcePlace call) {
  for (size_t back = 1; back <= sources->count && back <= MAX_LOOKBACK;
       back++) {
    const SimLocation *earlier = &sources->locations[sources->count - back];
    if (memcmp(&earlier->own, &call, sizeof call) == 0)
      return earlier->outermost;
  }
  return call;
}

void sim_source_read_location(Arena *arena, SimSources *sources,
                              PtxLexer *lexer) {
  SimLocation location = {.ptx_line = lexer->line};
  location.own = location.outermost = read_place(lexer);
  while (ptx_lexer_accept(lexer, ",") || ptx_lexer_accept(lexer, "+")) {
    if (ptx_lexer_accept(lexer, "function_name"))
      ptx_lexer_word(lexer, "a label");
    else if (ptx_lexer_accept(lexer, "inlined_at"))
      location.outermost = outermost_call(sources, read_place(lexer));
    else
      read_number(lexer);
  }
  APPEND(arena, sources->locations, sources->count, location);
}

void sim_source_end(Arena *arena, SimSources *sources, uint32_t ptx_line) {
  if (sources->count)
    APPEND(arena, sources->locations, sources->count,
           (SimLocation){.ptx_line = ptx_line});
}

// NULL if the place is unknown.
static const char *place_text(Arena *arena, const SimSources *sources,
                              SimSourcePlace place) {
  const char *path = map_get_in(&sources->files, place.file, slice_of(""));
  return path && place.line ? arena_format(arena, "%s:%u", path, place.line)
                            : NULL;
}

const char *sim_source_text(Arena *arena, const SimSources *sources,
                            uint32_t ptx_line) {
  size_t count = sources->count;
  while (count && sources->locations[count - 1].ptx_line > ptx_line)
    count--;
  if (!count)
    return "";
  const SimLocation *location = &sources->locations[count - 1];
  const char *own = place_text(arena, sources, location->own),
             *outermost = place_text(arena, sources, location->outermost);
  if (own && outermost && !text_equal(own, outermost))
    return arena_format(arena, " (%s, inlined from %s)", outermost, own);
  return own || outermost ? arena_format(arena, " (%s)", own ? own : outermost)
                          : "";
}
