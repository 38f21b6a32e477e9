// Groups the probes of an intrinsic into entries.
#ifndef SHAPE_H
#define SHAPE_H

#include "survey.h"

typedef enum {
  ROLE_REGISTER,
  ROLE_LITERAL, // The binding passes one value, which callers never see.
  ROLE_NUMBER,  // An immediate that is printed in the instruction.
  ROLE_CHOICES,
} RoleKind;

// What an entry makes of one parameter.
typedef struct {
  RoleKind kind;
  Numbers values;
  // For each value of ROLE_CHOICES, its text and where ptxas accepts that.
  Strings texts;
  VECTOR(Gate *) gates;
} Role;

typedef struct {
  const Probe *first;
  // The instruction, with `$pN_0` for an immediate too.
  const char *text;
  Role *roles; // By parameter.
  // Where ptxas accepts some form, and where llc selects each that it accepts.
  Gate *gates, *native;
} Shape;
typedef VECTOR(Shape) Shapes;

// One entry if that can express all the probes that work. An immediate that
// changes the operands, or that `choices` cannot number, gives an entry for
// each value. If there is none, it sets the intrinsic's obstacle.
Shapes shapes_of(const Survey *survey, Intrinsic *intrinsic);

#endif
