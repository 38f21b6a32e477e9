#include "folder.h"

#include "diag.h"
#include "map.h"
#include "out.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define MANIFEST ".warpgen-manifest"

enum { MAX_MANIFEST = 64 << 20, BANNER_REACH = 64 << 10 };

// What must change in a folder. The paths include the folder.
typedef struct {
  Sources changed;
  Strings stale;
  Strings foreign; // The changed files that warpgen did not write.
  Source manifest;
  // Lists the stale files too, so that a run that is killed forgets none.
  Source wider_manifest;
} Changes;

// Adds the paths that a manifest lists, if it exists.
static bool read_manifest(Arena *arena, const char *manifest, Strings *paths) {
  Source source = {.text = ""};
  if (file_exists(manifest) &&
      !file_read(arena, manifest, MAX_MANIFEST, &source))
    return false;
  for (const char *path; (path = text_next_line(arena, &source.text));)
    if (file_stays_inside(path))
      PUSH(arena, *paths, path);
  return true;
}

// Whether a folder between `folder` and the file is a symbolic link, and so may
// lead out of it.
static bool is_behind_link(Arena *arena, const char *folder, const char *path) {
  struct stat status;
  for (const char *slash = path; (slash = strchr(slash, '/')); slash++)
    if (lstat(file_join(arena, folder,
                        arena_string(arena, path, (size_t)(slash - path))),
              &status) == 0 &&
        S_ISLNK(status.st_mode))
      return true;
  return false;
}

// Whether a file is there, and has no banner near its start.
static bool lacks_banner(const char *path) {
  struct stat status;
  if (lstat(path, &status) != 0 || S_ISDIR(status.st_mode))
    return false;
  char start[BANNER_REACH];
  int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  ssize_t size = file < 0 ? 0 : read(file, start, sizeof start);
  if (file >= 0)
    close(file);
  return size <= 0 ||
         !memmem(start, (size_t)size, BANNER_START, strlen(BANNER_START));
}

// Calls `file_holds` or `file_write` with the file's text.
static bool with_text(bool (*use)(const char *, const char *, size_t),
                      const char *path, const Source *file) {
  Arena scratch = {0};
  const char *text = file_text(&scratch, file);
  bool result = (text || !file->spill) && use(path, text, file->size);
  arena_free(&scratch);
  return result;
}

static bool find_changes(Arena *arena, const char *folder, Sources files,
                         Changes *changes) {
  Text listing = {.arena = arena};
  Map wanted = {0}, listed = {0};
  const char *manifest = file_join(arena, folder, MANIFEST);
  Strings old = {0};
  if (!read_manifest(arena, manifest, &old))
    return false;
  FOR_EACH (path, old)
    map_add(arena, &listed, *path, *path);
  FOR_EACH (file, files) {
    const char *path = file_join(arena, folder, file->path);
    if (!with_text(file_holds, path, file)) {
      PUSH(arena, changes->changed,
           (Source){path, file->text, file->size, file->spill});
      if (!map_get(&listed, file->path) && lacks_banner(path))
        PUSH(arena, changes->foreign, path);
    }
    map_add(arena, &wanted, file->path, file);
    text_format(&listing, "%s\n", file->path);
  }
  changes->manifest = (Source){
      manifest, arena_string(arena, text_string(&listing), listing.size),
      listing.size, NULL};
  FOR_EACH (path, old) {
    if (map_get(&wanted, *path) || is_behind_link(arena, folder, *path))
      continue;
    PUSH(arena, changes->stale, file_join(arena, folder, *path));
    text_format(&listing, "%s\n", *path);
  }
  changes->wider_manifest =
      (Source){manifest, text_string(&listing), listing.size, NULL};
  return true;
}

bool folder_check(Arena *arena, const char *folder, Sources files) {
  Changes changes = {0};
  bool fresh = find_changes(arena, folder, files, &changes);
  FOR_EACH (file, changes.changed)
    fresh = diag_fail("'%s' is %s", file->path,
                      file_exists(file->path) ? "out of date" : "missing");
  FOR_EACH (path, changes.stale)
    if (file_exists(*path))
      fresh = diag_fail("'%s' is no longer generated", *path);
  return fresh;
}

// Removes the empty folders above `path` whose paths are longer than `kept`.
static void remove_empty_parents(Arena *arena, const char *path, size_t kept) {
  char *parent = text_copy(arena, path);
  for (char *slash;
       (slash = strrchr(parent, '/')) && (size_t)(slash - parent) > kept;) {
    *slash = '\0';
    rmdir(parent);
  }
}

// The path length of the nearest folder above `path` that exists.
static size_t existing_length(Arena *arena, const char *path) {
  char *parent = text_copy(arena, path);
  for (char *slash; (slash = strrchr(parent, '/'));) {
    *slash = '\0';
    if (file_exists(parent))
      return (size_t)(slash - parent);
  }
  return 0;
}

// Writes each file to its staged path. On failure, removes what it wrote.
static bool stage(Arena *arena, Sources files) {
  size_t *kept = NEW(arena, size_t, files.count);
  for (size_t i = 0; i < files.count; i++) {
    const Source *file = &files.items[i];
    kept[i] = existing_length(arena, file->path);
    // Writing would follow a symbolic link of that name.
    unlink(file_staged(arena, file->path));
    if (file_is_folder(file->path)
            ? diag_fail("cannot write '%s': it is a folder", file->path)
            : with_text(file_write, file_staged(arena, file->path), file))
      continue;
    for (i++; i--;) {
      unlink(file_staged(arena, files.items[i].path));
      remove_empty_parents(arena, files.items[i].path, kept[i]);
    }
    return false;
  }
  return true;
}

bool folder_replace(Arena *arena, Sources files) {
  if (!stage(arena, files))
    return false;
  FOR_EACH (file, files)
    if (rename(file_staged(arena, file->path), file->path) != 0)
      return file_error("replace", file->path);
  return true;
}

// Removes what a killed run staged. A run stages its manifest first, so each
// such file is listed there, or else in the manifest that is in place.
static bool unstage(Arena *arena, const char *folder) {
  const char *manifest = file_join(arena, folder, MANIFEST);
  Strings paths = {0};
  if (!read_manifest(arena, file_staged(arena, manifest), &paths))
    return false;
  size_t pending = paths.count;
  if (!read_manifest(arena, manifest, &paths))
    return false;
  for (size_t i = 0; i < paths.count; i++) {
    const char *path = file_join(arena, folder, paths.items[i]);
    if (is_behind_link(arena, folder, paths.items[i]))
      continue;
    unlink(file_staged(arena, path));
    if (i < pending)
      remove_empty_parents(arena, path, strlen(folder));
  }
  unlink(file_staged(arena, manifest));
  return true;
}

static bool apply(Arena *arena, const char *folder, Sources files) {
  Changes changes = {0};
  if (!unstage(arena, folder) || !find_changes(arena, folder, files, &changes))
    return false;
  FOR_EACH (path, changes.foreign)
    diag_fail(
        "'%s' is not warpgen's, so it is not replaced; move it, or choose "
        "another folder",
        *path);
  if (changes.foreign.count)
    return false;
  Sources writes = {0};
  const Source *wider = &changes.wider_manifest;
  if (!file_holds(wider->path, wider->text, wider->size))
    PUSH(arena, writes, *wider);
  FOR_EACH (file, changes.changed)
    PUSH(arena, writes, *file);
  if (!folder_replace(arena, writes))
    return false;
  FOR_EACH (path, changes.stale) {
    unlink(*path);
    remove_empty_parents(arena, *path, strlen(folder));
  }
  return !changes.stale.count ||
         folder_replace(arena, (Sources){&changes.manifest, 1, 1});
}

bool folder_write(Arena *arena, const char *folder, Sources files) {
  const char *manifest = file_join(arena, folder, MANIFEST);
  size_t kept = existing_length(arena, manifest);
  bool done = file_make_parents(manifest);
  int lock = done ? open(folder, O_RDONLY | O_CLOEXEC) : -1;
  // Serialize concurrent runs, if the file system supports locks.
  if (lock >= 0)
    flock(lock, LOCK_EX);
  done = done && apply(arena, folder, files);
  if (!done)
    remove_empty_parents(arena, manifest, kept);
  if (lock >= 0)
    close(lock);
  return done;
}
