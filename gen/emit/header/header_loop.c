// Which loops of a body the header can keep as loops, rather than as a copy for
// each round. They read better, and take less time to compile.
#include "header.h"

#include "eval.h"

enum { FEWEST_ROUNDS = 3 };

// Holds one round to the second, whose reads of the round before stand out.
typedef struct {
  const Statement *statements;
  Fold fold;
  size_t round;
} Matcher;

static bool same_variable(Matcher *matcher, size_t model, size_t slot) {
  Fold *fold = &matcher->fold;
  if (model < fold->first_slot)
    return slot == model;
  size_t carried = fold->first_slot + fold->slots - 1;
  if (model != carried || matcher->round)
    return model >= carried &&
           slot + fold->slots == model + matcher->round * fold->slots;
  if (fold->seed == SIZE_MAX)
    fold->seed = slot;
  return slot == fold->seed && slot < fold->first_slot;
}

// Compilers warn of one that no index can change, such as `0u <= step_`.
static bool is_test_of_index(const Expr *expr) {
  uint64_t bits = 0;
  return expr->type == TYPE_PRED && expr_find(expr, expr_is_round) &&
         eval_literals(expr, &bits);
}

static bool same_expr(Matcher *matcher, const Expr *model, const Expr *expr) {
  if (!model || !expr)
    return model == expr;
  bool same = model->op == expr->op && model->type == expr->type &&
              model->is_round == expr->is_round && !is_test_of_index(expr) &&
              (model->op == OP_VARIABLE
                   ? same_variable(matcher, model->value, expr->value)
               : model->is_round
                   ? expr->type == TYPE_U32 && expr->value == matcher->round
                   : model->value == expr->value);
  for (unsigned i = 0; same && i < expr_arity(model); i++)
    same = same_expr(matcher, model->args[i], expr->args[i]);
  return same;
}

// An immediate must be a constant, which the index of a C loop is not.
static bool same_statement(Matcher *matcher, const Statement *model,
                           const Statement *statement) {
  bool same =
      model->callee == statement->callee &&
      !(model->callee && signature_has_immediate(&model->callee->signature)) &&
      model->targets.count == statement->targets.count &&
      same_expr(matcher, model->value, statement->value);
  for (size_t i = 0; same && i < model->arguments.count; i++)
    same = same_expr(matcher, model->arguments.items[i],
                     statement->arguments.items[i]);
  for (size_t i = 0; same && i < model->targets.count; i++)
    same = model->targets.items[i] >= matcher->fold.first_slot &&
           same_variable(matcher, model->targets.items[i],
                         statement->targets.items[i]);
  return same;
}

// `readers` has the last statement that reads each slot.
static bool match(Matcher *matcher, const Loop *loop, const size_t *readers,
                  size_t field_count) {
  const Statement *first = matcher->statements + loop->first;
  Fold *fold = &matcher->fold;
  size_t size = (loop->end - loop->first) / loop->rounds;
  *fold = (Fold){.rounds = loop->rounds, .size = size, .seed = SIZE_MAX};
  if (loop->rounds < FEWEST_ROUNDS || !size ||
      size * loop->rounds != loop->end - loop->first ||
      first[size - 1].targets.count != 1)
    return false;
  for (size_t i = 0; i < size; i++)
    FOR_EACH (target, first[i].targets)
      if (!fold->slots++)
        fold->first_slot = *target;
  if (fold->first_slot < field_count)
    return false;
  for (size_t i = 0; i < size * loop->rounds; i++) {
    matcher->round = i / size;
    if (!same_statement(matcher, &first[size + i % size], &first[i]))
      return false;
  }
  for (size_t i = 0; i + 1 < fold->slots * loop->rounds; i++)
    if (readers[fold->first_slot + i] >= loop->end)
      return false;
  return fold->seed != SIZE_MAX;
}

static void note_reader(const Expr *expr, size_t statement, size_t *readers) {
  if (expr->op == OP_VARIABLE)
    readers[expr->value] = statement;
  for (unsigned i = 0; i < expr_arity(expr); i++)
    note_reader(expr->args[i], statement, readers);
}

const Fold *header_folds(Arena *arena, const Entry *entry,
                         const Program *program) {
  Fold *folds = NEW(arena, Fold, program->statements.count);
  // A macro spells out its constants, which a loop would make variables.
  if (!program->loops.count || signature_has_immediate(&entry->signature))
    return folds;
  size_t *readers = NEW(arena, size_t, program->variables.count);
  for (size_t i = 0; i < program->statements.count; i++) {
    const Statement *statement = &program->statements.items[i];
    if (statement->value)
      note_reader(statement->value, i, readers);
    FOR_EACH (argument, statement->arguments)
      note_reader(*argument, i, readers);
  }
  Matcher matcher = {.statements = program->statements.items};
  FOR_EACH (loop, program->loops)
    if (match(&matcher, loop, readers, entry->signature.field_count))
      folds[loop->first] = matcher.fold;
  return folds;
}
