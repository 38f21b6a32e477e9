#include "mutate.h"

#include "check.h"

typedef struct {
  Arena *arena;
  const Entry *entry;
  Mutants mutants;
} Mutator;

// Each operation and those that it is mistaken for.
static const Op confusions[][2] = {
    {OP_ADD, OP_SUBTRACT},
    {OP_ADD, OP_OR},
    {OP_SUBTRACT, OP_ADD},
    {OP_MULTIPLY, OP_ADD},
    {OP_DIVIDE, OP_MULTIPLY},
    {OP_REMAINDER, OP_DIVIDE},
    {OP_SHIFT_LEFT, OP_SHIFT_RIGHT},
    {OP_SHIFT_RIGHT, OP_SHIFT_LEFT},
    {OP_LESS, OP_LESS_EQUAL},
    {OP_LESS, OP_GREATER},
    {OP_LESS_EQUAL, OP_LESS},
    {OP_LESS_EQUAL, OP_GREATER_EQUAL},
    {OP_GREATER, OP_GREATER_EQUAL},
    {OP_GREATER, OP_LESS},
    {OP_GREATER_EQUAL, OP_GREATER},
    {OP_GREATER_EQUAL, OP_LESS_EQUAL},
    {OP_EQUAL, OP_NOT_EQUAL},
    {OP_NOT_EQUAL, OP_EQUAL},
    {OP_AND, OP_OR},
    {OP_OR, OP_AND},
    {OP_OR, OP_XOR},
    {OP_XOR, OP_OR},
    {OP_LOGICAL_AND, OP_LOGICAL_OR},
    {OP_LOGICAL_OR, OP_LOGICAL_AND},
    {OP_POPC, OP_CTZ},
    {OP_CLZ, OP_CTZ},
    {OP_CTZ, OP_CLZ},
    {OP_MIN, OP_MAX},
    {OP_MAX, OP_MIN},
    {OP_BITS, OP_BALLOT},
    {OP_REDUCE_ADD, OP_REDUCE_MAX},
    {OP_REDUCE_ADD, OP_REDUCE_XOR},
    {OP_REDUCE_MIN, OP_REDUCE_MAX},
    {OP_REDUCE_MAX, OP_REDUCE_MIN},
    {OP_REDUCE_AND, OP_REDUCE_OR},
    {OP_REDUCE_AND, OP_REDUCE_MIN},
    {OP_REDUCE_OR, OP_REDUCE_XOR},
    {OP_REDUCE_OR, OP_REDUCE_MAX},
    {OP_REDUCE_XOR, OP_REDUCE_OR},
    {OP_REDUCE_XOR, OP_REDUCE_ADD},
};

// `node` holds the original, before and after.
static const char *find_evidence(Mutator *mutator, Expr *node, Expr mutant) {
  const Entry *entry = mutator->entry;
  const char *evidence = NULL;
  Expr original = *node;
  for (uint64_t i = 0; !evidence && i < MUTANT_CASES; i++) {
    Arena scratch = {0};
    Case expected = generate_case(&scratch, entry, &(Fixed){0}, i);
    Case got = case_copy(&scratch, entry, &expected);
    *node = mutant;
    if (!case_evaluate(&scratch, entry, &got) ||
        case_differences(entry, &expected, &got))
      evidence = case_comparison_text(mutator->arena, entry, &expected, &got);
    *node = original;
    arena_free(&scratch);
  }
  return evidence;
}

static void try_mutant(Mutator *mutator, Expr *node, Expr mutant,
                       const char *change) {
  Expr original = *node;
  *node = mutant;
  bool noticed = !check_examples(NULL, mutator->entry);
  *node = original;
  mutator->mutants.count++;
  if (!noticed) {
    Mutant unnoticed = {node->span, change,
                        find_evidence(mutator, node, mutant)};
    PUSH(mutator->arena, mutator->mutants.unnoticed, unnoticed);
  }
}

static void try_literal(Mutator *mutator, Expr *node, uint64_t value) {
  Arena *arena = mutator->arena;
  Expr literal = {.op = OP_LITERAL,
                  .type = node->type,
                  .span = node->span,
                  .value = type_wrap(node->type, value)};
  try_mutant(mutator, node, literal,
             arena_format(arena, "'%s' to '%s'", span_text(arena, node->span),
                          type_value_text(arena, node->type, literal.value)));
}

static void mutate_operation(Mutator *mutator, Expr *node) {
  Arena *arena = mutator->arena;
  const char *spelling = op_table[node->op].spelling;
  bool on_floats = type_is_float(node->args[0]->type);
  for (size_t i = 0; i < COUNT_OF(confusions); i++) {
    Expr mutant = *node;
    mutant.op = confusions[i][1];
    if (confusions[i][0] == node->op &&
        (!on_floats || (op_table[mutant.op].takes & TAKES_FLOAT)))
      try_mutant(mutator, node, mutant,
                 arena_format(arena, "'%s' to '%s'", spelling,
                              op_table[mutant.op].spelling));
  }
  if (op_table[node->op].form == FORM_BINDER || node->op == OP_CAST ||
      node->op == OP_BIT_CAST || node->op == OP_ELEMENT)
    return;
  // An operation is left out in favour of one of its operands.
  unsigned first = node->op == OP_SELECT || node->op == OP_PROMISED_IF,
           end = node->op == OP_INDEX || node->op == OP_SHIFT_LEFT ||
                         node->op == OP_SHIFT_RIGHT
                     ? 1
                     : expr_arity(node);
  for (unsigned i = first; i < end; i++)
    if (node->args[i]->type == node->type)
      try_mutant(
          mutator, node, *node->args[i],
          arena_format(arena, "'%s' to its operand %u alone", spelling, i + 1));
}

static void mutate_tree(Mutator *mutator, Expr *node) {
  if (node->op == OP_LITERAL || node->op == OP_LANE || node->op == OP_BOUND)
    try_literal(
        mutator, node,
        node->op != OP_LITERAL ? 0
        : type_is_float(node->type)
            ? type_from_double(node->type,
                               type_to_double(node->type, node->value) + 1)
            : node->value + 1);
  if (node->op == OP_LITERAL && type_is_integer(node->type))
    try_literal(mutator, node, node->value - 1);
  if (node->op == OP_MEMBERS)
    try_literal(mutator, node, ALL_LANES);
  if (expr_arity(node))
    mutate_operation(mutator, node);
  // What is promised limits the tests, and has no value for an example to
  // state.
  for (unsigned i = node->op == OP_PROMISED_IF; i < expr_arity(node); i++)
    mutate_tree(mutator, node->args[i]);
}

Mutants mutate_entry(Arena *arena, const Entry *entry) {
  Mutator mutator = {.arena = arena, .entry = entry};
  FOR_EACH (statement, entry->semantics->statements)
    mutate_tree(&mutator, statement->value);
  return mutator.mutants;
}
