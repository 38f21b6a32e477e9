// Formats the message for a fault, with its PTX line and its lanes.
#include "sim_machine.h"

const char *sim_report_lanes(const SimMachine *machine, const SimWarp *warp,
                             uint32_t lanes) {
  Arena *arena = &machine->failure->arena;
  const char *text = lanes & (lanes - 1) ? "lanes" : "lane";
  for (const char *comma = ""; lanes; comma = ",") {
    unsigned first = sim_first_lane(lanes);
    unsigned last = first;
    while (last + 1 < DEVICE_LANES && lanes >> (last + 1) & 1)
      last++;
    text = arena_format(arena, "%s%s %u", text, comma, first);
    if (last > first)
      text = arena_format(arena, "%s-%u", text, last);
    lanes &= ~(uint32_t)sim_low_bits(last + 1);
  }
  if (machine->warp_count > 1)
    text = arena_format(arena, "%s of warp %td", text, warp - machine->warps);
  return text;
}

static const char *note(PtxFailure *failure, uint32_t line, const char *text) {
  return arena_format(&failure->arena, "\n%s:%u: note: %s", failure->path, line,
                      text);
}

void sim_report(const SimStep *step, uint32_t lanes, uint32_t origin,
                const char *text) {
  PtxFailure *failure = step->machine->failure;
  ptx_fail(failure, step->statement->line, "%s, in %s%s", text,
           sim_report_lanes(step->machine, step->warp, lanes),
           origin ? note(failure, origin, "the undefined value was made here")
                  : "");
}

// Says what the first of `left` waits for, and removes all that wait with it.
static const char *describe_wait(const SimMachine *machine, const SimWarp *warp,
                                 uint32_t *left) {
  Arena *arena = &machine->failure->arena;
  const SimThread *first = &warp->threads[sim_first_lane(*left)];
  uint32_t lanes = 0;
  SIM_EACH_LANE(lane, *left) {
    const SimThread *thread = &warp->threads[lane];
    if (thread->at == first->at && thread->awaits == first->awaits)
      lanes |= 1U << lane;
  }
  *left &= ~lanes;
  const char *who =
      arena_format(arena, "%s %s", sim_report_lanes(machine, warp, lanes),
                   lanes & (lanes - 1) ? "wait" : "waits");
  if (lanes & warp->at_barrier)
    return arena_format(arena, "%s here at barrier %u", who, first->awaits);
  return arena_format(
      arena, "%s here with member mask 0x%08x for %s", who, first->awaits,
      sim_report_lanes(machine, warp, first->awaits & warp->live & ~lanes));
}

void sim_report_deadlock(const SimMachine *machine) {
  enum { MAX_PLACES = 8 };
  PtxFailure *failure = machine->failure;
  const char *text = "";
  uint32_t first_line = 0;
  unsigned count = 0;
  // A wait within a warp is the likelier mistake, so those come first.
  for (unsigned i = 0; i < 2 * machine->warp_count; i++) {
    const SimWarp *warp = &machine->warps[i % machine->warp_count];
    uint32_t left = i < machine->warp_count ? warp->meeting : warp->at_barrier;
    for (; left && count < MAX_PLACES; count++) {
      uint32_t line = warp->threads[sim_first_lane(left)].at->line;
      const char *wait = describe_wait(machine, warp, &left);
      text = arena_format(&failure->arena, "%s%s", text,
                          count ? note(failure, line, wait) : wait);
      if (!count)
        first_line = line;
    }
  }
  ptx_fail(failure, first_line, "deadlock: %s", text);
}
