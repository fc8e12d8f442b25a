// Every body but those of the math functions, for the stages and for compiled loops.
#ifndef ZM_SIMD_BODIES_ALL_H
#define ZM_SIMD_BODIES_ALL_H

#include "simd/bodies/arithmetic.h"
#include "simd/bodies/cast.h"
#include "simd/bodies/convert.h"
#include "simd/bodies/division.h"
#include "simd/bodies/logic.h"
#include "simd/bodies/product.h"
#include "simd/bodies/uniform.h"

#endif
