#include "cuda_ptx.h"

#include "cuda_memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// A word, a directive, a string or one other character; empty at the end.
typedef struct {
  const char *start, *end;
} Token;

static const char *skip_past(const char *text, const char *closer) {
  const char *found = strstr(text, closer);
  return found ? found + strlen(closer) : strchr(text, '\0');
}

static const char *skip_blanks(const char *text) {
  for (;;) {
    if (isspace((unsigned char)*text))
      text++;
    else if (text[0] == '/' && (text[1] == '/' || text[1] == '*'))
      text = skip_past(text + 2, text[1] == '/' ? "\n" : "*/");
    else
      return text;
  }
}

static bool is_word(char character) {
  return isalnum((unsigned char)character) || character == '_' ||
         character == '$';
}

static Token token_at(const char *text) {
  const char *start = skip_blanks(text);
  if (*start == '"')
    return (Token){start, skip_past(start + 1, "\"")};
  const char *end = *start ? start + 1 : start;
  if (is_word(*start) || *start == '.' || *start == '%')
    while (is_word(*end))
      end++;
  return (Token){start, end};
}

static bool token_is(Token token, const char *text) {
  size_t length = strlen(text);
  return (size_t)(token.end - token.start) == length &&
         !memcmp(token.start, text, length);
}

// The token after the next such directive.
static Token operand_of(const char *directive, const char *text) {
  Token token = token_at(text);
  while (*token.start && !token_is(token, directive))
    token = token_at(token.end);
  return token_at(token.end);
}

// sm_101 is the old name of sm_110, and no member of the sm_100 family.
static unsigned long current_name(unsigned long sm) {
  return sm == 101 ? 110 : sm;
}

bool cuda_ptx_excludes(const char *ptx, unsigned sm) {
  Token token = operand_of(".target", ptx);
  if (strncmp(token.start, "sm_", 3) != 0 ||
      !isdigit((unsigned char)token.start[3]))
    return false;
  char *suffix;
  unsigned long target = current_name(strtoul(token.start + 3, &suffix, 10));
  unsigned long gpu = current_name(sm);
  return target > gpu || (*suffix == 'a' && target != gpu) ||
         (*suffix == 'f' && target / 10 != gpu / 10);
}

// Only a pragma puts a semicolon between a definition's name and its body.
static bool is_definition(Token token) {
  for (; *token.start && !token_is(token, ";"); token = token_at(token.end))
    if (token_is(token, "{") || token_is(token, ".pragma"))
      return true;
  return false;
}

char *cuda_ptx_kernels(const char *ptx, size_t *count) {
  // The list is shorter than the text, where ".entry" precedes each name.
  char *names = cuda_allocate(strlen(ptx) + 1, 1);
  char *end = names;
  *count = 0;
  for (Token name = operand_of(".entry", ptx); *name.start;
       name = operand_of(".entry", name.end)) {
    if (!is_definition(name))
      continue;
    if ((*count)++)
      end = stpcpy(end, ", ");
    end = mempcpy(end, name.start, name.end - name.start);
  }
  return names;
}
