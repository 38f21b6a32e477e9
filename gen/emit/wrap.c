#include "wrap.h"

enum { MAX_ALIGNMENT = 52, MAX_NESTING = 16 };

// The brackets that are open at some point of a line.
typedef struct {
  unsigned depth;
  uint16_t columns[MAX_NESTING]; // Where a line that continues each starts.
} Nesting;

typedef struct {
  const char *at; // The space at which to break; NULL for nowhere.
  Nesting nesting;
} Break;

static bool may_break_at(const char *space, const char *line) {
  if (space <= line + 1)
    return false;
  char before = space[-1], after = space[1];
  return before == ',' || before == ';' || before == '=' || after == '?' ||
         after == ':' || after == '"' ||
         ((before == '&' || before == '|') && space[-2] == before) ||
         ((before == '+' || before == '|' || before == '^') &&
          space[-2] == ' ');
}

static size_t continuation(const Nesting *nesting) {
  return nesting->columns[nesting->depth < MAX_NESTING ? nesting->depth : 0];
}

// A break after '=' is the best only if the others leave little room.
static bool is_better(const char *at, const Nesting *nesting,
                      const Break *best) {
  if (!best->at)
    return true;
  if (best->at[-1] != '=')
    return nesting->depth <= best->nesting.depth &&
           (at[-1] != '=' || !nesting->depth);
  return nesting->depth <= best->nesting.depth ||
         (nesting->depth == best->nesting.depth + 1 &&
          continuation(nesting) > nesting->columns[0] &&
          continuation(nesting) < LINE_WIDTH / 2);
}

static void open_bracket(Nesting *nesting, size_t column) {
  unsigned outer = nesting->depth++;
  if (nesting->depth < MAX_NESTING)
    nesting->columns[nesting->depth] =
        (uint16_t)(column < MAX_ALIGNMENT
                       ? column + 1
                       : nesting->columns[outer] + (outer ? 4U : 0));
}

// The closing quote of the string that starts at `at`, or its last character.
static const char *string_end(const char *at) {
  for (at++; *at && *at != '"'; at++)
    at += *at == '\\' && at[1];
  return at - !*at;
}

// Finds the last, least nested break that fits, or else the first one at all.
static Break find_break(const char *line, size_t column, size_t width,
                        Nesting nesting) {
  Break best = {0};
  for (const char *at = line; *(at += strcspn(at, " \"()[]{}")); at++) {
    size_t here = column + (size_t)(at - line);
    if (here > width && best.at)
      break;
    if (*at == '"')
      at = string_end(at);
    else if (*at == '(' || *at == '[' || *at == '{')
      open_bracket(&nesting, here);
    else if (*at != ' ')
      nesting.depth -= nesting.depth > 0;
    else if (may_break_at(at, line) && is_better(at, &nesting, &best))
      best = (Break){at, nesting};
  }
  return best;
}

void wrap_code(Text *text, const char *line, size_t indent, bool in_macro) {
  const char *end = line + strlen(line);
  bool continued = in_macro || *line == '#';
  Nesting nesting = {.columns = {(uint16_t)(indent + 4)}};
  while (indent + (size_t)(end - line) > LINE_WIDTH - (in_macro ? 2 : 0)) {
    Break found =
        find_break(line, indent, LINE_WIDTH - (continued ? 2 : 0), nesting);
    if (!found.at)
      break;
    text_pad(text, indent);
    text_append(text, line, (size_t)(found.at - line));
    text_add(text, continued ? " \\\n" : "\n");
    line = found.at + 1;
    nesting = found.nesting;
    indent = continuation(&nesting);
  }
  text_pad(text, indent);
  text_append(text, line, (size_t)(end - line));
}

// As many words of the paragraph as fit, and at least one.
static size_t line_length(const char *prose, size_t room) {
  size_t length = strnlen(prose, room + 1);
  const char *end = memchr(prose, '\n', length);
  if (!end && length > room)
    end = memrchr(prose, ' ', length);
  return end             ? (size_t)(end - prose)
         : length > room ? strcspn(prose, " \n")
                         : length;
}

void wrap_prose(Text *text, const char *lead, const char *prose) {
  while (*prose) {
    size_t length = line_length(prose, LINE_WIDTH - strlen(lead) - 1);
    text_format(text, "%s ", lead);

    text_append(text, prose, length);
    // In C, these would make a comment of the next line too.
    if (length && (prose[length - 1] == '\\' ||
                   (length >= 3 && text_starts(prose + length - 3, "?\?/"))))
      text_add(text, " //");
    text_add(text, "\n");
    if (prose[length] == '\n')
      text_format(text, "%s\n", lead);
    prose += length + (prose[length] != '\0');
  }
}
