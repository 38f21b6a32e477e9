// Holds back the results of asynchronous work. Their destinations are undefined
// until a wait covers the work, however long ago it started.
#include "sim_race.h"
#include "sim_sync.h"

typedef struct SimPending {
  // The destination: a word of shared memory, or else a register of the warp.
  SimPlace place;
  size_t register_index;
  SimCell value;
  uint32_t line;
  uint32_t group; // How many groups were closed when it started.
  // An mbarrier, and the parity of its phase that covers the work; or NULL.
  const SimWord *watcher;
  bool parity;
} SimPending;

static SimQueue *queue_of(const SimStep *step, unsigned lane) {
  return &sim_sync_of(step->machine, &step->warp->threads[lane])
              ->queues[step->statement->form->protocol->queue];
}

static SimRegister *register_of(const SimThread *thread,
                                const SimPending *work) {
  return (SimRegister *)thread->warp->registers.data + work->register_index;
}

static SimCell get(const SimThread *thread, const SimPending *work) {
  return work->place.word
             ? sim_memory_get(work->place.word, 0, 4, work->line)
             : sim_register_get(register_of(thread, work), sim_lane(thread));
}

static void put(const SimThread *thread, const SimPending *work, SimCell cell) {
  if (work->place.word)
    sim_memory_put(work->place.word, 0, 4, cell, 0);
  else
    sim_register_set(register_of(thread, work), sim_lane(thread), cell);
}

static void hold(const SimStep *step, unsigned lane, SimPending work) {
  const SimThread *thread = &step->warp->threads[lane];
  SimQueue *queue = queue_of(step, lane);
  work.line = step->statement->line;
  work.group = queue->committed;
  work.value = get(thread, &work);
  put(thread, &work, sim_undefined(sim_origin(SIM_IN_FLIGHT, work.line)));
  PUSH(&step->machine->block_arena, queue->pending, work);
}

void sim_pending_hold_word(const SimStep *step, unsigned lane, SimPlace place) {
  hold(step, lane, (SimPending){.place = place});
}

void sim_pending_hold_register(const SimStep *step, unsigned lane,
                               const PtxOperand *operand) {
  size_t first = step->warp->threads[lane].frame->first_register;
  hold(step, lane, (SimPending){.register_index = first + operand->index});
}

// If later work has the same destination, that stays in flight. If something
// else has stored another value there, either of the two might remain.
static void finish(SimMachine *machine, const SimThread *thread,
                   const SimPending *work) {
  SimCell now = get(thread, work);
  if (now.origin == sim_origin(SIM_IN_FLIGHT, work->line))
    put(thread, work, work->value);
  else if ((now.bits ^ work->value.bits) & now.known & work->value.known)
    put(thread, work,
        sim_undefined(sim_origin(SIM_OVERWRITTEN_IN_FLIGHT, work->line)));
  machine->block.watched_copies -= work->watcher != NULL;
}

void sim_pending_commit(const SimStep *step) {
  SIM_EACH_LANE(lane, step->lanes) { queue_of(step, lane)->committed++; }
}

static void wait_in_lane(const SimStep *step, unsigned lane) {
  const SimThread *thread = &step->warp->threads[lane];
  SimQueue *queue = queue_of(step, lane);
  uint64_t may_stay = 0;
  if (step->statement->operand_count)
    may_stay = sim_read_defined(step, thread, step->statement->operands,
                                "a count of groups");
  else
    queue->committed++;
  size_t kept = 0;
  FOR_EACH (work, queue->pending) {
    if (queue->committed - work->group <= may_stay) {
      queue->pending.items[kept++] = *work;
      continue;
    }
    finish(step->machine, thread, work);
    // Other threads may see the result only after this wait.
    if (work->place.history)
      sim_race_land(step, lane, work->place, work->line);
  }
  queue->pending.count = kept;
}

void sim_pending_wait(const SimStep *step) {
  SIM_EACH_LANE(lane, step->lanes) { wait_in_lane(step, lane); }
}

void sim_pending_watch(const SimStep *step, unsigned lane,
                       const SimWord *object, bool parity) {
  SimQueue *queue = queue_of(step, lane);
  FOR_EACH (work, queue->pending) {
    if (work->watcher)
      continue;
    work->watcher = object;
    work->parity = parity;
    step->machine->block.watched_copies++;
  }
}

void sim_pending_end_phase(SimMachine *machine, const SimWord *object,
                           bool parity) {
  for (unsigned i = 0;
       i < machine->thread_count && machine->block.watched_copies; i++) {
    const SimThread *thread = &machine->threads[i];
    if (!thread->sync)
      continue;
    SimQueue *queue = &thread->sync->queues[PTX_COPIES];
    size_t kept = 0;
    FOR_EACH (work, queue->pending) {
      if (work->watcher == object && work->parity == parity)
        finish(machine, thread, work);
      else
        queue->pending.items[kept++] = *work;
    }
    queue->pending.count = kept;
  }
}
