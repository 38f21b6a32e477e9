format: 1
title: Block barriers
group: barrier

intrinsics:
  - name: bar_red_<op>
    summary: Waits for the whole block, and gives <op.words>.
    variants:
      op:
        popc: {type: u32, result: s32, cuda: count, words: the number of threads in which `predicate` holds}
        and: {type: pred, result: pred, cuda: and, words: whether `predicate` holds in every thread}
        or: {type: pred, result: pred, cuda: or, words: whether `predicate` holds in some thread}
    requires: {sm: 20, ptx: 2.0}
    effects: barrier
    aligned: true
    operands: {predicate: pred}
    results: {result: <op.result>}
    ptx: bar.red.<op>.<op.type> $result, 0, $predicate
    cuda: __syncthreads_<op.cuda>(predicate)

  - name: trap
    summary: Ends the kernel with an error.
    requires: {sm: 10, ptx: 1.0}
    effects: barrier
    ptx: trap
    cuda: __trap()
