#include "bundle.h"

#include "archive.h"

#include <fnmatch.h>
#include <stdio.h>
#include <unistd.h>

#define INDEX_FILE "bundle.yaml"
#define ENTRIES_FILE "entries.yaml"

static void add_file(Arena *arena, Sources *files, const char *path,
                     const char *text) {
  PUSH(arena, *files, (Source){path, text, strlen(text)});
}

static bool add_cases(Arena *arena, Library *library, const char *test,
                      const char *path, Sources *files) {
  Arena scratch = {0};
  Kernels kernels = {0};
  bool read = kernels_of_test(&scratch, library, test, &kernels);
  Text text = {.arena = &scratch};
  text_add(&text, "format: 1\nkernels:\n");
  FOR_EACH (kernel, kernels) {
    archive_write_kernel(&text, kernel->name, kernel->entry);
    FOR_EACH (item, kernel->cases)
      archive_write_case(&text, kernel->entry, item);
  }
  add_file(arena, files, path, arena_string(arena, text.bytes, text.size));
  arena_free(&scratch);
  return read;
}

bool bundle_make(Arena *arena, Library *library, const char *entries,
                 Outcomes outcomes, Sources *files) {
  Text index = {.arena = arena};
  Map cases_of_test = {0};
  size_t modules = 0;
  text_add(&index, "format: 1\nmodules:\n");
  FOR_EACH (outcome, outcomes) {
    Source ptx;
    if (!outcome->ptx)
      continue;
    const char *cases = map_get(&cases_of_test, outcome->source);
    if (!cases) {
      cases = arena_format(arena, "cases/%zu.yaml", cases_of_test.count + 1);
      map_add(arena, &cases_of_test, outcome->source, cases);
      if (!add_cases(arena, library, outcome->source, cases, files))
        return false;
    }
    if (!file_read(arena, outcome->ptx, DEVICE_MAX_PTX_BYTES, &ptx))
      return false;
    ptx.path = arena_format(arena, "ptx/%zu.ptx", ++modules);
    PUSH(arena, *files, ptx);
    text_add(&index, "  - {toolchain: ");
    text_quote(&index,
               arena_format(arena, "%s %s", outcome->toolchain, outcome->mode));
    text_format(&index, ", ptx: %s, cases: %s}\n", ptx.path, cases);
  }
  add_file(arena, files, ENTRIES_FILE, entries);
  add_file(arena, files, INDEX_FILE, index.bytes);
  return modules ||
         diag_fail("no test gave PTX, so there is nothing to bundle");
}

static const char *read_path(Arena *arena, Diagnostics *diagnostics,
                             const char *folder, const Node *module,
                             const char *key) {
  const Located *path =
      node_text(diagnostics, node_need(diagnostics, module, key, "a module"));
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
    Module module = {toolchain ? toolchain->text : "",
                     read_path(arena, &diagnostics, folder, node, "ptx"),
                     read_path(arena, &diagnostics, folder, node, "cases")};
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
  Arena arena; // Holds the cases of one file.
  const char *loaded;
  Kernels kernels;
  Map unreadable; // Files of cases, by path.
  Arena names;
  size_t done;
} Replay;

static void replay_module(Replay *replay, const Module *module) {
  if (map_get(&replay->unreadable, module->cases))
    return;
  if (!text_equal(replay->loaded, module->cases)) {
    arena_free(&replay->arena);
    replay->kernels = (Kernels){0};
    replay->loaded = module->cases;
    if (!read_cases(&replay->arena, replay->bundle->spec, module->cases,
                    replay->only, &replay->kernels))
      map_add(&replay->names, &replay->unreadable, module->cases, module);
  }
  if (isatty(STDERR_FILENO))
    fprintf(stderr, "replaying: %zu of %zu\r", replay->done,
            replay->bundle->modules.count);
  replay->verifier->label = module->toolchain;
  if (replay->kernels.count)
    kernels_verify(replay->verifier, module->ptx, replay->kernels);
}

bool bundle_replay(const Bundle *bundle, const char *only, Verifier *verifier) {
  Replay replay = {
      .bundle = bundle, .only = only, .verifier = verifier, .loaded = ""};
  // Modules with the same cases follow each other.
  for (int firsts = 1; firsts >= 0; firsts--) {
    FOR_EACH (module, bundle->modules) {
      bool is_first = module == bundle->modules.items ||
                      !text_equal(module[-1].cases, module->cases);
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
