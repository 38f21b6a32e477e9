#include "lint_statement.h"

#include "text.h"

#include <ctype.h>

#define BLANKS " \t\r\n"

static char *without_comments(Arena *arena, const char *text) {
  char *copy = arena_string(arena, text, strlen(text));
  for (char *at = copy; (at = strchr(at, '/')); at++) {
    const char *end = at[1] == '*' ? strstr(at + 2, "*/") : NULL;
    if (at[1] == '/')
      memset(at, ' ', strcspn(at, "\n"));
    else if (at[1] == '*')
      memset(at, ' ', end ? (size_t)(end + 2 - at) : strlen(at));
  }
  return copy;
}

// The length of the name at `at`, in which LLVM may fill in `$0` or `${:uid}`.
static size_t name_length(const char *at) {
  size_t length = 0;
  for (;;) {
    length += text_word_length(at + length);
    if (text_starts(at + length, "${"))
      length += strcspn(at + length, "}");
    else if (at[length] != '$' && at[length] != '%')
      return length;
    length += at[length] != '\0';
  }
}

static const char *skip_to_mnemonic(const char *at) {
  for (;;) {
    at += strspn(at, BLANKS "{}");
    const char *after_name = at + name_length(at);
    after_name += strspn(after_name, BLANKS);
    if (*at == '@') {
      at += strspn(at, "@!" BLANKS);
      at += name_length(at);
    } else if (*after_name == ':') {
      at = after_name + 1;
    } else {
      return at;
    }
  }
}

// Splits at each separator that is outside all brackets, and drops the blanks.
static Strings split_list(Arena *arena, const char *at,
                          const char *separators) {
  Strings items = {0};
  while (*(at += strspn(at, BLANKS))) {
    Text item = {.arena = arena};
    for (int depth = 0; *at && (!strchr(separators, *at) || depth > 0); at++) {
      depth += (strchr("{[(", *at) != NULL) - (strchr("}])", *at) != NULL);
      if (!isspace((unsigned char)*at))
        text_append(&item, at, 1);
    }
    PUSH(arena, items, text_string(&item));
    at += *at != '\0';
  }
  return items;
}

// Only a destination is a pair. Elsewhere "|" is part of a constant.
static LintOperand split_operand(Arena *arena, const char *text,
                                 bool is_first) {
  text += *text == '!';
  if (*text != '{' && *text != '[')
    return (LintOperand){0, split_list(arena, text, is_first ? "|" : "")};
  size_t length = strlen(text + 1);
  const char *inside = arena_string(arena, text + 1, length ? length - 1 : 0);
  return (LintOperand){*text, split_list(arena, inside, ",")};
}

static LintStatement split_statement(Arena *arena, const char *at) {
  size_t length = strcspn(at, BLANKS "{[$%");
  LintStatement statement = {.mnemonic = arena_string(arena, at, length)};
  char *words = arena_string(arena, at, length);
  while (words)
    PUSH(arena, statement.words, strsep(&words, "."));
  Strings operands = split_list(arena, at + length, ",");
  for (size_t i = 0; i < operands.count; i++)
    PUSH(arena, statement.operands,
         split_operand(arena, operands.items[i], i == 0));
  return statement;
}

LintStatements lint_statement_split(Arena *arena, const char *text) {
  LintStatements statements = {0};
  char *rest = without_comments(arena, text);
  for (const char *at; (at = strsep(&rest, ";"));) {
    at = skip_to_mnemonic(at);
    if (isalpha((unsigned char)*at))
      PUSH(arena, statements, split_statement(arena, at));
  }
  return statements;
}

static size_t count_word(const LintStatement *statement, const char *wanted) {
  size_t count = 0;
  FOR_EACH (word, statement->words)
    count += text_equal(*word, wanted);
  return count;
}

bool lint_statement_covers(const LintStatement *whole,
                           const LintStatement *part) {
  FOR_EACH (word, part->words)
    if (count_word(whole, *word) < count_word(part, *word))
      return false;
  return true;
}

bool lint_statement_same_words(const LintStatement *a, const LintStatement *b) {
  return a->words.count == b->words.count && lint_statement_covers(a, b);
}
