// Parses the operands of an instruction, or of a template from the table.
#ifndef SIM_OPERAND_H
#define SIM_OPERAND_H

#include "sim_lexer.h"
#include "sim_module.h"

enum { SIM_MAX_NESTING = 256 };

typedef struct {
  SimLexer lexer;
  SimArena *arena; // For the elements and the names in operands.
  // What a name stands for; SIM_ABSENT if it is not declared.
  SimOperand (*resolve)(void *context, SimText name);
  void *context;
  unsigned depth;
} SimReader;

SimOperand sim_operand_read(SimReader *reader);
// Reads a comma-separated list that may be empty, up to but not including
// `end`. With `has_lists`, a parenthesis opens a list and not an expression.
SimOperand sim_operand_read_all(SimReader *reader, const char *end,
                                bool has_lists);
// Copies operands, with their elements and names, to an arena that lasts
// longer.
SimOperand *sim_operand_keep(SimArena *arena, const SimOperand *operands,
                             size_t count);
// Reads an integer that is no larger than `limit`.
uint64_t sim_operand_read_count(SimReader *reader, const char *what,
                                uint64_t limit);

// The value of a literal as `bits` bits of `type`, which may be NULL.
uint64_t sim_operand_literal(const SimOperand *literal, const SimType *type,
                             unsigned bits);

#endif
