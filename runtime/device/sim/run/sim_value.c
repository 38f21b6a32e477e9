// Reads and writes operands, and runs the instructions that only compute.
#include "sim_machine.h"

static SimCell read_register(const SimStep *step, const SimThread *thread,
                             const PtxOperand *operand) {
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
                    const PtxOperand *vector) {
  SimCell packed = sim_defined(0);
  for (unsigned i = 0; i < vector->index; i++) {
    const PtxOperand *element = &vector->elements[i];
    SimCell cell = sim_read(step, thread, element);
    packed.bits |= cell.bits << i * element->bits;
    packed.known &= ~(~cell.known << i * element->bits);
    if (!sim_is_defined(cell) && !packed.line)
      packed.line = cell.line;
  }
  return packed;
}

SimCell sim_read_other(const SimStep *step, const SimThread *thread,
                       const PtxOperand *operand) {
  uint64_t base;
  switch (operand->kind) {
  case PTX_REGISTER:
    return read_register(step, thread, operand);
  case PTX_VECTOR:
    return pack(step, thread, operand);
  case PTX_FRAME:
    base = SIM_LOCAL_START + thread->frame->local_start;
    break;
  case PTX_THREAD_INDEX:
    base = thread->index;
    break;
  case PTX_THREAD_COUNT:
    base = step->machine->thread_count;
    break;
  default:
    base = step->machine->steps;
  }
  return sim_defined((base + operand->value) & sim_low_bits(operand->bits));
}

uint32_t sim_read_lanes(const SimStep *step, const PtxOperand *operand,
                        uint64_t *bits) {
  const SimThread *threads = step->warp->threads;
  uint32_t undefined = 0;
  if (operand->kind == PTX_LITERAL) {
    SIM_EACH_LANE(lane, step->lanes) { bits[lane] = operand->value; }
  } else if (operand->kind == PTX_REGISTER && !operand->value) {
    uint64_t mask = sim_low_bits(operand->bits);
    uint64_t flip = operand->bits == 1 && operand->negated;
    SIM_EACH_LANE(lane, step->lanes) {
      const SimCell *cell = &threads[lane].registers[operand->index];
      bits[lane] = (cell->bits ^ flip) & mask;
      if (~cell->known & mask)
        undefined |= 1U << lane;
    }
  } else {
    SIM_EACH_LANE(lane, step->lanes) {
      SimCell cell = sim_read(step, &threads[lane], operand);
      bits[lane] = cell.bits;
      undefined |= (uint32_t)!sim_is_defined(cell) << lane;
    }
  }
  return undefined;
}

void sim_write_elements(SimThread *thread, const PtxOperand *vector,
                        uint64_t bits, uint64_t known, uint32_t line) {
  for (unsigned i = 0; i < vector->index; i++) {
    unsigned shift = i * vector->elements[i].bits;
    sim_write(thread, &vector->elements[i], NULL,
              (SimCell){bits >> shift, known >> shift, line});
  }
}

uint64_t sim_read_defined(const SimStep *step, const SimThread *thread,
                          const PtxOperand *operand, const char *use) {
  SimCell cell = sim_read(step, thread, operand);
  if (sim_is_defined(cell))
    return cell.bits;
  uint64_t bits[DEVICE_LANES];
  sim_report(step, sim_read_lanes(step, operand, bits), cell.line,
             arena_format(&step->machine->failure->arena,
                          "an undefined value is used as %s", use));
}

static uint64_t compute_halves(const SimOperation *operation) {
  const SimForm *form = operation->form;
  unsigned bits = form->type[0]->element_bits;
  uint64_t result = 0;
  for (unsigned shift = 0; shift <= bits; shift += bits) {
    SimOperation half = *operation;
    for (unsigned i = 0; i < SIM_MAX_SOURCES; i++)
      half.source[i] = half.source[i] >> shift & sim_low_bits(bits);
    result |= (form->compute(&half) & sim_low_bits(bits)) << shift;
  }
  return result;
}

static uint64_t compute_bits(SimOperation *operation) {
  return operation->form->by_element ? compute_halves(operation)
                                     : operation->form->compute(operation);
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

static uint64_t halves(const SimForm *form, bool low, bool high) {
  uint64_t mask = sim_low_bits(form->type[0]->element_bits);
  return (low ? mask : 0) | (high ? ~mask : 0);
}

static uint64_t upward(const SimForm *form, uint64_t unknown) {
  if (!form->by_element)
    return unknown | -unknown;
  uint64_t low = halves(form, true, false);
  return halves(form, unknown & low, unknown & ~low);
}

// Whether the defined bits alone decide a comparison. This matters because
// compilers test a field of a struct by comparing the word that also holds its
// padding, and evaluate both sides of `&&`.
static bool is_decided(const SimStatement *statement,
                       const SimOperation *operation, const uint64_t *unknown,
                       uint64_t result) {
  const SimForm *form = operation->form;
  const SimType *type = form->type[1] ? form->type[1] : form->type[0];
  const uint64_t *source = operation->source;
  uint64_t either = unknown[0] | unknown[1];
  if (!unknown[2] && form->flags & (source[2] ? SIM_OR : SIM_AND))
    return true;
  if (either && type->kind == SIM_FLOAT)
    return false;
  // An order is monotonic in the bits below the sign, but an equality is not.
  bool is_order = !(form->choice & SIM_LESS) != !(form->choice & SIM_GREATER);
  if (is_order ? type->kind == SIM_SIGNED && either >> (type->bits - 1)
               : either && !((source[0] ^ source[1]) & ~either))
    return false;
  return !(changing_bits(statement, operation, unknown, result) &
           sim_low_bits(statement->result.bits));
}

// Which of its first two sources a select copies; 2 if its third is undefined.
static unsigned chosen_source(const SimOperation *operation,
                              const SimCell *sources) {
  if (!sim_is_defined(sources[2]))
    return 2;
  SimOperation trial = *operation;
  trial.source[0] = 0;
  trial.source[1] = 1;
  return (unsigned)compute_bits(&trial);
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
    return unknown[2] ? UINT64_MAX : unknown[chosen_source(operation, sources)];
  case SIM_SPOILS_COPIES:
    return changing_bits(statement, operation, unknown, result);
  case SIM_SPOILS_TEST:
    return is_decided(statement, operation, unknown, result) ? 0 : UINT64_MAX;
  case SIM_SPOILS_HALF:
    return halves(form, unknown[1], unknown[0]);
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
    if (operation->form->spread == SIM_SPOILS_CHOICE)
      result.line = sources[chosen_source(operation, sources)].line;
  } else if (operation->unspecified) {
    result = (SimCell){.line = step->statement->line};
  }
  return result;
}

// The general case: undefined bits, packed pairs and carries.
static void compute_lane(const SimStep *step, SimThread *thread) {
  const SimStatement *statement = step->statement;
  SimOperation operation = {.form = statement->form};
  SimCell sources[SIM_MAX_SOURCES];
  for (unsigned i = 0; i < SIM_MAX_SOURCES; i++)
    sources[i] = i < statement->operand_count
                     ? sim_read(step, thread, &statement->operands[i])
                     : sim_defined(0);
  SimCell result = sim_evaluate(step, &operation, sources);
  sim_write(thread, &statement->result, statement->form->type[0], result);
  if (statement->form->flags & SIM_CARRY_OUT)
    thread->registers[SIM_CARRY_REGISTER] = (SimCell){
        operation.carry_out, result.line ? 0 : UINT64_MAX, result.line};
}

void sim_compute(const SimStep *step) {
  const SimStatement *statement = step->statement;
  const SimForm *form = statement->form;
  // Local copies, so the compiler knows that register writes do not alias them.
  const PtxOperand result = statement->result;
  const unsigned count = statement->operand_count;
  SimThread *threads = step->warp->threads;

  uint64_t sources[SIM_MAX_SOURCES][DEVICE_LANES];
  uint32_t special =
      form->flags & SIM_CARRY_OUT || form->by_element ? step->lanes : 0;
  for (unsigned i = 0; i < count; i++)
    special |= sim_read_lanes(step, &statement->operands[i], sources[i]);
  SimOperation operation = {.form = form};
  // Neighbouring lanes often have the same sources, and then share a result.
  uint64_t bits = 0;
  uint64_t is_new = 1;
  SIM_EACH_LANE(lane, step->lanes & ~special) {
    for (unsigned i = 0; i < count; i++) {
      is_new |= operation.source[i] ^ sources[i][lane];
      operation.source[i] = sources[i][lane];
    }
    if (is_new)
      bits = form->compute(&operation);
    is_new = 0;
    if (operation.unspecified)
      special |= 1U << lane;
    else
      sim_write(&threads[lane], &result, form->type[0], sim_defined(bits));
  }
  SIM_EACH_LANE(lane, special) { compute_lane(step, &threads[lane]); }
}
