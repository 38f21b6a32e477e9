// A wrapper's body as calls of LLVM-C. Each instruction gets a statement of its
// own, since C leaves the order of nested calls open.
#include "ir.h"

#include "c_expr.h"
#include "isel.h"

typedef struct {
  Out *out;
  const Entry *entry;
  CPrinter printer;
  size_t temporaries;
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

// Gives `code` a name, unless it builds no instruction.
static const char *settle(BodyBuilder *body, const char *code) {
  if (!strchr(code, '(') ||
      text_starts(code, out_string(body->out, "warp_ir_constant(")))
    return code;
  const char *name = out_string(body->out, "t%zu_", ++body->temporaries);
  out_code(body->out, "LLVMValueRef %s = %s;", name, code);
  return name;
}

static const char *value(BodyBuilder *body, const Expr *expr) {
  return settle(body, build(body, expr));
}

static const char *constant_of(BodyBuilder *body, Type type, const char *bits) {
  return out_string(body->out, "warp_ir_constant(builder, %s, %s)",
                    isel_type(body->out, type), bits);
}

static const char *constant(BodyBuilder *body, Type type, uint64_t bits) {
  return constant_of(
      body, type,
      type_value_text(&body->out->scratch, TYPE_U64, type_raw(type, bits)));
}

static const char *instruction(BodyBuilder *body, const char *name,
                               const char *a, const char *b) {
  return out_string(body->out, "LLVMBuild%s(builder->llvm, %s%s%s, \"\")", name,
                    a, b ? ", " : "", b ? b : "");
}

static const char *conversion(BodyBuilder *body, const char *name,
                              const char *a, Type to) {
  return instruction(body, name, a,
                     out_string(body->out, "warp_ir_type(builder, %s)",
                                isel_type(body->out, to)));
}

static const char *compare(BodyBuilder *body, const char *predicate,
                           const char *a, const char *b) {
  return instruction(body, text_starts(predicate, "Real") ? "FCmp" : "ICmp",
                     out_string(body->out, "LLVM%s, %s", predicate, a), b);
}

static const char *choose(BodyBuilder *body, const char *condition,
                          const char *a, const char *b) {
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

static const char *generic(BodyBuilder *body, const Expr *expr, const char *a,
                           const char *b) {
  return out_string(body->out, "warp_ir_generic(builder, \"llvm.%s\", %s, %s)",
                    llvm_name(expr), a, b);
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
  if (op_table[expr->op].form == FORM_PREFIX)
    return instruction(body, llvm_name(expr), a, NULL);
  const char *count =
      generic(body, expr, a,
              expr->op == OP_POPC ? "NULL" : constant(body, TYPE_PRED, false));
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
  if (op == OP_MIN || op == OP_MAX)
    return generic(body, expr, a, b);
  if ((op == OP_DIVIDE || op == OP_REMAINDER) && !type_is_float(type))
    return out_string(body->out, "warp_ir_divide(builder, LLVM%s, %s, %s)",
                      llvm_name(expr), a, b);
  if ((op == OP_EQUAL || op == OP_NOT_EQUAL) && type_is_float(type)) {
    Type bits = type == TYPE_F32 ? TYPE_U32 : TYPE_U64;
    a = settle(body, conversion(body, "BitCast", a, bits));
    b = settle(body, conversion(body, "BitCast", b, bits));
  }
  if (op_table[op].gives == TYPE_PRED)
    return compare(body, llvm_name(expr), a, b);
  return instruction(body, llvm_name(expr), a,
                     settle(body, cast(body, expr->args[1]->type, type, b)));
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

// Returns C that builds the root, after statements that build its operands.
static const char *build(BodyBuilder *body, const Expr *expr) {
  CPrinter *printer = &body->printer;
  if (expr->op == OP_LITERAL || expr->op == OP_BOUND)
    return constant(body, expr->type,
                    expr->op == OP_BOUND ? printer->bound : expr->value);
  if (expr->op == OP_VARIABLE) {
    bool immediate = expr->value < printer->operand_count &&
                     body->entry->signature.fields[expr->value].immediate;
    return immediate ? constant_of(body, expr->type,
                                   out_string(body->out, "(uint64_t)%s",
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
  const char *b = value(body, expr->args[1]);
  return expr->op == OP_SELECT ? choose(body, a, b, value(body, expr->args[2]))
                               : build_binary(body, expr, a, b);
}

static void emit_checked_call(Out *out, const char *name, const Entry *callee,
                              const char *arguments) {
  out_code(out, "LLVMValueRef %s = warp_build_%s(builder%s);", name,
           callee->name, arguments);
  out_code(out, "if (!%s)", name);
  out_code(out, "  return NULL;");
}

// Returns the name of the call.
static const char *emit_call(BodyBuilder *body, const Statement *call) {
  Out *out = body->out;
  CPrinter *printer = &body->printer;
  Text arguments = {.arena = &out->scratch};
  for (size_t i = 0; i < call->arguments.count; i++) {
    const Expr *argument = call->arguments.items[i];
    if (call->callee->signature.fields[i].immediate)
      text_format(&arguments, ", (int64_t)(%s)(%s)",
                  lower_c_type(argument->type), c_constant(printer, argument));
    else
      text_format(&arguments, ", %s", value(body, argument));
  }
  const char *name =
      call->targets.count == 1 ? printer->names[call->targets.items[0]] : NULL;
  if (name)
    printer->used[call->targets.items[0]] = true;
  else
    name = out_string(out, "call%zu_", ++body->temporaries);
  emit_checked_call(out, name, call->callee, text_string(&arguments));
  for (size_t i = 0; call->targets.count > 1 && i < call->targets.count; i++)
    if (printer->names[call->targets.items[i]])
      out_code(
          out, "LLVMValueRef %s = %s;", printer->names[call->targets.items[i]],
          instruction(body, "ExtractValue", name, out_string(out, "%zu", i)));
  return name;
}

void ir_body(Out *out, const Entry *entry, const Body *source) {
  const Signature *signature = &entry->signature;
  BodyBuilder body = {out, entry, c_printer(out, entry, source->program), 0};
  CPrinter *printer = &body.printer;
  for (size_t slot = 0; slot < signature->field_count; slot++) {
    printer->constant_names[slot] =
        out_string(out, "(%s)%s", lower_c_type(signature->fields[slot].type),
                   printer->names[slot]);
    printer->used[slot] = true;
  }
  if (source->lane_source)
    emit_checked_call(out, "lane_", source->lane_source, "");
  const char *last_call = constant(&body, TYPE_PRED, true);
  FOR_EACH (statement, source->program->statements) {
    if (statement->callee)
      last_call = emit_call(&body, statement);
    else
      out_code(out, "LLVMValueRef %s = %s;",
               printer->names[statement->targets.items[0]],
               build(&body, statement->value));
  }
  c_ignore_unused(printer);

  Text results = {.arena = &out->scratch};
  FOR_RESULTS (result, *signature)
    text_item(&results, ", ", "%s",
              printer->names[signature_slot(signature, result)]);
  if (signature_result_count(signature) > 1)
    out_code(out, "return warp_ir_pack(builder, %s, (LLVMValueRef[]){%s});",
             isel_id(out, entry), results.bytes);
  else
    out_code(out, "return %s;", results.size ? results.bytes : last_call);
}
