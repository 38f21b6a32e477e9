#include "outcome.h"

#include "file.h"

enum { MAX_OUTCOME = 256 << 20 };

static void read_line(Arena *arena, Outcome *outcome, const char *key,
                      const char *value) {
  static const char *const verdicts[] = {"passed", "failed", "untried"};
  const struct {
    const char *key, **text;
  } texts[] = {{"toolchain", &outcome->toolchain}, {"mode", &outcome->mode},
               {"source", &outcome->source},       {"about", &outcome->about},
               {"subject", &outcome->subject},     {"ptx", &outcome->ptx},
               {"skipped", &outcome->skipped},     {"ptxas", &outcome->ptxas}};
  for (size_t i = 0; i < COUNT_OF(texts); i++)
    if (text_equal(key, texts[i].key))
      *texts[i].text = value;
  for (size_t i = 0; i < COUNT_OF(verdicts); i++)
    if (text_equal(key, verdicts[i]))
      PUSH(arena, outcome->findings,
           (Finding){.entry = value,
                     .verdict = (Verdict)i,
                     .message = {.arena = arena}});
  if (text_equal(key, "cases"))
    text_to_number(value, &outcome->cases);
  if (text_equal(key, "reproducer"))
    text_format(&outcome->reproducer, "%s\n", value);
  Finding *last = outcome->findings.count
                      ? &outcome->findings.items[outcome->findings.count - 1]
                      : NULL;
  if (last && text_equal(key, "note")) {
    char *rest = text_copy(arena, value);
    const char *kind = strsep(&rest, " ");
    PUSH(arena, last->notes, (Note){kind, rest ? rest : ""});
  }
  if (last && text_equal(key, "message"))
    text_format(&last->message, "%s\n", value);
}

bool outcomes_read(Arena *arena, const char *folder, Outcomes *outcomes) {
  Strings paths = {0};
  if (!file_list(arena, folder, &paths))
    return false;
  FOR_EACH (path, paths) {
    Source source;
    Outcome outcome = {.toolchain = "",
                       .mode = "",
                       .source = "",
                       .about = "",
                       .subject = "",
                       .reproducer = {.arena = arena}};
    if (!file_read(arena, *path, MAX_OUTCOME, &source))
      return false;
    for (char *line; (line = text_next_line(arena, &source.text));) {
      const char *key = strsep(&line, " ");
      read_line(arena, &outcome, key, line ? line : "");
    }
    PUSH(arena, *outcomes, outcome);
  }
  return true;
}
