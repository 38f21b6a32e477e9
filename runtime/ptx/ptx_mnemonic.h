// Says which spellings of a mnemonic name the same instruction.
//
// Modifiers may come in any order, but types keep theirs, and so do state
// spaces and matrix layouts: `cvt.u32.u64` is not `cvt.u64.u32`.
#ifndef PTX_MNEMONIC_H
#define PTX_MNEMONIC_H

#include "slice.h"

// A canonical string, which is the same for all spellings of a mnemonic.
const char *ptx_mnemonic_key(Arena *arena, Slice mnemonic);
// Whether `whole` has each word of `part`.
bool ptx_mnemonic_covers(Slice whole, Slice part);
// Whether the mnemonic has the form of `pattern`, which is an opcode and then
// groups of modifiers, as in "add ?sat s32|u32". A mnemonic has one modifier of
// each group, or none if the group starts with `?`. After one modifier, "..."
// stands for any others.
bool ptx_mnemonic_fits(Slice mnemonic, const char *pattern);
bool ptx_mnemonic_has_type(Slice mnemonic);
// Whether it reads and writes its address in one step.
bool ptx_mnemonic_is_atomic(Slice mnemonic);
// Whether threads meet in the instruction, as `.sync` and `.aligned` say.
bool ptx_mnemonic_is_collective(Slice mnemonic);
// Whether other loads and stores must keep their order with the instruction's
// use of an address. They need not for a hint, or for read-only memory.
bool ptx_mnemonic_uses_memory(Slice mnemonic);
// The state space of an instruction's nth address operand: the nth space that
// the mnemonic names, or the last if it names fewer. Empty for a generic
// address.
Slice ptx_mnemonic_space(Slice mnemonic, unsigned address);

#endif
