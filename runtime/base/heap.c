#include "heap.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void *checked(void *memory) {
  if (!memory) {
    fputs("warpgen: error: out of memory\n", stderr);
    exit(1);
  }
  return memory;
}

void *heap_allocate(size_t count, size_t size) {
  return checked(calloc(count ? count : 1, size));
}

void *heap_resize(void *memory, size_t size) {
  return checked(realloc(memory, size));
}

char *heap_format(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = NULL;
  int length = vasprintf(&text, format, arguments);
  va_end(arguments);
  return checked(length < 0 ? NULL : text);
}
