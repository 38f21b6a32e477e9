// Wrappers' bodies, and what follows from the entries that they call.
#include "reader.h"

enum { MAX_WRAPPER_DEPTH = 64, MAX_INLINED_CALLS = 65536 };

typedef struct {
  bool started, finished;
  size_t place; // Among the wrappers, as they are written.
  // Wrappers keep their order, but for waiting until a pass after their
  // callees.
  unsigned pass;
  unsigned height;
  size_t calls;
} Visit;

typedef struct {
  Reader *reader;
  Map visits; // By name.
  Entries ordered;
  const Entry *lane_source;
} Linker;

static const Spec *catalog(Reader *reader) {
  if (!reader->catalog && !reader->spec->with_catalog)
    reader->catalog = spec_load(reader->arena, (Strings){0}, true);
  return reader->catalog;
}

static const Entry *find_callee(void *data, Span span,
                                const Signature **signature) {
  Reader *reader = data;
  const char *name = span_text(reader->scratch, span);
  const Entry *callee = spec_find(reader->spec, name);
  if (callee && !map_get(&reader->failed, name)) {
    *signature = &callee->signature;
    return callee;
  }
  if (callee || reader->incomplete)
    return NULL;
  diag_error(reader->diagnostics, span, "there is no entry '%s'", name);
  if (reader->diagnostics->hiding)
    return NULL;
  Suggestion suggestion = spec_nearest(reader->spec, name);
  if (catalog(reader) && spec_find(reader->catalog, name))
    diag_note(reader->diagnostics, "the catalogue has it: pass --with-catalog");
  else
    diag_suggest(reader->diagnostics, &suggestion);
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
static Entry *find_lane_source(const Spec *spec) {
  FOR_EACH (item, spec->entries) {
    Entry *entry = *item;
    if (!entry->is_wrapper && entry->semantics &&
        !entry->signature.operand_count && entry->signature.field_count == 1 &&
        entry->semantics->statements.count == 1 &&
        is_lane(entry->semantics->statements.items[0].value))
      return entry;
  }
  return NULL;
}

// `lane` is part of the language, so its source is added if the specs lack it.
static const Entry *lane_source(Linker *linker, Span use) {
  Reader *reader = linker->reader;
  if (!linker->lane_source)
    linker->lane_source = find_lane_source(reader->spec);
  Entry *added = !linker->lane_source && catalog(reader)
                     ? find_lane_source(reader->catalog)
                     : NULL;
  if (added && !spec_add(reader->arena, reader->spec, added)) {
    PUSH(reader->arena, reader->spec->families, added->family);
    PUSH(reader->arena, linker->ordered, added);
    linker->lane_source = added;
  }
  if (!linker->lane_source)
    diag_error(reader->diagnostics, use,
               "a body gets 'lane' from an intrinsic whose semantics are "
               "'result = lane', and there is none");
  return linker->lane_source;
}

static void add_callee(Arena *arena, Body *body, Map *seen,
                       const Entry *callee) {
  if (callee && !map_add(arena, seen, callee->name, callee))
    PUSH(arena, body->callees, callee);
}

static void parse_body(Linker *linker, Entry *wrapper, Body *body) {
  Reader *reader = linker->reader;
  Scope scope = reader_scope(reader, wrapper, wrapper->signature.operand_count);
  scope.find_callee = find_callee;
  scope.data = reader;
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
  arena_clear(reader->scratch);
  Map seen = {0};
  found = program_find(body->program, is_lane);
  body->lane_source = found ? lane_source(linker, found->span) : NULL;
  add_callee(reader->arena, body, &seen, body->lane_source);
  FOR_EACH (statement, body->program->statements)
    add_callee(reader->arena, body, &seen, statement->callee);
}

void wrapper_derive_availability(Arena *arena, Entry *wrapper) {
  wrapper->availability = (Availability){0};
  FOR_EACH (body, wrapper->bodies) {
    body->availability = wrapper->stated;
    FOR_EACH (callee, body->callees)
      body->availability = availability_intersect(arena, body->availability,
                                                  (*callee)->availability);
    FOR_EACH (window, body->availability)
      availability_add(arena, &wrapper->availability, *window);
  }
}

static const Visit *visit(Linker *linker, Entry *wrapper, unsigned depth);

// Returns false after a fault, which ends the walk.
static bool visit_call(Linker *linker, Entry *wrapper, const Statement *call,
                       unsigned depth, Visit *caller) {
  static const Visit intrinsic = {.finished = true};
  Diagnostics *diagnostics = linker->reader->diagnostics;
  Entry *callee = spec_find(linker->reader->spec, call->callee->name);
  const Visit *called = !callee->is_wrapper ? &intrinsic
                        : depth == MAX_WRAPPER_DEPTH
                            ? caller
                            : visit(linker, callee, depth + 1);
  diagnostics->variant = wrapper->variant;
  if (!called)
    return false;
  if ((callee->is_wrapper && depth == MAX_WRAPPER_DEPTH) ||
      called->height == MAX_WRAPPER_DEPTH)
    return diag_error(diagnostics, call->span,
                      "wrappers are nested deeper than the limit of %d",
                      MAX_WRAPPER_DEPTH);
  if (!called->finished)
    return diag_error(diagnostics, call->span,
                      "this call makes a cycle: '%s' ends up calling itself",
                      callee->name);
  unsigned pass = called->pass + (called->place > caller->place);
  caller->pass = pass > caller->pass ? pass : caller->pass;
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

static const Visit *visit(Linker *linker, Entry *wrapper, unsigned depth) {
  Arena *arena = linker->reader->arena;
  Visit *visited = map_get(&linker->visits, wrapper->name);
  if (visited->started)
    return visited;
  visited->started = true;
  visited->height = 1;
  FOR_EACH (body, wrapper->bodies)
    FOR_EACH (statement, body->program->statements)
      if (statement->callee &&
          !visit_call(linker, wrapper, statement, depth, visited))
        return NULL;
  wrapper_derive_availability(arena, wrapper);
  linker->reader->diagnostics->variant = wrapper->variant;
  FOR_EACH (body, wrapper->bodies)
    if (!body->availability.count)
      diag_error(linker->reader->diagnostics, span_of(body->text),
                 "no target has all the entries that this body calls");
  visited->finished = true;
  return visited;
}

void read_bodies(Reader *reader) {
  Linker linker = {.reader = reader};
  Entries wrappers = {0};
  FOR_EACH (entry, reader->spec->entries) {
    if ((*entry)->is_wrapper)
      PUSH(reader->arena, wrappers, *entry);
    else
      PUSH(reader->arena, linker.ordered, *entry);
  }
  FOR_EACH (wrapper, wrappers) {
    Visit *visited = NEW(reader->arena, Visit, 1);
    visited->place = (size_t)(wrapper - wrappers.items);
    map_add(reader->arena, &linker.visits, (*wrapper)->name, visited);
    reader->diagnostics->variant = (*wrapper)->variant;
    reader->repeats.allowance = REPEATS_ALLOWANCE;
    FOR_EACH (body, (*wrapper)->bodies)
      parse_body(&linker, *wrapper, body);
    if (reader->repeats.is_refused)
      return;
  }
  FOR_EACH (wrapper, wrappers)
    if (reader->diagnostics->errors || !visit(&linker, *wrapper, 1))
      return;
  for (unsigned pass = 0; linker.ordered.count < reader->spec->entries.count;
       pass++)
    FOR_EACH (wrapper, wrappers)
      if (((const Visit *)map_get(&linker.visits, (*wrapper)->name))->pass ==
          pass)
        PUSH(reader->arena, linker.ordered, *wrapper);
  reader->spec->entries = linker.ordered;
}
