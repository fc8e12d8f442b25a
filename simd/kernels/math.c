// The stages of the math functions, in a file of their own so that they build in parallel.
#include "simd/kernels/stamp.h"
#include "simd/math/bodies.h"

#define ZM_OP(...)
#define ZM_MATH_OP DEFINE_OP
#include <zipmap/ops.def>

zm_stage_table EXPORTED(math) = {
#define ZM_OP(...)
#define ZM_MATH_OP LIST_OP
#include <zipmap/ops.def>
};
