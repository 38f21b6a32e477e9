// The state of the parser, and the parts of it that its files share.
#ifndef PARSER_H
#define PARSER_H

#include "parse.h"

// An index that is in scope.
typedef struct Binder {
  const char *name;
  unsigned level; // The number of indices around it.
  bool is_loop;
  bool is_tile; // The name stands for `32 * index + lane`.
  const struct Binder *outer;
} Binder;

typedef struct {
  const Scope *scope;
  Lexer lexer;
  Program *program; // NULL in a bare expression.
  Map assigned;     // The names assigned so far, each to its slot.
  Map arrays;       // The Slots of each array that is read at run time.
  const Binder *binder;
  Iteration iteration;
  unsigned nesting, loops, iterations;
  size_t repeated_bytes; // What the loops so far would add if spelled out.
  bool is_too_deep;
  // One tree cannot serve all the iterations of a loop if they differ in their
  // types or their counts, or if a later one has a fault. Then the parser
  // starts again with `unrolls`, and reads each block once for each iteration.
  bool must_unroll, unrolls;
} Parser;

// parse.c: expressions.

// Parses one expression, and leaves it for `infer_type`.
Expr *parse_untyped(Parser *parser);
// Reads "name," and puts that name in scope, until `binder->outer` is restored.
bool parse_bound_name(Parser *parser, Binder *binder);
// Reads a constant from 1 to EXPR_MAX_COUNT; 0 after a fault.
size_t parse_count(Parser *parser);
// Reports a `store` that is used as a value.
bool parse_has_no_store(Diagnostics *diagnostics, const Expr *expr);
// Whether it is a cast to a narrow type, as `f16(...)` and `as_bf16x2(...)`
// are.
bool parse_is_narrow_cast(const char *name);
// Completes `node`. Returns NULL if an argument is, or if it is too deep.
Expr *parse_make(Parser *parser, Expr node);
// Whether the value is unknown until the expression runs.
bool parse_is_dynamic(const Expr *expr);

// names.c: what names stand for.

// A variable as it is written: `name`, or `name{number}`.
typedef struct {
  Span span;
  const char *text; // With the number, as it is in the present iteration.
  Expr *number;     // NULL unless it differs between iterations.
} Name;

// Sets the name's text from a constant `number`, which may be NULL.
bool names_complete(Parser *parser, Name *name, Expr *number);
// A read of a variable, an index or a word of the language.
Expr *names_read(Parser *parser, Name name);
// A read of `array{index}`, whose index is known only at run time.
Expr *names_read_element(Parser *parser, Span array, Expr *index);
// Gives a name its one value, whose type is TYPE_NONE after a fault.
Expr *names_assign(Parser *parser, Name name, Type type, const Field *pointer);
// Whether the name has a value by now.
bool names_have(const Parser *parser, const char *name);
// Records whether the variable that an assignment sets is a constant.
void names_note_constant(Parser *parser, const Statement *assignment);
// Finds the variables of a tree that was parsed for an earlier iteration. Each
// returns false, and sets `must_unroll`, if the tree does not fit this one. The
// second is a StatementVisitor of a Parser.
bool names_repeat_expression(Parser *parser, const Expr *expr);
bool names_repeat_statement(void *parser, const Statement *statement);
// Counts towards REPEATS_LIMIT, and reports it if that is passed.
bool names_spend(const Scope *scope, Span span, size_t amount);

#endif
