// Checks the instructions in inline assembly against the specs' templates.
#include "lint_check.h"

#include <ctype.h>
#include <stdlib.h>

// A template's operand without a field, such as a special register, is part of
// what names the instruction.
static bool matches(const LintStatement *pattern,
                    const LintStatement *statement) {
  if (pattern->operands.count != statement->operands.count ||
      !lint_statement_same_words(pattern, statement))
    return false;
  for (size_t i = 0; i < pattern->operands.count; i++)
    if (!strchr(pattern->operands.items[i], '$') &&
        !text_equal(pattern->operands.items[i], statement->operands.items[i]))
      return false;
  return true;
}

// Prefers a pattern that the target has. Returns NULL if none matches.
static const LintPattern *find_pattern(const Linter *linter,
                                       LintPatterns patterns,
                                       const LintStatement *statement) {
  const LintPattern *first = NULL;
  FOR_EACH (pattern, patterns) {
    if (!matches(&pattern->statement, statement))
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

// What `$number` puts into the text. Outputs are numbered too, but only an
// indirect one takes an argument.
static LintArgument numbered_operand(const LintCall *call, size_t number) {
  const char *constraint = call->constraints;
  size_t position = 0;
  for (; number && *constraint; number--) {
    position += *constraint != '=' || constraint[1] == '*';
    constraint += strcspn(constraint, ",");
    constraint += *constraint == ',';
  }
  if (*constraint == '=' || position >= call->arguments.count)
    return (LintArgument){0};
  LintArgument argument = call->arguments.items[position];
  // Any other constraint puts even a constant into a register.
  argument.is_literal &= strcspn(constraint, "inF") < strcspn(constraint, ",");
  return argument;
}

static LintArgument read_operand(const LintCall *call, const char *text) {
  char *end;
  if (*text == '$') {
    bool braced = text[1] == '{'; // As in `${0}` or `${0:modifier}`.
    size_t number = strtoul(text + 1 + braced, &end, 10);
    if (braced ? text_equal(end + strcspn(end, "}"), "}") : !*end)
      return numbered_operand(call, number);
  }
  uint64_t value = strtoull(text, &end, 0);
  if (end != text && (!*end || text_equal(end, "U")))
    return (LintArgument){true, true, value};
  // What does not start like a register's name is a constant expression.
  return (LintArgument){.is_literal =
                            *text != '%' && !islower((unsigned char)*text)};
}

static void check_operands(Linter *linter, const LintPattern *pattern,
                           const LintStatement *statement) {
  for (size_t i = 0; i < statement->operands.count; i++) {
    const char *slot = pattern->statement.operands.items[i];
    const Field *field =
        *slot == '$' ? signature_find(&pattern->entry->signature, slot + 1)
                     : NULL;
    if (field)
      lint_check_operand(
          linter, statement->mnemonic, field,
          read_operand(linter->call, statement->operands.items[i]));
  }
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
    LintPatterns patterns = lint_index_patterns(&linter->index, statement);
    const LintPattern *pattern = find_pattern(linter, patterns, statement);
    if (pattern && !lint_target_has(linter, pattern->entry->availability))
      lint_report_absent(linter, statement->mnemonic, pattern->entry);
    if (pattern)
      check_operands(linter, pattern, statement);
    Effects effects =
        pattern ? pattern->entry->effects : shared_effects(patterns, statement);
    if (effects > strongest) {
      strongest = effects;
      subject = statement->mnemonic;
    }
  }
  check_effects(linter, subject, strongest);
}
