#include "llvm_library.h"

#include "diag.h"

#include <dlfcn.h>

// The search starts well above the newest release, since a miss costs little.
enum { OLDEST_VERSION = 19, NEWEST_VERSION = 40 };

static void *open_library(const char *name) {
  return dlopen(name, RTLD_LAZY | RTLD_LOCAL);
}

// A newer LLVM reads the IR of older ones, and knows more intrinsics.
static void *open_newest(void) {
  Arena arena = {0};
  void *library = NULL;
  for (int version = NEWEST_VERSION; !library && version >= OLDEST_VERSION;
       version--)
    library = open_library(arena_format(&arena, "libLLVM.so.%d.1", version));
  arena_free(&arena);
  return library ? library : open_library("libLLVM.so");
}

static void *require(void *library, const char *symbol, const char **missing) {
  void *address = dlsym(library, symbol);
  if (!address && !*missing)
    *missing = symbol;
  return address;
}

bool llvm_load(const char *library, Llvm *llvm) {
  void *handle = library ? open_library(library) : open_newest();
  if (!handle && library)
    return diag_fail("cannot load LLVM: %s", dlerror());
  if (!handle)
    return diag_fail("libLLVM was not found; install LLVM %d or later, or name "
                     "its library with --llvm",
                     OLDEST_VERSION);

  const char *missing = NULL;
#define BIND(Result, name, ...)                                                \
  llvm->name = require(handle, "LLVM" #name, &missing);
  LLVM_FUNCTIONS(BIND)
  return !missing ||
         diag_fail("%s lacks %s; reading IR needs LLVM %d or later",
                   library ? library : "libLLVM", missing, OLDEST_VERSION);
}
