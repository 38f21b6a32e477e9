// python/warp_ir.py and python/warp_numba.py: for each entry, a row of a table,
// an llvmlite builder and a Numba intrinsic.
#include "python.h"

#include "ir.h"
#include "isel.h"

// Adds "key=[items]", unless there are none.
static void add_list(Text *row, const char *key, Text items) {
  if (items.size)
    text_format(row, ", %s=[%s]", key, items.bytes);
}

static Text windows(Out *out, Availability availability) {
  Text list = {.arena = &out->scratch};
  FOR_EACH (window, availability)
    text_item(&list, ", ", "Window(%u, %s, \"%s\", %u, %s)", window->sm_first,
              isel_upper_bound(out, window->sm_last),
              suffix_text(window->suffix), window->ptx_first,
              isel_upper_bound(out, window->ptx_last));
  return list;
}

static const char *field_row(Out *out, const Field *field) {
  Text row = {.arena = &out->scratch}, values = {.arena = row.arena};
  text_format(&row, "Field(\"%s\", \"%s\"%s%s", field->name,
              type_names[field->type],
              field->immediate ? ", immediate=True" : "",
              field->register_only ? ", register_only=True" : "");
  if (field->type == TYPE_POINTER)
    text_format(&row, ", address_space=%u, bytes=%u",
                lower_address_space(field), field->bytes);
  FOR_EACH (value, field->values)
    text_item(&values, ", ", "%s",
              type_decimal_text(&out->scratch, field->type, *value));
  add_list(&row, "legal", values);
  if (field->limited && !values.size)
    text_format(&row, ", legal=range(%s, %s + 1)",
                type_decimal_text(&out->scratch, field->type, field->least),
                type_decimal_text(&out->scratch, field->type, field->greatest));
  if (field->limited)
    text_format(&row, ", limit=\"%s\"", field_limit_text(row.arena, field));
  text_add(&row, ")");
  return row.bytes;
}

static Text bound_values(Out *out, const Entry *entry, BoundValues values) {
  const Signature *signature = &entry->signature;
  Text list = {.arena = &out->scratch};
  FOR_EACH (value, values) {
    const Field *field = value->field;
    if (field)
      text_item(&list, ", ", "Bound(\"%s\", %zu)",
                field->holds == HOLDS_F16X2 ? "f16x2" : type_names[value->type],
                signature_slot(signature, field) -
                    (field->is_output ? signature->operand_count : 0));
    else
      text_item(&list, ", ", "Bound(\"%s\", constant=%s)",
                type_names[value->type],
                type_decimal_text(&out->scratch, value->type, value->constant));
  }
  return list;
}

static void add_binding(Out *out, Text *row, const Entry *entry,
                        BindingKind kind) {
  const Binding *binding = lower_binding(entry, kind);
  if (!binding)
    return;
  text_format(row, ", %s=Binding(\"%s\"", binding_names[kind], binding->name);
  add_list(row, "arguments", bound_values(out, entry, binding->arguments));
  add_list(row, "returned", bound_values(out, entry, binding->returned));
  if (binding->since)
    text_format(row, ", since=%u", binding->since);
  Text broken = {.arena = row->arena};
  FOR_EACH (version, binding->broken)
    text_item(&broken, ", ", "%u", *version);
  add_list(row, "broken", broken);
  add_list(row, "windows", windows(out, binding->availability));
  text_add(row, ")");
}

static void add_assembly(Text *row, const char *lead,
                         const Assembly *assembly) {
  text_format(row, ", %sptx=\"%s\", %sconstraints=\"%s\"", lead,
              assembly_text(row->arena, assembly), lead,
              assembly_constraints(row->arena, assembly));
}

static void emit_row(Out *out, const Entry *entry) {
  Arena *arena = &out->scratch;
  Text row = {.arena = arena}, operands = row, results = row;
  text_format(&row, "ENTRIES[\"%s\"] = Entry(\"%s\", Effects.%s, needs=\"%s\"",
              entry->name, entry->name,
              out_upper(out, effects_names[entry->effects]),
              availability_text(arena, entry->availability));
  add_list(&row, "windows", windows(out, entry->availability));
  FOR_OPERANDS (operand, entry->signature)
    text_item(&operands, ", ", "%s", field_row(out, operand));
  FOR_RESULTS (result, entry->signature)
    text_item(&results, ", ", "%s", field_row(out, result));
  add_list(&row, "operands", operands);
  add_list(&row, "results", results);
  if (!entry->is_wrapper) {
    Assembly llvm = assembly_of(arena, entry, DIALECT_LLVM),
             nvvm = assembly_of(arena, entry, DIALECT_NVVM);
    add_assembly(&row, "", &llvm);
    if (nvvm.has_temporaries)
      add_assembly(&row, "nvvm_", &nvvm);
  }
  add_binding(out, &row, entry, BINDING_LLVM);
  add_binding(out, &row, entry, BINDING_NVVM);
  text_add(&row, ")");
  python_line(out, row.bytes);
}

// Each operand after a comma, with the annotation for its kind.
static const char *operand_list(Out *out, const Entry *entry, const char *value,
                                const char *immediate) {
  Text list = {.arena = &out->scratch};
  FOR_OPERANDS (operand, entry->signature)
    text_format(&list, ", %s%s", python_identifier(out, operand->name),
                operand->immediate ? immediate : value);
  return text_string(&list);
}

const char *python_call(Out *out, const Entry *entry,
                        const char *const *arguments) {
  return ir_call(out, entry, arguments);
}

// The last body needs no test: the target has the wrapper, and no other body.
static void emit_bodies(Out *out, const Entry *entry) {
  FOR_EACH (body, entry->bodies) {
    bool is_last = body + 1 == entry->bodies.items + entry->bodies.count;
    Text legal = {.arena = &out->scratch};
    FOR_EACH (callee, body->callees)
      text_item(&legal, ", ", "\"%s\"", (*callee)->name);
    if (!is_last)
      python_line(out,
                  out_string(out, "if builder.has(%s):", text_string(&legal)));
    out->indent = is_last ? 4 : 8;
    python_body(out, entry, body, is_last);
    out->indent = 4;
  }
}

static void emit_builder(Out *out, const Entry *entry) {
  size_t count = signature_result_count(&entry->signature);
  Text types = {.arena = &out->scratch}, results = types;
  for (size_t i = 0; i < count; i++) {
    text_item(&types, ", ", "Value");
    text_item(&results, ", ", "results_[%zu]", i);
  }
  python_line(
      out, out_string(out, "def warp_build_%s(builder: Builder%s) -> %s:",
                      entry->name, operand_list(out, entry, ": Value", ": int"),
                      count > 1 ? out_string(out, "tuple[%s]", types.bytes)
                      : count   ? types.bytes
                                : "None"));
  python_docstring(out, entry);
  out->indent = 4;
  const char *arguments = out_string(out, "\"%s\"%s", entry->name,
                                     operand_list(out, entry, "", ""));
  if (entry->is_wrapper) {
    python_line(out, out_string(out, "builder.check(%s)", arguments));
    emit_bodies(out, entry);
  } else if (count > 1) {
    python_line(out, out_string(out, "results_ = builder.call(%s)", arguments));
    python_line(out, out_string(out, "return (%s)", results.bytes));
  } else {
    python_line(out, out_string(out,
                                count ? "return builder.call(%s)[0]"
                                      : "builder.call(%s)",
                                arguments));
  }
  out->indent = 0;
}

static void emit_intrinsic(Out *out, const Entry *entry) {
  out_line(out, "@intrinsic");
  python_line(out,
              out_string(out, "def warp_%s(context_: Any%s) -> Definition:",
                         entry->name,
                         operand_list(out, entry, ": Type", ": Type")));
  python_docstring(out, entry);
  out->indent = 4;
  python_line(out,
              out_string(out, "return _define(\"%s\", _ir.warp_build_%s%s)",
                         entry->name, entry->name,
                         operand_list(out, entry, "", "")));
  out->indent = 0;
}

static void emit_tables(Out *out) {
  python_gap(out);
  for (Type type = TYPE_PRED; type != TYPE_NONE; type++)
    python_line(out,
                out_string(out, "TYPES[\"%s\"] = TypeInfo(%u, \"%s\", \"%c\")",
                           type_names[type], type_bits(type),
                           lower_llvm_type(type), type_table[type].constraint));
  out_blank(out);
  for (Effects effects = EFFECTS_PURE; effects_names[effects]; effects++)
    python_line(
        out,
        out_string(
            out,
            "ATTRIBUTES[Effects.%s] = Attributes(%s, \"%s\", \"%s\", \"%s\")",
            out_upper(out, effects_names[effects]),
            assembly_is_volatile(effects) ? "True" : "False",
            assembly_attributes(effects, DIALECT_LLVM),
            assembly_attributes(effects, DIALECT_NVVM),
            intrinsic_attributes(effects)));
}

void emit_python(Emission *emission) {
  Out out;
  out_open(&out, emission);
  out_banner(&out, "#");
  out_runtime(&out, "python/warp_ir.py");
  emit_tables(&out);
  FOR_EACH (entry, emission->spec->entries) {
    python_gap(&out);
    emit_row(&out, *entry);
    python_gap(&out);
    emit_builder(&out, *entry);
    out_forget(&out);
  }
  out_close(&out, "python/warp_ir.py");

  out_open(&out, emission);
  out_banner(&out, "#");
  out_runtime(&out, "python/warp_numba.py");
  FOR_EACH (entry, emission->spec->entries) {
    python_gap(&out);
    emit_intrinsic(&out, *entry);
    out_forget(&out);
  }
  out_close(&out, "python/warp_numba.py");
}
