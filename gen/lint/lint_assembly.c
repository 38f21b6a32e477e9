// Checks the instructions in inline assembly against the specs' templates.
#include "lint_check.h"

#include "ptx_protocol.h"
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

// A protocol's instruction has more forms than the specs need to list.
static bool fits_protocol(const AsmStatement *statement) {
  const PtxInstruction *instruction = &statement->instruction;
  for (const PtxProtocol *row = ptx_protocols; row->pattern; row++) {
    if (!row->operands)
      continue;
    size_t count = strlen(row->operands) - (strchr(row->operands, '=') != NULL);
    if (count == instruction->operands.index &&
        ptx_mnemonic_fits(instruction->mnemonic, row->pattern))
      return true;
  }
  return false;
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
  if (!forms.count || fits_protocol(statement))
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

// Returns the statement's entry, or NULL if the specs have none.
static const Entry *check_statement(Linter *linter,
                                    const AsmStatement *statement) {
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
    return NULL;
  }
  if (!lint_target_has(linter, pattern->entry->availability))
    lint_report_absent(linter, statement->mnemonic, pattern->entry);
  if (matched ||
      (is_retyped(pattern->key, statement->key) &&
       ptx_pattern_distance(&pattern->pattern, instruction) != PTX_NO_MATCH))
    check_operands(linter, pattern, statement);
  return pattern->entry;
}

// What inline assembly must tell the optimiser. Each is the first mnemonic that
// asks for it, or NULL.
typedef struct {
  const char *is_volatile, *is_convergent, *orders_memory, *touches_memory;
} Needs;

static void need(const char **first, bool is_needed, const char *mnemonic) {
  if (is_needed && !*first)
    *first = mnemonic;
}

static bool has_address(const PtxOperand *operands) {
  for (unsigned i = 0; operands->kind == PTX_LIST && i < operands->index; i++)
    if (operands->elements[i].is_address)
      return true;
  return false;
}

// The mnemonic does not name that space, so this asks the entries that start
// with the same two words.
static bool is_in_tensor_memory(const AsmStatement *statement) {
  Slice word = second_word(statement->instruction.mnemonic);
  FOR_EACH (pattern, statement->family) {
    const Field *pointer = signature_pointer(&pattern->entry->signature);
    if (pointer && pointer->pointee->space == SPACE_TENSOR &&
        slice_equal(word, second_word(pattern->pattern.instruction.mnemonic)))
      return true;
  }
  return false;
}

// Whether the compiler's own loads and stores must keep their order with the
// statement. They cannot reach tensor memory, or change what is read-only.
static bool touches_memory(const AsmStatement *statement) {
  Slice mnemonic = statement->instruction.mnemonic;
  return has_address(&statement->instruction.operands) &&
         ptx_mnemonic_uses_memory(mnemonic) &&
         (ptx_mnemonic_space(mnemonic, 0).size ||
          !is_in_tensor_memory(statement));
}

// The effects of a spelling that the specs lack.
static Effects guess_effects(const AsmStatement *statement) {
  const PtxProtocol *protocol =
      ptx_protocol_find(statement->instruction.mnemonic);
  Effects shared = shared_effects(statement);
  if (!protocol || protocol->role == PTX_COUNT_PENDING)
    return shared;
  return protocol->role == PTX_START_COPY || protocol->role == PTX_COMMIT
             ? EFFECTS_VOLATILE
             : EFFECTS_BARRIER;
}

static void add_needs(Needs *needs, const AsmStatement *statement,
                      const Entry *entry) {
  const char *mnemonic = statement->mnemonic;
  Effects effects = entry ? entry->effects : guess_effects(statement);
  // Nothing runs after a trap, so it only has to stay.
  if (text_equal(mnemonic, "trap"))
    effects = EFFECTS_VOLATILE;
  bool is_collective =
      ptx_mnemonic_is_collective(statement->instruction.mnemonic);
  // A fence or an mbarrier is a barrier to the optimiser, but no lanes meet in
  // it, so it may be moved into the arms of a branch.
  const PtxProtocol *protocol =
      ptx_protocol_find(statement->instruction.mnemonic);
  bool is_lone = protocol && protocol->role != PTX_BLOCK_BARRIER;
  need(&needs->is_volatile, effects >= EFFECTS_VOLATILE, mnemonic);
  need(&needs->is_convergent,
       is_collective || (effects >= EFFECTS_CONVERGENT && !is_lone), mnemonic);
  need(&needs->orders_memory, effects >= EFFECTS_BARRIER, mnemonic);
  need(&needs->touches_memory, touches_memory(statement), mnemonic);
}

// The faults of one call, and their cures, as they are gathered.
typedef struct {
  const char *subject;
  Text faults, cures;
} Faults;

// `mnemonic` may be NULL, if nothing needs what the call lacks.
static void add_fault(Faults *found, const char *mnemonic, bool is_lacking,
                      const char *fault, const char *cure) {
  if (!mnemonic || !is_lacking)
    return;
  need(&found->subject, true, mnemonic);
  text_item(&found->faults, " and ", "%s", fault);
  text_item(&found->cures, ", and ", "%s", cure);
}

static void check_needs(Linter *linter, Needs needs) {
  const LintCall *call = linter->call;
  Faults found = {NULL, {.arena = linter->arena}, {.arena = linter->arena}};
  add_fault(&found, needs.is_volatile, !call->has_side_effects,
            "lacks 'sideeffect'",
            "write 'asm sideeffect' ('asm volatile' in C)");
  add_fault(&found, needs.is_convergent, !call->is_convergent,
            "is not 'convergent'",
            "give the call the attribute 'convergent' "
            "(-fconvergent-functions in clang)");
  add_fault(&found, needs.orders_memory ? NULL : needs.is_volatile,
            call->has_side_effects && call->writes_nothing,
            "claims to write no memory",
            "drop the 'memory' attribute, which outweighs 'sideeffect'");
  add_fault(&found, needs.orders_memory, call->limits_memory,
            "claims to leave memory alone",
            "replace the 'memory' attribute with the clobber '~{memory}'");
  add_fault(&found,
            needs.orders_memory ? needs.orders_memory : needs.touches_memory,
            !strstr(call->constraints, "~{memory}") &&
                !(needs.orders_memory && call->limits_memory),
            needs.orders_memory ? "orders memory, but has no memory clobber"
                                : "touches memory, but has no memory clobber",
            "add the clobber '~{memory}' (\"memory\" in C)");
  if (!found.subject)
    return;
  const char *cause = arena_format(
      linter->arena, "the optimiser may move '%s', since its inline asm %s",
      found.subject, found.faults.bytes);
  if (lint_is_repeat(linter, cause))
    return;
  lint_cause(linter, "%s", cause);
  lint_cure("%s", found.cures.bytes);
}

void lint_check_assembly(Linter *linter) {
  PtxStatements statements =
      ptx_statements(linter->arena, linter->call->assembly);
  Needs needs = {0};
  size_t findings = linter->findings;
  // Ordinary instructions beside a known one only prepare its operands.
  const char *unknown = NULL, *ordinary = NULL;
  bool has_entry = false;
  FOR_EACH (text, statements) {
    PtxInstruction instruction = ptx_instruction_read(
        linter->arena, *text, lint_resolve_numbered, linter);
    AsmStatement statement = {
        instruction, slice_string(linter->arena, *text),
        slice_string(linter->arena, instruction.mnemonic),
        ptx_mnemonic_key(linter->arena, instruction.mnemonic),
        lint_index_patterns(&linter->index, instruction.mnemonic)};
    const Entry *entry = check_statement(linter, &statement);
    add_needs(&needs, &statement, entry);
    has_entry |= entry != NULL;
    bool matters = guess_effects(&statement) != EFFECTS_PURE ||
                   ptx_mnemonic_is_collective(instruction.mnemonic) ||
                   has_address(&instruction.operands);
    need(matters ? &unknown : &ordinary, !entry, statement.mnemonic);
  }
  need(&unknown, !has_entry, ordinary);
  if (unknown && findings == linter->findings)
    lint_skip(linter, unknown);
  check_needs(linter, needs);
}
