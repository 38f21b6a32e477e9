#include "assembly.h"

// C has no constraint for a predicate, and libNVVM has none for one that goes
// in. There the assembly takes a word, and copies it.
static bool is_copied(const Field *field, Dialect dialect) {
  return field->type == TYPE_PRED && !field->immediate &&
         (dialect == DIALECT_C ||
          (dialect == DIALECT_NVVM && !field->is_output));
}

// A pointer in C is a generic address.
static bool is_converted(const Field *field, Dialect dialect) {
  return dialect == DIALECT_C && field->type == TYPE_POINTER &&
         field->space != SPACE_GENERIC;
}

Type assembly_type(const Field *field, Dialect dialect) {
  // LLVM would print a true i1 as -1.
  return is_copied(field, dialect) ||
                 (field->type == TYPE_PRED && field->immediate)
             ? TYPE_U32
             : field->type;
}

static const char *constraint_of(Arena *arena, const Field *field,
                                 Dialect dialect) {
  if (field->immediate)
    return "n";
  bool may_be_literal = dialect != DIALECT_C && !field->is_output &&
                        !field->register_only && type_is_integer(field->type);
  char letter[] = {type_table[assembly_type(field, dialect)].constraint, '\0'};
  return arena_format(arena, "%s%s%s", field->is_output ? "=" : "", letter,
                      may_be_literal ? "n" : "");
}

static void add_operand(Arena *arena, Assembly *assembly, const Field *field) {
  Dialect dialect = assembly->dialect;
  assembly->numbers[signature_slot(&assembly->entry->signature, field)] =
      assembly->operands.count;
  PUSH(arena, assembly->operands,
       (AssemblyOperand){field, constraint_of(arena, field, dialect)});
  assembly->clobbers_memory |= field->type == TYPE_POINTER;
  assembly->has_temporaries |=
      is_copied(field, dialect) || is_converted(field, dialect);
}

Assembly assembly_of(Arena *arena, const Entry *entry, Dialect dialect) {
  const Signature *signature = &entry->signature;
  Assembly assembly = {.entry = entry,
                       .dialect = dialect,
                       .numbers = NEW(arena, size_t, signature->field_count),
                       .clobbers_memory = entry->effects == EFFECTS_BARRIER};
  RESERVE(arena, assembly.operands, signature->field_count);
  FOR_RESULTS (result, *signature)
    add_operand(arena, &assembly, result);
  FOR_OPERANDS (operand, *signature)
    add_operand(arena, &assembly, operand);
  return assembly;
}

static size_t number_of(const Assembly *assembly, const Field *field) {
  return assembly->numbers[signature_slot(&assembly->entry->signature, field)];
}

// The register that a field is copied or converted to. A sequence may declare
// registers too, whose names it must not have.
static const char *temporary(Arena *arena, const Assembly *assembly,
                             const Field *field) {
  const char *stem = field->type == TYPE_PRED ? "pred" : "shared",
             *name =
                 arena_format(arena, "%s%zu", stem, number_of(assembly, field));
  FOR_EACH (part, assembly->entry->ptx.parts)
    while (strstr(part->text, name) ||
           (!strchr(name, '_') &&
            strstr(part->text, arena_format(arena, "%s<", stem))))
      name = arena_format(arena, "%s_", name);
  return name;
}

static void spell_operand(Text *text, const void *context, const Field *field) {
  const Assembly *assembly = context;
  if (is_copied(field, assembly->dialect) ||
      is_converted(field, assembly->dialect))
    text_add(text, temporary(text->arena, assembly, field));
  else
    text_format(text, "$%zu", number_of(assembly, field));
}

const char *assembly_text(Arena *arena, const Assembly *assembly) {
  const Entry *entry = assembly->entry;
  const char *statement = entry_statement(
      arena, entry, entry_instruction(arena, entry, spell_operand, assembly));
  if (!assembly->has_temporaries)
    return statement;
  Text before = {.arena = arena}, after = {.arena = arena};
  for (size_t slot = 0; slot < entry->signature.field_count; slot++) {
    const Field *field = &entry->signature.fields[slot];
    size_t number = number_of(assembly, field);
    if (is_converted(field, assembly->dialect)) {
      const char *name = temporary(arena, assembly, field);
      text_format(&before, ".reg .b64 %s; cvta.to.shared.u64 %s, $%zu; ", name,
                  name, number);
    } else if (is_copied(field, assembly->dialect)) {
      const char *name = temporary(arena, assembly, field);
      text_format(&before, ".reg .pred %s; ", name);
      if (field->is_output)
        text_format(&after, "selp.u32 $%zu, 1, 0, %s; ", number, name);
      else
        text_format(&before, "setp.ne.u32 %s, $%zu, 0; ", name, number);
    }
  }
  return arena_format(arena, "{ %s%s %s}", before.bytes, statement,
                      text_string(&after));
}

const char *assembly_constraints(Arena *arena, const Assembly *assembly) {
  Text list = {.arena = arena};
  FOR_EACH (operand, assembly->operands)
    text_item(&list, ",", "%s", operand->constraint);
  if (assembly->clobbers_memory)
    text_item(&list, ",", "~{memory}");
  return text_string(&list);
}

const char *assembly_attributes(Effects effects, Dialect dialect) {
  if (assembly_is_volatile(effects))
    return effects >= EFFECTS_CONVERGENT ? "nounwind convergent" : "nounwind";
  // libNVVM may read the IR of LLVM 7, which has no `willreturn`.
  return dialect == DIALECT_NVVM ? "nounwind readnone"
                                 : "nounwind willreturn readnone";
}

// Some versions of LLVM leave this off intrinsics that need it.
const char *intrinsic_attributes(Effects effects) {
  return effects >= EFFECTS_CONVERGENT ? "convergent" : "";
}
