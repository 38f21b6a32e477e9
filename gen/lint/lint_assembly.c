// Checks the instructions in inline assembly against the specs' templates.
#include "lint_check.h"

#include <ctype.h>

// A part without a field, such as a special register, is part of what names the
// instruction.
static bool fits(LintOperand slot, LintOperand operand) {
  if (slot.bracket != operand.bracket ||
      slot.parts.count != operand.parts.count)
    // A register that the text declares may be a whole vector.
    return slot.bracket == '{' && !operand.bracket &&
           operand.parts.count == 1 && *operand.parts.items[0] != '$';
  for (size_t i = 0; i < slot.parts.count; i++)
    if (!strchr(slot.parts.items[i], '$') &&
        !text_equal(slot.parts.items[i], operand.parts.items[i]))
      return false;
  return true;
}

static bool has_operands(const LintStatement *pattern,
                         const LintStatement *statement) {
  if (pattern->operands.count != statement->operands.count)
    return false;
  for (size_t i = 0; i < pattern->operands.count; i++)
    if (!fits(pattern->operands.items[i], statement->operands.items[i]))
      return false;
  return true;
}

// Whether the mnemonics differ only in a type's letter, as "mov.u32" and
// "mov.b32" do.
static bool is_retyped(const char *mnemonic, const char *other) {
  size_t same = 0;
  while (mnemonic[same] && mnemonic[same] == other[same])
    same++;
  return mnemonic[same] && other[same] &&
         isdigit((unsigned char)other[same + 1]) &&
         text_equal(mnemonic + same + 1, other + same + 1);
}

// Prefers a pattern that the target has. Returns NULL if none matches.
static const LintPattern *find_pattern(const Linter *linter,
                                       LintPatterns patterns,
                                       const LintStatement *statement) {
  const LintPattern *first = NULL;
  FOR_EACH (pattern, patterns) {
    if (!lint_statement_same_words(&pattern->statement, statement) ||
        !has_operands(&pattern->statement, statement))
      continue;
    if (lint_target_has(linter, pattern->entry->availability))
      return pattern;
    first = first ? first : pattern;
  }
  return first;
}

// A form that the specs lack, such as another shape of a matrix, has at least
// the effects that all forms with the same first two words share.
static Effects shared_effects(LintPatterns patterns,
                              const LintStatement *statement) {
  const Entry *weakest = NULL;
  FOR_EACH (pattern, patterns) {
    Strings words = pattern->statement.words;
    if (words.count > 1 && statement->words.count > 1 &&
        text_equal(words.items[1], statement->words.items[1]) &&
        (!weakest || pattern->entry->effects < weakest->effects))
      weakest = pattern->entry;
  }
  return weakest ? weakest->effects : EFFECTS_PURE;
}

// For a statement that matches no pattern. An ordinary instruction has forms
// that the specs lack, so only one that needs other lanes is held to them.
static void check_form(Linter *linter, LintPatterns patterns,
                       const LintStatement *statement) {
  Strings forms = {0};
  FOR_EACH (pattern, patterns) {
    if (!lint_statement_same_words(&pattern->statement, statement))
      continue;
    if (pattern->entry->effects < EFFECTS_CONVERGENT)
      return;
    lint_add_choice(
        linter->arena, &forms,
        arena_format(linter->arena, "'%s'",
                     entry_template(linter->arena, pattern->entry)));
  }
  if (!forms.count)
    return;
  lint_cause(linter, "the operands of '%s' fit none of its forms",
             statement->mnemonic);
  lint_cure("write %s", lint_choices_text(linter->arena, forms));
}

static void check_operands(Linter *linter, const LintPattern *pattern,
                           const LintStatement *statement) {
  for (size_t i = 0; i < statement->operands.count; i++) {
    Strings slots = pattern->statement.operands.items[i].parts,
            parts = statement->operands.items[i].parts;
    for (size_t k = 0; slots.count == parts.count && k < slots.count; k++) {
      const char *slot = slots.items[k];
      const Field *field =
          *slot == '$' ? signature_find(&pattern->entry->signature, slot + 1)
                       : NULL;
      if (field)
        lint_check_constraint(linter, statement->mnemonic, field,
                              parts.items[k]);
    }
  }
}

// Returns the effects that the statement has.
static Effects check_statement(Linter *linter, const LintStatement *statement) {
  LintPatterns patterns = lint_index_patterns(&linter->index, statement);
  const LintPattern *matched = find_pattern(linter, patterns, statement);
  // Any instruction may read a special register.
  const LintPattern *pattern =
      matched ? matched : lint_index_reader(&linter->index, statement);
  if (!pattern) {
    check_form(linter, patterns, statement);
    return shared_effects(patterns, statement);
  }
  if (!lint_target_has(linter, pattern->entry->availability))
    lint_report_absent(linter, statement->mnemonic, pattern->entry);
  if (matched ||
      (is_retyped(pattern->statement.mnemonic, statement->mnemonic) &&
       has_operands(&pattern->statement, statement)))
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
  lint_cause(linter, "the optimiser may move '%s', since its inline asm %s",
             subject, faults.bytes);
  lint_cure("%s", cures.bytes);
}

void lint_check_assembly(Linter *linter) {
  LintStatements statements =
      lint_statement_split(linter->arena, linter->call->assembly);
  Effects strongest = EFFECTS_PURE;
  const char *subject = NULL;
  FOR_EACH (statement, statements) {
    Effects effects = check_statement(linter, statement);
    if (effects > strongest) {
      strongest = effects;
      subject = statement->mnemonic;
    }
  }
  check_effects(linter, subject, strongest);
}
