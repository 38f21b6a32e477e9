// tests/numba/: lists of the kernels that runtime/suite/numba_driver.py makes.
#include "suite.h"

void suite_numba_test(Emission *emission, const Batch *batch) {
  Out out;
  suite_open(&out, emission, batch,
             "Each entry's Numba intrinsic gives its results.");
  out_line(&out, "// RUN: %%compile \"%%s\" -o \"%%t.ptx\"");
  suite_run_lines(&out, false);
  size_t count = 0;
  FOR_EACH (entry, batch->entries) {
    if (emission->route == ROUTE_NATIVE &&
        !lower_is_bound(*entry, BINDING_NVVM))
      continue;
    count++;
    FixedList kernels = generate_immediates(&out.scratch, *entry);
    suite_entry(&out, *entry);
    for (size_t i = 0; i < kernels.count; i++)
      suite_kernel(&out, *entry, i, &kernels.items[i]);
    out_forget(&out);
  }
  // An intrinsic always takes the native route where there is one.
  suite_close(&out, batch, "numba", ".test",
              emission->route == ROUTE_INLINE ? 0 : count);
}
