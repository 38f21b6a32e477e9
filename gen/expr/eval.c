#include "eval.h"

#include <math.h>

typedef struct {
  uint64_t bits;
  bool undefined;
} Value;

static const Value UNDEFINED = {.undefined = true};

static Value evaluate(Evaluation *evaluation, const Expr *expr, unsigned lane);

static Value defined(Type type, uint64_t bits) {
  return (Value){.bits = type_wrap(type, bits)};
}

static Value fail(Evaluation *evaluation, const Expr *expr, unsigned lane,
                  const char *text) {
  if (!evaluation->fault.text)
    evaluation->fault = (Fault){text, expr->span, lane};
  return UNDEFINED;
}

// NaN loses to a number, and -0 is below +0, as in PTX.
static uint64_t extreme(Type type, bool least, uint64_t a, uint64_t b) {
  if (type_is_float(type)) {
    double x = type_to_double(type, a), y = type_to_double(type, b);
    if (isnan(x) || isnan(y))
      return type_from_double(type, isnan(x) ? y : x);
    if (x == y)
      return least ? a | b : a & b;
  }
  return type_less(type, a, b) == least ? a : b;
}

static uint64_t float_arithmetic(Op op, Type type, uint64_t a, uint64_t b) {
  // Rounding to double and then to float equals rounding once.
  double x = type_to_double(type, a), y = type_to_double(type, b);
  return type_from_double(type, op == OP_ADD        ? x + y
                                : op == OP_SUBTRACT ? x - y
                                : op == OP_MULTIPLY ? x * y
                                                    : x / y);
}

static uint64_t divide(Op op, Type type, uint64_t a, uint64_t b) {
  uint64_t quotient = !type_is_signed(type) ? a / b
                      : b == UINT64_MAX ? 0 - a
                                        : (uint64_t)((int64_t)a / (int64_t)b);
  return op == OP_DIVIDE ? quotient : a - quotient * b;
}

static bool at_most(Type type, uint64_t a, uint64_t b) {
  return type_is_float(type)
             ? type_to_double(type, a) <= type_to_double(type, b)
             : !type_less(type, b, a);
}

// `type` is that of `a`. The result is not wrapped.
static uint64_t binary(Op op, Type type, uint64_t a, uint64_t b) {
  if (type_is_float(type) && op >= OP_MULTIPLY && op <= OP_SUBTRACT)
    return float_arithmetic(op, type, a, b);
  switch (op) {
  case OP_MULTIPLY:
    return a * b;
  case OP_DIVIDE:
  case OP_REMAINDER:
    return divide(op, type, a, b);
  case OP_ADD:
    return a + b;
  case OP_SUBTRACT:
    return a - b;
  case OP_SHIFT_LEFT:
    return a << b;
  case OP_SHIFT_RIGHT:
    return type_is_signed(type) ? (uint64_t)((int64_t)a >> b) : a >> b;
  case OP_LESS:
    return type_less(type, a, b);
  case OP_LESS_EQUAL:
    return at_most(type, a, b);
  case OP_GREATER:
    return type_less(type, b, a);
  case OP_GREATER_EQUAL:
    return at_most(type, b, a);
  case OP_EQUAL:
    return a == b;
  case OP_NOT_EQUAL:
    return a != b;
  case OP_AND:
    return a & b;
  case OP_XOR:
    return a ^ b;
  case OP_OR:
    return a | b;
  default:
    return extreme(type, op == OP_MIN, a, b);
  }
}

static Value evaluate_binary(Evaluation *evaluation, const Expr *expr,
                             unsigned lane) {
  Type type = expr->args[0]->type;
  Value a = evaluate(evaluation, expr->args[0], lane);
  Value b = evaluate(evaluation, expr->args[1], lane);
  if (b.undefined)
    return UNDEFINED;
  if ((expr->op == OP_SHIFT_LEFT || expr->op == OP_SHIFT_RIGHT) &&
      b.bits >= type_bits(type))
    return fail(evaluation, expr, lane,
                "this shifts by the width of its type or more");
  if ((expr->op == OP_DIVIDE || expr->op == OP_REMAINDER) && !b.bits &&
      !type_is_float(type))
    return fail(evaluation, expr, lane, "this divides by zero");
  return a.undefined
             ? UNDEFINED
             : defined(expr->type, binary(expr->op, type, a.bits, b.bits));
}

static Value cast(Evaluation *evaluation, const Expr *expr, unsigned lane,
                  uint64_t bits) {
  Type from = expr->args[0]->type, to = expr->type;
  if (from == to || (!type_is_float(from) && !type_is_float(to)))
    return defined(to, to == TYPE_PRED ? bits != 0 : bits);
  if (!type_is_float(from) && to == TYPE_F32)
    return defined(to, type_from_double(to, type_is_signed(from)
                                                ? (float)(int64_t)bits
                                                : (float)bits));
  if (!type_is_float(from))
    return defined(to, type_from_double(to, type_is_signed(from)
                                                ? (double)(int64_t)bits
                                                : (double)bits));
  double number = type_to_double(from, bits);
  if (type_is_float(to) || to == TYPE_PRED)
    return defined(to, to == TYPE_PRED ? number != 0
                                       : type_from_double(to, number));
  double end = ldexp(1, (int)type_bits(to) - type_is_signed(to));
  number = trunc(number);
  if (!(number < end && number >= (type_is_signed(to) ? -end : 0)))
    return fail(evaluation, expr, lane,
                "this converts a float that the integer type cannot hold");
  return defined(to, number < 0 ? (uint64_t)(int64_t)number : (uint64_t)number);
}

static Value evaluate_unary(Evaluation *evaluation, const Expr *expr,
                            unsigned lane) {
  Value a = evaluate(evaluation, expr->args[0], lane);
  if (a.undefined)
    return a;
  Type type = expr->args[0]->type;
  unsigned width = type_bits(type);
  uint64_t raw = type_raw(type, a.bits);
  switch (expr->op) {
  case OP_CAST:
    return cast(evaluation, expr, lane, a.bits);
  case OP_BIT_CAST:
    return defined(expr->type, raw);
  case OP_NEGATE:
    return defined(type, type_is_float(type)
                             ? raw ^ (UINT64_C(1) << (width - 1))
                             : 0 - raw);
  case OP_POPC:
    return defined(TYPE_U32, (unsigned)__builtin_popcountll(raw));
  case OP_CLZ:
    return defined(TYPE_U32,
                   raw ? (unsigned)__builtin_clzll(raw) + width - 64 : width);
  case OP_CTZ:
    return defined(TYPE_U32, raw ? (unsigned)__builtin_ctzll(raw) : width);
  case OP_ISNAN:
    return defined(TYPE_PRED, isnan(type_to_double(type, raw)) != 0);
  case OP_FROM_F16:
    return defined(TYPE_F32,
                   type_from_double(TYPE_F32, type_from_half((uint16_t)raw)));
  case OP_TO_F16:
    return defined(TYPE_U32, type_to_half(type_to_double(type, raw)));
  default:
    return defined(type, ~raw);
  }
}

static Value evaluate_binder(Evaluation *evaluation, const Expr *expr,
                             unsigned lane) {
  static const Op combiners[OP_COUNT] = {
      [OP_BITS] = OP_OR,        [OP_BALLOT] = OP_OR,
      [OP_REDUCE_ADD] = OP_ADD, [OP_SUM] = OP_ADD,
      [OP_REDUCE_MIN] = OP_MIN, [OP_REDUCE_MAX] = OP_MAX,
      [OP_REDUCE_AND] = OP_AND, [OP_REDUCE_OR] = OP_OR,
      [OP_REDUCE_XOR] = OP_XOR};
  bool one_bit_each = expr->op == OP_BITS || expr->op == OP_BALLOT;
  bool over_members = op_table[expr->op].crosses_lanes, first = true;
  uint64_t total = 0;
  for (unsigned index = 0; index < expr->count; index++) {
    if (over_members && !(evaluation->members & lane_bit(index)))
      continue;
    evaluation->bound[expr->value] = (uint8_t)index;
    Value term = evaluate(evaluation, expr->args[0], lane);
    if (term.undefined)
      return term;
    if (one_bit_each)
      term.bits <<= index;
    total = first ? term.bits
                  : binary(combiners[expr->op], expr->type, total, term.bits);
    first = false;
  }
  return defined(expr->type, total);
}

static Value slot_value(const Evaluation *evaluation, size_t slot,
                        unsigned lane) {
  return (Value){evaluation->slots[slot].bits[lane],
                 evaluation->slots[slot].undefined & lane_bit(lane)};
}

// An element of an array, or a word of memory.
static Value evaluate_access(Evaluation *evaluation, const Expr *expr,
                             unsigned lane) {
  Value index = evaluate(evaluation, expr->args[expr->op != OP_ELEMENT], lane);
  if (!index.undefined && index.bits >= expr->count)
    return fail(evaluation, expr, lane, "this index is past the end");
  if (expr->op == OP_ELEMENT)
    return index.undefined
               ? index
               : slot_value(evaluation, expr->elements[index.bits], lane);
  Memory *memory = evaluation->memory;
  Value pointer = evaluate(evaluation, expr->args[0], lane), value = UNDEFINED;
  if (!memory)
    return fail(evaluation, expr, lane, "only the semantics can use memory");
  if (pointer.undefined || index.undefined)
    return fail(evaluation, expr, lane, "this uses an undefined address");
  if (expr->op == OP_LOAD) {
    value.undefined =
        !memory->load(memory, pointer.bits, (unsigned)index.bits, &value.bits);
  } else {
    value = evaluate(evaluation, expr->args[2], lane);
    memory->store(memory, pointer.bits, (unsigned)index.bits,
                  value.undefined ? NULL : &value.bits);
  }
  return value;
}

static Value evaluate_promise(Evaluation *evaluation, const Expr *expr,
                              unsigned lane) {
  Value promised = evaluation->as_device
                       ? (Value){.bits = true}
                       : evaluate(evaluation, expr->args[0], lane);
  return promised.undefined || !promised.bits
             ? UNDEFINED
             : evaluate(evaluation, expr->args[1], lane);
}

// `?:`, `&&` and `||` evaluate only the operand that they need.
static Value evaluate_lazy(Evaluation *evaluation, const Expr *expr,
                           unsigned lane) {
  Value condition = evaluate(evaluation, expr->args[0], lane);
  if (condition.undefined ||
      expr->op == (condition.bits ? OP_LOGICAL_OR : OP_LOGICAL_AND))
    return condition;
  return evaluate(evaluation,
                  expr->args[expr->op == OP_SELECT && !condition.bits ? 2 : 1],
                  lane);
}

static Value evaluate_index(Evaluation *evaluation, const Expr *expr,
                            unsigned lane) {
  Value index = evaluate(evaluation, expr->args[1], lane);
  if (index.undefined || index.bits >= WARP_LANES ||
      !(evaluation->members & lane_bit((unsigned)index.bits)))
    return UNDEFINED;
  if (evaluation->sources)
    evaluation->sources[lane] |= lane_bit((unsigned)index.bits);
  return evaluate(evaluation, expr->args[0], (unsigned)index.bits);
}

static Value evaluate(Evaluation *evaluation, const Expr *expr, unsigned lane) {
  if (++evaluation->steps > EVAL_MAX_STEPS)
    return fail(evaluation, expr, lane,
                "this takes more than the limit of 10000000 steps");
  switch (expr->op) {
  case OP_LITERAL:
    return (Value){.bits = expr->value};
  case OP_UNDEFINED:
    return UNDEFINED;
  case OP_VARIABLE:
    return slot_value(evaluation, expr->value, lane);
  case OP_WARP_INDEX:
    return (Value){.bits = evaluation->warp_index};
  case OP_ELEMENT:
  case OP_LOAD:
  case OP_STORE:
    return evaluate_access(evaluation, expr, lane);
  case OP_PROMISED_IF:
    return evaluate_promise(evaluation, expr, lane);
  case OP_BOUND:
    return (Value){.bits = evaluation->bound[expr->value]};
  case OP_LANE:
    return (Value){.bits = lane};
  case OP_MEMBERS:
    return (Value){.bits = evaluation->members};
  case OP_INDEX:
    return evaluate_index(evaluation, expr, lane);
  case OP_SELECT:
  case OP_LOGICAL_AND:
  case OP_LOGICAL_OR:
    return evaluate_lazy(evaluation, expr, lane);
  default:
    if (op_table[expr->op].form == FORM_BINDER)
      return evaluate_binder(evaluation, expr, lane);
    return op_table[expr->op].arity == 1
               ? evaluate_unary(evaluation, expr, lane)
               : evaluate_binary(evaluation, expr, lane);
  }
}

// Whether every lane gets the same value, as from most reductions. Under an
// index, `lane` and the variables are those of the lane that it picks.
static bool is_uniform(const Expr *expr) {
  if (expr->op == OP_VARIABLE || expr->op == OP_LANE || expr->op == OP_ELEMENT)
    return false;
  for (unsigned i = expr->op == OP_INDEX; i < expr_arity(expr); i++)
    if (!is_uniform(expr->args[i]))
      return false;
  return true;
}

bool eval_lanes(Evaluation *evaluation, const Expr *expr, Lanes *out) {
  bool uniform = !evaluation->sources && is_uniform(expr);
  Value value = UNDEFINED;
  out->undefined &= ~evaluation->members;
  FOR_LANES (lane, evaluation->members) {
    if (!uniform || lane == lowest_lane(evaluation->members))
      value = evaluate(evaluation, expr, lane);
    out->bits[lane] = value.undefined ? 0 : value.bits;
    out->undefined |= (uint32_t)value.undefined << lane;
  }
  return !evaluation->fault.text;
}

bool eval_program(Evaluation *evaluation, const Program *program) {
  FOR_EACH (statement, program->statements)
    if (!eval_lanes(evaluation, statement->value,
                    &evaluation->slots[statement->targets.items[0]]))
      return false;
  return true;
}

uint32_t lanes_true(const Lanes *value, uint32_t among) {
  uint32_t lanes = 0;
  FOR_LANES (lane, among & ~value->undefined)
    lanes |= value->bits[lane] ? lane_bit(lane) : 0;
  return lanes;
}

uint32_t lanes_like(const Lanes *value, unsigned lane, uint32_t among) {
  FOR_LANES (other, among)
    if (value->bits[other] != value->bits[lane])
      among &= ~lane_bit(other);
  return among;
}

void lanes_copy(Lanes *to, const Lanes *from, uint32_t lanes) {
  FOR_LANES (lane, lanes)
    to->bits[lane] = from->bits[lane];
  to->undefined = (to->undefined & ~lanes) | (from->undefined & lanes);
}

const char *lanes_text(Arena *arena, uint32_t lanes) {
  Text list = {.arena = arena};
  FOR_LANES (first, lanes & ~(lanes << 1)) {
    unsigned last = first;
    while (last + 1 < WARP_LANES && (lanes & lane_bit(last + 1)))
      last++;
    text_item(&list, ", ", "%u", first);
    if (last > first)
      text_format(&list, "-%u", last);
  }
  return lanes ? arena_format(arena, "lane%s %s",
                              lanes & (lanes - 1) ? "s" : "", list.bytes)
               : "no lane";
}
