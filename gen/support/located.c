#include "located.h"

#include "text.h"

#include <ctype.h>

Span span_of(const Located *located) {
  return span_part(located, located->text, strlen(located->text));
}

Span span_part(const Located *located, const char *start, size_t length) {
  return (Span){located, (uint32_t)(start - located->text), (uint32_t)length};
}

char *span_text(Arena *arena, Span span) {
  return arena_string(arena, span.in->text + span.offset, span.length);
}

Span span_origin(Span span) {
  if (!span.in->is_composed)
    return span;
  const Piece *piece = span.in->pieces;
  while (piece->offset > span.offset)
    piece = piece->previous;
  uint32_t skipped = span.offset - piece->offset;
  uint32_t left = piece->origin.length - skipped;
  return (Span){piece->origin.in, piece->origin.offset + skipped,
                span.length < left ? span.length : left};
}

static Position first_position(const Source *source) {
  const char *start = source->text;
  if (text_starts(start, "\xef\xbb\xbf"))
    start += 3;
  return (Position){.line_start = start, .at = start};
}

// Moves over one character.
static void advance(Position *position) {
  char passed = *position->at++;
  while (((unsigned char)*position->at & 0xc0) == 0x80)
    position->at++;
  position->column++;
  if (passed == '\n' || (passed == '\r' && *position->at != '\n'))
    *position = (Position){position->line + 1, 0, position->at, position->at};
}

Position source_position(const Source *source, const char *at) {
  Position position = first_position(source);
  while (position.at < at)
    advance(&position);
  return position;
}

// Skips a scalar's anchor and the header line of a block.
static const char *first_of_value(const char *at) {
  if (*at == '&') {
    at += strcspn(at, " \t\r\n");
    at += strspn(at, " \t\r\n");
  }
  if (*at == '|' || *at == '>')
    return at + strcspn(at, "\r\n");
  return at + (*at == '"' || *at == '\'');
}

// Finds a span's first byte in the file. A scalar's value is the file's text
// without quotes, indentation and folded line ends, so its non-blank bytes
// appear there in order. Returns NULL if they do not.
static const char *find_byte(const char *scalar, Span span) {
  const char *at = first_of_value(scalar), *end = NULL;
  for (uint32_t i = 0; i <= span.offset && span.in->text[i]; i++) {
    if (isspace((unsigned char)span.in->text[i]))
      continue;
    at = strchr(at, span.in->text[i]);
    if (!at || i == span.offset)
      return at;
    end = ++at;
  }
  return end;
}

Position span_position(Span origin) {
  const Located *in = origin.in;
  if (memchr(in->source->text, '\0', in->source->size))
    return (Position){.line = in->line, .column = in->column};
  Position position = first_position(in->source);
  while (*position.at &&
         (position.line < in->line ||
          (position.line == in->line && position.column < in->column)))
    advance(&position);
  const char *at = find_byte(position.at, origin);
  return at ? source_position(in->source, at) : position;
}
