#include "sim_parser.h"

// `%r<8>` and `%r` are different names, so ranges have scopes of their own.
enum { RANGE_SCOPES = 1 << 30 };

static const struct {
  const char *names;
  SimOperandKind kind;
  uint64_t value;
} special_registers[] = {
    {"%tid.x", SIM_THREAD_INDEX, 0},
    {"%ntid.x", SIM_THREAD_COUNT, 0},
    {"%clock|%clock64|%globaltimer|%globaltimer_lo", SIM_CLOCK, 0},
    {"%tid.y|%tid.z|%ctaid.x|%ctaid.y|%ctaid.z|%smid|%envreg1|%envreg2",
     SIM_LITERAL, 0},
    {"%ntid.y|%ntid.z|%nctaid.x|%nctaid.y|%nctaid.z|%nsmid", SIM_LITERAL, 1},
    {"%dynamic_smem_size", SIM_LITERAL, SIM_DYNAMIC_SHARED_BYTES},
    {"%reserved_smem_offset_1", SIM_LITERAL, SIM_RESERVED_SHARED_START},
};

void sim_scope_open(SimParser *parser) {
  const SimScope *outer = parser->scope;
  SimScope *scope = sim_allocate(&parser->function_arena, sizeof *scope);
  if (outer)
    *scope = (SimScope){parser->scope, 0, outer->depth + 1, outer->frame_end};
  if (scope->depth > SIM_MAX_NESTING)
    sim_fail(parser->reader.lexer.failure, parser->reader.lexer.line,
             "blocks are nested deeper than the limit of 256");
  scope->number = ++parser->scope_count;
  parser->scope = scope;
}

static SimSymbol *add_symbol(SimParser *parser, unsigned scope, SimText name,
                             SimOperand operand) {
  SimArena *arena = scope ? &parser->function_arena : &parser->module->arena;
  SimMap *map = scope ? &parser->locals : &parser->module->symbols;
  if (sim_map_find(map, scope, name))
    sim_parser_fail(parser, name, "is declared twice");
  if (!scope)
    name.start = sim_copy(arena, name.start, name.size);
  SimSymbol *symbol = sim_allocate(arena, sizeof *symbol);
  symbol->operand = operand;
  sim_map_add(arena, map, scope, name, symbol);
  return symbol;
}

SimSymbol *sim_scope_add(SimParser *parser, SimText name, SimOperand operand) {
  return add_symbol(parser, parser->scope ? parser->scope->number : 0, name,
                    operand);
}

void sim_scope_add_range(SimParser *parser, SimText prefix, SimOperand operand,
                         uint32_t count) {
  add_symbol(parser, RANGE_SCOPES + parser->scope->number, prefix, operand)
      ->range = count;
}

// A register of a range is numbered on first use, so unused ones cost nothing.
static SimSymbol *find_in_range(SimParser *parser, unsigned scope,
                                SimText name) {
  uint64_t number = 0;
  SimText prefix = name;
  for (uint64_t unit = 1; prefix.size > 1 && unit <= UINT32_MAX; unit *= 10) {
    unsigned digit = (unsigned)prefix.start[--prefix.size] - '0';
    if (digit > 9)
      break;
    number += digit * unit;
    const SimSymbol *range =
        sim_map_find(&parser->locals, RANGE_SCOPES + scope, prefix);
    if (range && number < range->range && (digit || unit == 1)) {
      SimSymbol *symbol = add_symbol(parser, scope, name, range->operand);
      symbol->operand.index = parser->function->register_count++;
      return symbol;
    }
  }
  return NULL;
}

SimOperand sim_scope_resolve(void *context, SimText name) {
  SimParser *parser = context;
  const SimSymbol *symbol = NULL;
  for (const SimScope *scope = parser->scope; scope && !symbol;
       scope = scope->outer) {
    symbol = sim_map_find(&parser->locals, scope->number, name);
    if (!symbol)
      symbol = find_in_range(parser, scope->number, name);
  }
  if (!symbol)
    symbol = sim_map_find(&parser->module->symbols, 0, name);
  SimFunction *user = parser->function;
  if (symbol && symbol->function && user)
    SIM_APPEND(&parser->module->arena, SimFunction *, user->references,
               user->reference_count, symbol->function);
  if (symbol && symbol->operand.kind != SIM_NAME)
    return symbol->operand;
  for (size_t i = 0; name.start[0] == '%' && i < SIM_COUNT(special_registers);
       i++)
    if (sim_text_among(name, sim_text(special_registers[i].names)))
      return (SimOperand){.kind = special_registers[i].kind,
                          .value = special_registers[i].value};
  return (SimOperand){.kind = SIM_ABSENT};
}
