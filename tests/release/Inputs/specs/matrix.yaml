format: 1
title: Matrices
description: |
  A fragment is an 8x8 matrix of 16-bit elements, one register in each lane. Lane
  `l` holds row `l / 4`, with column `l % 4 * 2` in its low half and the next
  column in its high half.

  In memory, a row is 16 bytes. Lanes `8 * m` to `8 * m + 7` give the addresses of
  the rows of matrix `m`. On sm_75, the other lanes must give valid addresses too.

intrinsics:
  - name: movmatrix_sync_aligned_m8n8_trans
    summary: Transposes a fragment.
    requires: {sm: 75, ptx: 7.8}
    aligned: true
    operands:
      value: {type: u32, register: true}
    results:
      result: u32
    ptx: movmatrix.sync.aligned.m8n8.trans.b16 $result, $value
    semantics: |
      holder = lane % 4 * 8 + lane / 8;
      half = lane / 4 % 2 * 16;
      result = u32(u16(value[holder] >> half)) | value[holder + 4] >> half << 16;
    examples:
      # Each element is 0x100 * row + column.
      - given: {value: lane / 4 * 0x1000100 + lane % 4 * 0x20002 + 0x10000}
        expect: {result: lane / 4 * 0x10001 + lane % 4 * 0x2000200 + 0x1000000}

  - name: ldmatrix_sync_aligned_m8n8_x<n><trans.name><space.name>
    summary: Loads <n.words><trans.words> from shared memory, by <space.words>.
    variants: &forms
      n:
        1: {words: a fragment}
        2: {words: two fragments}
        4: {words: four fragments}
      trans:
        plain: {name: "", ptx: "", words: "", fragment: "rows{m}"}
        trans:
          name: _trans
          ptx: .trans
          words: ", transposed,"
          fragment: >-
            u32(u16(rows{m}[lane % 4 * 8 + lane / 8] >> lane / 4 % 2 * 16))
            | rows{m}[lane % 4 * 8 + lane / 8 + 4] >> lane / 4 % 2 * 16 << 16
      space:
        generic: {name: "", ptx: "", is: generic, llvm: p0, load_ptx: 6.5, words: a generic address}
        shared: {name: _shared, ptx: .shared, is: shared, llvm: p3, load_ptx: 6.5, words: a shared address}
        cta: {name: _shared_cta, ptx: ".shared::cta", is: shared, llvm: p3, load_ptx: 7.8, words: a shared address of this block}
    requires: {sm: 75, ptx: <space.load_ptx>}
    aligned: true
    operands:
      address: &address {type: pointer, space: <space.is>, bytes: 16}
    results:
      result: {type: u32, count: <n>}
    ptx: ldmatrix.sync.aligned.m8n8.x<n><trans.ptx><space.ptx>.b16 $result, [$address]
    llvm:
      call: llvm.nvvm.ldmatrix.sync.aligned.m8n8.x<n><trans.ptx>.b16.<space.llvm>(address)
      when: {space: [generic, shared]}
      since: 14
    nvvm:
      call: llvm.nvvm.ldmatrix.sync.aligned.m8n8.x<n><trans.ptx>.b16.<space.llvm>(address)
      when: {space: [generic, shared]}
      requires: {sm: 100}
    semantics: |
      for (m, <n>) {
        rows{m} = load(address[8 * m + lane / 4], lane % 4);
        result{m} = <trans.fragment>;
      }
    examples:
      # Each element is 0x100 * row + column, and the rows lie in reverse.
      - when: {trans: plain}
        given: &reversed {address: 31 - lane, memory: (31 - lane) * 0x1000100 + i * 0x20002 + 0x10000}
        expect: {result: &fragment (8 * i + lane / 4) * 0x1000100 + lane % 4 * 0x20002 + 0x10000}
      - when: {trans: trans}
        given: *reversed
        expect: {result: &transposed (8 * i + lane % 4 * 2) * 0x1000100 + lane / 4 * 0x10001 + 0x1000000}

  - name: stmatrix_sync_aligned_m8n8_x<n><trans.name><space.name>
    summary: Stores <n.words><trans.words> to shared memory, by <space.words>.
    variants: *forms
    requires: {sm: 90, ptx: 7.8}
    aligned: true
    operands:
      address: *address
      value: {type: u32, count: <n>}
    ptx: stmatrix.sync.aligned.m8n8.x<n><trans.ptx><space.ptx>.b16 [$address], $value
    llvm:
      call: llvm.nvvm.stmatrix.sync.aligned.m8n8.x<n><trans.ptx>.b16.<space.llvm>(address, value)
      when: {space: [generic, shared]}
      since: 22
    nvvm:
      call: llvm.nvvm.stmatrix.sync.aligned.m8n8.x<n><trans.ptx>.b16.<space.llvm>(address, value)
      when: {space: generic}
      requires: {sm: 100}
    semantics: |
      for (m, <n>) {
        rows{m} = value{m};
        store(address[8 * m + lane / 4], lane % 4, <trans.fragment>);
      }
    examples:
      - when: {trans: plain}
        given: {address: 31 - lane, value: *fragment, memory: 7}
        expect: &rows
          stored: "31 - lane < 8 * <n> ? (31 - lane) * 0x1000100 + i * 0x20002 + 0x10000 : 7"
      - when: {trans: trans}
        given: {address: 31 - lane, value: *transposed, memory: 7}
        expect: *rows

  - name: mma_sync_aligned_m16n8k16_<form>
    summary: Multiplies the 16x16 <form.in> matrix `a` by the 16x8 matrix `b`, and adds the <form.out> matrix `c`.
    description: |
      `a` is four fragments: top left, bottom left, top right, bottom right. `b`
      is two transposed fragments: top, bottom. Of `c` and of the result, a lane
      has two neighbours in row `lane / 4`, then the two that are eight rows below.

      The ISA leaves the order and the rounding of the sum open, so a device is
      held to these semantics only for small whole numbers, where all agree.
    variants:
      form:
        f32_f16: &f32_f16
          in: f16
          widen: from_f16(half{e})
          open: to_f16(
          close: )
          llvm: f32.f32
          out: f32
          type: f32
          holds: nothing
          count: 4
          addend: c{e}
          finish: f32(total{e})
          pack_open: "sum(h, 1, "
          pack_close: )
          element: i
        f32_bf16:
          <<: *f32_f16
          in: bf16
          widen: as_f32(half{e} << 16)
          open: (as_u32(
          close: ) >> 16)
          llvm: bf16
        f16_f16:
          <<: *f32_f16
          llvm: f16.f16
          out: f16
          type: u32
          holds: f16x2
          count: 2
          addend: from_f16(c{e / 2} >> e % 2 * 16)
          finish: to_f16(total{2 * e}) | to_f16(total{2 * e + 1}) << 16
          pack_open: "sum(h, 2, to_f16("
          pack_close: ) << 16 * h)
          element: (2 * i + h)
    requires: {sm: 80, ptx: 7.0}
    aligned: true
    operands:
      a: {type: u32, count: 4, holds: <form.in>x2}
      b: {type: u32, count: 2, holds: <form.in>x2}
      c: &accumulator {type: <form.type>, count: <form.count>, holds: <form.holds>}
    results:
      result: *accumulator
    ptx: mma.sync.aligned.m16n8k16.row.col.<form.out>.<form.in>.<form.in>.<form.out> $result, $a, $b, $c
    llvm: {call: "llvm.nvvm.mma.m16n8k16.row.col.<form.llvm>(a, b, c)", since: 14}
    nvvm: {call: "llvm.nvvm.mma.m16n8k16.row.col.<form.llvm>(a, b, c)", requires: {sm: 100}}
    semantics: |
      for (e, 8) half{e} = a{e / 2} >> e % 2 * 16;
      for (e, 4) half{8 + e} = b{e / 2} >> e % 2 * 16;
      for (e, 12) factor{e} = <form.widen>;
      for (e, 4) {
        addend{e} = <form.addend>;
        total{e} = f64(addend{e}) + sum(k, 16,
            f64(factor{k / 8 * 4 + e / 2 * 2 + k % 2}[lane / 4 * 4 + k % 8 / 2]) *
            f64(factor{8 + k / 8 * 2 + k % 2}[lane % 4 * 8 + e % 2 * 4 + k % 8 / 2]));
      }
      awkward = sum(e, 12, u32(factor{e} != f32(s32(min(max(factor{e}, -8), 8))))) +
                sum(e, 4, u32(addend{e} != f32(s32(min(max(addend{e}, -512), 512)))));
      exact = reduce_or(j, awkward[j]) == 0;
      for (e, <form.count>) result{e} = promised_if(exact, <form.finish>);
    examples:
      # a[r][k] = (3 * r + 5 * k) % 17 - 8, b[k][n] = (7 * k + 4 * n) % 17 - 8 and
      # c[r][n] = 64 * r + n - 512. The result is their plain product and sum.
      - given:
          a: >-
            sum(h, 2, <form.open>f32((3 * (lane / 4 + i % 2 * 8)
            + 5 * (lane % 4 * 2 + h + i / 2 * 8)) % 17) - 8<form.close> << 16 * h)
          b: >-
            sum(h, 2, <form.open>f32((7 * (lane % 4 * 2 + h + i * 8)
            + 4 * (lane / 4)) % 17) - 8<form.close> << 16 * h)
          c: >-
            <form.pack_open>f32(64 * (lane / 4 + <form.element> / 2 * 8)
            + lane % 4 * 2 + <form.element> % 2) - 512<form.pack_close>
        expect:
          result: >-
            <form.pack_open>f32(64 * (lane / 4 + <form.element> / 2 * 8)
            + lane % 4 * 2 + <form.element> % 2) - 512 + sum(k, 16,
            (f32((3 * (lane / 4 + <form.element> / 2 * 8) + 5 * k) % 17) - 8) *
            (f32((7 * k + 4 * (lane % 4 * 2 + <form.element> % 2)) % 17) - 8))<form.pack_close>
      - given: {a: 0, b: 0, c: "<form.pack_open>f32(512)<form.pack_close>"}
        expect: {result: "<form.pack_open>f32(512)<form.pack_close>"}
