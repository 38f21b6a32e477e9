#include "sim_parser.h"

#include "sim_address.h"

// A branch whose label may come later.
struct SimBranch {
  uint32_t statement;
  const SimScope *scope;
};

void sim_parser_fail(const SimParser *parser, SimText name,
                     const char *complaint) {
  const SimLexer *lexer = &parser->reader.lexer;
  sim_fail(lexer->failure, lexer->line, "'%s' %s",
           sim_excerpt(&lexer->failure->arena, name), complaint);
}

static void skip_past(SimLexer *lexer, const char *token) {
  while (lexer->kind != SIM_TOKEN_END && !sim_lexer_at(lexer, token))
    sim_lexer_take(lexer);
  sim_lexer_expect(lexer, token);
}

static void skip_tokens(SimLexer *lexer, SimTokenKind kind) {
  while (lexer->kind == kind)
    sim_lexer_take(lexer);
}

// Skips a directive that does not affect what a kernel computes.
static bool skip_directive(SimLexer *lexer) {
  if (lexer->kind != SIM_TOKEN_DIRECTIVE)
    return false;
  if (sim_lexer_accept(lexer, ".pragma")) {
    skip_past(lexer, ";");
  } else if (sim_lexer_accept(lexer, ".section")) {
    skip_past(lexer, "}");
  } else if (sim_lexer_accept(lexer, ".file") ||
             sim_lexer_accept(lexer, ".loc")) {
    // These have no semicolon: numbers and strings, then ", name ..." clauses.
    skip_tokens(lexer, SIM_TOKEN_NUMBER);
    skip_tokens(lexer, SIM_TOKEN_STRING);
    while (sim_lexer_accept(lexer, ",") || sim_lexer_accept(lexer, "+")) {
      if (sim_lexer_accept(lexer, "function_name"))
        sim_lexer_word(lexer, "a label");
      sim_lexer_accept(lexer, "inlined_at");
      skip_tokens(lexer, SIM_TOKEN_NUMBER);
    }
  } else {
    return false;
  }
  return true;
}

static void add_statement(SimParser *parser, SimText opcode,
                          SimOperand operands, SimStatement statement) {
  SimFunction *function = parser->function;
  SimArena *arena = &parser->module->arena;
  const char *problem = sim_decode(parser->decoder, &parser->statement_arena,
                                   opcode, &operands, &statement);
  if (problem && !function->problem) {
    function->problem = sim_string(arena, sim_text(problem));
    function->problem_line = statement.line;
  }
  statement.operands =
      sim_operand_keep(arena, statement.operands, statement.operand_count);
  SimOperand *result = &statement.result;
  if (result->kind >= SIM_VECTOR)
    result->elements = sim_operand_keep(arena, result->elements, result->index);
  sim_arena_free(&parser->statement_arena);
  if (statement.form->action == SIM_BRANCH) {
    struct SimBranch branch = {function->statement_count, parser->scope};
    SIM_APPEND(&parser->function_arena, struct SimBranch, parser->branches,
               parser->branch_count, branch);
  }
  SIM_APPEND(&parser->function_arena, SimStatement, function->statements,
             function->statement_count, statement);
}

static void parse_label(SimParser *parser, SimText name) {
  SimLexer *lexer = &parser->reader.lexer;
  SimSymbol *label =
      sim_scope_add(parser, name, (SimOperand){.kind = SIM_NAME});
  label->statement = parser->function->statement_count;
  sim_lexer_expect(lexer, ":");
  if (sim_lexer_accept(lexer, ".branchtargets")) {
    SimOperand list = sim_operand_read_all(&parser->reader, ";", false);
    if (list.index)
      label->targets = sim_operand_keep(&parser->function_arena, &list, 1);
    sim_lexer_take(lexer);
  } else if (sim_lexer_accept(lexer, ".callprototype") ||
             sim_lexer_accept(lexer, ".calltargets")) {
    skip_past(lexer, ";");
  }
}

static void parse_statement(SimParser *parser) {
  SimLexer *lexer = &parser->reader.lexer;
  SimStatement statement = {.line = lexer->line};
  if (sim_lexer_accept(lexer, "@")) {
    SimLexer before = *lexer;
    SimOperand guard = sim_operand_read(&parser->reader);
    if (guard.kind != SIM_REGISTER || guard.bits != 1 || guard.is_address ||
        guard.has_offset || guard.name)
      sim_lexer_expected(&before, "a predicate register");
    statement.guard = sim_operand_keep(&parser->module->arena, &guard, 1);
  }
  SimText word = sim_lexer_word(lexer, "an instruction");
  if (!statement.guard && sim_lexer_at(lexer, ":")) {
    parse_label(parser, word);
    return;
  }
  bool is_call = sim_text_among(word, sim_text("call|call.uni"));
  SimOperand operands = sim_operand_read_all(&parser->reader, ";", is_call);
  sim_lexer_take(lexer);
  add_statement(parser, word, operands, statement);
}

static const SimSymbol *find_label(const SimParser *parser,
                                   const struct SimBranch *branch,
                                   const SimOperand *name, bool is_list) {
  const SimSymbol *label = NULL;
  for (const SimScope *scope = branch->scope;
       scope && !label && name->kind == SIM_NAME; scope = scope->outer)
    label = sim_map_find(&parser->locals, scope->number, sim_text(name->name));
  SimFailure *failure = parser->reader.lexer.failure;
  if (!label || label->operand.kind != SIM_NAME ||
      is_list != (label->targets != NULL))
    sim_fail(failure, parser->function->statements[branch->statement].line,
             "unknown %s '%s'", is_list ? "list of targets" : "label",
             name->kind == SIM_NAME
                 ? sim_excerpt(&failure->arena, sim_text(name->name))
                 : "in the list of targets");
  return label;
}

static void link_branch(SimParser *parser, const struct SimBranch *branch) {
  SimStatement *statements = parser->function->statements;
  SimStatement *statement = &statements[branch->statement];
  const SimOperand *names = &statement->operands[--statement->operand_count];
  statement->target_count = 1;
  if (statement->operand_count) {
    const SimSymbol *list = find_label(parser, branch, names, true);
    names = list->targets->elements;
    statement->target_count = list->targets->index;
  }
  statement->targets = sim_allocate(&parser->module->arena,
                                    statement->target_count * sizeof(uint32_t));
  for (unsigned i = 0; i < statement->target_count; i++) {
    uint32_t target = find_label(parser, branch, &names[i], false)->statement;
    statement->targets[i] = target;
    statements[target].is_target = true;
  }
}

static void parse_body(SimParser *parser) {
  SimLexer *lexer = &parser->reader.lexer;
  SimFunction *function = parser->function;
  SimStatement last = {0};
  sim_lexer_expect(lexer, "{");
  sim_scope_open(parser);
  while (parser->scope->outer) {
    last.line = lexer->line;
    if (sim_lexer_accept(lexer, "{"))
      sim_scope_open(parser);
    else if (sim_lexer_accept(lexer, "}"))
      parser->scope = parser->scope->outer;
    else if (sim_declare_is_next(parser))
      sim_declare_variables(parser, false);
    else if (!skip_directive(lexer) && !sim_lexer_accept(lexer, ";"))
      parse_statement(parser);
  }
  add_statement(parser, sim_text("ret"), (SimOperand){.kind = SIM_LIST}, last);
  for (size_t i = 0; i < parser->branch_count; i++)
    link_branch(parser, &parser->branches[i]);
  function->statements =
      sim_copy(&parser->module->arena, function->statements,
               function->statement_count * sizeof *function->statements);
}

// Parses one of the directives between a function's parameters and its body.
static void parse_tuning(SimParser *parser) {
  SimLexer *lexer = &parser->reader.lexer;
  if (skip_directive(lexer) || sim_lexer_accept(lexer, ".noreturn"))
    return;
  if (!sim_text_among(lexer->text,
                      sim_text(".maxntid|.reqntid|.minnctapersm|.maxnreg|"
                               ".maxnctapersm|.maxclusterrank")))
    sim_lexer_expected(lexer, "'{' or ';'");
  SimText directive = sim_lexer_take(lexer);
  uint64_t product = 1;
  do
    product *= sim_operand_read_count(&parser->reader, "a count", 1 << 20);
  while (sim_lexer_accept(lexer, ","));
  if (sim_text_is(directive, ".maxntid"))
    parser->function->max_threads = product;
  if (sim_text_is(directive, ".reqntid"))
    parser->function->required_threads = product;
}

// The function that an earlier declaration made, or a new one.
static SimFunction *declare_function(SimParser *parser, SimText name) {
  SimModule *module = parser->module;
  SimSymbol *symbol = sim_map_find(&module->symbols, 0, name);
  if (symbol && symbol->function)
    return symbol->function;
  SimFunction *function = sim_allocate(&module->arena, sizeof *function);
  // A message gives a mangled name whole, for the user to pass back.
  enum { MAX_WHOLE_NAME = 2048 };
  function->name = name.size <= MAX_WHOLE_NAME
                       ? sim_string(&module->arena, name)
                       : sim_excerpt(&module->arena, name);
  function->address = SIM_FUNCTION_START + module->function_count;
  SIM_APPEND(&module->arena, SimFunction *, module->functions,
             module->function_count, function);
  SimScope *scope = parser->scope;
  parser->scope = NULL;
  SimOperand address = {.kind = SIM_LITERAL, .value = function->address};
  sim_scope_add(parser, name, address)->function = function;
  parser->scope = scope;
  return function;
}

static void parse_function(SimParser *parser) {
  SimLexer *lexer = &parser->reader.lexer;
  SimFunction *draft = sim_allocate(&parser->function_arena, sizeof *draft);
  *draft = (SimFunction){.line = lexer->line,
                         .is_kernel = sim_lexer_at(lexer, ".entry"),
                         .register_count = SIM_CARRY_REGISTER + 1,
                         .frame_alignment = 16};
  parser->function = draft;
  sim_scope_open(parser);
  sim_lexer_take(lexer);
  if (!draft->is_kernel)
    draft->results = sim_declare_parameters(parser);
  SimFunction *function =
      declare_function(parser, sim_lexer_word(lexer, "a function's name"));
  draft->name = function->name;
  draft->address = function->address;
  draft->parameters = sim_declare_parameters(parser);
  while (lexer->kind == SIM_TOKEN_DIRECTIVE)
    parse_tuning(parser);
  if (!sim_lexer_accept(lexer, ";")) {
    if (function->statements)
      sim_fail(lexer->failure, draft->line, "'%s' is defined twice",
               function->name);
    parse_body(parser);
    *function = *draft;
  }
  sim_arena_free(&parser->function_arena);
  parser->function = NULL;
  parser->locals = (SimMap){0};
  parser->scope = NULL;
  parser->scope_count = 0;
  parser->branch_count = 0;
}

static void parse_header(SimParser *parser) {
  SimLexer *lexer = &parser->reader.lexer;
  sim_lexer_expect(lexer, ".version");
  if (lexer->kind != SIM_TOKEN_NUMBER)
    sim_lexer_expected(lexer, "a version");
  sim_lexer_take(lexer);
  sim_lexer_expect(lexer, ".target");
  SimText number = lexer->text;
  if (!sim_text_among(sim_text_split(&number, '_'), sim_text("sm|compute")))
    sim_lexer_expected(lexer, "a target such as 'sm_80'");
  unsigned *architecture = &parser->module->architecture;
  for (size_t i = 0; i < number.size && number.start[i] <= '9'; i++)
    *architecture = *architecture * 10 + (unsigned)(number.start[i] - '0');
  do
    sim_lexer_word(lexer, "a target");
  while (sim_lexer_accept(lexer, ","));
  if (!sim_lexer_accept(lexer, ".address_size") ||
      !sim_lexer_accept(lexer, "64"))
    sim_lexer_expected(lexer, "'.address_size 64'");
}

void sim_parse(SimParser *parser, SimFailure *failure, SimText source) {
  SimLexer *lexer = &parser->reader.lexer;
  parser->reader = (SimReader){.arena = &parser->statement_arena,
                               .resolve = sim_scope_resolve,
                               .context = parser};
  sim_lexer_start(lexer, failure, source);
  parse_header(parser);
  sim_declare_reserved_memory(parser);
  while (lexer->kind != SIM_TOKEN_END) {
    if (skip_directive(lexer))
      continue;
    bool is_extern = sim_lexer_at(lexer, ".extern");
    if (sim_text_among(lexer->text, sim_text(".extern|.visible|.weak|.common")))
      sim_lexer_take(lexer);
    if (sim_lexer_at(lexer, ".entry") || sim_lexer_at(lexer, ".func"))
      parse_function(parser);
    else
      sim_declare_variables(parser, is_extern);
  }
}

void sim_parser_free(SimParser *parser) {
  sim_arena_free(&parser->function_arena);
  sim_arena_free(&parser->statement_arena);
}
