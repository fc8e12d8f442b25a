// What each op means for complex operands, as a text in real ops.
#ifndef ZM_CORE_COMPLEX_FORMULAS_H
#define ZM_CORE_COMPLEX_FORMULAS_H

#include <zipmap/op.h>

/// NULL if the op takes no complex numbers.
extern const char *const zm_complex_formulas[ZM_OP_END];

/// A cheaper form of the quotient, for a divisor `u` that is real.
extern const char zm_complex_over_real[];

#endif
