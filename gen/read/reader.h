// What the files of this folder share while they read entries.
#ifndef READER_H
#define READER_H

#include "library.h"
#include "outline.h"
#include "parse.h"
#include "variants.h"

// An entry as it is written, before its variants are expanded.
typedef struct {
  const Node *node;
  const Family *family;
  bool is_wrapper;
  Variants variants;
  const Written *written; // NULL until a variant is read.
  size_t unread;          // Variants not yet read without an error.
  bool *examples_used;    // For each example, whether some variant uses it.
  VECTOR(struct Listing *) listings;
} Draft;

// One variant of a draft.
typedef struct Listing {
  Draft *draft;
  size_t variant;
  const Located *name;
  Entry *entry; // NULL until it is read.
  bool is_read, has_fault;
  bool is_selected;  // It will be in the Spec.
  struct Link *link; // A wrapper's node in the call graph.
} Listing;
typedef VECTOR(Listing *) Listings;

struct Library {
  Arena *arena;
  Arena scratch; // Emptied after each entry.
  // Holds expressions and examples, which most outputs never read. Keeping them
  // apart leaves the entries close together in memory.
  Arena trees;
  Diagnostics diagnostics;
  Spec spec; // All but the entries.
  VECTOR(Draft) drafts;
  Listings listings; // The catalogue's, and then the given ones.
  Map by_name; // Listings, by their names in capitals, as macros have them.
  Listings unlinked; // Selected wrappers whose bodies are still to be parsed.
  Library *catalog;  // Opened on demand.
  Listing *lane_source;
  struct Instructions *instructions; // Built at the first lookup of one.
  Map functions_by_name;
  VECTOR(struct FunctionDraft *) functions;
  unsigned function_depth; // How deeply the reading of functions is nested.
  Repeats repeats;
  // The files of the catalogue that LIBRARY_ON_DEMAND has not yet read.
  VECTOR(const Source *) deferred;
  bool is_on_demand;
  bool is_stored;
  bool incomplete; // Some entries were not read at all.
};

typedef struct {
  Arena *arena, *scratch;
  Diagnostics *diagnostics;
  Library *library;
} Reader;

static inline Reader library_reader(Library *library) {
  return (Reader){library->arena, &library->scratch, &library->diagnostics,
                  library};
}

// Reads the files into drafts. Returns false past a limit.
bool read_files(Library *library, Strings paths, bool with_catalog);
// Reads one of the deferred files into drafts.
void read_deferred(Library *library, const Source *source);
// Reads and lists the deferred files that pass a test, or all if it is NULL.
// This may move the library's `drafts` and `listings`.
void library_demand(Library *library, OutlineTest *test, const char *word);
// These return NULL if there is no such entry, and after an error.
Listing *library_listing(Library *library, const char *name);
Entry *library_read(Library *library, Listing *listing);
// Reads an entry, and puts it in the Spec.
Entry *library_select(Library *library, Listing *listing);
// The catalogue as it is built in, with no entry replaced.
Library *library_catalog(Library *library);
// Parses any pending bodies and frees scratch memory, at the end of a public
// function. Returns false if there were errors.
bool library_finish(Library *library);
// The text of one key in the listing's variant, or NULL.
const Located *listing_peek(const Listing *listing, const char *key);

// Adds a spec file's targets and PTX versions. A target replaces an earlier one
// of the same name.
void read_targets(Arena *arena, Diagnostics *diagnostics, const Node *root,
                  Targets *targets);
// Reads the `requires` and `removed` of an entry or a binding.
Availability read_availability(Arena *arena, Diagnostics *diagnostics,
                               const Targets *targets, const Node *entry);

// Each reads its keys of an entry's map, in which variants have been replaced.
Entry *read_entry(Reader *reader, const Node *node, const Variants *variants,
                  bool is_wrapper, bool *examples_used);
bool read_signature(Reader *reader, const Node *node, Entry *entry,
                    bool has_semantics);
// Reads the name and the type of a field. `kind` is such as "operand".
bool read_field_start(Reader *reader, const Node *key, const char *kind,
                      const char *const *keys, Field *field);
void read_limits(Reader *reader, const Node *node, const Entry *entry,
                 Field *field);
void read_template(Reader *reader, const Node *node, Entry *entry);
void read_bindings(Reader *reader, const Node *node, const Variants *variants,
                   Entry *entry);
// Raises an intrinsic's effects to what it is known to need. Having stated less
// is its flaw.
void settle_effects(Reader *reader, const Node *node, Entry *entry);
// Sets the element of `used` for each example that this variant takes.
void read_examples(Reader *reader, const Node *node, const Variants *variants,
                   Entry *entry, bool *used);
// Parses the bodies of the selected wrappers, and selects what they call.
void read_bodies(Library *library);
// Adds the selected wrappers to a spec, each after those that it calls.
void add_wrappers(Library *library, Spec *spec);

// Sets `is_hoisted` and each group's `uses`, and reports cycles between groups.
void settle_groups(Library *library, Spec *spec);
// Reports generated names that collide.
void check_shared_names(Library *library, const Spec *spec);
// The group that a file names, or NULL.
Group *read_group(Reader *reader, const Node *node);

// Lists a file's `functions` by name.
void list_functions(Reader *reader, const Node *list, const Family *family);
// Reads the functions of the user's files.
void read_functions(Library *library);
// The callbacks of these names in a Scope. `data` is the Library.
const Function *find_function(void *data, Span name, bool *is_unknown);
bool hint_function(void *data, Suggestion *suggestion);

// Returns words with one space between them, and a newline between paragraphs.
const char *read_prose(Reader *reader, const Node *node, bool one_line);
const Written *read_written(Reader *reader, const Draft *draft);
// Returns how many fields the name stands for; 0 after reporting an error.
size_t read_field_name(Reader *reader, const Entry *entry, Span name,
                       bool with_memory, const Field **first);
Scope reader_scope(Reader *reader, const Signature *signature,
                   size_t known_fields);

#endif
