#include "devices.h"

#include "cuda_device.h"
#include "eval.h"
#include "sim.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

enum { TEST_STEPS = 5000000 };

const char *const device_kind_names[] = {"auto", "sim", "cuda", NULL};

// The simulator's table, whose rows are made as it asks for them.
typedef struct {
  Arena *arena;
  Library *libraries[2];
  VECTOR(Lanes) variables; // Enough for any entry that has a row.
  UsedEntries *used;
} Table;

typedef struct {
  const Entry *entry;
  unsigned form;
  Table *table;
} Row;

typedef struct {
  Memory access;
  const Entry *entry;
  SimCall *call;
  bool misaligned;
} SimMemoryAccess;

// Returns the pointer's slot in the simulator's row.
static unsigned access_at(SimMemoryAccess *access, const Field *pointer,
                          uint64_t address) {
  access->misaligned |= address % pointee_alignment(pointer->pointee) != 0;
  return (unsigned)entry_asm_index(access->entry, pointer);
}

static bool load(Memory *memory, const Field *pointer, uint64_t address,
                 unsigned word, uint64_t *bits) {
  SimMemoryAccess *access = (SimMemoryAccess *)memory;
  return access->call->load(access->call, access_at(access, pointer, address),
                            address + (uint64_t)word * 4, 4, bits);
}

static void store(Memory *memory, const Field *pointer, uint64_t address,
                  unsigned word, const uint64_t *bits) {
  SimMemoryAccess *access = (SimMemoryAccess *)memory;
  access->call->store(access->call, access_at(access, pointer, address),
                      address + (uint64_t)word * 4, 4, bits ? *bits : 0, bits);
}

static const char *refuse(void *context, SimCall *call) {
  (void)call;
  return context;
}

static void note_use(const Row *row) {
  UsedEntries *used = row->table->used;
  FOR_EACH (entry, *used)
    if (*entry == row->entry)
      return;
  PUSH(row->table->arena, *used, row->entry);
}

static const char *execute(void *context, SimCall *call) {
  const Row *row = context;
  if (row->table->used)
    note_use(row);
  const Signature *signature = &row->entry->signature;
  SimMemoryAccess memory = {{load, store}, row->entry, call, false};
  Evaluation evaluation = {.slots = row->table->variables.items,
                           .members = call->members,
                           .memory = &memory.access,
                           .warp_index = call->warp_index,
                           .as_device = true};
  uint32_t out_of_range = 0;
  FOR_OPERANDS (operand, *signature) {
    const SimValue *value = &call->slots[entry_asm_index(row->entry, operand)];
    Lanes *slot = &evaluation.slots[signature_slot(signature, operand)];
    bool is_chosen = operand->choices.count;
    FOR_LANES (lane, call->members) {
      slot->bits[lane] = is_chosen
                             ? entry_choice(row->entry, operand, row->form)
                             : type_wrap(operand->type, value->bits[lane]);
      out_of_range |= field_allows(operand, slot->bits[lane])
                          ? 0
                          : lane_bit(lane) & ~value->undefined;
    }
    slot->undefined = is_chosen ? 0 : value->undefined;
  }
  if (out_of_range)
    return "an operand is outside the range that its entry allows";
  if (row->entry->semantics &&
      !eval_program(&evaluation, row->entry->semantics))
    return evaluation.fault.text;
  if (memory.misaligned)
    return "an address is not aligned to the size of what it points at";
  FOR_RESULTS (result, *signature) {
    SimValue *value = &call->slots[entry_asm_index(row->entry, result)];
    const Lanes *slot = &evaluation.slots[signature_slot(signature, result)];
    FOR_LANES (lane, call->members)
      value->bits[lane] = type_raw(result->type, slot->bits[lane]);
    value->undefined = slot->undefined & call->members;
  }
  return NULL;
}

static SimInstruction make_row(Table *table, const Entry *entry,
                               unsigned form) {
  Arena *arena = table->arena;
  const Signature *signature = &entry->signature;
  const Field *mask = signature_mask(signature);
  size_t variables = entry->semantics ? entry->semantics->variables.count
                                      : signature->field_count;
  while (table->variables.count < variables)
    PUSH(arena, table->variables, (Lanes){0});
  uint8_t *bits = NEW(arena, uint8_t, signature->field_count);
  unsigned *tied = NEW(arena, unsigned, signature->inout_count);
  for (size_t slot = 0; slot < signature->field_count; slot++) {
    const Field *field = &signature->fields[slot];
    bits[entry_asm_index(entry, field)] = (uint8_t)type_bits(field->type);
    if (field->inout && field->is_output)
      tied[entry_asm_index(entry, field)] =
          (unsigned)entry_asm_index(entry, field->tied);
  }
  bool is_opaque = entry_is_opaque(entry);
  return (SimInstruction){
      .ptx = entry_numbered_template(arena, entry, form),
      .result_count = (unsigned)signature_result_count(signature),
      .slot_count = (unsigned)signature->field_count,
      .slot_bits = bits,
      .mask_slot = mask ? (int)entry_asm_index(entry, mask) : SIM_NO_MASK,
      .aligned = entry->aligned,
      .execute = is_opaque ? refuse : execute,
      .context = is_opaque ? arena_format(arena,
                                          "this is '%s', which has no "
                                          "semantics for the simulator to run",
                                          entry->name)
                           : arena_copy(arena, &(Row){entry, form, table},
                                        sizeof(Row)),
      .tied_slots = tied,
      .tied_count = (unsigned)signature->inout_count};
}

// An entry without semantics comes last, so that it cannot shadow one with
// semantics.
static SimInstructions find_rows(void *context, const char *key) {
  Table *table = context;
  SimInstructions rows = {0}, declared = {0};
  for (size_t i = 0; i < COUNT_OF(table->libraries) && table->libraries[i];
       i++) {
    EntryForms forms = library_instructions(table->libraries[i], key);
    FOR_EACH (form, forms) {
      SimInstructions *list = entry_is_opaque(form->entry) ? &declared : &rows;
      PUSH(table->arena, *list, make_row(table, form->entry, form->form));
    }
  }
  FOR_EACH (row, declared)
    PUSH(table->arena, rows, *row);
  return rows;
}

static Device *open_simulator(Arena *arena, DeviceRequest request,
                              Library *first, Library *second) {
  Table *table = NEW(arena, Table, 1);
  *table = (Table){
      .arena = arena, .libraries = {first, second}, .used = request.used};
  return sim_open((SimSource){find_rows, table},
                  request.steps ? request.steps : SIM_DEFAULT_STEPS);
}

// Returns NULL if there is none to use, and says why unless that is no news.
static Device *open_gpu(DeviceRequest request) {
  // With a GPU, the lock lasts until the process ends.
  int lock = request.lock ? open(request.lock, O_RDONLY | O_CLOEXEC) : -1;
  if (lock >= 0)
    flock(lock, LOCK_EX);
  CudaAbsence absence = {0};
  Device *device = cuda_device_open(
      request.timeout ? request.timeout : CUDA_DEFAULT_TIMEOUT_SECONDS,
      &absence);
  if (!device && lock >= 0)
    close(lock);
  if (!device && request.kind == DEVICES_CUDA)
    diag_fail("there is no GPU to use: %s", absence.reason);
  else if (!device && absence.has_driver)
    diag_note(&(Diagnostics){0},
              "the simulator is used, since the GPU could not be: %s",
              absence.reason);
  free(absence.reason);
  return device;
}

Device *devices_open(Arena *arena, DeviceRequest request, Library *first,
                     Library *second) {
  Device *device = request.kind == DEVICES_SIM ? NULL : open_gpu(request);
  return device || request.kind == DEVICES_CUDA
             ? device
             : open_simulator(arena, request, first, second);
}

Device *devices_open_for(Arena *arena, DeviceRequest request,
                         Library *library) {
  // A test kernel is short, so one that hangs can be stopped early.
  request.steps = TEST_STEPS;
  Library *catalog = library_open(arena, (Strings){0}, 0);
  return catalog ? devices_open(arena, request, catalog, library) : NULL;
}

const char *devices_describe(Arena *arena, const Device *device) {
  return device->driver ? arena_format(arena, "%s, driver %s", device->name,
                                       device->driver)
                        : arena_format(arena, "%s", device->name);
}
