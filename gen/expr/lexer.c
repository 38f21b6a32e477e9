#include "lexer.h"

#include <ctype.h>

static const char *token_start(const Lexer *lexer) {
  return lexer->span.in->text + lexer->span.offset;
}

static const char *skip_blanks(const char *at) {
  for (;;) {
    while (isspace((unsigned char)*at))
      at++;
    if (*at != '#' && !(*at == '/' && at[1] == '/'))
      return at;
    at += strcspn(at, "\n");
  }
}

static size_t number_length(const char *start) {
  const char *exponent = tolower((unsigned char)start[1]) == 'x' ? "pP" : "eE";
  size_t length = 1;
  while (isalnum((unsigned char)start[length]) || start[length] == '.' ||
         start[length] == '_' ||
         ((start[length] == '-' || start[length] == '+') &&
          strchr(exponent, start[length - 1])))
    length++;
  return length;
}

static size_t symbol_length(const char *start) {
  static const char *const pairs[] = {
      "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "->"};
  for (size_t i = 0; i < COUNT_OF(pairs); i++)
    if (start[0] == pairs[i][0] && start[1] == pairs[i][1])
      return 2;
  size_t length = 1;
  while (((unsigned char)start[length] & 0xc0) == 0x80)
    length++;
  return length;
}

void lexer_next(Lexer *lexer) {
  const char *previous_end = token_start(lexer) + lexer->span.length;
  const char *start = skip_blanks(previous_end);
  size_t length = 0;
  if (!*start) {
    lexer->kind = TOKEN_END;
    start = previous_end;
  } else if (isdigit((unsigned char)*start)) {
    lexer->kind = TOKEN_NUMBER;
    length = number_length(start);
  } else {
    length = text_word_length(start);
    lexer->kind = length ? TOKEN_NAME : TOKEN_SYMBOL;
    length = length ? length : symbol_length(start);
  }
  lexer->span = span_part(lexer->span.in, start, length);
}

Lexer lexer_start(Diagnostics *diagnostics, const Located *in, size_t offset) {
  Lexer lexer = {diagnostics, TOKEN_END, {in, (uint32_t)offset, 0}};
  lexer_next(&lexer);
  return lexer;
}

bool lexer_accept(Lexer *lexer, const char *text) {
  bool found = lexer_is(lexer, text);
  if (found)
    lexer_next(lexer);
  return found;
}

static bool wanted(const Lexer *lexer, const char *quote, const char *what) {
  if (lexer->kind == TOKEN_END)
    return diag_error(lexer->diagnostics, lexer->span,
                      "expected %s%s%s at the end", quote, what, quote);
  diag_error(lexer->diagnostics, lexer->span, "expected %s%s%s, not '%.*s'",
             quote, what, quote, (int)lexer->span.length, token_start(lexer));
  if ((unsigned char)*token_start(lexer) > 127)
    diag_note(lexer->diagnostics, "that character is not ASCII");
  return false;
}

bool lexer_wanted(const Lexer *lexer, const char *what) {
  return wanted(lexer, "", what);
}

bool lexer_expect(Lexer *lexer, const char *text) {
  return lexer_accept(lexer, text) || wanted(lexer, "'", text);
}
