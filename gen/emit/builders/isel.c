// isel/warp_isel.{h,c}: a row of the selection table for each entry.
#include "isel.h"

static const char *isel_id(Out *out, const Entry *entry) {
  return out_string(out, "WARP_ID_%s", out_upper(out, entry->name));
}

const char *isel_row(Out *out, const Entry *entry) {
  return out_string(out, "&warp_isel_entries[%s]", isel_id(out, entry));
}

void isel_assembly(Out *out, const char *lead, const Assembly *assembly) {
  out_code(out, "%sptx = \"%s\",", lead,
           assembly_text(&out->scratch, assembly));
  out_code(out, "%sconstraints = \"%s\",", lead,
           assembly_constraints(&out->scratch, assembly));
}

static const char *isel_type(Out *out, Type type) {
  return out_string(out, "WARP_ISEL_%s", out_upper(out, type_names[type]));
}

const char *isel_integer(Out *out, uint64_t bits) {
  return bits == type_least(TYPE_S64)
             ? "INT64_MIN"
             : type_decimal_text(&out->scratch, TYPE_S64, bits);
}

static void add_field(Out *out, Text *row, const Field *field) {
  text_format(row, "{.name = \"%s\", .type = %s", field->name,
              isel_type(out, field->type));
  if (field->immediate)
    text_add(row, ", .immediate = true");
  if (field->register_only)
    text_add(row, ", .register_only = true");
  if (field->type == TYPE_POINTER)
    text_format(row, ", .address_space = %u, .bytes = %u",
                lower_address_space(field), field->bytes);
  if (field->limited)
    text_format(row, ", .limit = \"%s\"", field_limit_text(row->arena, field));
  Text values = {.arena = row->arena};
  FOR_EACH (value, field->values)
    text_item(&values, ", ", "%s", isel_integer(out, *value));
  if (values.size)
    text_format(row, ", VALUES(%s)", values.bytes);
  else if (field->limited)
    text_format(row, ", .least = %s, .greatest = %s",
                isel_integer(out, field->least),
                isel_integer(out, field->greatest));
  text_add(row, "}");
}

const char *isel_upper_bound(Out *out, unsigned last) {
  return last == NO_LIMIT ? "ANY" : out_string(out, "%u", last);
}

const char *isel_windows(Out *out, Availability availability) {
  Text windows = {.arena = &out->scratch};
  FOR_EACH (window, availability)
    text_item(&windows, ", ", "{%u, %s, %s, %u, %s}", window->sm_first,
              isel_upper_bound(out, window->sm_last),
              window->suffix
                  ? out_string(out, "'%s'", suffix_text(window->suffix))
                  : "0",
              window->ptx_first, isel_upper_bound(out, window->ptx_last));
  return text_string(&windows);
}

// One field a line, with the later ones under the first.
static void emit_fields(Out *out, const char *macro, const Field *fields,
                        size_t count) {
  size_t indent = out->indent;
  Text row = {.arena = &out->scratch};
  for (size_t i = 0; i < count; i++) {
    row.size = 0;
    add_field(out, &row, &fields[i]);
    out_code(out, "%s%s%s", i ? "" : macro, row.bytes,
             i + 1 < count ? "," : "),");
    out->indent = indent + strlen(macro);
  }
  out->indent = indent;
}

static void emit_row(Out *out, const Entry *entry) {
  Arena *arena = &out->scratch;
  const Signature *signature = &entry->signature;
  out_line(out, "    [%s] = {", isel_id(out, entry));
  out->indent = 8;
  out_code(out, ".name = \"%s\",", entry->name);
  if (!entry->is_wrapper) {
    Assembly assembly = assembly_of(arena, entry, DIALECT_LLVM);
    isel_assembly(out, ".", &assembly);
  }
  out_code(out, ".effects = WARP_ISEL_%s,",
           out_upper(out, effects_names[entry->effects]));
  out_code(out, ".needs = \"%s\",",
           availability_text(arena, entry->availability));
  out_code(out, "WINDOWS(%s),", isel_windows(out, entry->availability));
  emit_fields(out, "OPERANDS(", signature->fields, signature->operand_count);
  emit_fields(out, "RESULTS(", signature->fields + signature->operand_count,
              signature_result_count(signature));
  out_line(out, "    },");
  out_forget(out);
}

static void emit_type_names(Out *out) {
  out_line(out, "enum warp_isel_type {");
  for (Type type = TYPE_PRED; type != TYPE_NONE; type++)
    out_line(out, "  %s,", isel_type(out, type));
  out_line(out, "};\n");
}

static void emit_types(Out *out) {
  out_line(out, "const struct warp_isel_type_info warp_isel_types[] = {");
  out->indent = 4;
  for (Type type = TYPE_PRED; type != TYPE_NONE; type++)
    out_code(out, "[%s] = {\"%s\", %u, %s, %s, '%c'},", isel_type(out, type),
             type_names[type], type_bits(type),
             type_is_signed(type) ? "true" : "false",
             type_is_float(type) ? "true" : "false",
             type_table[type].constraint);
  out->indent = 0;
  out_line(out, "};\n");
}

void emit_isel(Emission *emission) {
  Out out;
  out_open(&out, emission);
  out_banner(&out, "//");
  out_runtime(&out, "isel/warp_isel.h");
  emit_type_names(&out);
  out_line(&out, "enum warp_isel_id {");
  FOR_EACH (entry, emission->spec->entries)
    out_line(&out, "  %s,", isel_id(&out, *entry));
  out_line(&out, "};");
  out_close(&out, "isel/warp_isel.h");

  out_open(&out, emission);
  out_banner(&out, "//");
  out_runtime(&out, "isel/warp_isel.c");
  emit_types(&out);
  out_line(&out, "const struct warp_isel_entry warp_isel_entries[] = {");
  FOR_EACH (entry, emission->spec->entries)
    emit_row(&out, *entry);
  out_line(&out, "};\n");
  out_line(&out, "const unsigned warp_isel_entry_count =");
  out_line(&out, "    sizeof warp_isel_entries / sizeof *warp_isel_entries;");
  out_close(&out, "isel/warp_isel.c");
}
