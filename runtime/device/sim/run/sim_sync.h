// Synchronisation: what orders memory, what is pending, and what races.
#ifndef SIM_SYNC_H
#define SIM_SYNC_H

#include "sim_machine.h"

// What only threads that use fences or asynchronous work need.
typedef struct SimThreadSync {
  SimClock fenced;   // What it knew at its last fence, for a later store.
  SimClock observed; // What its loads have seen, for a later fence.
  SimQueue queues[PTX_QUEUE_COUNT];
} SimThreadSync;

// sim_sync.c

SimThreadSync *sim_sync_of(SimMachine *machine, SimThread *thread);
// Runs an instruction of a protocol, unless it is a barrier.
void sim_sync(const SimStep *step);
// These carry order through a word that an atomic or volatile access reads or
// writes: the first before the access, and the second after it.
void sim_sync_observe(const SimStep *step, unsigned lane, SimPlace place);
void sim_sync_publish(const SimStep *step, unsigned lane, SimPlace place);

// sim_clock.c: the order of accesses, as vector clocks.

void sim_clock_start(SimMachine *machine, SimWarp *warp);
// Adds what `from` knows to a clock.
void sim_clock_join(SimMachine *machine, SimClock *to, const uint32_t *from);
// Adds all that the lanes have done, and all that they know, to a clock.
void sim_clock_release(SimMachine *machine, SimWarp *warp, uint32_t lanes,
                       SimClock *to);
// The lanes come to know what `from` does.
void sim_clock_acquire(SimMachine *machine, SimWarp *warp, uint32_t lanes,
                       const uint32_t *from);
// The same, if the lanes know nothing that `from` does not.
void sim_clock_adopt(SimMachine *machine, SimWarp *warp, uint32_t lanes,
                     const uint32_t *from);
// Orders all that the lanes have done before all that they will do.
void sim_clock_meet(SimMachine *machine, SimWarp *warp, uint32_t lanes);
// What every one of the lanes knows. It is valid until the next call.
const uint32_t *sim_clock_common(SimMachine *machine, const SimWarp *warp,
                                 uint32_t lanes);

// sim_pending.c: results that are undefined until a wait covers them.

// These take the value that a word or a register has just been given, and hold
// it back in the queue of the step's protocol.
void sim_pending_hold_word(const SimStep *step, unsigned lane, SimPlace place);
void sim_pending_hold_register(const SimStep *step, unsigned lane,
                               const PtxOperand *operand);
// Notes a word of shared memory that the step's work reads until a wait.
void sim_pending_watch_source(const SimStep *step, SimPlace place);
void sim_pending_prepare(const SimStep *step);
// Lets a product that is about to start see its accumulators, which earlier
// ones may still have in flight.
void sim_pending_chain(const SimStep *step);
// With `allows_early_reads`, reports a product that was never waited for.
void sim_pending_end_block(const SimMachine *machine);
void sim_pending_commit(const SimStep *step);
void sim_pending_wait(const SimStep *step);
// Lets the end of an mbarrier's current phase cover all the lane's work so far.
void sim_pending_watch(const SimStep *step, unsigned lane,
                       const SimWord *object, bool parity);
// Ends the work that was left to a phase of `object` which had that parity.
void sim_pending_end_phase(SimMachine *machine, const SimWord *object,
                           bool parity);

// sim_copy.c

void sim_copy_start(const SimStep *step);

// sim_mbarrier.c

void sim_mbarrier(const SimStep *step);

// sim_barrier.c: block barriers.

void sim_barrier_arrive(const SimStep *step);
// Marks the warp as arrived if all its lanes wait at one barrier, and releases
// the barriers that are complete.
void sim_barrier_release(SimMachine *machine, SimWarp *warp);

// sim_rejoin.c

// Whether the paths of two threads of a warp can meet at a statement that does
// more than lead to an exit.
bool sim_rejoin_matters(const SimThread *a, const SimThread *b);

#endif
