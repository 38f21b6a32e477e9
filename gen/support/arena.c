#include "arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// Many arenas serve one entry, so shared blocks start small, and grow.
enum { FIRST_BLOCK = 8 << 10, BLOCK_GROWTH = 4, LAST_BLOCK = 256 << 10 };

typedef struct ArenaBlock {
  struct ArenaBlock *next;
  size_t size;
  char bytes[];
} ArenaBlock;

// Takes what an allocator returned.
static ArenaBlock *prepare(ArenaBlock *block, size_t size) {
  if (!block) {
    fputs("warpgen: error: out of memory\n", stderr);
    exit(1);
  }
  block->size = size;
  return block;
}

static char *add_block(Arena *arena, size_t size) {
  ArenaBlock *block = prepare(calloc(1, sizeof *block + size), size);
  block->next = arena->blocks;
  arena->blocks = block;
  return block->bytes;
}

void *arena_alloc_in_new_block(Arena *arena, size_t size) {
  if (size > FIRST_BLOCK)
    return add_block(arena, size);
  size_t block_size = FIRST_BLOCK;
  if (arena->free)
    block_size =
        BLOCK_GROWTH * ((size_t)(arena->free - arena->start) + arena->left);
  if (block_size > LAST_BLOCK)
    block_size = LAST_BLOCK;
  arena->start = add_block(arena, block_size);
#ifdef MADV_POPULATE_WRITE
  // An arena that got this far will fill the block, and one call costs less
  // than a fault for each page.
  size_t lead = (uintptr_t)arena->start % (size_t)getpagesize();
  if (block_size == LAST_BLOCK)
    madvise(arena->start - lead, lead + block_size, MADV_POPULATE_WRITE);
#endif
  arena->free = arena->start + size;
  arena->left = block_size - size;
  return arena->start;
}

char *arena_string(Arena *arena, const char *bytes, size_t size) {
  return memcpy(arena_alloc(arena, size + 1), bytes, size);
}

void *arena_double(Arena *arena, const void *items, size_t count,
                   size_t *capacity, size_t item_size) {
  *capacity = count ? 2 * count : 1;
  void *larger = arena_alloc(arena, *capacity * item_size);
  return count ? memcpy(larger, items, count * item_size) : larger;
}

void *arena_resize(Arena *arena, void *bytes, size_t old_size, size_t size) {
  ArenaBlock **link = &arena->blocks;
  // A piece that has a block to itself is among the latest.
  for (int tries = 0; old_size > FIRST_BLOCK && *link && tries < 4;
       tries++, link = &(*link)->next) {
    ArenaBlock *block = *link;
    if (block->bytes != bytes || bytes == arena->start ||
        block->size != arena_aligned(old_size))
      continue;
    size = arena_aligned(size);
    *link = prepare(realloc(block, sizeof *block + size), size);
    return (*link)->bytes;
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
