// What `test` and `audit` share: writing, running and reporting on a suite.
#ifndef TRIAL_H
#define TRIAL_H

#include "report.h"

// clang-format off
#define FLAG_KEEP {"--keep", "DIR", "work in DIR, and leave the suite and its PTX there"}
#define FLAG_BUNDLE {"--bundle", "DIR", "also write what 'replay' needs to run them elsewhere"}
// clang-format on

typedef struct {
  // Returns false, after reporting it, if there is nothing to run.
  bool (*emit)(Emission *emission);
  Status (*print)(Arena *arena, const Report *report);
} Trial;

Status trial_run(const Invocation *invocation, Trial trial);

#endif
