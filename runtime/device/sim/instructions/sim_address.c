// The instructions that convert an address, or test its state space.
#include "sim_address.h"

uint64_t sim_address_convert(SimOperation *operation) {
  uint64_t window = sim_address_window(operation->form->space);
  return operation->form->flags & SIM_TO_SPACE ? operation->source[0] - window
                                               : operation->source[0] + window;
}

uint64_t sim_address_is_in_space(SimOperation *operation) {
  return sim_address_space(operation->source[0]) == operation->form->space;
}
