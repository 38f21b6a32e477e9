// Memory, name look-up and error reporting for the rest of the simulator.
#ifndef SIM_SUPPORT_H
#define SIM_SUPPORT_H

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define SIM_COUNT(array) (sizeof(array) / sizeof *(array))
#define SIM_PRINTF(index) __attribute__((format(printf, index, (index) + 1)))

// Visits the lanes of a mask in increasing order.
#define SIM_EACH_LANE(lane, mask)                                              \
  for (uint32_t lane##_rest = (mask), (lane) = 0;                              \
       lane##_rest && ((lane) = sim_first_lane(lane##_rest), true);            \
       lane##_rest &= lane##_rest - 1)

static inline unsigned sim_first_lane(uint32_t mask) {
  return (unsigned)__builtin_ctz(mask);
}

static inline uint64_t sim_low_bits(unsigned count) {
  return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

// Unlike C's shifts, these take any count.
static inline uint64_t sim_shift_left(uint64_t value, uint64_t count) {
  return count < 64 ? value << count : 0;
}

static inline uint64_t sim_shift_right(uint64_t value, uint64_t count) {
  return count < 64 ? value >> count : 0;
}

static inline uint64_t sim_sign_extend(uint64_t value, unsigned bits) {
  uint64_t mask = sim_low_bits(bits);
  return value & mask & ~(mask >> 1) ? value | ~mask : value & mask;
}

static inline uint64_t sim_align(uint64_t value, uint64_t alignment) {
  return (value + alignment - 1) & ~(alignment - 1);
}

// A piece of a longer string.
typedef struct {
  const char *start;
  size_t size;
} SimText;

static inline SimText sim_text(const char *string) {
  return (SimText){string, strlen(string)};
}

static inline bool sim_text_equal(SimText a, SimText b) {
  return a.size == b.size && memcmp(a.start, b.start, a.size) == 0;
}

static inline bool sim_text_is(SimText text, const char *string) {
  return sim_text_equal(text, sim_text(string));
}

// Removes from `text`, and returns, what precedes the first `separator`.
SimText sim_text_split(SimText *text, char separator);
// Whether `word` is one of the `|`-separated `choices`.
bool sim_text_among(SimText word, SimText choices);

// Returns what an allocation gave, or ends the process if that is NULL.
void *sim_allocated(void *memory);

// Zeroed memory that is freed all at once. A zeroed arena is empty.
typedef struct {
  struct SimChunk *chunks;
  size_t left;            // In the first of `chunks`.
  struct SimChunk *large; // One block each, so that it can grow or go.
} SimArena;

void *sim_allocate(SimArena *arena, size_t size);
void *sim_copy(SimArena *arena, const void *data, size_t size);
char *sim_string(SimArena *arena, SimText text);
// A user's text as a message quotes it: cut short if it is very long.
char *sim_excerpt(SimArena *arena, SimText text);
char *sim_format(SimArena *arena, const char *format, ...) SIM_PRINTF(2);
void sim_arena_free(SimArena *arena);

// Returns `array`, which may move, with room for an element at `count`. It must
// have grown from nothing by this function alone, which infers its capacity.
void *sim_extend(SimArena *arena, void *array, size_t count, size_t size);
#define SIM_APPEND(arena, type, array, count, element)                         \
  ((array) = sim_extend(arena, array, count, sizeof(type)),                    \
   (array)[(count)++] = (element))

// A hash table from a name in a numbered scope. A zeroed map is empty.
typedef struct {
  struct SimMapEntry *entries;
  size_t count, capacity;
} SimMap;

void *sim_map_find(const SimMap *map, unsigned scope, SimText name);
// The name must be new, and must outlive the map.
void sim_map_add(SimArena *arena, SimMap *map, unsigned scope, SimText name,
                 void *value);

// Where an error leaves its message and resumes.
typedef struct {
  jmp_buf resume;
  SimArena arena;
  const char *path;
  const char *message;
} SimFailure;

// Fails with "PATH:LINE: error: ...", or with no line if it is 0.
_Noreturn void sim_fail(SimFailure *failure, uint32_t line, const char *format,
                        ...) SIM_PRINTF(3);

#endif
