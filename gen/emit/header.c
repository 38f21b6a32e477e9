// include/warp_intrin.h: a function for each entry, or a macro if it has an
// immediate.
#include "header.h"

#include "c_expr.h"

// One definition of an entry.
typedef struct {
  Out *out;
  const Entry *entry;
  bool is_macro;
  CPrinter printer;
} Definition;

const char *header_result_type(Out *out, const Entry *entry) {
  const Signature *signature = &entry->signature;
  size_t count = signature_result_count(signature);
  return count > 1 ? out_string(out, "struct warp_%s_result", entry->name)
         : count
             ? lower_c_type(signature->fields[signature->operand_count].type)
             : "void";
}

static const char *parameters(Out *out, const Entry *entry, bool named) {
  Text list = {.arena = &out->scratch};
  FOR_OPERANDS (operand, entry->signature)
    text_item(
        &list, ", ", "%s",
        lower_c_declaration(list.arena, entry, operand,
                            named ? out_identifier(out, operand->name) : ""));
  return list.size ? list.bytes : "void";
}

const char *header_prototype(Out *out, const Entry *entry) {
  return out_string(out, "%s warp_%s(%s)", header_result_type(out, entry),
                    entry->name, parameters(out, entry, true));
}

// A macro's variables must differ from every name in its arguments.
static const char *variable(const Definition *definition, const char *name) {
  return out_string(definition->out, "%s_%s%s", name,
                    definition->is_macro ? definition->entry->name : "",
                    definition->is_macro ? "_" : "");
}

static void require_legal(Out *out, const Entry *entry, const Field *operand,
                          const char *argument) {
  // `| 0` refuses a float. An operand without limits may have either sign.
  Type wide = operand->type == TYPE_U64 ? TYPE_U64 : TYPE_S64;
  const char *value =
      out_string(out, "(%s)((%s) | 0)", lower_c_type(wide), argument);
  unsigned bits = type_bits(operand->type);
  uint64_t least = operand->limited || bits == 1 || bits == 64
                       ? operand->least
                       : 0 - (UINT64_C(1) << (bits - 1));
  uint64_t greatest = operand->limited || bits == 64
                          ? operand->greatest
                          : type_raw(operand->type, UINT64_MAX);
  Text test = {.arena = &out->scratch};
  FOR_EACH (legal, operand->values)
    text_item(&test, " || ", "%s == %s", value,
              lower_c_literal(test.arena, wide, *legal));
  if (!test.size && (wide == TYPE_S64 || least))
    text_format(&test, "%s >= %s && ", value,
                lower_c_literal(test.arena, wide, least));
  if (!operand->values.count)
    text_format(&test, "%s <= %s", value,
                lower_c_literal(test.arena, wide, greatest));
  out_code(out, "WARP_DETAIL_REQUIRE(%s, \"warp_%s: '%s' must be %s\");",
           test.bytes, entry->name, operand->name,
           operand->limited ? field_rule_text(test.arena, operand)
                            : out_string(out, "a constant that fits %s",
                                         type_names[operand->type]));
}

static void begin_macro(Definition *definition) {
  Out *out = definition->out;
  const Entry *entry = definition->entry;
  CPrinter *printer = &definition->printer;
  Text arguments = {.arena = &out->scratch};
  FOR_OPERANDS (operand, entry->signature)
    text_item(&arguments, ", ", "%s_", out_identifier(out, operand->name));
  out->in_macro = true;
  out_code(out, "#define warp_%s(%s)", entry->name, arguments.bytes);
  out->indent = 2;
  out_code(out, "WARP_DETAIL_BEGIN");
  for (size_t slot = 0; slot < printer->program->variables.count; slot++) {
    if (!printer->names[slot])
      continue;
    const char *argument = out_string(out, "%s_", printer->names[slot]);
    const Variable *own = &printer->program->variables.items[slot];
    printer->names[slot] = variable(definition, own->name);
    if (slot >= entry->signature.operand_count)
      continue;
    if (entry->signature.fields[slot].immediate) {
      require_legal(out, entry, &entry->signature.fields[slot], argument);
      printer->names[slot] = printer->constant_names[slot] =
          out_string(out, "(%s)(%s)", lower_c_type(own->type), argument);
      printer->used[slot] = true;
    } else {
      out_code(out, "WARP_DETAIL_UNUSED %s = (%s);",
               lower_c_declaration(&out->scratch, entry,
                                   &entry->signature.fields[slot],
                                   printer->names[slot]),
               argument);
    }
  }
}

static Definition begin(Out *out, const Entry *entry, const Program *program) {
  Definition definition = {out, entry,
                           signature_has_immediate(&entry->signature),
                           c_printer(out, entry, program)};
  definition.printer.spells_constants = definition.is_macro;
  if (definition.is_macro) {
    begin_macro(&definition);
  } else {
    out_line(out, "WARP_DETAIL_FUNCTION %s", header_result_type(out, entry));
    out_code(out, "warp_%s(%s) {", entry->name, parameters(out, entry, true));
  }
  out->indent = 2;
  return definition;
}

static void yield(Definition *definition) {
  Out *out = definition->out;
  const Signature *signature = &definition->entry->signature;
  Text results = {.arena = &out->scratch};
  FOR_RESULTS (result, *signature)
    text_item(&results, ", ", "%s",
              definition->printer.names[signature_slot(signature, result)]);
  const char *value = results.bytes;
  if (signature_result_count(signature) > 1) {
    value = variable(definition, "all");
    out_code(out, "%s %s = {%s};", header_result_type(out, definition->entry),
             value, results.bytes);
  }
  out->in_macro = false;
  if (definition->is_macro)
    out_code(out, "WARP_DETAIL_END(%s)", value ? value : "(void)0");
  else if (value)
    out_code(out, "return %s;", value);
}

static void end(const Definition *definition) {
  definition->out->indent = 0;
  if (!definition->is_macro)
    out_line(definition->out, "}");
}

void header_bound_call(Out *out, const Entry *entry, const Binding *binding,
                       const char *const *names) {
  const Signature *signature = &entry->signature;
  Text arguments = {.arena = &out->scratch};
  FOR_EACH (argument, binding->arguments) {
    const char *name = argument->field
                           ? names[signature_slot(signature, argument->field)]
                           : lower_c_literal(&out->scratch, argument->type,
                                             argument->constant);
    bool by_address = argument->field && argument->field->is_output;
    // C's APIs give a truth value through an int.
    if (by_address)
      out_code(out, "%s %s;",
               argument->type == TYPE_PRED ? "int"
                                           : lower_c_type(argument->type),
               name);
    text_item(&arguments, ", ", "%s%s", by_address ? "&" : "", name);
  }
  const Field *returned =
      binding->returned.count ? binding->returned.items[0].field : NULL;
  const char *type = returned ? lower_c_type(returned->type) : "";
  out_code(out, "%s%s(%s);",
           returned
               ? out_string(out, "%s %s = (%s)", type,
                            names[signature_slot(signature, returned)], type)
               : "",
           binding->name, text_string(&arguments));
}

// A predicate result that is held in an integer must be narrowed for a struct.
static void narrow(Definition *definition, const Field *field) {
  const char **name =
      &definition->printer
           .names[signature_slot(&definition->entry->signature, field)];
  if (field->type == TYPE_PRED && field->is_output)
    *name = out_string(definition->out, "%s != 0", *name);
}

static void emit_builtin(Definition *definition, const Binding *binding) {
  header_bound_call(definition->out, definition->entry, binding,
                    definition->printer.names);
  FOR_EACH (argument, binding->arguments)
    if (argument->field)
      narrow(definition, argument->field);
}

// C has no constraint for a predicate, so one is copied from or to a word.
static bool needs_copy(const Field *field) {
  return field->type == TYPE_PRED && !field->immediate;
}

// A pointer in C is a generic address.
static bool needs_conversion(const Field *field) {
  return field->type == TYPE_POINTER && field->space == SPACE_SHARED;
}

static void spell_operand(Text *text, const Entry *entry, const Field *field) {
  text_format(text,
              needs_copy(field)         ? "pred%zu"
              : needs_conversion(field) ? "shared%zu"
                                        : "$%zu",
              entry_asm_index(entry, field));
}

// Escapes the instruction's own '%', and gives operands theirs. nvcc takes a
// brace as it is, and so does clang for NVPTX.
static const char *asm_text(Arena *arena, const char *ptx) {
  Text text = {.arena = arena};
  for (; *ptx; ptx++)
    text_append(&text, *ptx == '%' || *ptx == '$' ? "%%" : ptx,
                *ptx == '%' ? 2 : 1);
  return text_string(&text);
}

static void emit_inline(Definition *definition) {
  Out *out = definition->out;
  Arena *arena = &out->scratch;
  const Entry *entry = definition->entry;
  Text outputs = {.arena = arena}, inputs = {.arena = arena},
       before = {.arena = arena}, after = {.arena = arena};
  for (size_t slot = 0; slot < entry->signature.field_count; slot++) {
    const Field *field = &entry->signature.fields[slot];
    const char *name = definition->printer.names[slot];
    size_t index = entry_asm_index(entry, field);
    bool is_pred = field->type == TYPE_PRED;
    char letter =
        (char)(field->immediate
                   ? 'n'
                   : lower_constraint(is_pred ? TYPE_U32 : field->type));
    if (needs_copy(field))
      text_format(&before, ".reg .pred pred%zu; ", index);
    if (needs_conversion(field))
      text_format(&before,
                  ".reg .b64 shared%zu; cvta.to.shared.u64 shared%zu, %%%zu; ",
                  index, index, index);
    if (slot < entry->signature.operand_count) {
      text_item(&inputs, ", ", "\"%c\"(%s%s)", letter,
                is_pred ? "(unsigned)" : "", name);
      if (needs_copy(field))
        text_format(&before, "setp.ne.u32 pred%zu, %%%zu, 0; ", index, index);
      continue;
    }
    out_code(out, "%s %s;", lower_c_type(is_pred ? TYPE_U32 : field->type),
             name);
    text_item(&outputs, ", ", "\"=%c\"(%s)", letter, name);
    if (is_pred)
      text_format(&after, "selp.u32 %%%zu, 1, 0, pred%zu; ", index, index);
    narrow(definition, field);
  }
  const char *ptx = asm_text(
      arena, entry_statement(arena, entry,
                             entry_instruction(arena, entry, spell_operand)));
  const char *text = before.size
                         ? arena_format(arena, "\"{ %s\" \"%s \" \"%s}\"",
                                        before.bytes, ptx, text_string(&after))
                         : arena_format(arena, "\"%s\"", ptx);
  bool barrier =
      entry->effects == EFFECTS_BARRIER || entry->signature.memory_words;
  out_code(out, "WARP_DETAIL_%sASM(%s :%s%s%s%s%s%s);",
           entry->effects == EFFECTS_PURE ? "" : "VOLATILE_", text,
           outputs.size ? " " : "", text_string(&outputs),
           inputs.size || barrier ? " :" : "", inputs.size ? " " : "",
           text_string(&inputs), barrier ? " : \"memory\"" : "");
}

static void emit_call(Definition *definition, const Statement *call,
                      size_t number) {
  Out *out = definition->out;
  CPrinter *printer = &definition->printer;
  const Signature *callee = &call->callee->signature;
  Text arguments = {.arena = &out->scratch};
  for (size_t i = 0; i < call->arguments.count; i++)
    text_item(&arguments, ", ", "%s",
              (callee->fields[i].immediate ? c_constant : c_expr)(
                  printer, call->arguments.items[i]));
  const char *code = out_string(out, "warp_%s(%s)", call->callee->name,
                                text_string(&arguments));
  size_t kept = 0;
  FOR_EACH (target, call->targets)
    kept += printer->names[*target] != NULL;
  if (!kept) {
    out_code(out, "%s%s;", signature_result_count(callee) ? "(void)" : "",
             code);
    return;
  }
  bool several = call->targets.count > 1;
  const char *results =
      several ? variable(definition, out_string(out, "call%zu", number))
              : printer->names[call->targets.items[0]];
  out_code(out, "%s %s = %s;", header_result_type(out, call->callee), results,
           code);
  for (size_t i = 0; several && i < call->targets.count; i++) {
    const Field *result = &callee->fields[callee->operand_count + i];
    if (printer->names[call->targets.items[i]])
      out_code(out, "%s %s = %s.%s;", lower_c_type(result->type),
               printer->names[call->targets.items[i]], results,
               out_identifier(out, result->name));
  }
}

static void emit_body(Definition *definition, const Body *body) {
  Out *out = definition->out;
  CPrinter *printer = &definition->printer;
  const Program *program = body->program;
  if (body->lane_source)
    printer->lane = out_string(out, "warp_%s()", body->lane_source->name);
  size_t calls = 0;
  FOR_EACH (statement, program->statements) {
    size_t slot = statement->callee ? 0 : statement->targets.items[0];
    if (statement->callee)
      emit_call(definition, statement, ++calls);
    else if (!c_is_spelled_out(printer, slot))
      out_code(out, "%s %s = %s;",
               lower_c_type(program->variables.items[slot].type),
               printer->names[slot], c_expr(printer, statement->value));
  }
  FOR_RESULTS (result, definition->entry->signature)
    printer->used[signature_slot(&definition->entry->signature, result)] = true;
  c_ignore_unused(printer);
}

static const char *availability_condition(Out *out, Availability availability) {
  Text any = {.arena = &out->scratch};
  FOR_EACH (window, availability) {
    Text all = {.arena = any.arena};
    text_add(&all, out_string(out, "WARP_DETAIL_SM %s %u",
                              window->sm_first == window->sm_last ? "==" : ">=",
                              window->sm_first));
    if (window->sm_last != NO_LIMIT && window->sm_last != window->sm_first)
      text_add(&all,
               out_string(out, " && WARP_DETAIL_SM <= %u", window->sm_last));
    if (window->suffix)
      text_add(&all,
               out_string(out, " && WARP_DETAIL_%s",
                          window->suffix == SUFFIX_FAMILY ? "FAMILY"
                                                          : "ARCHITECTURE"));
    text_add(&all, out_string(out, " && WARP_PTX >= %u", window->ptx_first));
    if (window->ptx_last != NO_LIMIT)
      text_add(&all, out_string(out, " && WARP_PTX <= %u", window->ptx_last));
    text_item(&any, " || ", "(%s)", all.bytes);
  }
  return availability.count == 1 ? any.bytes
                                 : out_string(out, "(%s)", text_string(&any));
}

static const char *builtin_condition(Out *out, const Binding *binding) {
  Text condition = {.arena = &out->scratch};
  text_add(&condition,
           out_string(out, "WARP_DETAIL_BUILTIN(%s)", binding->name));
  FOR_EACH (version, binding->broken)
    text_format(&condition, " && __clang_major__ != %u", *version);
  if (binding->availability.count)
    text_format(&condition, " && %s",
                availability_condition(out, binding->availability));
  return condition.bytes;
}

static const char *body_condition(Out *out, const Body *body) {
  Text condition = {.arena = &out->scratch};
  FOR_EACH (callee, body->callees)
    text_item(&condition, " && ", "%s",
              out_string(out, "WARP_HAS_%s", out_upper(out, (*callee)->name)));
  return condition.size ? condition.bytes : "1";
}

// Defines the entry once for each body, or for its builtin and its inline PTX.
static void emit_definitions(Out *out, const Entry *entry) {
  const Binding *builtin = lower_binding(entry, BINDING_CLANG);
  size_t count = entry->is_wrapper ? entry->bodies.count : builtin ? 2 : 1;
  for (size_t i = 0; i < count; i++) {
    const Body *body = entry->is_wrapper ? &entry->bodies.items[i] : NULL;
    if (i + 1 < count)
      out_code(out, "#%s %s", i ? "elif" : "if",
               body ? body_condition(out, body)
                    : builtin_condition(out, builtin));
    else if (i)
      out_line(out, "#else");
    Definition definition =
        begin(out, entry, body ? body->program : entry->semantics);
    if (body)
      emit_body(&definition, body);
    else if (i + 1 < count)
      emit_builtin(&definition, builtin);
    else
      emit_inline(&definition);
    yield(&definition);
    end(&definition);
  }
  if (count > 1)
    out_line(out, "#endif");
}

static void emit_entry(Out *out, const Entry *entry) {
  const char *upper = out_upper(out, entry->name);
  out_entry_comment(out, entry);
  if (signature_result_count(&entry->signature) > 1) {
    out_line(out, "%s {", header_result_type(out, entry));
    FOR_RESULTS (result, entry->signature)
      out_line(out, "  %s %s;", lower_c_type(result->type),
               out_identifier(out, result->name));
    out_line(out, "};");
  }
  const char *head = out_string(out, "#define WARP_HAS_%s", upper),
             *condition = availability_condition(out, entry->availability);
  out->in_macro = strlen(head) + strlen(condition) >= LINE_WIDTH;
  out_line(out, "%s %s", head, out->in_macro ? "\\" : condition);
  if (out->in_macro) {
    out->indent = 2;
    out_code(out, "%s", condition);
    out_end_macro(out);
  }
  out_code(out, "#if WARP_HAS_%s || WARP_DETAIL_HOST", upper);
  emit_definitions(out, entry);
  out_line(out, "#else");
  out_code(out, "WARP_DETAIL_UNAVAILABLE(%s, warp_%s, (%s), \"%s\")",
           header_result_type(out, entry), entry->name,
           parameters(out, entry, false),
           availability_text(&out->scratch, entry->availability));
  out_line(out, "#endif");
}

static void emit_target_macros(Out *out) {
  const Targets *targets = &out->emission->spec->targets;
  out_line(out, "#ifndef WARP_PTX");
  out_line(out, "#define WARP_PTX %u",
           out->emission->ptx ? out->emission->ptx
                              : targets_newest_ptx(targets));
  out_line(out, "#endif\n");
  Text specific = {.arena = &out->scratch};
  FOR_EACH (target, targets->all)
    if (target->suffix == SUFFIX_ARCHITECTURE)
      text_item(&specific, " || ", "defined(__CUDA_ARCH_FEAT_SM%u_ALL)",
                target->sm);
  out_code(out, "#if defined(__CUDA_ARCH_SPECIFIC__) || %s",
           text_string(&specific));
  out_line(out,
           "#define WARP_DETAIL_ARCHITECTURE 1\n#define WARP_DETAIL_FAMILY 1");
  out_line(out, "#elif defined(__CUDA_ARCH_FAMILY_SPECIFIC__)");
  out_line(out,
           "#define WARP_DETAIL_ARCHITECTURE 0\n#define WARP_DETAIL_FAMILY 1");
  out_line(out, "#else");
  out_line(out,
           "#define WARP_DETAIL_ARCHITECTURE 0\n#define WARP_DETAIL_FAMILY 0");
  out_line(out, "#endif");
}

static bool needs_arithmetic(const Spec *spec) {
  FOR_EACH (entry, spec->entries)
    FOR_EACH (body, (*entry)->bodies)
      if (program_find(body->program, c_needs_arithmetic))
        return true;
  return false;
}

void emit_header(Emission *emission) {
  Out out;
  out_open(&out, emission);
  out_banner(&out, "//");
  out_runtime(&out, "header/warp_intrin.h");
  emit_target_macros(&out);
  if (needs_arithmetic(emission->spec)) {
    out_blank(&out);
    out_runtime(&out, "header/arithmetic.h");
  }
  const Family *family = NULL;
  FOR_EACH (entry, emission->spec->entries) {
    out_family(&out, *entry, &family);
    emit_entry(&out, *entry);
    if ((*entry)->generic.name)
      header_generic(&out, *entry);
  }
  out_close(&out, "include/warp_intrin.h");
  header_cuda_names(emission);
}
