// The audit of an LLVM's own intrinsics.
#ifndef AUDIT_LLVM_H
#define AUDIT_LLVM_H

#include "command.h"

bool audit_names_llvm(const Invocation *invocation);
Status audit_llvm(const Invocation *invocation);
void audit_print_indented(Arena *arena, const char *indent, const char *text);

#endif
