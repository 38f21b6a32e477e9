// Splits inline PTX, or a spec's template, into instructions.
#ifndef LINT_STATEMENT_H
#define LINT_STATEMENT_H

#include "arena.h"

typedef struct {
  char bracket;  // The '{' of a vector, the '[' of an address, or 0.
  Strings parts; // A vector's elements, the two sides of "d|p", or the whole.
} LintOperand;

typedef struct {
  const char *mnemonic;
  Strings words; // The mnemonic's parts between dots; at least one.
  VECTOR(LintOperand) operands;
} LintStatement;
typedef VECTOR(LintStatement) LintStatements;

// Leaves out comments, directives, labels, guards and the braces of blocks, and
// an operand's blanks and the "!" before it.
LintStatements lint_statement_split(Arena *arena, const char *text);
// Whether `whole` has each word of `part` at least as often, in any order.
bool lint_statement_covers(const LintStatement *whole,
                           const LintStatement *part);
// Whether the mnemonics differ at most in the order of their words.
bool lint_statement_same_words(const LintStatement *a, const LintStatement *b);

#endif
