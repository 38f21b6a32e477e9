#include "sim_support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { CHUNK_BYTES = 32 << 10, LARGE_BYTES = 4 << 10, MAX_EXCERPT = 160 };

struct SimChunk {
  struct SimChunk *next;
  uint64_t data[];
};

struct SimMapEntry {
  SimText name;
  unsigned scope;
  void *value;
};

SimText sim_text_split(SimText *text, char separator) {
  const char *end = memchr(text->start, separator, text->size);
  SimText head = {text->start, end ? (size_t)(end - text->start) : text->size};
  size_t used = head.size + (end != NULL);
  text->start += used;
  text->size -= used;
  return head;
}

bool sim_text_among(SimText word, SimText choices) {
  while (choices.size)
    if (sim_text_equal(word, sim_text_split(&choices, '|')))
      return true;
  return false;
}

void *sim_allocated(void *memory) {
  if (!memory) {
    fputs("error: the simulator is out of memory\n", stderr);
    exit(2);
  }
  return memory;
}

static void *add_chunk(struct SimChunk **list, struct SimChunk *chunk) {
  chunk->next = *list;
  *list = chunk;
  return chunk->data;
}

void *sim_allocate(SimArena *arena, size_t size) {
  size_t header = sizeof(struct SimChunk);
  if (size >= LARGE_BYTES)
    return add_chunk(&arena->large, sim_allocated(calloc(1, header + size)));
  size = sim_align(size, sizeof(uint64_t));
  if (!arena->chunks || size > arena->left) {
    add_chunk(&arena->chunks, sim_allocated(malloc(header + CHUNK_BYTES)));
    arena->left = CHUNK_BYTES;
  }
  arena->left -= size;
  return memset((char *)arena->chunks->data + arena->left, 0, size);
}

// Removes a large block from the arena, and returns its chunk.
static struct SimChunk *detach(SimArena *arena, const void *block) {
  struct SimChunk **link = &arena->large;
  while ((*link)->data != block)
    link = &(*link)->next;
  struct SimChunk *chunk = *link;
  *link = chunk->next;
  return chunk;
}

void *sim_copy(SimArena *arena, const void *data, size_t size) {
  void *copy = sim_allocate(arena, size);
  return size ? memcpy(copy, data, size) : copy;
}

char *sim_string(SimArena *arena, SimText text) {
  return memcpy(sim_allocate(arena, text.size + 1), text.start, text.size);
}

char *sim_excerpt(SimArena *arena, SimText text) {
  if (text.size <= MAX_EXCERPT)
    return sim_string(arena, text);
  return sim_format(arena, "%.*s...", MAX_EXCERPT, text.start);
}

static char *format_list(SimArena *arena, const char *format, va_list list) {
  va_list again;
  va_copy(again, list);
  int length = vsnprintf(NULL, 0, format, again);
  va_end(again);
  size_t size = length < 0 ? 1 : (size_t)length + 1;
  char *text = sim_allocate(arena, size);
  vsnprintf(text, size, format, list);
  return text;
}

char *sim_format(SimArena *arena, const char *format, ...) {
  va_list list;
  va_start(list, format);
  char *text = format_list(arena, format, list);
  va_end(list);
  return text;
}

static void free_chunks(struct SimChunk *chunk) {
  while (chunk) {
    struct SimChunk *next = chunk->next;
    free(chunk);
    chunk = next;
  }
}

void sim_arena_free(SimArena *arena) {
  free_chunks(arena->chunks);
  free_chunks(arena->large);
  *arena = (SimArena){0};
}

void *sim_extend(SimArena *arena, void *array, size_t count, size_t size) {
  if (count == 0)
    return sim_allocate(arena, 4 * size);
  if (count < 4 || count & (count - 1))
    return array;
  size_t used = count * size;
  if (used < LARGE_BYTES)
    return memcpy(sim_allocate(arena, 2 * used), array, used);
  struct SimChunk *chunk = detach(arena, array);
  return add_chunk(&arena->large,
                   sim_allocated(realloc(chunk, sizeof *chunk + 2 * used)));
}

// The entry that holds the name, or the empty one that would.
static struct SimMapEntry *probe(const SimMap *map, unsigned scope,
                                 SimText name) {
  uint64_t hash = scope;
  for (size_t i = 0; i < name.size; i++)
    hash = hash * 1000003 + (unsigned char)name.start[i];
  for (hash = hash * UINT64_C(0x9e3779b97f4a7c15) >> 32;; hash++) {
    struct SimMapEntry *entry = &map->entries[hash & (map->capacity - 1)];
    if (!entry->value ||
        (entry->scope == scope && sim_text_equal(entry->name, name)))
      return entry;
  }
}

void *sim_map_find(const SimMap *map, unsigned scope, SimText name) {
  return map->count ? probe(map, scope, name)->value : NULL;
}

void sim_map_add(SimArena *arena, SimMap *map, unsigned scope, SimText name,
                 void *value) {
  if (map->count * 2 >= map->capacity) {
    SimMap old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 64;
    map->entries = sim_allocate(arena, map->capacity * sizeof *map->entries);
    for (size_t i = 0; i < old.capacity; i++)
      if (old.entries[i].value)
        *probe(map, old.entries[i].scope, old.entries[i].name) = old.entries[i];
    if (old.capacity * sizeof *old.entries >= LARGE_BYTES)
      free(detach(arena, old.entries));
  }
  *probe(map, scope, name) = (struct SimMapEntry){name, scope, value};
  map->count++;
}

void sim_fail(SimFailure *failure, uint32_t line, const char *format, ...) {
  va_list list;
  va_start(list, format);
  const char *text = format_list(&failure->arena, format, list);
  va_end(list);
  const char *place = line ? sim_format(&failure->arena, ":%u", line) : "";
  failure->message = sim_format(&failure->arena, "%s%s: error: %s",
                                failure->path, place, text);
  longjmp(failure->resume, 1);
}
