// Turns the text of expressions and statements into typed trees.
#ifndef PARSE_H
#define PARSE_H

#include "expr.h"
#include "lexer.h"
#include "map.h"

// A loop is parsed once, but each iteration has variables of its own, and the
// builders spell out a body's loops. This limits that work. An allowance for
// each entry keeps any number of ordinary ones from reaching the limit.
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
  const Entry *(*find_callee)(void *data, Span name);
  bool (*has_entry)(void *data, const char *name);
  // Finds a function of the specs. Gives NULL for one that has a fault, and
  // sets
  // `*is_unknown` if there is none. If NULL, the text can call none.
  const Function *(*find_function)(void *data, Span name, bool *is_unknown);
  // Adds a note to the error about an unknown function, if it has one to add.
  bool (*hint_function)(void *data, Suggestion *suggestion);
  void *data;
  Repeats *repeats;
} Scope;

Expr *parse_expression(const Scope *scope, const Located *text, Type type);
// One expression for all the elements of an array, with `i` as their index.
// Each of `values` is to be evaluated in the iteration of its own index. With
// `is_tile`, each is 32 elements, one for each lane.
void parse_elements(const Scope *scope, const Located *text, Type type,
                    Expr **values, unsigned count, bool is_tile);
// Parses one expression from where `lexer` stands, and moves past it.
Expr *parse_part(const Scope *scope, Lexer *lexer, Type type);
// Statements that assign every result.
Program *parse_program(const Scope *scope, const Located *text);
// Evaluates a typed expression, which may name only loops' indices. A NULL
// `expr` gives false, and the other pointers may be NULL too.
bool parse_constant(Diagnostics *diagnostics, const Expr *expr,
                    const Iteration *iteration, uint64_t *value);
// Whether `text` can be a name in every output. Generated code keeps for itself
// the names that begin or end with an underscore.
bool parse_check_name(Diagnostics *diagnostics, Span span, const char *text);
// Whether `name(...)` is a cast or a function of the language.
bool parse_is_function(const char *name);
// Whether expressions give `name` a meaning of their own.
bool parse_is_reserved(const char *name);

#endif
