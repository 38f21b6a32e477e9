// Picks the lanes that run next, and finds deadlocks.
#include "sim_machine.h"

#include <inttypes.h>

enum {
  // Lanes that poll memory this often in a row let the others run.
  PATIENCE = 256,
  // The steps after which a warp lets the others run in any case.
  TIME_SLICE = 1 << 16,
};

static int compare_ranks(uint64_t a, uint64_t b) { return (a > b) - (a < b); }

// Negative if `a` runs first, and 0 if the two run together. Inside a call a
// lane has the rank of that call, so lanes that have returned wait for it.
static int compare_threads(const SimThread *a, const SimThread *b) {
  const SimFrame *x = a->frames.data;
  const SimFrame *y = b->frames.data;
  while (x != a->frame && y != b->frame) {
    x++;
    y++;
    if (x->call != y->call)
      return compare_ranks(x->call->rank, y->call->rank);
    if (x->function != y->function)
      return compare_ranks(x->function->address, y->function->address);
  }
  if (x != a->frame)
    return x[1].call->rank <= b->rank ? -1 : 1;
  if (y != b->frame)
    return y[1].call->rank <= a->rank ? 1 : -1;
  return compare_ranks(a->rank, b->rank);
}

static uint32_t ready_lanes(const SimWarp *warp) {
  return warp->live & ~(warp->meeting | warp->at_barrier | warp->yielded);
}

static uint32_t choose_lanes(const SimWarp *warp, uint32_t ready) {
  const SimThread *best = &warp->threads[sim_first_lane(ready)];
  uint32_t lanes = 0;
  SIM_EACH_LANE(lane, ready) {
    int order = compare_threads(&warp->threads[lane], best);
    if (order < 0) {
      best = &warp->threads[lane];
      lanes = 0;
    }
    if (order <= 0)
      lanes |= 1U << lane;
  }
  return lanes;
}

static void move_lanes(const SimStep *step, uint32_t lanes,
                       const SimStatement *to) {
  SIM_EACH_LANE(lane, lanes) {
    sim_move(&step->warp->threads[lane], step->statement, to);
  }
}

// An undefined guard on a computation acts like a select's undefined predicate.
static uint32_t guarded_lanes(const SimStep *step) {
  const SimStatement *statement = step->statement;
  const PtxOperand *guard = statement->guard;
  SimAction action = statement->form->action;
  uint64_t bits[DEVICE_LANES];
  uint32_t undefined = sim_read_lanes(step, guard, bits);
  SIM_EACH_LANE(lane, undefined) {
    SimThread *thread = &step->warp->threads[lane];
    if (action != SIM_COMPUTE)
      sim_read_defined(step, thread, guard,
                       action == SIM_BRANCH ? "a branch condition" : "a guard");
    sim_write(thread, &statement->result, NULL,
              (SimCell){.line = sim_read(step, thread, guard).line});
  }
  uint32_t lanes = 0;
  SIM_EACH_LANE(lane, step->lanes & ~undefined) {
    lanes |= (uint32_t)bits[lane] << lane;
  }
  return lanes;
}

static const SimStatement *branch_target(const SimStep *step,
                                         const SimThread *thread) {
  const SimStatement *statement = step->statement;
  uint64_t index = 0;
  if (statement->operand_count)
    index =
        sim_read_defined(step, thread, statement->operands, "a branch's index");
  if (index >= statement->target_count)
    sim_report(step, 1U << thread->index % DEVICE_LANES, 0,
               "a branch's index is past its list of targets");
  return &thread->frame->function->statements[statement->targets[index]];
}

static void perform(const SimStep *step) {
  SimAction action = step->statement->form->action;
  if (action == SIM_COMPUTE)
    sim_compute(step);
  else if (action == SIM_COPY)
    sim_memory_copy(step);
  else if (action != SIM_NOTHING)
    sim_memory_access(step);
}

// Leaves each lane of the step at its next statement, waiting, or exited.
static void transfer_control(const SimStep *step) {
  switch (step->statement->form->action) {
  case SIM_BRANCH:
    SIM_EACH_LANE(lane, step->lanes) {
      SimThread *thread = &step->warp->threads[lane];
      sim_move(thread, step->statement, branch_target(step, thread));
    }
    break;
  case SIM_CALL:
    sim_call_enter(step);
    break;
  case SIM_RETURN:
    sim_call_return(step);
    break;
  case SIM_EXIT:
    step->warp->live &= ~step->lanes;
    break;
  case SIM_BARRIER:
    sim_barrier_arrive(step);
    break;
  case SIM_FROM_TABLE:
    sim_meeting_arrive(step);
    break;
  default:
    sim_report(step, step->lanes, 0, "the kernel traps");
  }
}

static bool loses_patience(SimWarp *warp, uint32_t lanes) {
  warp->polls = lanes == warp->polling ? warp->polls + 1 : 1;
  warp->polling = lanes;
  return warp->polls % PATIENCE == 0;
}

static void count_step(const SimStep *step) {
  SimMachine *machine = step->machine;
  if (machine->steps++ == machine->step_limit)
    sim_report(step, step->lanes, 0,
               arena_format(&machine->failure->arena,
                            "the kernel runs past the step limit of %" PRIu64,
                            machine->step_limit));
}

// Runs lanes that are at one statement until they may diverge or reconverge
// with others, or until a branch after step `until`.
static void run_lanes(SimMachine *machine, SimWarp *warp, uint32_t lanes,
                      uint64_t until) {
  const SimThread *first = &warp->threads[sim_first_lane(lanes)];
  for (const SimStatement *next = first->at;;) {
    SimStep step = {machine, warp, next++, lanes};
    const SimForm *form = step.statement->form;
    count_step(&step);
    if (step.statement->guard)
      step.lanes = guarded_lanes(&step);
    if (step.lanes == lanes && step.statement->target_count &&
        !step.statement->operand_count) {
      next = branch_target(&step, first);
    } else if (form->action < SIM_BRANCH) {
      perform(&step);
    } else if (step.lanes) {
      move_lanes(&step, lanes & ~step.lanes, next);
      transfer_control(&step);
      return;
    }
    if (form->flags & SIM_POLLS && loses_patience(warp, lanes))
      warp->yielded |= lanes;
    bool may_meet = next->is_target || form->action == SIM_BRANCH;
    if (lanes & warp->yielded ||
        (may_meet && (lanes != ready_lanes(warp) || machine->steps >= until))) {
      move_lanes(&step, lanes, next);
      return;
    }
  }
}

// Returns whether the warp did anything.
static bool run_warp(SimMachine *machine, SimWarp *warp) {
  uint64_t start = machine->steps;
  while (ready_lanes(warp) && machine->steps - start < TIME_SLICE) {
    uint32_t live = warp->live;
    run_lanes(machine, warp, choose_lanes(warp, ready_lanes(warp)),
              start + TIME_SLICE);
    if (warp->live != live)
      sim_meeting_release(machine, warp);
  }
  if (machine->steps == start)
    return false;
  if (!ready_lanes(warp))
    warp->yielded = 0;
  sim_barrier_release(machine, warp);
  return true;
}

void sim_schedule(SimMachine *machine) {
  for (bool is_live = true; is_live;) {
    bool has_run = false;
    is_live = false;
    for (unsigned i = 0; i < machine->warp_count; i++) {
      has_run |= run_warp(machine, &machine->warps[i]);
      is_live |= machine->warps[i].live != 0;
    }
    if (is_live && !has_run)
      sim_report_deadlock(machine);
  }
}
