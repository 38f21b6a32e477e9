// Says which spellings of a mnemonic name the same instruction.
//
// Modifiers may come in any order, but types keep theirs, and so do state
// spaces and matrix layouts: `cvt.u32.u64` is not `cvt.u64.u32`.
#ifndef PTX_MNEMONIC_H
#define PTX_MNEMONIC_H

#include "slice.h"

// One string for all the spellings.
const char *ptx_mnemonic_key(Arena *arena, Slice mnemonic);
// Whether `whole` has each word of `part`.
bool ptx_mnemonic_covers(Slice whole, Slice part);
// The state space of the address with that number among the operands: the
// spaces that the mnemonic names, in turn. Empty for a generic address.
Slice ptx_mnemonic_space(Slice mnemonic, unsigned address);

#endif
