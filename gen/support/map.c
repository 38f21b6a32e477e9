#include "map.h"

#include "text.h"

typedef struct MapSlot {
  const char *key;
  const void *value;
  uint64_t hash; // Spares a visit to each key in a large table.
} MapSlot;

// FNV-1a, with the high half folded in, since only low bits pick a slot.
uint64_t map_hash(const char *key) {
  uint64_t hash = UINT64_C(0xcbf29ce484222325);
  for (; *key; key++)
    hash = (hash ^ (unsigned char)*key) * UINT64_C(0x100000001b3);
  return hash ^ (hash >> 32);
}

static MapSlot *find_slot(const Map *map, const char *key, uint64_t hash) {
  for (size_t i = hash;; i++) {
    MapSlot *slot = &map->slots[i & (map->capacity - 1)];
    if (!slot->key || (slot->hash == hash && text_equal(slot->key, key)))
      return slot;
  }
}

void *map_get(const Map *map, const char *key) {
  return map->count ? (void *)find_slot(map, key, map_hash(key))->value : NULL;
}

void map_reserve(Arena *arena, Map *map, size_t count) {
  Map old = *map;
  while (4 * count > 3 * map->capacity)
    map->capacity = map->capacity ? 2 * map->capacity : 8;
  if (map->capacity == old.capacity)
    return;
  map->slots = NEW(arena, MapSlot, map->capacity);
  for (size_t i = 0; i < old.capacity; i++)
    if (old.slots[i].key)
      *find_slot(map, old.slots[i].key, old.slots[i].hash) = old.slots[i];
}

void *map_add(Arena *arena, Map *map, const char *key, const void *value) {
  map_reserve(arena, map, map->count + 1);
  uint64_t hash = map_hash(key);
  MapSlot *slot = find_slot(map, key, hash);
  if (slot->key)
    return (void *)slot->value;
  *slot = (MapSlot){key, value, hash};
  map->count++;
  return NULL;
}
