#include "devices.h"

#include "cuda_device.h"
#include "eval.h"
#include "ptx_mnemonic.h"
#include "sim.h"

#include <stdlib.h>

enum { TEST_STEPS = 5000000 };

const char *const device_kind_names[] = {"auto", "sim", "cuda", NULL};

// The simulator's table, whose rows are made as it asks for them.
typedef struct {
  Arena *arena;
  Library *libraries[2];
  VECTOR(Lanes) variables; // Enough for any entry that has a row.
} Table;

typedef struct {
  const Entry *entry;
  Table *table;
} Row;

typedef struct {
  Memory access;
  SimCall *call;
  size_t alignment;
  bool misaligned;
  unsigned slot;
} SimMemoryAccess;

static SimCall *access_at(Memory *memory, uint64_t pointer) {
  SimMemoryAccess *access = (SimMemoryAccess *)memory;
  access->misaligned |= pointer % access->alignment != 0;
  return access->call;
}

static bool load(Memory *memory, uint64_t pointer, unsigned word,
                 uint64_t *bits) {
  SimCall *call = access_at(memory, pointer);
  return call->load(call, ((SimMemoryAccess *)memory)->slot,
                    pointer + (uint64_t)word * 4, 4, bits);
}

static void store(Memory *memory, uint64_t pointer, unsigned word,
                  const uint64_t *bits) {
  SimCall *call = access_at(memory, pointer);
  call->store(call, ((SimMemoryAccess *)memory)->slot,
              pointer + (uint64_t)word * 4, 4, bits ? *bits : 0, bits);
}

static const char *execute(void *context, SimCall *call) {
  const Row *row = context;
  const Signature *signature = &row->entry->signature;
  SimMemoryAccess memory = {
      {load, store},
      call,
      signature->memory_words * 4,
      false,
      signature->memory_words
          ? (unsigned)entry_asm_index(row->entry, signature_pointer(signature))
          : 0};
  Evaluation evaluation = {.slots = row->table->variables.items,
                           .members = call->members,
                           .memory = &memory.access,
                           .warp_index = call->warp_index,
                           .as_device = true};
  uint32_t out_of_range = 0;
  FOR_OPERANDS (operand, *signature) {
    const SimValue *value = &call->slots[entry_asm_index(row->entry, operand)];
    Lanes *slot = &evaluation.slots[signature_slot(signature, operand)];
    FOR_LANES (lane, call->members) {
      slot->bits[lane] = type_wrap(operand->type, value->bits[lane]);
      out_of_range |= field_allows(operand, slot->bits[lane])
                          ? 0
                          : lane_bit(lane) & ~value->undefined;
    }
    slot->undefined = value->undefined;
  }
  if (out_of_range)
    return "an operand is outside the range that its entry allows";
  if (!eval_program(&evaluation, row->entry->semantics))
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

static SimInstruction make_row(Table *table, const Entry *entry) {
  Arena *arena = table->arena;
  const Signature *signature = &entry->signature;
  const Field *mask = signature_mask(signature);
  Row *row = NEW(arena, Row, 1);
  *row = (Row){entry, table};
  while (table->variables.count < entry->semantics->variables.count)
    PUSH(arena, table->variables, (Lanes){0});
  uint8_t *bits = NEW(arena, uint8_t, signature->field_count);
  SimInstruction instruction = {
      .slot_bits = bits,
      .ptx = entry_numbered_template(arena, entry),
      .result_count = (unsigned)signature_result_count(signature),
      .slot_count = (unsigned)signature->field_count,
      .mask_slot = mask ? (int)entry_asm_index(entry, mask) : SIM_NO_MASK,
      .aligned = entry->aligned,
      .execute = execute,
      .context = row};
  for (size_t slot = 0; slot < signature->field_count; slot++)
    bits[entry_asm_index(entry, &signature->fields[slot])] =
        (uint8_t)type_bits(signature->fields[slot].type);
  return instruction;
}

static SimInstructions find_rows(void *context, const char *key) {
  Table *table = context;
  SimInstructions rows = {0};
  for (size_t i = 0; i < COUNT_OF(table->libraries) && table->libraries[i];
       i++) {
    Entries entries = library_instructions(table->libraries[i], key);
    FOR_EACH (entry, entries)
      PUSH(table->arena, rows, make_row(table, *entry));
  }
  return rows;
}

static Device *open_simulator(Arena *arena, uint64_t steps, Library *first,
                              Library *second) {
  Table *table = NEW(arena, Table, 1);
  *table = (Table){.arena = arena, .libraries = {first, second}};
  return sim_open((SimSource){find_rows, table},
                  steps ? steps : SIM_DEFAULT_STEPS);
}

Device *devices_open(Arena *arena, DeviceRequest request, Library *first,
                     Library *second) {
  char *reason = NULL;
  Device *device =
      request.kind == DEVICES_SIM
          ? NULL
          : cuda_device_open(request.timeout ? request.timeout
                                             : CUDA_DEFAULT_TIMEOUT_SECONDS,
                             &reason);
  if (!device && request.kind == DEVICES_CUDA)
    diag_fail("there is no GPU to use: %s", reason);
  else if (!device)
    device = open_simulator(arena, request.steps, first, second);
  free(reason);
  return device;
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
