# Corners of spec format 1 that the release accepted and its catalogue does not use.
format: 1
title: Corners
intrinsics:
  - name: f16 # Names that later became words of the format.
    effects: pure
    operands: {vector: u32, pred: pred}
    results: {bf16: u32}
    ptx: selp.u32 $bf16, $vector, 7, $pred
    llvm: llvm.nvvm.corner(vector, pred) -> (bf16, pred)
    semantics: "bf16 = pred ? vector : 7;"
    examples: [{given: {vector: 3, pred: lane < 2}, expect: {bf16: "lane < 2 ? 3 : 7"}}]
  - name: load_pair
    operands: {from: {type: pointer, space: shared, bytes: 8}}
    results: {v2: {type: u32, count: 2}}
    ptx: ld.shared.v2.u32 $v2, [$from]
    semantics: for (i, 2) v2{i} = load(from, i);
    examples: [{given: {memory: "sum(k, i + 1, 5)"}, expect: {v2: 5 * i + 5}}]
  - name: store_word
    requires: {sm: 20, ptx: 2.0}
    operands: {to: {type: pointer, bytes: 4}, value: u32}
    ptx: st.u32 [$to], $value
    semantics: store(to, 0, value);
  - name: meet # It has no semantics.
    requires: {sm: 30, ptx: 6.0}
    effects: barrier
    operands: {mask: {type: u32, role: members}}
    ptx: bar.warp.sync $mask
  - name: shift
    effects: pure
    operands: {a: u32, by: {type: u32, immediate: true, range: [0, 8]}}
    results: {r: u32}
    ptx: shl.b32 $r, $a, $by
    semantics: r = a << by;
wrappers:
  - name: widening # The elements of `x` differ in type.
    operands: {x0: u8}
    results: {r: u32}
    body: for (i, 3) x{i + 1} = u32(x{i}) * 2; r = f16(x3, true);
    semantics: for (i, 3) x{i + 1} = u32(x{i}) * 2; r = x3;
    examples: [{given: {x0: 200}, expect: {r: 1600}}]
  - name: sparse # `x1{i}` and `x{10 + i}` are the same names.
    operands: {a: u32}
    results: {r: u32}
    body: &sparse |
      for (i, 3) x1{i} = a + i;
      for (i, 3) y{1000 * i} = x{12 - i} * 2;
      r = y0 - y2000 + y1000;
    semantics: *sparse
    examples: [{given: {a: 1}, expect: {r: 8}}]
  - name: constants # A loop computes an immediate.
    operands: {x0: u32, mask: {type: u32, role: members}}
    results: {r: u32}
    body: |
      for (i, 3) { by{i} = 1 << i; x{i + 1} = shift(x{i}, by{i}); meet(mask); }
      r = x3;
    semantics: |
      for (i, 3) x{i + 1} = x{(lane | 63) % (i + 1) * 0 + i} << (1 << i);
      r = x3;
    examples: [{given: {x0: 1}, expect: {r: 128}}]
