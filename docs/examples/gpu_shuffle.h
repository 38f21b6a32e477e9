// Lowers MLIR's gpu.shuffle to LLVM IR, through the generated builders.
#ifndef GPU_SHUFFLE_H
#define GPU_SHUFFLE_H

#include "warp_ir.h"

enum gpu_shuffle_mode {
  GPU_SHUFFLE_XOR,
  GPU_SHUFFLE_UP,
  GPU_SHUFFLE_DOWN,
  GPU_SHUFFLE_IDX,
};

struct gpu_shuffle_result {
  LLVMValueRef value; // Unspecified unless `valid`.
  LLVMValueRef valid; // Whether the source is among the first `width` lanes.
};

// The first `width` lanes, from 1 to 32, execute this together. `value` is an
// integer or a float of 32 or 64 bits, and `offset` is below 32. After an error
// both results are NULL, and `builder->error` has the reason.
struct gpu_shuffle_result
gpu_shuffle_lower(struct warp_ir_builder *builder, enum gpu_shuffle_mode mode,
                  LLVMValueRef value, LLVMValueRef offset, LLVMValueRef width);

#endif
