// Ranks the statements of a function, which decides where lanes reconverge.
//
// Of the lanes that can run, those at the lowest rank run first, so the others
// wait for them wherever their paths meet. Ranks follow the control flow, not
// the addresses: a statement comes after all that lead to it, a loop before
// what follows it, and the next iteration of a loop after all of its body. So
// lanes meet at the immediate post-dominator of their branch at the latest, and
// a path that only exits holds nobody up.
#ifndef SIM_ORDER_H
#define SIM_ORDER_H

#include "sim_module.h"

void sim_order_function(SimFunction *function);

// The rank of a lane that moves from one statement to another. The low half of
// a rank is the statement's position, which falls only on a loop's back edge.
static inline uint64_t sim_order_rank(const SimStatement *from,
                                      const SimStatement *to) {
  return (uint32_t)to->rank > (uint32_t)from->rank ? to->rank : to->repeat_rank;
}

#endif
