#include "sim_address.h"
#include "sim_parser.h"

enum {
  // Unmapped bytes between variables, so that an overrun is a fault.
  GAP_BYTES = 0x1000,
  MAX_ALIGNMENT = 0x10000,
  MAX_SPACE_BYTES = 1 << 30,
};

typedef struct {
  SimSpace space; // SIM_GENERIC for a register.
  const SimType *type;
  uint64_t alignment;
  unsigned vector;
  bool is_extern;
} Declaration;

// The initial values of a variable.
typedef struct {
  SimText name;
  const SimType *type;
  uint8_t *bytes;
  size_t size;
} Image;

static SimText directive_name(const SimLexer *lexer) {
  if (lexer->kind != SIM_TOKEN_DIRECTIVE)
    return sim_text("");
  return (SimText){lexer->text.start + 1, lexer->text.size - 1};
}

bool sim_declare_is_next(const SimParser *parser) {
  SimText name = directive_name(&parser->reader.lexer);
  return name.size &&
         (sim_text_is(name, "reg") || sim_space_named(name) != SIM_GENERIC);
}

static void skip_attribute(SimLexer *lexer) {
  sim_lexer_expect(lexer, "(");
  sim_lexer_expect(lexer, ".managed");
  sim_lexer_expect(lexer, ")");
}

static Declaration read_declaration(SimParser *parser) {
  SimLexer *lexer = &parser->reader.lexer;
  if (!sim_declare_is_next(parser))
    sim_lexer_expected(lexer, "a declaration");
  Declaration declaration = {.space = sim_space_named(directive_name(lexer)),
                             .vector = 1};
  if (!parser->function &&
      (declaration.space == SIM_GENERIC || declaration.space == SIM_LOCAL))
    sim_parser_fail(parser, lexer->text, "is only supported inside a function");
  sim_lexer_take(lexer);
  // What follows `.ptr` describes the memory that a parameter points to.
  bool is_pointer = false;
  while (lexer->kind == SIM_TOKEN_DIRECTIVE) {
    SimText name = directive_name(lexer);
    SimText directive = sim_lexer_take(lexer);
    if (sim_text_is(name, "align")) {
      uint64_t alignment = sim_operand_read_count(
          &parser->reader, "an alignment", MAX_ALIGNMENT);
      if (!alignment || alignment & (alignment - 1))
        sim_parser_fail(parser, directive, "needs a power of two");
      if (!is_pointer)
        declaration.alignment = alignment;
    } else if (sim_text_among(name, sim_text("v2|v4"))) {
      declaration.vector = (unsigned)name.start[1] - '0';
    } else if (sim_text_is(name, "attribute")) {
      skip_attribute(lexer);
    } else if (sim_text_is(name, "ptr")) {
      is_pointer = true;
    } else if (sim_type_named(name) && !declaration.type) {
      declaration.type = sim_type_named(name);
    } else if (!is_pointer || sim_space_named(name) == SIM_GENERIC) {
      sim_parser_fail(parser, directive, "is not supported in a declaration");
    }
  }
  if (!declaration.type ||
      (declaration.type->bits == 1 && declaration.space != SIM_GENERIC))
    sim_lexer_expected(lexer, "a type that the state space can hold");
  return declaration;
}

static SimOperand declare_register(SimParser *parser,
                                   const Declaration *declaration,
                                   SimText name) {
  SimOperand operand = {.kind = SIM_REGISTER, .bits = declaration->type->bits};
  if (declaration->vector > 1)
    sim_parser_fail(parser, name,
                    "is a vector register, which is not supported");
  if (!sim_lexer_accept(&parser->reader.lexer, "<")) {
    operand.index = parser->function->register_count++;
    return sim_scope_add(parser, name, operand)->operand;
  }
  uint64_t count = sim_operand_read_count(
      &parser->reader, "the number of registers", UINT32_MAX);
  sim_scope_add_range(parser, name, operand, count);
  sim_lexer_expect(&parser->reader.lexer, ">");
  return operand;
}

// A constant, or an address: `x+4`, `generic(x)+4`, or a byte `0xff00(x)`.
static SimOperand read_initial_value(SimParser *parser, bool may_mask) {
  SimLexer *lexer = &parser->reader.lexer;
  bool is_generic = sim_lexer_accept(lexer, "generic");
  if (is_generic)
    sim_lexer_expect(lexer, "(");
  SimLexer before = *lexer;
  SimOperand value = sim_operand_read(&parser->reader);
  if (value.kind != SIM_LITERAL || value.is_address)
    sim_lexer_expected(&before, "a constant or the name of a variable");
  if (is_generic) {
    sim_lexer_expect(lexer, ")");
    value.value += sim_address_window(value.space);
    if (sim_lexer_at(lexer, "+"))
      value.value +=
          sim_operand_read_count(&parser->reader, "an offset", UINT64_MAX);
  } else if (may_mask && value.value && sim_lexer_accept(lexer, "(")) {
    uint64_t mask = value.value;
    value = read_initial_value(parser, false);
    value.value = (value.value & mask) >> __builtin_ctzll(mask);
    sim_lexer_expect(lexer, ")");
  }
  return value;
}

static void check_size(const SimParser *parser, SimText name, uint64_t size) {
  if (size > SIM_MAX_VARIABLE_BYTES)
    sim_parser_fail(parser, name, "is larger than the limit of 64 MiB");
}

// Appends the values for an object with `count` dimensions, of which the first
// has `sizes[0]` bytes, and so on. Returns the object's size.
// ptxas leaves no gap after a short row, so neither does this.
static uint64_t read_initializer(SimParser *parser, const uint64_t *sizes,
                                 size_t count, Image *image) {
  SimLexer *lexer = &parser->reader.lexer;
  bool is_list = count && sim_lexer_accept(lexer, "{");
  uint64_t size = sizes[is_list ? 0 : count];
  if (!is_list) {
    SimOperand literal = read_initial_value(parser, true);
    uint64_t value =
        sim_operand_literal(&literal, image->type, image->type->bits);
    for (unsigned i = 0; i < size; i++, value >>= 8)
      SIM_APPEND(&parser->module->arena, uint8_t, image->bytes, image->size,
                 (uint8_t)value);
    return size;
  }
  uint64_t used = 0;
  do {
    used += read_initializer(parser, sizes + 1, count - 1, image);
    if (size && used > size)
      sim_parser_fail(parser, image->name, "has too many initial values");
    check_size(parser, image->name, used);
  } while (sim_lexer_accept(lexer, ","));
  sim_lexer_expect(lexer, "}");
  return size ? size : used;
}

static uint64_t add_region(SimParser *parser, SimSpace space, SimRegion region,
                           uint64_t alignment) {
  SimRegions *list = &parser->module->variables[space];
  uint64_t start = space == SIM_GLOBAL ? SIM_GLOBAL_START : 0;
  uint64_t end = start;
  if (list->count)
    end = list->regions[list->count - 1].address +
          list->regions[list->count - 1].size;
  if (!region.address)
    region.address =
        sim_align(sim_align(end, SIM_PAGE_BYTES) + GAP_BYTES, alignment);
  if (region.address + region.size - start > MAX_SPACE_BYTES)
    sim_fail(parser->reader.lexer.failure, parser->reader.lexer.line,
             "%s takes its state space over the limit of 1 GiB", region.name);
  SIM_APPEND(&parser->module->arena, SimRegion, list->regions, list->count,
             region);
  return region.address;
}

void sim_declare_reserved_memory(SimParser *parser) {
  add_region(parser, SIM_SHARED,
             (SimRegion){.name = "reserved shared memory",
                         .address = SIM_RESERVED_SHARED_START,
                         .size = SIM_RESERVED_SHARED_BYTES},
             1);
  parser->dynamic_shared =
      add_region(parser, SIM_SHARED,
                 (SimRegion){.name = "dynamic shared memory",
                             .size = SIM_DYNAMIC_SHARED_BYTES,
                             .is_undefined = true},
                 GAP_BYTES);
}

static SimOperand declare_in_frame(SimParser *parser, SimText name,
                                   uint64_t size, uint64_t alignment) {
  SimFunction *function = parser->function;
  uint64_t offset = sim_align(parser->scope->frame_end, alignment);
  if (offset + size > SIM_MAX_LOCAL_BYTES)
    sim_parser_fail(parser, name,
                    "takes local memory over the limit of 512 KiB");
  parser->scope->frame_end = offset + size;
  if (function->frame_bytes < offset + size)
    function->frame_bytes = offset + size;
  if (function->frame_alignment < alignment)
    function->frame_alignment = alignment;
  SimOperand operand = {
      .kind = SIM_FRAME, .space = SIM_LOCAL, .index = size, .value = offset};
  return sim_scope_add(parser, name, operand)->operand;
}

// Fills `sizes` as `read_initializer` needs it; a size that is left out is 0.
// Returns the number of dimensions.
static size_t read_dimensions(SimParser *parser, const Declaration *declaration,
                              SimText name, uint64_t *sizes) {
  SimLexer *lexer = &parser->reader.lexer;
  size_t count = 0;
  for (; sim_lexer_accept(lexer, "["); count++) {
    if (count == SIM_MAX_NESTING)
      sim_parser_fail(parser, name,
                      "has more dimensions than the limit of 256");
    sizes[count] = sim_lexer_at(lexer, "]")
                       ? 0
                       : sim_operand_read_count(&parser->reader,
                                                "an array's size", UINT32_MAX);
    sim_lexer_expect(lexer, "]");
  }
  if (declaration->vector > 1)
    sizes[count++] = declaration->vector;
  sizes[count] = declaration->type->bits / 8;
  for (size_t i = count; i-- > 0;) {
    sizes[i] *= sizes[i + 1];
    check_size(parser, name, sizes[i]);
  }
  return count;
}

static SimOperand declare_variable(SimParser *parser,
                                   const Declaration *declaration) {
  SimLexer *lexer = &parser->reader.lexer;
  SimText name = sim_lexer_word(lexer, "a name");
  SimSpace space = declaration->space;
  if (space == SIM_GENERIC)
    return declare_register(parser, declaration, name);
  uint64_t sizes[SIM_MAX_NESTING + 2]; // With a vector, and an element.
  size_t count = read_dimensions(parser, declaration, name, sizes);
  uint64_t alignment = sizes[count] * declaration->vector;
  if (alignment < declaration->alignment)
    alignment = declaration->alignment;
  if (space == SIM_LOCAL)
    return declare_in_frame(parser, name, sizes[0], alignment);

  SimOperand operand = {
      .kind = SIM_LITERAL, .space = space, .value = parser->dynamic_shared};
  if (space == SIM_SHARED && !sizes[0])
    return sim_scope_add(parser, name, operand)->operand;
  // Another module would hold an extern variable, so here it has no bytes.
  SimRegion region = {
      .name = sim_format(&parser->module->arena, "%s'%s'",
                         declaration->is_extern ? "extern " : "",
                         sim_excerpt(&parser->statement_arena, name)),
      .size = declaration->is_extern ? 0 : sizes[0],
      .is_undefined = space == SIM_SHARED};
  operand.value = add_region(parser, space, region, alignment);
  sim_scope_add(parser, name, operand);
  if (space != SIM_SHARED && sim_lexer_accept(lexer, "=")) {
    Image image = {.name = name, .type = declaration->type};
    uint64_t used = read_initializer(parser, sizes, count, &image);
    SimRegions *list = &parser->module->variables[space];
    SimRegion *added = &list->regions[list->count - 1];
    added->size = sizes[0] ? sizes[0] : used;
    added->initial = image.bytes;
    added->initial_size = image.size;
  }
  return operand;
}

void sim_declare_variables(SimParser *parser, bool is_extern) {
  Declaration declaration = read_declaration(parser);
  declaration.is_extern = is_extern;
  do
    declare_variable(parser, &declaration);
  while (sim_lexer_accept(&parser->reader.lexer, ","));
  sim_lexer_expect(&parser->reader.lexer, ";");
}

SimOperand sim_declare_parameters(SimParser *parser) {
  SimLexer *lexer = &parser->reader.lexer;
  SimOperand list = {.kind = SIM_LIST};
  if (!sim_lexer_accept(lexer, "(") || sim_lexer_accept(lexer, ")"))
    return list;
  do {
    if (!sim_lexer_at(lexer, ".param") && !sim_lexer_at(lexer, ".reg"))
      sim_lexer_expected(lexer, "a parameter");
    Declaration declaration = read_declaration(parser);
    SimOperand parameter = declare_variable(parser, &declaration);
    if (parameter.kind == SIM_REGISTER && parser->function->is_kernel)
      sim_fail(lexer->failure, lexer->line,
               "a kernel's parameter cannot be a register");
    SIM_APPEND(&parser->module->arena, SimOperand, list.elements, list.index,
               parameter);
  } while (sim_lexer_accept(lexer, ","));
  sim_lexer_expect(lexer, ")");
  return list;
}
