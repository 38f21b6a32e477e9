// The tables of an entry's operands, results and choices.
#include "docs.h"

// `first` and `last` are the ends of one array, or the same field.
static const char *field_kind(Out *out, const Entry *entry, const Field *first,
                              const Field *last) {
  static const char *const addresses[] = {"address", "address, read",
                                          "address, written",
                                          "address, read and written"};
  if (first->pointee)
    return addresses[first->pointee->access];
  if (!first->is_output)
    return first->immediate ? "immediate"
           : first->is_mask ? "member mask"
           : first->inout   ? "operand, read and written"
                            : "operand";
  if (signature_result_count(&entry->signature) == 1)
    return "result";
  size_t index = entry_asm_index(entry, first);
  return first == last ? out_string(out, "result, field %zu", index)
                       : out_string(out, "result, fields %zu to %zu", index,
                                    entry_asm_index(entry, last));
}

static void emit_choices(Markup *markup, const Entry *entry) {
  Out *out = &markup->out;
  markup_header(markup, CELLS("Operand", "Value", "Constant", "Text", "Needs"));
  FOR_OPERANDS (operand, entry->signature)
    FOR_EACH (choice, operand->choices)
      markup_row(
          markup,
          CELLS(markup_as_code(markup, operand->name),
                out_string(out, "%td", choice - operand->choices.items),
                markup_as_code(markup,
                               out_choice_name(out, entry, operand, choice)),
                *choice->text ? markup_as_code(markup, choice->text) : "none",
                availability_text(&out->scratch, choice->availability.count
                                                     ? choice->availability
                                                     : entry->availability)));
}

void docs_fields(Markup *markup, const Entry *entry) {
  Out *out = &markup->out;
  const Signature *signature = &entry->signature;
  if (!signature->field_count)
    return;
  bool has_rules = false;
  FOR_OPERANDS (operand, *signature)
    has_rules |= *field_rule_text(&out->scratch, operand) != '\0';
  markup_header(markup, CELLS("Name", "Kind", "Type", "LLVM type",
                              has_rules ? "Must be" : NULL));
  const Field *end = signature->fields + signature->field_count;
  for (const Field *field = signature->fields; field < end;) {
    const Field *last = field + field->count - 1;
    markup_row(markup,
               CELLS(field == last ? markup_as_code(markup, field->name)
                                   : out_string(out, "`%s` to `%s`",
                                                field->name, last->name),
                     field_kind(out, entry, field, last),
                     markup_as_code(markup, type_names[field->type]),
                     markup_as_code(
                         markup, lower_llvm_field_type(&out->scratch, field)),
                     has_rules ? field_rule_text(&out->scratch, field) : NULL));
    field = last + 1;
  }
  if (entry_form_count(entry) > 1)
    emit_choices(markup, entry);
}
