// tests/ir/ and tests/nvvm/: tables from which runtime/suite/ir_driver.c builds
// kernels.
#include "ir.h"
#include "isel.h"
#include "suite.h"

#include <inttypes.h>

// A constant as LLVM prints it.
static const char *llvm_constant(Out *out, Type type, uint64_t bits) {
  return type == TYPE_PRED
             ? type_value_text(&out->scratch, type, bits)
             : out_string(out, "%" PRId64, type_as_signed(type, bits));
}

static void add_argument(Out *out, Text *list, const Entry *entry,
                         const Fixed *fixed, BoundValue value, bool native,
                         BindingKind kind) {
  size_t slot =
      value.field ? signature_slot(&entry->signature, value.field) : 0;
  if (native && value.field && value.field->holds == HOLDS_F16X2)
    text_item(list, ", ", "<2 x half> {{[^,]+}}");
  else if (kind == BINDING_NVVM && value.field && value.type == TYPE_POINTER)
    text_item(list, ", ", "i8{{[^,]*}}* %%%s", value.field->name);
  else if (!native && !fixed_has(fixed, slot) && value.field &&
           value.type != value.field->type)
    text_item(list, ", ", "i32 {{[^,]+}}");
  else if (value.field && !fixed_has(fixed, slot))
    text_item(list, ", ", "%s %%%s", lower_llvm_field_type(value.field),
              value.field->name);
  else
    text_item(
        list, ", ", "%s %s", lower_llvm_type(value.type),
        llvm_constant(out, value.type,
                      value.field ? fixed->values[slot] : value.constant));
}

// FileCheck would take "{{" for the start of a regular expression.
static const char *as_pattern(Arena *arena, const char *assembly) {
  Text text = {.arena = arena};
  for (const char *at = assembly; *at; at++)
    text_format(&text, text_starts(at, "{{") ? "{{[%c]}}" : "%c", *at);
  return text.bytes;
}

// A prefix has the name in its middle. At either end, a name such as DRY_RUN or
// x_NOT would complete a directive of lit or of FileCheck.
static void emit_ir_checks(Out *out, const Entry *entry, const Fixed *fixed,
                           BindingKind kind) {
  Arena *arena = &out->scratch;
  out_line(out, "// IR-LABEL: @check_%s(", entry->name);
  if (entry->is_wrapper)
    return;
  const Binding *binding = lower_binding(entry, kind);
  Dialect dialect = kind == BINDING_NVVM ? DIALECT_NVVM : DIALECT_LLVM;
  Text bound = {.arena = arena}, operands = {.arena = arena};
  if (binding) {
    FOR_EACH (argument, binding->arguments)
      add_argument(out, &bound, entry, fixed, *argument, true, kind);
    out_line(out, "// CALL-%s-NATIVE: call {{.*}} @%s(%s)", entry->name,
             binding->name, text_string(&bound));
  }
  FOR_OPERANDS (operand, entry->signature)
    add_argument(out, &operands, entry, fixed,
                 (BoundValue){operand, assembly_type(operand, dialect), 0},
                 false, kind);
  Assembly assembly = assembly_of(arena, entry, dialect);
  out_line(out, "// CALL-%s-INLINE: call %s asm %s\"%s\", {{.*}}(%s)",
           entry->name, lower_llvm_result_type(arena, &entry->signature),
           assembly_is_volatile(entry->effects) ? "sideeffect " : "",
           as_pattern(arena, assembly_text(arena, &assembly)),
           text_string(&operands));
}

static void emit_build_function(Out *out, const Entry *entry) {
  const char **arguments =
      NEW(&out->scratch, const char *, entry->signature.operand_count);
  for (size_t slot = 0; slot < entry->signature.operand_count; slot++)
    arguments[slot] = out_string(
        out, "%s[%zu]",
        entry->signature.fields[slot].immediate ? "literals" : "values", slot);
  out_line(out, "BUILD(build_%s) {", entry->name);
  out->indent = 2;
  out_code(out, "return %s;", ir_call(out, entry, arguments));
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
                    entry->name, isel_row(out, entry), fixed->slots,
                    literals.size ? out_string(out, "(const int64_t[]){%s}",
                                               literals.bytes)
                                  : "0",
                    since));
}

// A compiler may give such a result a register, which the template lacks.
static bool has_unused_result(const Binding *binding) {
  for (size_t i = 0; binding && i < binding->returned.count; i++)
    if (!binding->returned.items[i].field)
      return true;
  return false;
}

// Where the operands will not read as in the template, running them is enough.
static void emit_ptx_checks(Out *out, const Batch *batch, const Entry *entry,
                            const Fixed *fixed, BindingKind kind) {
  if (!has_unused_result(lower_binding(entry, kind))) {
    suite_ptx_checks(out, batch, entry, fixed);
    return;
  }
  out_line(out, "// PTX-LABEL: .entry check_%s(", entry->name);
  if (!entry->ptx.is_sequence)
    out_line(out, "// PTX: %s", entry->ptx.mnemonic);
}

static void emit_entry(Out *out, const Batch *batch, const Entry *entry,
                       BindingKind kind, Strings *rows) {
  FixedList kernels = generate_immediates(&out->scratch, entry);
  // Two more kernels take each operand as a literal that the first has in a
  // register. libNVVM, which is tried on several targets, gets them only for
  // intrinsics.
  bool with_literals = kind == BINDING_LLVM || !entry->is_wrapper;
  for (size_t parity = 0; with_literals && parity < 2; parity++) {
    Fixed fixed = kernels.items[0];
    if (generate_literals(entry, parity, &fixed))
      PUSH(&out->scratch, kernels, fixed);
  }
  suite_entry(out, entry);
  emit_ir_checks(out, entry, kernels.items, kind);
  emit_ptx_checks(out, batch, entry, kernels.items, kind);
  add_row(out, rows, out_string(out, "check_%s", entry->name), entry,
          kernels.items,
          kind == BINDING_LLVM ? native_since(out->emission, batch, entry) : 0);
  for (size_t i = 0; i < kernels.count; i++)
    add_row(out, rows, suite_kernel(out, entry, i, &kernels.items[i]), entry,
            &kernels.items[i], 0);
  emit_build_function(out, entry);
  out_forget(out);
}

static void emit_run_lines(Out *out, BindingKind kind) {
  out_line(out, "// REQUIRES: cc\n"
                "// RUN: %%cc -I\"%%S/../../ir\" -I\"%%S/../Inputs\" \"%%s\" "
                "\"%%S/../Inputs/ir_driver.c\" \\\n"
                "// RUN:   \"%%S/../../ir/warp_ir.c\" "
                "\"%%S/../../ir/warp_nvvm.c\" \\\n"
                "// RUN:   \"%%S/../../isel/warp_isel.c\" %%llvm_flags -o "
                "\"%%t.driver\"\n"
                "// RUN: \"%%t.driver\" \"%%t.ll\" \"%%t.routes\"\n"
                "// RUN: %%FileCheck \"%%s\" --check-prefix=IR "
                "\"@%%t.routes\" --dump-input=never \\\n"
                "// RUN:   --input-file=\"%%t.ll\"");
  if (kind == BINDING_NVVM)
    out_line(out, "// RUN: %%compile \"%%t.ll\" -o \"%%t.ptx\"");
  else
    out_line(out, "// RUN: %%opt -O2 \"%%t.ll\" | %%compile -o \"%%t.ptx\"");
  suite_run_lines(out, true);
}

void suite_ir_test(Emission *emission, const Batch *batch, BindingKind kind) {
  Out out;
  suite_open(&out, emission, batch,
             "The builders give each entry's call, instruction and results.");
  emit_run_lines(&out, kind);
  out_line(&out, "#include \"ir_driver.h\"\n");
  const Target *target = batch->target;
  out_line(
      &out, "const struct warp_isel_target target = {%u, %s, %u};", target->sm,
      target->suffix ? out_string(&out, "'%s'", suffix_text(target->suffix))
                     : "0",
      batch->ptx);
  out_line(&out, "const enum warp_ir_route route = WARP_IR_%s;",
           out_upper(&out, route_names[emission->route]));
  out_line(&out, "const enum warp_ir_dialect dialect = WARP_IR_%s;",
           out_upper(&out, binding_names[kind]));
  Strings rows = {0};
  FOR_EACH (entry, batch->entries)
    if (emission->route != ROUTE_NATIVE || lower_is_bound(*entry, kind))
      emit_entry(&out, batch, *entry, kind, &rows);
  out_line(&out, "\nconst struct kernel kernels[] = {");
  out.indent = 4;
  FOR_EACH (row, rows)
    out_code(&out, "%s", *row);
  out_line(&out, "    {0}};");
  suite_close(&out, batch, kind == BINDING_NVVM ? "nvvm" : "ir", ".c",
              rows.count);
}
