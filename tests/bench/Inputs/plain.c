// The arithmetic of the kernel `loop`, as plain C: plain ROUNDS.
#include <stdio.h>
#include <stdlib.h>

enum { THREADS = 128 };

int main(int count, char **arguments) {
  unsigned rounds = count > 1 ? (unsigned)strtoul(arguments[1], NULL, 10) : 0;
  unsigned x[THREADS], mixed[THREADS], slot[THREADS];
  for (unsigned t = 0; t < THREADS; t++)
    x[t] = t;
  for (unsigned i = 0; i < rounds; i++) {
    for (unsigned t = 0; t < THREADS; t++) {
      unsigned product = x[t] * 1664525 + i;
      mixed[t] = product ^ product >> 13;
    }
    for (unsigned t = 0; t < THREADS; t++)
      slot[t] = mixed[t] + mixed[t ^ (i & 31)];
    for (unsigned t = 0; t < THREADS; t++)
      x[t] = slot[t] - (slot[t ^ 5] << 3);
  }
  for (unsigned t = 0; t < THREADS; t++)
    printf("%u\n", x[t]);
}
