// Loads, stores and atomics, with a record of which bits are defined.
#include "sim_machine.h"

#include "sim_address.h"

#include <inttypes.h>

// Adds a region to the memory that the launch has touched. Returns false if
// that is past the limit.
static bool touch(SimMachine *machine, SimRegion *region) {
  if (region->touched_in == machine->launch)
    return true;
  if (region->size > SIM_MAX_REGION_BYTES - machine->region_bytes)
    return false;
  machine->region_bytes += region->size;
  region->touched_in = machine->launch;
  region->pages =
      arena_alloc(&machine->arena,
                  (region->size / SIM_PAGE_BYTES + 1) * sizeof *region->pages);
  return true;
}

static size_t page_size(const SimRegion *region, size_t start) {
  size_t left = region->size - start;
  return left < SIM_PAGE_BYTES ? left : SIM_PAGE_BYTES;
}

static SimByte *new_page(Arena *arena, const SimRegion *region, size_t start) {
  size_t size = page_size(region, start);
  SimByte *page = arena_alloc(arena, size * sizeof *page);
  for (size_t i = 0; i < size && !region->is_undefined; i++) {
    page[i].bits =
        start + i < region->initial_size ? region->initial[start + i] : 0;
    page[i].known = UINT8_MAX;
  }
  return page;
}

void sim_memory_copy_back(const SimRegion *region, DeviceArgument *argument) {
  uint8_t *data = argument->data;
  for (size_t start = 0; region->pages && start < region->size;
       start += SIM_PAGE_BYTES) {
    const SimByte *byte = region->pages[start / SIM_PAGE_BYTES];
    size_t end = byte ? start + page_size(region, start) : start;
    for (size_t i = start; i < end; i++, byte++) {
      data[i] = byte->bits & byte->known;
      if (byte->known != UINT8_MAX && argument->undefined_line)
        argument->undefined_line[i] = byte->line;
      if (byte->known != UINT8_MAX && argument->undefined_thread)
        argument->undefined_thread[i] = byte->thread;
    }
  }
}

// The region that an address is in, or else the one that it is closest to.
static SimRegion *nearest_region(const SimRegions *list, uint64_t address) {
  if (!list->count)
    return NULL;
  size_t low = 0;
  for (size_t high = list->count; high - low > 1;) {
    size_t middle = low + (high - low) / 2;
    if (list->regions[middle].address <= address)
      low = middle;
    else
      high = middle;
  }
  SimRegion *region = &list->regions[low];
  uint64_t end = region->address + region->size;
  if (low + 1 < list->count && address >= end &&
      region[1].address - address < address - end)
    region++;
  return region;
}

static SimByte *refuse(SimMachine *machine, SimAccess *access,
                       const char *reason) {
  static const char *const spaces[] = {[SIM_GENERIC] = "generic",
                                       [SIM_GLOBAL] = "global",
                                       [SIM_SHARED] = "shared",
                                       [SIM_CONSTANT] = "constant",
                                       [SIM_LOCAL] = "local"};
  access->problem =
      arena_format(&machine->failure->arena,
                   "a %u-byte %s at %s address 0x%" PRIx64 " is %s",
                   access->size, access->is_store ? "store" : "load",
                   spaces[access->space], access->address, reason);
  return NULL;
}

static bool holds(uint64_t size, uint64_t offset, const SimAccess *access) {
  return offset < size && access->size <= size - offset;
}

static SimByte *find_in_regions(SimMachine *machine, const SimRegions *list,
                                uint64_t address, SimAccess *access) {
  enum { NEAR = 1 << 30 };
  SimRegion *region = nearest_region(list, address);
  uint64_t offset = region ? address - region->address : 0;
  if (!region || offset + NEAR > 2 * (uint64_t)NEAR)
    return refuse(machine, access, "outside every buffer and variable");
  if (!holds(region->size, offset, access))
    return refuse(machine, access,
                  arena_format(&machine->failure->arena,
                               "outside %s (offset %" PRId64 ", size %" PRIu64
                               ")",
                               region->name, (int64_t)offset, region->size));
  if (!touch(machine, region))
    return refuse(machine, access, "past the limit of 128 MiB for a launch");
  SimByte **page = &region->pages[offset / SIM_PAGE_BYTES];
  size_t in_page = offset % SIM_PAGE_BYTES;
  if (!*page)
    *page = new_page(&machine->arena, region, offset - in_page);
  return *page + in_page;
}

SimByte *sim_memory_find(SimMachine *machine, const SimThread *thread,
                         SimAccess *access) {
  SimSpace space = access->space;
  uint64_t address = access->address;
  if (space == SIM_GENERIC) {
    space = sim_address_space(address);
    address -= sim_address_window(space);
  }
  if (address & (access->alignment - 1))
    return refuse(machine, access, "misaligned");
  if (space == SIM_CONSTANT && access->is_store)
    return refuse(machine, access, "in read-only memory");
  if (space == SIM_LOCAL) {
    if (!holds(thread->frame->local_end, address - SIM_LOCAL_START, access))
      return refuse(machine, access, "outside the thread's local memory");
    return (SimByte *)thread->local.data + (address - SIM_LOCAL_START);
  }
  bool is_buffer = space == SIM_GLOBAL && address >= SIM_BUFFER_START;
  return find_in_regions(machine,
                         is_buffer ? &machine->buffers
                                   : &machine->module->variables[space],
                         address, access);
}

SimCell sim_memory_get(const SimByte *bytes, unsigned size, uint32_t line) {
  SimCell cell = sim_defined(0);
  for (unsigned i = size; i-- > 0;) {
    cell.bits = cell.bits << 8 | (bytes[i].bits & bytes[i].known);
    cell.known = cell.known << 8 | bytes[i].known;
    if (bytes[i].known != UINT8_MAX)
      cell.line = bytes[i].line ? bytes[i].line : line;
  }
  return cell;
}

void sim_memory_put(SimByte *bytes, unsigned size, SimCell cell,
                    const SimThread *thread) {
  for (unsigned i = 0; i < size; i++, cell.bits >>= 8, cell.known >>= 8)
    bytes[i] = (SimByte){(uint8_t)cell.bits, (uint8_t)cell.known, thread->index,
                         cell.line};
}

static SimAccess access_of(const SimStep *step, const SimThread *thread) {
  const SimForm *form = step->statement->form;
  unsigned size = form->type[0]->bits / 8 * form->vector;
  return (SimAccess){.space = form->space,
                     .address = sim_read_defined(
                         step, thread, step->statement->operands, "an address"),
                     .size = size,
                     .alignment = size,
                     .is_store = form->action != SIM_LOAD};
}

// Describes the first bad access, and names all of `lanes` that make one.
static _Noreturn void report_access(const SimStep *step, uint32_t lanes,
                                    const char *problem) {
  uint32_t bad = 0;
  SIM_EACH_LANE(lane, lanes) {
    const SimThread *thread = &step->warp->threads[lane];
    SimAccess access = access_of(step, thread);
    if (!sim_memory_find(step->machine, thread, &access))
      bad |= 1U << lane;
  }
  sim_report(step, bad, 0, problem);
}

static void transfer(const SimStep *step, SimThread *thread, SimByte *bytes) {
  const SimStatement *statement = step->statement;
  const SimForm *form = statement->form;
  unsigned size = form->type[0]->bits / 8;
  const PtxOperand *values =
      form->action == SIM_LOAD ? &statement->result : &statement->operands[1];
  for (unsigned i = 0; i < form->vector; i++, bytes += size) {
    const PtxOperand *value =
        values->kind == PTX_VECTOR ? &values->elements[i] : values;
    if (form->action == SIM_LOAD)
      sim_write(thread, value, form->type[0],
                sim_memory_get(bytes, size, statement->line));
    else
      sim_memory_put(bytes, size, sim_read(step, thread, value), thread);
  }
}

static void update(const SimStep *step, SimThread *thread, SimByte *bytes,
                   const SimAccess *access) {
  const SimStatement *statement = step->statement;
  SimOperation operation = {.form = statement->form,
                            .space = access->space == SIM_GENERIC
                                         ? sim_address_space(access->address)
                                         : access->space};
  SimCell sources[SIM_MAX_SOURCES] = {
      sim_memory_get(bytes, access->size, statement->line)};
  for (unsigned i = 1; i < SIM_MAX_SOURCES; i++)
    sources[i] = i < statement->operand_count
                     ? sim_read(step, thread, &statement->operands[i])
                     : sim_defined(0);
  sim_memory_put(bytes, access->size, sim_evaluate(step, &operation, sources),
                 thread);
  sim_write(thread, &statement->result, NULL, sources[0]);
}

// Completes `access` with an address.
static SimByte *find_copied(const SimStep *step, unsigned lane,
                            const PtxOperand *address, SimAccess access) {
  const SimThread *thread = &step->warp->threads[lane];
  access.address = sim_read_defined(step, thread, address, "an address");
  SimByte *bytes = sim_memory_find(step->machine, thread, &access);
  if (!bytes)
    sim_report(step, 1U << lane, 0, access.problem);
  return bytes;
}

void sim_memory_copy(const SimStep *step) {
  const PtxOperand *operands = step->statement->operands;
  const PtxOperand *last = &operands[step->statement->operand_count - 1];
  SIM_EACH_LANE(lane, step->lanes) {
    const SimThread *thread = &step->warp->threads[lane];
    uint64_t size = sim_read_defined(step, thread, &operands[2], "a size");
    uint64_t count = sim_read_defined(step, thread, last, "a size");
    if ((size != 4 && size != 8 && size != 16) || count > size)
      sim_report(step, 1U << lane, 0,
                 "a copy must fill 4, 8 or 16 bytes, and read no more");
    SimAccess store = {
        .space = SIM_SHARED, .size = size, .alignment = size, .is_store = true};
    SimAccess load = {.space = SIM_GLOBAL, .size = count, .alignment = size};
    SimByte *target = find_copied(step, lane, &operands[0], store);
    const SimByte *source =
        count ? find_copied(step, lane, &operands[1], load) : NULL;
    for (size_t i = 0; i < size; i++)
      target[i] = i < count ? source[i] : (SimByte){.known = UINT8_MAX};
  }
}

void sim_memory_access(const SimStep *step) {
  SIM_EACH_LANE(lane, step->lanes) {
    SimThread *thread = &step->warp->threads[lane];
    SimAccess access = access_of(step, thread);
    SimByte *bytes = sim_memory_find(step->machine, thread, &access);
    if (!bytes)
      report_access(step, step->lanes >> lane << lane, access.problem);
    if (step->statement->form->action == SIM_ATOMIC)
      update(step, thread, bytes, &access);
    else
      transfer(step, thread, bytes);
  }
}
