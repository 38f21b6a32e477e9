// Finds data races in shared memory.
#ifndef SIM_RACE_H
#define SIM_RACE_H

#include "sim_machine.h"

// The kind of an access is a set of these. A plain read has none.
enum {
  SIM_WRITES = 1,
  SIM_IS_STRONG = 2,     // It is atomic or volatile.
  SIM_UPDATES = 4,       // What it writes depends on what was there.
  SIM_IS_COLLECTIVE = 8, // The whole warp makes it as one.
  SIM_ATOMIC_UPDATE = SIM_WRITES | SIM_IS_STRONG | SIM_UPDATES,
};

// Checks an access by `lanes` to shared memory against earlier ones, and
// records it. For a write, memory must hold the new value already.
void sim_race_check(const SimStep *step, uint32_t lanes, SimPlace place,
                    unsigned size, unsigned kind);
// Records, without a check, that a write which `line` started has now ended.
void sim_race_land(const SimStep *step, unsigned lane, SimPlace place,
                   uint32_t line);

// A short cut for a plain read of one whole word that other threads read too.
// It returns false unless every write to the word is ordered before it.
bool sim_race_try_shared_read(const SimStep *step, unsigned lane,
                              SimHistory *history, const uint32_t *clock);

// A short cut for a plain access by one thread to one whole word, which writes
// `*value` unless that is NULL. It works if the word has no lists, and its last
// accesses are ordered before this one; otherwise it returns false.
static inline bool sim_race_try(SimHistory *history, const uint32_t *clock,
                                SimEpoch access, const uint32_t *value) {
  const SimEpoch *write = &history->last_write, *read = &history->last_read;
  if (history->has_lists ||
      (clock[write->thread] < write->end && write->thread != access.thread) ||
      (clock[read->thread] < read->end && read->thread != access.thread))
    return false;
  // What would race with an access that this replaces also races with this.
  history->last_read = value ? (SimEpoch){0} : access;
  if (value) {
    history->last_write = access;
    history->last_value = *value;
  }
  return true;
}

#endif
