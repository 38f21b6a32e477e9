// Reads the part of the Itanium C++ ABI's mangling that kernels' names need.
#include "ptx_demangle.h"

#include "text.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct {
  const char *at;
  Text text;
} Demangler;

static bool accept(Demangler *demangler, char letter) {
  bool is_next = *demangler->at == letter;
  demangler->at += is_next;
  return is_next;
}

// Reads lengths and names, as in "4blas5scale": one, or all that follow.
static bool read_names(Demangler *demangler, bool is_nested) {
  const char *separator = "";
  do {
    accept(demangler, 'L'); // It marks a static function.
    char *start;
    size_t length = strtoul(demangler->at, &start, 10);
    if (!isdigit((unsigned char)*demangler->at) ||
        strnlen(start, length) < length)
      return *separator;
    text_add(&demangler->text, separator);
    text_append(&demangler->text, start, length);
    demangler->at = start + length;
    separator = "::";
  } while (is_nested);
  return true;
}

static bool read_plain_type(Demangler *demangler) {
  static const char letters[] = "vbcahstijlmxyfd";
  static const char *const names[] = {"void",
                                      "bool",
                                      "char",
                                      "signed char",
                                      "unsigned char",
                                      "short",
                                      "unsigned short",
                                      "int",
                                      "unsigned",
                                      "long",
                                      "unsigned long",
                                      "long long",
                                      "unsigned long long",
                                      "float",
                                      "double"};
  const char *letter = *demangler->at ? strchr(letters, *demangler->at) : NULL;
  if (letter) {
    demangler->at++;
    text_add(&demangler->text, names[letter - letters]);
    return true;
  }
  if (accept(demangler, 'N'))
    return read_names(demangler, true) && accept(demangler, 'E');
  return read_names(demangler, false);
}

static bool read_type(Demangler *demangler) {
  size_t pointers = 0;
  while (accept(demangler, 'P'))
    pointers++;
  text_add(&demangler->text, accept(demangler, 'K') ? "const " : "");
  bool is_read = read_plain_type(demangler);
  while (pointers--)
    text_add(&demangler->text, "*");
  return is_read;
}

// Reads a type and a value, as in "i32E", and keeps only the value.
static bool read_literal(Demangler *demangler) {
  Text *text = &demangler->text;
  size_t start = text->size;
  bool is_bool = *demangler->at == 'b';
  if (!read_plain_type(demangler))
    return false;
  text->size = start;
  text_add(text, accept(demangler, 'n') ? "-" : "");
  size_t length = strspn(demangler->at, "0123456789");
  if (is_bool)
    text_add(text, *demangler->at == '0' ? "false" : "true");
  else
    text_append(text, demangler->at, length);
  demangler->at += length;
  return accept(demangler, 'E');
}

static void read_arguments(Demangler *demangler) {
  Text *text = &demangler->text;
  text_add(text, "<");
  for (size_t start = text->size; !accept(demangler, 'E');) {
    text_add(text, text->size > start ? ", " : "");
    if (accept(demangler, 'L') ? read_literal(demangler) : read_type(demangler))
      continue;
    text->size = start;
    text_add(text, "...");
    break;
  }
  text_add(text, ">");
}

const char *ptx_demangle(Arena *arena, const char *symbol) {
  Demangler demangler = {symbol, {.arena = arena}};
  if (!accept(&demangler, '_') || !accept(&demangler, 'Z') ||
      !read_names(&demangler, accept(&demangler, 'N')))
    return symbol;
  if (accept(&demangler, 'I'))
    read_arguments(&demangler);
  return text_string(&demangler.text);
}
