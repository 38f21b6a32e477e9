#include "unroll.h"

#include "lower.h"
#include "parse.h"

typedef struct {
  Arena *arena;
  Iteration iteration;
  const Loop *loop;
  Unrolled unrolled;
} Unroller;

static Expr *instance(Unroller *unroller, const Expr *expr) {
  Expr *copy = arena_copy(unroller->arena, expr, sizeof *expr);
  if (expr_is_variable(expr)) {
    copy->op = OP_VARIABLE;
    copy->value = expr_slot(expr, &unroller->iteration);
  } else if (expr->op == OP_LOOP_INDEX) {
    copy->op = OP_LITERAL;
    copy->value = unroller->iteration.indices[expr->value];
  }
  for (unsigned i = 0; i < expr_arity(expr); i++)
    copy->args[i] = instance(unroller, expr->args[i]);
  return copy;
}

static bool add_step(void *data, const Statement *statement) {
  Unroller *unroller = data;
  Unrolled *unrolled = &unroller->unrolled;
  Statement copy = {.span = statement->span, .callee = statement->callee};
  FOR_EACH (target, statement->targets)
    PUSH(unroller->arena, copy.targets, instance(unroller, *target));
  FOR_EACH (argument, statement->arguments)
    PUSH(unroller->arena, copy.arguments, instance(unroller, *argument));
  if (statement->value) {
    size_t slot = expr_slot(statement->targets.items[0], &unroller->iteration);
    copy.value = instance(unroller, statement->value);
    if (unrolled->program->variables.items[slot].constant_size)
      unrolled->constants[slot] = copy.value;
  }
  PUSH(unroller->arena, unrolled->steps, (Step){copy, unroller->loop});
  return true;
}

Unrolled lower_unroll(Arena *arena, const Program *program) {
  Unroller unroller = {
      .arena = arena,
      .unrolled = {.program = program,
                   .constants =
                       NEW(arena, const Expr *, program->variables.count)}};
  FOR_EACH (statement, program->statements) {
    unroller.loop = statement->loop;
    statements_walk((Statements){statement, 1, 1}, &unroller.iteration,
                    add_step, &unroller);
  }
  return unroller.unrolled;
}

typedef struct {
  Arena *arena;
  const Program *program;
  Iteration iteration;
  Map names; // Every variable, and every array.
  KeptLoops *kept;
} Keeper;

static bool add_element(Keeper *keeper, const Expr *variable, bool is_read) {
  const char *name = span_text(keeper->arena, variable->span);
  LocalArray *array = map_get(&keeper->names, name);
  if (!array) {
    array = NEW(keeper->arena, LocalArray, 1);
    array->name = name;
    array->type = variable->type;
    map_add(keeper->arena, &keeper->names, name, array);
    PUSH(keeper->arena, keeper->kept->arrays, array);
  }
  uint64_t index = 0;
  parse_constant(NULL, variable->args[0], &keeper->iteration, &index);
  Element *element =
      &keeper->kept->elements[expr_slot(variable, &keeper->iteration)];
  if (array->type != variable->type || array->type == TYPE_POINTER ||
      index > keeper->program->variables.count ||
      (element->array && element->array != array))
    return false;
  *element = (Element){array, index};
  array->is_read |= is_read;
  array->size = index < array->size ? array->size : index + 1;
  return true;
}

static bool add_elements(Keeper *keeper, const Expr *expr, bool is_read) {
  bool fits =
      expr->op != OP_LOOP_VARIABLE || add_element(keeper, expr, is_read);
  for (unsigned i = 0; fits && i < expr_arity(expr); i++)
    fits = add_elements(keeper, expr->args[i], is_read);
  return fits;
}

static bool keep_statement(void *data, const Statement *statement) {
  Keeper *keeper = data;
  bool fits = statement->callee
                  ? !signature_has_immediate(&statement->callee->signature)
                  : add_elements(keeper, statement->value, true);
  FOR_EACH (argument, statement->arguments)
    fits = fits && add_elements(keeper, *argument, true);
  // Only a loop of one iteration can assign a plain name. Such a loop is
  // unrolled, because in C the name would be local to its block.
  FOR_EACH (target, statement->targets)
    fits =
        fits &&
        ((*target)->op == OP_VARIABLE
             ? text_equal(
                   keeper->program->variables.items[(*target)->value].name, "_")
             : add_element(keeper, *target, false));
  return fits;
}

// In C, an index would shadow an array or a variable of the same name.
static bool hides_nothing(const Keeper *keeper, Statements statements) {
  FOR_EACH (statement, statements)
    if (statement->loop && (map_get(&keeper->names, statement->loop->index) ||
                            !hides_nothing(keeper, statement->loop->block)))
      return false;
  return true;
}

bool lower_keep_loops(Arena *arena, const Entry *entry, const Program *program,
                      KeptLoops *kept) {
  static const LocalArray scalar = {.type = TYPE_NONE};
  Keeper keeper = {.arena = arena, .program = program, .kept = kept};
  *kept =
      (KeptLoops){.elements = NEW(arena, Element, program->variables.count)};
  FOR_EACH (variable, program->variables)
    map_add(arena, &keeper.names, variable->name, &scalar);
  FOR_OPERANDS (operand, entry->signature)
    if (lower_is_c_array(entry, operand))
      map_add(arena, &keeper.names, operand->array, &scalar);
  FOR_EACH (statement, program->statements)
    if (statement->loop && !loop_walk(statement->loop, 0, &keeper.iteration,
                                      keep_statement, &keeper))
      return false;
  return hides_nothing(&keeper, program->statements);
}
