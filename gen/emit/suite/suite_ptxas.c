// tests/ptxas/: instructions that ptxas must accept, or refuse, at one target
// and PTX version.
#include "suite.h"

static void spell_register(Text *text, const void *context,
                           const Field *field) {
  const Entry *entry = context;
  if (!field->immediate) {
    text_format(text, "reg_%s", field->name);
    return;
  }
  const Fixed *fixed = generate_immediates(text->arena, entry).items;
  text_add(text,
           type_value_text(
               text->arena, field->type == TYPE_PRED ? TYPE_U32 : field->type,
               fixed->values[signature_slot(&entry->signature, field)]));
}

void suite_ptxas_test(Emission *emission, const Batch *batch, bool allowed) {
  Out out;
  const char *version = ptx_text(emission->arena, batch->ptx);
  suite_open(&out, emission, batch,
             arena_format(emission->arena,
                          "By the spec, ptxas %s this on %s with PTX %s.",
                          allowed ? "accepts" : "refuses", batch->target->name,
                          version));
  if (allowed)
    out_line(&out, "// RUN: %%ptxas \"%%s\" -o \"%%t.cubin\"");
  else
    out_line(&out,
             "// RUN: %%not %%ptxas \"%%s\" -o \"%%t.cubin\" 2>&1 \\\n// RUN:  "
             " | %%FileCheck \"%%s\" --allow-empty --dump-input=never");
  out_line(&out, "\n.version %s\n.target %s", version, batch->target->name);
  // Without it, an address has 32 bits; PTX has had it since 2.3.
  if (batch->ptx >= 23)
    out_line(&out, ".address_size 64");
  FOR_EACH (item, batch->entries) {
    const Entry *entry = *item;
    suite_entry(&out, entry);
    out_line(&out, ".entry check_%s {", entry->name);
    for (size_t slot = 0; slot < entry->signature.field_count; slot++) {
      const Field *field = &entry->signature.fields[slot];
      // Compilers keep every integer in an untyped register.
      const char *type =
          type_is_integer(field->type) || field->type == TYPE_POINTER
              ? out_string(&out, "b%u", type_bits(field->type))
              : type_names[field->type];
      if (!field->immediate)
        out_line(&out, "  .reg .%s reg_%s;", type, field->name);
    }
    if (!allowed)
      out_line(&out, "  // CHECK: line [[#@LINE+1]]; error");
    out_line(&out, "  %s\n}",
             entry_statement(&out.scratch, entry,
                             entry_instruction(&out.scratch, entry,
                                               spell_register, entry)));
    out_forget(&out);
  }
  suite_close(&out, batch, "ptxas", allowed ? "-accepts.ptx" : "-refuses.ptx",
              batch->entries.count);
}
