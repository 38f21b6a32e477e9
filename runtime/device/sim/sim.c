// The simulator as a device: it loads a module, and starts and ends launches.
#include "sim.h"

#include "sim_address.h"
#include "sim_machine.h"
#include "sim_parser.h"

#include <inttypes.h>
#include <stdlib.h>

// Far enough apart that no index of 32 bits leads from one buffer to the next.
#define BUFFER_STRIDE (UINT64_C(1) << 36)

typedef struct {
  Device device; // First, so that a Device * can be cast to a Simulator *.
  PtxFailure failure;
  SimDecoder decoder;
  SimParser parser;
  SimModule module;
  bool is_loaded, is_prepared;
  SimMachine machine;
} Simulator;

static DeviceStatus fault(Simulator *simulator) {
  simulator->device.error = simulator->failure.message;
  return DEVICE_FAULT;
}

static void parse(Simulator *simulator, const char *ptx, size_t size) {
  if (size > DEVICE_MAX_PTX_BYTES)
    ptx_fail(&simulator->failure, 0,
             "the PTX is larger than the limit of 256 MiB");
  simulator->parser =
      (SimParser){.module = &simulator->module, .decoder = &simulator->decoder};
  sim_parse(&simulator->parser, &simulator->failure,
            (Slice){size ? ptx : "", size});
  simulator->is_loaded = true;
}

static DeviceStatus load(Device *device, const char *path, const char *ptx,
                         size_t size) {
  Simulator *simulator = (Simulator *)device;
  sim_parser_free(&simulator->parser);
  arena_free(&simulator->failure.arena);
  arena_free(&simulator->module.arena);
  simulator->module = (SimModule){0};
  simulator->is_loaded = false;
  simulator->failure.path =
      slice_string(&simulator->module.arena, slice_of(path));
  device->error = NULL;
  if (setjmp(simulator->failure.resume))
    return fault(simulator);
  parse(simulator, ptx, size);
  return DEVICE_OK;
}

static SimFunction *only_kernel(Simulator *simulator) {
  SimFunction *kernel = NULL;
  for (size_t i = 0; i < simulator->module.function_count; i++) {
    SimFunction *function = simulator->module.functions[i];
    if (function->is_kernel && kernel)
      ptx_fail(&simulator->failure, 0,
               "there are several kernels, such as '%s' and '%s'; name one",
               kernel->name, function->name);
    if (function->is_kernel)
      kernel = function;
  }
  if (!kernel)
    ptx_fail(&simulator->failure, 0, "there is no kernel");
  return kernel;
}

static SimFunction *find_kernel(Simulator *simulator, const char *name) {
  if (!simulator->is_loaded)
    ptx_fail(&simulator->failure, 0, "no module is loaded");
  if (!name)
    return only_kernel(simulator);
  const SimSymbol *symbol =
      map_get_in(&simulator->module.symbols, 0, slice_of(name));
  if (!symbol || !symbol->function || !symbol->function->is_kernel)
    ptx_fail(&simulator->failure, 0, "there is no kernel named '%s'",
             slice_excerpt(&simulator->failure.arena, slice_of(name)));
  return symbol->function;
}

// Prepares all that a kernel can reach, so that an unknown instruction is an
// error whether or not this launch would get to it.
static void prepare_reachable(SimMachine *machine, SimFunction *kernel) {
  SimFunction **found = NULL;
  size_t count = 0;
  APPEND(&machine->arena, found, count, kernel);
  kernel->checked_in = machine->launch;
  for (size_t i = 0; i < count; i++) {
    SimFunction *function = found[i];
    sim_call_prepare(machine, function);
    for (size_t j = 0; j < function->reference_count; j++) {
      SimFunction *next = function->references[j];
      if (next->checked_in != machine->launch)
        APPEND(&machine->arena, found, count, next);
      next->checked_in = machine->launch;
    }
  }
}

static void check_threads(PtxFailure *failure, const SimFunction *kernel,
                          unsigned threads) {
  if (threads < 1 || threads > DEVICE_MAX_THREADS)
    ptx_fail(failure, 0,
             "a block has from 1 to the limit of %d threads, not %u",
             DEVICE_MAX_THREADS, threads);
  if (kernel->max_threads && threads > kernel->max_threads)
    ptx_fail(failure, kernel->line,
             "'%s' allows at most %" PRIu64 " threads, not %u", kernel->name,
             kernel->max_threads, threads);
  if (kernel->required_threads && threads != kernel->required_threads)
    ptx_fail(failure, kernel->line, "'%s' needs %" PRIu64 " threads, not %u",
             kernel->name, kernel->required_threads, threads);
}

static void check_arguments(PtxFailure *failure, const SimFunction *kernel,
                            const DeviceArgument *arguments, size_t count) {
  uint32_t expected = kernel->parameters.index;
  if (count != expected)
    ptx_fail(failure, kernel->line, "'%s' takes %u argument%s, not %zu",
             kernel->name, expected, expected == 1 ? "" : "s", count);
  for (size_t i = 0; i < count; i++) {
    size_t size = arguments[i].is_buffer ? sizeof(uint64_t) : arguments[i].size;
    if (size != kernel->parameters.elements[i].index)
      ptx_fail(failure, kernel->line,
               "argument %zu of '%s' must have %u bytes, but %s has %zu", i + 1,
               kernel->name, kernel->parameters.elements[i].index,
               arguments[i].is_buffer ? "a buffer's address" : "the value",
               size);
  }
}

static uint64_t buffer_address(size_t index) {
  return SIM_BUFFER_START + (index + 1) * BUFFER_STRIDE;
}

static void map_buffers(SimMachine *machine, const DeviceArgument *arguments,
                        size_t count) {
  SimRegions *buffers = &machine->buffers;
  *buffers = (SimRegions){0};
  for (size_t i = 0; i < count; i++) {
    if (!arguments[i].is_buffer)
      continue;
    SimRegion region = {
        .name =
            arena_format(&machine->arena, "the buffer of argument %zu", i + 1),
        .address = buffer_address(i),
        .size = arguments[i].size,
        .initial = arguments[i].data,
        .initial_size = arguments[i].size};
    APPEND(&machine->arena, buffers->regions, buffers->count, region);
  }
}

static void start_thread(SimMachine *machine, SimThread *thread,
                         const SimFunction *kernel,
                         const DeviceArgument *arguments) {
  sim_call_start(machine, thread, kernel);
  for (size_t i = 0; i < kernel->parameters.index; i++) {
    SimByte *bytes = sim_call_variable(thread, thread->frame,
                                       &kernel->parameters.elements[i]);
    const uint8_t *data = arguments[i].data;
    if (arguments[i].is_buffer)
      sim_memory_put(bytes, sizeof(uint64_t), sim_defined(buffer_address(i)),
                     thread);
    else
      for (size_t j = 0; j < arguments[i].size; j++)
        sim_memory_put(&bytes[j], 1, sim_defined(data[j]), thread);
  }
}

static void start_block(SimMachine *machine, const SimFunction *kernel,
                        unsigned threads, const DeviceArgument *arguments) {
  machine->steps = 0;
  machine->thread_count = threads;
  machine->warp_count = (threads + DEVICE_LANES - 1) / DEVICE_LANES;
  memset(machine->barriers, 0, sizeof machine->barriers);
  for (unsigned i = 0; i < threads; i++) {
    SimThread *thread = &machine->threads[i];
    if (i % DEVICE_LANES == 0)
      machine->warps[i / DEVICE_LANES] = (SimWarp){
          .threads = thread, .live = (uint32_t)sim_low_bits(threads - i)};
    thread->index = (uint16_t)i;
    start_thread(machine, thread, kernel, arguments);
  }
}

static void run(Simulator *simulator, const char *name, unsigned threads,
                DeviceArgument *arguments, size_t count) {
  SimMachine *machine = &simulator->machine;
  SimFunction *kernel = find_kernel(simulator, name);
  prepare_reachable(machine, kernel);
  simulator->is_prepared = true;
  check_threads(machine->failure, kernel, threads);
  check_arguments(machine->failure, kernel, arguments, count);
  map_buffers(machine, arguments, count);
  start_block(machine, kernel, threads, arguments);
  sim_schedule(machine);
  const SimRegion *region = machine->buffers.regions;
  for (size_t i = 0; i < count; i++)
    if (arguments[i].is_buffer)
      sim_memory_copy_back(region++, &arguments[i]);
}

static void free_stacks(SimMachine *machine) {
  for (size_t i = 0; i < COUNT_OF(machine->threads); i++) {
    SimThread *thread = &machine->threads[i];
    free(thread->frames.data);
    free(thread->cells.data);
    free(thread->local.data);
    *thread = (SimThread){0};
  }
  machine->stack_bytes = 0;
}

static DeviceStatus launch(Device *device, const char *kernel, unsigned threads,
                           DeviceArgument *arguments, size_t count) {
  Simulator *simulator = (Simulator *)device;
  SimMachine *machine = &simulator->machine;
  arena_free(&simulator->failure.arena);
  arena_free(&machine->arena);
  if (machine->stack_bytes > SIM_MAX_STACK_BYTES / 16)
    free_stacks(machine);
  machine->region_bytes = 0;
  machine->launch++;
  device->error = NULL;
  simulator->is_prepared = false;
  if (setjmp(simulator->failure.resume)) {
    fault(simulator);
    return simulator->is_prepared ? DEVICE_FAULT : DEVICE_REFUSED;
  }
  run(simulator, kernel, threads, arguments, count);
  return DEVICE_OK;
}

static void close_simulator(Device *device) {
  Simulator *simulator = (Simulator *)device;
  free_stacks(&simulator->machine);
  arena_free(&simulator->machine.arena);
  arena_free(&simulator->machine.meeting_arena);
  arena_free(&simulator->module.arena);
  sim_parser_free(&simulator->parser);
  arena_free(&simulator->decoder.table.arena);
  arena_free(&simulator->failure.arena);
  free(simulator);
}

Device *sim_open(SimSource source, uint64_t step_limit) {
  Simulator *simulator = heap_allocate(1, sizeof *simulator);
  simulator->device = (Device){.name = "simulator",
                               .load = load,
                               .launch = launch,
                               .close = close_simulator};
  simulator->failure.path = "simulator";
  simulator->machine.failure = &simulator->failure;
  simulator->machine.module = &simulator->module;
  simulator->machine.step_limit = step_limit;
  simulator->decoder.table.source = source;
  return &simulator->device;
}
