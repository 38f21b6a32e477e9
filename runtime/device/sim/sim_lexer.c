#include "sim_lexer.h"

static char peek(const SimLexer *lexer, size_t ahead) {
  if (ahead < (size_t)(lexer->end - lexer->next))
    return lexer->next[ahead];
  return '\0';
}

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

static bool is_name_part(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_digit(c) ||
         c == '_' || c == '$';
}

static void skip_block_comment(SimLexer *lexer) {
  uint32_t start = lexer->line;
  for (lexer->next += 2; peek(lexer, 0) != '*' || peek(lexer, 1) != '/';
       lexer->next++) {
    if (lexer->next == lexer->end)
      sim_fail(lexer->failure, start, "this comment never ends");
    lexer->line += *lexer->next == '\n';
  }
  lexer->next += 2;
}

static void skip_space(SimLexer *lexer) {
  for (;;) {
    char c = peek(lexer, 0);
    if (c == ' ' || (c >= '\t' && c <= '\r')) {
      lexer->line += c == '\n';
      lexer->next++;
    } else if (c == '/' && peek(lexer, 1) == '/') {
      while (lexer->next < lexer->end && *lexer->next != '\n')
        lexer->next++;
    } else if (c == '/' && peek(lexer, 1) == '*') {
      skip_block_comment(lexer);
    } else {
      return;
    }
  }
}

static void scan_name(SimLexer *lexer, bool with_dots) {
  for (lexer->next++;; lexer->next++) {
    char c = peek(lexer, 0);
    if (c == ':' && peek(lexer, 1) == ':')
      lexer->next++;
    else if (!is_name_part(c) &&
             !(with_dots && c == '.' && is_name_part(peek(lexer, 1))))
      return;
  }
}

static void scan_number(SimLexer *lexer) {
  bool is_decimal = true;
  for (char c; is_name_part(c = peek(lexer, 0)) || c == '.'; lexer->next++) {
    char next = peek(lexer, 1);
    if (is_decimal && (c == 'e' || c == 'E') && (next == '+' || next == '-'))
      lexer->next++;
    is_decimal &= is_digit(c) || c == '.';
  }
}

static void scan_string(SimLexer *lexer) {
  for (lexer->next++; peek(lexer, 0) != '"'; lexer->next++) {
    if (peek(lexer, 0) == '\\')
      lexer->next++;
    if (peek(lexer, 0) == '\0' || peek(lexer, 0) == '\n')
      sim_fail(lexer->failure, lexer->line, "this string never ends");
  }
  lexer->next++;
}

static SimTokenKind scan(SimLexer *lexer) {
  // NVRTC counts a final NUL as part of its output.
  char c = peek(lexer, 0);
  if (c == '\0' && lexer->end - lexer->next <= 1)
    return SIM_TOKEN_END;
  char next = peek(lexer, 1);
  if (is_digit(c) || (c == '.' && is_digit(next))) {
    scan_number(lexer);
    return SIM_TOKEN_NUMBER;
  }
  if (is_name_part(c) || ((c == '%' || c == '.') && is_name_part(next))) {
    scan_name(lexer, c != '.');
    return c == '.' ? SIM_TOKEN_DIRECTIVE : SIM_TOKEN_WORD;
  }
  if (c == '"') {
    scan_string(lexer);
    return SIM_TOKEN_STRING;
  }
  if (c <= ' ' || c > '~')
    sim_fail(
        lexer->failure, lexer->line,
        "unexpected byte 0x%02x; PTX is ASCII text, with no byte order mark",
        (unsigned char)c);
  lexer->next += (c == '<' || c == '>') && next == c ? 2 : 1;
  return SIM_TOKEN_PUNCTUATION;
}

SimText sim_lexer_take(SimLexer *lexer) {
  SimText taken = lexer->text;
  uint32_t line = lexer->line;
  skip_space(lexer);
  const char *start = lexer->next;
  lexer->kind = scan(lexer);
  lexer->text = (SimText){start, (size_t)(lexer->next - start)};
  if (lexer->kind == SIM_TOKEN_END)
    lexer->line = line;
  return taken;
}

void sim_lexer_start(SimLexer *lexer, SimFailure *failure, SimText source) {
  *lexer = (SimLexer){.failure = failure,
                      .next = source.start,
                      .end = source.start + source.size,
                      .line = 1};
  sim_lexer_take(lexer);
}

void sim_lexer_expected(const SimLexer *lexer, const char *what) {
  if (lexer->kind == SIM_TOKEN_END)
    sim_fail(lexer->failure, lexer->line, "expected %s, but the PTX ends",
             what);
  sim_fail(lexer->failure, lexer->line, "expected %s, not '%s'", what,
           sim_excerpt(&lexer->failure->arena, lexer->text));
}

void sim_lexer_expect(SimLexer *lexer, const char *token) {
  if (!sim_lexer_accept(lexer, token))
    sim_lexer_expected(lexer,
                       sim_format(&lexer->failure->arena, "'%s'", token));
}

SimText sim_lexer_word(SimLexer *lexer, const char *what) {
  if (lexer->kind != SIM_TOKEN_WORD)
    sim_lexer_expected(lexer, what);
  return sim_lexer_take(lexer);
}
