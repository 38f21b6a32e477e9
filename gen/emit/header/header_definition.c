// The statements of one definition of an entry, in a function or as a macro.
#include "header.h"

#include "c_expr.h"

typedef struct {
  Out *out;
  const Entry *entry;
  bool is_macro;
  CPrinter printer;
  const char *all; // The struct that already holds the results, or NULL.
  Unrolled unrolled;
  const Element *elements; // By slot, if the body's loops are kept; or NULL.
  size_t calls;            // How many there were so far.
} Definition;

// A macro's variables must differ from every name in its arguments.
static const char *variable(const Definition *definition, const char *name) {
  return out_string(definition->out, "%s_%s%s", name,
                    definition->is_macro ? definition->entry->name : "",
                    definition->is_macro ? "_" : "");
}

static void require_legal(Out *out, const Entry *entry, const Field *operand,
                          const char *argument) {
  // `| 0` refuses a float. An operand without limits may have either sign.
  Type wide = operand->type == TYPE_U64 ? TYPE_U64 : TYPE_S64;
  const char *value =
      out_string(out, "(%s)((%s) | 0)", lower_c_type(wide), argument);
  unsigned bits = type_bits(operand->type);
  uint64_t least = operand->limited || bits == 1 || bits == 64
                       ? operand->least
                       : 0 - (UINT64_C(1) << (bits - 1));
  uint64_t greatest = operand->limited || bits == 64
                          ? operand->greatest
                          : type_raw(operand->type, UINT64_MAX);
  Text test = {.arena = &out->scratch};
  FOR_EACH (legal, operand->values)
    text_item(&test, " || ", "%s == %s", value,
              lower_c_literal(test.arena, wide, *legal));
  if (!test.size && (wide == TYPE_S64 || least))
    text_format(&test, "%s >= %s && ", value,
                lower_c_literal(test.arena, wide, least));
  if (!operand->values.count)
    text_format(&test, "%s <= %s", value,
                lower_c_literal(test.arena, wide, greatest));
  out_code(out, "WARP_DETAIL_REQUIRE(%s, \"warp_%s: '%s' must be %s\");",
           test.bytes, entry->name, operand->name,
           operand->limited ? field_rule_text(test.arena, operand)
                            : out_string(out, "a constant that fits %s",
                                         type_names[operand->type]));
}

static void begin_macro(Definition *definition) {
  Out *out = definition->out;
  const Entry *entry = definition->entry;
  CPrinter *printer = &definition->printer;
  Text arguments = {.arena = &out->scratch};
  FOR_OPERANDS (operand, entry->signature)
    text_item(&arguments, ", ", "%s_", out_identifier(out, operand->name));
  out->in_macro = true;
  out_code(out, "#define warp_%s(%s)", entry->name, arguments.bytes);
  out->indent = 2;
  out_code(out, "WARP_DETAIL_BEGIN");
  for (size_t slot = 0; slot < printer->program->variables.count; slot++) {
    if (!printer->names[slot])
      continue;
    const char *argument = out_string(out, "%s_", printer->names[slot]);
    const Variable *own = &printer->program->variables.items[slot];
    printer->names[slot] = variable(definition, own->name);
    if (slot >= entry->signature.operand_count)
      continue;
    if (entry->signature.fields[slot].immediate) {
      require_legal(out, entry, &entry->signature.fields[slot], argument);
      printer->names[slot] = printer->constant_names[slot] =
          out_string(out, "(%s)(%s)", lower_c_type(own->type), argument);
      printer->used[slot] = true;
    } else {
      out_code(out, "WARP_DETAIL_UNUSED %s = (%s);",
               lower_c_declaration(&out->scratch, entry,
                                   &entry->signature.fields[slot],
                                   printer->names[slot]),
               argument);
    }
  }
}

static Definition begin(Out *out, const Entry *entry, const Program *program) {
  Unrolled unrolled =
      entry->is_wrapper
          ? lower_unroll(&out->scratch, program)
          : (Unrolled){.program = program,
                       .constants = NEW(&out->scratch, const Expr *,
                                        program->variables.count)};
  Definition definition = {.out = out,
                           .unrolled = unrolled,
                           .entry = entry,
                           .is_macro =
                               signature_has_immediate(&entry->signature),
                           .printer = c_printer(out, entry, unrolled)};
  definition.printer.spells_constants = definition.is_macro;
  if (definition.is_macro)
    begin_macro(&definition);
  out->indent = 2;
  return definition;
}

static void end(Definition *definition) {
  Out *out = definition->out;
  const Signature *signature = &definition->entry->signature;
  Text results = {.arena = &out->scratch};
  FOR_RESULTS (result, *signature) {
    Expr read = {.op = OP_VARIABLE, .value = signature_slot(signature, result)};
    text_item(&results, ", ", "%s", c_expr(&definition->printer, &read));
  }
  if (definition->entry->is_wrapper)
    c_ignore_unused(&definition->printer, 0,
                    definition->printer.program->variables.count);
  const char *value = definition->all ? definition->all : results.bytes;
  if (signature_result_count(signature) > 1 && !definition->all) {
    value = variable(definition, "all");
    out_code(out, "%s %s = {%s};", header_result_type(out, definition->entry),
             value, results.bytes);
  }
  out->in_macro = false;
  if (definition->is_macro)
    out_code(out, "WARP_DETAIL_END(%s)", value ? value : "(void)0");
  else if (value)
    out_code(out, "return %s;", value);
  out->indent = 0;
}

// Whether the variable is the result of a function that has no other.
static bool is_returned(const Definition *definition, size_t slot) {
  const Signature *signature = &definition->entry->signature;
  return !definition->is_macro && slot == signature->operand_count &&
         signature_result_count(signature) == 1;
}

const char *header_call(Out *out, const Entry *entry, const Binding *binding,
                        const char *const *names) {
  Text arguments = {.arena = &out->scratch};
  FOR_EACH (argument, binding->arguments) {
    const Field *field = argument->field;
    const char *name = field ? names[signature_slot(&entry->signature, field)]
                             : lower_c_literal(&out->scratch, argument->type,
                                               argument->constant);
    bool by_address = field && field->is_output;
    // C's APIs give a truth value through an int.
    if (by_address)
      out_code(out, "%s %s;",
               field->type == TYPE_PRED ? "int" : lower_c_type(argument->type),
               name);
    text_item(&arguments, ", ", "%s%s", by_address ? "&" : "", name);
  }
  return out_string(out, "%s(%s)", binding->name, text_string(&arguments));
}

static bool is_element(const Definition *definition, const Expr *variable) {
  return variable->op == OP_LOOP_VARIABLE ||
         (definition->elements && definition->elements[variable->value].array);
}

// Gives a variable a value, or with `moves`, prints the value in its place.
static void keep(Definition *definition, const Expr *variable,
                 const char *value, bool moves) {
  CPrinter *printer = &definition->printer;
  if (is_element(definition, variable))
    out_code(definition->out, "%s = %s;",
             variable->op == OP_VARIABLE ? printer->names[variable->value]
                                         : c_expr(printer, variable),
             value);
  else if (moves)
    printer->names[variable->value] = value;
  else
    out_code(definition->out, "%s %s = %s;", lower_c_type(variable->type),
             printer->names[variable->value], value);
}

// Inline PTX writes straight to a struct, unless a predicate needs a word.
static void declare_outputs(Definition *definition) {
  Out *out = definition->out;
  const Signature *signature = &definition->entry->signature;
  bool in_struct = signature_result_count(signature) > 1;
  FOR_RESULTS (result, *signature)
    in_struct &= result->type != TYPE_PRED;
  if (in_struct) {
    definition->all = variable(definition, "all");
    out_code(out, "%s %s;", header_result_type(out, definition->entry),
             definition->all);
  }
  FOR_RESULTS (result, *signature) {
    const char **name =
        &definition->printer.names[signature_slot(signature, result)];
    if (in_struct)
      *name = out_string(out, "%s.%s", definition->all,
                         out_identifier(out, result->name));
    else
      out_code(
          out, "%s %s;",
          lower_c_type(result->type == TYPE_PRED ? TYPE_U32 : result->type),
          *name);
  }
}

void header_define_intrinsic(Out *out, const Entry *entry,
                             const Binding *builtin) {
  Definition definition = begin(out, entry, entry->semantics);
  const char **names = definition.printer.names;
  const Field *returned = builtin ? binding_result(builtin) : NULL;
  if (returned) {
    size_t slot = signature_slot(&entry->signature, returned);
    keep(&definition,
         &(Expr){.op = OP_VARIABLE, .type = returned->type, .value = slot},
         out_string(out, "(%s)%s", lower_c_type(returned->type),
                    header_call(out, entry, builtin, names)),
         is_returned(&definition, slot));
  } else if (builtin) {
    out_code(out, "%s;", header_call(out, entry, builtin, names));
  } else {
    declare_outputs(&definition);
    header_inline_ptx(out, entry, names);
  }
  // Any other predicate is held in an integer.
  FOR_RESULTS (result, entry->signature) {
    const char **name = &names[signature_slot(&entry->signature, result)];
    if (result->type == TYPE_PRED && result != returned)
      *name = out_string(out, "%s != 0", *name);
  }
  end(&definition);
}

static void emit_call(Definition *definition, const Statement *call,
                      size_t number, bool moves) {
  Out *out = definition->out;
  CPrinter *printer = &definition->printer;
  const Signature *callee = &call->callee->signature;
  Text arguments = {.arena = &out->scratch};
  for (size_t i = 0; i < call->arguments.count; i++)
    text_item(&arguments, ", ", "%s",
              (callee->fields[i].immediate ? c_constant : c_expr)(
                  printer, call->arguments.items[i]));
  const char *code = out_string(out, "warp_%s(%s)", call->callee->name,
                                text_string(&arguments));
  size_t kept = 0;
  FOR_EACH (target, call->targets)
    kept += printer->names[(*target)->value] != NULL;
  if (!kept) {
    out_code(out, "%s%s;", signature_result_count(callee) ? "(void)" : "",
             code);
    return;
  }
  if (call->targets.count == 1) {
    keep(definition, call->targets.items[0], code, moves);
    return;
  }
  const char *results =
      variable(definition, out_string(out, "call%zu", number));
  out_code(out, "%s %s = %s;", header_result_type(out, call->callee), results,
           code);
  for (size_t i = 0; i < call->targets.count; i++) {
    if (printer->names[call->targets.items[i]->value])
      keep(definition, call->targets.items[i],
           out_string(out, "%s.%s", results,
                      out_identifier(
                          out, callee->fields[callee->operand_count + i].name)),
           true);
  }
}

// Counts a read twice unless C makes it exactly once.
static void count_reads(const Expr *expr, bool once, size_t *reads) {
  if (expr->op == OP_VARIABLE)
    reads[expr->value] += once ? 1 : 2;
  bool chooses = expr->op == OP_SELECT || expr->op == OP_LOGICAL_AND ||
                 expr->op == OP_LOGICAL_OR;
  for (unsigned i = 0; i < expr_arity(expr); i++)
    count_reads(expr->args[i], once && expr->op != OP_BITS && !(chooses && i),
                reads);
}

static bool is_copy(const Statement *statement) {
  return !statement->callee && statement->value->op == OP_VARIABLE;
}

// Whether the step is printed as part of a C loop.
static bool is_in_loop(const Definition *definition, const Step *step) {
  return definition->elements && step->loop;
}

// Which steps need no variable, since what follows them is their one reader: a
// call that an assignment reads, and anything that is only copied or returned.
// Most of what the header costs to compile is its variables.
static bool *find_moves(Definition *definition) {
  Arena *arena = &definition->out->scratch;
  const Step *steps = definition->unrolled.steps.items;
  size_t count = definition->unrolled.steps.count,
         *reads =
             NEW(arena, size_t, definition->printer.program->variables.count);
  bool *moves = NEW(arena, bool, count);
  // From the end, so that `reads` counts those of the later steps.
  for (size_t i = count; i--;) {
    const Statement *statement = &steps[i].statement;
    if (i + 1 == count && statement->targets.count == 1)
      moves[i] = is_returned(definition, statement->targets.items[0]->value);
    FOR_EACH (argument, statement->arguments)
      count_reads(*argument, false, reads);
    if (statement->callee)
      continue;
    const Statement *before = i && steps[i - 1].statement.targets.count == 1
                                  ? &steps[i - 1].statement
                                  : NULL;
    size_t slot = before ? before->targets.items[0]->value : 0,
           later = reads[slot];
    count_reads(statement->value, !is_in_loop(definition, &steps[i]), reads);
    if (before && slot >= definition->printer.field_count && !later &&
        reads[slot] == 1)
      moves[i - 1] = before->callee || is_copy(statement);
  }
  return moves;
}

// `follows_move` says that the step before has moved its value into this one.
static void emit_statement(Definition *definition, const Statement *statement,
                           bool moves, bool follows_move) {
  CPrinter *printer = &definition->printer;
  if (statement->callee) {
    emit_call(definition, statement, ++definition->calls, moves);
    return;
  }
  const Expr *target = statement->targets.items[0];
  if (c_is_spelled_out(printer, target->value))
    return;
  // A copy of a variable is just another name for it.
  bool is_alias = is_copy(statement) && !follows_move &&
                  !c_is_spelled_out(printer, statement->value->value);
  if (moves && !is_alias && !is_element(definition, target))
    printer->moved[target->value] = statement->value;
  else
    keep(definition, target, c_expr(printer, statement->value), is_alias);
}

static void emit_loop(Definition *definition, const Loop *loop) {
  Out *out = definition->out;
  const char *index = definition->printer.indices[loop->level] =
      out_identifier(out, loop->index);
  out_code(out, "WARP_DETAIL_UNROLL");
  out_code(out, "for (unsigned %s = 0; %s < %u; %s++) {", index, index,
           loop->count, index);
  out->indent += 2;
  FOR_EACH (statement, loop->block)
    if (statement->loop)
      emit_loop(definition, statement->loop);
    else
      emit_statement(definition, statement, false, false);
  out->indent -= 2;
  out_code(out, "}");
}

// Declares the arrays, and from here on names their elements by index.
static void emit_arrays(Definition *definition, KeptLoops kept) {
  Out *out = definition->out;
  CPrinter *printer = &definition->printer;
  definition->elements = kept.elements;
  FOR_EACH (array, kept.arrays) {
    const char *name = out_identifier(out, (*array)->name);
    out_code(out, "%s %s[%zu];", lower_c_type((*array)->type), name,
             (*array)->size);
    if (!(*array)->is_read)
      out_code(out, "(void)%s;", name);
  }
  for (size_t slot = 0; slot < printer->program->variables.count; slot++) {
    const Element *element = &kept.elements[slot];
    if (!element->array)
      continue;
    const char *name =
        out_string(out, "%s[%zu]", out_identifier(out, element->array->name),
                   element->index);
    if (slot < printer->operand_count)
      out_code(out, "%s = %s;", name, printer->names[slot]);
    printer->names[slot] = name;
    printer->used[slot] = true;
  }
}

void header_define_wrapper(Out *out, const Entry *entry, const Body *body) {
  Definition definition = begin(out, entry, body->program);
  if (body->lane_source)
    definition.printer.lane =
        out_string(out, "warp_%s()", body->lane_source->name);
  // A macro spells out its constants, which a loop would make variables.
  KeptLoops kept;
  if (!definition.is_macro &&
      lower_keep_loops(&out->scratch, body->program, &kept))
    emit_arrays(&definition, kept);
  const bool *moves = find_moves(&definition);
  const Step *steps = definition.unrolled.steps.items;
  for (size_t i = 0; i < definition.unrolled.steps.count; i++) {
    if (!is_in_loop(&definition, &steps[i]))
      emit_statement(&definition, &steps[i].statement, moves[i],
                     i && moves[i - 1]);
    else if (!i || steps[i - 1].loop != steps[i].loop)
      emit_loop(&definition, steps[i].loop);
  }
  end(&definition);
}
