#include "sim_machine.h"

#include "sim_integer.h"

static SimCell read_register(const SimStep *step, const SimThread *thread,
                             const SimOperand *operand) {
  uint64_t mask = sim_low_bits(operand->bits);
  SimCell cell = thread->registers[operand->index];
  cell.known |= ~mask;
  if (operand->value && !sim_is_defined(cell))
    cell.known = ~mask;
  cell.bits += operand->value;
  if (operand->bits == 1)
    cell.bits ^= operand->negated;
  cell.bits &= cell.known & mask;
  if (!cell.line)
    cell.line = step->statement->line;
  return cell;
}

static SimCell pack(const SimStep *step, const SimThread *thread,
                    const SimOperand *vector) {
  SimCell packed = sim_defined(0);
  for (unsigned i = 0; i < vector->index; i++) {
    const SimOperand *element = &vector->elements[i];
    SimCell cell = sim_read(step, thread, element);
    packed.bits |= cell.bits << i * element->bits;
    packed.known &= ~(~cell.known << i * element->bits);
    if (!sim_is_defined(cell) && !packed.line)
      packed.line = cell.line;
  }
  return packed;
}

SimCell sim_read_other(const SimStep *step, const SimThread *thread,
                       const SimOperand *operand) {
  uint64_t base;
  switch (operand->kind) {
  case SIM_REGISTER:
    return read_register(step, thread, operand);
  case SIM_VECTOR:
    return pack(step, thread, operand);
  case SIM_FRAME:
    base = SIM_LOCAL_START + thread->frame->local_start;
    break;
  case SIM_THREAD_INDEX:
    base = thread->index;
    break;
  case SIM_THREAD_COUNT:
    base = step->machine->thread_count;
    break;
  default:
    base = step->machine->steps;
  }
  return sim_defined((base + operand->value) & sim_low_bits(operand->bits));
}

void sim_write(SimThread *thread, const SimOperand *operand,
               const SimType *type, SimCell cell) {
  if (operand->kind == SIM_REGISTER) {
    uint64_t mask = sim_low_bits(operand->bits);
    if (type && type->kind == SIM_SIGNED) {
      cell.bits = sim_sign_extend(cell.bits, operand->bits);
      cell.known = sim_sign_extend(cell.known, operand->bits);
    } else {
      cell.bits &= mask;
      cell.known |= ~mask;
    }
    thread->registers[operand->index] = cell;
  } else if (operand->kind >= SIM_VECTOR) {
    for (unsigned i = 0; i < operand->index; i++) {
      unsigned shift = i * operand->elements[i].bits;
      sim_write(thread, &operand->elements[i], NULL,
                (SimCell){cell.bits >> shift, cell.known >> shift, cell.line});
    }
  }
}

uint64_t sim_read_defined(const SimStep *step, const SimThread *thread,
                          const SimOperand *operand, const char *use) {
  SimCell cell = sim_read(step, thread, operand);
  if (sim_is_defined(cell))
    return cell.bits;
  uint32_t lanes = 0;
  SIM_EACH_LANE(lane, step->lanes) {
    if (!sim_is_defined(sim_read(step, &step->warp->threads[lane], operand)))
      lanes |= 1U << lane;
  }
  sim_report(step, lanes, cell.line,
             sim_format(&step->machine->failure->arena,
                        "an undefined value is used as %s", use));
}

static uint64_t compute_bits(SimOperation *operation) {
  const SimForm *form = operation->form;
  if (!form->by_element)
    return form->compute(operation);
  uint64_t result = 0;
  for (unsigned shift = 0; shift < 32; shift += 16) {
    SimOperation half = *operation;
    for (unsigned i = 0; i < SIM_MAX_SOURCES; i++)
      half.source[i] = half.source[i] >> shift & 0xffff;
    result |= (form->compute(&half) & 0xffff) << shift;
  }
  return result;
}

// The result bits that change when the undefined bits of each source, as a
// whole, go from zeros to ones. That is exact if a result bit depends on one
// bit of each source.
static uint64_t changing_bits(const SimStatement *statement,
                              const SimOperation *operation,
                              const uint64_t *unknown, uint64_t result) {
  unsigned varying = 0;
  for (unsigned i = 0; i < SIM_MAX_SOURCES; i++) {
    if (unknown[i] && statement->operands[i].steers)
      return UINT64_MAX;
    varying |= (unsigned)(unknown[i] != 0) << i;
  }
  uint64_t changing = 0;
  for (unsigned ones = varying; ones; ones = (ones - 1) & varying) {
    SimOperation trial = *operation;
    for (unsigned i = 0; i < SIM_MAX_SOURCES; i++)
      if (ones >> i & 1)
        trial.source[i] |= unknown[i];
    changing |= compute_bits(&trial) ^ result;
  }
  return changing;
}

static uint64_t halves(uint64_t low, uint64_t high) {
  return (low ? 0xffffU : 0) | (high ? 0xffff0000U : 0);
}

static uint64_t upward(const SimForm *form, uint64_t unknown) {
  return form->by_element ? halves(unknown & 0xffff, unknown >> 16)
                          : unknown | -unknown;
}

// The undefined bits of a result, given that some source has one.
static uint64_t spread(const SimStatement *statement,
                       const SimOperation *operation, const SimCell *sources,
                       uint64_t result) {
  const SimForm *form = operation->form;
  const uint64_t *source = operation->source;
  uint64_t unknown[SIM_MAX_SOURCES];
  for (unsigned i = 0; i < SIM_MAX_SOURCES; i++)
    unknown[i] = ~sources[i].known;
  uint64_t any = unknown[0] | unknown[1] | unknown[2] | unknown[3];
  switch (form->spread) {
  case SIM_SPOILS_PRODUCT:
    if (!(source[0] | unknown[0]) || !(source[1] | unknown[1]))
      any = unknown[2];
    return upward(form, any);
  case SIM_SPOILS_UPWARD:
    return upward(form, any);
  case SIM_SPOILS_CHOICE:
    if (unknown[2])
      return UINT64_MAX;
    return changing_bits(statement, operation, unknown, result);
  case SIM_SPOILS_COPIES:
    return changing_bits(statement, operation, unknown, result);
  case SIM_SPOILS_TEST:
    if (!unknown[2] && form->flags & (source[2] ? SIM_OR : SIM_AND))
      return 0;
    return UINT64_MAX;
  case SIM_SPOILS_HALF:
    return halves(unknown[1], unknown[0]);
  default:
    return form->by_element ? upward(form, any) : UINT64_MAX;
  }
}

SimCell sim_evaluate(const SimStep *step, SimOperation *operation,
                     const SimCell *sources) {
  uint32_t origin = 0;
  for (unsigned i = SIM_MAX_SOURCES; i-- > 0;) {
    operation->source[i] = sources[i].bits;
    if (!sim_is_defined(sources[i]))
      origin = sources[i].line;
  }
  operation->unspecified = false;
  SimCell result = sim_defined(compute_bits(operation));
  if (origin) {
    result.known = ~spread(step->statement, operation, sources, result.bits);
    result.line = origin;
    // A select must not blame the value that it discards.
    if (operation->form->compute == sim_integer_select)
      result.line = sim_is_defined(sources[2]) ? sources[!sources[2].bits].line
                                               : sources[2].line;
  } else if (operation->unspecified) {
    result = (SimCell){.line = step->statement->line};
  }
  return result;
}

void sim_compute(const SimStep *step) {
  const SimStatement *statement = step->statement;
  const SimForm *form = statement->form;
  SimOperation operation = {.form = form};
  SimCell sources[SIM_MAX_SOURCES];
  for (unsigned i = 0; i < SIM_MAX_SOURCES; i++)
    sources[i] = sim_defined(0);
  SIM_EACH_LANE(lane, step->lanes) {
    SimThread *thread = &step->warp->threads[lane];
    for (unsigned i = 0; i < statement->operand_count; i++)
      sources[i] = sim_read(step, thread, &statement->operands[i]);
    SimCell result = sim_evaluate(step, &operation, sources);
    sim_write(thread, &statement->result, form->type[0], result);
    if (form->flags & SIM_CARRY_OUT)
      thread->registers[SIM_CARRY_REGISTER] = (SimCell){
          operation.carry_out, result.line ? 0 : UINT64_MAX, result.line};
  }
}
