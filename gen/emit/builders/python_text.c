#include "python.h"

#include "ir.h"

enum { PYTHON_WIDTH = 88, STEP = 4 };

// Python's keywords, and the names that generated functions use.
static const char keywords[] =
    " False ANY Dialect Window tuple None True and as assert async await break "
    "builder class "
    "continue"
    " def del elif else except finally for from global if import in is lambda"
    " nonlocal not or pass raise return try while with yield ";

const char *python_identifier(Out *out, const char *name) {
  bool taken = strstr(keywords, out_string(out, " %s ", name)) ||
               text_starts(name, out_string(out, "warp_"));
  return taken ? out_string(out, "%s_", name) : name;
}

// The first of `stops` outside strings and inner brackets, or the end.
static const char *find(const char *at, const char *stops) {
  bool quoted = false;
  for (size_t depth = 0; *at && (quoted || depth || !strchr(stops, *at)); at++)
    if (*at == '"')
      quoted = !quoted;
    else if (!quoted && strchr("([", *at))
      depth++;
    else if (!quoted && depth && strchr(")]", *at))
      depth--;
  return at;
}

static bool fits(const Out *out, size_t length) {
  return out->indent + length <= PYTHON_WIDTH;
}

// How much of `text` the next line takes, if `room` is all that it has: up to
// the last space that fits, or else the last comma or dot.
static size_t piece_length(Slice text, size_t room) {
  if (text.size <= room)
    return text.size;
  for (const char *const *marks = (const char *[]){" ", ",.", NULL}; *marks;
       marks++)
    for (size_t length = room; length; length--)
      if (strchr(*marks, text.start[length - 1]))
        return length;
  return text.size;
}

// Fills lines with `text`, one step further in, each between two `quote`s.
static void fill_lines(Out *out, Slice text, const char *quote) {
  size_t indent = out->indent + STEP,
         room = PYTHON_WIDTH - indent - 2 * strlen(quote);
  while (text.size) {
    size_t length = piece_length(text, room);
    bool drops_space = !*quote && text.start[length - 1] == ' ';
    text_format(&out->text, "%*s%s%.*s%s\n", (int)indent, "", quote,
                (int)length - drops_space, text.start, quote);
    text = (Slice){text.start + length, text.size - length};
  }
}

// Breaks `key="...",` or `"...",` into literals that Python joins.
static void break_string(Out *out, const char *line) {
  const char *at = strchr(line, '"') + 1, *end = strrchr(line, '"');
  int indent = (int)out->indent;
  text_format(&out->text, "%*s%.*s(\n", indent, "", (int)(at - 1 - line), line);
  fill_lines(out, (Slice){at, (size_t)(end - at)}, "\"");
  text_format(&out->text, "%*s)%s\n", indent, "", end + 1);
}

// Breaks the line inside the bracket at `open`. Plain values share lines.
static void break_bracket(Out *out, const char *line, const char *open) {
  const char *close = find(open + 1, ")]");
  Slice items = {open + 1, (size_t)(close - open - 1)};
  text_format(&out->text, "%*s%.*s\n", (int)out->indent, "",
              (int)(open + 1 - line), line);
  if (strcspn(items.start, "\"(:") >= items.size) {
    fill_lines(out, items, "");
    python_line(out, close);
    return;
  }
  out->indent += STEP;
  bool together = *open == '(' && fits(out, items.size);
  for (const char *at = items.start; at < close;) {
    const char *end = together ? close : find(at, ",)]");
    python_line(out, out_string(out, "%.*s%s", (int)(end - at), at,
                                together ? "" : ","));
    at = end == close ? end : end + strlen(", ");
  }
  out->indent -= STEP;
  python_line(out, close);
}

void python_line(Out *out, const char *line) {
  // A subscript on the left of an assignment stays whole.
  const char *assigned = find(line, "="),
             *open = find(*assigned ? assigned : line, "([");
  bool is_long = !fits(out, strlen(line));
  if (is_long && !*open && (*line == '"' || text_starts(assigned, "=\"")))
    break_string(out, line);
  else if (is_long && *open && !strchr(")]", open[1]))
    break_bracket(out, line, open);
  else
    text_format(&out->text, "%*s%s\n", (int)out->indent, "", line);
}

void python_assign(Out *out, const char *targets, const char *value) {
  if (!*targets) {
    python_line(out, value);
  } else if (strchr(targets, ',') &&
             !fits(out,
                   strlen(targets) + strlen(" = (") + strcspn(value, "("))) {
    const char *line = out_string(out, "(%s) = %s", targets, value);
    break_bracket(out, line, line);
  } else {
    python_line(out, out_string(out, "%s = %s", targets, value));
  }
}

void python_gap(Out *out) {
  out_blank(out);
  text_add(&out->text, "\n");
}

// Escapes users' text, so that it cannot end the docstring.
static void add_paragraphs(Out *out, const char *prose) {
  for (const char *line; (line = text_next_line(&out->scratch, &prose));) {
    Text escaped = {.arena = &out->scratch};
    for (; *line; line++)
      text_format(&escaped,
                  *line == '\\' || (unsigned char)*line < ' ' ? "\\x%02x"
                  : *line == '"'                              ? "\\%c"
                                                              : "%c",
                  (unsigned char)*line);
    out_prose(out, "   ", text_string(&escaped));
  }
}

void python_docstring(Out *out, const Entry *entry) {
  Arena *arena = &out->scratch;
  out_line(out, "    \"\"\"");
  add_paragraphs(out, entry->summary);
  if (*entry->summary)
    out_blank(out);
  ir_signature_lines(out, "   ", entry_signature_text(arena, entry));
  Strings rules = out_entry_rules(out, entry);
  FOR_EACH (rule, rules)
    add_paragraphs(out, *rule);
  out_line(out, "    \"\"\"");
}
