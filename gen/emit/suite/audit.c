// Each binding gets a test of its own, so a function that a toolchain lacks
// stops no other. Beside it lies a reproducer that needs nothing of ours.
#include "audit.h"

#include "header.h"
#include "plan.h"
#include "suite.h"

// Most builtins that move or combine a value have one signedness for both, and
// only carry its bits. Any other result must widen as the entry's does.
static bool carries_operand(const Entry *entry, const Field *result) {
  FOR_OPERANDS (operand, entry->signature)
    if (!operand->is_mask && operand->type == result->type)
      return true;
  return false;
}

static void emit_store(Out *out, const Entry *entry, const Field *result,
                       const char *place, const char *value) {
  if (result->type == TYPE_PRED)
    out_code(out, "%s = %s != 0;", place, value);
  else if (carries_operand(entry, result))
    out_code(out, "%s = (%s)%s;", place, lower_c_type(result->type), value);
  else
    out_code(out, "%s = %s;", place, value);
}

typedef const char *Place(Out *out, const Entry *entry, const Field *result);

// `names` spells each field, and `place` tells where a result goes.
static void emit_call(Out *out, const Entry *entry, const Binding *binding,
                      const char *const *names, Place *place) {
  const Signature *signature = &entry->signature;
  const char *call = header_call(out, entry, binding, names);
  const Field *returned = binding_result(binding);
  if (returned)
    emit_store(out, entry, returned, place(out, entry, returned), call);
  else
    out_code(out, "%s;", call);
  FOR_RESULTS (result, *signature)
    if (!returned || result != returned)
      emit_store(out, entry, result, place(out, entry, result),
                 names[signature_slot(signature, result)]);
}

static void call_builtin(Out *out, const Entry *entry,
                         const char *const *names) {
  emit_call(out, entry, entry->bindings[BINDING_CLANG], names,
            suite_result_row);
}

static void call_function(Out *out, const Entry *entry,
                          const char *const *names) {
  emit_call(out, entry, entry->bindings[BINDING_CUDA], names, suite_result_row);
}

// The function of the MLIR reproducer takes the operands, and then an address
// for each result.
static void call_operation(Out *out, const Entry *entry,
                           const char *const *names) {
  Binding wrapper = {.name = "subject"};
  for (size_t slot = 0; slot < entry->signature.field_count; slot++)
    PUSH(&out->scratch, wrapper.arguments,
         (BoundValue){.field = &entry->signature.fields[slot],
                      .type = entry->signature.fields[slot].type});
  emit_call(out, entry, &wrapper, names, suite_result_row);
}

static void declare_operation(Out *out, const Entry *entry) {
  Text types = {.arena = &out->scratch};
  FOR_OPERANDS (operand, entry->signature)
    text_item(&types, ", ", "%s", lower_c_type(operand->type));
  FOR_RESULTS (result, entry->signature)
    text_item(&types, ", ", "%s *",
              result->type == TYPE_PRED ? "int" : lower_c_type(result->type));
  out_code(out, "extern \"C\" __attribute__((device)) void subject(%s);",
           text_string(&types));
}

static const char *reproducer_place(Out *out, const Entry *entry,
                                    const Field *result) {
  (void)entry;
  return out_string(out, "*%s", out_identifier(out, result->name));
}

static void emit_c_reproducer(Out *out, const Entry *entry, BindingKind kind) {
  const Signature *signature = &entry->signature;
  Arena *arena = &out->scratch;
  const Fixed *fixed = generate_immediates(arena, entry).items;
  const char **names = NEW(arena, const char *, signature->field_count);
  Text parameters = {.arena = arena};
  FOR_OPERANDS (operand, *signature) {
    size_t slot = signature_slot(signature, operand);
    names[slot] = operand->immediate ? lower_c_literal(arena, operand->type,
                                                       fixed->values[slot])
                                     : out_identifier(out, operand->name);
    if (!operand->immediate)
      text_item(&parameters, ", ", "%s",
                lower_c_declaration(arena, entry, operand, names[slot]));
  }
  FOR_RESULTS (result, *signature) {
    names[signature_slot(signature, result)] =
        out_string(out, "own_%s_", result->name);
    text_item(&parameters, ", ", "%s *%s",
              lower_c_type(type_is_float(result->type)    ? result->type
                           : type_is_signed(result->type) ? TYPE_S64
                                                          : TYPE_U64),
              out_identifier(out, result->name));
  }
  // clang's builtins need no CUDA header, which is where __global__ comes from.
  out_line(out, "extern \"C\" %s void",
           kind == BINDING_CLANG ? "__attribute__((global))" : "__global__");
  out_code(out, "reproduce(%s) {", text_string(&parameters));
  out->indent = 2;
  emit_call(out, entry, entry->bindings[kind], names, reproducer_place);
  out->indent = 0;
  out_line(out, "}");
}

static const char *mlir_type(Type type) {
  return type == TYPE_POINTER ? "!llvm.ptr" : type_table[type].value_type;
}

// Leaves its results in %all_.
static void emit_operation(Out *out, const Binding *binding) {
  Text values = {.arena = &out->scratch}, types = values, returned = values;
  FOR_EACH (argument, binding->arguments) {
    const char *type = mlir_type(argument->type),
               *name = argument->field
                           ? argument->field->name
                           : out_string(out, "literal%td_",
                                        argument - binding->arguments.items);
    if (!argument->field)
      out_line(out, "    %%%s = llvm.mlir.constant(%lld : %s) : %s", name,
               (long long)argument->constant, type, type);
    text_item(&values, ", ", "%%%s", name);
    text_item(&types, ", ", "%s", type);
  }
  FOR_EACH (part, binding->returned)
    text_item(&returned, ", ", "%s", mlir_type(part->type));
  out_line(out, "    %s\"%s\"(%s) {%s}\n        : (%s) -> (%s)",
           returned.size
               ? out_string(out, "%%all_:%zu = ", binding->returned.count)
               : "",
           binding->name, text_string(&values),
           binding->attributes ? binding->attributes : "", text_string(&types),
           text_string(&returned));
}

static void emit_mlir_reproducer(Out *out, const Entry *entry) {
  const Binding *binding = entry->bindings[BINDING_MLIR];
  Text parameters = {.arena = &out->scratch};
  FOR_OPERANDS (operand, entry->signature)
    text_item(&parameters, ", ", "%%%s: %s", operand->name,
              mlir_type(operand->type));
  FOR_RESULTS (result, entry->signature)
    text_item(&parameters, ", ", "%%%s: !llvm.ptr", result->name);
  out_line(out, "gpu.module @reproduce {");
  out->indent = 2;
  out_code(out, "llvm.func @subject(%s) {", text_string(&parameters));
  out->indent = 0;
  emit_operation(out, binding);
  for (size_t i = 0; i < binding->returned.count; i++) {
    const Field *result = binding->returned.items[i].field;
    if (result && result->type == TYPE_PRED)
      out_line(out,
               "    %%word%zu_ = llvm.zext %%all_#%zu : i1 to i32\n"
               "    llvm.store %%word%zu_, %%%s : i32, !llvm.ptr",
               i, i, i, result->name);
    else if (result)
      out_line(out, "    llvm.store %%all_#%zu, %%%s : %s, !llvm.ptr", i,
               result->name, mlir_type(result->type));
  }
  out_line(out, "    llvm.return\n  }\n}");
}

typedef struct {
  BindingKind kind;
  const char *folder, *extension; // That of its reproducers.
  SuiteCall *call;
} Subject;

static void emit_test(Emission *emission, const Entry *entry,
                      const Subject *subject, Placement place) {
  const Binding *binding = entry->bindings[subject->kind];
  bool is_mlir = subject->kind == BINDING_MLIR;
  Out out;
  out_open(&out, emission);
  if (is_mlir)
    emit_mlir_reproducer(&out, entry);
  else
    emit_c_reproducer(&out, entry, subject->kind);
  const char *reproducer =
      arena_format(emission->arena, "Inputs/%s/%s.%s", subject->folder,
                   entry->name, subject->extension);
  out_close(&out, "tests/%s", reproducer);

  Batch batch = {
      .target = place.target, .ptx = place.ptx, .or_later = place.or_later};
  suite_open(&out, emission, &batch,
             arena_format(emission->arena, "%s gives the results of %s.",
                          binding->name, entry->name));
  out_line(&out, "// SUBJECT: %s\n// REPRODUCER: %s", binding->name,
           reproducer);
  if (is_mlir)
    out_line(&out, "// RUN: %%lower \"%%S/../%s\" -o \"%%t.bc\"", reproducer);
  out_line(&out,
           "// RUN: %%compile -I\"%%S/../Inputs\" %s\"%%s\" -o \"%%t.ptx\"",
           is_mlir ? "-Xclang -mlink-builtin-bitcode -Xclang \"%t.bc\" " : "");
  suite_run_lines(&out, false);
  out_line(&out, "#include \"kernel.h\"");
  suite_entry(&out, entry);
  if (is_mlir)
    declare_operation(&out, entry);
  suite_source_kernels(&out, entry, generate_immediates(&out.scratch, entry),
                       subject->call);
  out_close(&out, "tests/%s/%s.cu", subject->folder, entry->name);
}

size_t audit_emit(Emission *emission) {
  static const Subject subjects[] = {
      {BINDING_CLANG, "builtins", "cu", call_builtin},
      {BINDING_CUDA, "functions", "cu", call_function},
      {BINDING_MLIR, "operations", "mlir", call_operation}};
  static const char *const inputs[] = {"no_sdk.h", "crt/sm_70_rt.hpp"};
  Arena *arena = emission->arena;
  size_t count = 0;
  FOR_EACH (entry, emission->spec->entries) {
    Placements places = plan_kernels(arena, &emission->spec->targets, *entry);
    for (size_t i = 0; i < COUNT_OF(subjects); i++) {
      if (places.count && emit_is_tested(emission, *entry) &&
          lower_binding(*entry, subjects[i].kind)) {
        emit_test(emission, *entry, &subjects[i], places.items[0]);
        count++;
      }
    }
  }
  suite_inputs(emission);
  for (size_t i = 0; i < COUNT_OF(inputs); i++)
    emit_runtime(emission, file_join(arena, "suite", inputs[i]), "//",
                 file_join(arena, "tests/Inputs", inputs[i]));
  emit_runtime(emission, "suite/mlir.py", "#", "tests/Inputs/mlir.py");
  return count;
}
