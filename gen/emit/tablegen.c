// llvm-N/: the three files for each release, and the intrinsic definitions.
#include "tablegen.h"

#include <ctype.h>
#include <inttypes.h>

bool tablegen_is_halves(const BoundValue *value) {
  return value->field && value->field->holds == HOLDS_F16X2;
}

unsigned tablegen_address_space(const Field *pointer) {
  enum { NVPTX_SHARED = 3 };
  return pointer->space == SPACE_SHARED ? NVPTX_SHARED : 0;
}

int64_t tablegen_signed(Type type, uint64_t bits) {
  uint64_t sign = UINT64_C(1) << (type_bits(type) - 1);
  return (int64_t)((type_raw(type, bits) ^ sign) - sign);
}

static void add_type(Text *list, const Record *record,
                     const BoundValue *value) {
  bool is_pointer = value->type == TYPE_POINTER;
  if (is_pointer && record->is_overloaded)
    text_add(list, "llvm_anyptr_ty");
  else if (is_pointer && tablegen_address_space(value->field))
    text_format(list, "LLVMQualPointerType<%u>",
                tablegen_address_space(value->field));
  else
    text_format(list, "llvm_%s_ty",
                tablegen_is_halves(value) ? "v2f16"
                                          : lower_llvm_type(value->type));
}

const char *tablegen_types(Arena *arena, const Record *record,
                           BoundValues values) {
  Text list = {.arena = arena};
  text_add(&list, "[");
  FOR_EACH (value, values) {
    text_add(&list, value == values.items ? "" : ", ");
    add_type(&list, record, value);
  }
  text_add(&list, "]");
  return list.bytes;
}

// Whatever is not pure writes hidden memory, so it is never merged or dropped.
static const char *memory_properties(const Entry *entry) {
  bool has_pointer = signature_pointer(&entry->signature);
  if (entry->effects != EFFECTS_PURE)
    return has_pointer ? "IntrInaccessibleMemOrArgMemOnly"
                       : "IntrInaccessibleMemOnly";
  if (!has_pointer)
    return "IntrNoMem, IntrSpeculatable";
  return entry_writes_memory(entry) ? "IntrArgMemOnly"
                                    : "IntrArgMemOnly, IntrReadMem";
}

// Leaving a range makes poison, so only an immediate has one. There the
// verifier enforces it.
static bool has_range(const Release *release, const Field *field) {
  return release->has_range && field && field->immediate && field->limited &&
         (field->least != type_least(field->type) ||
          field->greatest != type_greatest(field->type));
}

static Strings properties(TableFile *file, const Record *record) {
  Arena *arena = &file->out.scratch;
  const Entry *entry = record->entry;
  Strings list = {0};
  if (entry->effects != EFFECTS_BARRIER)
    PUSH(arena, list, memory_properties(entry));
  if (entry->effects != EFFECTS_PURE)
    PUSH(arena, list,
         entry->effects == EFFECTS_VOLATILE ? "IntrHasSideEffects"
                                            : "IntrConvergent, IntrNoCallback");
  for (size_t i = 0; i < record->call->arguments.count; i++) {
    const Field *field = record->call->arguments.items[i].field;
    if (!field || field->immediate)
      PUSH(arena, list, arena_format(arena, "ImmArg<ArgIndex<%zu>>", i));
    if (has_range(file->release, field))
      PUSH(arena, list,
           arena_format(arena, "Range<ArgIndex<%zu>, %" PRId64 ", %" PRId64 ">",
                        i, (int64_t)field->least,
                        (int64_t)(field->greatest + 1)));
    if (!field || field->type != TYPE_POINTER)
      continue;
    PUSH(arena, list, arena_format(arena, "NoCapture<ArgIndex<%zu>>", i));
    if (entry_reads_memory(entry) != entry_writes_memory(entry))
      PUSH(arena, list,
           arena_format(arena, "%sOnly<ArgIndex<%zu>>",
                        entry_reads_memory(entry) ? "Read" : "Write", i));
  }
  return list;
}

// Unlike `out_code`, it never breaks a property in two.
static void write_properties(Out *out, Strings list, const char *end) {
  Text line = {.arena = &out->scratch};
  char lead = '[';
  FOR_EACH (property, list) {
    if (line.size &&
        out->indent + line.size + strlen(*property) + strlen("[, ]>;") >
            LINE_WIDTH) {
      out_line(out, "%*s%c%s,", (int)out->indent, "", lead, line.bytes);
      lead = ' ';
      line.size = 0;
    }
    text_item(&line, ", ", "%s", *property);
  }
  out_line(out, "%*s%c%s]%s", (int)out->indent, "", lead, line.bytes, end);
}

static void write_definition(TableFile *file, const Record *record) {
  Out *out = &file->out;
  const Entry *entry = record->entry;
  out_prose(out, "//", entry->summary);
  out_line(out, "def %s", record->name);
  if (record->builtin)
    out_line(out, "  : ClangBuiltin<\"%s\">,", record->builtin->name);
  out_line(out, "  %c %s<", record->builtin ? ' ' : ':',
           entry->effects < EFFECTS_CONVERGENT ? "DefaultAttrsIntrinsic"
                                               : "Intrinsic");
  // TableGen would make a dot of every underscore in the record's name.
  bool is_named = strchr(record->ir_name, '_');
  out->indent = 6;
  out_code(out, "%s,",
           tablegen_types(&out->scratch, record, record->call->returned));
  out_code(out, "%s,",
           tablegen_types(&out->scratch, record, record->call->arguments));
  write_properties(out, properties(file, record), is_named ? "," : ">;");
  if (is_named)
    out_code(out, "\"%s\">;", record->ir_name);
  out->indent = 0;
}

bool tablegen_claim_helper(TableFile *file, const char *name) {
  if (map_get(&file->helpers, name))
    return false;
  Arena *arena = &file->out.arena;
  name = arena_string(arena, name, strlen(name));
  map_add(arena, &file->helpers, name, name);
  PUSH(arena, file->helper_names, name);
  return true;
}

const char *tablegen_targets_name(Out *out, Availability availability) {
  Text name = {.arena = &out->scratch};
  FOR_EACH (window, availability) {
    text_item(&name, "_OR_", "SM%u%s", window->sm_first,
              suffix_text(window->suffix));
    if (!window->suffix && window->sm_last != NO_LIMIT)
      text_format(&name, "_TO_%u", window->sm_last);
    text_format(&name, "_PTX%u", window->ptx_first);
    if (window->ptx_last != NO_LIMIT)
      text_format(&name, "_TO_%u", window->ptx_last);
  }
  return out_string(out, "WARP_%s", text_string(&name));
}

const char *tablegen_stem(Arena *arena, const char *prefix) {
  char *stem = arena_format(arena, "%s", prefix);
  *stem = (char)toupper((unsigned char)*stem);
  return stem;
}

const char *tablegen_file_name(Arena *arena, const char *prefix,
                               const Release *release, TableKind kind) {
  static const char *const starts[] = {"Intrinsics", "NVPTX", "Builtins"};
  bool is_macros = kind == TABLE_BUILTINS && !release->has_builtin_records;
  return arena_format(arena, "%s%s.%s", starts[kind],
                      tablegen_stem(arena, prefix), is_macros ? "def" : "td");
}

static void write_notes(Out *out, TableKind kind, Records records) {
  FOR_EACH (record, records) {
    bool is_builtin = kind == TABLE_BUILTINS;
    const char *note = is_builtin ? record->builtin_note : record->note;
    if (!note || kind == TABLE_PATTERNS || (!is_builtin && record->is_stock))
      continue;
    const Binding *binding =
        record->entry->bindings[is_builtin ? BINDING_CLANG : BINDING_LLVM];
    out_blank(out);
    out_prose(out, "//",
              out_string(out, "Note: " TABLEGEN_NOTE_FORMAT ".", binding->name,
                         record->entry->name, note));
    out_forget(out);
  }
}

static bool has_part(const Record *record, TableKind kind, RecordState state) {
  return record->state == state &&
         (kind == TABLE_PATTERNS ||
          (kind == TABLE_BUILTINS ? record->builtin != NULL : record->defines));
}

static void write_records(TableFile *file, TableKind kind, Records records,
                          RecordState state) {
  static RecordWriter *const writers[] = {
      write_definition, tablegen_write_patterns, tablegen_write_builtin};
  Out *out = &file->out;
  const Family *family = NULL;
  FOR_EACH (record, records) {
    if (!has_part(record, kind, state))
      continue;
    if (!family)
      out_blank(out);
    if (!family && state == RECORD_WITHHELD)
      out_line(out, "#ifdef WARP_DEFINE_ALL");
    if (!family && kind == TABLE_INTRINSICS)
      out_line(out, "let TargetPrefix = \"nvvm\" in {");
    out_family(out, record->entry, &family);
    writers[kind](file, record);
  }
  if (family)
    out_blank(out);
  if (family && kind == TABLE_INTRINSICS)
    out_line(out, "} // TargetPrefix = \"nvvm\"");
  if (family && state == RECORD_WITHHELD)
    out_line(out, "#endif // WARP_DEFINE_ALL");
}

void tablegen_write(TableFile *file, TableKind kind, Records records) {
  Out *out = &file->out;
  write_notes(out, kind, records);
  write_records(file, kind, records, RECORD_ADDED);
  write_records(file, kind, records, RECORD_WITHHELD);
  if (kind != TABLE_BUILTINS || file->release->has_builtin_records)
    return;
  out_blank(out);
  FOR_EACH (name, file->helper_names)
    out_line(out, "#undef %s", *name);
}

static void emit_file(Emission *emission, const Release *release,
                      TableKind kind, Records records) {
  const char *const places[] = {
      "after IntrinsicsNVVM.td", "after NVPTXIntrinsics.td",
      release->has_builtin_records
          ? "after BuiltinsNVPTX.td"
          : "in BuiltinsNVPTX.def, before it undefines BUILTIN"};
  TableFile file = {.release = release};
  Out *out = &file.out;
  out_open(out, emission);
  out_banner(out, "//");
  out_prose(out, "//",
            out_string(out,
                       "Include this %s. It adds what LLVM %u lacks, or "
                       "everything if WARP_DEFINE_ALL is defined.",
                       places[kind], release->version));
  tablegen_write(&file, kind, records);
  out_close(out, "llvm-%u/%s", release->version,
            tablegen_file_name(&out->scratch, emission->prefix, release, kind));
}

void emit_tablegen(Emission *emission) {
  for (const Release *release = tablegen_releases; release->version;
       release++) {
    Arena arena = {0};
    Records records = tablegen_plan(&arena, emission->spec, release, false);
    for (TableKind kind = TABLE_INTRINSICS; kind != TABLE_KINDS; kind++)
      emit_file(emission, release, kind, records);
    arena_free(&arena);
  }
}
