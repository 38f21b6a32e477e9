# ptxas finds a `requires` that is too low or too high. It runs no kernel, so
# the entry that is right is skipped.
# REQUIRES: cuda
# RUN: exits 1 warpgen test "%s" --device sim --toolchain ptxas | FileCheck "%s"
# CHECK:      {{^}}SKIP needs_right
# CHECK-NEXT: {{^}}FAIL needs_low_sm: with ptxas
# CHECK-NEXT: {{^}}FAIL needs_high_sm: with ptxas
# CHECK-NEXT: {{^}}FAIL needs_low_ptx: with ptxas
# CHECK-NEXT: {{^}}FAIL needs_high_ptx: with ptxas
# CHECK-NEXT: {{^}}FAIL needs_suffix: with ptxas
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
