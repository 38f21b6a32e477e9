// Finds the programs of one LLVM, and ptxas.
#ifndef LLVM_TOOLS_H
#define LLVM_TOOLS_H

#include "text.h"

typedef struct {
  const char *name; // As the user gave it.
  unsigned version;
  const char *llc, *tblgen, *include, *ptxas;
  const char *clang, *opt; // NULL if this LLVM has none.
} LlvmTools;

// Whether `request` is "llvm", "llvm-N" or "llvm=PATH".
bool llvm_tools_named(const char *request);
// Returns false after reporting what is missing.
bool llvm_tools_find(Arena *arena, const char *request, LlvmTools *tools);

#endif
