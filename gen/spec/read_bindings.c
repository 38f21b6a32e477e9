// How each toolchain spells an entry: `name(arguments) -> (fields)`.
#include "reader.h"

#include "infer.h"

#include <ctype.h>

typedef struct {
  Reader *reader;
  const Entry *entry;
  BindingKind kind;
  bool in_ir; // The call is to an IR intrinsic, not to a C function.
  Binding *binding;
  Parser parser;
  uint32_t used; // A bit for each slot.
} BindingReader;

static uint32_t field_bit(const BindingReader *state, const Field *field) {
  return UINT32_C(1) << signature_slot(&state->entry->signature, field);
}

static bool read_result(BindingReader *state, BoundValue *value) {
  Lexer *lexer = &state->parser.lexer;
  if (lexer->kind != TOKEN_NAME)
    return lexer_wanted(lexer, "the name of a result");
  const Field *field =
      read_field_name(state->reader, state->entry, lexer->span);
  if (!field)
    return false;
  if (!signature_is_result(&state->entry->signature, field) ||
      (state->used & field_bit(state, field)))
    return diag_error(lexer->diagnostics, lexer->span,
                      "'%s' is not a result that is still to be placed",
                      field->name);
  state->used |= field_bit(state, field);
  *value = (BoundValue){field, field->type, 0};
  lexer_next(lexer);
  return true;
}

// Reads any `= value` after an argument.
static bool read_default(BindingReader *state, BoundValue *value) {
  Lexer *lexer = &state->parser.lexer;
  Span span = lexer->span;
  if (!lexer_accept(lexer, "="))
    return !state->binding->default_count ||
           lexer_wanted(lexer, "a default, since the argument before has one");
  if (state->kind != BINDING_CUDA || !value->field ||
      signature_is_result(&state->entry->signature, value->field))
    return diag_error(lexer->diagnostics, span,
                      "only an operand of a 'cuda' binding can have a default");
  state->binding->default_count++;
  Expr *expr = parse_untyped(&state->parser);
  return expr && infer_type(lexer->diagnostics, expr, value->type) &&
         read_constant(state->reader, expr, &value->constant) &&
         (field_allows(value->field, value->constant) ||
          diag_error(lexer->diagnostics, expr->span, "'%s' must be %s",
                     value->field->name,
                     field_limit_text(state->reader->arena, value->field)));
}

static bool read_argument(BindingReader *state) {
  Lexer *lexer = &state->parser.lexer;
  BoundValue value = {0};
  if (state->binding->arguments.count == MAX_FIELDS)
    return diag_error(lexer->diagnostics, lexer->span,
                      "the call is past the limit of %d arguments", MAX_FIELDS);
  if (!state->in_ir && lexer_accept(lexer, "&")) {
    if (!read_result(state, &value))
      return false;
  } else {
    Expr *expr = parse_untyped(&state->parser);
    if (!expr || !infer_type(lexer->diagnostics, expr, TYPE_NONE))
      return false;
    value.type = expr->type;
    if (expr->op == OP_VARIABLE) {
      value.field = &state->entry->signature.fields[expr->value];
      state->used |= field_bit(state, value.field);
    } else if (!read_constant(state->reader, expr, &value.constant)) {
      diag_note(
          lexer->diagnostics,
          "an argument is an operand or a literal; a wrapper can compute one");
      return false;
    } else if (type_is_float(value.type)) {
      return diag_error(lexer->diagnostics, expr->span,
                        "a literal argument is an integer or a pred");
    }
  }
  if (!read_default(state, &value))
    return false;
  PUSH(state->reader->arena, state->binding->arguments, value);
  return true;
}

static bool read_returned(BindingReader *state) {
  Lexer *lexer = &state->parser.lexer;
  BoundValue value = {
      .type = type_find(span_text(state->reader->arena, lexer->span))};
  if (state->binding->returned.count == MAX_FIELDS)
    return diag_error(lexer->diagnostics, lexer->span,
                      "the struct is past the limit of %d fields", MAX_FIELDS);
  if (value.type != TYPE_NONE)
    lexer_next(lexer);
  else if (!read_result(state, &value))
    return false;
  PUSH(state->reader->arena, state->binding->returned, value);
  return true;
}

static bool read_list(BindingReader *state,
                      bool (*read_item)(BindingReader *)) {
  Lexer *lexer = &state->parser.lexer;
  if (!lexer_expect(lexer, "("))
    return false;
  if (lexer_accept(lexer, ")"))
    return true;
  do {
    if (!read_item(state))
      return false;
  } while (lexer_accept(lexer, ","));
  return lexer_expect(lexer, ")");
}

static bool read_call(BindingReader *state, const Located *text) {
  Arena *arena = state->reader->arena;
  Diagnostics *diagnostics = state->reader->diagnostics;
  size_t length = 0;
  while (isalnum((unsigned char)text->text[length]) ||
         text->text[length] == '_' ||
         (state->in_ir && text->text[length] == '.'))
    length++;
  state->binding->name = arena_string(arena, text->text, length);
  if (state->in_ir ? !text_starts(text->text, "llvm.")
                   : !length || isdigit((unsigned char)*text->text))
    return diag_error(diagnostics, span_of(text),
                      "expected a call, such as '%s(a, b)'",
                      state->in_ir ? "llvm.nvvm.name" : "__name");

  Lexer *lexer = &state->parser.lexer;
  *lexer = lexer_start(diagnostics, text, length);
  if (!read_list(state, read_argument))
    return false;
  bool laid_out = state->in_ir && lexer_accept(lexer, "->");
  if ((laid_out && !read_list(state, read_returned)) ||
      (lexer->kind != TOKEN_END && !lexer_wanted(lexer, "the end of the call")))
    return false;
  state->binding->text = arena_string(arena, text->text, lexer->span.offset);

  const Signature *signature = &state->entry->signature;
  for (const Field *field = signature->fields;
       field < signature->fields + signature->field_count; field++) {
    if (state->used & field_bit(state, field))
      continue;
    if (laid_out || !signature_is_result(signature, field))
      return diag_error(diagnostics, span_of(text), "the call leaves out '%s'",
                        field->name);
    PUSH(arena, state->binding->returned, (BoundValue){field, field->type, 0});
  }
  return true;
}

static unsigned read_version(Diagnostics *diagnostics, const Node *node) {
  uint64_t version = 0;
  if (node_number(diagnostics, node, &version) && (!version || version > 999))
    diag_error(diagnostics, node_span(node),
               "expected a major version, such as 19");
  return (unsigned)version;
}

static const Binding *read_binding(Reader *reader, const Node *node,
                                   const Entry *entry, BindingKind kind) {
  static const char *const keys[] = {"call",   "when",     "since",
                                     "broken", "requires", NULL};
  Diagnostics *diagnostics = reader->diagnostics;
  Binding *binding = NEW(reader->arena, Binding, 1);
  const Node *call = node;
  if (node->kind == NODE_MAP && node_keys(diagnostics, node, keys, "a binding"))
    call = node_need(diagnostics, node, "call", "a binding");
  const Located *text = node_text(diagnostics, call);
  if (!text || !*text->text)
    return NULL;
  if (entry->is_wrapper && kind != BINDING_CUDA)
    diag_error(diagnostics, span_of(text),
               "a wrapper has no '%s' binding; its body is what is compiled",
               binding_names[kind]);

  binding->since = read_version(diagnostics, node_get(node, "since"));
  if (node_get(node, "requires"))
    binding->availability = availability_read(reader->arena, diagnostics,
                                              &reader->spec->targets, node);
  Node broken = node_list(node_get(node, "broken"));
  FOR_ITEMS (version, &broken)
    PUSH(reader->arena, binding->broken, read_version(diagnostics, version));
  Scope scope = reader_scope(reader, entry, entry->signature.operand_count);
  BindingReader state = {reader,  entry,
                         kind,    kind == BINDING_LLVM || kind == BINDING_NVVM,
                         binding, {.scope = &scope},
                         0};
  return read_call(&state, text) ? binding : NULL;
}

void read_bindings(Reader *reader, const Node *node, const Variants *variants,
                   Entry *entry) {
  for (BindingKind kind = BINDING_LLVM; kind != BINDING_KINDS; kind++) {
    const Node *binding = node_get(node, binding_names[kind]);
    if (binding && variants_match(variants, node_get(binding, "when")))
      entry->bindings[kind] = read_binding(reader, binding, entry, kind);
  }
}
