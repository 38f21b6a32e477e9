// Seeded pseudo-random numbers (SplitMix64), the same on every machine.
#ifndef RANDOM_H
#define RANDOM_H

#include <stdint.h>

typedef struct {
  uint64_t state;
} Random;

static inline uint64_t random_next(Random *random) {
  uint64_t bits = random->state += UINT64_C(0x9e3779b97f4a7c15);
  bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
  bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
  return bits ^ (bits >> 31);
}

// A number from 0 to `last`, both included.
static inline uint64_t random_up_to(Random *random, uint64_t last) {
  uint64_t bits = random_next(random);
  return last == UINT64_MAX ? bits : bits % (last + 1);
}

#endif
