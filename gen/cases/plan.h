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

// The points on both sides of each boundary.
Probes plan_boundaries(Arena *arena, const Targets *targets,
                       Availability availability);

typedef struct {
  const Target *target;
  unsigned ptx;
  bool or_later; // Any later version would test the same.
} Placement;
typedef VECTOR(Placement) Placements;

// Where the kernels of one form are compiled: in one place, or in one for each
// body.
Placements plan_kernels(Arena *arena, const Targets *targets,
                        const Entry *entry, unsigned form);

#endif
