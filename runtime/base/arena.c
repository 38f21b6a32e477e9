#include "arena.h"

#include "heap.h"

#include <stdlib.h>
#include <string.h>

// Many arenas hold only one entry's data, so blocks start small, and grow.
enum { BLOCK_GROWTH = 4, LAST_BLOCK = 256 << 10 };

typedef struct ArenaBlock {
  struct ArenaBlock *previous, *next;
  char bytes[];
} ArenaBlock;

static char *link_block(Arena *arena, ArenaBlock *block) {
  block->previous = NULL;
  block->next = arena->blocks;
  if (block->next)
    block->next->previous = block;
  arena->blocks = block;
  return block->bytes;
}

static ArenaBlock *block_of(char *bytes) {
  return (ArenaBlock *)(bytes - offsetof(ArenaBlock, bytes));
}

static ArenaBlock *unlink_block(Arena *arena, ArenaBlock *block) {
  *(block->previous ? &block->previous->next : &arena->blocks) = block->next;
  if (block->next)
    block->next->previous = block->previous;
  return block;
}

static char *add_block(Arena *arena, size_t size) {
  return link_block(arena, heap_allocate(1, sizeof(ArenaBlock) + size));
}

void *arena_alloc_in_new_block(Arena *arena, size_t size) {
  if (size > ARENA_LARGE)
    return add_block(arena, size);
  size_t block_size = ARENA_LARGE;
  if (arena->free)
    block_size =
        BLOCK_GROWTH * ((size_t)(arena->free - arena->start) + arena->left);
  if (block_size > LAST_BLOCK)
    block_size = LAST_BLOCK;
  arena->start = add_block(arena, block_size);
  arena->free = arena->start + size;
  arena->left = block_size - size;
  return arena->start;
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
  void *copy = arena_alloc(arena, size);
  return size ? memcpy(copy, bytes, size) : copy;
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
  if (old_size <= ARENA_LARGE)
    return memcpy(arena_alloc(arena, size), bytes, old_size);
  return link_block(arena, heap_resize(unlink_block(arena, block_of(bytes)),
                                       sizeof(ArenaBlock) + size));
}

void *arena_extend(Arena *arena, void *array, size_t count, size_t item_size) {
  enum { FIRST_COUNT = 4 };
  if (!count)
    return arena_alloc(arena, FIRST_COUNT * item_size);
  if (count < FIRST_COUNT || count & (count - 1))
    return array;
  return arena_resize(arena, array, count * item_size, 2 * count * item_size);
}

void arena_release(Arena *arena, void *bytes, size_t size) {
  if (size > ARENA_LARGE)
    free(unlink_block(arena, block_of(bytes)));
}

void arena_adopt(Arena *arena, Arena *other) {
  while (other->blocks)
    link_block(arena, unlink_block(other, other->blocks));
  *other = (Arena){0};
}

void arena_free(Arena *arena) {
  for (ArenaBlock *block = arena->blocks, *next; block; block = next) {
    next = block->next;
    free(block);
  }
  *arena = (Arena){0};
}

void arena_clear(Arena *arena) {
  Arena old = *arena;
  ArenaBlock *kept =
      old.start ? unlink_block(arena, block_of(old.start)) : NULL;
  arena_free(arena);
  if (!kept)
    return;
  size_t used = (size_t)(old.free - old.start);
  arena->start = arena->free = memset(link_block(arena, kept), 0, used);
  arena->left = old.left + used;
}
