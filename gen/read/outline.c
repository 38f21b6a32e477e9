#include "outline.h"

#include "ptx_mnemonic.h"
#include "text.h"

#define ITEM "\n  - "
#define NAME "name: "
#define MNEMONIC "ptx: "

// Moves past the next `marker`, and gives the rest of its line.
static bool next_line(const char **outline, const char *marker, Slice *rest) {
  const char *found = strstr(*outline, marker);
  if (!found)
    return false;
  found += strlen(marker);
  *rest = (Slice){found, strcspn(found, "\n")};
  *outline = found + rest->size;
  return true;
}

bool outline_is_whole(const char *outline) {
  bool has_instructions = false;
  for (Slice line; next_line(&outline, "\n", &line);) {
    if (*line.start != ' ') {
      has_instructions = slice_is(line, "intrinsics:");
      if (!slice_among(line, slice_of("format:|title:|description:|group:")) &&
          !text_starts(outline, ITEM))
        return false;
    } else if (text_starts(line.start - 1, ITEM "{") &&
               (has_instructions ||
                !text_starts(line.start - 1, ITEM "{" NAME))) {
      return false;
    }
  }
  return true;
}

// A name with axes stands for any that has the same start and end.
static bool may_be(Slice written, const char *name) {
  size_t start = strcspn(written.start, "<\"'*&\n"), size = strlen(name);
  if (start == written.size)
    return slice_is(written, name);
  const char *last = memrchr(written.start, '>', written.size);
  size_t end = last && written.start[start] == '<'
                   ? (size_t)(written.start + written.size - last - 1)
                   : 0;
  return start + end <= size && memcmp(written.start, name, start) == 0 &&
         memcmp(written.start + written.size - end, name + size - end, end) ==
             0;
}

// Keeps the words that are written out in full. An axis, such as `<type.ptx>`,
// may have dots of its own.
static OutlineMnemonic read_mnemonic(Arena *arena, Slice written) {
  const char *start =
      arena_string(arena, written.start, text_word_length(written.start));
  Text words = {.arena = arena};
  for (bool in_axis = false; written.size;) {
    Slice word = slice_split(&written, '.');
    bool is_plain = !in_axis;
    for (size_t i = 0; i < word.size; i++) {
      in_axis = word.start[i] == '<' || (in_axis && word.start[i] != '>');
      is_plain &= !strchr("<$:\"'*&", word.start[i]);
    }
    if (is_plain)
      text_item(&words, ".", "%s", slice_string(arena, word));
  }
  return (OutlineMnemonic){start, slice_of(text_finish(&words))};
}

Outline outline_read(Arena *arena, const char *text) {
  Outline outline = {.text = text};
  for (Slice written; next_line(&text, MNEMONIC, &written);)
    if (!memchr(written.start, '{', written.size))
      PUSH(arena, outline.mnemonics, read_mnemonic(arena, written));
  return outline;
}

bool outline_has_name(const Outline *outline, const char *name) {
  const char *rest = outline->text;
  for (Slice written; next_line(&rest, NAME, &written);)
    if (may_be(written, name))
      return true;
  return false;
}

bool outline_has_mnemonic(const Outline *outline, const char *mnemonic) {
  FOR_EACH (known, outline->mnemonics)
    if (text_starts(mnemonic, known->start) &&
        ptx_mnemonic_covers(slice_of(mnemonic), known->words))
      return true;
  return false;
}

bool outline_is_main(const Outline *outline, const char *word) {
  (void)word;
  return !strstr(outline->text, "\ngroup:");
}
