# ptxas finds a `requires` that is too low or too high. It runs no kernel, so
# the entry that is right is skipped.
# REQUIRES: cuda
# RUN: exits 1 warpgen test "%s" --device sim --toolchain ptxas > "%t"
# RUN: FileCheck "%s" < "%t"
# CHECK:      {{^}}SKIP needs_right: no toolchain here ran it
# CHECK-NEXT: {{^}}FAIL needs_low_sm: with ptxas
# CHECK-NEXT: {{^}}FAIL needs_high_sm: with ptxas
# CHECK-NEXT: {{^}}FAIL needs_low_ptx: with ptxas
# CHECK-NEXT: {{^}}FAIL needs_high_ptx: with ptxas
# CHECK-NEXT: {{^}}FAIL needs_suffix: with ptxas
#
# Each failure says what to do.
# DEFINE: %{entry} =
# DEFINE: %{advice} = sed -n "/^%{entry} failed/,/reproduce:/p" "%t" \
# DEFINE:   | FileCheck "%s" --implicit-check-not=note: --check-prefix
# REDEFINE: %{entry} = needs_low_sm
# RUN: %{advice} LOW
# LOW: requires .target sm_90
# LOW: note: raise the entry's 'requires'
# REDEFINE: %{entry} = needs_high_ptx
# RUN: %{advice} HIGH
# HIGH:      the claim: By the spec, ptxas refuses this on sm_90 with PTX 8.0.
# HIGH-NEXT: error: ptxas accepts it there
# HIGH-NEXT: note: lower the entry's 'requires'
#
# ptxas stops at a syntax error, and does not thereby accept the instruction.
# REDEFINE: %{entry} = unreadable
# RUN: %{advice} SYNTAX
# SYNTAX:      the claim: By the spec, ptxas refuses this
# SYNTAX-NEXT: syntax error
# SYNTAX-NEXT: note: check the entry's 'ptx'
format: 1
title: Wrong targets
intrinsics:
  - name: needs_<guess>
    summary: The instruction came with sm_90 and PTX 8.0.
    variants:
      guess:
        right: {sm: 90, ptx: 8.0}
        low_sm: {sm: 89, ptx: 8.0}
        high_sm: {sm: 100, ptx: 8.6}
        low_ptx: {sm: 90, ptx: 7.8}
        high_ptx: {sm: 90, ptx: 8.1}
        suffix: {sm: 90a, ptx: 8.0}
    requires: {sm: <guess.sm>, ptx: <guess.ptx>}
    operands: {mask: {type: u32, role: members}}
    results: {leader: u32, elected: pred}
    ptx: elect.sync $leader|$elected, $mask
    semantics: leader = ctz(members); elected = lane == leader;
  - name: unreadable
    summary: Has a stray bar.
    requires: {sm: 120, ptx: 8.7}
    results: {result: u32}
    ptx: activemask.b32 $result|
    semantics: result = members;
