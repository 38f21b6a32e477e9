#include "text.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

// Makes room for `size` more bytes and a NUL.
static char *reserve(Text *text, size_t size) {
  if (!text->bytes || text->size + size >= text->capacity) {
    size_t capacity = 2 * text->size + size + 64;
    text->bytes =
        arena_resize(text->arena, text->bytes, text->capacity, capacity);
    text->capacity = capacity;
  }
  return text->bytes + text->size;
}

void text_append(Text *text, const char *bytes, size_t size) {
  memcpy(reserve(text, size), bytes, size);
  text->size += size;
  text->bytes[text->size] = '\0';
}

void text_add(Text *text, const char *string) {
  text_append(text, string, strlen(string));
}

void text_vformat(Text *text, const char *format, va_list arguments) {
  va_list copy;
  va_copy(copy, arguments);
  char *end = reserve(text, 0);
  size_t room = text->capacity - text->size;
  size_t size = (size_t)vsnprintf(end, room, format, copy);
  va_end(copy);
  if (size >= room)
    vsnprintf(reserve(text, size), size + 1, format, arguments);
  text->size += size;
}

void text_format(Text *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  text_vformat(text, format, arguments);
  va_end(arguments);
}

void text_item(Text *text, const char *separator, const char *format, ...) {
  if (text->size)
    text_add(text, separator);
  va_list arguments;
  va_start(arguments, format);
  text_vformat(text, format, arguments);
  va_end(arguments);
}

void text_quote(Text *text, const char *string) {
  text_add(text, "\"");
  for (; *string; string++) {
    if (*string == '\n')
      text_add(text, "\\n");
    else if (iscntrl((unsigned char)*string))
      text_format(text, "\\u%04x", *string);
    else
      text_format(text, "%s%c", strchr("\"\\", *string) ? "\\" : "", *string);
  }
  text_add(text, "\"");
}

const char *text_string(const Text *text) {
  return text->bytes ? text->bytes : "";
}

char *text_upper(Arena *arena, const char *string) {
  char *upper = arena_string(arena, string, strlen(string));
  for (char *c = upper; *c; c++)
    *c = (char)toupper((unsigned char)*c);
  return upper;
}

const char *text_shell_word(Arena *arena, const char *word) {
  Text quoted = {.arena = arena};
  bool plain = *word;
  for (const char *c = word; *c; c++) {
    plain &= isalnum((unsigned char)*c) || strchr("_-+=/.,:", *c);
    if (*c == '\'')
      text_add(&quoted, "'\\''");
    else
      text_append(&quoted, c, 1);
  }
  return plain ? word : arena_format(arena, "'%s'", text_string(&quoted));
}

size_t text_word_length(const char *string) {
  size_t length = 0;
  while (isalnum((unsigned char)string[length]) || string[length] == '_')
    length++;
  return length;
}

char *text_next_line(Arena *arena, const char **cursor) {
  const char *line = *cursor;
  size_t length = strcspn(line, "\n");
  *cursor += length + (line[length] == '\n');
  if (length && line[length - 1] == '\r')
    length--;
  return *line ? arena_string(arena, line, length) : NULL;
}

const char *text_trimmed(Arena *arena, const char *string) {
  char *trimmed = arena_alloc(arena, strlen(string) + 1);
  size_t size = 0;
  for (; *string; string++) {
    while (*string == '\n' && size && strchr(" \t", trimmed[size - 1]))
      size--;
    trimmed[size++] = *string;
  }
  while (size && isspace((unsigned char)trimmed[size - 1]))
    size--;
  trimmed[size] = '\0';
  return trimmed;
}

bool text_to_number(const char *string, uint64_t *number) {
  bool hex = text_starts(string, "0x") || text_starts(string, "0X");
  char *end;
  errno = 0;
  *number = strtoull(string, &end, hex ? 16 : 10);
  return isdigit((unsigned char)*string) && !*end && !errno;
}

const char *text_plural(size_t count) { return count == 1 ? "" : "s"; }

bool text_ends(const char *string, const char *end) {
  size_t length = strlen(string), end_length = strlen(end);
  return length >= end_length && text_equal(string + length - end_length, end);
}
