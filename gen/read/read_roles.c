// Holds an intrinsic's operands to what its instructions do with them. ptxas
// cannot: it takes any register for a destination, and any address for any
// space.
#include "reader.h"

#include "ptx_mnemonic.h"

// One instruction of a template, with `$name` for each field.
typedef struct {
  Reader *reader;
  Entry *entry;
  const Entry *precedent;
  Slice mnemonic;
  Slice first; // Its first operand.
} Instruction;

// Whether it has a type and several operands. The first operand of nearly every
// such instruction is its destination.
static bool is_regular(const Instruction *instruction) {
  return instruction->first.start[instruction->first.size] == ',' &&
         ptx_mnemonic_has_type(instruction->mnemonic);
}

static Slice first_operand(const char *statement) {
  const char *start = statement + strcspn(statement, " [");
  start += *start == ' ';
  const char *end = start;
  if (*start == '{' || *start == '[')
    end += strcspn(start, *start == '{' ? "}" : "]");
  return (Slice){start, (size_t)(end - start) + strcspn(end, ",")};
}

// The field that the `$name` at `at` stands for, or NULL.
static const Field *field_at(Arena *arena, const Entry *entry, const char *at) {
  if (*at != '$')
    return NULL;
  return signature_find(&entry->signature,
                        arena_string(arena, at + 1, text_word_length(at + 1)));
}

static bool is_writable(const Field *field) {
  return field->is_output || field->inout;
}

static bool has_destination(Arena *arena, const Entry *entry) {
  const char *first =
      first_operand(entry_template(arena, entry, EVERY_FORM)).start;
  const Field *field = field_at(arena, entry, first + (*first == '{'));
  return field && is_writable(field);
}

static void check_destination(const Instruction *instruction) {
  const Entry *precedent = instruction->precedent;
  Reader *reader = instruction->reader;
  Entry *entry = instruction->entry;
  Slice first = instruction->first;
  for (const char *at = first.start; at < first.start + first.size; at++) {
    Field *field = (Field *)field_at(reader->scratch, entry, at);
    if (!field || is_writable(field) || field->immediate ||
        field->is_overwritten)
      continue;
    if (precedent ? !has_destination(reader->scratch, precedent)
                  : !is_regular(instruction))
      return;
    // An unknown instruction that is given no result may well have none.
    field->is_overwritten = precedent || entry->ptx.is_sequence ||
                            signature_result_count(&entry->signature);
    const char *fault = arena_format(
        reader->arena, "the instruction %s '%s', which is only an input",
        field->is_overwritten ? "writes" : "seems to write",
        field_declared_name(field));
    if (field->is_overwritten)
      entry_refute(reader->diagnostics, entry, span_of(field->place), fault);
    else
      diag_warning(reader->diagnostics, span_of(field->place), "%s", fault);
    diag_note(reader->diagnostics,
              "give it 'inout: true', or make it a result if it is never read");
  }
}

static void check_space(Reader *reader, const Field *pointer, Slice named) {
  Space space = pointer->pointee->space;
  // A generic address of global memory is its global address too.
  Slice own = slice_of(space == SPACE_GENERIC ? "global" : space_names[space]);
  if (space == SPACE_SHARED_CLUSTER
          ? !slice_is(named, "shared::cluster")
          : !slice_equal(slice_split(&(Slice){named.start, named.size}, ':'),
                         own))
    diag_warning(
        reader->diagnostics, span_of(pointer->place),
        "the instruction takes a .%.*s address, but the 'space' of '%s' is %s",
        (int)named.size, named.start, pointer->name, space_names[space]);
}

// The access of the precedent's nth address. Where a declared entry has
// `read_write`, that may be mere caution.
static Access known_access(Arena *arena, const Entry *precedent,
                           unsigned number) {
  const char *at = strchr(entry_template(arena, precedent, EVERY_FORM), '[');
  while (at && number--)
    at = strchr(at + 1, '[');
  const Field *model = at ? field_at(arena, precedent, at + 1) : NULL;
  Access access =
      model && model->pointee ? model->pointee->access : ACCESS_NONE;
  return access == ACCESS_READ_WRITE && !precedent->semantics ? ACCESS_NONE
                                                              : access;
}

// The access that follows from the form of the instruction alone.
static Access regular_access(const Instruction *instruction, const char *at) {
  if (!is_regular(instruction) ||
      !ptx_mnemonic_uses_memory(instruction->mnemonic))
    return ACCESS_NONE;
  return ptx_mnemonic_is_atomic(instruction->mnemonic) ? ACCESS_READ_WRITE
         : at == instruction->first.start              ? ACCESS_WRITE
                                                       : ACCESS_READ;
}

// `model` is the catalogue's entry that has this access, or NULL.
static void need_access(const Instruction *instruction, const Field *pointer,
                        Access access, const Entry *model) {
  Arena *arena = instruction->reader->arena;
  Pointee *pointee = pointer->pointee;
  Access lacking = access & ~pointee->access;
  if (!lacking)
    return;
  const char *reason =
      model ? arena_format(
                  arena,
                  "the catalogue's '%s' has the same instruction with '%s'",
                  model->name, access_names[access])
            : arena_format(arena, "the instruction %ss there",
                           access_names[lacking]);
  entry_refute(instruction->reader->diagnostics, instruction->entry,
               span_of(pointer->place),
               arena_format(arena, "the access of '%s' is '%s', but %s",
                            pointer->name, access_names[pointee->access],
                            reason));
  pointee->access |= access;
}

// The spaces that a mnemonic names are those of its first addresses, in order.
static void check_addresses(const Instruction *instruction) {
  Arena *scratch = instruction->reader->scratch;
  const Entry *precedent = instruction->precedent;
  Slice mnemonic = instruction->mnemonic, previous = {0};
  unsigned number = 0;
  for (const char *at = mnemonic.start; (at = strchr(at, '['));
       at++, number++) {
    const Field *pointer = field_at(scratch, instruction->entry, at + 1);
    Slice named = ptx_mnemonic_space(mnemonic, number);
    bool is_named = named.size && named.start != previous.start;
    previous = named;
    if (!pointer || !pointer->pointee)
      continue;
    if (precedent)
      need_access(instruction, pointer,
                  known_access(scratch, precedent, number), precedent);
    // With coordinates after it, the address is that of a descriptor.
    if (at[strcspn(at, ",]")] == ',')
      continue;
    if (is_named)
      check_space(instruction->reader, pointer, named);
    if (pointer->pointee->access_is_stated)
      need_access(instruction, pointer, regular_access(instruction, at), NULL);
  }
}

void check_roles(Reader *reader, Entry *entry, const char *statement,
                 const Entry *precedent) {
  Instruction instruction = {.reader = reader,
                             .entry = entry,
                             .precedent = precedent,
                             .mnemonic = {statement, strcspn(statement, " [")},
                             .first = first_operand(statement)};
  if (!memchr(instruction.first.start, '[', instruction.first.size))
    check_destination(&instruction);
  check_addresses(&instruction);
}
