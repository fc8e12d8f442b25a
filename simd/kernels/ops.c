// The stages of every op but the math functions.
#include "simd/bodies/all.h"
#include "simd/kernels/patterns.h"
#include "simd/kernels/stamp.h"

#define ZM_OP DEFINE_OP
#define ZM_MATH_OP(...)
#include <zipmap/ops.def>
#define ZM_CODE DEFINE_CODE
#include "simd/codes.def"

zm_stage_table EXPORTED(ops) = {
#define ZM_OP LIST_OP
#define ZM_MATH_OP(...)
#include <zipmap/ops.def>
#define ZM_CODE LIST_CODE
#include "simd/codes.def"
};
