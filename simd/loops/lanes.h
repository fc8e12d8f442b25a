// What a loop does in lanes of one width.
#ifndef ZM_SIMD_LOOPS_LANES_H
#define ZM_SIMD_LOOPS_LANES_H

#include "simd/bodies/all.h"
#include "simd/loops/masks.h"
#include "simd/loops/memory.h"
#include "simd/loops/reducers.h"

#ifdef ZM_MATH_BODIES
#include "simd/math/bodies.h"
#endif

#endif
