// Looks up names through the nested scopes of a function, and then the module.
#include "sim_parser.h"

// `%r<8>` and `%r` are different names, so ranges have scopes of their own.
enum { RANGE_SCOPES = 1 << 30 };

static const struct {
  const char *names;
  PtxOperandKind kind;
  uint64_t value;
} special_registers[] = {
    {"%tid.x", PTX_THREAD_INDEX, 0},
    {"%ntid.x", PTX_THREAD_COUNT, 0},
    {"%clock|%clock64|%globaltimer|%globaltimer_lo", PTX_CLOCK, 0},
    {"%tid.y|%tid.z|%ctaid.x|%ctaid.y|%ctaid.z|%smid|%envreg1|%envreg2",
     PTX_LITERAL, 0},
    {"%ntid.y|%ntid.z|%nctaid.x|%nctaid.y|%nctaid.z|%nsmid", PTX_LITERAL, 1},
    {"%dynamic_smem_size", PTX_LITERAL, SIM_DYNAMIC_SHARED_BYTES},
    {"%reserved_smem_offset_1", PTX_LITERAL, SIM_RESERVED_SHARED_START},
};

void sim_scope_open(SimParser *parser) {
  const SimScope *outer = parser->scope;
  SimScope *scope = arena_alloc(&parser->function_arena, sizeof *scope);
  if (outer)
    *scope = (SimScope){parser->scope, 0, outer->depth + 1, outer->frame_end};
  if (scope->depth > PTX_MAX_NESTING)
    ptx_fail(parser->reader.lexer.failure, parser->reader.lexer.line,
             "blocks are nested deeper than the limit of 256");
  scope->number = ++parser->scope_count;
  parser->scope = scope;
}

static SimSymbol *add_symbol(SimParser *parser, unsigned scope, Slice name,
                             PtxOperand operand) {
  Arena *arena = scope ? &parser->function_arena : &parser->module->arena;
  Map *map = scope ? &parser->locals : &parser->module->symbols;
  if (map_get_in(map, scope, name))
    sim_parser_fail(parser, name, "is declared twice");
  if (!scope)
    name.start = arena_copy(arena, name.start, name.size);
  SimSymbol *symbol = arena_alloc(arena, sizeof *symbol);
  symbol->operand = operand;
  map_add_in(arena, map, scope, name, symbol);
  return symbol;
}

SimSymbol *sim_scope_add(SimParser *parser, Slice name, PtxOperand operand) {
  return add_symbol(parser, parser->scope ? parser->scope->number : 0, name,
                    operand);
}

void sim_scope_add_range(SimParser *parser, Slice prefix, PtxOperand operand,
                         uint32_t count) {
  add_symbol(parser, RANGE_SCOPES + parser->scope->number, prefix, operand)
      ->range = count;
}

// A register of a range is numbered on first use, so unused ones cost nothing.
static SimSymbol *find_in_range(SimParser *parser, unsigned scope, Slice name) {
  uint64_t number = 0;
  Slice prefix = name;
  for (uint64_t unit = 1; prefix.size > 1 && unit <= UINT32_MAX; unit *= 10) {
    unsigned digit = (unsigned)prefix.start[--prefix.size] - '0';
    if (digit > 9)
      break;
    number += digit * unit;
    const SimSymbol *range =
        map_get_in(&parser->locals, RANGE_SCOPES + scope, prefix);
    if (range && number < range->range && (digit || unit == 1)) {
      SimSymbol *symbol = add_symbol(parser, scope, name, range->operand);
      symbol->operand.index = parser->function->register_count++;
      return symbol;
    }
  }
  return NULL;
}

PtxOperand sim_scope_resolve(void *context, Slice name) {
  SimParser *parser = context;
  const SimSymbol *symbol = NULL;
  for (const SimScope *scope = parser->scope; scope && !symbol;
       scope = scope->outer) {
    symbol = map_get_in(&parser->locals, scope->number, name);
    if (!symbol)
      symbol = find_in_range(parser, scope->number, name);
  }
  if (!symbol)
    symbol = map_get_in(&parser->module->symbols, 0, name);
  SimFunction *user = parser->function;
  if (symbol && symbol->function && user)
    APPEND(&parser->module->arena, user->references, user->reference_count,
           symbol->function);
  if (symbol && symbol->operand.kind != PTX_NAME)
    return symbol->operand;
  for (size_t i = 0; name.start[0] == '%' && i < COUNT_OF(special_registers);
       i++)
    if (slice_among(name, slice_of(special_registers[i].names)))
      return (PtxOperand){.kind = special_registers[i].kind,
                          .value = special_registers[i].value};
  return (PtxOperand){.kind = PTX_ABSENT};
}
