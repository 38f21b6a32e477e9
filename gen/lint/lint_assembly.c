// Checks the instructions in inline assembly against the specs' templates.
#include "lint_check.h"

#include "ptx_statement.h"

#include <ctype.h>

// One instruction of the inline assembly.
typedef struct {
  PtxInstruction instruction;
  const char *text, *mnemonic, *key;
  LintPatterns family; // The patterns whose mnemonics start with the same word.
} AsmStatement;

// Whether the mnemonics differ only in a type's letter, as "mov.u32" and
// "mov.b32" do.
static bool is_retyped(const char *key, const char *other) {
  size_t same = 0;
  while (key[same] && key[same] == other[same])
    same++;
  return key[same] && other[same] && isdigit((unsigned char)other[same + 1]) &&
         text_equal(key + same + 1, other + same + 1);
}

// The best matching pattern, preferring one that the target has; or NULL.
static const LintPattern *find_pattern(const Linter *linter,
                                       const AsmStatement *statement) {
  const LintPattern *best = NULL;
  unsigned least_cost = PTX_NO_MATCH;
  FOR_EACH (pattern, statement->family) {
    if (!text_equal(pattern->key, statement->key))
      continue;
    unsigned distance = ptx_pattern_distance(&pattern->pattern,
                                             &statement->instruction),
             cost = distance +
                    !lint_target_has(linter, pattern->entry->availability);
    // ptxas lets only some instructions omit a result, and those have entries.
    if (!(distance & PTX_OMITS_RESULT) && cost < least_cost) {
      least_cost = cost;
      best = pattern;
    }
  }
  return best;
}

static Slice second_word(Slice mnemonic) {
  slice_split(&mnemonic, '.');
  return slice_split(&mnemonic, '.');
}

// An instruction that the specs lack, such as another shape of a matrix, has at
// least the effects shared by all patterns whose mnemonics have the same first
// two words.
static Effects shared_effects(const AsmStatement *statement) {
  const Entry *weakest = NULL;
  Slice word = second_word(statement->instruction.mnemonic);
  FOR_EACH (pattern, statement->family)
    if (word.size &&
        slice_equal(word, second_word(pattern->pattern.instruction.mnemonic)) &&
        (!weakest || pattern->entry->effects < weakest->effects))
      weakest = pattern->entry;
  return weakest ? weakest->effects : EFFECTS_PURE;
}

// Reports a statement whose mnemonic is known, but whose operands match no
// pattern. Only convergent instructions are reported, since ordinary ones have
// forms that the specs lack.
static void check_form(Linter *linter, const AsmStatement *statement) {
  Strings forms = {0};
  FOR_EACH (pattern, statement->family) {
    if (!text_equal(pattern->key, statement->key))
      continue;
    if (pattern->entry->effects < EFFECTS_CONVERGENT)
      return;
    lint_add_choice(linter->arena, &forms,
                    arena_format(linter->arena, "'%s'",
                                 entry_syntax(linter->arena, pattern->entry)));
  }
  if (!forms.count)
    return;
  lint_cause(linter, "the operands of '%s' fit none of its forms",
             statement->mnemonic);
  lint_cure("write %s", lint_choices_text(linter->arena, forms));
}

static void check_operands(Linter *linter, const LintPattern *pattern,
                           const AsmStatement *statement) {
  const PtxOperand *operands = &statement->instruction.operands;
  const Signature *signature = &pattern->entry->signature;
  bool *is_checked = NEW(linter->arena, bool, signature->field_count);
  FOR_EACH (part, pattern->entry->ptx.parts) {
    if (!part->field)
      continue;
    size_t index = entry_asm_index(pattern->entry, part->field);
    const PtxOperand *given = ptx_operand_at(
        operands->elements, operands->index, &pattern->pattern.places[index]);
    if (given && !is_checked[index])
      lint_check_constraint(linter, statement->mnemonic, part->field, given);
    is_checked[index] = true;
  }
}

// Returns the effects that the statement has.
static Effects check_statement(Linter *linter, const AsmStatement *statement) {
  const PtxInstruction *instruction = &statement->instruction;
  const LintPattern *matched = find_pattern(linter, statement);
  // Any instruction may read a special register.
  const LintPattern *pattern =
      matched ? matched
              : lint_index_reader(&linter->index, &instruction->operands);
  if (!pattern) {
    // The operand parser lacks some operators of PTX's constant expressions.
    if (instruction->operands.kind != PTX_ABSENT ||
        !strpbrk(statement->text, "?=<>("))
      check_form(linter, statement);
    return shared_effects(statement);
  }
  if (!lint_target_has(linter, pattern->entry->availability))
    lint_report_absent(linter, statement->mnemonic, pattern->entry);
  if (matched ||
      (is_retyped(pattern->key, statement->key) &&
       ptx_pattern_distance(&pattern->pattern, instruction) != PTX_NO_MATCH))
    check_operands(linter, pattern, statement);
  return pattern->entry->effects;
}

static void check_effects(Linter *linter, const char *subject,
                          Effects effects) {
  const LintCall *call = linter->call;
  Text faults = {.arena = linter->arena}, cures = {.arena = linter->arena};
  if (effects >= EFFECTS_VOLATILE && !call->has_side_effects) {
    text_add(&faults, "lacks 'sideeffect'");
    text_add(&cures, "write 'asm sideeffect' ('asm volatile' in C)");
  }
  if (effects >= EFFECTS_CONVERGENT && !call->is_convergent) {
    text_item(&faults, " and ", "is not 'convergent'");
    text_item(&cures, ", and ",
              "give the call the attribute 'convergent' "
              "(-fconvergent-functions in clang)");
  }
  if (effects >= EFFECTS_VOLATILE && effects < EFFECTS_BARRIER &&
      call->has_side_effects && call->writes_nothing) {
    text_item(&faults, " and ", "claims to write no memory");
    text_item(&cures, ", and ",
              "drop the 'memory' attribute, which outweighs 'sideeffect'");
  }
  if (effects >= EFFECTS_BARRIER && call->limits_memory) {
    text_item(&faults, " and ", "claims to leave memory alone");
    text_item(&cures, ", and ",
              "replace the 'memory' attribute with the clobber '~{memory}'");
  }
  if (!faults.size)
    return;
  const char *cause = arena_format(
      linter->arena, "the optimiser may move '%s', since its inline asm %s",
      subject, faults.bytes);
  if (lint_is_repeat(linter, cause))
    return;
  lint_cause(linter, "%s", cause);
  lint_cure("%s", cures.bytes);
}

void lint_check_assembly(Linter *linter) {
  PtxStatements statements =
      ptx_statements(linter->arena, linter->call->assembly);
  Effects strongest = EFFECTS_PURE;
  const char *subject = NULL;
  FOR_EACH (text, statements) {
    PtxInstruction instruction = ptx_instruction_read(
        linter->arena, *text, lint_resolve_numbered, linter);
    AsmStatement statement = {
        instruction, slice_string(linter->arena, *text),
        slice_string(linter->arena, instruction.mnemonic),
        ptx_mnemonic_key(linter->arena, instruction.mnemonic),
        lint_index_patterns(&linter->index, instruction.mnemonic)};
    Effects effects = check_statement(linter, &statement);
    if (effects > strongest) {
      strongest = effects;
      subject = statement.mnemonic;
    }
  }
  check_effects(linter, subject, strongest);
}
