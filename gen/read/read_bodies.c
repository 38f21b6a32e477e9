// Wrappers' bodies, and what follows from the entries that they call.
#include "reader.h"

enum { MAX_WRAPPER_DEPTH = 64, MAX_INLINED_CALLS = 65536 };

// A wrapper's place in the graph of calls.
typedef struct Link {
  bool finished;
  unsigned height; // The longest chain of wrappers from this one down.
  size_t calls;    // With its callees inlined.
} Link;

static const Entry *find_callee(void *data, Span span) {
  Library *library = data;
  Diagnostics *diagnostics = &library->diagnostics;
  const char *name = span_text(&library->scratch, span);
  Listing *listing = library_listing(library, name);
  const Entry *callee = listing ? library_select(library, listing) : NULL;
  if (listing || library->incomplete)
    return callee;
  diag_error(diagnostics, span, "there is no entry '%s'", name);
  if (diagnostics->hiding)
    return NULL;
  Suggestion suggestion = library_nearest(library, name);
  if (library_catalog(library) && library_listing(library->catalog, name))
    diag_note(diagnostics, "the catalogue has it: pass --with-catalog");
  else
    diag_suggest(diagnostics, &suggestion);
  return NULL;
}

static bool is_lane(const Expr *expr) { return expr->op == OP_LANE; }

static bool is_binder(const Expr *expr) {
  return op_table[expr->op].form == FORM_BINDER;
}

// Code generators unroll a binder, so one inside another would explode.
static bool has_no_code(const Expr *expr) {
  return expr_crosses_lanes(expr) || expr->op == OP_UNDEFINED ||
         expr->op == OP_WARP_INDEX || expr->op >= OP_SUM ||
         (is_binder(expr) && expr_find(expr->args[0], is_binder));
}

// The intrinsic whose whole meaning is `result = lane`.
static Listing *find_lane_source(Library *library) {
  FOR_EACH (listing, library->listings) {
    const Draft *draft = (*listing)->draft;
    const Node *operands = node_get(draft->node, "operands");
    const Entry *entry = draft->is_wrapper || (operands && operands->count)
                             ? NULL
                             : library_read(library, *listing);
    if (entry && entry->semantics && entry->signature.field_count == 1 &&
        entry->semantics->statements.count == 1 &&
        entry->semantics->statements.items[0].value &&
        is_lane(entry->semantics->statements.items[0].value))
      return *listing;
  }
  return NULL;
}

// `lane` is part of the language, so its source is added if the specs lack it.
static const Entry *lane_source(Library *library, Span use) {
  if (!library->lane_source)
    library->lane_source = find_lane_source(library);
  Listing *added = !library->lane_source && library_catalog(library)
                       ? find_lane_source(library->catalog)
                       : NULL;
  if (added && !map_add(library->arena, &library->by_name,
                        text_upper(library->arena, added->name->text), added)) {
    PUSH(library->arena, library->spec.families, added->draft->family);
    PUSH(library->arena, library->listings, added);
    library->lane_source = added;
  }
  if (library->lane_source)
    return library_select(library, library->lane_source);
  diag_error(&library->diagnostics, use,
             "a body gets 'lane' from an intrinsic whose semantics are "
             "'result = lane', and there is none");
  return NULL;
}

static void add_callee(Reader *reader, Body *body, Map *seen,
                       const Entry *callee) {
  if (callee && !map_add(reader->scratch, seen, callee->name, callee))
    PUSH(reader->arena, body->callees, callee);
}

static void add_callees(Reader *reader, Body *body, Map *seen,
                        Statements statements) {
  FOR_EACH (statement, statements) {
    add_callee(reader, body, seen, statement->callee);
    if (statement->loop)
      add_callees(reader, body, seen, statement->loop->block);
  }
}

static void parse_body(Reader *reader, Entry *wrapper, Body *body) {
  Scope scope = reader_scope(reader, wrapper, wrapper->signature.operand_count);
  scope.find_callee = find_callee;
  scope.data = reader->library;
  body->program = parse_program(&scope, body->text);
  if (!body->program)
    return;
  program_literals(reader->arena, body->program, &wrapper->literals);
  const Expr *found = program_find(body->program, has_no_code);
  if (found) {
    diag_error(reader->diagnostics, found->span, "a body cannot use %s'%s'",
               found->op == OP_BITS ? "nested " : "",
               op_table[found->op].spelling);
    diag_note(reader->diagnostics,
              "a body is calls of other entries, and arithmetic within a lane");
  }
  Map seen = {0};
  found = program_find(body->program, is_lane);
  body->lane_source = found ? lane_source(reader->library, found->span) : NULL;
  add_callee(reader, body, &seen, body->lane_source);
  add_callees(reader, body, &seen, body->program->statements);
  arena_clear(reader->scratch);
}

static const Link *visit(Library *library, Listing *listing, unsigned depth);

// A wrapper whose calls are being followed.
typedef struct {
  Library *library;
  Listing *listing;
  unsigned depth;
} Caller;

// Returns false after a fault, which ends the walk.
static bool visit_call(void *data, const Statement *call) {
  static const Link intrinsic = {.finished = true};
  if (!call->callee)
    return true;
  Library *library = ((Caller *)data)->library;
  Listing *listing = ((Caller *)data)->listing;
  unsigned depth = ((Caller *)data)->depth;
  Diagnostics *diagnostics = &library->diagnostics;
  Entry *wrapper = listing->entry;
  const Entry *callee = call->callee;
  Link *caller = listing->link;
  bool is_too_deep = callee->is_wrapper && depth == MAX_WRAPPER_DEPTH;
  const Link *called =
      !callee->is_wrapper || is_too_deep
          ? &intrinsic
          : visit(library, library_listing(library, callee->name), depth + 1);
  diagnostics->variant = wrapper->variant;
  if (!called)
    return false;
  if (is_too_deep || called->height == MAX_WRAPPER_DEPTH)
    return diag_error(diagnostics, call->span,
                      "wrappers are nested deeper than the limit of %d",
                      MAX_WRAPPER_DEPTH);
  if (!called->finished)
    return diag_error(diagnostics, call->span,
                      "this call makes a cycle: '%s' ends up calling itself",
                      callee->name);
  caller->calls += 1 + called->calls;
  if (called->height >= caller->height)
    caller->height = called->height + 1;
  if (callee->effects > wrapper->effects)
    wrapper->effects = callee->effects;
  return caller->calls <= MAX_INLINED_CALLS ||
         diag_error(diagnostics, call->span,
                    "'%s' is past the limit of %d inlined calls", wrapper->name,
                    MAX_INLINED_CALLS);
}

static const Link *visit(Library *library, Listing *listing, unsigned depth) {
  if (listing->link)
    return listing->link;
  Entry *wrapper = listing->entry;
  listing->link = NEW(library->arena, Link, 1);
  listing->link->height = 1;
  FOR_EACH (body, wrapper->bodies)
    if (!statements_walk(body->program->statements, &(Iteration){0}, visit_call,
                         &(Caller){library, listing, depth}))
      return NULL;
  wrapper_derive_availability(library->arena, wrapper);
  library->diagnostics.variant = wrapper->variant;
  FOR_EACH (body, wrapper->bodies)
    if (!body->availability.count)
      diag_error(&library->diagnostics, span_of(body->text),
                 "no target has all the entries that this body calls");
  listing->link->finished = true;
  return listing->link;
}

void read_bodies(Library *library) {
  Reader reader = library_reader(library);
  // Parsing a body adds its callees to the list.
  for (size_t i = 0;
       i < library->unlinked.count && !library->repeats.is_refused; i++) {
    Entry *wrapper = library->unlinked.items[i]->entry;
    library->diagnostics.variant = wrapper->variant;
    library->repeats.allowance = REPEATS_ALLOWANCE;
    FOR_EACH (body, wrapper->bodies)
      parse_body(&reader, wrapper, body);
  }
  FOR_EACH (listing, library->unlinked)
    if (!library->diagnostics.errors)
      visit(library, *listing, 1);
  library->diagnostics.variant = NULL;
  library->unlinked.count = 0;
}

static bool has_callees(const Spec *spec, const Entry *wrapper) {
  FOR_EACH (body, wrapper->bodies)
    FOR_EACH (callee, body->callees)
      if (!spec_find(spec, (*callee)->name))
        return false;
  return true;
}

// Wrappers keep their written order, but one that calls a later one waits for
// the next pass over them.
void add_wrappers(Library *library, Spec *spec) {
  for (bool some_wait = true; some_wait;) {
    some_wait = false;
    FOR_EACH (listing, library->listings) {
      Entry *entry = (*listing)->entry;
      if (!(*listing)->is_selected || spec_find(spec, entry->name))
        continue;
      if (has_callees(spec, entry))
        spec_add(library->arena, spec, entry);
      else
        some_wait = true;
    }
  }
}
