// A kernel parameter as `warpgen run` takes it, and prints it afterwards.
#ifndef RUN_ARGUMENT_H
#define RUN_ARGUMENT_H

#include "command.h"

typedef struct {
  DeviceArgument parameter;
  Type type;
  bool is_output;
} RunArgument;
typedef VECTOR(RunArgument) RunArguments;

Status run_argument_read(const Invocation *invocation, const char *word,
                         RunArgument *argument);
// Prints a buffer. If it has undefined values, reports the lines of `ptx_path`
// that made them, and returns false.
bool run_argument_print(const RunArgument *argument, const char *ptx_path);

#endif
