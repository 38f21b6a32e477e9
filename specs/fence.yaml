format: 1
title: Fences
group: fence

intrinsics:
  - name: membar_<level>
    summary: Orders this thread's accesses to memory, as <level.words> sees them.
    variants:
      level:
        cta: {cuda: _block, words: its block, sm: 10, ptx: 1.4}
        gl: {cuda: "", words: the whole GPU, sm: 10, ptx: 1.4}
        sys: {cuda: _system, words: the whole system, sm: 20, ptx: 2.0}
    requires: {sm: <level.sm>, ptx: <level.ptx>}
    effects: barrier
    ptx: membar.<level>
    llvm: {call: llvm.nvvm.membar.<level>(), since: 14}
    nvvm: llvm.nvvm.membar.<level>()
    clang: {call: __nvvm_membar_<level>(), since: 14}
    cuda: __threadfence<level.cuda>()
