#include "command.h"

#include "run_argument.h"

#include <stdio.h>

static Status launch(const Invocation *invocation, Device *device,
                     unsigned threads, RunArguments arguments) {
  Arena *arena = invocation->arena;
  const char *path = invocation->words.items[0];
  DeviceArgument *parameters = NEW(arena, DeviceArgument, arguments.count);
  for (size_t i = 0; i < arguments.count; i++)
    parameters[i] = arguments.items[i].parameter;
  Source ptx;
  if (!file_read(arena, path, DEVICE_MAX_PTX_BYTES, &ptx))
    return STATUS_FAULT;
  if (device->load(device, path, ptx.text, ptx.size) != DEVICE_OK ||
      device->launch(device, cli_option(invocation, "--kernel"), threads,
                     parameters, arguments.count) != DEVICE_OK) {
    fprintf(stderr, "%s\n", device->error);
    return STATUS_FAULT;
  }
  bool defined = true;
  FOR_EACH (argument, arguments)
    if (argument->is_output)
      defined &= run_argument_print(argument, path);
  return defined ? STATUS_OK : STATUS_FAULT;
}

static Status run(const Invocation *invocation) {
  Arena *arena = invocation->arena;
  DeviceRequest request;
  uint64_t threads = WARP_LANES;
  if (!cli_device(invocation, &request) ||
      !cli_number(invocation, "--threads", DEVICE_MAX_THREADS, &threads))
    return STATUS_USAGE;
  RunArguments arguments = {0};
  for (size_t i = 1; i < invocation->words.count; i++) {
    RunArgument argument = {0};
    Status status =
        run_argument_read(invocation, invocation->words.items[i], &argument);
    if (status != STATUS_OK)
      return status;
    PUSH(arena, arguments, argument);
  }
  Library *library = library_open(arena, cli_options(invocation, "--spec"),
                                  LIBRARY_WITH_CATALOG);
  if (!library)
    return STATUS_FAULT;
  Device *device = devices_open(arena, request, library, NULL);
  if (!device)
    return STATUS_USAGE;
  Status status = launch(invocation, device, (unsigned)threads, arguments);
  device->close(device);
  return status;
}

const Command command_run = {
    .name = "run",
    .usage = "FILE.ptx ARG...",
    .summary =
        "Run one block of a kernel, and report misuse of warp instructions",
    .details = "Each ARG is one parameter of the kernel:\n"
               "  TYPE:VALUE     a scalar, such as u32:7\n"
               "  in:TYPE:FILE   a buffer of the numbers in a text file\n"
               "  out:TYPE:N     a buffer of N zeros, printed afterwards, one "
               "value a line\n"
               "TYPE is u8, s8, u16, s16, u32, s32, u64, s64, f32 or f64. On "
               "the simulator, an\n"
               "undefined value prints as '?' and fails the run.",
    .least_words = 1,
    .most_words = SIZE_MAX,
    .flags =
        (const Flag[]){
            {"--kernel", "NAME", "the kernel, if the file has several"},
            {"--threads", "N", "the size of the block (32)"},
            {"--spec", "SPEC",
             "add instructions to the catalogue's (repeatable)"},
            FLAG_DEVICE,
            FLAG_TIMEOUT,
            {"--steps", "N",
             "the simulator's limit of instructions (100000000)"},
            {0}},
    .run = run,
};
