format: 1
title: Meeting and electing

intrinsics:
  - name: activemask
    summary: The mask of the lanes that execute this call together.
    requires: {sm: 30, ptx: 6.2}
    results:
      result: u32
    ptx: activemask.b32 $result
    llvm: {call: llvm.nvvm.activemask(), since: 19}
    clang: {call: __nvvm_activemask(), since: 19}
    cuda: __activemask()
    semantics: |
      result = members;
    examples:
      - {lanes: lane % 2 == 0, expect: {result: 0x55555555}, source: numba-cuda}
      - {lanes: lane % 2 == 1, expect: {result: 0xaaaaaaaa}, source: numba-cuda}

  - name: bar_warp_sync
    summary: Waits for the lanes in `mask`, and orders their accesses to memory.
    requires: {sm: 30, ptx: 6.0}
    effects: barrier
    operands:
      mask: {type: u32, role: members}
    ptx: bar.warp.sync $mask
    llvm: {call: llvm.nvvm.bar.warp.sync(mask), since: 14}
    clang: {call: __nvvm_bar_warp_sync(mask), since: 14}
    cuda: __syncwarp(mask = 0xffffffff)
    # It gives no value, so its example says only that tiles may meet apart.
    examples:
      - given: {mask: 0xff << (lane & 24)}

  - name: elect_sync
    summary: Picks one leader among the lanes in `mask`.
    requires: {sm: 90, ptx: 8.0}
    operands:
      mask: {type: u32, role: members}
    results:
      leader: u32
      elected: pred
    ptx: elect.sync $leader|$elected, $mask
    llvm: {call: llvm.nvvm.elect.sync(mask), since: 22}
    semantics: |
      leader = ctz(members);
      elected = lane == leader;
    # The ISA leaves the choice of lane open, so a device is held to this alone.
    ensures: |
      popc(ballot(j, elected[j])) == 1 && (!elected || leader == lane)
    examples:
      - {given: {mask: 0x100}, expect: {leader: 8, elected: true}}
      - {given: {mask: 0x300}, expect: {elected: lane == 8}}
