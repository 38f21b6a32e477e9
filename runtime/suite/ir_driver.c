// ir_driver MODULE.ll PREFIXES
//
// Builds a test's kernels through the generated builders. PREFIXES gets the
// FileCheck flags that say, for each entry, whether its call came out native.
#include "ir_driver.h"
#include "warp_nvvm.h"

#include <llvm-c/Analysis.h>
#include <llvm/Config/llvm-config.h>
#include <stdio.h>
#include <string.h>

enum { LANES = 32, SHARED_SPACE = 3, MAX_ALIGNMENT = 64 };

struct context {
  LLVMContextRef llvm;
  LLVMModuleRef module;
  struct warp_ir_builder builder;
  LLVMTypeRef i32, word, pointer;
  FILE *prefixes;
};

static LLVMTypeRef type_of(const struct context *context,
                           const struct warp_isel_field *field) {
  const struct warp_isel_type_info *type = &warp_isel_types[field->type];
  if (field->type == WARP_ISEL_POINTER)
    return LLVMPointerTypeInContext(context->llvm, field->address_space);
  if (!type->is_float)
    return LLVMIntTypeInContext(context->llvm, type->bits);
  return type->bits == 32 ? LLVMFloatTypeInContext(context->llvm)
                          : LLVMDoubleTypeInContext(context->llvm);
}

static LLVMValueRef add_kernel(struct context *context, const char *name,
                               LLVMTypeRef *parameters, unsigned count) {
  LLVMValueRef function =
      LLVMAddFunction(context->module, name,
                      LLVMFunctionType(LLVMVoidTypeInContext(context->llvm),
                                       parameters, count, false));
  LLVMSetFunctionCallConv(function, LLVMPTXKernelCallConv);
  LLVMPositionBuilderAtEnd(
      context->builder.llvm,
      LLVMAppendBasicBlockInContext(context->llvm, function, ""));
  return function;
}

static LLVMValueRef row(const struct context *context, LLVMValueRef rows,
                        unsigned index) {
  LLVMValueRef offset =
      LLVMConstInt(context->word, (uint64_t)index * LANES, false);
  return LLVMBuildGEP2(context->builder.llvm, context->word, rows, &offset, 1,
                       "");
}

// Makes the call, and stores its results from row 1 of `out`.
static bool call_and_store(struct context *context, const struct kernel *kernel,
                           LLVMValueRef *values, LLVMValueRef out) {
  const struct warp_isel_entry *entry = kernel->entry;
  LLVMBuilderRef llvm = context->builder.llvm;
  for (unsigned i = 0; i < entry->operands_count; i++)
    if (kernel->is_literal >> i & 1)
      values[i] = LLVMConstInt(
          type_of(context, &entry->operands[i]), (uint64_t)kernel->literals[i],
          warp_isel_types[entry->operands[i].type].is_signed);
  LLVMValueRef call =
      kernel->build(&context->builder, values, kernel->literals);
  if (!call) {
    fprintf(stderr, "FAIL %s: %s\n", entry->name, context->builder.error);
    return false;
  }
  for (unsigned i = 0; i < entry->results_count; i++) {
    const struct warp_isel_type_info *type =
        &warp_isel_types[entry->results[i].type];
    LLVMValueRef result = entry->results_count == 1
                              ? call
                              : LLVMBuildExtractValue(llvm, call, i, "");
    if (!type->is_float)
      result =
          LLVMBuildIntCast2(llvm, result, context->word, type->is_signed, "");
    LLVMBuildStore(llvm, result, row(context, out, 1 + i));
  }
  return true;
}

static bool has_inline_asm(LLVMBasicBlockRef block) {
  for (LLVMValueRef at = LLVMGetFirstInstruction(block); at;
       at = LLVMGetNextInstruction(at))
    if (LLVMIsACallInst(at) && LLVMIsAInlineAsm(LLVMGetCalledValue(at)))
      return true;
  return false;
}

static bool build_check(struct context *context, const struct kernel *kernel) {
  const struct warp_isel_entry *entry = kernel->entry;
  unsigned count = entry->operands_count;
  LLVMTypeRef types[WARP_ISEL_MAX_FIELDS + 1];
  LLVMValueRef values[WARP_ISEL_MAX_FIELDS + 1];
  for (unsigned i = 0; i < count; i++)
    types[i] = type_of(context, &entry->operands[i]);
  types[count] = context->pointer;
  LLVMValueRef function = add_kernel(context, kernel->name, types, count + 1);
  LLVMGetParams(function, values);
  for (unsigned i = 0; i < count; i++)
    LLVMSetValueName2(values[i], entry->operands[i].name,
                      strlen(entry->operands[i].name));
  if (!call_and_store(context, kernel, values, values[count]))
    return false;
  LLVMBuildRetVoid(context->builder.llvm);

  bool is_inline = has_inline_asm(LLVMGetEntryBasicBlock(function));
  if (entry->ptx)
    fprintf(context->prefixes, "--check-prefix=CALL-%s-%s\n", entry->name,
            is_inline ? "INLINE" : "NATIVE");
  if (!is_inline || !kernel->native_since ||
      LLVM_VERSION_MAJOR < kernel->native_since)
    return true;
  fprintf(stderr,
          "FAIL %s: LLVM %d lacks the intrinsic, though its binding says "
          "'since: %u'\n",
          entry->name, LLVM_VERSION_MAJOR, kernel->native_since);
  return false;
}

static LLVMValueRef thread_index(const struct context *context) {
  static const char name[] = "llvm.nvvm.read.ptx.sreg.tid.x";
  LLVMValueRef read = LLVMGetIntrinsicDeclaration(
      context->module, LLVMLookupIntrinsicID(name, strlen(name)), NULL, 0);
  return LLVMBuildCall2(context->builder.llvm, LLVMGlobalGetValueType(read),
                        read, NULL, 0, "");
}

// This thread's word in row 0 of a buffer.
static LLVMValueRef own_column(const struct context *context,
                               LLVMValueRef buffer) {
  LLVMValueRef thread = thread_index(context);
  return LLVMBuildGEP2(context->builder.llvm, context->word, buffer, &thread, 1,
                       "");
}

// The shared memory of an entry with a pointer.
struct memory {
  LLVMTypeRef lane_type; // One lane's words.
  LLVMValueRef start;
  unsigned words;
};

static LLVMValueRef lane_words(const struct context *context,
                               struct memory memory, LLVMValueRef lane) {
  return LLVMBuildGEP2(context->builder.llvm, memory.lane_type, memory.start,
                       &lane, 1, "");
}

static void build_barrier(const struct context *context) {
  char text[] = "bar.sync 0;", clobbers[] = "~{memory}";
  LLVMTypeRef type =
      LLVMFunctionType(LLVMVoidTypeInContext(context->llvm), NULL, 0, false);
  LLVMValueRef barrier =
      LLVMGetInlineAsm(type, text, strlen(text), clobbers, strlen(clobbers),
                       true, false, LLVMInlineAsmDialectATT, false);
  LLVMBuildCall2(context->builder.llvm, type, barrier, NULL, 0, "");
}

// Copies this thread's words from rows to memory, or back.
static void copy_memory(const struct context *context, struct memory memory,
                        LLVMValueRef rows, unsigned first_row, bool inwards) {
  LLVMBuilderRef llvm = context->builder.llvm;
  for (unsigned i = 0; i < memory.words; i++) {
    LLVMValueRef index = LLVMConstInt(context->i32, i, false);
    LLVMValueRef word = LLVMBuildGEP2(
        llvm, context->i32, lane_words(context, memory, thread_index(context)),
        &index, 1, "");
    LLVMValueRef cell = row(context, rows, first_row + i);
    LLVMBuildStore(
        llvm, LLVMBuildLoad2(llvm, context->i32, inwards ? cell : word, ""),
        inwards ? word : cell);
  }
}

static struct memory fill_memory(const struct context *context,
                                 const struct warp_isel_entry *entry,
                                 LLVMValueRef in) {
  struct memory memory = {0};
  for (unsigned i = 0; i < entry->operands_count; i++)
    memory.words += entry->operands[i].bytes / 4;
  if (!memory.words)
    return memory;
  memory.lane_type = LLVMArrayType(context->i32, memory.words);
  LLVMTypeRef type = LLVMArrayType(memory.lane_type, LANES);
  memory.start = LLVMAddGlobalInAddressSpace(context->module, type, "memory",
                                             SHARED_SPACE);
  LLVMSetLinkage(memory.start, LLVMInternalLinkage);
  LLVMSetInitializer(memory.start, LLVMGetUndef(type));
  LLVMSetAlignment(memory.start, MAX_ALIGNMENT);
  copy_memory(context, memory, in, 1 + entry->operands_count, true);
  build_barrier(context);
  return memory;
}

static bool build_turn(struct context *context, const struct kernel *kernel,
                       LLVMValueRef in, LLVMValueRef out) {
  const struct warp_isel_entry *entry = kernel->entry;
  LLVMBuilderRef llvm = context->builder.llvm;
  LLVMValueRef values[WARP_ISEL_MAX_FIELDS];
  LLVMBuildStore(llvm, LLVMConstInt(context->word, 1, false), out);
  struct memory memory = fill_memory(context, entry, in);
  for (unsigned i = 0; i < entry->operands_count; i++) {
    LLVMTypeRef type = type_of(context, &entry->operands[i]);
    bool is_float = warp_isel_types[entry->operands[i].type].is_float;
    LLVMValueRef loaded = LLVMBuildLoad2(llvm, is_float ? type : context->word,
                                         row(context, in, 1 + i), "");
    values[i] = entry->operands[i].bytes
                    ? LLVMBuildPointerCast(
                          llvm, lane_words(context, memory, loaded), type, "")
                    : LLVMBuildTruncOrBitCast(llvm, loaded, type, "");
  }
  if (!call_and_store(context, kernel, values, out))
    return false;
  if (memory.words)
    build_barrier(context);
  copy_memory(context, memory, out, 1 + entry->results_count, false);
  return true;
}

static bool build_run(struct context *context, const struct kernel *kernel) {
  LLVMBuilderRef llvm = context->builder.llvm;
  LLVMValueRef function = add_kernel(
      context, kernel->name,
      (LLVMTypeRef[]){context->pointer, context->pointer, context->i32}, 3);
  LLVMBasicBlockRef start = LLVMGetInsertBlock(llvm);
  LLVMBasicBlockRef loop =
      LLVMAppendBasicBlockInContext(context->llvm, function, "loop");
  LLVMBasicBlockRef call =
      LLVMAppendBasicBlockInContext(context->llvm, function, "call");
  LLVMBasicBlockRef next =
      LLVMAppendBasicBlockInContext(context->llvm, function, "next");
  LLVMBasicBlockRef done =
      LLVMAppendBasicBlockInContext(context->llvm, function, "done");
  LLVMValueRef in = own_column(context, LLVMGetParam(function, 0));
  LLVMValueRef out = own_column(context, LLVMGetParam(function, 1));
  LLVMValueRef own_turn = LLVMBuildLoad2(llvm, context->i32, in, "own_turn");
  LLVMBuildCondBr(llvm, LLVMBuildIsNull(llvm, own_turn, ""), done, loop);

  LLVMPositionBuilderAtEnd(llvm, loop);
  LLVMValueRef one = LLVMConstInt(context->i32, 1, false);
  LLVMValueRef turn = LLVMBuildPhi(llvm, context->i32, "turn");
  LLVMBuildCondBr(llvm, LLVMBuildICmp(llvm, LLVMIntEQ, turn, own_turn, ""),
                  call, next);
  LLVMPositionBuilderAtEnd(llvm, call);
  if (!build_turn(context, kernel, in, out))
    return false;
  LLVMBuildBr(llvm, next);

  LLVMPositionBuilderAtEnd(llvm, next);
  LLVMValueRef later = LLVMBuildAdd(llvm, turn, one, "");
  LLVMAddIncoming(turn, (LLVMValueRef[]){one, later},
                  (LLVMBasicBlockRef[]){start, next}, 2);
  LLVMBuildCondBr(
      llvm,
      LLVMBuildICmp(llvm, LLVMIntULE, later, LLVMGetParam(function, 2), ""),
      loop, done);
  LLVMPositionBuilderAtEnd(llvm, done);
  LLVMBuildRetVoid(llvm);
  return true;
}

static bool print_module(LLVMModuleRef module, const char *path) {
  FILE *file = fopen(path, "w");
  if (!file) {
    perror(path);
    return false;
  }
  char *text = dialect == WARP_IR_NVVM ? NULL : LLVMPrintModuleToString(module);
  bool printed =
      text ? fputs(text, file) != EOF : warp_nvvm_print(module, file);
  LLVMDisposeMessage(text);
  return fclose(file) == 0 && printed;
}

int main(int argc, char **argv) {
  FILE *prefixes = argc == 3 ? fopen(argv[2], "w") : NULL;
  if (!prefixes) {
    fputs("usage: ir_driver MODULE.ll PREFIXES\n", stderr);
    return 2;
  }
  LLVMContextRef llvm = LLVMContextCreate();
  struct context context = {llvm,
                            LLVMModuleCreateWithNameInContext("kernels", llvm),
                            {.llvm = LLVMCreateBuilderInContext(llvm),
                             .target = target,
                             .route = route,
                             .dialect = dialect},
                            LLVMInt32TypeInContext(llvm),
                            LLVMInt64TypeInContext(llvm),
                            LLVMPointerTypeInContext(llvm, 0),
                            prefixes};
  LLVMSetTarget(context.module, "nvptx64-nvidia-cuda");
  bool built = true;
  for (const struct kernel *kernel = kernels; kernel->name; kernel++)
    built &=
        (kernel->name[0] == 'c' ? build_check : build_run)(&context, kernel);

  built = built &&
          !LLVMVerifyModule(context.module, LLVMPrintMessageAction, NULL) &&
          print_module(context.module, argv[1]);
  LLVMDisposeBuilder(context.builder.llvm);
  LLVMContextDispose(llvm);
  return fclose(prefixes) == 0 && built ? 0 : 1;
}
