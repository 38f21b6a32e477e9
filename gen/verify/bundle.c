#include "bundle.h"

#include "archive.h"

#include <fnmatch.h>
#include <stdio.h>
#include <unistd.h>

#define INDEX_FILE "bundle.yaml"
#define ENTRIES_FILE "entries.yaml"

static void add_file(Arena *arena, Sources *files, const char *path,
                     const char *text) {
  PUSH(arena, *files, (Source){path, text, strlen(text), NULL});
}

// The files of a bundle in the making.
typedef struct {
  Arena *arena;
  Library *library;
  Sources *files;
  // Many tests have the same kernel, so its cases are stored once.
  Map path_of_cases;
} Maker;

static const char *add_cases(Maker *maker, const Kernel *kernel) {
  Arena scratch = {0};
  Text text = {.arena = &scratch};
  text_add(&text, "format: 1\nkernels:\n");
  archive_write_kernel(&text, kernel->name, kernel->entry);
  FOR_EACH (item, kernel->cases)
    archive_write_case(&text, kernel->entry, item);
  const char *path = map_get(&maker->path_of_cases, text.bytes);
  if (!path) {
    const char *kept = arena_string(maker->arena, text.bytes, text.size);
    path = arena_format(maker->arena, "cases/%zu.yaml",
                        maker->path_of_cases.count + 1);
    map_add(maker->arena, &maker->path_of_cases, kept, path);
    add_file(maker->arena, maker->files, path, kept);
  }
  arena_free(&scratch);
  return path;
}

// Returns the paths of a test's cases, with commas between; NULL on an error.
static const char *add_test(Maker *maker, const char *test) {
  Arena scratch = {0};
  Kernels kernels = {0};
  Text paths = {.arena = maker->arena};
  bool read = kernels_of_test(&scratch, maker->library, test, &kernels);
  FOR_EACH (kernel, kernels)
    text_item(&paths, ", ", "%s", add_cases(maker, kernel));
  arena_free(&scratch);
  return read ? paths.bytes : NULL;
}

bool bundle_make(Arena *arena, Library *library, const char *entries,
                 Outcomes outcomes, Sources *files) {
  Maker maker = {arena, library, files, {0}};
  Text index = {.arena = arena};
  Map anchor_of_test = {0};
  size_t modules = 0;
  text_add(&index, "format: 1\nmodules:\n");
  FOR_EACH (outcome, outcomes) {
    Source ptx;
    if (!outcome->ptx)
      continue;
    if (!file_read(arena, outcome->ptx, DEVICE_MAX_PTX_BYTES, &ptx))
      return false;
    ptx.path = arena_format(arena, "ptx/%zu.ptx", ++modules);
    PUSH(arena, *files, ptx);
    const char *own = arena_format(arena, "test%zu", anchor_of_test.count + 1),
               *anchor = map_add(arena, &anchor_of_test, outcome->source, own),
               *paths = anchor ? "" : add_test(&maker, outcome->source);
    if (!paths)
      return false;
    text_add(&index, "  - {toolchain: ");
    text_quote(&index,
               arena_format(arena, "%s %s", outcome->toolchain, outcome->mode));
    text_format(&index, ", ptx: %s, cases: %s}\n", ptx.path,
                anchor ? arena_format(arena, "*%s", anchor)
                       : arena_format(arena, "&%s [%s]", own, paths));
  }
  add_file(arena, files, ENTRIES_FILE, entries);
  add_file(arena, files, INDEX_FILE, index.bytes);
  return modules ||
         diag_fail("no test gave PTX, so there is nothing to bundle");
}

static const char *read_path(Arena *arena, Diagnostics *diagnostics,
                             const char *folder, const Node *node) {
  const Located *path = node_text(diagnostics, node);
  if (path && !file_stays_inside(path->text))
    diag_error(diagnostics, span_of(path), "this path leaves the bundle");
  return path ? file_join(arena, folder, path->text) : "";
}

bool bundle_exists(Arena *arena, const char *folder) {
  return file_exists(file_join(arena, folder, INDEX_FILE));
}

bool bundle_open(Arena *arena, const char *folder, Bundle *bundle) {
  static const char *const keys[] = {"format", "modules", NULL};
  static const char *const module_keys[] = {"toolchain", "ptx", "cases", NULL};
  Diagnostics diagnostics = {0};
  Source *index = NEW(arena, Source, 1);
  const char *path = file_join(arena, folder, INDEX_FILE);
  if (!bundle_exists(arena, folder))
    return diag_fail("'%s' is not a bundle: it has no " INDEX_FILE
                     "; 'warpgen test --bundle DIR' makes one",
                     folder);
  const Node *root =
      file_read(arena, path, TREE_MAX_FILE, index)
          ? archive_open(arena, &diagnostics, index, keys, "a bundle")
          : NULL;
  Node modules =
      node_list(node_need(&diagnostics, root, "modules", "a bundle"));
  FOR_ITEMS (node, &modules) {
    if (!node_keys(&diagnostics, node, module_keys, "a module"))
      continue;
    const Located *toolchain = node_text(
        &diagnostics, node_need(&diagnostics, node, "toolchain", "a module"));
    Module module = {
        toolchain ? toolchain->text : "",
        read_path(arena, &diagnostics, folder,
                  node_need(&diagnostics, node, "ptx", "a module")),
        {0}};
    Node cases = node_list(node_need(&diagnostics, node, "cases", "a module"));
    FOR_ITEMS (item, &cases)
      PUSH(arena, module.cases, read_path(arena, &diagnostics, folder, item));
    PUSH(arena, bundle->modules, module);
  }
  path = file_join(arena, folder, ENTRIES_FILE);
  if (root && !diagnostics.errors)
    bundle->library =
        library_open(arena, (Strings){&path, 1, 1}, LIBRARY_STORED);
  bundle->spec = bundle->library ? library_spec(bundle->library, "*") : NULL;
  return bundle->spec;
}

static bool read_cases(Arena *arena, const Spec *spec, const char *path,
                       const char *only, Kernels *kernels) {
  static const char *const keys[] = {"format", "kernels", NULL};
  Diagnostics diagnostics = {0};
  Source source;
  Kernels all = {0};
  const Node *root =
      file_read(arena, path, TREE_MAX_FILE, &source)
          ? archive_open(arena, &diagnostics, &source, keys, "a file of cases")
          : NULL;
  if (!root ||
      !archive_read_kernels(arena, &diagnostics, root, spec, false, &all))
    return false;
  FOR_EACH (kernel, all) {
    if (only && fnmatch(only, kernel->entry->name, 0) != 0)
      continue;
    FOR_EACH (test, kernel->cases)
      case_loosen(kernel->entry, test);
    PUSH(arena, *kernels, *kernel);
  }
  return true;
}

typedef struct {
  const Bundle *bundle;
  const char *only;
  Verifier *verifier;
  Arena arena; // Holds the cases of one test.
  const Module *loaded;
  Kernels kernels;
  Map unreadable; // Files of cases, by path.
  Arena names;
  size_t done;
} Replay;

static bool have_same_cases(const Module *a, const Module *b) {
  bool same = a->cases.count == b->cases.count;
  for (size_t i = 0; same && i < a->cases.count; i++)
    same = text_equal(a->cases.items[i], b->cases.items[i]);
  return same;
}

static void replay_module(Replay *replay, const Module *module) {
  if (!replay->loaded || !have_same_cases(replay->loaded, module)) {
    arena_free(&replay->arena);
    replay->kernels = (Kernels){0};
    replay->loaded = module;
    FOR_EACH (path, module->cases)
      if (!map_get(&replay->unreadable, *path) &&
          !read_cases(&replay->arena, replay->bundle->spec, *path, replay->only,
                      &replay->kernels))
        map_add(&replay->names, &replay->unreadable, *path, module);
  }
  if (isatty(STDERR_FILENO))
    fprintf(stderr, "replaying: %zu of %zu\r", replay->done,
            replay->bundle->modules.count);
  replay->verifier->label = module->toolchain;
  if (replay->kernels.count)
    kernels_verify(replay->verifier, module->ptx, replay->kernels);
}

bool bundle_replay(const Bundle *bundle, const char *only, Verifier *verifier) {
  Replay replay = {.bundle = bundle, .only = only, .verifier = verifier};
  // Modules with the same cases follow each other.
  for (int firsts = 1; firsts >= 0; firsts--) {
    FOR_EACH (module, bundle->modules) {
      bool is_first = module == bundle->modules.items ||
                      !have_same_cases(module - 1, module);
      if (is_first != firsts || verifier_is_late(verifier))
        continue;
      replay.done++;
      replay_module(&replay, module);
    }
  }
  if (isatty(STDERR_FILENO))
    fputs("\033[K", stderr);
  bool sound = !replay.unreadable.count;
  arena_free(&replay.arena);
  arena_free(&replay.names);
  return (!verifier_is_late(verifier) ||
          diag_fail("time ran out in module %zu of %zu", replay.done,
                    bundle->modules.count)) &&
         sound;
}
