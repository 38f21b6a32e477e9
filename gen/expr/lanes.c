#include "lanes.h"

uint32_t lanes_true(const Lanes *value, uint32_t among) {
  uint32_t lanes = 0;
  for (unsigned lane = WARP_LANES; lane-- > 0;)
    lanes = 2 * lanes + (value->bits[lane] != 0);
  return lanes & among & ~value->undefined;
}

uint32_t lanes_like(const Lanes *value, unsigned lane, uint32_t among) {
  uint32_t like = 0;
  for (unsigned other = 0; other < WARP_LANES; other++)
    like |= (uint32_t)(value->bits[other] == value->bits[lane]) << other;
  return among & like;
}

void lanes_copy(Lanes *to, const Lanes *from, uint32_t lanes) {
  if (lanes == ALL_LANES) {
    memcpy(to->bits, from->bits, sizeof to->bits);
    to->undefined = from->undefined;
    to->computed = from->computed;
    return;
  }
  FOR_LANES (lane, lanes)
    to->bits[lane] = from->bits[lane];
  to->undefined = (to->undefined & ~lanes) | (from->undefined & lanes);
  to->computed = (to->computed & ~lanes) | (from->computed & lanes);
}

const char *lanes_text(Arena *arena, uint32_t lanes) {
  Text list = {.arena = arena};
  FOR_LANES (first, lanes & ~(lanes << 1)) {
    unsigned last = first;
    while (last + 1 < WARP_LANES && (lanes & lane_bit(last + 1)))
      last++;
    text_item(&list, ", ", "%u", first);
    if (last > first)
      text_format(&list, "-%u", last);
  }
  return lanes ? arena_format(arena, "lane%s %s",
                              lanes & (lanes - 1) ? "s" : "", list.bytes)
               : "no lane";
}
