// The state of a running block, and the parts of the simulator that change it.
#ifndef SIM_MACHINE_H
#define SIM_MACHINE_H

#include "sim_order.h"
#include "sim_table.h"

enum {
  SIM_MAX_CALL_DEPTH = 1024,
  SIM_MAX_STACK_BYTES = 1 << 30,    // On the host, for all threads.
  SIM_MAX_REGION_BYTES = 128 << 20, // Of all that a launch touches.
  SIM_BARRIER_COUNT = 16,
};

// A value. All zeros stand for a register that was never written.
typedef struct {
  uint64_t bits;
  uint64_t known; // The bits that are defined.
  uint32_t line;  // The PTX line that made the other bits undefined.
} SimCell;

typedef struct {
  const SimFunction *function;
  const SimStatement *call; // NULL for the kernel.
  size_t first_register;
  uint32_t local_start, local_end;
} SimFrame;

// An array that keeps its memory from one launch to the next.
typedef struct {
  void *data;
  size_t capacity;
} SimStack;

typedef struct {
  SimCell *registers; // Of the current frame.
  SimFrame *frame;
  const SimStatement *at;
  uint64_t rank;
  uint32_t awaits; // While it waits: a member mask, or a barrier's number.
  uint16_t index;
  SimStack frames, cells, local;
} SimThread;

// A live lane is in at most one of the other three sets: `meeting` waits for
// the rest of its member mask, `at_barrier` for a barrier, and `yielded` has
// stopped polling memory to let other lanes run.
typedef struct {
  SimThread *threads;
  uint32_t live, meeting, at_barrier, yielded;
  uint32_t polling; // The lanes that polled last, and how often in a row.
  unsigned polls;
} SimWarp;

typedef struct {
  uint32_t arrived, waiting; // A bit for each warp.
  unsigned expected;         // Warps; 0 for all that are live.
} SimBarrier;

typedef struct {
  PtxFailure *failure;
  SimModule *module;
  uint64_t launch;     // Counts from 1.
  Arena arena;         // Lasts for one launch.
  Arena meeting_arena; // For one instruction of the table.
  size_t region_bytes, stack_bytes;
  SimRegions buffers;
  uint64_t steps, step_limit;
  unsigned thread_count, warp_count;
  SimThread threads[DEVICE_MAX_THREADS];
  SimWarp warps[DEVICE_MAX_THREADS / DEVICE_LANES];
  SimBarrier barriers[SIM_BARRIER_COUNT];
} SimMachine;

// One statement, and the lanes that execute it together.
typedef struct {
  SimMachine *machine;
  SimWarp *warp;
  const SimStatement *statement;
  uint32_t lanes;
} SimStep;

static inline bool sim_is_defined(SimCell cell) {
  return cell.known == UINT64_MAX;
}

static inline SimCell sim_defined(uint64_t bits) {
  return (SimCell){bits, UINT64_MAX, 0};
}

static inline void sim_move(SimThread *thread, const SimStatement *from,
                            const SimStatement *to) {
  thread->at = to;
  thread->rank = sim_order_rank(from, to);
}

// sim_value.c: operands, and the instructions that only compute.

SimCell sim_read_other(const SimStep *step, const SimThread *thread,
                       const PtxOperand *operand);

// The value is zero-extended, and its undefined bits are zero.
static inline SimCell sim_read(const SimStep *step, const SimThread *thread,
                               const PtxOperand *operand) {
  uint64_t mask = sim_low_bits(operand->bits);
  if (operand->kind == PTX_LITERAL)
    return sim_defined(operand->value);
  if (operand->kind == PTX_REGISTER && !operand->negated) {
    const SimCell *cell = &thread->registers[operand->index];
    if ((cell->known & mask) == mask)
      return sim_defined((cell->bits + operand->value) & mask);
  }
  return sim_read_other(step, thread, operand);
}

// Reads an operand in all the lanes of a step. Returns those in which it has an
// undefined bit; their elements of `bits` mean nothing.
uint32_t sim_read_lanes(const SimStep *step, const PtxOperand *operand,
                        uint64_t *bits);

void sim_write_elements(SimThread *thread, const PtxOperand *vector,
                        uint64_t bits, uint64_t known, uint32_t line);

// Extends the value by the sign of `type`, which may be NULL.
static inline void sim_write(SimThread *thread, const PtxOperand *operand,
                             const SimType *type, SimCell cell) {
  if (operand->kind >= PTX_VECTOR)
    sim_write_elements(thread, operand, cell.bits, cell.known, cell.line);
  if (operand->kind != PTX_REGISTER)
    return;
  uint64_t mask = sim_low_bits(operand->bits);
  uint64_t sign = type && type->kind == SIM_SIGNED ? mask ^ mask >> 1 : 0;
  SimCell *target = &thread->registers[operand->index];
  target->bits = ((cell.bits & mask) ^ sign) - sign;
  target->known = ~(((~cell.known & mask) ^ sign) - sign);
  target->line = cell.line;
}

// Fails unless the operand is defined; `use` is such as "an address".
uint64_t sim_read_defined(const SimStep *step, const SimThread *thread,
                          const PtxOperand *operand, const char *use);
// Applies the statement's form to `sources`, which has SIM_MAX_SOURCES cells.
SimCell sim_evaluate(const SimStep *step, SimOperation *operation,
                     const SimCell *sources);
void sim_compute(const SimStep *step);

// sim_memory.c

typedef struct {
  SimSpace space;
  uint64_t address;
  unsigned size, alignment;
  bool is_store;
  const char *problem; // After a failure: what is wrong, in words.
} SimAccess;

// The bytes of an access, or NULL if it is a fault.
SimByte *sim_memory_find(SimMachine *machine, const SimThread *thread,
                         SimAccess *access);
// Copies a buffer's final contents to the caller's argument.
void sim_memory_copy_back(const SimRegion *region, DeviceArgument *argument);
// `line` is blamed for bytes that were never written.
SimCell sim_memory_get(const SimByte *bytes, unsigned size, uint32_t line);
void sim_memory_put(SimByte *bytes, unsigned size, SimCell cell,
                    const SimThread *thread);
// Runs a load, a store or an atomic.
void sim_memory_access(const SimStep *step);
// Runs an asynchronous copy to shared memory, at once.
void sim_memory_copy(const SimStep *step);

// sim_call.c

// Readies a function to run, or fails with the reason why it cannot.
void sim_call_prepare(SimMachine *machine, SimFunction *function);
void sim_call_start(SimMachine *machine, SimThread *thread,
                    const SimFunction *kernel);
void sim_call_enter(const SimStep *step);
void sim_call_return(const SimStep *step);
// The memory of a variable in a frame.
SimByte *sim_call_variable(const SimThread *thread, const SimFrame *frame,
                           const PtxOperand *variable);

// sim_meeting.c: the instructions of the caller's table.

void sim_meeting_arrive(const SimStep *step);
// Runs the instructions whose members have all arrived.
void sim_meeting_release(SimMachine *machine, SimWarp *warp);

// sim_barrier.c

void sim_barrier_arrive(const SimStep *step);
// Marks the warp as arrived if all its lanes wait at one barrier, and releases
// the barriers that are complete.
void sim_barrier_release(SimMachine *machine, SimWarp *warp);

// sim_report.c

// Such as "lanes 0, 4-15", with "of warp 1" if the block has several.
const char *sim_report_lanes(const SimMachine *machine, const SimWarp *warp,
                             uint32_t lanes);
// Fails with "TEXT, in LANES". If `origin` is not 0, a note says that an
// undefined value was made on that line.
_Noreturn void sim_report(const SimStep *step, uint32_t lanes, uint32_t origin,
                          const char *text);
_Noreturn void sim_report_deadlock(const SimMachine *machine);

// sim_schedule.c

// Runs the threads, which have been started, until all have exited.
void sim_schedule(SimMachine *machine);

#endif
