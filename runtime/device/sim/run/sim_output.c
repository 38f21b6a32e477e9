// Gives a buffer back to the caller, and reports its undefined bytes.
#include "sim_machine.h"

enum { MAX_LEAKS = 50 };

// The lanes of one warp that stored undefined values from one line.
typedef struct {
  SimOrigin origin; // Of the first such value.
  uint32_t line, thread, lanes;
} Leak;

typedef struct {
  Leak items[MAX_LEAKS];
  unsigned count;
} Leaks;

static void add_leak(Leaks *leaks, const SimWord *word, uint32_t line) {
  Leak *leak = leaks->items, *end = leak + leaks->count;
  while (leak < end && (leak->line != line || leak->thread / DEVICE_LANES !=
                                                  word->thread / DEVICE_LANES))
    leak++;
  if (leak == end) {
    if (leaks->count == MAX_LEAKS)
      return;
    leaks->items[leaks->count++] = (Leak){word->origin, line, word->thread, 0};
  }
  leak->lanes |= 1U << word->thread % DEVICE_LANES;
}

static const char *describe(const SimMachine *machine, const Leaks *leaks) {
  Arena *arena = &machine->failure->arena;
  const char *kind = machine->request->allows_undefined ? "warning" : "error";
  Text text = {.arena = arena};
  for (const Leak *leak = leaks->items; leak < leaks->items + leaks->count;
       leak++) {
    const char *finding = arena_format(
        arena, "an undefined value made here reached the output, in %s",
        sim_report_lanes_of(machine, leak->thread, leak->lanes));
    text_item(&text, "\n", "%s\n%s",
              sim_report_line(machine, leak->line, kind, finding),
              sim_report_line(machine, leak->line, "note",
                              sim_origin_reason(machine, leak->origin)));
  }
  return text.bytes;
}

void sim_output(SimMachine *machine, const SimRegion *region,
                DeviceArgument *argument) {
  uint8_t *data = argument->data;
  Leaks leaks = {.count = 0};
  for (size_t at = 0; region->pages && at < region->size; at++) {
    const SimWord *words = region->pages[at / SIM_PAGE_BYTES].words;
    if (!words) {
      at += SIM_PAGE_BYTES - 1;
      continue;
    }
    const SimWord *word = &words[at % SIM_PAGE_BYTES / 4];
    data[at] = (uint8_t)(word->bits >> at % 4 * 8);
    if (!argument->undefined_line || !(uint8_t)(~word->known >> at % 4 * 8))
      continue;
    argument->undefined_line[at] = sim_origin_line(machine, word->origin);
    add_leak(&leaks, word, argument->undefined_line[at]);
  }
  argument->undefined_report = describe(machine, &leaks);
}
