#include "reader.h"

#include <ctype.h>

#define CATALOG_FOLDER "specs/"
#define TARGETS_FILE CATALOG_FOLDER "targets.yaml"

// An entry as it is written, before its variants are expanded.
typedef struct {
  const Node *node;
  const Family *family;
  bool is_wrapper;
  Variants variants;
} Draft;

typedef struct {
  Reader reader;
  Arena arena; // Holds the drafts.
  VECTOR(Draft) drafts;
  size_t variant_count, weight;
} Loader;

static bool add_file(Arena *arena, const char *path, Spec *spec) {
  Source source;
  if (!file_read(arena, path, TREE_MAX_FILE, &source))
    return false;
  Sources *sources =
      text_ends(path, RECORDING_SUFFIX) ? &spec->recordings : &spec->given;
  PUSH(arena, *sources, source);
  return true;
}

static bool add_path(Arena *arena, const char *path, Spec *spec) {
  if (!file_is_folder(path))
    return add_file(arena, path, spec);
  Strings paths = {0};
  size_t found = 0;
  if (!file_list(arena, path, &paths))
    return false;
  FOR_EACH (file, paths) {
    if (!text_ends(*file, ".yaml") && !text_ends(*file, ".yml") &&
        !text_ends(*file, RECORDING_SUFFIX))
      continue;
    if (!add_file(arena, *file, spec))
      return false;
    found++;
  }
  return found ||
         diag_fail("the folder '%s' holds no .yaml or .yml file", path);
}

static bool add_weight(Loader *loader, const Draft *draft) {
  const Variants *variants = &draft->variants;
  const Node *node = draft->node, *axes = variants->node;
  loader->weight +=
      variants->count * (node->weight - (axes ? axes->weight : 0));
  if (loader->weight <= TREE_MAX_WEIGHT)
    loader->weight += variants_inserted_size(variants, node);
  return loader->weight <= TREE_MAX_WEIGHT ||
         diag_error(loader->reader.diagnostics, node_span(node),
                    "with aliases and variants spelled out, the specs are past "
                    "the limit of %d MiB",
                    TREE_MAX_WEIGHT >> 20);
}

// Returns false past a limit.
static bool add_drafts(Loader *loader, const Node *list, const Family *family,
                       bool is_wrapper) {
  Reader *reader = &loader->reader;
  Node entries = node_list(list);
  FOR_ITEMS (node, &entries) {
    const Node *axes = node_get(node, "variants");
    Draft draft = {node,
                   family,
                   is_wrapper,
                   {.arena = reader->arena,
                    .scratch = reader->scratch,
                    .diagnostics = reader->diagnostics}};
    if (!variants_read(&draft.variants, axes)) {
      reader->incomplete = true;
      continue;
    }
    loader->variant_count += draft.variants.count;
    if (loader->variant_count > MAX_VARIANTS)
      return diag_error(
          reader->diagnostics, node_span(node),
          "with this entry, the specs are past the limit of %d variants",
          MAX_VARIANTS);
    if (!add_weight(loader, &draft))
      return false;
    PUSH(&loader->arena, loader->drafts, draft);
  }
  return true;
}

// Returns false past a limit.
static bool read_file(Loader *loader, const Source *source, bool built_in) {
  static const char *const keys[] = {
      "format",  "title",        "description", "intrinsics", "wrappers",
      "targets", "ptx_versions", "tested_from", NULL};
  Reader *reader = &loader->reader;
  Diagnostics *diagnostics = reader->diagnostics;
  size_t errors = diagnostics->errors;
  const Node *root = tree_read(reader->arena, diagnostics, source);
  if (!root || !node_format(diagnostics, root, "a spec")) {
    reader->incomplete = true;
    return true;
  }
  node_keys(diagnostics, root, keys, "a spec");
  targets_read(reader->arena, diagnostics, root, &reader->spec->targets);
  Family *family = NEW(reader->arena, Family, 1);
  *family = (Family){
      file_base_name(source->path),
      read_prose(reader, node_need(diagnostics, root, "title", "a spec"), true),
      read_prose(reader, node_get(root, "description"), false), built_in};
  PUSH(reader->arena, reader->spec->families, family);

  const Node *intrinsics = node_get(root, "intrinsics"),
             *wrappers = node_get(root, "wrappers");
  reader->incomplete |= errors != diagnostics->errors;
  if (errors == diagnostics->errors && !node_list(intrinsics).count &&
      !node_list(wrappers).count && !node_get(root, "targets") &&
      !node_get(root, "ptx_versions"))
    diag_error(diagnostics, node_span(root),
               "the spec has no 'intrinsics' and no 'wrappers'");
  return add_drafts(loader, intrinsics, family, false) &&
         add_drafts(loader, wrappers, family, true);
}

Entry *spec_find(const Spec *spec, const char *name) {
  char upper[MAX_NAME + 1] = "";
  for (size_t i = 0; i < MAX_NAME && name[i]; i++)
    upper[i] = (char)toupper((unsigned char)name[i]);
  Entry *entry = map_get(&spec->by_name, upper);
  return entry && text_equal(entry->name, name) ? entry : NULL;
}

const Entry *spec_add(Arena *arena, Spec *spec, Entry *entry) {
  const Entry *namesake =
      map_add(arena, &spec->by_name, text_upper(arena, entry->name), entry);
  if (!namesake)
    PUSH(arena, spec->entries, entry);
  return namesake;
}

static void add_entry(Reader *reader, Entry *entry, const Draft *draft) {
  const Entry *namesake = spec_add(reader->arena, reader->spec, entry);
  if (!namesake || (entry->family->built_in && !namesake->family->built_in &&
                    text_equal(entry->name, namesake->name)))
    return;
  diag_error(reader->diagnostics, span_of(entry->place),
             "there is an entry named '%s' already%s", namesake->name,
             text_equal(entry->name, namesake->name)
                 ? ""
                 : ", and macros do not keep letter case");
  if (namesake->variant && namesake->place->line == entry->place->line &&
      namesake->family == draft->family)
    diag_note(reader->diagnostics,
              "it is the variant %s; put each <axis> in the name",
              namesake->variant);
  else
    diag_note_at(reader->diagnostics, span_of(namesake->place),
                 "it is defined here");
}

static bool is_left_out(const Draft *draft) {
  Node conditions = node_list(node_get(draft->node, "except"));
  bool left_out = false;
  FOR_ITEMS (condition, &conditions)
    left_out |= variants_match(&draft->variants, condition);
  return left_out;
}

// Returns false past a limit.
static bool expand(Loader *loader, Draft *draft) {
  Reader *reader = &loader->reader;
  Diagnostics *diagnostics = reader->diagnostics;
  Node examples = node_list(node_get(draft->node, "examples"));
  bool *examples_used = NEW(&loader->arena, bool, examples.count);
  size_t first_errors = diagnostics->errors;
  for (size_t i = 0; i < draft->variants.count; i++) {
    variants_choose(&draft->variants, i);
    diagnostics->variant = NULL;
    if (is_left_out(draft))
      continue;
    diagnostics->variant = variants_label(&draft->variants);
    size_t errors = diagnostics->errors;
    arena_clear(reader->scratch);
    reader->repeats.allowance = REPEATS_ALLOWANCE;
    const Node *node = variants_apply(&draft->variants, draft->node);
    Entry *entry = errors == diagnostics->errors
                       ? read_entry(reader, node, &draft->variants,
                                    draft->is_wrapper, examples_used)
                       : NULL;
    if (reader->repeats.is_refused)
      return false;
    reader->incomplete |= !entry;
    if (!entry)
      continue;
    if (errors != diagnostics->errors)
      map_add(reader->arena, &reader->failed, entry->name, entry);
    entry->family = draft->family;
    add_entry(reader, entry, draft);
  }
  diagnostics->variant = NULL;
  bool sound = first_errors == diagnostics->errors;
  FOR_ITEMS (example, &examples)
    if (sound && !examples_used[example - examples.items])
      diag_error(diagnostics, node_span(example),
                 "this example's 'when' matches no variant");
  return true;
}

// The given entries are added first, so that they replace their namesakes, and
// then moved behind the catalogue's.
static bool expand_all(Loader *loader) {
  Spec *spec = loader->reader.spec;
  map_reserve(loader->reader.arena, &spec->by_name, loader->variant_count);
  FOR_EACH (draft, loader->drafts)
    if (!draft->family->built_in && !expand(loader, draft))
      return false;
  Entries given = spec->entries;
  spec->entries = (Entries){0};
  FOR_EACH (draft, loader->drafts)
    if (draft->family->built_in && !expand(loader, draft))
      return false;
  FOR_EACH (entry, given)
    PUSH(loader->reader.arena, spec->entries, *entry);
  return true;
}

static void check_generic_names(Reader *reader) {
  Map names = {0};
  FOR_EACH (entry, reader->spec->entries) {
    const Generic *generic = &(*entry)->generic;
    reader->diagnostics->variant = (*entry)->variant;
    if (generic->name &&
        (spec_find(reader->spec, generic->name) ||
         map_add(reader->arena, &names, generic->name, generic)))
      diag_error(reader->diagnostics, span_of(generic->place),
                 "there is an entry or a generic form named '%s' already",
                 generic->name);
  }
}

Spec *spec_load(Arena *arena, Strings paths, bool with_catalog) {
  Spec *spec = NEW(arena, Spec, 1);
  Arena scratch = {0};
  Diagnostics diagnostics = {0};
  Loader loader = {.reader = {.arena = arena,
                              .scratch = &scratch,
                              .diagnostics = &diagnostics,
                              .spec = spec}};
  FOR_EACH (path, paths)
    diagnostics.errors += !add_path(arena, *path, spec);
  loader.reader.incomplete = diagnostics.errors;
  spec->with_catalog =
      with_catalog || (!spec->given.count && !diagnostics.errors);

  bool within_limits = true;
  for (const Source *source = file_built_in; source->path && within_limits;
       source++) {
    if (!text_starts(source->path, CATALOG_FOLDER) ||
        !(spec->with_catalog || text_equal(source->path, TARGETS_FILE)))
      continue;
    if (text_ends(source->path, RECORDING_SUFFIX))
      PUSH(arena, spec->recordings, *source);
    else
      within_limits = read_file(&loader, source, true);
  }
  FOR_EACH (source, spec->given)
    within_limits = within_limits && read_file(&loader, source, false);
  if (within_limits && spec->targets.all.count && expand_all(&loader))
    read_bodies(&loader.reader);
  check_generic_names(&loader.reader);
  arena_free(&scratch);
  arena_free(&loader.arena);
  return diagnostics.errors ? NULL : spec;
}

Suggestion spec_nearest(const Spec *spec, const char *name) {
  Suggestion suggestion = {.word = name};
  FOR_EACH (entry, spec->entries)
    diag_offer(&suggestion, (*entry)->name);
  return suggestion;
}

void spec_narrow(Arena *arena, Spec *spec, const Target *target, unsigned ptx) {
  Entries entries = spec->entries;
  spec->entries = (Entries){0};
  spec->by_name = (Map){0};
  FOR_EACH (item, entries) {
    Entry *entry = *item;
    if (!availability_allows(entry->availability, target, ptx))
      continue;
    size_t kept = 0;
    FOR_EACH (body, entry->bodies)
      if (availability_allows(body->availability, target, ptx))
        entry->bodies.items[kept++] = *body;
    entry->bodies.count = kept;
    if (entry->is_wrapper)
      wrapper_derive_availability(arena, entry);
    spec_add(arena, spec, entry);
  }
}
