// An intrinsic's `ptx`.
#include "reader.h"

#include <ctype.h>

#define BLANKS " \t\r\n"

// The length of the word at `at`, with its `.modifiers` and `::qualifiers`.
static size_t dotted_length(const char *at) {
  size_t length = 0;
  for (;;) {
    length += text_word_length(at + length);
    if (at[length] == '.')
      length++;
    else if (length && !isupper((unsigned char)at[length - 1]) &&
             text_starts(at + length, "::"))
      length += 2;
    else
      return length;
  }
}

// Splits the operands into parts. Whatever is not PTX is refused here, so a
// template needs little escaping in the outputs.
static bool read_parts(Reader *reader, const Located *text, const char *at,
                       Entry *entry) {
  Text part = {.arena = reader->arena};
  text_add(&part, entry->ptx.mnemonic);
  bool after_value = false, spaced = true;
  for (at += strspn(at, BLANKS); *at && *at != ';'; at += strspn(at, BLANKS)) {
    size_t length = *at == '$'
                        ? 1 + text_word_length(at + 1)
                        : (*at == '%') + dotted_length(at + (*at == '%'));
    Span span = span_part(text, at, length ? length : 1);
    if (length && after_value &&
        !(*at == '.' && !isspace((unsigned char)at[-1])))
      return diag_error(reader->diagnostics, span,
                        "expected a comma before this");
    if (!length && !strchr(",|!+-[]{}", *at))
      return diag_error(reader->diagnostics, span,
                        "this character has no place in an instruction");
    text_add(&part, spaced ? " " : "");
    after_value = length;
    spaced = *at == ',';
    if (*at == '$') {
      const Field *field =
          read_field_name(reader, entry, span_part(text, at + 1, length - 1));
      if (!field)
        return false;
      // With a selector, as in `$a.b0`, only a register will do.
      entry->signature.fields[signature_slot(&entry->signature, field)]
          .register_only |= at[length] == '.';
      PUSH(reader->arena, entry->ptx.parts,
           (TemplatePart){text_string(&part), field});
      part = (Text){.arena = reader->arena};
    } else {
      text_append(&part, at, span.length);
    }
    at += span.length;
  }
  PUSH(reader->arena, entry->ptx.parts,
       (TemplatePart){text_string(&part), NULL});
  at += strspn(at, ";" BLANKS);
  return !*at ||
         diag_error(
             reader->diagnostics, span_part(text, at, strlen(at)),
             "an intrinsic is one instruction; a wrapper can join several");
}

void read_template(Reader *reader, const Node *node, Entry *entry) {
  const Located *text =
      node_text(reader->diagnostics,
                node_need(reader->diagnostics, node, "ptx", "an intrinsic"));
  if (!text)
    return;
  const char *at = text->text + strspn(text->text, BLANKS);
  size_t length = dotted_length(at);
  if (!isalpha((unsigned char)*at) || !strchr(";" BLANKS, at[length])) {
    diag_error(reader->diagnostics, span_part(text, at + length, 1),
               "expected a mnemonic such as 'add.u32', and then a space");
    return;
  }
  entry->ptx.place = text;
  entry->ptx.mnemonic = arena_string(reader->arena, at, length);
  if (!read_parts(reader, text, at + length, entry))
    return;
  for (size_t i = 0; i < entry->signature.field_count; i++) {
    const Field *field = &entry->signature.fields[i];
    size_t uses = 0;
    FOR_EACH (part, entry->ptx.parts)
      uses += part->field == field;
    if (!uses)
      diag_error(reader->diagnostics, span_of(text),
                 "the instruction does not use $%s", field->name);
    else if (uses > 1 && signature_is_result(&entry->signature, field))
      diag_error(reader->diagnostics, span_of(text),
                 "the instruction has the result $%s twice", field->name);
  }
}
