#include "arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_SIZE = 32 << 10, LARGE = BLOCK_SIZE / 4 };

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

void *arena_alloc_in_new_block(Arena *arena, size_t size) {
  if (size > LARGE)
    return add_block(arena, size);
  // Many arenas serve one entry, and never need more than a small block.
  size_t block_size = arena->start ? BLOCK_SIZE : LARGE;
  arena->start = add_block(arena, block_size);
  arena->free = arena->start + size;
  arena->left = block_size - size;
  return arena->start;
}

char *arena_string(Arena *arena, const char *bytes, size_t size) {
  return memcpy(arena_alloc(arena, size + 1), bytes, size);
}

void *arena_double(Arena *arena, const void *items, size_t *capacity,
                   size_t item_size) {
  size_t count = *capacity;
  *capacity = count ? 2 * count : 1;
  void *larger = arena_alloc(arena, *capacity * item_size);
  return count ? memcpy(larger, items, count * item_size) : larger;
}

void *arena_resize(Arena *arena, void *bytes, size_t old_size, size_t size) {
  ArenaBlock **link = &arena->blocks;
  // No shared block holds a piece this large. Its own is among the latest.
  for (int tries = 0; old_size > BLOCK_SIZE && *link && tries < 4;
       tries++, link = &(*link)->next) {
    ArenaBlock *block =
        (*link)->bytes == bytes ? realloc(*link, sizeof *block + size) : NULL;
    if (block) {
      *link = block;
      return block->bytes;
    }
  }
  return memcpy(arena_alloc(arena, size), bytes, old_size);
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

void arena_clear(Arena *arena) {
  for (ArenaBlock **link = &arena->blocks; *link;) {
    ArenaBlock *block = *link;
    if (block->bytes == arena->start) {
      link = &block->next;
    } else {
      *link = block->next;
      free(block);
    }
  }
  if (!arena->start)
    return;
  size_t used = (size_t)(arena->free - arena->start);
  arena->free = memset(arena->start, 0, used);
  arena->left += used;
}
