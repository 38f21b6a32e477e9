#include "mutate.h"

#include "check.h"

#include <ctype.h>

enum { MUTANT_STEPS = 4000000 };

// The nodes that one place in the text became: several, if it is in a loop.
typedef VECTOR(Expr *) Copies;

typedef struct {
  Arena *arena;
  const Entry *entry;
  Mutants mutants;
  Cases cases;
  VECTOR(Copies *) places;
  Map copies_at;
} Mutator;

// Each operation and those that it is mistaken for.
static const Op confusions[][2] = {
    {OP_ADD, OP_SUBTRACT},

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

// Made once, when a mutant first needs them.
static Cases seeded_cases(Mutator *mutator) {
  uint64_t steps = mutator->cases.count ? MUTANT_STEPS : 0;
  while (steps < MUTANT_STEPS && mutator->cases.count < MUTANT_CASES) {
    Case test = generate_case(mutator->arena, mutator->entry, &(Fixed){0},
                              mutator->cases.count);
    PUSH(mutator->arena, mutator->cases, test);
    // However costly, an entry gets every way to call, and every kind of value.
    steps += mutator->cases.count > GENERATED_CASES ? test.steps : 0;
  }
  return mutator->cases;
}

static const char *find_evidence(Mutator *mutator, Cases cases) {
  const Entry *entry = mutator->entry;
  const char *evidence = NULL;
  for (size_t i = 0; !evidence && i < cases.count; i++) {
    Arena scratch = {0};
    Case got = case_copy(&scratch, entry, &cases.items[i]);
    if (!case_evaluate(&scratch, entry, &got) ||
        case_differences(entry, &cases.items[i], &got))
      evidence =
          case_comparison_text(mutator->arena, entry, &cases.items[i], &got);
    arena_free(&scratch);
  }
  return evidence;
}

typedef struct {
  enum { USE_OP, KEEP_OPERAND, USE_LITERAL, ADD_TO_LITERAL } kind;
  uint64_t value;
} Change;

static Expr changed(Expr node, Change change) {
  if (change.kind == KEEP_OPERAND)
    return *node.args[change.value];
  if (change.kind == USE_OP) {
    node.op = (Op)change.value;
    return node;
  }
  uint64_t value =
      change.kind == USE_LITERAL ? change.value
      : type_is_float(node.type)
          ? type_from_double(node.type, type_to_double(node.type, node.value) +
                                            (double)(int64_t)change.value)
          : node.value + change.value;
  return (Expr){.op = OP_LITERAL,
                .type = node.type,
                .span = node.span,
                .value = type_wrap(node.type, value)};
}

static const char *change_text(Arena *arena, const Expr *node, Change change) {
  const char *text = span_text(arena, node->span);
  if (change.kind == KEEP_OPERAND)
    return arena_format(arena, "'%s' to its operand %u alone",
                        op_table[node->op].spelling,
                        (unsigned)change.value + 1);
  if (change.kind == ADD_TO_LITERAL && !isdigit((unsigned char)*text) &&
      node->type != TYPE_PRED)
    return arena_format(arena, "'%s' to '%s %c 1'", text, text,
                        change.value == 1 ? '+' : '-');
  return arena_format(
      arena, "'%s' to '%s'", text,
      change.kind == USE_OP
          ? op_table[change.value].spelling
          : type_value_text(arena, node->type, changed(*node, change).value));
}

static void swap_nodes(Copies copies, Expr *others) {
  for (size_t i = 0; i < copies.count; i++) {
    Expr node = *copies.items[i];
    *copies.items[i] = others[i];
    others[i] = node;
  }
}

static void try_change(Mutator *mutator, Copies copies, Change change) {
  Arena *arena = mutator->arena;
  Expr *others = NEW(arena, Expr, copies.count);
  for (size_t i = 0; i < copies.count; i++)
    others[i] = changed(*copies.items[i], change);
  swap_nodes(copies, others);
  bool noticed = !check_examples(NULL, mutator->entry);
  swap_nodes(copies, others);
  mutator->mutants.count++;
  if (noticed)
    return;
  Cases cases = seeded_cases(mutator);
  Mutant mutant = {copies.items[0]->span,
                   change_text(arena, copies.items[0], change), NULL};
  swap_nodes(copies, others);
  mutant.evidence = find_evidence(mutator, cases);
  swap_nodes(copies, others);
  PUSH(arena, mutator->mutants.unnoticed, mutant);
}

static void mutate_operation(Mutator *mutator, Copies copies) {
  const Expr *node = copies.items[0];
  Op op = node->op;
  bool on_floats = type_is_float(node->args[0]->type);
  for (size_t i = 0; i < COUNT_OF(confusions); i++)
    if (confusions[i][0] == op &&
        (!on_floats || (op_table[confusions[i][1]].takes & TAKES_FLOAT)))
      try_change(mutator, copies, (Change){USE_OP, confusions[i][1]});
  if (op_table[op].form == FORM_BINDER || op == OP_CAST || op == OP_BIT_CAST ||
      op == OP_ELEMENT || op == OP_PROMISED_IF)
    return;
  unsigned end = op == OP_INDEX || op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT
                     ? 1
                     : expr_arity(node);
  for (unsigned i = op == OP_SELECT; i < end; i++)
    if (node->args[i]->type == node->type)
      try_change(mutator, copies, (Change){KEEP_OPERAND, i});
}

static void mutate_place(Mutator *mutator, Copies copies) {
  const Expr *node = copies.items[0];
  if (node->op == OP_LITERAL)
    try_change(mutator, copies, (Change){ADD_TO_LITERAL, 1});
  if (node->op == OP_LITERAL && node->type != TYPE_PRED)
    try_change(mutator, copies, (Change){ADD_TO_LITERAL, UINT64_MAX});
  if (node->op == OP_LANE || node->op == OP_BOUND || node->op == OP_MEMBERS)
    try_change(mutator, copies,
               (Change){USE_LITERAL, node->op == OP_MEMBERS ? ALL_LANES : 0});
  if (expr_arity(node))
    mutate_operation(mutator, copies);
}

// What is promised limits the tests, and has no value for an example to state.
static void add_places(Mutator *mutator, Expr *node) {
  Arena *arena = mutator->arena;
  Copies *copies = NEW(arena, Copies, 1);
  Copies *earlier = map_add(
      arena, &mutator->copies_at,
      arena_format(arena, "%u %d %d", node->span.offset, node->op, node->type),
      copies);
  if (earlier)
    copies = earlier;
  else
    PUSH(arena, mutator->places, copies);
  PUSH(arena, *copies, node);
  for (unsigned i = node->op == OP_PROMISED_IF; i < expr_arity(node); i++)
    add_places(mutator, node->args[i]);
}

static void mark_needed(const Expr *expr, bool *needed) {
  if (expr->op == OP_VARIABLE)
    needed[expr->value] = true;
  for (size_t i = 0; expr->op == OP_ELEMENT && i < expr->count; i++)
    needed[expr->elements[i]] = true;
  for (unsigned i = expr->op == OP_PROMISED_IF; i < expr_arity(expr); i++)
    mark_needed(expr->args[i], needed);
}

Mutants mutate_entry(Arena *arena, const Entry *entry) {
  Mutator mutator = {.arena = arena, .entry = entry};
  const Program *semantics = entry->semantics;
  // A statement that serves only a promise is left alone, as the promise is.
  bool *needed = NEW(arena, bool, semantics->variables.count);
  for (size_t i = semantics->statements.count; i--;) {
    const Statement *statement = &semantics->statements.items[i];
    size_t slot = statement->targets.items[0];
    needed[slot] |=
        slot < entry->signature.field_count || statement->value->op == OP_STORE;
    if (needed[slot])
      mark_needed(statement->value, needed);
  }
  FOR_EACH (statement, semantics->statements)
    if (needed[statement->targets.items[0]])
      add_places(&mutator, statement->value);
  FOR_EACH (place, mutator.places)
    mutate_place(&mutator, **place);
  return mutator.mutants;
}
