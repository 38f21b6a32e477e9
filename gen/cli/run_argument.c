// Buffers hold values in the host's byte order, which is the GPU's: the least
// significant byte first.
#include "run_argument.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define BLANKS " \t\r\n"

enum { MAX_BUFFER = 64 << 20 };

// An unsigned value cannot be negative. A signed one may be any bit pattern if
// it is written in hexadecimal.
static bool parse_value(const char *text, Type type, uint64_t *bits) {
  if (type_is_float(type)) {
    char *end;
    *bits = type_from_double(type, type == TYPE_F32 ? strtof(text, &end)
                                                    : strtod(text, &end));
    // Only "inf" and its kin may give an infinity.
    return end != text && !*end &&
           (!isinf(type_to_double(type, *bits)) || strpbrk(text, "iI"));
  }
  bool negative = *text == '-';
  text += negative || *text == '+';
  if (!text_to_number(text, bits))
    return false;
  uint64_t greatest = negative              ? 0 - type_least(type)
                      : strpbrk(text, "xX") ? type_raw(type, UINT64_MAX)
                                            : type_greatest(type);
  bool fits = *bits <= greatest;
  *bits = negative ? 0 - *bits : *bits;
  return fits;
}

static bool refuse_text(const Source *source, const char *at, const char *word,
                        const char *problem) {
  Position position = source_position(source, at);
  Located place = located_at(word, source, position.line, position.column);
  return diag_error(&(Diagnostics){0}, span_of(&place), "%s", problem);
}

static bool read_numbers(Arena *arena, const char *path,
                         RunArgument *argument) {
  Source source;
  if (!file_read(arena, path, MAX_BUFFER, &source))
    return false;
  if (strlen(source.text) != source.size)
    return diag_fail("'%s' is not plain text; save it as UTF-8", path);
  Text bytes = {.arena = arena}, word = bytes;
  bool follows_number = false;
  for (const char *at = source_position(&source, source.text).at;
       *(at += strspn(at, BLANKS)); at += word.size) {
    word.size = 0;
    text_append(&word, at, *at == ',' ? 1 : strcspn(at, BLANKS ","));
    if (*at == ',' && !follows_number)
      return refuse_text(&source, at, ",",
                         "the cell before this comma is empty");
    follows_number = *at != ',';
    if (!follows_number)
      continue;
    if (at > source.text && at[-1] == ',' && *at == '0' &&
        isdigit((unsigned char)at[1]))
      return refuse_text(&source, at, word.bytes,
                         "a comma separates numbers, so it cannot mark "
                         "thousands or decimals");
    uint64_t bits;
    if (!parse_value(word.bytes, argument->type, &bits))
      return refuse_text(&source, at, word.bytes,
                         arena_format(arena, "'%s' is not a value of type %s",
                                      word.bytes, type_names[argument->type]));
    text_append(&bytes, (const char *)&bits, type_bits(argument->type) / 8);
  }
  argument->parameter = (DeviceArgument){
      .data = bytes.bytes, .size = bytes.size, .is_buffer = true};
  return bytes.size || diag_fail("'%s' holds no number", path);
}

Status run_argument_read(const Invocation *invocation, const char *word,
                         RunArgument *argument) {
  Arena *arena = invocation->arena;
  char *rest = arena_format(arena, "%s", word);
  const char *kind = text_starts(word, "in:") || text_starts(word, "out:")
                         ? strsep(&rest, ":")
                         : "";
  argument->type = type_find(strsep(&rest, ":"));
  argument->is_output = text_equal(kind, "out");
  size_t size = type_bits(argument->type) / 8;
  uint64_t *value = NEW(arena, uint64_t, 1);
  if (!rest || argument->type == TYPE_NONE || !size ||
      type_length(argument->type) > 1) {
    cli_usage(
        invocation,
        "'%s' is not an argument such as u32:7, in:u32:FILE or out:u32:32",
        word);
  } else if (text_equal(kind, "in")) {
    return read_numbers(arena, rest, argument) ? STATUS_OK : STATUS_FAULT;
  } else if (!argument->is_output) {
    argument->parameter = (DeviceArgument){.data = value, .size = size};
    if (parse_value(rest, argument->type, value))
      return STATUS_OK;
    cli_usage(invocation, "'%s' is not a value of type %s", rest,
              type_names[argument->type]);
  } else if (text_to_number(rest, value) && *value &&
             *value <= MAX_BUFFER / size) {
    size *= *value;
    argument->parameter = (DeviceArgument){arena_alloc(arena, size), size, true,
                                           NEW(arena, uint32_t, size),
                                           NEW(arena, uint16_t, size)};
    return STATUS_OK;
  } else {
    cli_usage(invocation, "'%s' needs a count from 1 to the limit of %zu", word,
              MAX_BUFFER / size);
  }
  return STATUS_USAGE;
}

// The lanes of one warp that stored undefined values from one line.
typedef struct {
  uint32_t line, lanes;
  unsigned warp;
} Leak;
typedef VECTOR(Leak) Leaks;

static void add_leak(Arena *arena, Leaks *leaks, uint32_t line,
                     unsigned thread) {
  Leak added = {line, lane_bit(thread % WARP_LANES), thread / WARP_LANES};
  FOR_EACH (leak, *leaks) {
    if (leak->line == line && leak->warp == added.warp) {
      leak->lanes |= added.lanes;
      return;
    }
  }
  if (leaks->count < DIAG_MAX_SHOWN)
    PUSH(arena, *leaks, added);
}

bool run_argument_print(const RunArgument *argument, const char *ptx_path) {
  Arena arena = {0};
  Leaks leaks = {0};
  const DeviceArgument *buffer = &argument->parameter;
  Type type = argument->type;
  size_t size = type_bits(type) / 8;
  for (size_t at = 0; at < buffer->size; at += size) {
    size_t undefined = at;
    while (undefined < at + size && !buffer->undefined_line[undefined])
      undefined++;
    uint64_t bits = 0;
    memcpy(&bits, (const char *)buffer->data + at, size);
    if (undefined < at + size) {
      puts("?");
      add_leak(&arena, &leaks, buffer->undefined_line[undefined],
               buffer->undefined_thread[undefined]);
    } else if (type_is_float(type)) {
      printf("%.*g\n", type == TYPE_F32 ? 9 : 17, type_to_double(type, bits));
    } else if (type_is_signed(type)) {
      printf("%" PRId64 "\n", (int64_t)type_wrap(type, bits));
    } else {
      printf("%" PRIu64 "\n", bits);
    }
  }
  fflush(stdout);
  FOR_EACH (leak, leaks)
    fprintf(stderr,
            "%s:%u: error: an undefined value made here reached the output, in "
            "%s%s\n",
            ptx_path, leak->line, lanes_text(&arena, leak->lanes),
            leak->warp ? arena_format(&arena, " of warp %u", leak->warp) : "");
  arena_free(&arena);
  return !leaks.count;
}
