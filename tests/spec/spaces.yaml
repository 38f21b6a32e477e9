# A pointer whose space is plainly not the instruction's gets a warning. It is no error,
# since stored specs must open.
# RUN: warpgen check "%s" 2>&1 | FileCheck "%s" --implicit-check-not=warning:
format: 1
title: Spaces
intrinsics:
  - {name: forgotten, operands: {a: pointer}, effects: barrier, ptx: "mbarrier.inval.shared::cta.b64 [$a]"}
# CHECK: :[[@LINE-1]]:34: warning: the instruction takes a .shared::cta address, but the 'space' of 'a' is generic
  - {name: other, operands: {a: {type: pointer, space: local}}, ptx: "prefetch.global.L2 [$a]"}
# CHECK: :[[@LINE-1]]:30: warning: the instruction takes a .global address, but the 'space' of 'a' is local
  - {name: wider, operands: {a: {type: pointer, space: shared_cluster}}, ptx: "st.shared.b32 [$a], 0"}
# CHECK: :[[@LINE-1]]:30: warning: the instruction takes a .shared address
  - {name: own_block, operands: {a: {type: pointer, space: shared}}, ptx: "st.shared::cluster.b32 [$a], 0"}
  - {name: same_address, operands: {a: pointer}, ptx: "prefetch.global.L2 [$a]"}
  - {name: converted, operands: {a: pointer}, results: {b: u64}, ptx: "cvta.to.shared.u64 $b, $a"}
