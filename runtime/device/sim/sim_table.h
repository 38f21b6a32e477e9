// Finds the row of the caller's table that an instruction stands for.
#ifndef SIM_TABLE_H
#define SIM_TABLE_H

#include "sim.h"
#include "sim_module.h"

// Where a template has a slot: the operand, and the element of a vector or a
// pair. The first element of something that has none is the thing itself.
typedef struct {
  bool is_used;
  bool is_address;
  bool negated;
  uint32_t operand, element, inner_element;
} SimPlace;

struct SimRow {
  const SimInstruction *instruction;
  SimRow *next;        // The next row with the same modifiers, in any order.
  const SimRow *first; // The first of those. Lanes meet if they agree on it.
  SimText opcode;
  SimSpace space;
  // These are filled when an instruction first needs them.
  bool is_parsed;
  SimOperand operands; // A list, or absent if the template is malformed.
  SimPlace *places;    // One for each slot.
  bool has_address;
};

typedef struct {
  SimArena arena;
  SimMap groups;
  size_t longest_opcode;
} SimTable;

void sim_table_index(SimTable *table, const SimInstruction *instructions,
                     size_t count);
// The rows that have the modifiers of `opcode`, or NULL.
SimRow *sim_table_rows(const SimTable *table, SimArena *scratch,
                       SimText opcode);
// The first of those rows that takes the operands, or NULL. A row with the same
// order of modifiers wins. The literals among the operands get their widths.
const SimRow *sim_table_choose(SimTable *table, SimRow *rows, SimText opcode,
                               SimOperand *operands);
// What a statement has at a place, or NULL if that is not one value.
SimOperand *sim_table_operand(SimOperand *operands, size_t count,
                              const SimPlace *place);

#endif
