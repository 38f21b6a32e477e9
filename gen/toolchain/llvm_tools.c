// The places are those that runtime/suite/toolchains.py searches.
#include "llvm_tools.h"

#include "diag.h"
#include "process.h"

#include <stdlib.h>
#include <unistd.h>

bool llvm_tools_named(const char *request) {
  return text_starts(request, "llvm") && strchr("-=", request[strlen("llvm")]);
}

static const char *program_in(Arena *arena, const char *folder,
                              const char *name) {
  const char *path = folder ? file_join(arena, folder, name) : "";
  return access(path, X_OK) == 0 && !file_is_folder(path) ? path : NULL;
}

static const char *first_on_path(Arena *arena, const char *pattern) {
  Strings found = process_find(arena, pattern);
  return found.count ? found.items[0] : NULL;
}

static const char *answer(Arena *arena, const char *config, const char *flag) {
  const char *output;
  return process_run(arena, COMMAND(config, flag), &output) == 0 && *output
             ? text_next_line(arena, &output)
             : "";
}

static unsigned version_of(Arena *arena, const char *config) {
  return (unsigned)strtoul(answer(arena, config, "--version"), NULL, 10);
}

static const char *find_config(Arena *arena, const char *request) {
  const char *equals = strchr(request, '='),
             *given = equals ? equals + 1 : NULL,
             *suffix = request + strlen("llvm");
  if (given && !file_is_folder(given))
    return access(given, X_OK) == 0 ? given : NULL;
  if (given) {
    const char *found = program_in(arena, given, "llvm-config");
    return found ? found : program_in(arena, given, "bin/llvm-config");
  }
  if (*suffix && (!suffix[1] || suffix[1 + strspn(suffix + 1, "0123456789")]))
    return NULL;
  const char *found =
      first_on_path(arena, arena_format(arena, "llvm-config%s",
                                        *suffix ? suffix : "-[0-9][0-9]"));
  const char *plain = found ? NULL : first_on_path(arena, "llvm-config");
  return plain && (!*suffix ||
                   version_of(arena, plain) == strtoul(suffix + 1, NULL, 10))
             ? plain
             : found;
}

static const char *find_ptxas(Arena *arena) {
  char *self = realpath("/proc/self/exe", NULL);
  const char *beside =
      self ? arena_format(arena, "%.*scuda", (int)(file_base_name(self) - self),
                          self)
           : NULL;
  free(self);
  const char *const toolkits[] = {beside, getenv("CUDA_HOME"),
                                  "/usr/local/cuda"};
  const char *found = first_on_path(arena, "ptxas");
  for (size_t i = 0; !found && i < COUNT_OF(toolkits); i++)
    found = program_in(arena, toolkits[i], "bin/ptxas");
  return found;
}

bool llvm_tools_find(Arena *arena, const char *request, LlvmTools *tools) {
  const char *config = find_config(arena, request);
  if (!config)
    return diag_fail(
        "toolchain '%s' is not installed: its llvm-config was not found",
        request);
  const char *folder = answer(arena, config, "--bindir");
  *tools = (LlvmTools){.name = request,
                       .version = version_of(arena, config),
                       .llc = program_in(arena, folder, "llc"),
                       .tblgen = program_in(arena, folder, "llvm-tblgen"),
                       .include = answer(arena, config, "--includedir"),
                       .ptxas = find_ptxas(arena),
                       .clang = program_in(arena, folder, "clang"),
                       .opt = program_in(arena, folder, "opt")};
  if (!tools->llc || !tools->tblgen)
    return diag_fail("toolchain '%s' needs llc and llvm-tblgen in '%s'",
                     request, folder);
  return tools->ptxas ||
         diag_fail("ptxas was not found; install the CUDA Toolkit");
}
