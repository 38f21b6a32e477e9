// Splits PTX into tokens.
#ifndef SIM_LEXER_H
#define SIM_LEXER_H

#include "sim_support.h"

typedef enum {
  SIM_TOKEN_END,
  SIM_TOKEN_WORD,      // A name or an opcode, with all of its dotted parts.
  SIM_TOKEN_DIRECTIVE, // One dot and a name.
  SIM_TOKEN_NUMBER,
  SIM_TOKEN_STRING,
  SIM_TOKEN_PUNCTUATION,
} SimTokenKind;

typedef struct {
  SimFailure *failure;
  const char *next, *end;
  // The current token.
  SimTokenKind kind;
  SimText text;
  uint32_t line;
} SimLexer;

void sim_lexer_start(SimLexer *lexer, SimFailure *failure, SimText source);
// Returns the current token, and moves to the next.
SimText sim_lexer_take(SimLexer *lexer);
// Fails with "expected WHAT", and says what is there instead.
_Noreturn void sim_lexer_expected(const SimLexer *lexer, const char *what);
void sim_lexer_expect(SimLexer *lexer, const char *token);
SimText sim_lexer_word(SimLexer *lexer, const char *what);

static inline bool sim_lexer_at(const SimLexer *lexer, const char *token) {
  return sim_text_is(lexer->text, token);
}

static inline bool sim_lexer_accept(SimLexer *lexer, const char *token) {
  if (!sim_lexer_at(lexer, token))
    return false;
  sim_lexer_take(lexer);
  return true;
}

#endif
