// The checked model of one intrinsic or wrapper, with its variants expanded.
#ifndef ENTRY_H
#define ENTRY_H

#include "availability.h"
#include "signature.h"

// The trees of gen/expr.
typedef struct Expr Expr;
typedef struct Program Program;
typedef VECTOR(const Expr *) Literals;

// The entries of one file.
typedef struct {
  const char *file_name;
  const char *title, *description;
  bool built_in;
} Family;

// Each forbids what those before it do, and more.
typedef enum {
  EFFECTS_PURE,
  EFFECTS_VOLATILE,
  EFFECTS_CONVERGENT,
  EFFECTS_BARRIER
} Effects;
extern const char *const effects_names[];

// Some text of an instruction, and then a field unless this is the last part.
typedef struct {
  const char *text;
  const Field *field;
} TemplatePart;

typedef struct {
  const Located *place;
  const char *mnemonic;
  // It is several instructions that must stay one piece. The parts have them
  // with semicolons between, and there is no mnemonic.
  bool is_sequence;
  VECTOR(TemplatePart)
  parts; // With one space after the mnemonic and each comma.
} Template;

typedef enum {
  BINDING_LLVM,
  BINDING_NVVM,
  BINDING_CLANG,
  BINDING_CUDA,
  BINDING_MLIR,
  BINDING_KINDS
} BindingKind;
extern const char *const binding_names[];

// An argument of a bound call, or a field of what it returns. Without `field`
// it is a constant, or is unused. An argument that is a result is passed by
// its address.
typedef struct {
  const Field *field;
  Type type;
  uint64_t constant;
} BoundValue;
typedef VECTOR(BoundValue) BoundValues;

typedef struct {
  const char *name;
  const char *text; // The call as the spec has it.
  BoundValues arguments, returned;
  unsigned since;          // The first version that has it, or 0 if unknown.
  VECTOR(unsigned) broken; // Versions that get it wrong.
  // Where the toolchain can select it. Empty if that is wherever the entry is.
  Availability availability;
  // For a CUDA function: how many of the last arguments may be left out. Each
  // has its default in `constant`.
  size_t default_count;
  const char *attributes; // Of an MLIR operation, or NULL.
} Binding;

// The result that a C binding returns as its value, or NULL.
static inline const Field *binding_result(const Binding *binding) {
  return binding->returned.count ? binding->returned.items[0].field : NULL;
}

typedef struct {
  const struct Node *node;
  Span place;
  Expr **values;      // By slot. NULL for a full mask, or a result left open.
  uint16_t *indices;  // By slot: the `i` of an element of an array.
  Expr *lanes;        // Those that have not exited; NULL for all.
  const char *source; // Whose GPU tests assert it, or "".
} Example;

typedef struct {
  const Located *text;
  Program *program;
  // The entries that it calls, each once, `lane_source` included.
  VECTOR(const struct Entry *) callees;
  const struct Entry *lane_source; // What gives `lane`, if the body uses it.
  Availability availability;
} Body;

// A form of the entry for a value of any type, taken a 32-bit word at a time.
typedef struct {
  const char *name; // NULL if there is none.
  const Located *place;
  const Field *operand; // It gets each word.
  const Field *result;  // It gives each word back; if NULL, results are ANDed.
} Generic;

typedef struct Entry {
  const char *name;
  const Located *place;
  const struct Node *node;
  const char *variant; // "op=min, ty=s32", or NULL.
  const Family *family;
  const char *summary, *description;
  Signature signature;
  Availability availability;
  Effects effects;
  bool aligned, reads_memory, writes_memory;

  Template ptx; // Only in an intrinsic.
  const Binding *bindings[BINDING_KINDS];
  Generic generic;

  const Program *semantics;
  const Expr *ensures;
  const char *semantics_text, *ensures_text, *lanes_text;
  VECTOR(Example) examples;
  // Some of the numbers in its semantics and bodies, which tests try as inputs.
  Literals literals;

  // The rest is only in a wrapper.
  bool is_wrapper;
  VECTOR(Body) bodies; // The first that a target has is used.
  const Expr *lanes;
  Availability stated; // By its own `requires` and `removed`.
} Entry;

typedef VECTOR(Entry *) Entries;

// The instruction, with each field spelled by `spell`.
typedef void Speller(Text *text, const void *context, const Field *field);
const char *entry_instruction(Arena *arena, const Entry *entry, Speller *spell,
                              const void *context);
// The instruction as a spec writes it, with `$name`.
const char *entry_template(Arena *arena, const Entry *entry);
// The same with `$N`, counting the results first, as inline assembly does.
const char *entry_numbered_template(Arena *arena, const Entry *entry);
// Ends any of those with a semicolon, and puts a sequence in its braces.
const char *entry_statement(Arena *arena, const Entry *entry,
                            const char *instruction);
bool entry_reads_memory(const Entry *entry);
bool entry_writes_memory(const Entry *entry);
size_t entry_asm_index(const Entry *entry, const Field *field);
// "(mask: u32, value: u32) -> (result: u32)".
const char *entry_signature_text(Arena *arena, const Entry *entry);
// The body that a wrapper uses on a target, or NULL.
const Body *entry_body_for(const Entry *entry, const Target *target,
                           unsigned ptx);

#endif
