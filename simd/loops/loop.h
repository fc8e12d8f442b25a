// All that a printed loop needs. Its file is compiled once for each back end, with ZM_BACKEND set
// to that one's name. It first sets ZM_WIDE_LANES if it has 64-bit values, and ZM_MATH_BODIES if it
// calls math functions.
#ifndef ZM_SIMD_LOOPS_LOOP_H
#define ZM_SIMD_LOOPS_LOOP_H

#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__ || !defined(__OPTIMIZE__)
#error "Put the back end's flags after your own: pkg-config --variable=BACKEND_cflags zipmap"
#endif

#ifndef _GNU_SOURCE
#define _GNU_SOURCE // NOLINT(*-reserved-identifier,cert-dcl*): for the constants of math.h
#endif

#define QUOTED(text) #text
// clang-format off
#define HEADER_OF(name) QUOTED(simd/isa/name.h)
// clang-format on
#define ISA_HEADER HEADER_OF(ZM_BACKEND)

#define BYTES_portable 16
#define BYTES_neon 16
#define BYTES_avx2 32
#define BYTES_avx512 64
#define PASTED(a, b) a##b
#define BYTES_OF(name) PASTED(BYTES_, name)
#define VECTOR_BYTES BYTES_OF(ZM_BACKEND)

#include "simd/loops/step.h"

// The vector layer has one lane width. For a second, the build writes a header that includes
// lanes.h with `wide_` before every name.
#ifdef ZM_WIDE_LANES
#include "simd/loops/wide.h"
#endif

#define LANE_BITS 32
#include "simd/loops/lanes.h"
#include "simd/loops/rows.h"
#include "simd/loops/small.h"

#ifdef ZM_WIDE_LANES
#include "simd/loops/resize.h"
#endif

/// Defines a value of a step `s`: `name[k]` is its kth vector. Each op is done on all the vectors
/// before the next, so that the CPU always has independent work at hand.
#define LET(type, name, value)                                                                     \
    type name[MOST_VECTORS];                                                                       \
    EACH(k, s.vectors) name[k] = (type)(value)
#define DO(statement) EACH(k, s.vectors) statement

// Without SSE4.2, GCC 12 crashes if it carries a comparison of 64-bit lanes past a branch, such as
// that of a partial load. So it must not see where a value came from.
#if defined(__SSE2__) && !defined(__SSE4_2__)
#define CONCEAL_WIDE CONCEAL
#else
#define CONCEAL_WIDE(vector) (void)(vector)
#endif

// A 64-bit value has twice as many vectors.
#define WIDE_LET(type, name, value)                                                                \
    type name[2 * MOST_VECTORS];                                                                   \
    EACH(k, 2 * s.vectors) {                                                                       \
        name[k] = (type)(value);                                                                   \
        CONCEAL_WIDE(name[k]);                                                                     \
    }
#define WIDE_DO(statement) EACH(k, 2 * s.vectors) statement

// Has a value computed here. GCC would move all the work on each vector down to its own
// store, and the CPU would then see only one long chain of dependent instructions at a time.
#if defined(__x86_64__) && !defined(__clang__)
#define SETTLE(vector) __asm__ volatile("" : : "v"(vector))
#else
#define SETTLE(vector) (void)(vector)
#endif

#define TABLE_OF(isa, name)                                                                        \
    ZM_DECLARE_LOOP_TABLE(, isa, name) const zm_loop_fn ZM_LOOP_TABLE(isa, name)[]
#define LOOPS_OF(name) TABLE_OF(ZM_BACKEND, name)

#endif
