#include "entry_text.h"

#include "operands.h"
#include "ptx_mnemonic.h"

#include <inttypes.h>

typedef struct {
  Text *text;
  Arena *arena;
  const Survey *survey;
  const Shape *shape;
  const Intrinsic *intrinsic;
  Naming naming;
} Writer;

static Slice mnemonic_of(const Probe *probe) {
  return (Slice){probe->text, strcspn(probe->text, " ")};
}

static Effects stronger(Effects a, Effects b) { return a > b ? a : b; }

Effects import_effects(const Probe *probe, const Entry *precedent) {
  const Intrinsic *intrinsic = probe->intrinsic;
  Effects effects = stronger(intrinsic->effects,
                             precedent ? precedent->effects : EFFECTS_PURE);
  if (ptx_mnemonic_is_collective(mnemonic_of(probe)))
    effects = stronger(effects, EFFECTS_CONVERGENT);
  FOR_EACH (parameter, intrinsic->parameters)
    if (parameter->type == TYPE_POINTER)
      effects = stronger(effects, EFFECTS_VOLATILE);
  return effects == EFFECTS_PURE && !intrinsic->results.count ? EFFECTS_BARRIER
                                                              : effects;
}

static const char *number(Arena *arena, uint64_t value) {
  return arena_format(arena, value > UINT16_MAX - 1 ? "0x%" PRIx64 : "%" PRIu64,
                      value);
}

static uint64_t common_divisor(uint64_t a, uint64_t b) {
  return b ? common_divisor(b, a % b) : a;
}

// A range, if every value of it that was tried works; otherwise those that do.
static void add_limits(Text *keys, const Parameter *parameter, Numbers values) {
  Arena *arena = keys->arena;
  uint64_t least = values.items[0], greatest = values.items[values.count - 1],
           step = 0;
  Text list = {.arena = arena};
  FOR_EACH (value, values) {
    step = common_divisor(step, *value - least);
    text_item(&list, ", ", "%s", number(arena, *value));
  }
  step += !step; // One value alone has no distance to another.
  size_t tried = parameter->has_few_values ? (greatest - least) / step + 1 : 0;
  for (size_t i = 0; !parameter->has_few_values && i < SAMPLE_COUNT; i++) {
    uint64_t value = survey_sample(parameter, i);
    tried += least <= value && value <= greatest &&
             (value - least) % step == 0 &&
             (!i || value != survey_sample(parameter, i - 1));
  }
  if (tried != values.count || (step > 1 && values.count == 2))
    text_format(keys, ", values: [%s]", list.bytes);
  else if (least || step > 1 || greatest != type_greatest(parameter->type))
    text_format(
        keys, ", range: [%s, %s]%s", number(arena, least),
        number(arena, greatest),
        step > 1 ? arena_format(arena, ", step: %s", number(arena, step)) : "");
}

// The keys that say where ptxas accepts something, each after `lead`.
static void add_requirement(const Writer *writer, const char *lead,
                            const Gate *gates) {
  Requirement requirement =
      gates_requirement(writer->arena, writer->survey->targets, gates);
  text_format(writer->text, "%srequires: %s", lead, requirement.requires);
  if (requirement.removed)
    text_format(writer->text, "%sremoved: %s", lead, requirement.removed);
}

static void add_choices(const Writer *writer, const Parameter *parameter,
                        const Role *role) {
  Text *text = writer->text;
  Strings names = operands_choice_names(writer->arena, role->texts);
  if (parameter->type != TYPE_U32)
    text_format(text, "\n        type: %s", type_names[parameter->type]);
  text_add(text, "\n        choices:");
  for (size_t i = 0; i < names.count; i++) {
    bool is_limited = !gates_equal(writer->survey->targets,
                                   role->gates.items[i], writer->shape->gates);
    text_format(text, "\n          %s:%s \"%s\"", names.items[i],
                is_limited ? "\n            text:" : "", role->texts.items[i]);
    if (is_limited)
      add_requirement(writer, "\n            ", role->gates.items[i]);
  }
}

// LLVM's integers have no sign. One is signed if the instruction has no other
// type of its width.
static Type type_of(const Writer *writer, const Operand *operand,
                    const Parameter *parameter) {
  Slice mnemonic = mnemonic_of(writer->shape->first);
  unsigned bits = type_bits(parameter->type);
  const char *name = arena_format(writer->arena, "s%u", bits);
  bool is_signed =
      type_is_integer(parameter->type) && !parameter->is_immediate &&
      !operand->model && writer->intrinsic->effects == EFFECTS_PURE &&
      !operand->count && ptx_mnemonic_covers(mnemonic, slice_of(name));
  for (const char *letter = "ub"; *letter; letter++)
    is_signed &= !ptx_mnemonic_covers(
        mnemonic, slice_of(arena_format(writer->arena, "%c%u", *letter, bits)));
  return is_signed ? type_find(name) : parameter->type;
}

static void add_operand(const Writer *writer, const Operand *operand) {
  const Parameter *parameter =
      register_parameter(writer->intrinsic, operand->first);
  const Role *role = operand->first.is_result
                         ? &(Role){0}
                         : &writer->shape->roles[operand->first.index];
  text_format(writer->text, "\n      %s:", operand->name);
  if (role->kind == ROLE_CHOICES) {
    add_choices(writer, parameter, role);
    return;
  }
  Text keys = {.arena = writer->arena};
  if (operand->count)
    text_format(&keys, ", count: %u", operand->count);
  if (operand->model && operand->model->is_mask)
    text_add(&keys, ", role: members");
  Space space =
      parameter->is_overloaded ? writer->shape->first->space : parameter->space;
  if (parameter->type == TYPE_POINTER && space != SPACE_GENERIC)
    text_format(&keys, ", space: %s", space_names[space]);
  if (parameter->type == TYPE_POINTER && parameter->access)
    text_format(&keys, ", access: %s", access_names[parameter->access]);
  if (role->kind == ROLE_NUMBER) {
    text_add(&keys, ", immediate: true");
    add_limits(&keys, parameter,
               parameter->has_few_values ? role->values : parameter->accepted);
  }
  const char *type = type_names[type_of(writer, operand, parameter)];
  if (keys.size)
    text_format(writer->text, " {type: %s%s}", type, keys.bytes);
  else
    text_format(writer->text, " %s", type);
}

// They keep LLVM's order, so the C function takes what the builtin does.
static void add_operands(const Writer *writer, bool are_results) {
  size_t count =
      (are_results ? writer->intrinsic->results : writer->intrinsic->parameters)
          .count;
  const char *key = are_results ? "\n    results:" : "\n    operands:";
  for (size_t i = 0; i < count; i++) {
    const Operand *operand = operands_find(&writer->naming, are_results, i);
    if (!operand)
      continue;
    text_add(writer->text, key);
    key = "";
    add_operand(writer, operand);
  }
}

static const char *arguments_text(const Writer *writer, bool are_results,
                                  bool *has_vector) {
  Parameters parameters =
      are_results ? writer->intrinsic->results : writer->intrinsic->parameters;
  Text list = {.arena = writer->arena};
  for (size_t i = 0; i < parameters.count; i++) {
    const Parameter *parameter = &parameters.items[i];
    const Operand *operand = operands_find(&writer->naming, are_results, i);
    uint64_t value =
        parameter->is_immediate ? writer->shape->first->values[i] : 0;
    *has_vector |= parameter->length != 0;
    if (operand)
      text_item(&list, ", ", parameter->length ? "vector(%s)" : "%s",
                operand->name);
    else if (are_results || writer->shape->roles[i].kind != ROLE_LITERAL)
      continue;
    else if (parameter->type == TYPE_PRED || parameter->type == TYPE_U32)
      text_item(&list, ", ", "%s",
                type_value_text(list.arena, parameter->type, value));
    else
      text_item(&list, ", ", "%s(%s)", type_names[parameter->type],
                number(list.arena, value));
  }
  return text_string(&list);
}

// llc's own gate, as a key of a binding; "" if it is ptxas's.
static const char *native_requirement(const Writer *writer) {
  const Targets *targets = writer->survey->targets;
  const Shape *shape = writer->shape;
  bool is_narrower = false;
  for (size_t i = 0; i < targets->all.count; i++)
    is_narrower |= shape->native[i].is_known &&
                   shape->native[i].first != shape->gates[i].first;
  const char *requires =
      gates_requirement(writer->arena, targets, shape->native).requires;
  return is_narrower
             ? arena_format(writer->arena, "\n      requires: %s", requires)
             : "";
}

static void add_bindings(const Writer *writer) {
  bool has_vector = false, returns_vector = false;
  const char *arguments = arguments_text(writer, false, &has_vector),
             *results = arguments_text(writer, true, &returns_vector),
             *requires = native_requirement(writer),
             *broken = survey_table_row(writer->arena, EXCEPTIONS_FILE,
                                        writer->intrinsic->name),
             *builtin = writer->intrinsic->builtin;
  if (broken)
    requires =
        arena_format(writer->arena, "%s\n      broken: [%s]", requires, broken);
  text_format(
      writer->text, "\n    llvm:\n      call: %s(%s)%s\n      since: %u%s",
      probe_name(writer->arena, writer->shape->first), arguments,
      returns_vector ? arena_format(writer->arena, " -> (%s)", results) : "",
      writer->survey->tools.version, requires);
  if (builtin && !has_vector && !returns_vector)
    text_format(writer->text, "\n    clang:%s %s(%s)%s",
                *requires ? "\n      call:" : "", builtin, arguments, requires);
}

void import_entry_text(Text *text, const Survey *survey, const Shape *shape,
                       const char *name, const Entry *precedent) {
  Arena arena = {0};
  Writer writer = {text,
                   &arena,
                   survey,
                   shape,
                   shape->first->intrinsic,
                   operands_name(&arena, shape, precedent)};
  text_format(text, "\n  - name: %s", name);
  add_requirement(&writer, "\n    ", shape->gates);
  text_format(text, "\n    effects: %s",
              effects_names[import_effects(shape->first, precedent)]);
  if (ptx_mnemonic_covers(mnemonic_of(shape->first), slice_of("aligned")))
    text_add(text, "\n    aligned: true");
  if (precedent && precedent->threads > WARP_LANES)
    text_format(text, "\n    threads: %u", precedent->threads);
  add_operands(&writer, false);
  add_operands(&writer, true);
  text_format(text, "\n    ptx: %s", writer.naming.template);
  add_bindings(&writer);
  text_add(text, "\n");
  arena_free(&arena);
}
