#include "out.h"

#include <ctype.h>

#define BEGIN_MARK "// @begin\n"
#define GENERATED_MARK "// @generated\n"

enum { MAX_NAMED_SPECS = 4, MAX_ALIGNMENT = 52, MAX_NESTING = 16 };

void out_open(Out *out, Emission *emission) {
  *out = (Out){.emission = emission, .runtime = ""};
  out->text.arena = &out->arena;
}

void out_forget(Out *out) { arena_free(&out->scratch); }

static const char *with_prefix(Out *out, const char *text) {
  const char *prefix = out->emission->prefix;
  if (text_equal(prefix, DEFAULT_PREFIX))
    return text;
  Text result = {.arena = &out->scratch};
  while (*text) {
    size_t length = text_word_length(text), replaced = strlen(DEFAULT_PREFIX);
    if (text_starts(text, "warp_"))
      text_add(&result, prefix);
    else if (text_starts(text, "WARP_"))
      text_add(&result, out_upper(out, prefix));
    else if (text_starts(text, "Warp") &&
             isupper((unsigned char)text[replaced]))
      text_format(&result, "%c%s", toupper((unsigned char)*prefix), prefix + 1);
    else
      replaced = 0;
    length += !length;
    text_append(&result, text + replaced, length - replaced);
    text += length;
  }
  return text_string(&result);
}

// Declares `string` as the formatted text of a function that ends in `...`.
#define FORMAT(string, out, format)                                            \
  va_list arguments;                                                           \
  va_start(arguments, format);                                                 \
  const char *string =                                                         \
      arena_vformat(&(out)->scratch, with_prefix(out, format), arguments);     \
  va_end(arguments)

const char *out_string(Out *out, const char *format, ...) {
  FORMAT(string, out, format);
  return string;
}

void out_close(Out *out, const char *path_format, ...) {
  FORMAT(path, out, path_format);
  text_add(&out->text, with_prefix(out, out->runtime));
  Arena *arena = out->emission->arena;
  PUSH(arena, out->emission->files,
       (Source){arena_format(arena, "%s", path), text_string(&out->text),
                out->text.size});
  arena_adopt(arena, &out->arena);
  out_forget(out);
}

void out_line(Out *out, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  text_vformat(&out->text, with_prefix(out, format), arguments);
  va_end(arguments);
  text_add(&out->text, "\n");
}

void out_blank(Out *out) {
  if (out->text.size && !text_ends(out->text.bytes + out->text.size -
                                       (out->text.size > 1 ? 2 : 1),
                                   "\n\n"))
    text_add(&out->text, "\n");
}

// The brackets that are open at some point of a line of C.
typedef struct {
  size_t depth;
  size_t columns[MAX_NESTING]; // Where a line that continues each should start.
} Nesting;

typedef struct {
  const char *at; // The space at which to break; NULL for nowhere.
  Nesting nesting;
} Break;

static bool may_break_at(const char *space, const char *line) {
  return space > line + 1 &&
         (strchr(",;=", space[-1]) || space[1] == '?' || space[1] == ':' ||
          space[1] == '"' ||
          (space[-1] == space[-2] && strchr("&|", space[-1])) ||
          (space[-2] == ' ' && strchr("+|^", space[-1])));
}

static size_t continuation(Nesting nesting) {
  return nesting.columns[nesting.depth < MAX_NESTING ? nesting.depth : 0];
}

// A break after '=' is the best only if the others leave little room.
static bool is_better(const char *at, Nesting nesting, Break best) {
  if (!best.at || best.at[-1] != '=')
    return !best.at || (nesting.depth <= best.nesting.depth &&
                        (at[-1] != '=' || !nesting.depth));
  return nesting.depth <= best.nesting.depth ||
         (nesting.depth == best.nesting.depth + 1 &&
          continuation(nesting) > nesting.columns[0] &&
          continuation(nesting) < LINE_WIDTH / 2);
}

// Finds the last, least nested break that fits, or else the first one at all.
static Break find_break(const char *line, size_t column, size_t width,
                        Nesting nesting) {
  Break best = {0};
  bool quoted = false;
  for (const char *at = line; *at && (column <= width || !best.at);
       at++, column++) {
    if (isalnum((unsigned char)*at))
      continue;
    if (quoted && *at == '\\')
      at++, column++;
    else if (*at == '"')
      quoted = !quoted;
    else if (!quoted && strchr("([{", *at) && ++nesting.depth < MAX_NESTING)
      nesting.columns[nesting.depth] =
          column < MAX_ALIGNMENT ? column + 1
                                 : nesting.columns[nesting.depth - 1] +
                                       (nesting.depth > 1 ? 4 : 0);
    else if (!quoted && strchr(")]}", *at) && nesting.depth)
      nesting.depth--;
    else if (!quoted && *at == ' ' && may_break_at(at, line) &&
             is_better(at, nesting, best))
      best = (Break){at, nesting};
  }
  return best;
}

void out_code(Out *out, const char *format, ...) {
  FORMAT(line, out, format);
  const char *end = line + strlen(line);
  size_t column = out->indent;
  bool continued = out->in_macro || *line == '#';
  Nesting nesting = {.columns = {column + 4}};
  while (column + (size_t)(end - line) > LINE_WIDTH - (out->in_macro ? 2 : 0)) {
    Break found =
        find_break(line, column, LINE_WIDTH - (continued ? 2 : 0), nesting);
    if (!found.at)
      break;
    text_format(&out->text, "%*s%.*s%s\n", (int)column, "",
                (int)(found.at - line), line, continued ? " \\" : "");
    line = found.at + 1;
    nesting = found.nesting;
    column = continuation(nesting);
  }
  for (; column; column--)
    text_append(&out->text, " ", 1);
  text_append(&out->text, line, (size_t)(end - line));
  text_add(&out->text, out->in_macro ? " \\\n" : "\n");
}

void out_prose(Out *out, const char *lead, const char *prose) {
  size_t room = LINE_WIDTH - strlen(lead) - 1;
  while (*prose) {
    size_t length = strcspn(prose, " \n");
    while (prose[length] == ' ' &&
           length + 1 + strcspn(prose + length + 1, " \n") <= room)
      length += 1 + strcspn(prose + length + 1, " \n");
    const char *line = arena_string(&out->scratch, prose, length);
    // In C, these would make a comment of the next line too.
    bool joins = text_ends(line, "\\") || text_ends(line, "?\?/");
    text_format(&out->text, "%s %s%s\n", lead, line, joins ? " //" : "");
    if (prose[length] == '\n')
      text_format(&out->text, "%s\n", lead);
    prose += length + (prose[length] != '\0');
  }
}

const char *out_banner_text(Out *out) {
  const Spec *spec = out->emission->spec;
  Text sources = {.arena = &out->scratch};
  if (spec->with_catalog)
    text_add(&sources, "the catalogue");
  for (size_t i = 0; i < spec->given.count && i < MAX_NAMED_SPECS; i++)
    text_item(&sources, ", ", "%s", file_base_name(spec->given.items[i].path));
  for (char *c = sources.bytes; c && *c; c++)
    if (!isalnum((unsigned char)*c) && !strchr(" ,._", *c) &&
        (*c != '-' || c[1] == '-'))
      *c = '_';
  return out_string(out, "Generated by warpgen from %s%s. Do not edit.",
                    text_string(&sources),
                    spec->given.count > MAX_NAMED_SPECS ? " and others" : "");
}

void out_banner(Out *out, const char *comment_lead) {
  out_prose(out, comment_lead, out_banner_text(out));
  out_blank(out);
}

void out_family(Out *out, const Entry *entry, const Family **current) {
  out_forget(out);
  out_blank(out);
  if (*current == entry->family)
    return;
  *current = entry->family;
  out_prose(out, "//", out_string(out, "===== %s =====", entry->family->title));
  out_blank(out);
}

void out_runtime(Out *out, const char *path) {
  const Source *source = file_built_in;
  while (!text_ends(source->path, path) ||
         !text_starts(source->path, "runtime/"))
    source++;
  const char *begin = strstr(source->text, BEGIN_MARK),
             *mark = strstr(source->text, GENERATED_MARK);
  begin = begin ? begin + strlen(BEGIN_MARK) : source->text;
  text_add(&out->text,
           with_prefix(out, mark ? arena_string(&out->scratch, begin,
                                                (size_t)(mark - begin))
                                 : begin));
  if (mark)
    out->runtime = mark + strlen(GENERATED_MARK);
}

void emit_runtime(Emission *emission, const char *path,
                  const char *comment_lead, const char *destination) {
  Out out;
  out_open(&out, emission);
  out_banner(&out, comment_lead);
  out_runtime(&out, path);
  out_close(&out, "%s", destination);
}

const char *out_identifier(Out *out, const char *name) {
  return lower_identifier(&out->scratch, out->emission->prefix, name);
}

const char *out_upper(Out *out, const char *name) {
  return text_upper(&out->scratch, name);
}

void out_entry_comment(Out *out, const Entry *entry) {
  Arena *arena = &out->scratch;
  out_prose(out, "//", entry->summary);
  if (!entry->is_wrapper)
    out_prose(out, "//  ",
              entry_statement(arena, entry, entry_template(arena, entry)));
  FOR_OPERANDS (operand, entry->signature)
    if (*field_rule_text(arena, operand))
      out_prose(out, "//",
                out_string(out, "`%s` must be %s.", operand->name,
                           field_rule_text(arena, operand)));
  out_prose(
      out, "//",
      out_string(out, "Needs %s.%s",
                 availability_text(arena, entry->availability),
                 entry->aligned ? " All 32 lanes must call it together." : ""));
}

void out_end_macro(Out *out) {
  out->text.size -= strlen(" \\\n");
  text_add(&out->text, "\n");
  out->in_macro = false;
  out->indent = 0;
}
