// Turns the text of expressions and statements into typed trees.
#ifndef PARSE_H
#define PARSE_H

#include "expr.h"
#include "lexer.h"
#include "map.h"

// What a text may name. Faults are reported, and give NULL.
typedef struct {
  Arena *arena;
  Diagnostics *diagnostics;
  const Signature *signature;
  // How many of its fields have values from the start.
  size_t known_fields;
  // For a body: finds the entry that `name` calls, or reports that none does.
  const struct Entry *(*find_callee)(void *data, Span name,
                                     const Signature **signature);
  void *data;
} Scope;

Expr *parse_expression(const Scope *scope, const Located *text, Type type);
// Statements that assign every result.
Program *parse_program(const Scope *scope, const Located *text);
// Whether `text` can be a name in every output. Generated code keeps for itself
// the names that begin or end with an underscore.
bool parse_check_name(Diagnostics *diagnostics, Span span, const char *text);
// Whether expressions give `name` a meaning of their own.
bool parse_is_reserved(const char *name);

// The rest is for the parser of statements.

typedef struct Binder {
  const char *name;
  size_t level;
  const struct Binder *outer;
} Binder;

typedef struct {
  const Scope *scope;
  Lexer lexer;
  Program *program; // NULL in a bare expression.
  Map assigned;     // The names assigned so far, each to its slot.
  const Binder *binder;
  unsigned nesting;
} Parser;

// Parses one expression, and leaves it for `infer_type`.
Expr *parse_untyped(Parser *parser);
// Whether `name(...)` is a cast or a function of the language.
bool parse_is_function(const char *name);

#endif
