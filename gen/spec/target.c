#include "target.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

unsigned ptx_parse(const char *text) {
  char *end;
  unsigned long major = strtoul(text, &end, 10);
  if (!isdigit((unsigned char)*text) || major > 99)
    return 0;
  if (!*end)
    return major < 20 ? (unsigned)major * 10 : 0;
  return *end == '.' && isdigit((unsigned char)end[1]) && !end[2]
             ? (unsigned)major * 10 + (unsigned)(end[1] - '0')
             : 0;
}

const char *ptx_text(Arena *arena, unsigned ptx) {
  return arena_format(arena, "%u.%u", ptx / 10, ptx % 10);
}

const char *suffix_text(Suffix suffix) {
  return suffix == SUFFIX_NONE ? "" : suffix == SUFFIX_FAMILY ? "f" : "a";
}

static bool parse_name(const char *name, Target *target) {
  if (strncasecmp(name, "sm", 2) == 0)
    name += name[2] == '_' ? 3 : 2;
  char *end;
  unsigned long sm = strtoul(name, &end, 10);
  target->sm = (unsigned)sm;
  target->suffix = *end == 'a'   ? SUFFIX_ARCHITECTURE
                   : *end == 'f' ? SUFFIX_FAMILY
                                 : SUFFIX_NONE;
  return isdigit((unsigned char)*name) && sm && sm < 10000 &&
         text_equal(end, suffix_text(target->suffix));
}

static int compare_targets(const void *left, const void *right) {
  const Target *a = left, *b = right;
  return a->sm == b->sm ? (int)a->suffix - (int)b->suffix
                        : (int)a->sm - (int)b->sm;
}

static int compare_versions(const void *left, const void *right) {
  return (int)*(const unsigned *)left - (int)*(const unsigned *)right;
}

const Target *targets_find(const Targets *targets, const char *name) {
  Target wanted;
  if (parse_name(name, &wanted))
    FOR_EACH (target, targets->all)
      if (compare_targets(target, &wanted) == 0)
        return target;
  return NULL;
}

Suggestion targets_nearest(Arena *arena, const Targets *targets,
                           const char *name) {
  Suggestion suggestion = {.word = text_starts(name, "sm")
                                       ? name
                                       : arena_format(arena, "sm_%s", name)};
  FOR_EACH (target, targets->all)
    diag_offer(&suggestion, target->name);
  return suggestion;
}

unsigned targets_newest_ptx(const Targets *targets) {
  return targets->versions.items[targets->versions.count - 1];
}

const Target *targets_need(Arena *arena, Diagnostics *diagnostics,
                           const Targets *targets, const Node *node) {
  const Located *text = node_text(diagnostics, node);
  const Target *target = text ? targets_find(targets, text->text) : NULL;
  if (text && !target) {
    diag_error(diagnostics, span_of(text), "unknown target '%s'", text->text);
    Suggestion suggestion = targets_nearest(arena, targets, text->text);
    diag_suggest(diagnostics, &suggestion);
  }
  return target;
}

static unsigned read_version(Diagnostics *diagnostics, const Node *node) {
  const Located *text = node_text(diagnostics, node);
  unsigned ptx = text ? ptx_parse(text->text) : 0;
  if (text && !ptx)
    diag_error(diagnostics, span_of(text),
               "'%s' is not a PTX version, which has one digit after its "
               "point, as in 7.8",
               text->text);
  return ptx;
}

bool targets_has_ptx(const Targets *targets, unsigned ptx) {
  FOR_EACH (version, targets->versions)
    if (*version == ptx)
      return true;
  return false;
}

unsigned targets_need_ptx(Diagnostics *diagnostics, const Targets *targets,
                          const Node *node) {
  unsigned ptx = read_version(diagnostics, node);
  if (!ptx || targets_has_ptx(targets, ptx))
    return ptx;
  diag_error(diagnostics, node_span(node), "unknown PTX version %s",
             node->value.text);
  diag_note(diagnostics,
            "a new version is declared in a spec's 'ptx_versions'");
  return 0;
}

// Returns the target's full name, or NULL.
static const char *read_target_name(Arena *arena, Diagnostics *diagnostics,
                                    const Node *node, Target *target) {
  const Located *text = node_text(diagnostics, node);
  if (text && parse_name(text->text, target))
    return arena_format(arena, "sm_%u%s", target->sm,
                        suffix_text(target->suffix));
  if (text)
    diag_error(diagnostics, span_of(text),
               "'%s' is not a target, such as 80, 90a or 100f", text->text);
  return NULL;
}

static void read_target(Arena *arena, Diagnostics *diagnostics,
                        const Node *node, Targets *targets) {
  static const char *const keys[] = {"sm", "ptx", "family", "ptxas", NULL};
  if (!node_keys(diagnostics, node, keys, "a target"))
    return;
  Target target = {0}, other = {0};
  target.name =
      read_target_name(arena, diagnostics,
                       node_need(diagnostics, node, "sm", "a target"), &target);
  target.ptx = read_version(diagnostics,
                            node_need(diagnostics, node, "ptx", "a target"));
  target.family =
      read_target_name(arena, diagnostics, node_get(node, "family"), &other)
          ? other.sm
          : target.sm;
  target.ptxas =
      read_target_name(arena, diagnostics, node_get(node, "ptxas"), &other);
  if (!target.name || !target.ptx)
    return;
  if (!targets_has_ptx(targets, target.ptx))
    PUSH(arena, targets->versions, target.ptx);
  const Target *namesake = targets_find(targets, target.name);
  if (namesake)
    targets->all.items[namesake - targets->all.items] = target;
  else
    PUSH(arena, targets->all, target);
}

void targets_read(Arena *arena, Diagnostics *diagnostics, const Node *root,
                  Targets *targets) {
  Node versions = node_list(node_get(root, "ptx_versions"));
  FOR_ITEMS (node, &versions) {
    unsigned ptx = read_version(diagnostics, node);
    if (ptx && !targets_has_ptx(targets, ptx))
      PUSH(arena, targets->versions, ptx);
  }
  Node rows = node_list(node_get(root, "targets"));
  FOR_ITEMS (row, &rows)
    read_target(arena, diagnostics, row, targets);
  if (versions.count || rows.count) {
    qsort(targets->versions.items, targets->versions.count, sizeof(unsigned),
          compare_versions);
    qsort(targets->all.items, targets->all.count, sizeof(Target),
          compare_targets);
  }
  const Target *oldest =
      targets_need(arena, diagnostics, targets, node_get(root, "tested_from"));
  if (oldest)
    targets->tested_from = oldest->sm;
}
