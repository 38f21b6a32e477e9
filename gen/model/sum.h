// How GPUs round a sum of products: the parameters of `fused_sum`.
#ifndef SUM_H
#define SUM_H

#include "format.h"

// How the GPUs from one sm on add.
typedef struct {
  unsigned from;
  unsigned block; // The number of products that are added at once.
  // How many bits below the largest exponent each term keeps. 0 stands for all.
  unsigned fraction_bits;
  unsigned kept_bits; // If not 0, a result has at most this much fraction.
  // If not 0, the products are dealt to two lists, this many at a time, and one
  // list is added after the other.
  unsigned interleave;
  bool adds_last; // The addend comes after the products, rounded to nearest.
  const Format *widened; // If set, the factors are converted to this first.
} SumMethod;

// Sums that were recorded on real GPUs.
typedef struct {
  const char *entries; // A glob.
  VECTOR(unsigned) gpus;
  unsigned terms;  // Any further products were zero.
  unsigned below;  // The factors were smaller than this.
  bool has_addend; // Otherwise it was zero.
} SumEvidence;

typedef struct {
  const char *name, *summary;
  Rounding rounding, f16_rounding; // Of a result, and of one in f16.
  unsigned promised_bits;    // The bits of fraction that every GPU works with.
  VECTOR(SumMethod) methods; // By ascending sm.
  VECTOR(SumEvidence) evidence;
} Sum;

// The first method serves older GPUs too, and an unknown one, which is 0.
const SumMethod *sum_method(const Sum *sum, unsigned gpu);
// What was recorded of an entry on that GPU, or NULL.
const SumEvidence *sum_evidence(const Sum *sum, const char *entry,
                                unsigned gpu);
// Says what the entry's results are held to: on that GPU or, with 0, on each.
const char *sum_promise_text(Arena *arena, const Sum *sum, const char *entry,
                             unsigned gpu);

#endif
