#include "trial.h"

#include "bundle.h"
#include "folder.h"
#include "spec_text.h"

#include <stdlib.h>

// The start of a command that runs the same specs in the same way.
static const char *same_command(const Invocation *invocation,
                                DeviceKind device) {
  Text text = {.arena = invocation->arena};
  text_format(&text, "%s %s", text_shell_word(text.arena, invocation->program),
              invocation->command->name);
  FOR_EACH (word, invocation->words)
    text_format(&text, " %s",
                text_shell_word(
                    text.arena,
                    **word == '-' ? file_join(text.arena, ".", *word) : *word));
  if (cli_option(invocation, "--with-catalog"))
    text_add(&text, " --with-catalog");
  if (cli_option(invocation, "--route"))
    text_format(&text, " --route %s", cli_option(invocation, "--route"));
  text_format(&text, " --device %s", device_kind_names[device]);
  return text.bytes;
}

static Status run_suite(const Invocation *invocation, Trial trial,
                        const char *folder, DeviceKind device, Report *report) {
  Arena *arena = invocation->arena;
  const char *bundle = cli_option(invocation, "--bundle");
  if (!folder_write(arena, folder, report->emission->files))
    return STATUS_FAULT;
  if (!lit_run(arena, folder, invocation->command->name,
               cli_options(invocation, "--toolchain"),
               device_kind_names[device], &report->outcomes))
    return STATUS_USAGE;
  Sources files = {0};
  bool bundled =
      !bundle || (bundle_make(arena, report->library,
                              spec_text(arena, report->emission->spec),
                              report->outcomes, &files) &&
                  folder_write(arena, bundle, files));
  Status status = trial.print(arena, report);
  return bundled ? status : STATUS_FAULT;
}

// Writing to a folder would remove as stale what another command wrote there.
static bool is_free(const Invocation *invocation, const char *flag,
                    bool (*is_ours)(Arena *, const char *)) {
  const char *folder = cli_option(invocation, flag);
  Strings present = {0};
  if (folder && file_is_folder(folder) && !is_ours(invocation->arena, folder) &&
      !file_list(invocation->arena, folder, &present))
    return false;
  return !present.count || cli_usage(invocation,
                                     "%s takes a folder that is new, empty or "
                                     "its own, and '%s' is in use",
                                     flag, folder);
}

static Status run_in_folder(const Invocation *invocation, Trial trial,
                            DeviceKind device, Report *report) {
  const char *kept = cli_option(invocation, "--keep"),
             *parent = getenv("TMPDIR");
  if (kept)
    return run_suite(invocation, trial, kept, device, report);
  char *folder = arena_format(invocation->arena, "%s/warpgen-XXXXXX",
                              parent && *parent ? parent : "/tmp");
  if (!mkdtemp(folder)) {
    file_error("create the folder", folder);
    return STATUS_FAULT;
  }
  Status status = run_suite(invocation, trial, folder, device, report);
  file_remove_tree(folder);
  return status;
}

Status trial_run(const Invocation *invocation, Trial trial) {
  Arena *arena = invocation->arena;
  DeviceRequest request;
  int route = ROUTE_AUTO;
  if (!cli_device(invocation, &request) ||
      !is_free(invocation, "--keep", lit_has_run) ||
      !is_free(invocation, "--bundle", bundle_exists) ||
      !cli_choice(invocation, "--route", cli_option(invocation, "--route"),
                  route_names, &route))
    return STATUS_USAGE;
  Emission emission = {.arena = arena,
                       .prefix = DEFAULT_PREFIX,
                       .route = (Route)route,
                       .only = cli_option(invocation, "--only")};
  Report report = {.emission = &emission,
                   .library = cli_open(invocation, 0, 0),
                   .requires_run = cli_option(invocation, "--require-run")};
  if (report.library)
    emission.spec =
        library_spec(report.library, emission.only ? emission.only : "*");
  if (!emission.spec ||
      !cli_check(arena, emission.spec, false, &report.recordings))
    return STATUS_FAULT;
  bool any = false;
  FOR_EACH (entry, emission.spec->entries)
    any |= emit_is_tested(&emission, *entry);
  if (!any) {
    diag_fail("no entry matches '%s'", emission.only ? emission.only : "*");
    return STATUS_FAULT;
  }

  // The device is chosen once, so that the report can name it.
  Device *device = devices_open(arena, request, NULL, NULL);
  if (!device)
    return STATUS_USAGE;
  DeviceKind kind = device->driver ? DEVICES_CUDA : DEVICES_SIM;
  report.device = devices_describe(arena, device);
  report.on_gpu = device->driver;
  report.command = same_command(invocation, kind);
  device->close(device);
  return trial.emit(&emission) ? run_in_folder(invocation, trial, kind, &report)
                               : STATUS_FAULT;
}
