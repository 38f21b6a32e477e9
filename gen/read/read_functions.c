// The named expressions of `functions`. Each is parsed when it is first needed.
#include "reader.h"

enum { MAX_FUNCTION_DEPTH = 16 };

typedef struct FunctionDraft {
  const Node *node;
  const Located *name;
  bool built_in, is_started, is_finished;
  const Function *function; // NULL after an error.
} FunctionDraft;

static void list_function(Reader *reader, const Node *node,
                          const Family *family) {
  static const char *const keys[] = {"name", "summary", "operands", "value",
                                     NULL};
  Library *library = reader->library;
  Diagnostics *diagnostics = reader->diagnostics;
  const Located *name =
      node_keys(diagnostics, node, keys, "a function")
          ? node_text(diagnostics,
                      node_need(diagnostics, node, "name", "a function"))
          : NULL;
  if (!name || !parse_check_name(diagnostics, span_of(name), name->text)) {
    library->incomplete = true;
    return;
  }
  if (parse_is_function(name->text) || parse_is_reserved(name->text) ||
      text_equal(name->text, "for")) {
    diag_error(diagnostics, span_of(name),
               "'%s' is a word of the expression language; choose another name",
               name->text);
    return;
  }
  FunctionDraft *draft = NEW(reader->arena, FunctionDraft, 1);
  *draft =
      (FunctionDraft){.node = node, .name = name, .built_in = family->built_in};
  FunctionDraft *namesake =
      map_add(reader->arena, &library->functions_by_name, name->text, draft);
  if (!namesake) {
    PUSH(reader->arena, library->functions, draft);
  } else if (namesake->built_in && !draft->built_in) {
    *namesake = *draft;
  } else {
    diag_error(diagnostics, span_of(name),
               "there is a function named '%s' already", name->text);
    diag_note_at(diagnostics, span_of(namesake->name), "it is defined here");
  }
}

void list_functions(Reader *reader, const Node *list, const Family *family) {
  Node functions = node_list(list);
  FOR_ITEMS (node, &functions)
    list_function(reader, node, family);
}

static bool read_operands(Reader *reader, const Node *node,
                          Signature *signature) {
  static const char *const keys[] = {"type", NULL};
  Diagnostics *diagnostics = reader->diagnostics;
  size_t errors = diagnostics->errors;
  const Node *map = node_map(diagnostics, node);
  if (map->count / 2 > EXPR_MAX_ARGUMENTS)
    return diag_error(diagnostics, node_span(map),
                      "the function is past the limit of %d operands",
                      EXPR_MAX_ARGUMENTS);
  signature->fields = NEW(reader->arena, Field, map->count / 2);
  FOR_KEYS (key, map) {
    Field *field = &signature->fields[signature->operand_count++];
    if (read_field_start(reader, key, "operand", keys, field) &&
        field->type == TYPE_POINTER)
      diag_error(diagnostics, node_span(key + 1),
                 "a function is pure, and takes no pointer; pass it what "
                 "'load' gives");
  }
  signature->field_count = signature->operand_count;
  return errors == diagnostics->errors;
}

static bool is_impure(const Expr *expr) {
  return expr_crosses_lanes(expr) || expr->op == OP_LANE ||
         expr->op == OP_WARP_INDEX || expr->op == OP_LOAD;
}

static const Function *parse_function(Reader *reader,
                                      const FunctionDraft *draft) {
  Diagnostics *diagnostics = reader->diagnostics;
  Function *function = NEW(reader->arena, Function, 1);
  const Located *text = node_text(
      diagnostics, node_need(diagnostics, draft->node, "value", "a function"));
  if (!read_operands(reader, node_get(draft->node, "operands"),
                     &function->signature) ||
      !text)
    return NULL;
  Scope scope = reader_scope(reader, &function->signature,
                             function->signature.operand_count);
  function->name = draft->name->text;
  function->place = draft->name;
  function->summary =
      read_prose(reader, node_get(draft->node, "summary"), true);
  function->text = text_trimmed(reader->arena, text->text);
  function->value = parse_expression(&scope, text, TYPE_NONE);
  const Expr *impure =
      function->value ? expr_find(function->value, is_impure) : NULL;
  if (impure)
    diag_error(
        diagnostics, impure->span,
        "a function is pure, and cannot use '%s'; pass that as an operand",
        op_table[impure->op].spelling);
  if (!function->value || impure)
    return NULL;
  expr_literals(reader->arena, function->value, &function->literals);
  PUSH(reader->arena, reader->library->spec.functions, function);
  return function;
}

static const Function *read_function(Library *library, FunctionDraft *draft) {
  if (draft->is_started)
    return draft->function;
  Reader reader = library_reader(library);
  const char *variant = library->diagnostics.variant;
  library->diagnostics.variant = NULL;
  library->function_depth++;
  draft->is_started = true;
  draft->function = parse_function(&reader, draft);
  draft->is_finished = true;
  library->function_depth--;
  library->diagnostics.variant = variant;
  return draft->function;
}

void read_functions(Library *library) {
  FOR_EACH (draft, library->functions)
    if (!(*draft)->built_in)
      read_function(library, *draft);
}

static FunctionDraft *function_named(Library *library, const char *name) {
  library_demand(library, outline_has_name, name);
  return map_get(&library->functions_by_name, name);
}

const Function *find_function(void *data, Span name, bool *is_unknown) {
  Library *library = data;
  FunctionDraft *draft =
      function_named(library, span_text(&library->scratch, name));
  *is_unknown = !draft;
  if (draft && draft->is_started && !draft->is_finished)
    diag_error(&library->diagnostics, name,
               "this call makes a cycle: '%s' ends up calling itself",
               draft->name->text);
  else if (draft && !draft->is_started &&
           library->function_depth == MAX_FUNCTION_DEPTH)
    diag_error(&library->diagnostics, name,
               "functions that are defined later are nested deeper than the "
               "limit of %d",
               MAX_FUNCTION_DEPTH);
  else if (draft && read_function(library, draft))
    return draft->function;
  else if (draft) // Its error has been shown; fail the caller too.
    library->diagnostics.errors++;
  return NULL;
}

bool hint_function(void *data, Suggestion *suggestion) {
  Library *library = data;
  FOR_EACH (draft, library->functions)
    diag_offer(suggestion, (*draft)->name->text);
  if (library_listing(library, suggestion->word))
    diag_note(
        &library->diagnostics,
        "that is an entry, which only a body can call, as a whole statement");
  else if (library_catalog(library) &&
           function_named(library->catalog, suggestion->word))
    diag_note(&library->diagnostics,
              "the catalogue has it: pass --with-catalog");
  else
    return false;
  return true;
}
