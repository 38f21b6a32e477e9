// The instructions whose meaning is a protocol: they order memory, start work
// that ends later, or wait for it. No spec can say that, so the simulator and
// lint know them by their mnemonics.
#ifndef PTX_PROTOCOL_H
#define PTX_PROTOCOL_H

#include "slice.h"

// What an instruction does in its protocol.
typedef enum {
  PTX_BLOCK_BARRIER,
  PTX_WARP_BARRIER,
  PTX_FENCE,
  PTX_UNOBSERVED, // Within one block it has no effect that a kernel can see.

  PTX_START_COPY,
  PTX_START_PRODUCT, // The specs say what it computes, and with which operands.
  PTX_PREPARE,       // Must come before the first work of a queue.
  PTX_COMMIT,        // Closes a group of the work in a queue.
  PTX_WAIT, // Ends all but the newest groups, or with no operand all work.

  // These act on an mbarrier.
  PTX_INITIALIZE,
  PTX_INVALIDATE,
  PTX_ARRIVE,
  PTX_ARRIVE_AFTER_COPIES,
  PTX_EXPECT_BYTES,
  PTX_COMPLETE_BYTES,
  PTX_TEST_PHASE,
  PTX_COUNT_PENDING,
} PtxRole;

// Each kind of asynchronous work has its own groups in every thread.
typedef enum {
  PTX_NO_QUEUE,
  PTX_COPIES,
  PTX_PRODUCTS,
  PTX_QUEUE_COUNT
} PtxQueue;

typedef struct {
  const char *pattern;  // See `ptx_mnemonic_fits`.
  const char *operands; // A letter for each, as in the simulator's SimForm.
  PtxRole role;
  PtxQueue queue;
} PtxProtocol;

// Ends with a row whose pattern is NULL.
extern const PtxProtocol ptx_protocols[];

// The first row that the mnemonic fits, or NULL.
const PtxProtocol *ptx_protocol_find(Slice mnemonic);

#endif
