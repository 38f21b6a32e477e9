// A front end, written against the release's builders. It prints a kernel.
#include "warp_ir.h"

#include <stdio.h>

int main(void) {
  LLVMContextRef context = LLVMContextCreate();
  LLVMModuleRef module = LLVMModuleCreateWithNameInContext("client", context);
  LLVMTypeRef out = LLVMPointerTypeInContext(context, 0);
  LLVMValueRef kernel = LLVMAddFunction(
      module, "kernel",
      LLVMFunctionType(LLVMVoidTypeInContext(context), &out, 1, false));
  LLVMSetFunctionCallConv(kernel, LLVMPTXKernelCallConv);
  struct warp_ir_builder b = {LLVMCreateBuilderInContext(context), {80, 0, 70},
                              WARP_IR_AUTO, "", WARP_IR_LLVM};
  LLVMPositionBuilderAtEnd(b.llvm, LLVMAppendBasicBlockInContext(context, kernel, ""));
  LLVMValueRef all = LLVMConstAllOnes(LLVMInt32TypeInContext(context));
  LLVMValueRef value = warp_build_constants(&b, warp_build_laneid(&b), all);
  value = warp_build_redux_sync_add_u32(&b, all, warp_build_shift(&b, value, 1));
  if (!warp_build_store_word(&b, LLVMGetParam(kernel, 0), value))
    return puts(b.error);
  LLVMBuildRetVoid(b.llvm);
  return puts(LLVMPrintModuleToString(module)) == EOF;
}
