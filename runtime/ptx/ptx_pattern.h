// Matches an instruction against a template, such as "name.b32 $0|$1, $3, $2".
// Each `$N` is a slot, which stands for one register or literal.
#ifndef PTX_PATTERN_H
#define PTX_PATTERN_H

#include "ptx_operand.h"

typedef struct {
  Slice mnemonic;
  PtxOperand operands; // A list, or absent if they could not be parsed.
} PtxInstruction;

// Where a slot appears in a template: the operand, and the element of a vector
// or a pair. A scalar operand counts as its own element 0.
typedef struct {
  bool is_used;
  bool is_address;
  bool negated;
  uint32_t operand, element, inner_element;
  Slice space; // Of an address; see `ptx_mnemonic_space`.
} PtxPlace;

typedef struct {
  PtxInstruction instruction;
  PtxPlace *places; // One for each slot.
  unsigned slot_count;
  unsigned result_count; // Results have the lowest slots.
  // The width of each slot's register. If NULL, a slot matches a register of
  // any width, or a name that is not declared.
  const uint8_t *slot_bits;
  bool has_address;
} PtxPattern;

// Reads the text of one instruction, without a guard or a semicolon. `resolve`
// looks up names, as in a PtxReader.
PtxInstruction ptx_instruction_read(Arena *arena, Slice text,
                                    PtxResolver *resolve, void *context);
// Completes a pattern whose counts and widths are set.
void ptx_pattern_read(Arena *arena, PtxPattern *pattern, const char *text);

enum {
  PTX_OMITS_RESULT = 1, // It has `d` where the pattern has `d|p`.
  PTX_RESPELLED = 2,    // Its mnemonic is spelled in another way.
  PTX_NO_MATCH = UINT8_MAX
};
// Compares an instruction with a pattern whose mnemonic has the same key.
// Returns the flags above, so the lowest value is the best match.
unsigned ptx_pattern_distance(const PtxPattern *pattern,
                              const PtxInstruction *instruction);
// The instruction's operand at a place, or NULL if that is not a single value.
PtxOperand *ptx_operand_at(PtxOperand *operands, size_t count,
                           const PtxPlace *place);

#endif
