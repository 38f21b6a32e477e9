#include "wrap.h"

#include <ctype.h>

enum { CONTINUATION = 4, MAX_INDENT = 48 };

// A joint is a space at which a line may break; they are listed from the lowest
// precedence up. The last two kinds mark brackets and strings.
typedef enum {
  JOINT_STATEMENT, // After ';'.
  JOINT_CLAUSE,    // Before a ':' of inline assembly.
  JOINT_ADDRESS,   // After a mnemonic, if its first operand is an address.
  JOINT_LIST,
  JOINT_ASSIGNMENT,
  JOINT_CHOICE, // Before '?' or its ':'.
  JOINT_OR,
  JOINT_AND,
  JOINT_ARITHMETIC,
  NO_JOINT,
  BRACKETS,
  STRING,
} MarkKind;

typedef struct Mark {
  MarkKind kind;
  const char *start, *end; // A joint's space, or what the delimiters enclose.
  struct Mark *inner, *next;
} Mark;

// A part of the line. `marks` starts at its first mark, and may run past its
// end.
typedef struct {
  const char *start, *end;
  const Mark *marks;
  size_t tail; // How many characters must follow it on the same line.
} Piece;

typedef struct {
  Text *text;
  const char *newline;
  size_t width, column, lines;
} Layout;

static MarkKind joint_at(const char *space, bool *in_choice) {
  *in_choice |= space[1] == '?';
  if (space[1] == '?' || space[1] == ':')
    return *in_choice ? JOINT_CHOICE : JOINT_CLAUSE;
  bool is_single = space[-2] == ' ';
  switch (space[-1]) {
  case ';':
    return JOINT_STATEMENT;
  case ',':
    return JOINT_LIST;
  case '=':
    return is_single ? JOINT_ASSIGNMENT : NO_JOINT;
  case '|':
    return is_single ? JOINT_ARITHMETIC : JOINT_OR;
  case '&':
    return is_single ? JOINT_ARITHMETIC : JOINT_AND;
  case '+':
  case '^':
    return is_single ? JOINT_ARITHMETIC : NO_JOINT;
  default:
    return text_starts(space, " [$") ? JOINT_ADDRESS : NO_JOINT;
  }
}

// Marks the text at `*cursor`, up to an unmatched closing bracket or the line's
// end.
static Mark *find_marks(Arena *arena, const char **cursor) {
  static const bool stops[256] = {[0] = 1,   [' '] = 1, ['"'] = 1,
                                  ['('] = 1, [')'] = 1, ['['] = 1,
                                  [']'] = 1, ['{'] = 1, ['}'] = 1};
  Mark *first = NULL, **link = &first;
  bool in_choice = false;
  const char *start = *cursor, *at = start;
  for (;; at += *at != '\0') {
    while (!stops[(unsigned char)*at])
      at++;
    if (!*at || *at == ')' || *at == ']' || *at == '}')
      break;
    Mark mark = {.kind = NO_JOINT, .start = at + (*at != ' ')};
    if (*at == '"') {
      mark.kind = STRING;
      for (at++; *at && *at != '"'; at++)
        at += *at == '\\' && at[1];
    } else if (*at != ' ') {
      mark.kind = BRACKETS;
      at++;
      mark.inner = find_marks(arena, &at);
    } else if (at > start + 1) {
      mark.kind = joint_at(at, &in_choice);
    }
    if (mark.kind == NO_JOINT)
      continue;
    mark.end = at;
    *link = NEW(arena, Mark, 1);
    **link = mark;
    link = &(*link)->next;
  }
  *cursor = at;
  return first;
}

static void put(Layout *layout, const char *start, const char *end) {
  text_append(layout->text, start, (size_t)(end - start));
  layout->column += (size_t)(end - start);
}

static void break_line(Layout *layout, size_t indent) {
  layout->column = indent < MAX_INDENT ? indent : MAX_INDENT;
  layout->lines++;
  text_add(layout->text, layout->newline);
  text_pad(layout->text, layout->column);
}

static bool fits(const Layout *layout, size_t column, Piece piece) {
  return column + (size_t)(piece.end - piece.start) + piece.tail <=
         layout->width;
}

#define FOR_MARKS(mark, piece)                                                 \
  for (const Mark *mark = (piece).marks; mark && mark->start <= (piece).end;   \
       mark = mark->next)

static MarkKind loosest_joint(Piece piece) {
  MarkKind loosest = NO_JOINT;
  FOR_MARKS (mark, piece)
    if (mark->kind < loosest && mark->start < piece.end)
      loosest = mark->kind;
  return loosest;
}

// Takes from `rest` the text before its first joint of that kind.
static Piece take_item(Piece *rest, MarkKind kind) {
  Piece item = *rest;
  rest->start = NULL;
  FOR_MARKS (mark, item) {
    if (mark->kind == kind && mark->start < item.end) {
      rest->start = mark->start + 1;
      rest->marks = mark->next;
      return (Piece){item.start, mark->start, item.marks, 0};
    }
  }
  return item;
}

static bool items_fit(const Layout *layout, Piece rest) {
  MarkKind kind = loosest_joint(rest);
  while (rest.start)
    if (!fits(layout, layout->column, take_item(&rest, kind)))
      return false;
  return true;
}

// As many words as fit, and at least one.
static size_t words_length(const char *words, size_t length, size_t room) {
  if (length <= room)
    return length;
  const char *space = memrchr(words, ' ', room + 1);
  if (!space)
    space = memchr(words, ' ', length);
  return space ? (size_t)(space - words) : length;
}

// Breaks a string into adjacent literals, which C and TableGen join. Each holds
// at most one statement of PTX.
static void put_string(Layout *layout, Piece inside) {
  size_t indent = layout->column - 1;
  for (const char *at = inside.start;;) {
    size_t length = wrap_statement_length(at, (size_t)(inside.end - at)),
           taken = layout->column +
                   (at + length == inside.end ? inside.tail : strlen(" \""));
    const char *end =
        at + 1 +
        words_length(at, length,
                     taken < layout->width ? layout->width - taken : 0);
    put(layout, at, end < inside.end ? end : inside.end);
    if (end >= inside.end)
      return;
    text_add(layout->text, "\"");
    break_line(layout, indent);
    text_add(layout->text, "\"");
    layout->column++;
    at = end;
  }
}

static void lay_out(Layout *layout, Piece piece, size_t indent, size_t joined);

// Breaks within the widest brackets or string. What brackets hold is aligned
// with them if it fits there, and otherwise starts a line.
static void lay_out_whole(Layout *layout, Piece piece, size_t indent) {
  const Mark *widest = NULL;
  FOR_MARKS (mark, piece)
    if (mark->end - mark->start > (widest ? widest->end - widest->start : 0))
      widest = mark;
  if (!widest) {
    put(layout, piece.start, piece.end);
    return;
  }
  Piece inside = {widest->start, widest->end, widest->inner,
                  (size_t)(piece.end - widest->end) + piece.tail};
  put(layout, piece.start, inside.start);
  if (widest->kind == STRING) {
    put_string(layout, inside);
  } else {
    if (layout->column > indent + CONTINUATION && !items_fit(layout, inside))
      break_line(layout, indent + CONTINUATION);
    lay_out(layout, inside, layout->column, layout->column);
  }
  put(layout, inside.end, piece.end);
}

// Lays out a piece that is indented by `indent`. Lines that start at one of its
// joints are indented by `joined`.
static void lay_out(Layout *layout, Piece piece, size_t indent, size_t joined) {
  if (fits(layout, layout->column, piece)) {
    put(layout, piece.start, piece.end);
    return;
  }
  MarkKind kind = loosest_joint(piece);
  if (kind == NO_JOINT) {
    lay_out_whole(layout, piece, indent);
    return;
  }
  if (kind == JOINT_ASSIGNMENT || kind == JOINT_CHOICE || kind == JOINT_ADDRESS)
    joined = indent + CONTINUATION;
  bool fills = kind != JOINT_CLAUSE && kind != JOINT_CHOICE;
  size_t lines = layout->lines;
  lay_out(layout, take_item(&piece, kind), indent, joined);
  while (piece.start) {
    Piece item = take_item(&piece, kind);
    if (fills && lines == layout->lines &&
        fits(layout, layout->column + 1, item))
      item.start--;
    else
      break_line(layout, joined);
    lines = layout->lines;
    lay_out(layout, item, joined, joined);
  }
}

void wrap_code(Arena *scratch, Text *text, const char *line, size_t indent,
               bool in_macro) {
  bool continued = in_macro || *line == '#';
  Layout layout = {.text = text,
                   .newline = continued ? " \\\n" : "\n",
                   .width = LINE_WIDTH - (continued ? strlen(" \\") : 0),
                   .column = indent};
  const char *end = line;
  const Mark *marks = find_marks(scratch, &end);
  text_pad(text, indent);
  lay_out(&layout, (Piece){line, end + strlen(end), marks, 0}, indent,
          indent + CONTINUATION);
}

size_t wrap_statement_length(const char *ptx, size_t length) {
  const char *end = memmem(ptx, length, "; ", 2);
  size_t size = end ? (size_t)(end + 1 - ptx) : length;
  while (size + 2 <= length && text_starts(ptx + size, " }"))
    size += 2;
  return size + 1 < length && ptx[size] == ' ' ? size : length;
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

void wrap_comment_line(Text *text, const char *lead, bool joins, Slice line) {
  size_t start = text->size;
  text_format(text, "%s%s", lead, joins ? "" : " ");
  text_append(text, line.start, line.size);
  while (text->size > start &&
         isblank((unsigned char)text->bytes[text->size - 1]))
    text->bytes[--text->size] = '\0';
  // In C, a trailing backslash or its trigraph would continue the comment.
  if (text_ends(text->bytes + start, "\\") ||
      text_ends(text->bytes + start, "?\?/"))
    text_add(text, " //");
  text_add(text, "\n");
}

void wrap_prose(Text *text, const char *lead, const char *prose) {
  while (*prose) {
    size_t length = line_length(prose, LINE_WIDTH - strlen(lead) - 1);
    wrap_comment_line(text, lead, false, (Slice){prose, length});
    if (prose[length] == '\n')
      text_format(text, "%s\n", lead);
    prose += length + (prose[length] != '\0');
  }
}
