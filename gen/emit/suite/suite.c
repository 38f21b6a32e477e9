// tests/: the lit suite.
#include "suite.h"

#include "library.h"
#include "plan.h"

#include <fnmatch.h>
#include <inttypes.h>

typedef VECTOR(Batch) Batches;

bool emit_is_tested(const Emission *emission, const Entry *entry) {
  return !emission->only || fnmatch(emission->only, entry->name, 0) == 0;
}

void suite_open(Out *out, Emission *emission, const Batch *batch,
                const char *about) {
  const Target *target = batch->target;
  unsigned oldest = emission->spec->targets.tested_from;
  out_open(out, emission);
  out_banner(out, "//");
  out_line(out, "// ABOUT: %s", about);
  // lit reads no further than a line that ends so, as a user's name may.
  for (char *end; (end = strstr(out->text.bytes, "END.\n"));)
    end[strlen("END")] = ';';
  out_line(out, "// TARGET: %s, PTX %s%s, assembled for %s", target->name,
           ptx_text(&out->scratch,
                    batch->ptx > target->ptx ? batch->ptx : target->ptx),
           batch->or_later ? "" : " only",
           target->ptxas         ? target->ptxas
           : target->sm < oldest ? out_string(out, "sm_%u", oldest)
                                 : target->name);
}

void suite_run_lines(Out *out, bool with_checks) {
  if (with_checks)
    out_line(
        out,
        "// RUN: %%if optimized %%{ %%FileCheck \"%%s\" --check-prefix=PTX "
        "\\\n// RUN:   --dump-input=never --input-file=\"%%t.ptx\" %%}");
  out_line(out,
           "// RUN: %%if ptxas %%{ %%ptxas \"%%t.ptx\" -o \"%%t.cubin\" %%}");
  out_line(out,
           "// RUN: %%if verify %%{ %%verify \"%%s\" \"%%t.ptx\" "
           "\"%%S/../Inputs/entries.yaml\" \\\n// RUN:   > \"%%t.ran\" %%}");
  out_blank(out);
}

void suite_close(Out *out, const Batch *batch, const char *folder,
                 const char *extension, size_t entries) {
  if (!entries)
    out_discard(out);
  else
    out_close(out, "tests/%s/%s%s%s", folder, batch->target->name,
              batch->or_later ? "" : out_string(out, "-ptx%u", batch->ptx),
              extension);
}

void suite_entry(Out *out, const Entry *entry) {
  out_blank(out);
  out_line(out, "// ENTRY: %s", entry->name);
}

const char *suite_kernel(Out *out, const Entry *entry, size_t index,
                         const Fixed *fixed) {
  const char *name =
      out_string(out, "run%s_%s",
                 index ? out_string(out, "%zu", index + 1) : "", entry->name);
  Text literals = {.arena = &out->scratch};
  for (size_t slot = 0; slot < entry->signature.operand_count; slot++)
    if (fixed_has(fixed, slot))
      text_format(
          &literals, " %s=0x%" PRIx64, entry->signature.fields[slot].name,
          type_raw(entry->signature.fields[slot].type, fixed->values[slot]));
  out_line(out, "// KERNEL: %s %s%s", name, entry->name,
           text_string(&literals));
  return name;
}

// Compilers print a literal with a sign, without one, or in hexadecimal.
static void add_literal_pattern(Text *text, Type type, uint64_t bits) {
  uint64_t raw = type_raw(type, bits);
  text_format(text, "{{%" PRIu64 "|0x0*%" PRIx64 "U?", raw, raw);
  if (type_as_signed(type, bits) < 0)
    text_format(text, "|%" PRId64, type_as_signed(type, bits));
  text_add(text, "}}");
}

// Whether the instruction has the very register that the parameter was read
// into.
static bool is_traced(const Field *field) {
  return !field->is_output && field->type != TYPE_PRED &&
         field->type != TYPE_POINTER;
}

static const char *instruction_pattern(Arena *arena, const Entry *entry,
                                       const Fixed *fixed) {
  Text text = {.arena = arena};
  FOR_EACH (part, entry->ptx.parts) {
    // LLVM starts a line for each of several arrays.
    for (const char *at = part->text; *at; at++)
      text_format(&text,
                  text_starts(at, " {") ? "{{[[:space:]]+}}"
                  : strchr("[]{}", *at) ? "{{[%c]}}"
                                        : "%c",
                  *at);
    const Field *field = part->field;
    size_t slot = field ? signature_slot(&entry->signature, field) : 0;
    if (field && fixed_has(fixed, slot))
      add_literal_pattern(&text, field->type, fixed->values[slot]);
    else if (field && !is_traced(field))
      text_add(&text, field->type == TYPE_PRED ? "{{%?p[a-z]*[0-9]+_*}}"
                                               : "{{%?[a-z]+[0-9]+_*}}");
    else if (field)
      text_format(&text, "[[op%zu]]", slot);
  }
  return text.bytes;
}

static bool is_word(const Expr *expr) {
  return op_table[expr->op].form == FORM_WORD;
}

// Only an instruction with effects is sure to stay, and to keep its place.
static bool check_call(void *out, const Statement *statement) {
  const Entry *callee = statement->callee;
  if (callee && !callee->is_wrapper && !callee->ptx.is_sequence &&
      callee->effects != EFFECTS_PURE)
    out_line(out, "// PTX: %s", callee->ptx.mnemonic);
  return true;
}

void suite_ptx_checks(Out *out, const Batch *batch, const Entry *entry,
                      const Fixed *fixed) {
  out_line(out, "// PTX-LABEL: .entry check_%s(", entry->name);
  if (entry->is_wrapper) {
    statements_walk(
        entry_body_for(entry, batch->target, batch->ptx)->program->statements,
        &(Iteration){0}, check_call, out);
    return;
  }
  // A compiler may fold an instruction that always gives the same.
  if (entry->effects == EFFECTS_PURE && !entry->signature.operand_count &&
      !program_find(entry->semantics, is_word))
    return;
  for (size_t slot = 0; slot < entry->signature.operand_count; slot++)
    if (!fixed_has(fixed, slot) && is_traced(&entry->signature.fields[slot]))
      out_line(out,
               "// PTX-DAG: ld.param.{{.*}} [[op%zu:%%[a-z0-9]+]], "
               "[check_%s_param_%zu]",
               slot, entry->name, slot);
  out_line(out, "// PTX: %s;",
           instruction_pattern(&out->scratch, entry, fixed));
}

// There are few batches, however many entries there are.
static void add_to_batch(Arena *arena, Batches *batches, const Entry *entry,
                         Placement place) {
  Batch *found = NULL;
  FOR_EACH (batch, *batches)
    if (batch->target == place.target && batch->or_later == place.or_later &&
        (place.or_later || batch->ptx == place.ptx))
      found = batch;
  if (!found) {
    PUSH(arena, *batches,
         (Batch){.target = place.target, .or_later = place.or_later});
    found = &batches->items[batches->count - 1];
  }
  if (place.ptx > found->ptx)
    found->ptx = place.ptx;
  if (!found->entries.count ||
      found->entries.items[found->entries.count - 1] != entry)
    PUSH(arena, found->entries, entry);
}

// Tries the entry on a target newer than that of `place` too, if it has one.
static void add_on_later(Arena *arena, Batches *batches, const Entry *entry,
                         Placement place, const Target *target) {
  if (!place.or_later || !target || target->sm <= place.target->sm)
    return;
  unsigned ptx = place.ptx > target->ptx ? place.ptx : target->ptx;
  if (availability_allows(entry->availability, target, ptx))
    add_to_batch(arena, batches, entry, (Placement){target, ptx, true});
}

// libNVVM is two compilers: one up to sm_90, and one from sm_100. To save
// time, wrappers meet the first only once, and Numba takes only native calls to
// the second.
static void add_for_nvvm(Arena *arena, const Targets *targets, Batches *nvvm,
                         Batches *numba, const Entry *entry, Placement place) {
  const Target *second = targets_find(targets, "sm_100");
  add_to_batch(arena, nvvm, entry, place);
  if (!entry->is_wrapper)
    add_on_later(arena, nvvm, entry, place, targets_find(targets, "sm_90"));
  add_on_later(arena, nvvm, entry, place, second);
  add_to_batch(arena, numba, entry, place);
  if (lower_binding(entry, BINDING_NVVM))
    add_on_later(arena, numba, entry, place, second);
}

void suite_inputs(Emission *emission) {
  static const char *const inputs[] = {
      "lit_format.py", "toolchains.py", "outcome.py",      "audit.py",
      "nvrtc.py",      "nvvm.py",       "numba_driver.py", "kernel.h",
      "ir_driver.h",   "ir_driver.c"};
  Arena *arena = emission->arena;
  emit_runtime(emission, "suite/lit.cfg.py", "#", "tests/lit.cfg.py");
  for (size_t i = 0; i < COUNT_OF(inputs); i++)
    emit_runtime(emission, file_join(arena, "suite", inputs[i]),
                 text_ends(inputs[i], ".py") ? "#" : "//",
                 file_join(arena, "tests/Inputs", inputs[i]));
  Out out;
  out_open(&out, emission);
  out_banner(&out, "#");
  text_add(&out.text, spec_text(&out.scratch, emission->spec));
  out_close(&out, "tests/Inputs/entries.yaml");
}

void emit_tests(Emission *emission) {
  Arena *arena = emission->arena;
  const Targets *targets = &emission->spec->targets;
  Batches kernels = {0}, nvvm = {0}, numba = {0}, accepted = {0}, refused = {0};
  FOR_EACH (item, emission->spec->entries) {
    const Entry *entry = *item;
    if (!emit_is_tested(emission, entry))
      continue;
    Placements places = plan_kernels(arena, targets, entry);
    FOR_EACH (place, places) {
      add_to_batch(arena, &kernels, entry, *place);
      add_for_nvvm(arena, targets, &nvvm, &numba, entry, *place);
    }
    Probes probes = entry->is_wrapper ? (Probes){0}
                                      : plan_boundaries(arena, targets, entry);
    FOR_EACH (probe, probes)
      add_to_batch(arena, probe->allowed ? &accepted : &refused, entry,
                   (Placement){probe->target, probe->ptx, false});
  }
  suite_inputs(emission);
  FOR_EACH (batch, kernels) {
    suite_header_test(emission, batch);
    suite_ir_test(emission, batch, BINDING_LLVM);
    suite_cuda_test(emission, batch);
  }
  FOR_EACH (batch, nvvm)
    suite_ir_test(emission, batch, BINDING_NVVM);
  FOR_EACH (batch, numba)
    suite_numba_test(emission, batch);
  FOR_EACH (batch, accepted)
    suite_ptxas_test(emission, batch, true);
  FOR_EACH (batch, refused)
    suite_ptxas_test(emission, batch, false);
}
