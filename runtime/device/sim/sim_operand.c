#include "sim_operand.h"

#include "device.h"
#include "sim_float.h"

#include <stdlib.h>

static _Noreturn void fail(const SimReader *reader, const char *message) {
  sim_fail(reader->lexer.failure, reader->lexer.line, "%s", message);
}

static const SimType *float_type(unsigned bits) {
  return sim_type_named(sim_text(bits == 32 ? "f32" : "f64"));
}

static bool read_digits(SimText digits, unsigned base, uint64_t *value) {
  static const char alphabet[] = "0123456789abcdef";
  *value = 0;
  for (size_t i = 0; i < digits.size; i++) {
    const char *digit = memchr(alphabet, digits.start[i] | 0x20, base);
    if (!digit || __builtin_mul_overflow(*value, base, value) ||
        __builtin_add_overflow(*value, digit - alphabet, value))
      return false;
  }
  return digits.size > 0;
}

static bool read_decimal_float(SimReader *reader, SimOperand *literal) {
  char *end;
  double value = strtod(sim_string(reader->arena, reader->lexer.text), &end);
  literal->bits = 64;
  literal->value = sim_float_encode(float_type(64), value, SIM_NEAREST_EVEN);
  return *end == '\0';
}

static SimOperand read_number(SimReader *reader) {
  SimOperand literal = {.kind = SIM_LITERAL};
  SimText text = reader->lexer.text;
  text.size -= text.start[text.size - 1] == 'U';
  int prefix = text.size > 2 && text.start[0] == '0' ? text.start[1] | 0x20 : 0;
  SimText rest = prefix ? (SimText){text.start + 2, text.size - 2} : text;
  bool valid;
  if (prefix == 'f' || prefix == 'd') {
    literal.bits = prefix == 'f' ? 32 : 64;
    valid =
        rest.size * 4 == literal.bits && read_digits(rest, 16, &literal.value);
  } else if (prefix == 'x' || prefix == 'b') {
    valid = read_digits(rest, prefix == 'x' ? 16 : 2, &literal.value);
  } else if (memchr(text.start, '.', text.size) ||
             memchr(text.start, 'e', text.size) ||
             memchr(text.start, 'E', text.size)) {
    valid = read_decimal_float(reader, &literal);
  } else {
    valid = read_digits(text, text.start[0] == '0' ? 8 : 10, &literal.value);
  }
  if (!valid)
    sim_lexer_expected(&reader->lexer, "a number of at most 64 bits");
  sim_lexer_take(&reader->lexer);
  return literal;
}

static SimOperand read_name(SimReader *reader) {
  SimText word = sim_lexer_word(&reader->lexer, "an operand");
  if (sim_text_is(word, "_"))
    return (SimOperand){.kind = SIM_SINK};
  if (sim_text_is(word, "WARP_SZ"))
    return (SimOperand){.kind = SIM_LITERAL, .value = DEVICE_LANES};
  SimOperand operand = reader->resolve(reader->context, word);
  if (operand.kind != SIM_ABSENT)
    return operand;
  SimText selector = word;
  SimText base = sim_text_split(&selector, '.');
  if (selector.size)
    operand = reader->resolve(reader->context, base);
  if (operand.kind != SIM_REGISTER && operand.kind != SIM_SLOT) {
    operand = (SimOperand){.kind = SIM_NAME};
    selector = word;
  }
  operand.name = sim_string(reader->arena, selector);
  return operand;
}

static bool is_integer(const SimOperand *operand) {
  return operand->kind == SIM_LITERAL && !operand->bits;
}

static SimOperand read_expression(SimReader *reader, unsigned above);

static SimOperand apply_prefix(SimReader *reader, char sign, SimOperand value) {
  if (is_integer(&value)) {
    if (sign == '!')
      value.value = !value.value;
    else if (sign != '+')
      value.value = ~value.value + (sign == '-');
  } else if (value.kind == SIM_LITERAL && sign == '-') {
    value.value ^= UINT64_C(1) << (value.bits - 1);
  } else if (value.kind != SIM_LITERAL && !value.negated &&
             sign == (value.bits > 1 ? '-' : '!')) {
    value.negated = true;
  } else {
    fail(reader, "this operator does not apply to its operand");
  }
  return value;
}

static SimOperand read_term(SimReader *reader) {
  SimLexer *lexer = &reader->lexer;
  if (lexer->kind == SIM_TOKEN_NUMBER)
    return read_number(reader);
  if (lexer->kind != SIM_TOKEN_PUNCTUATION ||
      !strchr("(+-~!", lexer->text.start[0]))
    return read_name(reader);
  if (++reader->depth > SIM_MAX_NESTING)
    fail(reader, "an expression is nested deeper than the limit of 256");
  char sign = sim_lexer_take(lexer).start[0];
  SimOperand value = sign == '('
                         ? read_expression(reader, 0)
                         : apply_prefix(reader, sign, read_term(reader));
  if (sign == '(')
    sim_lexer_expect(lexer, ")");
  reader->depth--;
  return value;
}

// The precedence of the current token as a binary operator, or 0.
static unsigned precedence(const SimLexer *lexer) {
  static const char *const levels[] = {"|", "^", "&", "<>", "+-", "*/%"};
  if (lexer->kind != SIM_TOKEN_PUNCTUATION || sim_lexer_at(lexer, ",") ||
      sim_lexer_at(lexer, ";") || sim_lexer_at(lexer, "<") ||
      sim_lexer_at(lexer, ">"))
    return 0;
  for (unsigned i = 0; i < SIM_COUNT(levels); i++)
    if (strchr(levels[i], lexer->text.start[0]))
      return i + 1;
  return 0;
}

static uint64_t fold(SimReader *reader, char sign, uint64_t a, uint64_t b) {
  if ((sign == '/' || sign == '%') && b == 0)
    fail(reader, "a constant expression divides by zero");
  switch (sign) {
  case '|':
    return a | b;
  case '^':
    return a ^ b;
  case '&':
    return a & b;
  case '<':
    return a << (b & 63);
  case '>':
    return sim_sign_extend(a >> (b & 63), 64 - (b & 63));
  case '+':
    return a + b;
  case '-':
    return a - b;
  case '*':
    return a * b;
  case '/':
    return b == UINT64_MAX ? -a : (uint64_t)((int64_t)a / (int64_t)b);
  default:
    return a % b;
  }
}

// Folds constants, and adds an offset to anything else.
static SimOperand read_expression(SimReader *reader, unsigned above) {
  SimOperand left = read_term(reader);
  for (unsigned level; (level = precedence(&reader->lexer)) > above;) {
    if (!is_integer(&left) && sim_lexer_at(&reader->lexer, "|"))
      break;
    char sign = sim_lexer_take(&reader->lexer).start[0];
    SimOperand right = read_expression(reader, level);
    bool is_offset = left.kind != SIM_LITERAL && (sign == '+' || sign == '-');
    if (!is_integer(&right) || !(is_integer(&left) || is_offset))
      fail(reader, "only integer constants can be combined in an operand");
    left.has_offset = is_offset;
    left.value = fold(reader, sign, left.value, right.value);
  }
  return left;
}

static SimOperand read_group(SimReader *reader, SimOperandKind kind,
                             const char *end) {
  if (++reader->depth > SIM_MAX_NESTING)
    fail(reader, "an operand is nested deeper than the limit of 256");
  SimOperand group = sim_operand_read_all(reader, end, false);
  sim_lexer_take(&reader->lexer);
  reader->depth--;
  group.kind = kind;
  return group;
}

static SimOperand read_single(SimReader *reader) {
  if (sim_lexer_accept(&reader->lexer, "{"))
    return read_group(reader, SIM_VECTOR, "}");
  if (!sim_lexer_accept(&reader->lexer, "["))
    return read_expression(reader, 0);
  SimOperand tuple = read_group(reader, SIM_TUPLE, "]");
  if (tuple.index != 1 || tuple.elements->kind >= SIM_VECTOR ||
      tuple.elements->is_address)
    return tuple;
  tuple.elements->is_address = true;
  return *tuple.elements;
}

SimOperand sim_operand_read(SimReader *reader) {
  SimOperand first = read_single(reader);
  if (!sim_lexer_accept(&reader->lexer, "|"))
    return first;
  SimOperand both[] = {first, read_single(reader)};
  return (SimOperand){.kind = SIM_PAIR,
                      .index = 2,
                      .elements = sim_copy(reader->arena, both, sizeof both)};
}

SimOperand sim_operand_read_all(SimReader *reader, const char *end,
                                bool has_lists) {
  SimLexer *lexer = &reader->lexer;
  SimOperand list = {.kind = SIM_LIST};
  if (sim_lexer_at(lexer, end))
    return list;
  do {
    SimOperand operand = has_lists && sim_lexer_accept(lexer, "(")
                             ? read_group(reader, SIM_LIST, ")")
                             : sim_operand_read(reader);
    SIM_APPEND(reader->arena, SimOperand, list.elements, list.index, operand);
  } while (sim_lexer_accept(lexer, ","));
  if (!sim_lexer_at(lexer, end))
    sim_lexer_expected(lexer,
                       sim_format(&lexer->failure->arena, "',' or '%s'", end));
  return list;
}

SimOperand *sim_operand_keep(SimArena *arena, const SimOperand *operands,
                             size_t count) {
  SimOperand *kept = sim_copy(arena, operands, count * sizeof *operands);
  for (size_t i = 0; i < count; i++) {
    if (kept[i].kind >= SIM_VECTOR)
      kept[i].elements =
          sim_operand_keep(arena, kept[i].elements, kept[i].index);
    else if (kept[i].name)
      kept[i].name = sim_string(arena, sim_text(kept[i].name));
  }
  return kept;
}

uint64_t sim_operand_read_count(SimReader *reader, const char *what,
                                uint64_t limit) {
  SimLexer before = reader->lexer;
  SimOperand count = read_expression(reader, 0);
  if (!is_integer(&count))
    sim_lexer_expected(&before, what);
  if (count.value > limit)
    sim_fail(before.failure, before.line, "%s is over the limit of %llu", what,
             (unsigned long long)limit);
  return count.value;
}

uint64_t sim_operand_literal(const SimOperand *literal, const SimType *type,
                             unsigned bits) {
  if (bits == 1)
    return literal->value != 0;
  if (!literal->bits || literal->bits == bits)
    return literal->value & sim_low_bits(bits);
  double value =
      sim_float_decode(float_type(literal->bits), literal->value, false);
  if (!type || type->kind != SIM_FLOAT)
    type = float_type(bits);
  return sim_float_encode(type, value, SIM_NEAREST_EVEN) & sim_low_bits(bits);
}
