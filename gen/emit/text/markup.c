#include "markup.h"

#include <ctype.h>

void markup_banner(Markup *markup) {
  const char *banner = out_banner_text(&markup->out);
  if (markup->is_rst)
    out_line(&markup->out, ".. %s", banner);
  else
    out_line(&markup->out, "<!-- %s -->", banner);
}

// The length of the code span at `at`, with its backquotes; 0 if there is none.
static size_t code_length(const char *at) {
  size_t inner = *at == '`' ? strcspn(at + 1, "`") : 0;
  return inner && at[inner + 1] && at[1] != ' ' && at[inner] != ' ' &&
                 at[inner] != '\\'
             ? inner + 2
             : 0;
}

static void add_code(const Markup *markup, Text *text, const char *span,
                     size_t length, bool in_table) {
  if (markup->is_rst) {
    // RST sees markup only between spaces and some punctuation.
    bool joined_before =
        text->size && !strchr(" (", text->bytes[text->size - 1]);
    text_format(text, "%s`%.*s`%s", joined_before ? "\\ " : "", (int)length,
                span, strchr(" .,;:)", span[length]) ? "" : "\\ ");
    return;
  }
  for (size_t i = 0; i < length; i++)
    text_format(text, "%s%c", in_table && span[i] == '|' ? "\\" : "", span[i]);
}

static bool is_markup(const Markup *markup, const char *at, const char *start) {
  if (*at == '_')
    return at == start || !isalnum((unsigned char)at[-1]) ||
           !isalnum((unsigned char)at[1]);
  // After a short first word or a number, these could start a list item.
  if (*at == '.' || *at == ')')
    return at == start + text_word_length(start) && (at[1] == ' ' || !at[1]) &&
           (at - start <= 4 || isdigit((unsigned char)*start));
  if (*at == ':' && at[1] == ':')
    return markup->is_rst;
  return strchr(markup->is_rst ? "\\`*|" : "\\`*|[]<>&#~$!", *at) ||
         (at == start && ispunct((unsigned char)*at));
}

static const char *escaped(Markup *markup, const char *plain, bool in_table) {
  Text text = {.arena = &markup->out.scratch};
  // Escaped punctuation could still pass for the rule under a heading.
  if (markup->is_rst && *plain && !isalnum((unsigned char)*plain) &&
      !code_length(plain))
    text_add(&text, "\\ ");
  for (const char *at = plain; *at;) {
    size_t length = code_length(at);
    if (length)
      add_code(markup, &text, at, length, in_table);
    else
      text_format(
          &text, "%s%c%s", is_markup(markup, at, plain) ? "\\" : "", *at,
          markup->is_rst && text_equal(at, ":") && at > plain && at[-1] == ':'
              ? "\\ "
              : "");
    at += length ? length : 1;
  }
  return text_string(&text);
}

void markup_heading(Markup *markup, unsigned level, const char *text) {
  Out *out = &markup->out;
  text = escaped(markup, text, false);
  out_blank(out);
  if (!markup->is_rst) {
    out_line(out, "%.*s %s", (int)level, "####", text);
    return;
  }
  // The rule must be as wide as the text, and the byte count is an upper bound.
  size_t width = strlen(text) < 4 ? 4 : strlen(text);
  const char *rule =
      memset(arena_alloc(&out->scratch, width + 1), "=-^\""[level - 1], width);
  out_line(out, "%s\n%s", text, rule);
}

// Labels are shared by all of a Sphinx project, so each has the prefix.
static const char *label(Markup *markup, const char *name) {
  return out_string(&markup->out, "warp_%s", name);
}

void markup_entry_heading(Markup *markup, const char *name) {
  Out *out = &markup->out;
  out_blank(out);
  if (markup->is_rst)
    out_line(out, ".. _%s:", label(markup, name));
  markup_heading(markup, 3, out_string(out, "`%s`", name));
}

void markup_paragraphs(Markup *markup, const char *text) {
  for (const char *line;
       (line = text_next_line(&markup->out.scratch, &text));) {
    out_blank(&markup->out);
    out_line(&markup->out, "%s", escaped(markup, line, false));
  }
}

void markup_code(Markup *markup, const char *language, const char *code) {
  Out *out = &markup->out;
  out_blank(out);
  // A fence must be longer than any run of backquotes in the code.
  Text fence = {.arena = &out->scratch};
  text_add(&fence, "```");
  for (const char *at = code; (at = strchr(at, '`'));) {
    size_t run = strspn(at, "`");
    while (fence.size <= run)
      text_add(&fence, "`");
    at += run;
  }
  if (markup->is_rst)
    out_line(out, ".. code-block:: %s\n", language);
  else
    out_line(out, "%s%s", fence.bytes, language);
  for (const char *line; (line = text_next_line(&out->scratch, &code));)
    out_line(out, "%s%s", markup->is_rst && *line ? "   " : "", line);
  if (!markup->is_rst)
    out_line(out, "%s", fence.bytes);
}

// `first` is markup already.
static void add_row(Markup *markup, const char *first,
                    const char *const *others) {
  Text *text = &markup->out.text;
  text_format(text, markup->is_rst ? "   * - %s\n" : "| %s |", first);
  for (; *others; others++) {
    const char *content = escaped(markup, *others, true);
    if (markup->is_rst)
      text_format(text, "     -%s%s\n", *content ? " " : "", content);
    else
      text_format(text, " %s |", content);
  }
  text_add(text, markup->is_rst ? "" : "\n");
}

void markup_row(Markup *markup, const char *const *cells) {
  add_row(markup, escaped(markup, *cells, true), cells + 1);
}

void markup_entry_row(Markup *markup, const char *name,
                      const char *const *cells) {
  Out *out = &markup->out;
  // Markdown's renderers name a heading's anchor by its text in lower case.
  const char *anchor = text_lower(&out->scratch, name);
  add_row(markup,
          markup->is_rst
              ? out_string(out, ":ref:`%s <%s>`", name, label(markup, name))
              : out_string(out, "[`%s`](#%s)", name, anchor),
          cells);
}

void markup_header(Markup *markup, const char *const *cells) {
  out_blank(&markup->out);
  if (markup->is_rst)
    out_line(&markup->out, ".. list-table::\n   :header-rows: 1\n");
  markup_row(markup, cells);
  for (const char *const *cell = cells; *cell && !markup->is_rst; cell++)
    text_add(&markup->out.text, cell[1] ? "|---" : "|---|\n");
}
