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
    else if (!quoted && strchr(")]", *at))
      depth--;
  return at;
}

static bool fits(const Out *out, size_t length) {
  return out->indent + length <= PYTHON_WIDTH;
}

// Breaks `key="...",` after spaces, into literals that Python joins.
static void break_string(Out *out, const char *line) {
  const char *at = strchr(line, '"') + 1, *end = strrchr(line, '"');
  int indent = (int)out->indent;
  text_format(&out->text, "%*s%.*s(\n", indent, "", (int)(at - 1 - line), line);
  while (at < end) {
    const char *stop = at;
    for (const char *next = at; next < end; stop = next) {
      next += strcspn(next, " \"");
      next += next < end;
      if (stop > at && !fits(out, STEP + strlen("\"\"") + (size_t)(next - at)))
        break;
    }
    text_format(&out->text, "%*s\"%.*s\"\n", indent + STEP, "",
                (int)(stop - at), at);
    at = stop;
  }
  text_format(&out->text, "%*s)%s\n", indent, "", end + 1);
}

void python_line(Out *out, const char *line) {
  // A subscript on the left of an assignment stays whole.
  const char *assigned = find(line, "="),
             *open = find(*assigned ? assigned : line, "([");
  if (!fits(out, strlen(line)) && !*open && text_starts(assigned, "=\"")) {
    break_string(out, line);
    return;
  }
  if (fits(out, strlen(line)) || !*open || strchr(")]", open[1])) {
    text_format(&out->text, "%*s%s\n", (int)out->indent, "", line);
    return;
  }
  const char *close = find(open + 1, ")]");
  text_format(&out->text, "%*s%.*s\n", (int)out->indent, "",
              (int)(open + 1 - line), line);
  out->indent += STEP;
  bool together = *open == '(' && fits(out, (size_t)(close - open - 1));
  for (const char *at = open + 1; at < close;) {
    const char *end = together ? close : find(at, ",)]");
    python_line(out, out_string(out, "%.*s%s", (int)(end - at), at,
                                together ? "" : ","));
    at = end == close ? end : end + strlen(", ");
  }
  out->indent -= STEP;
  python_line(out, close);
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
