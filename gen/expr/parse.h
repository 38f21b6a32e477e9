// Turns the text of expressions and statements into typed trees.
#ifndef PARSE_H
#define PARSE_H

#include "expr.h"
#include "lexer.h"
#include "map.h"

// The bytes that loops and arrays repeat. Each can cost a node, so the limit is
// far below that on all text. An allowance for each entry keeps any number of
// ordinary ones from reaching it.
enum { REPEATS_ALLOWANCE = 4 << 10, REPEATS_LIMIT = 4 << 20 };
typedef struct {
  size_t allowance; // What is left of the present entry's.
  size_t excess;    // Of all entries.
  bool is_refused;
} Repeats;

// What a text may name. Faults are reported, and give NULL.
typedef struct {
  Arena *arena;
  Arena *scratch; // For what no tree points to.
  Diagnostics *diagnostics;
  const Signature *signature;
  // How many of its fields have values from the start.
  size_t known_fields;
  // For a body: finds the entry that `name` calls, or reports that none does.
  const struct Entry *(*find_callee)(void *data, Span name,
                                     const Signature **signature);
  void *data;
  // If set, `i` names this number, as in an example's value for an array.
  const size_t *element;
  Repeats *repeats;
} Scope;

Expr *parse_expression(const Scope *scope, const Located *text, Type type);
// Statements that assign every result.
Program *parse_program(const Scope *scope, const Located *text);
// Evaluates a typed expression, which must name nothing. NULL gives false.
bool parse_constant(Diagnostics *diagnostics, const Expr *expr,
                    uint64_t *value);
// Whether `text` can be a name in every output. Generated code keeps for itself
// the names that begin or end with an underscore.
bool parse_check_name(Diagnostics *diagnostics, Span span, const char *text);
// Whether expressions give `name` a meaning of their own.
bool parse_is_reserved(const char *name);

// The rest is for the parser of statements.

typedef struct Binder {
  const char *name;
  size_t level;  // The number of binders around the next one inside.
  bool is_fixed; // It is `value` while a loop is unrolled.
  uint64_t value;
  const struct Binder *outer;
} Binder;

typedef struct {
  const Scope *scope;
  Lexer lexer;
  Program *program; // NULL in a bare expression.
  Map assigned;     // The names assigned so far, each to its slot.
  const Binder *binder;
  unsigned nesting, unrolled;
  bool is_too_deep;
} Parser;

// Counts `size` bytes as repeated, and reports it if that is past the limit.
bool parse_repeats(const Scope *scope, Span span, size_t size);
// Parses one expression, and leaves it for `infer_type`.
Expr *parse_untyped(Parser *parser);
// Reads "name," and puts that name in scope, until `binder->outer` is restored.
bool parse_bound_name(Parser *parser, Binder *binder);
// Reads a constant from 1 to EXPR_MAX_COUNT; 0 after a fault.
size_t parse_count(Parser *parser);
// Reads any "{constant}" after a name, and returns the name with that number.
const char *parse_element_name(Parser *parser, Span name);
// Reports a `store` that is used as a value.
bool parse_has_no_store(Diagnostics *diagnostics, const Expr *expr);
// Whether `name(...)` is a cast or a function of the language.
bool parse_is_function(const char *name);

#endif
