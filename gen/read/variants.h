// An entry's axes, and the entries that their product stands for.
#ifndef VARIANTS_H
#define VARIANTS_H

#include "map.h"
#include "node.h"

enum { MAX_ENTRY_VARIANTS = 16384, MAX_VARIANTS = 262144 };

typedef struct {
  const Node *name;
  const Node *values; // A list of names, or a map from names to their fields.
  size_t count;
  size_t chosen;
} Axis;

// The axes, with one value of each chosen.
typedef struct {
  Arena *arena, *scratch;
  Diagnostics *diagnostics;
  const Node *node;
  VECTOR(Axis) axes;
  Map by_name;
  size_t count; // The product.
} Variants;

// Fills in `axes` and `count` from an entry's `variants`, which may be NULL.
bool variants_read(Variants *variants, const Node *node);
// The total bytes that substitution inserts into `node`, over all variants. It
// stops counting past TREE_MAX_WEIGHT.
size_t variants_inserted_size(const Variants *variants, const Node *node);
// The last axis changes fastest.
void variants_choose(Variants *variants, size_t index);
// "op=min, ty=s32", or NULL if there are no axes.
const char *variants_label(const Variants *variants);
// Whether a map from axes to values, as in `when`, picks the chosen variant.
bool variants_match(const Variants *variants, const Node *condition);
// Returns `node` with each `<axis>` and `<axis.field>` replaced. Subtrees
// without any are shared, not copied.
const Node *variants_apply(const Variants *variants, const Node *node);

#endif
