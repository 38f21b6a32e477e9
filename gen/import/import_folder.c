// Writes an import. A list of each file's hash tells which have been edited.
#include "import.h"

#include "folder.h"
#include "tree.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#define HASHES ".warpgen-import"
#define ENTRY_START "\n  - name: "

typedef struct {
  Arena *arena;
  const char *folder;
  Strings names; // The files that earlier imports wrote.
  Map hashes;    // By those names.
} Earlier;

static const char *hash_of(Arena *arena, Source file) {
  return arena_format(arena, "%016" PRIx64,
                      map_hash((Slice){file.text, file.size}));
}

// A file that is absent reads as empty.
static bool read_file(const Earlier *earlier, const char *name, Source *file) {
  *file =
      (Source){file_join(earlier->arena, earlier->folder, name), "", 0, NULL};
  return !file_exists(file->path) ||
         file_read(earlier->arena, file->path, TREE_MAX_FILE, file);
}

static bool read_hashes(Earlier *earlier) {
  Source list;
  if (!read_file(earlier, HASHES, &list))
    return false;
  for (char *line; (line = text_next_line(earlier->arena, &list.text));) {
    const char *hash = strsep(&line, " ");
    if (line && !strchr(line, '/') &&
        !map_add(earlier->arena, &earlier->hashes, line, hash))
      PUSH(earlier->arena, earlier->names, line);
  }
  return true;
}

static bool is_as_written(const Earlier *earlier, const char *name,
                          Source present) {
  const char *hash = map_get(&earlier->hashes, name);
  return hash && text_equal(hash, hash_of(earlier->arena, present));
}

static int compare_lines(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// Adds the earlier lines about the intrinsics that this import did not look at.
static void keep_other_lines(Arena *arena, Source *file, const char *earlier,
                             const char *only) {
  Strings lines = {0};
  for (const char *line, *rest = file->text;
       (line = text_next_line(arena, &rest));)
    PUSH(arena, lines, line);
  for (const char *line; (line = text_next_line(arena, &earlier));)
    if (fnmatch(only, arena_string(arena, line, strcspn(line, "\t")),
                FNM_EXTMATCH) != 0)
      PUSH(arena, lines, line);
  Text text = {.arena = arena};
  if (lines.count)
    qsort((void *)lines.items, lines.count, sizeof *lines.items, compare_lines);
  FOR_EACH (line, lines)
    text_format(&text, "%s\n", *line);
  *file = (Source){file->path, text_string(&text), text.size, NULL};
}

// Takes the first entry off `*text`, which starts with one.
static Slice next_entry(const char **text) {
  const char *start = *text, *end = strstr(start + 1, ENTRY_START);
  *text = end ? end : start + strlen(start);
  return (Slice){start, (size_t)(*text - start)};
}

static Slice first_line(Slice entry) {
  return (Slice){entry.start, 1 + strcspn(entry.start + 1, "\n")};
}

// Adds the earlier entries that this import did not write again. Each keeps its
// place, and new ones come last.
static void keep_other_entries(Arena *arena, Source *file,
                               const char *earlier) {
  const char *fresh = strstr(file->text, ENTRY_START),
             *rests[] = {strstr(earlier, ENTRY_START), fresh};
  VECTOR(Slice *) entries = {0};
  Map by_name = {0};
  for (size_t i = 0; i < COUNT_OF(rests); i++)
    while (rests[i] && *rests[i]) {
      Slice entry = next_entry(&rests[i]),
            *kept = map_ensure(arena, &by_name,
                               slice_string(arena, first_line(entry)),
                               sizeof *kept);
      if (!kept->size)
        PUSH(arena, entries, kept);
      *kept = entry;
    }
  Text text = {.arena = arena};
  text_append(&text, file->text,
              fresh ? (size_t)(fresh - file->text) : file->size);
  FOR_EACH (entry, entries)
    text_append(&text, (*entry)->start, (*entry)->size);
  *file = (Source){file->path, text.bytes, text.size, NULL};
}

bool import_write(Arena *arena, const char *folder, Sources files,
                  const char *only) {
  Earlier earlier = {.arena = arena, .folder = folder};
  Sources writes = {0};
  Strings stale = {0};
  Map listed = {0};
  Text hashes = {.arena = arena};
  Source present;
  if (!read_hashes(&earlier))
    return false;
  FOR_EACH (file, files) {
    if (!read_file(&earlier, file->path, &present))
      return false;
    if (only && text_equal(file->path, SKIPPED_FILE))
      keep_other_lines(arena, file, present.text, only);
    else if (only && is_as_written(&earlier, file->path, present))
      keep_other_entries(arena, file, present.text);
    bool is_same = file_holds(present.path, file->text, file->size);
    if (!is_same && file_exists(present.path) &&
        !is_as_written(&earlier, file->path, present)) {
      diag_note(&(Diagnostics){0},
                "'%s' has been edited, so it is kept as it is", present.path);
      continue;
    }
    if (!is_same)
      PUSH(arena, writes, (Source){present.path, file->text, file->size, NULL});
    map_add(arena, &listed, file->path, file);
    text_format(&hashes, "%s %s\n", hash_of(arena, *file), file->path);
  }
  FOR_EACH (name, earlier.names) {
    if (map_get(&listed, *name) || !read_file(&earlier, *name, &present))
      continue;
    if (!only && is_as_written(&earlier, *name, present))
      PUSH(arena, stale, present.path);
    else
      text_format(&hashes, "%s %s\n",
                  (const char *)map_get(&earlier.hashes, *name), *name);
  }
  PUSH(arena, writes,
       (Source){file_join(arena, folder, HASHES), text_string(&hashes),
                hashes.size, NULL});
  if (!folder_replace(arena, writes))
    return false;
  FOR_EACH (path, stale)
    unlink(*path);
  return true;
}
