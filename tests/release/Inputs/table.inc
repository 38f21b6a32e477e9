// A code generator, written against the release's selection table. It sizes its
// own arrays by the table's limit, and copies a selection as a value.
#include "warp_isel.h"

#include <stdio.h>
#include <string.h>

static struct warp_isel_selection select_registers(unsigned id) {
  struct warp_isel_operand operands[WARP_ISEL_MAX_FIELDS] = {{0}};
  struct warp_isel_selection found = {0};
  const struct warp_isel_entry *entry = &warp_isel_entries[id];
  for (unsigned i = 0; i < entry->operands_count; i++)
    if (entry->operands[i].immediate)
      operands[i] = (struct warp_isel_operand){true, entry->operands[i].least};
  warp_isel_select(id, operands, (struct warp_isel_target){90, 'a', 80},
                   &found);
  return found;
}

int main(void) {
  _Static_assert(WARP_ISEL_PRED == 0 && WARP_ISEL_POINTER == 11 &&
                     WARP_ISEL_BARRIER == 3 && WARP_ISEL_MAX_FIELDS >= 32,
                 "the release's numbers");
  for (unsigned id = 0; id < warp_isel_entry_count; id++) {
    struct warp_isel_selection found = select_registers(id);
    char constraints[sizeof found.constraints];
    memcpy(constraints, found.constraints, sizeof constraints);
    printf("%s: %s %s\n", warp_isel_entries[id].name,
           found.ptx ? found.ptx : found.reason, constraints);
  }
  const struct warp_isel_field *from =
      warp_isel_entries[WARP_ID_LOAD_PAIR].operands;
  printf("%s: %s %u %u %c\n", from->name, warp_isel_types[from->type].name,
         from->address_space, from->bytes,
         warp_isel_types[from->type].constraint);
}
