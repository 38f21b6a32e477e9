#include "warp_isel.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

const struct warp_isel_type_info warp_isel_types[] = {
    [WARP_ISEL_PRED] = {"pred", 1, false, false, 'b'},
    [WARP_ISEL_U8] = {"u8", 8, false, false, 'h'},
    [WARP_ISEL_S8] = {"s8", 8, true, false, 'h'},
    [WARP_ISEL_U16] = {"u16", 16, false, false, 'h'},
    [WARP_ISEL_S16] = {"s16", 16, true, false, 'h'},
    [WARP_ISEL_U32] = {"u32", 32, false, false, 'r'},
    [WARP_ISEL_S32] = {"s32", 32, true, false, 'r'},
    [WARP_ISEL_U64] = {"u64", 64, false, false, 'l'},
    [WARP_ISEL_S64] = {"s64", 64, true, false, 'l'},
    [WARP_ISEL_F32] = {"f32", 32, false, true, 'f'},
    [WARP_ISEL_F64] = {"f64", 64, false, true, 'd'},
    [WARP_ISEL_POINTER] = {"pointer", 64, false, false, 'l'},
};

unsigned warp_isel_find(const char *name) {
  unsigned id = 0;
  while (id < warp_isel_entry_count &&
         strcmp(warp_isel_entries[id].name, name) != 0)
    id++;
  return id;
}

// sm_100a has the features of sm_100f, which has those of sm_100.
static int suffix_rank(char suffix) {
  return suffix == 'a' ? 2 : suffix == 'f';
}

bool warp_isel_within(const struct warp_isel_window *windows, unsigned count,
                      struct warp_isel_target target) {
  for (unsigned i = 0; i < count; i++) {
    const struct warp_isel_window *window = &windows[i];
    if (window->sm_first <= target.sm && target.sm <= window->sm_last &&
        suffix_rank(window->suffix) <= suffix_rank(target.suffix) &&
        window->ptx_first <= target.ptx && target.ptx <= window->ptx_last)
      return true;
  }
  return false;
}

bool warp_isel_has(unsigned id, struct warp_isel_target target) {
  return id < warp_isel_entry_count &&
         warp_isel_within(warp_isel_entries[id].windows,
                          warp_isel_entries[id].windows_count, target);
}

// Without limits, a literal may be written with or without a sign.
static bool fits(enum warp_isel_type type, int64_t value) {
  unsigned bits = warp_isel_types[type].bits;
  if (bits == 64 || warp_isel_types[type].is_float)
    return true;
  int64_t end = INT64_C(1) << bits;
  return value < end && value >= (bits == 1 ? 0 : -end / 2);
}

static bool is_legal(const struct warp_isel_field *field, int64_t value) {
  if (!field->limit)
    return fits(field->type, value);
  for (unsigned i = 0; i < field->values_count; i++)
    if (field->values[i] == value)
      return true;
  return !field->values &&
         (uint64_t)value - (uint64_t)field->least <=
             (uint64_t)field->greatest - (uint64_t)field->least;
}

static bool check_operand(const struct warp_isel_entry *entry,
                          const struct warp_isel_field *field,
                          struct warp_isel_operand operand, char *reason) {
  if (field->immediate && !operand.is_literal)
    snprintf(reason, WARP_ISEL_MAX_REASON, "%s: '%s' must be a literal",
             entry->name, field->name);
  else if (operand.is_literal && !is_legal(field, operand.value))
    snprintf(reason, WARP_ISEL_MAX_REASON,
             "%s: '%s' is %" PRId64 ", and must be %s", entry->name,
             field->name, operand.value,
             field->limit ? field->limit : warp_isel_types[field->type].name);
  else
    return true;
  return false;
}

bool warp_isel_check(unsigned id, const struct warp_isel_operand *operands,
                     struct warp_isel_target target,
                     char reason[WARP_ISEL_MAX_REASON]) {
  if (id >= warp_isel_entry_count) {
    snprintf(reason, WARP_ISEL_MAX_REASON, "no intrinsic has the id %u", id);
    return false;
  }
  const struct warp_isel_entry *entry = &warp_isel_entries[id];
  if (!warp_isel_has(id, target)) {
    snprintf(reason, WARP_ISEL_MAX_REASON,
             "%s needs %s; the target is sm_%u%.1s with PTX %u.%u", entry->name,
             entry->needs, target.sm, &target.suffix, target.ptx / 10,
             target.ptx % 10);
    return false;
  }
  for (unsigned i = 0; i < entry->operands_count; i++)
    if (!check_operand(entry, &entry->operands[i], operands[i], reason))
      return false;
  return true;
}

static char operand_constraint(const struct warp_isel_field *field,
                               struct warp_isel_operand operand) {
  const struct warp_isel_type_info *type = &warp_isel_types[field->type];
  bool takes_literal =
      !field->register_only && !type->is_float && type->bits > 1;
  if (field->immediate || (operand.is_literal && takes_literal))
    return 'n';
  return type->constraint;
}

bool warp_isel_select(unsigned id, const struct warp_isel_operand *operands,
                      struct warp_isel_target target,
                      struct warp_isel_selection *selection) {
  if (!warp_isel_check(id, operands, target, selection->reason))
    return false;
  const struct warp_isel_entry *entry = &warp_isel_entries[id];
  if (!entry->ptx) {
    snprintf(selection->reason, WARP_ISEL_MAX_REASON,
             "%s is a wrapper, not one instruction", entry->name);
    return false;
  }
  char *start = selection->constraints, *end = start;
  for (unsigned i = 0; i < entry->results_count; i++)
    end += snprintf(end, sizeof "=r,", "=%c,",
                    warp_isel_types[entry->results[i].type].constraint);
  bool uses_memory = entry->effects == WARP_ISEL_BARRIER;
  for (unsigned i = 0; i < entry->operands_count; i++) {
    end += snprintf(end, sizeof "r,", "%c,",
                    operand_constraint(&entry->operands[i], operands[i]));
    uses_memory |= entry->operands[i].type == WARP_ISEL_POINTER;
  }
  if (uses_memory)
    end += snprintf(end, sizeof "~{memory},", "~{memory},");
  end[end == start ? 0 : -1] = '\0';
  selection->ptx = entry->ptx;
  selection->reason[0] = '\0';
  return true;
}

// Sets an array of a row, and its count.
#define LIST(member, Type, ...)                                                \
  .member = (const Type[]){__VA_ARGS__},                                       \
  .member##_count = sizeof((const Type[]){__VA_ARGS__}) / sizeof(Type)
#define WINDOWS(...) LIST(windows, struct warp_isel_window, __VA_ARGS__)
#define OPERANDS(...) LIST(operands, struct warp_isel_field, __VA_ARGS__)
#define RESULTS(...) LIST(results, struct warp_isel_field, __VA_ARGS__)
#define VALUES(...) LIST(values, int64_t, __VA_ARGS__)
#define ANY UINT_MAX

// @generated
