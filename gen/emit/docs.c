// docs/{rst,md}/WarpIntrinsics: availability tables, and a section for each
// family. Sphinx refuses X.rst beside X.md, so each has its own folder.
#include "docs.h"

#include "diagram.h"
#include "header.h"
#include "ir.h"

#define CELLS(...) ((const char *const[]){__VA_ARGS__, NULL})

static const char *code(Out *out, const char *text) {
  return out_string(out, "`%s`", text);
}

static void emit_availability(Markup *markup, Entries entries) {
  Out *out = &markup->out;
  Arena *arena = &out->scratch;
  markup_header(markup,
                CELLS("Intrinsic", "Target", "PTX ISA", "LLVM", "clang"));
  FOR_EACH (item, entries) {
    const Entry *entry = *item;
    FOR_EACH (window, entry->availability)
      markup_row(markup,
                 CELLS(code(out, entry->name), window_sm_text(arena, *window),
                       window_ptx_text(arena, *window),
                       lower_route_text(arena, entry, BINDING_LLVM),
                       lower_route_text(arena, entry, BINDING_CLANG)));
    out_forget(out);
  }
}

static void emit_signatures(Markup *markup, const Entry *entry) {
  static const char *const labels[] = {"LLVM", "libNVVM", "clang", "CUDA",
                                       "MLIR"};
  Out *out = &markup->out;
  Text text = {.arena = &out->scratch};
  text_format(&text, "C:       %s\nBuilder: %s\n", header_prototype(out, entry),
              ir_prototype(out, entry));
  if (!entry->is_wrapper)
    text_format(&text, "PTX:     %s;\n", entry_template(text.arena, entry));
  for (BindingKind kind = BINDING_LLVM; kind != BINDING_KINDS; kind++)
    if (entry->bindings[kind])
      text_format(&text, "%-8s %s\n", out_string(out, "%s:", labels[kind]),
                  entry->bindings[kind]->text);
  markup_code(markup, "text", text.bytes);
}

void docs_fields(Markup *markup, const Entry *entry) {
  Out *out = &markup->out;
  const Signature *signature = &entry->signature;
  if (signature->field_count)
    markup_header(markup,
                  CELLS("Name", "Kind", "Type", "LLVM type", "Must be"));
  for (size_t slot = 0; slot < signature->field_count; slot++) {
    const Field *field = &signature->fields[slot];
    const char *kind = field->immediate ? "immediate"
                       : field->is_mask ? "member mask"
                                        : "operand";
    if (slot >= signature->operand_count)
      kind = signature_result_count(signature) > 1
                 ? out_string(out, "result, field %zu",
                              slot - signature->operand_count)
                 : "result";
    markup_row(markup, CELLS(code(out, field->name), kind,
                             code(out, type_names[field->type]),
                             code(out, lower_llvm_type(field->type)),
                             field_rule_text(&out->scratch, field)));
  }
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
      out_string(out, "Needs %s. %s%s",
                 availability_text(&out->scratch, entry->availability),
                 effects[entry->effects],
                 entry->aligned ? " All 32 lanes must execute it together."
                                : ""));
  emit_expression(markup,
                  "It is called by the lanes where:", entry->lanes_text);
  emit_expression(markup, "Each lane gets:", entry->semantics_text);
  emit_expression(markup, "For example:", diagram_text(&out->scratch, entry));
  emit_expression(markup, "That is one legal choice. A device promises only:",
                  entry->ensures_text);
}

static void emit_entry(Markup *markup, const Entry *entry) {
  Out *out = &markup->out;
  markup_heading(markup, 3, code(out, entry->name));
  markup_paragraphs(markup, entry->summary);
  markup_paragraphs(markup, entry->description);
  emit_signatures(markup, entry);
  docs_fields(markup, entry);
  docs_behaviour(markup, entry);
  out_forget(out);
}

void docs_notation(Markup *markup) {
  markup_paragraphs(
      markup, "In the semantics below, `lane` is a lane's own number, "
              "`members` is the mask of the lanes that take part, and `x[j]` "
              "is `x` in lane `j`, which is undefined if `j` is no member.");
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
  emit_availability(&markup, spec->entries);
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
