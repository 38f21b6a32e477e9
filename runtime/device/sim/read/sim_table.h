// Finds the row of the caller's table that an instruction stands for.
#ifndef SIM_TABLE_H
#define SIM_TABLE_H

#include "ptx_pattern.h"
#include "sim.h"
#include "sim_module.h"

struct SimRow {
  const SimInstruction *instruction;
  SimRow *next;        // The next row with the same modifiers, in any order.
  const SimRow *first; // The first of those. Lanes meet if they agree on it.
  PtxPattern pattern;
};

typedef struct {
  SimSource source;
  Arena arena;
  Map rows; // The first for each mnemonic's key that has been asked for.
} SimTable;

// The rows that have the modifiers of `opcode`, or NULL.
const SimRow *sim_table_rows(SimTable *table, Arena *scratch, Slice opcode);
// The first of those rows that takes the operands, or NULL. A row with the same
// order of modifiers wins. The literals among the operands get their widths.
const SimRow *sim_table_choose(const SimRow *rows, Slice opcode,
                               PtxOperand *operands);

#endif
