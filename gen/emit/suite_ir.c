// tests/ir/: tables from which runtime/suite/ir_driver.c builds kernels.
#include "isel.h"
#include "suite.h"

#include <inttypes.h>

// A constant as LLVM prints it.
static const char *llvm_constant(Out *out, Type type, uint64_t bits) {
  uint64_t sign = UINT64_C(1) << (type_bits(type) - 1);
  return type == TYPE_PRED
             ? type_value_text(&out->scratch, type, bits)
             : out_string(out, "%" PRId64,
                          (int64_t)((type_raw(type, bits) ^ sign) - sign));
}

static void add_argument(Out *out, Text *list, const Entry *entry,
                         const Fixed *fixed, BoundValue value, bool native) {
  size_t slot =
      value.field ? signature_slot(&entry->signature, value.field) : 0;
  if (native && value.field && value.field->holds == HOLDS_F16X2)
    text_item(list, ", ", "<2 x half> {{[^,]+}}");
  else if (value.field && !fixed_has(fixed, slot))
    text_item(list, ", ", "%s %%%s", lower_llvm_field_type(value.field),
              value.field->name);
  else
    text_item(
        list, ", ", "%s %s", lower_llvm_type(value.type),
        llvm_constant(out, value.type,
                      value.field ? fixed->values[slot] : value.constant));
}

static void emit_ir_checks(Out *out, const Entry *entry, const Fixed *fixed) {
  Arena *arena = &out->scratch;
  out_line(out, "// IR-LABEL: @check_%s(", entry->name);
  if (entry->is_wrapper)
    return;
  const Binding *binding = lower_binding(entry, BINDING_LLVM);
  Text bound = {.arena = arena}, operands = {.arena = arena};
  if (binding) {
    FOR_EACH (argument, binding->arguments)
      add_argument(out, &bound, entry, fixed, *argument, true);
    out_line(out, "// NATIVE-%s: call {{.*}} @%s(%s)", entry->name,
             binding->name, text_string(&bound));
  }
  FOR_OPERANDS (operand, entry->signature)
    add_argument(out, &operands, entry, fixed,
                 (BoundValue){operand,
                              operand->immediate && operand->type == TYPE_PRED
                                  ? TYPE_U32
                                  : operand->type,
                              0},
                 false);
  out_line(out, "// INLINE-%s: call %s asm %s\"%s\", {{.*}}(%s)", entry->name,
           lower_llvm_result_type(arena, &entry->signature),
           entry->effects == EFFECTS_PURE ? "" : "sideeffect ",
           entry_statement(arena, entry, entry_numbered_template(arena, entry)),
           text_string(&operands));
}

static void emit_build_function(Out *out, const Entry *entry) {
  Text arguments = {.arena = &out->scratch};
  for (size_t slot = 0; slot < entry->signature.operand_count; slot++)
    text_format(&arguments, ", %s[%zu]",
                entry->signature.fields[slot].immediate ? "literals" : "values",
                slot);
  out_line(out, "BUILD(build_%s) {", entry->name);
  out->indent = 2;
  out_code(out, "return warp_build_%s(builder%s);", entry->name,
           text_string(&arguments));
  out->indent = 0;
  out_line(out, "}");
}

static unsigned native_since(const Emission *emission, const Batch *batch,
                             const Entry *entry) {
  const Binding *binding = lower_binding(entry, BINDING_LLVM);
  unsigned since = lower_is_selectable(binding, batch->target, batch->ptx) &&
                           emission->route != ROUTE_INLINE
                       ? binding->since
                       : 0;
  if (since)
    FOR_EACH (version, binding->broken)
      since = *version >= since ? *version + 1 : since;
  return since;
}

static void add_row(Out *out, Strings *rows, const char *name,
                    const Entry *entry, const Fixed *fixed, unsigned since) {
  Text literals = {.arena = &out->scratch};
  for (size_t slot = 0; fixed->slots && slot < entry->signature.operand_count;
       slot++)
    text_item(&literals, ", ", "%s", isel_integer(out, fixed->values[slot]));
  Arena *arena = out->emission->arena;
  PUSH(arena, *rows,
       arena_format(arena, "{\"%s\", build_%s, %s, 0x%x, %s, %u},", name,
                    entry->name, isel_id(out, entry), fixed->slots,
                    literals.size ? out_string(out, "(const int64_t[]){%s}",
                                               literals.bytes)
                                  : "0",
                    since));
}

static void emit_entry(Out *out, const Batch *batch, const Entry *entry,
                       Strings *rows) {
  FixedList kernels = generate_immediates(&out->scratch, entry);
  // Two more kernels take each operand as a literal that the first has in a
  // register.
  for (size_t parity = 0; parity < 2; parity++) {
    Fixed fixed = kernels.items[0];
    if (generate_literals(entry, parity, &fixed))
      PUSH(&out->scratch, kernels, fixed);
  }
  suite_entry(out, entry);
  emit_ir_checks(out, entry, kernels.items);
  suite_ptx_checks(out, batch, entry, kernels.items);
  add_row(out, rows, out_string(out, "check_%s", entry->name), entry,
          kernels.items, native_since(out->emission, batch, entry));
  for (size_t i = 0; i < kernels.count; i++)
    add_row(out, rows, suite_kernel(out, entry, i, &kernels.items[i]), entry,
            &kernels.items[i], 0);
  emit_build_function(out, entry);
  out_forget(out);
}

void suite_ir_test(Emission *emission, const Batch *batch) {
  Out out;
  suite_open(&out, emission, batch,
             "The builders give each entry's call, instruction and results.");
  out_line(&out, "// REQUIRES: cc\n"
                 "// RUN: %%cc -I\"%%S/../../ir\" -I\"%%S/../Inputs\" \"%%s\" "
                 "\"%%S/../Inputs/ir_driver.c\" \\\n"
                 "// RUN:   \"%%S/../../ir/warp_ir.c\" "
                 "\"%%S/../../isel/warp_isel.c\" %%llvm_flags \\\n"
                 "// RUN:   -o \"%%t.driver\"\n"
                 "// RUN: \"%%t.driver\" \"%%t.ll\" \"%%t.routes\"\n"
                 "// RUN: %%FileCheck \"%%s\" --check-prefix=IR "
                 "\"@%%t.routes\" --dump-input=never \\\n"
                 "// RUN:   --input-file=\"%%t.ll\"\n"
                 "// RUN: %%opt -O2 \"%%t.ll\" | %%compile -o \"%%t.ptx\"");
  suite_run_lines(&out, true);
  out_line(&out, "#include \"ir_driver.h\"\n");
  const Target *target = batch->target;
  out_line(
      &out, "const struct warp_isel_target target = {%u, %s, %u};", target->sm,
      target->suffix ? out_string(&out, "'%s'", suffix_text(target->suffix))
                     : "0",
      batch->ptx);
  out_line(&out, "const enum warp_ir_route route = WARP_IR_%s;",
           out_upper(&out, route_names[emission->route]));
  Strings rows = {0};
  FOR_EACH (entry, batch->entries)
    if (emission->route != ROUTE_NATIVE || lower_is_bound(*entry, BINDING_LLVM))
      emit_entry(&out, batch, *entry, &rows);
  out_line(&out, "\nconst struct kernel kernels[] = {");
  out.indent = 4;
  FOR_EACH (row, rows)
    out_code(&out, "%s", *row);
  out_line(&out, "    {0}};");
  suite_close(&out, batch, "ir", ".c", rows.count);
}
