// Which targets and PTX versions an entry is tested on.
#ifndef PLAN_H
#define PLAN_H

#include "spec.h"

typedef struct {
  const Target *target;
  unsigned ptx;
  bool allowed;
} Probe;
typedef VECTOR(Probe) Probes;

// Pairs of a target and a PTX version on both sides of each availability limit.
Probes plan_boundaries(Arena *arena, const Targets *targets,
                       Availability availability);

typedef struct {
  const Target *target;
  unsigned ptx;
  bool or_later; // Any later PTX version would do as well.
} Placement;
typedef VECTOR(Placement) Placements;

// The target and PTX version that one form's kernels are compiled for. A
// wrapper gets one placement for each body.
Placements plan_kernels(Arena *arena, const Targets *targets,
                        const Entry *entry, unsigned form);

#endif
