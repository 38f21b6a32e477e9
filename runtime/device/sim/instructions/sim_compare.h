// The instructions that compare integers and floats alike.
#ifndef SIM_COMPARE_H
#define SIM_COMPARE_H

#include "sim_form.h"

// Bit 1 of the result is for the second predicate of a pair.
SimCompute sim_compare_to_predicate;
SimCompute sim_compare_to_value, sim_compare_and_select;

#endif
