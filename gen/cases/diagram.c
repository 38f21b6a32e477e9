#include "diagram.h"

#include "generate.h"

enum { LANES_IN_A_ROW = 16, MAX_GROUPS = 8 };

// Returns whether any lane reads another.
static bool find_sources(Arena *arena, const Entry *entry, Case *test,
                         uint32_t *sources) {
  bool any = false;
  test->sources = sources;
  case_evaluate(arena, entry, test);
  FOR_LANES (lane, case_callers(test))
    any |= (sources[lane] & ~lane_bit(lane)) != 0;
  return any;
}

static void draw_rows(Text *text, const uint32_t *sources) {
  for (unsigned first = 0; first < WARP_LANES; first += LANES_IN_A_ROW) {
    text_add(text, first ? "\nlane " : "lane ");
    for (unsigned lane = first; lane < first + LANES_IN_A_ROW; lane++)
      text_format(text, " %2u", lane);
    text_add(text, "\nreads");
    for (unsigned lane = first; lane < first + LANES_IN_A_ROW; lane++) {
      uint32_t other = sources[lane] & ~lane_bit(lane);
      text_format(text, " %2s",
                  other ? arena_format(text->arena, "%u", lowest_lane(other))
                        : ".");
    }
    text_add(text, "\n");
  }
}

static void draw_groups(Text *text, const uint32_t *sources, uint32_t callers) {
  for (unsigned groups = 0; callers; groups++) {
    if (groups == MAX_GROUPS) {
      text_add(text, "and so on\n");
      return;
    }
    uint32_t read = sources[lowest_lane(callers)], readers = 0;
    FOR_LANES (lane, callers)
      readers |= sources[lane] == read ? lane_bit(lane) : 0;
    text_format(text, "%s <- %s\n", lanes_text(text->arena, readers),
                lanes_text(text->arena, read));
    callers &= ~readers;
  }
}

static const char *draw(Arena *arena, const Entry *entry, const Case *test,
                        const uint32_t *sources) {
  uint32_t callers = case_callers(test);
  Text text = {.arena = arena};
  FOR_OPERANDS (operand, entry->signature) {
    const Lanes *value =
        &test->fields[signature_slot(&entry->signature, operand)];
    if (!operand->array &&
        lanes_like(value, lowest_lane(callers), callers) == callers)
      text_item(&text, ", ", "%s = %s", operand->name,
                type_value_text(arena, operand->type,
                                value->bits[lowest_lane(callers)]));
  }
  text_add(&text, text.size ? "\n\n" : "");
  bool one_each = true;
  FOR_LANES (lane, callers)
    one_each &= __builtin_popcount(sources[lane] & ~lane_bit(lane)) <= 1;
  if (one_each)
    draw_rows(&text, sources);
  else
    draw_groups(&text, sources, callers);
  return text.bytes;
}

const char *diagram_text(Arena *arena, const Entry *entry) {
  if (!entry->semantics || !program_find(entry->semantics, expr_crosses_lanes))
    return NULL;
  FOR_EACH (example, entry->examples) {
    uint32_t sources[WARP_LANES] = {0};
    Case test = generate_example(arena, entry, example);
    if (find_sources(arena, entry, &test, sources))
      return draw(arena, entry, &test, sources);
  }
  return NULL;
}
