#include "cuda_memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void *checked(void *memory) {
  if (!memory) {
    fputs("error: out of memory\n", stderr);
    abort();
  }
  return memory;
}

void *cuda_allocate(size_t count, size_t size) {
  return checked(calloc(count ? count : 1, size));
}

void *cuda_reallocate(void *memory, size_t size) {
  return checked(realloc(memory, size));
}

char *cuda_format(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = NULL;
  int length = vasprintf(&text, format, arguments);
  va_end(arguments);
  return checked(length < 0 ? NULL : text);
}
