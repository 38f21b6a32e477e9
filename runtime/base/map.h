// A hash table from names to pointers.
#ifndef MAP_H
#define MAP_H

#include "slice.h"

// A zeroed Map is empty. It does not copy its keys, and it stays in one arena.
typedef struct {
  struct MapBucket *buckets;
  size_t count, capacity;
} Map;

// The same on every machine, so it can seed tests.
uint64_t map_hash(Slice key);
// Makes room for `count` keys in all.
void map_reserve(Arena *arena, Map *map, size_t count);

// A key can have a different value in each numbered scope. Returns NULL if it
// has none in this one.
void *map_get_in(const Map *map, unsigned scope, Slice key);
// Stores `value`, unless the key has one already: then returns that one.
void *map_add_in(Arena *arena, Map *map, unsigned scope, Slice key,
                 const void *value);

// The same for whole strings, in scope 0.
static inline void *map_get(const Map *map, const char *key) {
  return map_get_in(map, 0, slice_of(key));
}
static inline void *map_add(Arena *arena, Map *map, const char *key,
                            const void *value) {
  return map_add_in(arena, map, 0, slice_of(key), value);
}
// The value of `key`, which is `size` zeroed bytes if the key is new.
void *map_ensure(Arena *arena, Map *map, const char *key, size_t size);

#endif
