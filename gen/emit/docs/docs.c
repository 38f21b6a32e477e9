// docs/{rst,md}/WarpIntrinsics: a table of availability, and a section for each
// family. Sphinx refuses X.rst beside X.md, so each has its own folder.
#include "docs.h"

#include "diagram.h"
#include "header.h"
#include "ir.h"

#define CELLS(...) ((const char *const[]){__VA_ARGS__, NULL})

const char *const docs_binding_labels[] = {
    "LLVM:", "libNVVM:", "clang:", "CUDA:", "MLIR:"};

static const char *code(Out *out, const char *text) {
  return out_string(out, "`%s`", text);
}

static void emit_availability(Markup *markup, const Entry *entry) {
  Arena *arena = &markup->out.scratch;
  FOR_EACH (window, entry->availability)
    markup_entry_row(markup, entry->name,
                     CELLS(window_sm_text(arena, *window),
                           window_ptx_text(arena, *window),
                           lower_route_text(arena, entry, BINDING_LLVM),
                           lower_route_text(arena, entry, BINDING_CLANG)));
  out_forget(&markup->out);
}

// The result type gets a line of its own if it would crowd the parameters.
static void add_prototype(Text *text, const char *prototype) {
  size_t head = strcspn(prototype, "(");
  if (strlen(prototype) >= LINE_WIDTH && head > LINE_WIDTH / 2) {
    const char *space = memrchr(prototype, ' ', head);
    text_format(text, "%.*s\n", (int)(space - prototype), prototype);
    prototype = space + 1;
  }
  wrap_code(text->arena, text, arena_format(text->arena, "%s;", prototype), 0,
            false);
  text_add(text, "\n");
}

static void emit_prototypes(Markup *markup, const Entry *entry) {
  Out *out = &markup->out;
  Text text = {.arena = &out->scratch};
  if (entry_group(entry))
    text_add(&text, out_string(out, "#include \"warp_%s.h\"\n",
                               entry_group(entry)->name));
  add_prototype(&text, header_prototype(out, entry));
  text_add(&text, "\n");
  add_prototype(&text,
                out_string(out, "LLVMValueRef %s", ir_prototype(out, entry)));
  markup_code(markup, "c", text.bytes);
}

// The label goes into the margin of the first line.
static void add_labelled(Text *text, const char *label, const char *line) {
  size_t start = text->size;
  wrap_code(text->arena, text, line, strlen("libNVVM: "), false);
  for (size_t i = 0; label[i]; i++)
    text->bytes[start + i] = label[i];
  text_add(text, "\n");
}

static void emit_spellings(Markup *markup, const Entry *entry) {
  Text text = {.arena = &markup->out.scratch};
  const char *ptx =
      entry->is_wrapper
          ? ""
          : out_string(&markup->out, "%s;", entry_syntax(text.arena, entry));
  for (const char *end = ptx + strlen(ptx); ptx < end; ptx += *ptx == ' ') {
    size_t length = wrap_statement_length(ptx, (size_t)(end - ptx));
    add_labelled(
        &text, text.size ? "" : "PTX:", arena_string(text.arena, ptx, length));
    ptx += length;
  }
  for (BindingKind kind = BINDING_LLVM; kind != BINDING_KINDS; kind++)
    if (entry->bindings[kind])
      add_labelled(&text, docs_binding_labels[kind],
                   entry->bindings[kind]->text);
  if (text.size)
    markup_code(markup, "text", text.bytes);
}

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
          CELLS(code(out, operand->name),
                out_string(out, "%td", choice - operand->choices.items),
                code(out, out_choice_name(out, entry, operand, choice)),
                *choice->text ? code(out, choice->text) : "none",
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
               CELLS(field == last ? code(out, field->name)
                                   : out_string(out, "`%s` to `%s`",
                                                field->name, last->name),
                     field_kind(out, entry, field, last),
                     code(out, type_names[field->type]),
                     code(out, lower_llvm_field_type(&out->scratch, field)),
                     has_rules ? field_rule_text(&out->scratch, field) : NULL));
    field = last + 1;
  }
  if (entry_form_count(entry) > 1)
    emit_choices(markup, entry);
}

static void emit_expression(Markup *markup, const char *lead,
                            const char *expression) {
  if (expression && expression[strspn(expression, " \t\n")]) {
    markup_paragraphs(markup, lead);
    markup_code(markup, "text", expression);
  }
}

void docs_behaviour(Markup *markup, const Entry *entry) {
  static const char *const effects[] = {
      "It has no side effects.", "It is never merged or dropped.",
      "It is convergent.", "It is convergent, and orders memory."};
  Out *out = &markup->out;
  markup_paragraphs(
      markup,
      out_string(
          out, "Needs %s. %s%s",
          availability_text(&out->scratch, entry->availability),
          effects[entry->effects],
          entry->aligned
              ? out_string(out, " All %u %s must execute it together.",
                           entry->threads,
                           entry->threads > WARP_LANES ? "threads" : "lanes")
              : ""));
  if (!entry->semantics)
    markup_paragraphs(markup, "It is declared without semantics, so tests "
                              "compile it and do not run it.");
  emit_expression(markup,
                  "It is called by the lanes where:", entry->lanes_text);
  emit_expression(markup, "Each lane gets:", entry->semantics_text);
  emit_expression(markup, "That is one legal choice. A device promises only:",
                  entry->ensures_text);
  emit_expression(markup, "Which lane reads which, in an example:",
                  diagram_text(&out->scratch, entry));
}

static void emit_entry(Markup *markup, const Entry *entry) {
  Out *out = &markup->out;
  markup_entry_heading(markup, entry->name);
  markup_paragraphs(markup, entry->summary);
  markup_paragraphs(markup, entry->description);
  emit_prototypes(markup, entry);
  emit_spellings(markup, entry);
  docs_fields(markup, entry);
  docs_behaviour(markup, entry);
  FOR_EACH (body, entry->bodies)
    emit_expression(markup,
                    body == entry->bodies.items
                        ? "Its body is:"
                        : "On a target that lacks what that calls, it is:",
                    text_trimmed(&out->scratch, body->text->text));
  out_forget(out);
}

void docs_notation(Markup *markup) {
  markup_paragraphs(
      markup, "In the semantics below, `lane` is a lane's own number, "
              "`members` is the mask of the lanes that take part, and `x[j]` "
              "is `x` in lane `j`, which is undefined if `j` is no member. "
              "`for (i, n)` counts `i` from 0 to `n - 1`, and `x{i}` is then "
              "`x0`, `x1` and so on.\n"
              "In an example, the lanes to the left of an arrow read those to "
              "its right, and a dot marks a lane that reads no other.");
}

static void emit_functions(Markup *markup, const Spec *spec) {
  Out *out = &markup->out;
  if (spec->functions.count)
    markup_heading(markup, 2, "Functions");
  FOR_EACH (function, spec->functions) {
    Text operands = {.arena = &out->scratch};
    FOR_OPERANDS (operand, (*function)->signature)
      text_item(&operands, ", ", "%s: %s", operand->name,
                type_names[operand->type]);
    emit_expression(markup,
                    out_string(out, "`%s(%s)` is:", (*function)->name,
                               text_string(&operands)),
                    (*function)->text);
    markup_paragraphs(markup, (*function)->summary);
    out_forget(out);
  }
}

static void emit_page(Emission *emission, const Entries *by_family,
                      bool is_rst) {
  const Spec *spec = emission->spec;
  Markup markup = {.is_rst = is_rst};
  out_open(&markup.out, emission);
  markup_banner(&markup);
  markup_heading(&markup, 1, "Warp Intrinsics");
  docs_notation(&markup);
  markup_heading(&markup, 2, "Availability");
  markup_paragraphs(&markup,
                    "A target stands for itself and all later ones, unless it "
                    "has a suffix. Where a toolchain has no native form, the "
                    "header and the builders use inline PTX.");
  markup_header(&markup,
                CELLS("Intrinsic", "Target", "PTX ISA", "LLVM", "clang"));
  for (size_t i = 0; i < spec->families.count; i++)
    FOR_EACH (entry, by_family[i])
      emit_availability(&markup, *entry);
  for (size_t i = 0; i < spec->families.count; i++) {
    if (!by_family[i].count)
      continue;
    const Family *family = spec->families.items[i];
    markup_heading(&markup, 2,
                   *family->title ? family->title : family->file_name);
    markup_paragraphs(&markup, family->description);
    FOR_EACH (entry, by_family[i])
      emit_entry(&markup, *entry);
  }
  emit_functions(&markup, spec);
  out_close(&markup.out, "docs/%s/WarpIntrinsics.%s", is_rst ? "rst" : "md",
            is_rst ? "rst" : "md");
}

void emit_docs(Emission *emission) {
  const Spec *spec = emission->spec;
  Entries *by_family = NEW(emission->arena, Entries, spec->families.count);
  size_t index = 0;
  // The entries of a family mostly follow each other.
  FOR_EACH (entry, spec->entries) {
    while (spec->families.items[index] != (*entry)->family)
      index = (index + 1) % spec->families.count;
    PUSH(emission->arena, by_family[index], *entry);
  }
  emit_page(emission, by_family, true);
  emit_page(emission, by_family, false);
}
