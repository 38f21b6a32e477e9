// A hash table from strings to pointers.
#ifndef MAP_H
#define MAP_H

#include "arena.h"

// A zeroed Map is empty. It does not copy its keys.
typedef struct {
  struct MapSlot *slots;
  size_t count, capacity;
} Map;

uint64_t map_hash(const char *key);
// Makes room for `count` keys in all.
void map_reserve(Arena *arena, Map *map, size_t count);
// Returns NULL if `key` is absent.
void *map_get(const Map *map, const char *key);
// Stores `value`, unless `key` has one already: then returns that one.
void *map_add(Arena *arena, Map *map, const char *key, const void *value);

#endif
