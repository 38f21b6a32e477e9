#include "gpu_shuffle.h"

#include <stdio.h>

typedef LLVMValueRef BuildShuffle(struct warp_ir_builder *builder,
                                  LLVMValueRef value, LLVMValueRef offset,
                                  LLVMValueRef width);

// These compute the member mask and the clamp, which differs by mode.
static BuildShuffle *const build_shuffle[] = {
    [GPU_SHUFFLE_XOR] = warp_build_shuffle_prefix_bfly,
    [GPU_SHUFFLE_UP] = warp_build_shuffle_prefix_up,
    [GPU_SHUFFLE_DOWN] = warp_build_shuffle_prefix_down,
    [GPU_SHUFFLE_IDX] = warp_build_shuffle_prefix_idx,
};

// Returns 0 for a type that cannot be shuffled.
static unsigned count_words(LLVMTypeRef type) {
  switch (LLVMGetTypeKind(type)) {
  case LLVMFloatTypeKind:
    return 1;
  case LLVMDoubleTypeKind:
    return 2;
  case LLVMIntegerTypeKind: {
    unsigned bits = LLVMGetIntTypeWidth(type);
    return bits == 32 || bits == 64 ? bits / 32 : 0;
  }
  default:
    return 0;
  }
}

struct gpu_shuffle_result
gpu_shuffle_lower(struct warp_ir_builder *builder, enum gpu_shuffle_mode mode,
                  LLVMValueRef value, LLVMValueRef offset, LLVMValueRef width) {
  const struct gpu_shuffle_result failure = {NULL, NULL};
  LLVMTypeRef type = LLVMTypeOf(value);
  unsigned count = count_words(type);
  if (!count) {
    snprintf(builder->error, sizeof builder->error,
             "gpu.shuffle takes an integer or a float of 32 or 64 bits");
    return failure;
  }

  LLVMBuilderRef llvm = builder->llvm;
  LLVMTypeRef i32 = LLVMInt32TypeInContext(LLVMGetTypeContext(type));
  LLVMValueRef words =
      LLVMBuildBitCast(llvm, value, LLVMVectorType(i32, count), "words");
  LLVMValueRef pair = NULL;
  for (unsigned i = 0; i < count; i++) {
    LLVMValueRef index = LLVMConstInt(i32, i, false);
    LLVMValueRef word = LLVMBuildExtractElement(llvm, words, index, "word");
    pair = build_shuffle[mode](builder, word, offset, width);
    if (!pair)
      return failure;
    word = LLVMBuildExtractValue(llvm, pair, 0, "moved");
    words = LLVMBuildInsertElement(llvm, words, word, index, "words");
  }
  LLVMValueRef shuffled = LLVMBuildBitCast(llvm, words, type, "shuffled");
  LLVMValueRef valid = LLVMBuildExtractValue(llvm, pair, 1, "valid");
  return (struct gpu_shuffle_result){shuffled, valid};
}
