// The stages of the ops in lanes of 8 or 16 bits.
#include "simd/bodies/uniform.h"
#include "simd/kernels/stamp.h"

#define ZM_CODE DEFINE_CODE
#include "simd/kernels/small_ops.def"

zm_stage_table EXPORTED(ops) = {
#define ZM_CODE LIST_CODE
#include "simd/kernels/small_ops.def"
};
