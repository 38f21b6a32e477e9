// tests/header/ and tests/cuda/: kernels in C that call the device header, or
// the CUDA functions that entries are bound to.
#include "header.h"
#include "suite.h"

static const char *row(Out *out, const char *direction, Type type,
                       size_t index) {
  return type_is_float(type) ? out_string(out, "FLOAT_%s(%s, %zu)", direction,
                                          lower_c_type(type), index)
                             : out_string(out, "%s(%zu)", direction, index);
}

const char *suite_result_row(Out *out, const Entry *entry,
                             const Field *result) {
  return row(out, "OUT", result->type, 1 + entry_asm_index(entry, result));
}

// Spells each field, by slot: an operand as a literal, a parameter or a load.
static const char **spell_fields(Out *out, const Entry *entry,
                                 const Fixed *fixed, bool from_parameters) {
  const char **names =
      NEW(&out->scratch, const char *, entry->signature.field_count);
  for (size_t slot = 0; slot < entry->signature.field_count; slot++) {
    Type type = entry->signature.fields[slot].type;
    if (fixed_has(fixed, slot))
      names[slot] = lower_c_literal(&out->scratch, type, fixed->values[slot]);
    else if (from_parameters || slot >= entry->signature.operand_count)
      names[slot] =
          out_string(out, "%s%zu", from_parameters ? "op" : "result", slot);
    else if (type == TYPE_POINTER)
      names[slot] = out_string(out, "POINTER_IN(%zu)", 1 + slot);
    else
      names[slot] = out_string(
          out, "%s%s",
          type_is_float(type) ? ""
                              : out_string(out, "(%s)", lower_c_type(type)),
          row(out, "IN", type, 1 + slot));
  }
  return names;
}

static void emit_header_call(Out *out, const Entry *entry,
                             const char *const *names) {
  const Signature *signature = &entry->signature;
  Text arguments = {.arena = &out->scratch};
  for (size_t slot = 0; slot < signature->operand_count; slot++)
    text_item(&arguments, ", ", "%s", names[slot]);
  const char *call =
      out_string(out, "warp_%s(%s)", entry->name, text_string(&arguments));
  bool several = signature_result_count(signature) > 1;
  if (several)
    out_code(out, "%s all = %s;", header_result_type(out, entry), call);
  else if (!signature_result_count(signature))
    out_code(out, "%s;", call);
  FOR_RESULTS (result, *signature)
    out_code(out, "%s = %s;", suite_result_row(out, entry, result),
             several
                 ? out_string(out, "all.%s", out_identifier(out, result->name))
                 : call);
}

static void emit_cuda_call(Out *out, const Entry *entry,
                           const char *const *names) {
  const Binding *binding = lower_binding(entry, BINDING_CUDA);
  const char *call = header_call(out, entry, binding, names);
  const Field *returned = binding_result(binding);
  if (returned)
    out_code(out, "%s %s = (%s)%s;", lower_c_type(returned->type),
             names[signature_slot(&entry->signature, returned)],
             lower_c_type(returned->type), call);
  else
    out_code(out, "%s;", call);
  FOR_RESULTS (result, entry->signature)
    out_code(out, "%s = %s%s;", suite_result_row(out, entry, result),
             names[signature_slot(&entry->signature, result)],
             result->type == TYPE_PRED ? " != 0" : "");
}

void suite_source_kernels(Out *out, const Entry *entry, FixedList immediates,
                          SuiteCall *emit_call) {
  for (size_t i = 0; i < immediates.count; i++) {
    const char *name = suite_kernel(out, entry, i, &immediates.items[i]);
    out_code(out, "KERNEL %s(const word *in, word *out, unsigned turns) {",
             name);
    size_t words = entry->signature.memory_words;
    if (words)
      out_line(out, "  MEMORY_IN(%zu, %zu);",
               1 + entry->signature.operand_count, words);
    out_line(out, "  IN_TURN {");
    out->indent = 4;
    emit_call(out, entry,
              spell_fields(out, entry, &immediates.items[i], false));
    out->indent = 0;
    out_line(out, "  }");
    if (words)
      out_line(out, "  MEMORY_OUT(%zu);",
               1 + signature_result_count(&entry->signature));
    out_line(out, "}");
  }
  out_forget(out);
}

static void emit_check_kernel(Out *out, const Entry *entry,
                              const Fixed *fixed) {
  // Every operand keeps its number among the parameters, even a literal one.
  Text parameters = {.arena = &out->scratch};
  for (size_t slot = 0; slot < entry->signature.operand_count; slot++)
    text_format(&parameters, "%s, ",
                lower_c_declaration(&out->scratch, entry,
                                    &entry->signature.fields[slot],
                                    out_string(out, "op%zu", slot)));
  out_code(out, "KERNEL check_%s(%sword *out) {", entry->name,
           text_string(&parameters));
  out->indent = 2;
  for (size_t slot = 0; slot < entry->signature.operand_count; slot++)
    if (fixed_has(fixed, slot))
      out_code(out, "(void)op%zu;", slot);
  if (!signature_result_count(&entry->signature))
    out_code(out, "(void)out;");
  emit_header_call(out, entry, spell_fields(out, entry, fixed, true));
  out->indent = 0;
  out_line(out, "}");
}

static void emit_builtin_check(Out *out, const Batch *batch,
                               const Binding *builtin) {
  if (!lower_is_selectable(builtin, batch->target, batch->ptx) ||
      !builtin->since || out->emission->route == ROUTE_INLINE)
    return;
  out_code(out, "#if CLANG >= %u && !WARP_DETAIL_BUILTIN(%s)", builtin->since,
           builtin->name);
  out_line(out,
           "#error this clang lacks the builtin, though its binding says "
           "\"since: %u\"\n#endif",
           builtin->since);
}

void suite_header_test(Emission *emission, const Batch *batch) {
  Out out;
  Route route = emission->route;
  suite_open(&out, emission, batch,
             "The header gives each entry's instruction, and its results.");
  if (route == ROUTE_NATIVE)
    out_line(&out, "// REQUIRES: builtins");
  out_line(&out, "// RUN: %%compile -I\"%%S/../../include\" "
                 "-I\"%%S/../Inputs\" \"%%s\" -o \"%%t.ptx\"");
  suite_run_lines(&out, true);
  if (route != ROUTE_AUTO)
    out_line(&out, "#define WARP_ROUTE_%s",
             out_upper(&out, route_names[route]));
  out_line(&out,
           "#define WARP_PTX %u\n#include \"warp_intrin.h\"\n\n#include "
           "\"kernel.h\"",
           batch->ptx);
  size_t count = 0;
  FOR_EACH (item, batch->entries) {
    const Entry *entry = *item;
    if (route == ROUTE_NATIVE && !lower_is_bound(entry, BINDING_CLANG))
      continue;
    count++;
    FixedList immediates = generate_immediates(&out.scratch, entry);
    suite_entry(&out, entry);
    emit_builtin_check(&out, batch, lower_binding(entry, BINDING_CLANG));
    suite_ptx_checks(&out, batch, entry, immediates.items);
    emit_check_kernel(&out, entry, immediates.items);
    suite_source_kernels(&out, entry, immediates, emit_header_call);
  }
  suite_close(&out, batch, "header", ".c", count);
}

void suite_cuda_test(Emission *emission, const Batch *batch) {
  Out out;
  suite_open(&out, emission, batch,
             "CUDA's function gives the results of the entry bound to it.");
  out_line(&out, "// RUN: %%compile -I\"%%S/../../include\" "
                 "-I\"%%S/../Inputs\" \"%%s\" -o \"%%t.ptx\"");
  suite_run_lines(&out, false);
  out_line(
      &out,
      "// nvcc has these functions of its own.\n#ifndef __NVCC__\n#define "
      "WARP_PTX %u\n#include \"warp_cuda.h\"\n#endif\n\n#include \"kernel.h\"",
      batch->ptx);
  size_t count = 0;
  FOR_EACH (entry, batch->entries) {
    if (emission->route == ROUTE_INLINE || !header_cuda_binding(*entry) ||
        !batch->or_later)
      continue;
    count++;
    suite_entry(&out, *entry);
    suite_source_kernels(&out, *entry,
                         generate_immediates(&out.scratch, *entry),
                         emit_cuda_call);
  }
  suite_close(&out, batch, "cuda", ".cu", count);
}
