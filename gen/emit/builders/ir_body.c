// A wrapper's body as calls of LLVM-C, or of the Builder in runtime/python/.
// Each instruction gets a statement of its own, since C leaves the order of
// nested calls open.
#include "ir.h"

#include "c_expr.h"
#include "eval.h"
#include "isel.h"
#include "python.h"

#include <ctype.h>

typedef struct {
  Out *out;
  const Entry *entry;
  CPrinter printer;
  size_t temporaries;
  bool in_python;
  const char *last_call; // What C returns for a body that has no result.
} BodyBuilder;

// What LLVM calls an operation on unsigned, signed and float operands.
static const char *const llvm_names[OP_COUNT][3] = {
    [OP_NEGATE] = {"Neg", "Neg", "FNeg"},
    [OP_COMPLEMENT] = {"Not", "Not"},
    [OP_NOT] = {"Not"},
    [OP_MULTIPLY] = {"Mul", "Mul", "FMul"},
    [OP_DIVIDE] = {"UDiv", "SDiv", "FDiv"},
    [OP_REMAINDER] = {"URem", "SRem"},
    [OP_ADD] = {"Add", "Add", "FAdd"},
    [OP_SUBTRACT] = {"Sub", "Sub", "FSub"},
    [OP_SHIFT_LEFT] = {"Shl", "Shl"},
    [OP_SHIFT_RIGHT] = {"LShr", "AShr"},
    [OP_LESS] = {"IntULT", "IntSLT", "RealOLT"},
    [OP_LESS_EQUAL] = {"IntULE", "IntSLE", "RealOLE"},
    [OP_GREATER] = {"IntUGT", "IntSGT", "RealOGT"},
    [OP_GREATER_EQUAL] = {"IntUGE", "IntSGE", "RealOGE"},
    [OP_EQUAL] = {"IntEQ", "IntEQ", "IntEQ"},
    [OP_NOT_EQUAL] = {"IntNE", "IntNE", "IntNE"},
    [OP_AND] = {"And", "And"},
    [OP_XOR] = {"Xor", "Xor"},
    [OP_OR] = {"Or", "Or"},
    [OP_POPC] = {"ctpop", "ctpop"},
    [OP_CLZ] = {"ctlz", "ctlz"},
    [OP_CTZ] = {"cttz", "cttz"},
    [OP_MIN] = {"umin", "smin", "minnum"},
    [OP_MAX] = {"umax", "smax", "maxnum"},
};

static const char *llvm_name(const Expr *expr) {
  Type type = expr->args[0]->type;
  return llvm_names[expr->op][type_is_float(type) ? 2 : type_is_signed(type)];
}

static const char *build(BodyBuilder *body, const Expr *expr);

static const char *lower_case(BodyBuilder *body, const char *name) {
  char *lowered = arena_format(&body->out->scratch, "%s", name);
  for (char *at = lowered; *at; at++)
    *at = (char)tolower((unsigned char)*at);
  return lowered;
}

static void assign(BodyBuilder *body, const char *name, const char *code) {
  if (body->in_python)
    python_line(body->out, out_string(body->out, "%s = %s", name, code));
  else
    out_code(body->out, "LLVMValueRef %s = %s;", name, code);
}

// Gives `code` a name, unless it builds no instruction.
static const char *settle(BodyBuilder *body, const char *code) {
  if (!strchr(code, '(') || text_starts(code, "builder.constant(") ||
      text_starts(code, "VALUE("))
    return code;
  const char *name = out_string(body->out, "t%zu_", ++body->temporaries);
  assign(body, name, code);
  return name;
}

static const char *value(BodyBuilder *body, const Expr *expr) {
  return settle(body, build(body, expr));
}

static const char *constant_of(BodyBuilder *body, Type type, const char *bits) {
  if (body->in_python)
    return out_string(body->out, "builder.constant(\"%s\", %s)",
                      type_names[type], bits);
  return out_string(body->out, "VALUE(%s, %s)", ir_type_word(body->out, type),
                    bits);
}

static const char *constant(BodyBuilder *body, Type type, uint64_t bits) {
  return constant_of(
      body, type,
      type_value_text(&body->out->scratch, TYPE_U64, type_raw(type, bits)));
}

static const char *instruction(BodyBuilder *body, const char *name,
                               const char *a, const char *b) {
  if (body->in_python)
    return out_string(body->out, "builder.apply(\"%s\", %s%s%s)",
                      lower_case(body, name), a, b ? ", " : "", b ? b : "");
  return out_string(body->out, "LLVMBuild%s(builder->llvm, %s%s%s, \"\")", name,
                    a, b ? ", " : "", b ? b : "");
}

static const char *conversion(BodyBuilder *body, const char *name,
                              const char *a, Type to) {
  if (body->in_python)
    return out_string(body->out, "builder.convert(\"%s\", %s, \"%s\")",
                      lower_case(body, name), a, type_names[to]);
  return instruction(
      body, name, a,
      out_string(body->out, "TYPE(%s)", ir_type_word(body->out, to)));
}

static const char *compare(BodyBuilder *body, const char *predicate,
                           const char *a, const char *b) {
  bool is_real = text_starts(predicate, "Real");
  if (body->in_python)
    return out_string(
        body->out, "builder.compare(\"%s\", %s, %s)",
        lower_case(body, predicate + strlen(is_real ? "Real" : "Int")), a, b);
  return instruction(body, is_real ? "FCmp" : "ICmp",
                     out_string(body->out, "LLVM%s, %s", predicate, a), b);
}

static const char *choose(BodyBuilder *body, const char *condition,
                          const char *a, const char *b) {
  if (body->in_python)
    return out_string(body->out, "builder.select(%s, %s, %s)", condition, a, b);
  return instruction(body, "Select",
                     out_string(body->out, "%s, %s", condition, a), b);
}

static const char *cast(BodyBuilder *body, Type from, Type to, const char *a) {
  bool from_float = type_is_float(from), to_float = type_is_float(to);
  if (from_float == to_float && type_bits(from) == type_bits(to))
    return a;
  if (to == TYPE_PRED)
    return compare(body, from_float ? "RealUNE" : "IntNE", a,
                   constant(body, from, 0));
  if (from_float)
    return conversion(body,
                      to_float             ? "FPCast"
                      : type_is_signed(to) ? "FPToSI"
                                           : "FPToUI",
                      a, to);
  if (to_float)
    return conversion(body, type_is_signed(from) ? "SIToFP" : "UIToFP", a, to);
  return conversion(body,
                    type_bits(to) < type_bits(from) ? "Trunc"
                    : type_is_signed(from)          ? "SExt"
                                                    : "ZExt",
                    a, to);
}

// An operation for which LLVM-C has no builder that will do. `b` may be NULL.
static const char *helper(BodyBuilder *body, const Expr *expr, const char *a,
                          const char *b) {
  Out *out = body->out;
  const char *name = llvm_name(expr);
  if (body->in_python)
    return instruction(body, name, a, b);
  if (expr->op == OP_NEGATE)
    return out_string(out, "warp_ir_negate(builder, %s)", a);
  if (expr->op == OP_MULTIPLY)
    return out_string(out, "warp_ir_multiply(builder, %s, %s)", a, b);
  if (expr->op == OP_DIVIDE || expr->op == OP_REMAINDER)
    return out_string(out, "warp_ir_divide(builder, LLVM%s, %s, %s)", name, a,
                      b);
  if ((expr->op == OP_MIN || expr->op == OP_MAX) && !type_is_float(expr->type))
    return out_string(
        out, "warp_ir_extreme(builder, \"llvm.%s\", LLVM%s, %s, %s)", name,
        llvm_names[expr->op == OP_MIN ? OP_LESS : OP_GREATER]
                  [type_is_signed(expr->type)],
        a, b);
  return out_string(out, "warp_ir_generic(builder, \"llvm.%s\", %s, %s)", name,
                    a, b ? b : "NULL");
}

static const char *build_unary(BodyBuilder *body, const Expr *expr,
                               const char *a) {
  Type from = expr->args[0]->type;
  if (expr->op == OP_CAST)
    return cast(body, from, expr->type, a);
  if (expr->op == OP_BIT_CAST)
    return conversion(body, "BitCast", a, expr->type);
  if (expr->op == OP_ISNAN)
    return compare(body, "RealUNO", a, a);
  if (expr->op == OP_NEGATE && type_is_float(from))
    return helper(body, expr, a, NULL);
  if (op_table[expr->op].form == FORM_PREFIX)
    return instruction(body, llvm_name(expr), a, NULL);
  const char *count =
      helper(body, expr, a,
             expr->op == OP_POPC ? NULL : constant(body, TYPE_PRED, false));
  return type_bits(from) == 32
             ? count
             : cast(body, from, TYPE_U32, settle(body, count));
}

static const char *build_binary(BodyBuilder *body, const Expr *expr,
                                const char *a, const char *b) {
  Op op = expr->op;
  Type type = expr->args[0]->type;
  if (op == OP_LOGICAL_AND)
    return choose(body, a, b, constant(body, TYPE_PRED, false));
  if (op == OP_LOGICAL_OR)
    return choose(body, a, constant(body, TYPE_PRED, true), b);
  if (op == OP_MIN || op == OP_MAX ||
      (op == OP_MULTIPLY && type_is_float(type)) ||
      ((op == OP_DIVIDE || op == OP_REMAINDER) && !type_is_float(type)))
    return helper(body, expr, a, b);
  if ((op == OP_EQUAL || op == OP_NOT_EQUAL) && type_is_float(type)) {
    Type bits = type == TYPE_F32 ? TYPE_U32 : TYPE_U64;
    a = settle(body, conversion(body, "BitCast", a, bits));
    b = settle(body, conversion(body, "BitCast", b, bits));
  }
  if (op_table[op].gives == TYPE_PRED)
    return compare(body, llvm_name(expr), a, b);
  return instruction(body, llvm_name(expr), a, b);
}

static const char *build_bits(BodyBuilder *body, const Expr *expr) {
  const char *zero = constant(body, TYPE_U32, 0), *word = zero;
  for (unsigned i = 0; i < WARP_LANES; i++) {
    body->printer.bound = i;
    const char *earlier = settle(body, word);
    const char *set =
        settle(body, choose(body, value(body, expr->args[0]),
                            constant(body, TYPE_U32, UINT64_C(1) << i), zero));
    word = instruction(body, "Or", earlier, set);
  }
  return word;
}

// Returns code that builds the root, after statements that build its operands.
static const char *build(BodyBuilder *body, const Expr *expr) {
  CPrinter *printer = &body->printer;
  uint64_t bits = 0;
  if (eval_literals(expr, &bits))
    return constant(body, expr->type, bits);
  if (expr->op == OP_BOUND)
    return constant(body, expr->type, printer->bound);
  if (expr->op == OP_VARIABLE) {
    bool immediate = expr->value < printer->operand_count &&
                     body->entry->signature.fields[expr->value].immediate;
    return immediate
               ? constant_of(body, expr->type,
                             out_string(body->out, "%s%s",
                                        body->in_python ? "" : "(uint64_t)",
                                        c_expr(printer, expr)))
               : c_expr(printer, expr);
  }
  if (expr->op == OP_LANE)
    return "lane_";
  if (expr->op == OP_BITS)
    return build_bits(body, expr);
  const char *a = value(body, expr->args[0]);
  if (expr_arity(expr) == 1)
    return build_unary(body, expr, a);
  // LLVM shifts only by a count of the value's own type.
  Expr count = {.op = OP_CAST, .type = expr->type, .args = {expr->args[1]}};
  bool shifts = expr->op == OP_SHIFT_LEFT || expr->op == OP_SHIFT_RIGHT;
  const char *b = value(body, shifts ? &count : expr->args[1]);
  return expr->op == OP_SELECT ? choose(body, a, b, value(body, expr->args[2]))
                               : build_binary(body, expr, a, b);
}

// Returns the name of the call. `names` has NULL for a result that is dropped.
static const char *emit_c_call(BodyBuilder *body, const char *call,
                               const char *const *names, size_t count) {
  Out *out = body->out;
  const char *name = count == 1 && *names
                         ? *names
                         : out_string(out, "call%zu_", ++body->temporaries);
  assign(body, name, call);
  out_code(out, "if (!%s)", name);
  out_code(out, "  return warp_ir_abandon(builder, start_);");
  for (size_t i = 0; count > 1 && i < count; i++)
    if (names[i])
      assign(
          body, names[i],
          instruction(body, "ExtractValue", name, out_string(out, "%zu", i)));
  return name;
}

static void emit_python_call(BodyBuilder *body, const char *call,
                             const char *const *names, size_t count) {
  Text targets = {.arena = &body->out->scratch};
  for (size_t i = 0; i < count; i++)
    text_item(&targets, ", ", "%s", names[i] ? names[i] : "_");
  if (count)
    assign(body, targets.bytes, call);
  else
    python_line(body->out, call);
}

static void emit_call(BodyBuilder *body, const Entry *callee,
                      const char *arguments, const char *const *names,
                      size_t count) {
  const char *call = out_string(body->out, "warp_build_%s(builder%s)",
                                callee->name, arguments);
  if (body->in_python)
    emit_python_call(body, call, names, count);
  else
    body->last_call = emit_c_call(body, call, names, count);
}

static const char *immediate(BodyBuilder *body, const Expr *expr) {
  if (body->in_python)
    return out_string(body->out, "builder.literal(\"%s\", %s)",
                      type_names[expr->type], value(body, expr));
  return out_string(body->out, "(int64_t)(%s)(%s)", lower_c_type(expr->type),
                    c_constant(&body->printer, expr));
}

static void emit_statement(BodyBuilder *body, const Statement *statement) {
  CPrinter *printer = &body->printer;
  Expr *const *targets = statement->targets.items;
  if (!statement->callee) {
    assign(body, printer->names[(*targets)->value],
           build(body, statement->value));
    return;
  }
  Text arguments = {.arena = &body->out->scratch};
  for (size_t i = 0; i < statement->arguments.count; i++) {
    const Expr *argument = statement->arguments.items[i];
    text_format(&arguments, ", %s",
                statement->callee->signature.fields[i].immediate
                    ? immediate(body, argument)
                    : value(body, argument));
  }
  const char *names[MAX_FIELDS] = {0};
  for (size_t i = 0; i < statement->targets.count; i++)
    names[i] = printer->names[targets[i]->value];
  // C tests a lone result for NULL.
  if (statement->targets.count == 1)
    printer->used[(*targets)->value] = true;
  emit_call(body, statement->callee, text_string(&arguments), names,
            statement->targets.count);
}

static void emit_return(BodyBuilder *body) {
  Out *out = body->out;
  const CPrinter *printer = &body->printer;
  const Signature *signature = &body->entry->signature;
  bool several = signature_result_count(signature) > 1;
  Text results = {.arena = &out->scratch};
  FOR_RESULTS (result, *signature)
    text_item(&results, ", ", "%s",
              printer->names[signature_slot(signature, result)]);
  if (body->in_python) {
    if (results.size)
      python_line(out, out_string(out, several ? "return (%s)" : "return %s",
                                  results.bytes));
    return;
  }
  c_ignore_unused(printer, 0, printer->program->variables.count);
  if (several)
    out_code(out, "return warp_ir_pack(builder, %s, (LLVMValueRef[]){%s});",
             isel_id(out, body->entry), results.bytes);
  else
    out_code(out, "return %s;", results.size ? results.bytes : body->last_call);
}

void ir_body(Out *out, const Entry *entry, const Body *source,
             IrLanguage language) {
  const Signature *signature = &entry->signature;
  const Program *program = source->program;
  Unrolled unrolled = lower_unroll(&out->scratch, program);
  BodyBuilder body = {.out = out,
                      .entry = entry,
                      .printer = c_printer(out, entry, unrolled),
                      .in_python = language == IR_IN_PYTHON};
  CPrinter *printer = &body.printer;
  for (size_t slot = 0; slot < program->variables.count; slot++)
    if (body.in_python && printer->names[slot])
      printer->names[slot] =
          python_identifier(out, program->variables.items[slot].name);
  for (size_t slot = 0; slot < signature->field_count; slot++) {
    printer->constant_names[slot] =
        out_string(out, "(%s)%s", lower_c_type(signature->fields[slot].type),
                   printer->names[slot]);
    printer->used[slot] = true;
  }
  if (source->lane_source)
    emit_call(&body, source->lane_source, "", (const char *[]){"lane_"}, 1);
  body.last_call = constant(&body, TYPE_PRED, true);
  FOR_EACH (step, unrolled.steps)
    emit_statement(&body, &step->statement);
  emit_return(&body);
}
