#include "archive.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

enum { MARK_EXITED = 'x', MARK_IDLE = '.', MARK_UNDEFINED = '?' };

void archive_write_kernel(Text *text, const char *name, const Entry *entry) {
  text_format(text, "  - entry: %s\n", entry->name);
  if (name)
    text_format(text, "    name: %s\n", name);
  text_add(text, "    cases:\n");
}

// The new value of an `inout` has the name of the old one.
static const char *key_of(Arena *arena, const Field *field) {
  return field->inout && field->is_output
             ? arena_format(arena, "new %s", field->name)
             : field->name;
}

// Writes one value for each caller, or just one if they all agree.
static void write_lanes(Text *text, Type type, const Lanes *value,
                        uint32_t callers) {
  bool agree = true;
  FOR_LANES (lane, callers)
    agree &= value->undefined & callers
                 ? (value->undefined & callers) == callers
                 : value->bits[lane] == value->bits[lowest_lane(callers)];
  const char *separator = "";
  FOR_LANES (lane, agree ? callers & -callers : callers) {
    if (value->undefined & lane_bit(lane))
      text_format(text, "%s%c", separator, MARK_UNDEFINED);
    else
      text_format(text, "%s%" PRIx64, separator,
                  type_raw(type, value->bits[lane]));
    separator = " ";
  }
}

void archive_write_case(Text *text, const Entry *entry, const Case *test) {
  text_add(text, "      - turns: \"");
  for (unsigned lane = 0; lane < WARP_LANES; lane++) {
    unsigned turn = test->turns[lane];
    text_format(text, "%c",
                turn == TURN_EXITED ? MARK_EXITED
                : turn == TURN_IDLE ? MARK_IDLE
                                    : '0' + (int)turn);
  }
  text_add(text, "\"\n");
  if (test->warp)
    text_format(text, "        warp: %u\n", test->warp);
  text_add(text, "        values:\n");
  for (size_t slot = 0; slot < signature_row_count(&entry->signature); slot++) {
    const Field *field = &entry->signature.fields[slot];
    text_format(text, "          %s: \"", key_of(text->arena, field));
    write_lanes(text, field->type, &test->fields[slot], case_callers(test));
    text_add(text, "\"\n");
  }
}

const Node *archive_open(Arena *arena, Diagnostics *diagnostics,
                         const Source *source, const char *const *keys,
                         const char *kind) {
  size_t errors = diagnostics->errors;
  const Node *root = tree_read(arena, diagnostics, source);
  return root && node_format(diagnostics, root, kind) &&
                 node_keys(diagnostics, root, keys, kind) &&
                 errors == diagnostics->errors
             ? root
             : NULL;
}

static bool read_turns(const char *marks, Case *test) {
  for (unsigned lane = 0; lane < WARP_LANES; lane++) {
    char mark = marks[lane];
    if (mark != MARK_EXITED && mark != MARK_IDLE &&
        (mark < '0' + TURN_FIRST || mark > '0' + TURN_LAST))
      return false;
    test->turns[lane] = mark == MARK_EXITED ? TURN_EXITED
                        : mark == MARK_IDLE ? TURN_IDLE
                                            : (uint8_t)(mark - '0');
  }
  return !marks[WARP_LANES];
}

static bool read_lanes(const char *words, Type type, uint32_t callers,
                       Lanes *value) {
  const char *at = words;
  value->undefined = ~callers;
  FOR_LANES (lane, callers) {
    char *end = NULL;
    at = strchr(words, ' ') ? at + strspn(at, " ") : words;
    errno = 0;
    uint64_t bits = isxdigit((unsigned char)*at) ? strtoull(at, &end, 16) : 0;
    if (end ? errno || bits != type_raw(type, bits) : *at != MARK_UNDEFINED)
      return false;
    value->bits[lane] = type_wrap(type, bits);
    value->undefined |= end ? 0 : lane_bit(lane);
    at = end ? end : at + 1;
  }
  return !*at;
}

static bool read_case(Arena *arena, Diagnostics *diagnostics, const Node *node,
                      Kernel *kernel) {
  static const char *const keys[] = {"turns", "warp", "values", NULL};
  const Signature *signature = &kernel->entry->signature;
  Case test = case_new(arena, kernel->entry);
  const Located *turns =
      node_keys(diagnostics, node, keys, "a case")
          ? node_text(diagnostics,
                      node_need(diagnostics, node, "turns", "a case"))
          : NULL;
  if (!turns)
    return false;
  if (!read_turns(turns->text, &test))
    return diag_error(
        diagnostics, span_of(turns),
        "expected 32 marks, each a turn from 1 to 9, '%c' or '%c'", MARK_EXITED,
        MARK_IDLE);
  uint64_t warp = 0;
  if (node_number(diagnostics, node_get(node, "warp"), &warp) &&
      warp >= kernel->entry->threads / WARP_LANES)
    return diag_error(diagnostics, node_span(node), "'%s' has no such warp",
                      kernel->entry->name);
  test.warp = (unsigned)warp;
  const Node *values = node_map(diagnostics, node_get(node, "values"));
  if (values->count != 2 * signature_row_count(signature))
    return diag_error(
        diagnostics, node_span(node),
        "this case does not have the operands and results of '%s'",
        kernel->entry->name);
  for (size_t slot = 0; slot < signature_row_count(signature); slot++) {
    const Field *field = &signature->fields[slot];
    const Located *words =
        node_text(diagnostics, node_need(diagnostics, values,
                                         key_of(arena, field), "this case"));
    if (!words)
      return false;
    if (!read_lanes(words->text, field->type, case_callers(&test),
                    &test.fields[slot]))
      return diag_error(
          diagnostics, span_of(words),
          "expected one hexadecimal %s, or one for each lane that calls",
          type_names[field->type]);
  }
  PUSH(arena, kernel->cases, test);
  return true;
}

bool archive_read_kernels(Arena *arena, Diagnostics *diagnostics,
                          const Node *root, const Spec *spec, bool may_lack,
                          Kernels *kernels) {
  static const char *const keys[] = {"entry", "name", "cases", NULL};
  size_t errors = diagnostics->errors;
  Node items = node_list(node_need(diagnostics, root, "kernels", "this file"));
  FOR_ITEMS (node, &items) {
    const Located *entry =
        node_keys(diagnostics, node, keys, "a kernel")
            ? node_text(diagnostics,
                        node_need(diagnostics, node, "entry", "a kernel"))
            : NULL;
    const Located *name = node_text(diagnostics, node_get(node, "name"));
    Kernel kernel = {.name = name ? name->text : "",
                     .entry = entry ? spec_find(spec, entry->text) : NULL};
    if (entry && !kernel.entry && !may_lack)
      diag_error(diagnostics, span_of(entry), "there is no entry '%s'",
                 entry->text);
    if (!kernel.entry)
      continue;
    Node cases = node_list(node_need(diagnostics, node, "cases", "a kernel"));
    FOR_ITEMS (item, &cases)
      if (!read_case(arena, diagnostics, item, &kernel))
        return false;
    PUSH(arena, *kernels, kernel);
  }
  return errors == diagnostics->errors;
}
