// Expressions, by precedence climbing. Names are resolved on the way.
#include "parse.h"

#include "eval.h"
#include "infer.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

static Op find_op(const char *spelling, Form form) {
  Op op = OP_LITERAL;
  while (op != OP_COUNT && !(op_table[op].form == form &&
                             text_equal(op_table[op].spelling, spelling)))
    op++;
  return op;
}

// The current token as one of the operators from `first` to `last`.
static Op token_op(const Lexer *lexer, Op first, Op last) {
  for (Op op = first; lexer->kind == TOKEN_SYMBOL && op <= last; op++)
    if (lexer_is(lexer, op_table[op].spelling))
      return op;
  return OP_COUNT;
}

static Type bit_cast_type(const char *name) {
  return text_starts(name, "as_") ? type_find(name + 3) : TYPE_NONE;
}

bool parse_is_reserved(const char *name) {
  for (Op op = OP_FIRST_WORD; op <= OP_LAST_WORD; op++)
    if (text_equal(op_table[op].spelling, name))
      return true;
  return text_equal(name, "true") || text_equal(name, "false");
}

bool parse_check_name(Diagnostics *diagnostics, Span span, const char *text) {
  size_t length = text_word_length(text);
  if (!isalpha((unsigned char)*text) || text[length] || strstr(text, "__") ||
      text[length - 1] == '_') {
    diag_error(diagnostics, span, "'%s' is not a name", text);
    diag_note(diagnostics,
              strchr(text, '<')
                  ? "<axis> is replaced only for an axis in 'variants'"
                  : "a name starts with a letter, and is letters and digits "
                    "joined by single underscores");
    return false;
  }
  return length <= MAX_NAME ||
         diag_error(diagnostics, span,
                    "this name is longer than the limit of %d characters",
                    MAX_NAME);
}

bool parse_is_function(const char *name) {
  return type_find(name) != TYPE_NONE || bit_cast_type(name) != TYPE_NONE ||
         find_op(name, FORM_FUNCTION) != OP_COUNT ||
         find_op(name, FORM_BINDER) != OP_COUNT;
}

static bool names_something(const Expr *expr) {
  return expr->op == OP_VARIABLE || expr->op == OP_BOUND ||
         expr->op == OP_ELEMENT || op_table[expr->op].form == FORM_WORD ||
         expr_crosses_lanes(expr);
}

bool parse_constant(Diagnostics *diagnostics, const Expr *expr,
                    uint64_t *value) {
  if (!expr)
    return false;
  *value = expr->value;
  if (expr->op == OP_LITERAL)
    return true;
  if (expr_find(expr, names_something))
    return diag_error(diagnostics, expr->span, "expected a constant here");
  Evaluation evaluation = {.members = 1};
  Lanes lanes = {0};
  if (!eval_lanes(&evaluation, expr, &lanes))
    return diag_error(diagnostics, evaluation.fault.span, "%s",
                      evaluation.fault.text);
  *value = lanes.bits[0];
  return true;
}

bool parse_repeats(const Scope *scope, Span span, size_t size) {
  Repeats *repeats = scope->repeats;
  size_t allowed = size < repeats->allowance ? size : repeats->allowance;
  repeats->allowance -= allowed;
  repeats->excess += size - allowed;
  if (repeats->excess <= REPEATS_LIMIT || getenv("WARPGEN_NO_REPEAT_LIMIT"))
    return true;
  repeats->is_refused = true;
  diag_error(scope->diagnostics, span,
             "with this, the text that loops and arrays repeat is past "
             "the limit of %d MiB",
             REPEATS_LIMIT >> 20);
  diag_note(scope->diagnostics,
            "set WARPGEN_NO_REPEAT_LIMIT=1 to spend the memory that it takes");
  return false;
}

static Expr *too_deep(Parser *parser, Span span) {
  parser->is_too_deep = true;
  diag_error(parser->scope->diagnostics, span,
             "this expression is deeper than the limit of %d", EXPR_MAX_DEPTH);
  diag_note(parser->scope->diagnostics,
            "a chain of operators counts as depth; name a part of it");
  return NULL;
}

// Completes `node`. Returns NULL if an argument is, or if it is too deep.
static Expr *make(Parser *parser, Expr node) {
  for (unsigned i = 0; i < expr_arity(&node); i++) {
    if (!node.args[i])
      return NULL;
    if (node.args[i]->depth > node.depth)
      node.depth = node.args[i]->depth;
  }
  if (++node.depth > EXPR_MAX_DEPTH)
    return too_deep(parser, node.span);
  infer_mark_untyped(&node);
  Expr *expr = NEW(parser->scope->arena, Expr, 1);
  *expr = node;
  return expr;
}

static Expr *unknown_name(Parser *parser, const char *name, Span span) {
  const Scope *scope = parser->scope;
  const Field *field = NULL;
  if (signature_find_all(scope->signature, name, &field) &&
      !text_equal(field->name, name)) {
    diag_error(scope->diagnostics, span,
               "'%s' is an array; write '%s{0}' for an element", name, name);
    return NULL;
  }
  if (field) {
    diag_error(scope->diagnostics, span, "'%s' has no value yet", name);
    return NULL;
  }
  diag_error(scope->diagnostics, span, "unknown name '%s'", name);
  if (scope->diagnostics->hiding)
    return NULL;
  Suggestion suggestion = {.word = name};
  for (size_t i = 0; i < scope->known_fields; i++)
    diag_offer(&suggestion, scope->signature->fields[i].name);
  if (parser->program)
    FOR_EACH (variable, parser->program->variables)
      diag_offer(&suggestion, variable->name);
  for (Op op = OP_FIRST_WORD; op <= OP_LAST_WORD; op++)
    diag_offer(&suggestion, op_table[op].spelling);
  diag_offer(&suggestion, "true");
  diag_offer(&suggestion, "false");
  diag_suggest(scope->diagnostics, &suggestion);
  return NULL;
}

static Expr *parse_name(Parser *parser, const char *name, Span span) {
  const Signature *signature = parser->scope->signature;
  for (const Binder *binder = parser->binder; binder; binder = binder->outer)
    if (text_equal(binder->name, name))
      return make(
          parser,
          (Expr){.op = binder->is_fixed ? OP_LITERAL : OP_BOUND,
                 .type = TYPE_U32,
                 .span = span,
                 .value = binder->is_fixed ? binder->value : binder->level - 1,
                 .is_round = binder->is_fixed && !binder->outer});

  Expr node = {.op = OP_VARIABLE, .span = span};
  const Field *field = signature_find(signature, name);
  const size_t *slot = map_get(&parser->assigned, name);
  if (slot) {
    node.value = *slot;
    node.type = parser->program->variables.items[*slot].type;
  } else if (field &&
             signature_slot(signature, field) < parser->scope->known_fields) {
    node.value = signature_slot(signature, field);
    node.type = field->type;
  } else if (!parse_is_reserved(name)) {
    return unknown_name(parser, name, span);
  } else if (find_op(name, FORM_WORD) != OP_COUNT) {
    node.op = find_op(name, FORM_WORD);
  } else {
    node = (Expr){.op = OP_LITERAL,
                  .type = TYPE_PRED,
                  .span = span,
                  .value = text_equal(name, "true")};
  }
  // A name whose own statement was at fault has been reported there.
  return node.type == TYPE_NONE ? NULL : make(parser, node);
}

static Expr *unknown_function(Parser *parser, const char *name, Span span) {
  Diagnostics *diagnostics = parser->scope->diagnostics;
  diag_error(diagnostics, span, "unknown function '%s'", name);
  Suggestion suggestion = {.word = name};
  for (Op op = OP_LITERAL; op != OP_COUNT; op++)
    if (op_table[op].form == FORM_FUNCTION || op_table[op].form == FORM_BINDER)
      diag_offer(&suggestion, op_table[op].spelling);
  for (const char *const *type = type_names; *type; type++)
    diag_offer(&suggestion, *type);
  if (!diag_suggest(diagnostics, &suggestion))
    diag_note(diagnostics,
              "an entry can be called only in a body, as a whole statement");
  return NULL;
}

bool parse_bound_name(Parser *parser, Binder *binder) {
  Lexer *lexer = &parser->lexer;
  binder->name = span_text(parser->scope->scratch, lexer->span);
  binder->level =
      (parser->binder ? parser->binder->level : 0) + !binder->is_fixed;
  binder->outer = parser->binder;
  if (lexer->kind != TOKEN_NAME || parse_is_reserved(binder->name))
    return lexer_wanted(lexer, "a new name for the index, such as 'j'");
  lexer_next(lexer);
  return lexer_expect(lexer, ",");
}

static bool parse_number(Parser *parser, Expr *expr, uint64_t *number) {
  Diagnostics *diagnostics = parser->scope->diagnostics;
  return expr && infer_type(diagnostics, expr, TYPE_U32) &&
         parse_constant(diagnostics, expr, number);
}

size_t parse_count(Parser *parser) {
  Span span = parser->lexer.span;
  uint64_t count = 0;
  if (!parse_number(parser, parse_untyped(parser), &count))
    return 0;
  if (count && count <= EXPR_MAX_COUNT)
    return count;
  return diag_error(parser->scope->diagnostics, span,
                    "a count is from 1 to the limit of %d", EXPR_MAX_COUNT);
}

static Expr *parse_binder(Parser *parser, Expr node) {
  Lexer *lexer = &parser->lexer;
  Binder binder = {0};
  if (!parse_bound_name(parser, &binder))
    return NULL;
  node.count = (uint16_t)(node.op == OP_SUM ? parse_count(parser) : WARP_LANES);
  if (!node.count || (node.op == OP_SUM && !lexer_expect(lexer, ",")))
    return NULL;
  parser->binder = &binder;
  node.value = binder.level - 1;
  node.args[0] = parse_untyped(parser);
  parser->binder = binder.outer;
  return node.args[0] && lexer_expect(lexer, ")") ? make(parser, node) : NULL;
}

static const char *element_name(Parser *parser, Span array, uint64_t index) {
  return arena_format(parser->scope->arena, "%.*s%" PRIu64, (int)array.length,
                      array.in->text + array.offset, index);
}

const char *parse_element_name(Parser *parser, Span name) {
  uint64_t index = 0;
  if (!lexer_accept(&parser->lexer, "{"))
    return span_text(parser->scope->arena, name);
  return parse_number(parser, parse_untyped(parser), &index) &&
                 lexer_expect(&parser->lexer, "}")
             ? element_name(parser, name, index)
             : NULL;
}

static bool has_value(const Parser *parser, const char *name) {
  const Field *field = signature_find(parser->scope->signature, name);
  return map_get(&parser->assigned, name) ||
         (field && signature_slot(parser->scope->signature, field) <
                       parser->scope->known_fields);
}

// Parses what follows `array{`. A constant index is just a part of the name.
static Expr *parse_element(Parser *parser, Span array) {
  Expr *index = parse_untyped(parser);
  uint64_t number = 0;
  if (!index || !lexer_expect(&parser->lexer, "}"))
    return NULL;
  if (!expr_find(index, names_something))
    return parse_number(parser, index, &number)
               ? parse_name(parser, element_name(parser, array, number), array)
               : NULL;

  Expr node = {.op = OP_ELEMENT, .span = array, .args = {index}};
  VECTOR(size_t) slots = {0};
  for (const char *name = element_name(parser, array, 0);
       !slots.count ||
       (slots.count < EXPR_MAX_COUNT && has_value(parser, name));
       name = element_name(parser, array, slots.count)) {
    const Expr *element = parse_name(parser, name, array);
    if (!element || (slots.count && element->type != node.type &&
                     !diag_error(parser->scope->diagnostics, array,
                                 "the elements of this array differ in type")))
      return NULL;
    if (!parse_repeats(parser->scope, array, strlen(name)))
      return NULL;
    node.type = element->type;
    PUSH(parser->scope->arena, slots, element->value);
  }
  node.elements = slots.items;
  node.count = (uint16_t)slots.count;
  return make(parser, node);
}

// Parses what follows `name(`.
static Expr *parse_function(Parser *parser, const char *name, Span span) {
  Expr node = {.op = find_op(name, FORM_BINDER), .span = span};
  if (node.op != OP_COUNT)
    return parse_binder(parser, node);
  bool is_cast = type_find(name) != TYPE_NONE;
  node.type = is_cast ? type_find(name) : bit_cast_type(name);
  node.op = is_cast                  ? OP_CAST
            : node.type != TYPE_NONE ? OP_BIT_CAST
                                     : find_op(name, FORM_FUNCTION);
  if (node.op == OP_COUNT)
    return unknown_function(parser, name, span);
  node.count = (uint16_t)parser->scope->signature->memory_words;
  for (unsigned i = 0; i < expr_arity(&node); i++) {
    node.args[i] = parse_untyped(parser);
    if (!node.args[i] ||
        !lexer_expect(&parser->lexer, i + 1 < expr_arity(&node) ? "," : ")"))
      return NULL;
  }
  return make(parser, node);
}

static Expr *parse_primary(Parser *parser) {
  Lexer *lexer = &parser->lexer;
  Lexer token = *lexer;
  if (lexer_accept(lexer, "(")) {
    Expr *inner = parse_untyped(parser);
    return inner && lexer_expect(lexer, ")") ? inner : NULL;
  }
  if (token.kind != TOKEN_NUMBER && token.kind != TOKEN_NAME) {
    lexer_wanted(lexer, "a value");
    return NULL;
  }
  lexer_next(lexer);
  if (token.kind == TOKEN_NUMBER)
    return make(
        parser,
        (Expr){.op = OP_LITERAL, .type = TYPE_NONE, .span = token.span});
  if (lexer_accept(lexer, "{"))
    return parse_element(parser, token.span);
  const char *name = span_text(parser->scope->scratch, token.span);
  return lexer_accept(lexer, "(") ? parse_function(parser, name, token.span)
                                  : parse_name(parser, name, token.span);
}

// Calls `parse`, unless that would nest too deeply.
static Expr *descend(Parser *parser, Expr *(*parse)(Parser *)) {
  if (parser->nesting == EXPR_MAX_DEPTH)
    return too_deep(parser, parser->lexer.span);
  parser->nesting++;
  Expr *expr = parse(parser);
  parser->nesting--;
  return expr;
}

static Expr *parse_unary(Parser *parser) {
  Lexer *lexer = &parser->lexer;
  Span span = lexer->span;
  if (lexer_accept(lexer, "+"))
    return descend(parser, parse_unary);
  Op op = token_op(lexer, OP_FIRST_PREFIX, OP_LAST_PREFIX);
  if (op != OP_COUNT) {
    lexer_next(lexer);
    return make(
        parser,
        (Expr){.op = op, .span = span, .args = {descend(parser, parse_unary)}});
  }
  Expr *expr = parse_primary(parser);
  while (expr && lexer_is(lexer, "[")) {
    span = lexer->span;
    lexer_next(lexer);
    Expr *index = parse_untyped(parser);
    if (!index || !lexer_expect(lexer, "]"))
      return NULL;
    expr = make(parser,
                (Expr){.op = OP_INDEX, .span = span, .args = {expr, index}});
  }
  return expr;
}

static Expr *parse_infix(Parser *parser, unsigned above) {
  Expr *left = parse_unary(parser);
  while (left) {
    Op op = token_op(&parser->lexer, OP_FIRST_INFIX, OP_LAST_INFIX);
    if (op == OP_COUNT || op_table[op].precedence <= above)
      break;
    Span span = parser->lexer.span;
    lexer_next(&parser->lexer);
    Expr *right = parse_infix(parser, op_table[op].precedence);
    left = make(parser, (Expr){.op = op, .span = span, .args = {left, right}});
  }
  return left;
}

static Expr *parse_conditional(Parser *parser) {
  Expr *condition = parse_infix(parser, 0);
  Span span = parser->lexer.span;
  if (!condition || !lexer_accept(&parser->lexer, "?"))
    return condition;
  Expr *chosen = parse_untyped(parser);
  if (!chosen || !lexer_expect(&parser->lexer, ":"))
    return NULL;
  return make(parser,
              (Expr){.op = OP_SELECT,
                     .span = span,
                     .args = {condition, chosen, parse_untyped(parser)}});
}

Expr *parse_untyped(Parser *parser) {
  return descend(parser, parse_conditional);
}

bool parse_has_no_store(Diagnostics *diagnostics, const Expr *expr) {
  const Expr *store = expr_find(expr, expr_is_store);
  return !store ||
         diag_error(diagnostics, store->span,
                    "'store' gives no value; it is a whole statement");
}

Expr *parse_expression(const Scope *scope, const Located *text, Type type) {
  Parser parser = {.scope = scope,
                   .lexer = lexer_start(scope->diagnostics, text, 0)};
  Binder element = {.name = "i",
                    .is_fixed = true,
                    .value = scope->element ? *scope->element : 0};
  parser.binder = scope->element ? &element : NULL;
  if (element.value && !parse_repeats(scope, span_of(text), strlen(text->text)))
    return NULL;
  Expr *expr = parse_untyped(&parser);
  if (!expr)
    return NULL;
  lexer_accept(&parser.lexer, ";");
  bool ended = parser.lexer.kind == TOKEN_END ||
               lexer_wanted(&parser.lexer, "an operator or the end");
  return ended && parse_has_no_store(scope->diagnostics, expr) &&
                 infer_type(scope->diagnostics, expr, type)
             ? expr
             : NULL;
}
