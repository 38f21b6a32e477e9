#include "sim_table.h"

#include "sim_operand.h"

#include <limits.h>
#include <stdlib.h>

typedef struct {
  SimRow *first, *last;
} Group;

// Types, including those that only the table uses, such as `s4` and `e4m3`.
static bool looks_like_type(SimText word) {
  size_t letters = 0;
  while (letters < word.size && word.start[letters] > '9')
    letters++;
  return sim_text_is(word, "pred") ||
         (letters < word.size &&
          sim_text_among((SimText){word.start, letters},
                         sim_text("b|s|u|f|bf|tf|e|ue")));
}

// Types go last and keep their order, which their addresses tell.
static int compare_modifiers(const void *left, const void *right) {
  const SimText *a = left;
  const SimText *b = right;
  if (looks_like_type(*a) != looks_like_type(*b))
    return looks_like_type(*a) ? 1 : -1;
  if (looks_like_type(*a))
    return (a->start > b->start) - (a->start < b->start);
  if (a->size != b->size)
    return a->size < b->size ? -1 : 1;
  return memcmp(a->start, b->start, a->size);
}

// One spelling for all the orders of an opcode's modifiers.
static SimText group_key(SimArena *arena, SimText opcode) {
  char *key = sim_allocate(arena, opcode.size + 1);
  SimText *words = NULL;
  size_t count = 0;
  do {
    SimText word = sim_text_split(&opcode, '.');
    if (sim_space_named(word) == SIM_SHARED)
      word = sim_text("shared");
    SIM_APPEND(arena, SimText, words, count, word);
  } while (opcode.size);
  qsort(words + 1, count - 1, sizeof *words, compare_modifiers);
  size_t size = 0;
  for (size_t i = 0; i < count; i++) {
    memcpy(key + size, words[i].start, words[i].size);
    size += words[i].size;
    key[size++] = '.';
  }
  return (SimText){key, size};
}

void sim_table_index(SimTable *table, const SimInstruction *instructions,
                     size_t count) {
  SimRow *rows = sim_allocate(&table->arena, count * sizeof *rows);
  for (size_t i = 0; i < count; i++) {
    SimRow *row = &rows[i];
    const char *ptx = instructions[i].ptx + strspn(instructions[i].ptx, " \t");
    row->instruction = &instructions[i];
    row->opcode = (SimText){ptx, strcspn(ptx, " \t\n")};
    if (table->longest_opcode < row->opcode.size)
      table->longest_opcode = row->opcode.size;
    SimText key = group_key(&table->arena, row->opcode);
    Group *group = sim_map_find(&table->groups, 0, key);
    if (group) {
      group->last->next = row;
    } else {
      group = sim_allocate(&table->arena, sizeof *group);
      group->first = row;
      sim_map_add(&table->arena, &table->groups, 0, key, group);
    }
    group->last = row;
    row->first = group->first;
  }
}

SimRow *sim_table_rows(const SimTable *table, SimArena *scratch,
                       SimText opcode) {
  // No spelling is twice as long as another, and sorting a huge one is slow.
  if (opcode.size > 2 * table->longest_opcode)
    return NULL;
  Group *group = sim_map_find(&table->groups, 0, group_key(scratch, opcode));
  return group ? group->first : NULL;
}

static SimOperand resolve_slot(void *context, SimText name) {
  const SimRow *row = context;
  char *end = NULL;
  unsigned long slot =
      name.start[0] == '$' ? strtoul(name.start + 1, &end, 10) : 0;
  if (end != name.start + name.size || slot >= row->instruction->slot_count ||
      slot >= SIM_MAX_SLOTS)
    return (SimOperand){.kind = SIM_ABSENT};
  return (SimOperand){.kind = SIM_SLOT,
                      .bits = row->instruction->slot_bits[slot],
                      .index = (uint32_t)slot};
}

static unsigned element_count(const SimOperand *operand) {
  return operand->kind >= SIM_VECTOR ? operand->index : 1;
}

static SimOperand *element(SimOperand *operand, unsigned index) {
  if (index >= element_count(operand))
    return NULL;
  return operand->kind >= SIM_VECTOR ? &operand->elements[index] : operand;
}

SimOperand *sim_table_operand(SimOperand *operands, size_t count,
                              const SimPlace *place) {
  if (!place->is_used || place->operand >= count)
    return NULL;
  SimOperand *operand = element(&operands[place->operand], place->element);
  if (operand)
    operand = element(operand, place->inner_element);
  return operand && operand->kind < SIM_SINK ? operand : NULL;
}

static void find_places(SimRow *row) {
  for (unsigned i = 0; i < row->operands.index; i++) {
    SimOperand *operand = &row->operands.elements[i];
    for (unsigned j = 0; j < element_count(operand); j++) {
      for (unsigned k = 0; k < element_count(element(operand, j)); k++) {
        const SimOperand *slot = element(element(operand, j), k);
        if (slot->kind != SIM_SLOT)
          continue;
        row->has_address |= slot->is_address;
        if (!row->places[slot->index].is_used)
          row->places[slot->index] =
              (SimPlace){true, slot->is_address, slot->negated, i, j, k};
      }
    }
  }
}

static void read_template(SimTable *table, SimRow *row, SimFailure *failure) {
  if (setjmp(failure->resume))
    return;
  SimReader reader = {
      .arena = &table->arena, .resolve = resolve_slot, .context = row};
  sim_lexer_start(&reader.lexer, failure,
                  sim_text(row->opcode.start + row->opcode.size));
  row->operands = sim_operand_read_all(&reader, "", false);
  find_places(row);
}

static void parse_row(SimTable *table, SimRow *row) {
  row->is_parsed = true;
  row->places = sim_allocate(&table->arena, row->instruction->slot_count *
                                                sizeof *row->places);
  for (SimText words = row->opcode; words.size && row->space == SIM_GENERIC;)
    row->space = sim_space_named(sim_text_split(&words, '.'));
  SimFailure failure = {.path = ""};
  read_template(table, row, &failure);
  sim_arena_free(&failure.arena);
}

static bool same_name(const char *a, const char *b) {
  return a && b ? strcmp(a, b) == 0 : a == b;
}

// An attempt to see an instruction as one row.
typedef struct {
  const SimRow *row;
  SimOperand *operands;
  bool omits_result; // The instruction has `d` where the row has `d|p`.
} Fit;

// A slot that a template repeats must hold the same operand each time.
static bool agrees_with_first(const Fit *fit, unsigned slot,
                              const SimOperand *operand) {
  const SimOperand *first = sim_table_operand(
      fit->operands->elements, fit->operands->index, &fit->row->places[slot]);
  return first && first->kind == operand->kind &&
         first->index == operand->index && first->value == operand->value;
}

static bool fits_slot(const Fit *fit, const SimOperand *slot,
                      const SimOperand *operand) {
  bool is_result = slot->index < fit->row->instruction->result_count;
  if (operand->kind == SIM_SINK)
    return is_result;
  if (!agrees_with_first(fit, slot->index, operand) ||
      !same_name(slot->name, operand->name))
    return false;
  if (operand->kind != SIM_REGISTER)
    return !is_result && !operand->negated;
  if (slot->is_address)
    return !operand->negated;
  bool may_negate = slot->bits == 1 && !is_result;
  return operand->bits == slot->bits && !operand->value &&
         (may_negate || operand->negated == slot->negated);
}

// Takes -1 and 0xffffffff for the same, as a 32-bit operand does.
static uint64_t signed_literal(const SimOperand *literal) {
  return literal->value <= UINT32_MAX ? sim_sign_extend(literal->value, 32)
                                      : literal->value;
}

static bool fits(Fit *fit, const SimOperand *pattern,
                 const SimOperand *operand) {
  if (pattern->is_address != operand->is_address)
    return false;
  if (pattern->kind == SIM_SLOT)
    return fits_slot(fit, pattern, operand);
  if (pattern->kind == SIM_PAIR && operand->kind == SIM_REGISTER) {
    fit->omits_result = true;
    return fits(fit, &pattern->elements[0], operand);
  }
  if (pattern->kind != operand->kind)
    return false;
  if (pattern->kind == SIM_LITERAL)
    return signed_literal(pattern) == signed_literal(operand);
  if (pattern->kind < SIM_VECTOR)
    return same_name(pattern->name, operand->name) &&
           pattern->value == operand->value &&
           pattern->negated == operand->negated;
  if (pattern->index != operand->index)
    return false;
  for (unsigned i = 0; i < pattern->index; i++)
    if (!fits(fit, &pattern->elements[i], &operand->elements[i]))
      return false;
  return true;
}

static void size_literals(const SimRow *row, SimOperand *operands) {
  for (unsigned slot = 0; slot < row->instruction->slot_count; slot++) {
    SimOperand *operand = sim_table_operand(operands->elements, operands->index,
                                            &row->places[slot]);
    if (!operand || operand->kind == SIM_REGISTER)
      continue;
    unsigned bits =
        operand->is_address ? 64 : row->instruction->slot_bits[slot];
    if (operand->kind == SIM_LITERAL)
      operand->value = sim_operand_literal(operand, NULL, bits);
    operand->bits = bits;
  }
}

const SimRow *sim_table_choose(SimTable *table, SimRow *rows, SimText opcode,
                               SimOperand *operands) {
  const SimRow *chosen = NULL;
  unsigned least_distance = UINT_MAX;
  for (SimRow *row = rows; row && least_distance; row = row->next) {
    if (!row->is_parsed)
      parse_row(table, row);
    Fit fit = {.row = row, .operands = operands};
    if (!fits(&fit, &row->operands, operands))
      continue;
    unsigned distance =
        2 * !sim_text_equal(row->opcode, opcode) + fit.omits_result;
    if (distance < least_distance) {
      least_distance = distance;
      chosen = row;
    }
  }
  if (chosen)
    size_literals(chosen, operands);
  return chosen;
}
