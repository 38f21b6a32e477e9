// Splits expressions and bindings into tokens.
#ifndef LEXER_H
#define LEXER_H

#include "diag.h"
#include "text.h"

typedef enum { TOKEN_END, TOKEN_NAME, TOKEN_NUMBER, TOKEN_SYMBOL } TokenKind;

// The current token. To look ahead, advance a copy of the lexer.
typedef struct {
  Diagnostics *diagnostics;
  TokenKind kind;
  Span span;
} Lexer;

Lexer lexer_start(Diagnostics *diagnostics, const Located *in, size_t offset);
void lexer_next(Lexer *lexer);
static inline bool lexer_is(const Lexer *lexer, const char *text) {
  const char *start = lexer->span.in->text + lexer->span.offset;
  return *start == *text && strncmp(start, text, lexer->span.length) == 0 &&
         !text[lexer->span.length];
}
// Moves past the token if it is `text`.
bool lexer_accept(Lexer *lexer, const char *text);
// The same, but an error if it is not.
bool lexer_expect(Lexer *lexer, const char *text);
// Reports that `what` was expected here, and returns false.
bool lexer_wanted(const Lexer *lexer, const char *what);

#endif
