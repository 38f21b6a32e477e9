#include "signature.h"

const Field *signature_find(const Signature *signature, const char *name) {
  for (size_t i = 0; i < signature->field_count; i++)
    if (text_equal(signature->fields[i].name, name))
      return &signature->fields[i];
  return NULL;
}

const Field *signature_mask(const Signature *signature) {
  FOR_OPERANDS (operand, *signature)
    if (operand->is_mask)
      return operand;
  return NULL;
}

const Field *signature_pointer(const Signature *signature) {
  FOR_OPERANDS (operand, *signature)
    if (operand->type == TYPE_POINTER)
      return operand;
  return NULL;
}

size_t signature_find_all(const Signature *signature, const char *name,
                          const Field **first) {
  size_t count = 0;
  for (size_t i = signature_row_count(signature); i--;) {
    const Field *field = &signature->fields[i];
    if (text_equal(field->name, name) ||
        (field->array && text_equal(field->array, name))) {
      *first = field;
      count++;
    }
  }
  return count;
}

bool signature_has_immediate(const Signature *signature) {
  FOR_OPERANDS (operand, *signature)
    if (operand->immediate)
      return true;
  return false;
}

bool field_allows(const Field *field, uint64_t value) {
  if (!field->limited)
    return true;
  FOR_EACH (legal, field->values)
    if (*legal == value)
      return true;
  return !field->values.count && !type_less(field->type, value, field->least) &&
         !type_less(field->type, field->greatest, value);
}

const char *field_limit_text(Arena *arena, const Field *field) {
  if (!field->values.count)
    return arena_format(arena, "%s to %s",
                        type_value_text(arena, field->type, field->least),
                        type_value_text(arena, field->type, field->greatest));
  Text text = {.arena = arena};
  for (size_t i = 0; i < field->values.count; i++)
    text_item(&text, i + 1 < field->values.count ? ", " : " or ", "%s",
              type_value_text(arena, field->type, field->values.items[i]));
  return text.bytes;
}

const char *field_rule_text(Arena *arena, const Field *field) {
  Text text = {.arena = arena};
  if (field->uniform)
    text_add(&text, field->immediate ? "a constant" : "equal in all lanes");
  if (field->type == TYPE_POINTER)
    text_format(&text, "%saligned to the %u bytes that it points at",
                field->space == SPACE_SHARED ? "in shared memory, and " : "",
                field->bytes);
  if (field->limited)
    text_item(&text, ", ", "%s", field_limit_text(arena, field));
  return text_string(&text);
}
