// llvm-N/: the three files for each release, and the intrinsic definitions.
#include "tablegen.h"

#include <ctype.h>
#include <inttypes.h>

const char *tablegen_ir_type(Arena *arena, const BoundValue *value) {
  (void)arena;
  return lower_llvm_type(value->type);
}

int64_t tablegen_signed(Type type, uint64_t bits) {
  uint64_t sign = UINT64_C(1) << (type_bits(type) - 1);
  return (int64_t)((type_raw(type, bits) ^ sign) - sign);
}

static const char *type_list(Arena *arena, const Record *record,
                             const BoundValue *values, size_t count) {
  (void)record;
  Text list = {.arena = arena};
  text_add(&list, "[");
  for (size_t i = 0; i < count; i++) {
    text_add(&list, i ? ", llvm_" : "llvm_");
    text_add(&list, lower_llvm_type(values[i].type));
    text_add(&list, "_ty");
  }
  text_add(&list, "]");
  return list.bytes;
}

const char *tablegen_result_types(Arena *arena, const Record *record) {
  return type_list(arena, record, record->call->returned.items,
                   record->call->returned.count);
}

const char *tablegen_argument_types(Arena *arena, const Record *record) {
  return type_list(arena, record, record->call->arguments.items,
                   record->call->arguments.count);
}

// Whatever is not pure writes hidden memory, so it is never merged or dropped.
static const char *effect_properties(const Entry *entry) {
  static const char *const properties[] = {
      [EFFECTS_PURE] = "IntrNoMem, IntrSpeculatable",
      [EFFECTS_VOLATILE] = "IntrInaccessibleMemOnly, IntrHasSideEffects",
      [EFFECTS_CONVERGENT] =
          "IntrInaccessibleMemOnly, IntrConvergent, IntrNoCallback",
      [EFFECTS_BARRIER] = "IntrConvergent, IntrNoCallback"};
  return properties[entry->effects];
}

// Leaving a range makes poison, so only an immediate has one. There the
// verifier enforces it.
static void add_argument_properties(Text *text, const Release *release,
                                    const Field *field, size_t index) {
  if (field && !field->immediate)
    return;
  text_format(text, ", ImmArg<ArgIndex<%zu>>", index);
  if (release->has_range && field && field->limited &&
      (field->least != type_least(field->type) ||
       field->greatest != type_greatest(field->type)))
    text_format(text, ", Range<ArgIndex<%zu>, %" PRId64 ", %" PRId64 ">", index,
                (int64_t)field->least, (int64_t)(field->greatest + 1));
}

static void write_definition(TableFile *file, const Record *record) {
  Out *out = &file->out;
  const Entry *entry = record->entry;
  Text properties = {.arena = &out->scratch};
  text_add(&properties, effect_properties(entry));
  for (size_t i = 0; i < record->call->arguments.count; i++)
    add_argument_properties(&properties, file->release,
                            record->call->arguments.items[i].field, i);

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
  out_code(out, "%s,", tablegen_result_types(&out->scratch, record));
  out_code(out, "%s,", tablegen_argument_types(&out->scratch, record));
  out_code(out, "[%s]%s", properties.bytes, is_named ? "," : ">;");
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
    if (!note || kind == TABLE_PATTERNS)
      continue;
    const Binding *binding =
        record->entry->bindings[is_builtin ? BINDING_CLANG : BINDING_LLVM];
    out_blank(out);
    out_prose(out, "//",
              out_string(out, "Note: " TABLEGEN_NOTE_FORMAT ".",
                         binding->name, record->entry->name, note));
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
