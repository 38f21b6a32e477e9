#include "map.h"

typedef struct MapBucket {
  const char *key;
  const void *value;
  uint32_t size, scope;
} MapBucket;

// FNV-1a, with the high half folded in, since only low bits pick a bucket.
uint64_t map_hash(Slice key) {
  uint64_t hash = UINT64_C(0xcbf29ce484222325);
  for (size_t i = 0; i < key.size; i++)
    hash = (hash ^ (unsigned char)key.start[i]) * UINT64_C(0x100000001b3);
  return hash ^ (hash >> 32);
}

static Slice key_of(const MapBucket *bucket) {
  return (Slice){bucket->key, bucket->size};
}

// The bucket that holds the key, or the empty one that would.
static MapBucket *find_bucket(const Map *map, unsigned scope, Slice key) {
  for (size_t i = map_hash(key) + scope * UINT64_C(0x9e3779b1);; i++) {
    MapBucket *bucket = &map->buckets[i & (map->capacity - 1)];
    if (!bucket->key ||
        (bucket->scope == scope && slice_equal(key_of(bucket), key)))
      return bucket;
  }
}

void *map_get_in(const Map *map, unsigned scope, Slice key) {
  return map->count ? (void *)find_bucket(map, scope, key)->value : NULL;
}

void map_reserve(Arena *arena, Map *map, size_t count) {
  Map old = *map;
  while (2 * count > map->capacity)
    map->capacity = map->capacity ? 2 * map->capacity : 8;
  if (map->capacity == old.capacity)
    return;
  map->buckets = NEW(arena, MapBucket, map->capacity);
  for (size_t i = 0; i < old.capacity; i++)
    if (old.buckets[i].key)
      *find_bucket(map, old.buckets[i].scope, key_of(&old.buckets[i])) =
          old.buckets[i];
  arena_release(arena, old.buckets, old.capacity * sizeof *old.buckets);
}

void *map_add_in(Arena *arena, Map *map, unsigned scope, Slice key,
                 const void *value) {
  map_reserve(arena, map, map->count + 1);
  MapBucket *bucket = find_bucket(map, scope, key);
  if (bucket->key)
    return (void *)bucket->value;
  *bucket = (MapBucket){key.start, value, (uint32_t)key.size, scope};
  map->count++;
  return NULL;
}

void *map_ensure(Arena *arena, Map *map, const char *key, size_t size) {
  void *value = map_get(map, key);
  if (!value) {
    value = arena_alloc(arena, size);
    map_add(arena, map, key, value);
  }
  return value;
}
