// Calls and returns, and the stack of frames that each thread has.
#include "sim_machine.h"

#include "sim_address.h"

#include <stdlib.h>

static _Noreturn void refuse_stacks(SimMachine *machine, uint32_t line) {
  ptx_fail(machine->failure, line,
           "the threads' stacks need more than the limit of 1 GiB, or than the "
           "host can give");
}

static void *reserve(SimMachine *machine, SimStack *stack, size_t size,
                     uint32_t line) {
  if (stack->data && size <= stack->capacity)
    return stack->data;
  size += stack->capacity / 2 + 1;
  size_t total = machine->stack_bytes + size - stack->capacity;
  void *data = total > SIM_MAX_STACK_BYTES ? NULL : realloc(stack->data, size);
  if (!data)
    refuse_stacks(machine, line);
  machine->stack_bytes = total;
  *stack = (SimStack){data, size};
  return data;
}

static void use_frame(SimThread *thread, SimFrame *frame) {
  thread->frame = frame;
  thread->registers = (SimCell *)thread->cells.data + frame->first_register;
}

static void push_frame(SimMachine *machine, SimThread *thread,
                       const SimFunction *function, const SimStatement *call) {
  SimFrame frame = {.function = function, .call = call};
  uint32_t line = call ? call->line : function->line;
  size_t depth = 0;
  if (call) {
    const SimFrame *caller = thread->frame;
    depth = (size_t)(caller - (SimFrame *)thread->frames.data) + 1;
    frame.first_register =
        caller->first_register + caller->function->register_count;
    frame.local_start = sim_align(caller->local_end, function->frame_alignment);
  }
  frame.local_end = frame.local_start + function->frame_bytes;
  if (depth > SIM_MAX_CALL_DEPTH)
    ptx_fail(machine->failure, line,
             "calls are nested deeper than the limit of 1024");
  if (frame.local_end > SIM_MAX_LOCAL_BYTES)
    ptx_fail(machine->failure, line,
             "this call takes local memory over the limit of 512 KiB");

  size_t cell_count = frame.first_register + function->register_count;
  reserve(machine, &thread->cells, cell_count * sizeof(SimCell), line);
  SimByte *local =
      reserve(machine, &thread->local, frame.local_end * sizeof *local, line);
  SimFrame *frames =
      reserve(machine, &thread->frames, (depth + 1) * sizeof frame, line);
  frames[depth] = frame;
  use_frame(thread, &frames[depth]);
  uint32_t used = depth ? frames[depth - 1].local_end : 0;
  memset(local + used, 0, (frame.local_end - used) * sizeof *local);
  memset(thread->registers, 0, function->register_count * sizeof(SimCell));
  thread->at = function->statements;
  thread->rank = thread->at->rank;
}

void sim_call_start(SimMachine *machine, SimThread *thread,
                    const SimFunction *kernel) {
  // Check the total first, so that a failing launch does not allocate it all.
  size_t size = kernel->register_count * sizeof(SimCell) +
                kernel->frame_bytes * sizeof(SimByte);
  if (size * machine->thread_count > SIM_MAX_STACK_BYTES)
    refuse_stacks(machine, kernel->line);
  push_frame(machine, thread, kernel, NULL);
}

SimByte *sim_call_variable(const SimThread *thread, const SimFrame *frame,
                           const PtxOperand *variable) {
  return (SimByte *)thread->local.data + frame->local_start + variable->value;
}

// Copies an argument or a result from one frame to the other.
static void pass(const SimStep *step, SimThread *thread, SimFrame *from_frame,
                 const PtxOperand *from, SimFrame *to_frame,
                 const PtxOperand *to) {
  uint32_t from_size = from->kind == PTX_FRAME ? from->index : 0;
  uint32_t to_size = to->kind == PTX_FRAME ? to->index : 0;
  bool in_memory = from->kind == PTX_FRAME && to->kind == PTX_FRAME;
  if (in_memory ? from_size != to_size : from_size + to_size > sizeof(uint64_t))
    ptx_fail(step->machine->failure, thread->frame->call->line,
             "this call and '%s' disagree on the size of a parameter",
             thread->frame->function->name);
  if (in_memory) {
    memcpy(sim_call_variable(thread, to_frame, to),
           sim_call_variable(thread, from_frame, from),
           to_size * sizeof(SimByte));
    return;
  }
  SimFrame *current = thread->frame;
  use_frame(thread, from_frame);
  SimCell cell =
      from->kind == PTX_FRAME
          ? sim_memory_get(sim_call_variable(thread, from_frame, from),
                           from_size, step->statement->line)
          : sim_read(step, thread, from);
  use_frame(thread, to_frame);
  if (to->kind == PTX_FRAME)
    sim_memory_put(sim_call_variable(thread, to_frame, to), to_size, cell,
                   thread);
  else
    sim_write(thread, to, NULL, cell);
  use_frame(thread, current);
}

static const SimFunction *find_callee(const SimStep *step, unsigned lane) {
  const SimStatement *call = step->statement;
  PtxFailure *failure = step->machine->failure;
  const SimModule *module = step->machine->module;
  uint64_t index = sim_read_defined(step, &step->warp->threads[lane],
                                    &call->operands[0], "a call's target") -
                   SIM_FUNCTION_START;
  if (index >= module->function_count || module->functions[index]->is_kernel)
    sim_report(step, 1U << lane, 0, "a call's target is not a function");
  SimFunction *callee = module->functions[index];
  if (!callee->statements)
    sim_report(step, step->lanes, 0,
               arena_format(&failure->arena,
                            "'%s' is called, but the module does not define it",
                            callee->name));
  if (callee->parameters.index != call->operands[1].index ||
      callee->results.index != call->result.index)
    ptx_fail(failure, call->line,
             "this call and '%s' disagree on the number of parameters",
             callee->name);
  sim_call_prepare(step->machine, callee);
  return callee;
}

void sim_call_prepare(SimMachine *machine, SimFunction *function) {
  if (function->problem)
    ptx_fail(machine->failure, function->problem_line, "%s", function->problem);
  if (!function->is_prepared && function->statements)
    sim_order_function(function);
  function->is_prepared = true;
}

void sim_call_enter(const SimStep *step) {
  const PtxOperand *arguments = &step->statement->operands[1];
  SIM_EACH_LANE(lane, step->lanes) {
    SimThread *thread = &step->warp->threads[lane];
    const SimFunction *callee = find_callee(step, lane);
    push_frame(step->machine, thread, callee, step->statement);
    for (unsigned i = 0; i < arguments->index; i++)
      pass(step, thread, thread->frame - 1, &arguments->elements[i],
           thread->frame, &callee->parameters.elements[i]);
  }
}

void sim_call_return(const SimStep *step) {
  SIM_EACH_LANE(lane, step->lanes) {
    SimThread *thread = &step->warp->threads[lane];
    SimFrame *frame = thread->frame;
    const SimStatement *call = frame->call;
    if (!call) {
      step->warp->live &= ~(1U << lane);
      continue;
    }
    for (unsigned i = 0; i < call->result.index; i++)
      pass(step, thread, frame, &frame->function->results.elements[i],
           frame - 1, &call->result.elements[i]);
    use_frame(thread, frame - 1);
    sim_move(thread, call, call + 1);
  }
}
