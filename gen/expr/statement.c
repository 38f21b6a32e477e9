// Statements: assignments, and in a body, calls of other entries.
#include "infer.h"
#include "parse.h"

enum { MAX_UNROLLED = 4096 };

typedef struct {
  const char *text;
  Span span;
} Name;
typedef VECTOR(Name) Names;

// Gives `name` its one value, whose type is TYPE_NONE after a fault.
static void assign(Parser *parser, Statement *statement, Name target,
                   Type type) {
  const Scope *scope = parser->scope;
  Program *program = parser->program;
  const char *text = target.text;
  Span name = target.span;
  const Field *field = signature_find(scope->signature, text);
  size_t *slot = NEW(scope->scratch, size_t, 1);
  *slot = field ? signature_slot(scope->signature, field)
                : program->variables.count;
  bool discarded = text_equal(text, "_");

  if (parse_is_reserved(text) || (field && *slot < scope->known_fields)) {
    diag_error(scope->diagnostics, name, "cannot assign to '%s', which is %s",
               text, field ? "an operand" : "a word of the language");
  } else if (!discarded &&
             map_add(scope->scratch, &parser->assigned, text, slot)) {
    diag_error(scope->diagnostics, name,
               "'%s' is assigned twice; a name has one value", text);
  } else if (!field) {
    if (scope->find_callee && !discarded)
      parse_check_name(scope->diagnostics, name, text);
    PUSH(scope->arena, program->variables,
         (Variable){.name = text, .type = type});
  } else if (type != TYPE_NONE && type != field->type) {
    diag_error(scope->diagnostics, name, "'%s' is %s, but is given %s", text,
               type_names[field->type], type_names[type]);
  }
  PUSH(scope->arena, statement->targets, *slot);
}

static bool parse_targets(Parser *parser, bool listed, Names *names) {
  Lexer *lexer = &parser->lexer;
  do {
    if (lexer->kind != TOKEN_NAME)
      return lexer_wanted(lexer, "a name to assign");
    Name name = {.span = lexer->span};
    lexer_next(lexer);
    name.text = parse_element_name(parser, name.span);
    if (!name.text)
      return false;
    PUSH(parser->scope->scratch, *names, name);
  } while (listed && lexer_accept(lexer, ","));
  return (!listed || lexer_expect(lexer, ")")) && lexer_expect(lexer, "=");
}

static bool check_argument(Parser *parser, Expr *argument,
                           const Field *operand) {
  const Scope *scope = parser->scope;
  if (!infer_type(scope->diagnostics, argument, operand->type))
    return false;
  if (!operand->immediate ||
      expr_constant_size(argument, parser->program, scope->signature))
    return true;
  diag_error(scope->diagnostics, argument->span,
             "'%s' is an immediate, but this is not a constant", operand->name);
  diag_note(scope->diagnostics,
            "a constant is made of at most %d literals, immediates, operators "
            "and casts",
            EXPR_MAX_CONSTANT);
  return false;
}

// Returns the callee's signature, or NULL after a fault.
static const Signature *parse_call(Parser *parser, Statement *statement,
                                   size_t target_count) {
  const Scope *scope = parser->scope;
  Lexer *lexer = &parser->lexer;
  const Signature *callee = NULL;
  statement->span = lexer->span;
  if (lexer->kind != TOKEN_NAME) {
    lexer_wanted(lexer, "the name of an entry");
    return NULL;
  }
  statement->callee = scope->find_callee(scope->data, lexer->span, &callee);
  lexer_next(lexer);
  if (!statement->callee || !lexer_expect(lexer, "("))
    return NULL;
  while (!lexer_accept(lexer, ")")) {
    Expr *argument = !statement->arguments.count || lexer_expect(lexer, ",")
                         ? parse_untyped(parser)
                         : NULL;
    if (!argument)
      return NULL;
    PUSH(scope->arena, statement->arguments, argument);
  }

  size_t given = statement->arguments.count,
         results = signature_result_count(callee);
  if (given != callee->operand_count ||
      (target_count && target_count != results)) {
    diag_error(
        scope->diagnostics, statement->span,
        "'%s' takes %zu operand%s and gives %zu result%s, not %zu and %zu",
        span_text(scope->arena, statement->span), callee->operand_count,
        text_plural(callee->operand_count), results, text_plural(results),
        given, target_count);
    return NULL;
  }
  bool typed = true;
  for (size_t i = 0; i < given; i++)
    typed &= check_argument(parser, statement->arguments.items[i],
                            &callee->fields[i]);
  return typed ? callee : NULL;
}

// Whether the current token is a name and `(` follows.
static bool at_call(const Parser *parser) {
  Lexer ahead = parser->lexer;
  lexer_next(&ahead);
  return parser->lexer.kind == TOKEN_NAME && lexer_is(&ahead, "(");
}

static bool finish_call(Parser *parser, Statement *statement, Names names) {
  const Signature *callee = parse_call(parser, statement, names.count);
  for (size_t i = 0; i < names.count; i++)
    assign(parser, statement, names.items[i],
           callee ? callee->fields[callee->operand_count + i].type : TYPE_NONE);
  return callee;
}

static bool finish_assignment(Parser *parser, Statement *statement, Name name) {
  const Scope *scope = parser->scope;
  const Field *result = signature_find(scope->signature, name.text);
  if (text_equal(name.text, "_"))
    return diag_error(scope->diagnostics, name.span,
                      "only a result of a call can be dropped with '_'");
  Expr *value = statement->value = parse_untyped(parser);
  bool typed =
      value && parse_has_no_store(scope->diagnostics, value) &&
      infer_type(scope->diagnostics, value, result ? result->type : TYPE_NONE);
  size_t errors = scope->diagnostics->errors;
  assign(parser, statement, name, typed ? value->type : TYPE_NONE);
  if (typed && errors == scope->diagnostics->errors) {
    Variable *variable =
        &parser->program->variables.items[statement->targets.items[0]];
    variable->constant_size =
        expr_constant_size(value, parser->program, scope->signature);
    variable->constant = variable->constant_size ? value : NULL;
  }
  return typed;
}

static bool parse_store(Parser *parser, Statement *statement) {
  Diagnostics *diagnostics = parser->scope->diagnostics;
  Expr *store = statement->value = parse_untyped(parser);
  if (!store ||
      (store->op != OP_STORE &&
       !diag_error(diagnostics, store->span, "expected ';' before this")))
    return false;
  assign(parser, statement, (Name){"_", store->span}, TYPE_U32);
  for (unsigned i = 0; i < expr_arity(store); i++)
    if (!parse_has_no_store(diagnostics, store->args[i]))
      return false;
  return infer_type(diagnostics, store, TYPE_NONE);
}

static bool parse_simple(Parser *parser, Statement *statement) {
  Lexer *lexer = &parser->lexer;
  bool in_body = parser->scope->find_callee;
  Names names = {0};
  statement->span = lexer->span;
  if (!in_body && lexer_is(lexer, "store") && at_call(parser))
    return parse_store(parser, statement);
  if (in_body && at_call(parser))
    return finish_call(parser, statement, names);
  bool listed = in_body && lexer_accept(lexer, "(");
  if (!parse_targets(parser, listed, &names) || !names.count)
    return false;
  if (listed ||
      (in_body && at_call(parser) &&
       !parse_is_function(span_text(parser->scope->scratch, lexer->span))))
    return finish_call(parser, statement, names);
  return finish_assignment(parser, statement, names.items[0]);
}

static bool parse_statement(Parser *parser);

static bool parse_block(Parser *parser) {
  if (!lexer_accept(&parser->lexer, "{"))
    return parse_statement(parser);
  while (!lexer_accept(&parser->lexer, "}"))
    if (!parse_statement(parser))
      return false;
  return true;
}

// `for (i, count) block` stands for a copy of the block for each `i`.
static bool parse_loop(Parser *parser) {
  Lexer *lexer = &parser->lexer;
  Diagnostics *diagnostics = parser->scope->diagnostics;
  Span span = lexer->span;
  Binder binder = {.is_fixed = true};
  lexer_next(lexer);
  size_t count = lexer_expect(lexer, "(") && parse_bound_name(parser, &binder)
                     ? parse_count(parser)
                     : 0;
  bool parsed = count && lexer_expect(lexer, ")");
  Lexer block = *lexer;
  Program *program = parser->program;
  size_t first = program->statements.count;
  parser->binder = &binder;
  parser->nesting++;
  for (; parsed && binder.value < count; binder.value++) {
    *lexer = block;
    parsed = (++parser->unrolled <= MAX_UNROLLED ||
              diag_error(diagnostics, span,
                         "the loops are past the limit of %d rounds",
                         MAX_UNROLLED)) &&
             parse_block(parser);
    // The first round tells the size of the others, before they cost anything.
    size_t size = lexer->span.offset - block.span.offset;
    if (parsed && !binder.value)
      parsed = parse_repeats(parser->scope, span, (count - 1) * size);
  }
  parser->nesting--;
  parser->binder = binder.outer;
  if (!binder.outer)
    PUSH(parser->scope->arena, program->loops,
         (Loop){first, program->statements.count, count});
  return parsed;
}

static bool parse_statement(Parser *parser) {
  Lexer *lexer = &parser->lexer;
  if (lexer_is(lexer, "for") && at_call(parser))
    return parse_loop(parser);
  Statement statement = {0};
  if (!parse_simple(parser, &statement) ||
      (lexer->kind != TOKEN_END && !lexer_expect(lexer, ";")))
    return false;
  PUSH(parser->scope->arena, parser->program->statements, statement);
  return true;
}

Program *parse_program(const Scope *scope, const Located *text) {
  const Signature *signature = scope->signature;
  Program *program = NEW(scope->arena, Program, 1);
  RESERVE(scope->arena, program->variables, signature_row_count(signature));
  for (size_t i = 0; i < signature_row_count(signature); i++)
    PUSH(scope->arena, program->variables,
         (Variable){.name = signature->fields[i].name,
                    .type = signature->fields[i].type});

  Parser parser = {.scope = scope,
                   .lexer = lexer_start(scope->diagnostics, text, 0),
                   .program = program};
  Lexer *lexer = &parser.lexer;
  size_t errors = scope->diagnostics->errors;
  bool whole = true;
  while (lexer->kind != TOKEN_END) {
    bool is_loop = lexer_is(lexer, "for");
    if (parse_statement(&parser))
      continue;
    // What follows a broken loop would only repeat its fault, and what follows
    // a limit may be long.
    if (is_loop || parser.is_too_deep || scope->repeats->is_refused)
      return NULL;
    whole = false;
    while (lexer->kind != TOKEN_END && !lexer_accept(lexer, ";"))
      lexer_next(lexer);
  }
  FOR_RESULTS (result, *signature)
    if (whole && !map_get(&parser.assigned, result->name))
      diag_error(scope->diagnostics, span_of(text),
                 "the result '%s' is never assigned", result->name);
  return whole && errors == scope->diagnostics->errors ? program : NULL;
}
