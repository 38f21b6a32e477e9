// Memory that is freed all at once, and growable arrays that live in it.
#ifndef ARENA_H
#define ARENA_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PRINTF(index) __attribute__((format(printf, index, (index) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

// A zeroed Arena is empty and ready. Running out of memory ends the program.
typedef struct {
  struct ArenaBlock *blocks;
  char *free;
  size_t left;
} Arena;

// Returns zeroed memory.
__attribute__((returns_nonnull)) void *arena_alloc(Arena *arena, size_t size);
// Returns `size` bytes and a NUL.
char *arena_string(Arena *arena, const char *bytes, size_t size);
PRINTF(2) char *arena_format(Arena *arena, const char *format, ...);
char *arena_vformat(Arena *arena, const char *format, va_list arguments);
// Returns `items`, or a copy of them with room for one more.
__attribute__((returns_nonnull)) void *arena_extend(Arena *arena, void *items,
                                                    size_t count,
                                                    size_t *capacity,
                                                    size_t item_size);
// Returns the bytes in a larger piece, whose rest is not zeroed. The old piece
// may be gone.
__attribute__((returns_nonnull)) void *
arena_resize(Arena *arena, void *bytes, size_t old_size, size_t size);
// Takes over all that `other` holds.
void arena_adopt(Arena *arena, Arena *other);
void arena_free(Arena *arena);

#define NEW(arena, Type, count)                                                \
  ((Type *)arena_alloc(arena, (size_t)(count) * sizeof(Type)))

// A zeroed vector is empty. Pushing moves the items.
#define VECTOR(Type)                                                           \
  struct {                                                                     \
    Type *items;                                                               \
    size_t count, capacity;                                                    \
  }
#define PUSH(arena, vector, ...)                                               \
  ((vector).items = (__typeof__((vector).items))arena_extend(                  \
       arena, (void *)(vector).items, (vector).count, &(vector).capacity,      \
       sizeof(__typeof__(*(vector).items))),                                   \
   (vector).items[(vector).count] = (__VA_ARGS__), (void)(vector).count++)
// Declares `item` as a pointer to each element in turn.
#define FOR_EACH(item, vector)                                                 \
  for (__typeof__(*(vector).items) *item = (vector).items;                     \
       item && (size_t)(item - (vector).items) < (vector).count; item++)

typedef VECTOR(const char *) Strings;

#endif
