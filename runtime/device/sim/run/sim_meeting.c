// Runs an instruction of the caller's table once all its lanes have arrived.
#include "sim_machine.h"

// Stands in for an undefined address, in a range that no space uses, so that it
// is a fault only if the callback uses it. Each lane has a part of the range.
#define POISON UINT64_C(0xe0000000)
enum { POISON_LANE_SHIFT = 20 };

// The lanes that execute an instruction together, grouped by their statement.
typedef struct {
  uint32_t members;
  unsigned count;
  SimStep groups[DEVICE_LANES];
  // None of these is written to a register until every operand is read.
  SimCell (*results)[DEVICE_LANES];
} Meeting;

// One run of a row's callback.
typedef struct {
  SimCall call; // First, so that a SimCall * can be cast to a Run *.
  const Meeting *meeting;
  SimStep step;
  const SimRow *row;
  SimValue *slots;
  // The PTX line that made an operand undefined: for each lane, and for any
  // lane.
  uint32_t origins[DEVICE_LANES], origin;
  bool has_partial; // Some operand has both defined and undefined bits.
  const char *problem;
  uint32_t problem_lanes, problem_origin;
} Run;

static const PtxOperand *operand_at(const SimStatement *statement,
                                    const PtxPlace *place) {
  return ptx_operand_at(statement->operands, statement->operand_count, place);
}

static uint32_t blame(const Run *run, unsigned lane) {
  if (run->origins[lane])
    return run->origins[lane];
  return run->origin ? run->origin : run->step.warp->threads[lane].at->line;
}

static SimByte *find_bytes(Run *run, unsigned slot, uint64_t address,
                           unsigned size, bool is_store) {
  if (run->problem)
    return NULL;
  uint64_t lane = (address - POISON) >> POISON_LANE_SHIFT;
  if (lane < DEVICE_LANES && run->origins[lane]) {
    run->problem = "an undefined value is used as an address";
    run->problem_lanes = 1U << lane;
    run->problem_origin = run->origins[lane];
    return NULL;
  }
  SimAccess access = {sim_space_named(run->row->pattern.places[slot].space),
                      address,
                      size,
                      size,
                      is_store,
                      NULL};
  const SimStep *step = &run->step;
  SimByte *bytes = sim_memory_find(
      step->machine, &step->warp->threads[sim_first_lane(step->lanes)],
      &access);
  run->problem = access.problem;
  return bytes;
}

static bool load(SimCall *call, unsigned slot, uint64_t address, unsigned size,
                 uint64_t *bits) {
  Run *run = (Run *)call;
  const SimByte *bytes = find_bytes(run, slot, address, size, false);
  SimCell cell = {0};
  if (bytes)
    cell = sim_memory_get(bytes, size, run->step.statement->line);
  if (!sim_is_defined(cell) && !run->origin)
    run->origin = cell.line;
  *bits = cell.bits;
  return sim_is_defined(cell);
}

static void store(SimCall *call, unsigned slot, uint64_t address, unsigned size,
                  uint64_t bits, bool defined) {
  Run *run = (Run *)call;
  SimByte *bytes = find_bytes(run, slot, address, size, true);
  unsigned lane = sim_first_lane(call->members);
  if (bytes)
    sim_memory_put(bytes, size,
                   defined ? sim_defined(bits)
                           : (SimCell){.line = blame(run, lane)},
                   &run->step.warp->threads[lane]);
}

// Undefined bits beside defined ones, such as a struct's padding, get a filler:
// zeros in trial 0, ones in trial 1, and a mixture by lane in trial 2.
static uint64_t filler(unsigned trial, unsigned lane) {
  return trial < 2 ? -(uint64_t)trial
                   : (lane + 1) * UINT64_C(0x9e3779b97f4a7c15);
}

static void gather_undefined(Run *run, unsigned slot, unsigned lane,
                             SimCell cell, unsigned trial) {
  SimValue *value = &run->slots[slot];
  uint64_t width = sim_low_bits(run->row->instruction->slot_bits[slot]);
  run->origin = run->origins[lane] = cell.line;
  if (run->row->pattern.places[slot].is_address) {
    value->bits[lane] = POISON + (lane << POISON_LANE_SHIFT);
  } else if (cell.known & width && !run->row->pattern.has_address) {
    value->bits[lane] = cell.bits | (filler(trial, lane) & ~cell.known);
    run->has_partial = true;
  } else {
    value->bits[lane] = 0;
    value->undefined |= 1U << lane;
  }
}

static void gather_slot(Run *run, unsigned slot, unsigned trial) {
  const PtxPlace *place = &run->row->pattern.places[slot];
  SimValue *value = &run->slots[slot];
  value->undefined = ~run->step.lanes;
  for (unsigned i = 0; i < run->meeting->count; i++) {
    const SimStep *step = &run->meeting->groups[i];
    const PtxOperand *operand = operand_at(step->statement, place);
    if (!operand) {
      value->undefined |= step->lanes;
      continue;
    }
    uint32_t undefined = sim_read_lanes(step, operand, value->bits);
    SIM_EACH_LANE(lane,
                  place->negated && operand->bits == 1 ? step->lanes : 0) {
      value->bits[lane] ^= 1;
    }
    SIM_EACH_LANE(lane, undefined) {
      gather_undefined(run, slot, lane,
                       sim_read(step, &step->warp->threads[lane], operand),
                       trial);
    }
  }
}

static void run_callback(Run *run, unsigned trial) {
  const SimInstruction *instruction = run->row->instruction;
  run->slots =
      NEW(&run->step.machine->meeting_arena, SimValue, instruction->slot_count);
  for (unsigned i = instruction->result_count; i < instruction->slot_count; i++)
    gather_slot(run, i, trial);
  run->call = (SimCall){run->step.lanes, run->slots, load, store,
                        (unsigned)(run->step.warp - run->step.machine->warps)};
  const char *fault = instruction->execute(instruction->context, &run->call);
  if (run->problem || fault)
    sim_report(&run->step, run->problem_lanes, run->problem_origin,
               run->problem ? run->problem : fault);
}

// A result bit is undefined if it changes with the filler.
static void collect_result(const Run *run, unsigned slot, uint32_t lanes,
                           unsigned trial, SimCell *cells) {
  const SimValue *value = &run->slots[slot];
  SIM_EACH_LANE(lane, lanes) {
    uint64_t known =
        trial ? cells[lane].known & ~(cells[lane].bits ^ value->bits[lane])
              : UINT64_MAX;
    if (value->undefined >> lane & 1)
      known = 0;
    cells[lane] =
        (SimCell){value->bits[lane], known, ~known ? blame(run, lane) : 0};
  }
}

static void compute_results(Meeting *meeting, const SimStep *group) {
  Run run = {.meeting = meeting,
             .step = *group,
             .row = group->statement->row,
             .problem_lanes = meeting->members};
  run.step.lanes = meeting->members;
  for (unsigned trial = 0; trial < (run.has_partial ? 3 : 1); trial++) {
    run_callback(&run, trial);
    for (unsigned i = 0; i < run.row->instruction->result_count; i++)
      collect_result(&run, i, group->lanes, trial, meeting->results[i]);
  }
}

static void write_results(const Meeting *meeting, const SimStep *step) {
  const SimStatement *statement = step->statement;
  for (unsigned i = 0; i < statement->row->instruction->result_count; i++) {
    const PtxOperand *operand =
        operand_at(statement, &statement->row->pattern.places[i]);
    SIM_EACH_LANE(lane, operand ? step->lanes : 0) {
      sim_write(&step->warp->threads[lane], operand, NULL,
                meeting->results[i][lane]);
    }
  }
  SIM_EACH_LANE(lane, step->lanes) {
    sim_move(&step->warp->threads[lane], statement, statement + 1);
  }
}

// The first of `lanes`, and those of the others that are at its statement.
static SimStep first_group(SimMachine *machine, SimWarp *warp, uint32_t lanes) {
  SimStep step = {machine, warp, warp->threads[sim_first_lane(lanes)].at, 0};
  SIM_EACH_LANE(lane, lanes) {
    step.lanes |= (uint32_t)(warp->threads[lane].at == step.statement) << lane;
  }
  return step;
}

// Lanes can meet at different rows of one opcode, as when only some want a
// second result. So the callback runs once for each statement, with the
// operands of all the members.
static void execute(SimMachine *machine, SimWarp *warp, uint32_t members) {
  Meeting meeting;
  meeting.members = members;
  unsigned results = 0;
  for (meeting.count = 0; members; meeting.count++) {
    SimStep *group = &meeting.groups[meeting.count];
    *group = first_group(machine, warp, members);
    members &= ~group->lanes;
    if (group->statement->row->pattern.result_count > results)
      results = group->statement->row->pattern.result_count;
  }
  arena_clear(&machine->meeting_arena);
  meeting.results =
      arena_alloc(&machine->meeting_arena, results * sizeof *meeting.results);
  for (unsigned i = 0; i < meeting.count; i++)
    compute_results(&meeting, &meeting.groups[i]);
  for (unsigned i = 0; i < meeting.count; i++)
    write_results(&meeting, &meeting.groups[i]);
}

static void require_whole_warp(const SimStep *step) {
  if (step->statement->row->instruction->aligned && step->lanes != UINT32_MAX)
    sim_report(step, step->lanes, 0,
               arena_format(
                   &step->machine->failure->arena,
                   "an aligned instruction is executed without %s",
                   sim_report_lanes(step->machine, step->warp, ~step->lanes)));
}

// Lanes that arrive together may form several groups, but these cannot overlap.
static void check_masks(const SimStep *step) {
  const SimWarp *warp = step->warp;
  Arena *arena = &step->machine->failure->arena;
  uint32_t missing = 0;
  SIM_EACH_LANE(lane, step->lanes) {
    missing |= ~warp->threads[lane].awaits & 1U << lane;
  }
  if (missing)
    sim_report(step, missing, 0,
               arena_format(arena,
                            "a lane is missing from its own member mask "
                            "(0x%08x)",
                            warp->threads[sim_first_lane(missing)].awaits));
  for (uint32_t left = step->lanes; left;) {
    uint32_t mask = warp->threads[sim_first_lane(left)].awaits;
    uint32_t agreeing = 0;
    uint32_t clashing = 0;
    SIM_EACH_LANE(lane, left) {
      uint32_t other = warp->threads[lane].awaits;
      if (mask == other)
        agreeing |= 1U << lane;
      else if (mask & other & warp->live)
        clashing |= 1U << lane;
    }
    if (clashing)
      ptx_fail(step->machine->failure, step->statement->line,
               "member masks disagree: 0x%08x in %s, but 0x%08x in %s", mask,
               sim_report_lanes(step->machine, warp, agreeing),
               warp->threads[sim_first_lane(clashing)].awaits,
               sim_report_lanes(step->machine, warp, clashing));
    left &= ~agreeing;
  }
}

void sim_meeting_arrive(const SimStep *step) {
  const SimRow *row = step->statement->row;
  require_whole_warp(step);
  const PtxOperand *mask =
      row->instruction->mask_slot == SIM_NO_MASK
          ? NULL
          : operand_at(step->statement,
                       &row->pattern.places[row->instruction->mask_slot]);
  SIM_EACH_LANE(lane, step->lanes) {
    SimThread *thread = &step->warp->threads[lane];
    thread->at = step->statement;
    if (mask)
      thread->awaits =
          (uint32_t)sim_read_defined(step, thread, mask, "a member mask");
  }
  if (!mask) {
    execute(step->machine, step->warp, step->lanes);
    return;
  }
  check_masks(step);
  step->warp->meeting |= step->lanes;
  sim_meeting_release(step->machine, step->warp);
}

static bool wait_together(const SimMachine *machine, const SimThread *a,
                          const SimThread *b) {
  if (a->awaits != b->awaits)
    return false;
  return a->at == b->at || (machine->module->architecture >= 70 &&
                            a->at->row->first == b->at->row->first);
}

void sim_meeting_release(SimMachine *machine, SimWarp *warp) {
  for (uint32_t left = warp->meeting; left;) {
    const SimThread *first = &warp->threads[sim_first_lane(left)];
    uint32_t members = 0;
    SIM_EACH_LANE(lane, left) {
      if (wait_together(machine, first, &warp->threads[lane]))
        members |= 1U << lane;
    }
    left &= ~members;
    if (members == (first->awaits & warp->live)) {
      warp->meeting &= ~members;
      execute(machine, warp, members);
    }
  }
}
