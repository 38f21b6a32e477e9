#include "warp_ir.h"

#include <limits.h>
#include <llvm/Config/llvm-config.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// The entries that were generated decide which of these functions are used.
#ifdef __GNUC__
#define HELPER static __attribute__((unused))
#else
#define HELPER static
#endif

enum { NO_FIELD = -1 };

// `immediate` counts for an immediate operand, and `value` for any other.
struct warp_ir_operand {
  LLVMValueRef value;
  int64_t immediate;
};

// An argument of an LLVM intrinsic, or a field of what it returns: the operand
// or result with that index, or with NO_FIELD, a constant or an unused field.
struct warp_ir_bound {
  int field;
  enum warp_isel_type type;
  int64_t constant;
  bool is_halves; // The intrinsic has these 32 bits as <2 x half>.
};

struct warp_ir_binding {
  const char *name; // NULL if there is none, or this LLVM gets it wrong.
  const struct warp_ir_bound *arguments, *returned;
  // Where LLVM can select it, if not wherever the entry is.
  const struct warp_isel_window *windows;
  unsigned arguments_count, returned_count, windows_count;
};

struct warp_ir_bindings {
  struct warp_ir_binding llvm, nvvm;
  // libNVVM passes no predicate into inline assembly. If the instruction takes
  // one, this is its template with a word in that place.
  const char *nvvm_ptx;
};

// Sets an array of a binding, and its count.
#define LIST(member, Type, ...)                                                \
  .member = (const Type[]){__VA_ARGS__},                                       \
  .member##_count = sizeof((const Type[]){__VA_ARGS__}) / sizeof(Type)
#define ARGUMENTS(...) LIST(arguments, struct warp_ir_bound, __VA_ARGS__)
#define RETURNED(...) LIST(returned, struct warp_ir_bound, __VA_ARGS__)
#define WINDOWS(...) LIST(windows, struct warp_isel_window, __VA_ARGS__)
#define FIELD(index, type) {index, WARP_ISEL_##type, 0, false}
#define HALVES(index, type) {index, WARP_ISEL_##type, 0, true}
#define CONSTANT(value, type) {NO_FIELD, WARP_ISEL_##type, value, false}
#define ANY UINT_MAX

// For the bodies of wrappers, which have a `builder`.
#define TYPE(type) warp_ir_type(builder, WARP_ISEL_##type)
#define VALUE(type, bits) warp_ir_constant(builder, WARP_ISEL_##type, bits)

static LLVMValueRef warp_ir_fail(struct warp_ir_builder *builder,
                                 const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(builder->error, sizeof builder->error, format, arguments);
  va_end(arguments);
  return NULL;
}

static LLVMValueRef warp_ir_function(const struct warp_ir_builder *builder) {
  LLVMBasicBlockRef block =
      builder->llvm ? LLVMGetInsertBlock(builder->llvm) : NULL;
  return block ? LLVMGetBasicBlockParent(block) : NULL;
}

static LLVMModuleRef warp_ir_module(const struct warp_ir_builder *builder) {
  return LLVMGetGlobalParent(warp_ir_function(builder));
}

static LLVMContextRef warp_ir_context(const struct warp_ir_builder *builder) {
  return LLVMGetModuleContext(warp_ir_module(builder));
}

static LLVMTypeRef warp_ir_type(const struct warp_ir_builder *builder,
                                enum warp_isel_type type) {
  LLVMContextRef context = warp_ir_context(builder);
  if (!warp_isel_types[type].is_float)
    return LLVMIntTypeInContext(context, warp_isel_types[type].bits);
  return type == WARP_ISEL_F32 ? LLVMFloatTypeInContext(context)
                               : LLVMDoubleTypeInContext(context);
}

// Takes a float as its bits.
static LLVMValueRef warp_ir_constant(const struct warp_ir_builder *builder,
                                     enum warp_isel_type type, uint64_t bits) {
  unsigned width = warp_isel_types[type].bits;
  LLVMValueRef integer =
      LLVMConstInt(LLVMIntTypeInContext(warp_ir_context(builder), width),
                   bits & (UINT64_MAX >> (64 - width)), false);
  return LLVMConstBitCast(integer, warp_ir_type(builder, type));
}

// Nothing, one type, or a struct of them.
static LLVMTypeRef warp_ir_return_type(const struct warp_ir_builder *builder,
                                       LLVMTypeRef *types, unsigned count) {
  if (count == 1)
    return types[0];
  LLVMContextRef context = warp_ir_context(builder);
  return count ? LLVMStructTypeInContext(context, types, count, false)
               : LLVMVoidTypeInContext(context);
}

static LLVMTypeRef warp_ir_result_type(const struct warp_ir_builder *builder,
                                       const struct warp_isel_entry *entry) {
  LLVMTypeRef types[WARP_ISEL_MAX_FIELDS];
  for (unsigned i = 0; i < entry->results_count; i++)
    types[i] = warp_ir_type(builder, entry->results[i].type);
  return warp_ir_return_type(builder, types, entry->results_count);
}

static LLVMTypeRef warp_ir_call_type(LLVMTypeRef result,
                                     const LLVMValueRef *arguments,
                                     unsigned count) {
  LLVMTypeRef types[WARP_ISEL_MAX_FIELDS];
  for (unsigned i = 0; i < count; i++)
    types[i] = LLVMTypeOf(arguments[i]);
  return LLVMFunctionType(result, types, count, false);
}

// Joins the one or more results of the entry `id`.
static LLVMValueRef warp_ir_pack(const struct warp_ir_builder *builder,
                                 unsigned id, const LLVMValueRef *results) {
  const struct warp_isel_entry *entry = &warp_isel_entries[id];
  if (entry->results_count == 1)
    return results[0];
  LLVMTypeRef type = warp_ir_result_type(builder, entry);
  LLVMValueRef packed = builder->dialect == WARP_IR_NVVM ? LLVMGetUndef(type)
                                                         : LLVMGetPoison(type);
  for (unsigned i = 0; i < entry->results_count; i++)
    packed = LLVMBuildInsertValue(builder->llvm, packed, results[i], i, "");
  return packed;
}

static bool warp_ir_check_type(struct warp_ir_builder *builder,
                               const struct warp_isel_entry *entry,
                               const struct warp_isel_field *field,
                               LLVMValueRef value) {
  LLVMTypeRef wanted =
      field->type == WARP_ISEL_POINTER
          ? LLVMPointerType(warp_ir_type(builder, WARP_ISEL_U8),
                            field->address_space)
          : warp_ir_type(builder, field->type);
  if (!value) {
    if (!builder->error[0])
      warp_ir_fail(builder, "%s: '%s' is NULL", entry->name, field->name);
  } else if (LLVMGetTypeContext(LLVMTypeOf(value)) !=
             warp_ir_context(builder)) {
    warp_ir_fail(builder, "%s: '%s' belongs to another LLVM context",
                 entry->name, field->name);
  } else if (LLVMTypeOf(value) != wanted) {
    char *wanted_name = LLVMPrintTypeToString(wanted);
    char *given_name = LLVMPrintTypeToString(LLVMTypeOf(value));
    warp_ir_fail(builder, "%s: '%s' must be %s, not %s", entry->name,
                 field->name, wanted_name, given_name);
    LLVMDisposeMessage(wanted_name);
    LLVMDisposeMessage(given_name);
  } else {
    return true;
  }
  return false;
}

// Checks a call of the entry `id`, and finds the kinds of its operands.
static bool warp_ir_classify(struct warp_ir_builder *builder, unsigned id,
                             const struct warp_ir_operand *operands,
                             struct warp_isel_operand *kinds) {
  const struct warp_isel_entry *entry = &warp_isel_entries[id];
  if (!warp_ir_function(builder) || !warp_ir_module(builder))
    return warp_ir_fail(builder,
                        "%s: the builder is not in a function of a module",
                        entry->name);
  for (unsigned i = 0; i < entry->operands_count; i++) {
    const struct warp_isel_field *field = &entry->operands[i];
    LLVMValueRef value = operands[i].value;
    kinds[i] =
        (struct warp_isel_operand){field->immediate, operands[i].immediate};
    if (!field->immediate && !warp_ir_check_type(builder, entry, field, value))
      return false;
    if (!field->immediate && LLVMIsAConstantInt(value))
      kinds[i] = (struct warp_isel_operand){
          true, warp_isel_types[field->type].is_signed
                    ? LLVMConstIntGetSExtValue(value)
                    : (int64_t)LLVMConstIntGetZExtValue(value)};
  }
  return warp_isel_check(id, kinds, builder->target, builder->error);
}

HELPER bool warp_ir_check(struct warp_ir_builder *builder, unsigned id,
                          const struct warp_ir_operand *operands) {
  struct warp_isel_operand kinds[WARP_ISEL_MAX_FIELDS];
  return warp_ir_classify(builder, id, operands, kinds);
}

// The instruction before the builder's place, or NULL. LLVM-C tells that place
// only by building there.
HELPER LLVMValueRef warp_ir_last(const struct warp_ir_builder *builder) {
  LLVMValueRef probe = LLVMBuildUnreachable(builder->llvm);
  LLVMValueRef last = LLVMGetPreviousInstruction(probe);
  LLVMInstructionEraseFromParent(probe);
  return last;
}

// Takes back what was built after `start`, for a wrapper whose callee failed.
HELPER LLVMValueRef warp_ir_abandon(const struct warp_ir_builder *builder,
                                    LLVMValueRef start) {
  for (LLVMValueRef last; (last = warp_ir_last(builder)) != start;)
    LLVMInstructionEraseFromParent(last);
  return NULL;
}

// With a value of 0, "memory" is memory(none).
static LLVMAttributeRef warp_ir_attribute(const struct warp_ir_builder *builder,
                                          const char *name) {
  return LLVMCreateEnumAttribute(
      warp_ir_context(builder),
      LLVMGetEnumAttributeKindForName(name, strlen(name)), 0);
}

static void warp_ir_mark(const struct warp_ir_builder *builder,
                         LLVMValueRef call, const char *name) {
  LLVMAddCallSiteAttribute(call, LLVMAttributeFunctionIndex,
                           warp_ir_attribute(builder, name));
}

// Fits the operands to `ptx`, which takes each predicate as a word.
static void warp_ir_widen(const struct warp_ir_builder *builder,
                          const struct warp_isel_entry *entry, const char *ptx,
                          struct warp_isel_selection *selection,
                          LLVMValueRef *values) {
  char *constraint = selection->constraints + 3 * (size_t)entry->results_count;
  for (unsigned i = 0; i < entry->operands_count; i++, constraint += 2) {
    if (*constraint != 'b')
      continue;
    *constraint = 'r';
    values[i] = LLVMBuildZExt(builder->llvm, values[i],
                              warp_ir_type(builder, WARP_ISEL_U32), "");
  }
  selection->ptx = ptx;
}

static LLVMValueRef warp_ir_inline(struct warp_ir_builder *builder, unsigned id,
                                   const struct warp_ir_bindings *bindings,
                                   const struct warp_isel_operand *kinds,
                                   LLVMValueRef *values) {
  const struct warp_isel_entry *entry = &warp_isel_entries[id];
  struct warp_isel_selection selection;
  if (!warp_isel_select(id, kinds, builder->target, &selection))
    return warp_ir_fail(builder, "%s", selection.reason);
  // LLVM would print a true i1 as -1.
  for (unsigned i = 0; i < entry->operands_count; i++)
    if (entry->operands[i].immediate &&
        entry->operands[i].type == WARP_ISEL_PRED)
      values[i] =
          warp_ir_constant(builder, WARP_ISEL_U32, (uint64_t)kinds[i].value);
  if (builder->dialect == WARP_IR_NVVM && bindings && bindings->nvvm_ptx)
    warp_ir_widen(builder, entry, bindings->nvvm_ptx, &selection, values);

  bool pure = entry->effects == WARP_ISEL_PURE;
  LLVMTypeRef type = warp_ir_call_type(warp_ir_result_type(builder, entry),
                                       values, entry->operands_count);
  LLVMValueRef assembly =
      LLVMGetInlineAsm(type, (char *)selection.ptx, strlen(selection.ptx),
                       selection.constraints, strlen(selection.constraints),
                       !pure, false, LLVMInlineAsmDialectATT, false);
  LLVMValueRef call = LLVMBuildCall2(builder->llvm, type, assembly, values,
                                     entry->operands_count, "");
  warp_ir_mark(builder, call, "nounwind");
  if (pure) {
    warp_ir_mark(builder, call, "willreturn");
    warp_ir_mark(builder, call,
                 LLVM_VERSION_MAJOR < 16 ? "readnone" : "memory");
  }
  if (entry->effects >= WARP_ISEL_CONVERGENT)
    warp_ir_mark(builder, call, "convergent");
  return call;
}

// LLVM gives a declaration its attributes, and trusts its type.
static LLVMValueRef warp_ir_declare(struct warp_ir_builder *builder,
                                    const char *name, LLVMTypeRef type) {
  unsigned intrinsic = LLVMLookupIntrinsicID(name, strlen(name));
  LLVMValueRef function = LLVMGetNamedFunction(warp_ir_module(builder), name);
  LLVMTypeRef known =
      function ? LLVMGlobalGetValueType(function)
      : builder->dialect == WARP_IR_NVVM || LLVMIntrinsicIsOverloaded(intrinsic)
          ? type
          : LLVMIntrinsicGetType(warp_ir_context(builder), intrinsic, NULL, 0);
  if (known == type)
    return function ? function
                    : LLVMAddFunction(warp_ir_module(builder), name, type);
  char *known_name = LLVMPrintTypeToString(known);
  char *bound_name = LLVMPrintTypeToString(type);
  warp_ir_fail(builder, "%s has the type %s here, but the spec binds it as %s",
               name, known_name, bound_name);
  LLVMDisposeMessage(known_name);
  LLVMDisposeMessage(bound_name);
  return NULL;
}

static LLVMTypeRef warp_ir_bound_type(const struct warp_ir_builder *builder,
                                      struct warp_ir_bound bound,
                                      const LLVMValueRef *values) {
  if (bound.is_halves)
    return LLVMVectorType(LLVMHalfTypeInContext(warp_ir_context(builder)), 2);
  return values && bound.field != NO_FIELD ? LLVMTypeOf(values[bound.field])
                                           : warp_ir_type(builder, bound.type);
}

static LLVMTypeRef warp_ir_binding_type(const struct warp_ir_builder *builder,
                                        const struct warp_ir_binding *binding,
                                        const LLVMValueRef *values) {
  LLVMTypeRef parameters[WARP_ISEL_MAX_FIELDS], returned[WARP_ISEL_MAX_FIELDS];
  for (unsigned i = 0; i < binding->arguments_count; i++)
    parameters[i] = warp_ir_bound_type(builder, binding->arguments[i], values);
  for (unsigned i = 0; i < binding->returned_count; i++)
    returned[i] = warp_ir_bound_type(builder, binding->returned[i], NULL);
  return LLVMFunctionType(
      warp_ir_return_type(builder, returned, binding->returned_count),
      parameters, binding->arguments_count, false);
}

// Turns what an intrinsic returned into the entry's results.
static LLVMValueRef warp_ir_results(const struct warp_ir_builder *builder,
                                    unsigned id,
                                    const struct warp_ir_binding *binding,
                                    LLVMValueRef call) {
  bool as_it_is = true;
  for (unsigned i = 0; i < binding->returned_count; i++)
    as_it_is &=
        binding->returned[i].field == (int)i && !binding->returned[i].is_halves;
  if (as_it_is || !warp_isel_entries[id].results_count)
    return call;
  LLVMValueRef results[WARP_ISEL_MAX_FIELDS] = {0};
  for (unsigned i = 0; i < binding->returned_count; i++) {
    struct warp_ir_bound bound = binding->returned[i];
    if (bound.field == NO_FIELD)
      continue;
    LLVMValueRef part = binding->returned_count == 1
                            ? call
                            : LLVMBuildExtractValue(builder->llvm, call, i, "");
    results[bound.field] = LLVMBuildBitCast(
        builder->llvm, part, warp_ir_type(builder, bound.type), "");
  }
  return warp_ir_pack(builder, id, results);
}

static LLVMValueRef warp_ir_native(struct warp_ir_builder *builder, unsigned id,
                                   const struct warp_ir_binding *binding,
                                   const LLVMValueRef *values) {
  LLVMTypeRef type = warp_ir_binding_type(builder, binding, values);
  LLVMValueRef function = warp_ir_declare(builder, binding->name, type);
  if (!function)
    return NULL;
  LLVMValueRef arguments[WARP_ISEL_MAX_FIELDS] = {0};
  for (unsigned i = 0; i < binding->arguments_count; i++) {
    struct warp_ir_bound bound = binding->arguments[i];
    arguments[i] =
        bound.field == NO_FIELD
            ? warp_ir_constant(builder, bound.type, (uint64_t)bound.constant)
            : LLVMBuildBitCast(builder->llvm, values[bound.field],
                               warp_ir_bound_type(builder, bound, values), "");
  }
  LLVMValueRef call = LLVMBuildCall2(builder->llvm, type, function, arguments,
                                     binding->arguments_count, "");
  // Some versions of LLVM leave this off some intrinsics that need it.
  if (warp_isel_entries[id].effects >= WARP_ISEL_CONVERGENT)
    warp_ir_mark(builder, call, "convergent");
  return warp_ir_results(builder, id, binding, call);
}

// A name that LLVM does not know would compile to a call of an external.
static bool warp_ir_has_native(const struct warp_ir_builder *builder,
                               const struct warp_ir_binding *binding) {
  return binding && binding->name &&
         (builder->dialect == WARP_IR_NVVM ||
          LLVMLookupIntrinsicID(binding->name, strlen(binding->name))) &&
         (!binding->windows ||
          warp_isel_within(binding->windows, binding->windows_count,
                           builder->target));
}

// Builds the intrinsic `id`. Its `bindings` may be NULL.
HELPER LLVMValueRef warp_ir_call(struct warp_ir_builder *builder, unsigned id,
                                 const struct warp_ir_bindings *bindings,
                                 const struct warp_ir_operand *operands) {
  const struct warp_isel_entry *entry = &warp_isel_entries[id];
  struct warp_isel_operand kinds[WARP_ISEL_MAX_FIELDS] = {{0}};
  LLVMValueRef values[WARP_ISEL_MAX_FIELDS] = {0};
  if (!warp_ir_classify(builder, id, operands, kinds))
    return NULL;
  for (unsigned i = 0; i < entry->operands_count; i++)
    values[i] = entry->operands[i].immediate
                    ? warp_ir_constant(builder, entry->operands[i].type,
                                       (uint64_t)operands[i].immediate)
                    : operands[i].value;

  bool is_nvvm = builder->dialect == WARP_IR_NVVM;
  const struct warp_ir_binding *binding = !bindings ? NULL
                                          : is_nvvm ? &bindings->nvvm
                                                    : &bindings->llvm;
  bool native =
      builder->route != WARP_IR_INLINE && warp_ir_has_native(builder, binding);
  if (!native && builder->route == WARP_IR_NATIVE)
    return is_nvvm
               ? warp_ir_fail(builder, "%s: libNVVM has no intrinsic for it",
                              entry->name)
               : warp_ir_fail(builder, "%s: LLVM %d has no intrinsic for it",
                              entry->name, LLVM_VERSION_MAJOR);
  LLVMValueRef result =
      native ? warp_ir_native(builder, id, binding, values)
             : warp_ir_inline(builder, id, bindings, kinds, values);
  // Otherwise calls of the enclosing function could be moved across a branch.
  if (result && entry->effects >= WARP_ISEL_CONVERGENT)
    LLVMAddAttributeAtIndex(warp_ir_function(builder),
                            LLVMAttributeFunctionIndex,
                            warp_ir_attribute(builder, "convergent"));
  return result;
}

// Calls an overloaded intrinsic such as llvm.ctpop. `b` may be NULL.
HELPER LLVMValueRef warp_ir_generic(const struct warp_ir_builder *builder,
                                    const char *name, LLVMValueRef a,
                                    LLVMValueRef b) {
  LLVMTypeRef type = LLVMTypeOf(a);
  LLVMValueRef function = LLVMGetIntrinsicDeclaration(
      warp_ir_module(builder), LLVMLookupIntrinsicID(name, strlen(name)), &type,
      1);
  return LLVMBuildCall2(builder->llvm, LLVMGlobalGetValueType(function),
                        function, (LLVMValueRef[]){a, b}, b ? 2 : 1, "");
}

// The least or the greatest of two integers: `a` if it has `order` to `b`. The
// intrinsic `name` is newer than libNVVM's IR.
HELPER LLVMValueRef warp_ir_extreme(const struct warp_ir_builder *builder,
                                    const char *name, LLVMIntPredicate order,
                                    LLVMValueRef a, LLVMValueRef b) {
  if (builder->dialect != WARP_IR_NVVM)
    return warp_ir_generic(builder, name, a, b);
  return LLVMBuildSelect(
      builder->llvm, LLVMBuildICmp(builder->llvm, order, a, b, ""), a, b, "");
}

// libNVVM's IR has no fneg.
HELPER LLVMValueRef warp_ir_negate(const struct warp_ir_builder *builder,
                                   LLVMValueRef a) {
  if (builder->dialect != WARP_IR_NVVM)
    return LLVMBuildFNeg(builder->llvm, a, "");
  return LLVMBuildFSub(builder->llvm, LLVMConstReal(LLVMTypeOf(a), -0.0), a,
                       "");
}

// libNVVM would fuse an fmul with an addition, and round only once.
HELPER LLVMValueRef warp_ir_multiply(const struct warp_ir_builder *builder,
                                     LLVMValueRef a, LLVMValueRef b) {
  if (builder->dialect != WARP_IR_NVVM)
    return LLVMBuildFMul(builder->llvm, a, b, "");
  LLVMValueRef factors[] = {a, b};
  LLVMTypeRef type = warp_ir_call_type(LLVMTypeOf(a), factors, 2);
  const char *name = LLVMGetTypeKind(LLVMTypeOf(a)) == LLVMFloatTypeKind
                         ? "llvm.nvvm.mul.rn.f"
                         : "llvm.nvvm.mul.rn.d";
  LLVMValueRef function = LLVMGetNamedFunction(warp_ir_module(builder), name);
  if (!function)
    function = LLVMAddFunction(warp_ir_module(builder), name, type);
  return LLVMBuildCall2(builder->llvm, type, function, factors, 2, "");
}

// Both arms of a choice are built, so a division must be defined even for a
// divisor that its arm never sees. The least integer divided by -1 wraps.
HELPER LLVMValueRef warp_ir_divide(const struct warp_ir_builder *builder,
                                   LLVMOpcode opcode, LLVMValueRef a,
                                   LLVMValueRef b) {
  LLVMBuilderRef llvm = builder->llvm;
  LLVMTypeRef type = LLVMTypeOf(a);
  if (!LLVMIsAConstantInt(b) && builder->dialect != WARP_IR_NVVM)
    b = LLVMBuildFreeze(llvm, b, "");
  LLVMValueRef unsafe = LLVMBuildIsNull(llvm, b, "");
  if (opcode == LLVMSDiv || opcode == LLVMSRem) {
    LLVMValueRef negates =
        LLVMBuildICmp(llvm, LLVMIntEQ, b, LLVMConstAllOnes(type), "");
    unsafe = LLVMBuildOr(llvm, unsafe, negates, "");
    a = LLVMBuildSelect(llvm, negates, LLVMBuildNeg(llvm, a, ""), a, "");
  }
  return LLVMBuildBinOp(
      llvm, opcode, a,
      LLVMBuildSelect(llvm, unsafe, LLVMConstInt(type, 1, false), b, ""), "");
}

// @generated
