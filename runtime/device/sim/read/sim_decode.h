// Gives an instruction its meaning: an ordinary form, or a row of the table.
#ifndef SIM_DECODE_H
#define SIM_DECODE_H

#include "sim_table.h"

// Caches the meanings of known opcodes, from one module to the next.
typedef struct {
  SimTable table;
  Map opcodes;
} SimDecoder;

// Completes `statement`, which then points into `operands`, a list allocated in
// `arena`. Returns NULL, or why the simulator cannot run it. A branch keeps its
// label as its last operand.
const char *sim_decode(SimDecoder *decoder, Arena *arena, Slice opcode,
                       PtxOperand *operands, SimStatement *statement);

#endif
