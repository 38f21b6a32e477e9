#include "arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  BLOCK_SIZE = 16 << 10,
  LARGE = BLOCK_SIZE / 4,
  ALIGNMENT = 8,
  SHORT_TEXT = 256
};

typedef struct ArenaBlock {
  struct ArenaBlock *next;
  char bytes[];
} ArenaBlock;

static char *add_block(Arena *arena, size_t size) {
  ArenaBlock *block = calloc(1, sizeof *block + size);
  if (!block) {
    fputs("warpgen: error: out of memory\n", stderr);
    exit(1);
  }
  block->next = arena->blocks;
  arena->blocks = block;
  return block->bytes;
}

void *arena_alloc(Arena *arena, size_t size) {
  size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  if (size > LARGE)
    return add_block(arena, size);
  if (!arena->free || size > arena->left) {
    // Many arenas serve one entry, and never need more than a small block.
    arena->left = arena->free ? BLOCK_SIZE : LARGE;
    arena->free = add_block(arena, arena->left);
  }
  arena->free += size;
  arena->left -= size;
  return arena->free - size;
}

char *arena_string(Arena *arena, const char *bytes, size_t size) {
  return memcpy(arena_alloc(arena, size + 1), bytes, size);
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments) {
  va_list copy;
  va_copy(copy, arguments);
  char first_try[SHORT_TEXT];
  size_t size =
      (size_t)vsnprintf(first_try, sizeof first_try, format, copy) + 1;
  va_end(copy);
  char *text = arena_alloc(arena, size);
  if (size <= sizeof first_try)
    return memcpy(text, first_try, size);
  vsnprintf(text, size, format, arguments);
  return text;
}

char *arena_format(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = arena_vformat(arena, format, arguments);
  va_end(arguments);
  return text;
}

void *arena_extend(Arena *arena, void *items, size_t count, size_t *capacity,
                   size_t item_size) {
  if (count < *capacity)
    return items;
  *capacity = count ? 2 * count : 1;
  void *larger = arena_alloc(arena, *capacity * item_size);
  return count ? memcpy(larger, items, count * item_size) : larger;
}

void *arena_resize(Arena *arena, void *bytes, size_t old_size, size_t size) {
  ArenaBlock **link = &arena->blocks;
  // Only a large piece has a block to itself. It is among the latest.
  for (int tries = 0; old_size > LARGE && *link && tries < 4;
       tries++, link = &(*link)->next) {
    ArenaBlock *block =
        (*link)->bytes == bytes ? realloc(*link, sizeof *block + size) : NULL;
    if (block) {
      *link = block;
      return block->bytes;
    }
  }
  void *larger = arena_alloc(arena, size);
  return old_size ? memcpy(larger, bytes, old_size) : larger;
}

void arena_adopt(Arena *arena, Arena *other) {
  while (other->blocks) {
    ArenaBlock *block = other->blocks;
    other->blocks = block->next;
    block->next = arena->blocks;
    arena->blocks = block;
  }
  *other = (Arena){0};
}

void arena_free(Arena *arena) {
  while (arena->blocks) {
    ArenaBlock *block = arena->blocks;
    arena->blocks = block->next;
    free(block);
  }
  *arena = (Arena){0};
}
