// One generated file under construction.
//
// The prefix is applied to format strings and to runtime files, where a word
// starts with `warp_`, `WARP_` or `Warp` and a capital. It is never applied to
// arguments, so users' names and text pass unchanged.
#ifndef OUT_H
#define OUT_H

#include "lower.h"
#include "spec.h"
#include "wrap.h"

#define DEFAULT_PREFIX "warp"

// What is being generated, and the files that are finished.
typedef struct {
  Arena *arena;
  const Spec *spec;
  const char *prefix;
  unsigned ptx;     // The header's default PTX version; 0 for the newest.
  Route route;      // The route that the tests require of toolchains.
  const char *only; // A glob of the entries to test, or NULL.
  Sources files;    // The finished files, with paths relative to the folder.
} Emission;

typedef struct {
  Emission *emission;
  Arena arena;   // Holds the text.
  Arena scratch; // For strings; `out_forget` empties it.
  Text text;
  unsigned indent;
  bool renames;        // The prefix is not the default.
  bool in_macro;       // Lines of code end with a backslash.
  const char *runtime; // What is left of the runtime file being copied.
} Out;

void out_open(Out *out, Emission *emission);
// Adds the file to the emission, after the rest of its runtime file.
PRINTF(2) void out_close(Out *out, const char *path_format, ...);
// Ends a file that is not to be added.
void out_discard(Out *out);
void out_forget(Out *out);

PRINTF(2) const char *out_string(Out *out, const char *format, ...);
PRINTF(2) void out_line(Out *out, const char *format, ...);
void out_blank(Out *out);
// A line of C, indented, and broken where it is too long.
PRINTF(2) void out_code(Out *out, const char *format, ...);
// Makes the line just written the last of its macro.
void out_end_macro(Out *out);
// Users' prose, with `lead` before each line.
void out_prose(Out *out, const char *lead, const char *prose);
// Says that the file is generated, and from what.
const char *out_banner_text(Out *out);
void out_banner(Out *out, const char *comment_lead);
// Starts an entry. Prints its family's title first, unless `*previous` is in
// the same section.
void out_family(Out *out, const Entry *entry, const Entry **previous);

// Copies a file of runtime/, from its `@begin` line if it has one, up to its
// `@generated` line. The lines between `@stand-in` and `@generated` exist only
// so that the file compiles by itself, and are left out.
void out_runtime(Out *out, const char *path);
// The whole of such a file, under a banner.
void emit_runtime(Emission *emission, const char *path,
                  const char *comment_lead, const char *destination);

// "_mma" for the files of that group, and "" for NULL.
const char *out_group_suffix(Out *out, const Group *group);
// The macro or constant for one choice of an operand.
const char *out_choice_name(Out *out, const Entry *entry, const Field *operand,
                            const Choice *choice);
// Defines the macros for all of an entry's choices.
void out_choice_macros(Out *out, const Entry *entry);

// The name of an operand, result or local, in C.
const char *out_identifier(Out *out, const char *name);
const char *out_upper(Out *out, const char *name);
// A sentence for each rule on the entry's operands, and one for what it needs.
// `out_choice_rules` gives only the sentences on the availability of its
// choices.
Strings out_choice_rules(Out *out, const Entry *entry);
Strings out_entry_rules(Out *out, const Entry *entry);
// The comment over an entry's declaration: what it does, and what it needs.
void out_entry_comment(Out *out, const Entry *entry);

#endif
