// Arguments that cover a function's whole domain and crowd where implementations go wrong.
#include "accuracy.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct sampler {
    unsigned short state[3];
    bool single;
    int digits;
    double largest, smallest_normal, smallest;
} sampler;

enum { LANDMARKS = 32 };
_Static_assert(2 * LANDMARKS * 2 * LANDMARKS == BATCH, "the first batch holds all signed pairs");

static double uniform(sampler *s) { return erand48(s->state) + 0x1p-48 * erand48(s->state); }

static int below(sampler *s, int limit) { return (int)(nrand48(s->state) % limit); }

static double either_sign(sampler *s, double x) { return below(s, 2) ? x : -x; }

static double rounded(const sampler *s, double x) { return s->single ? (float)x : x; }

// Special values, and the places where a result or a likely intermediate overflows, underflows or
// saturates.
static double landmark(const sampler *s, int index) {
    const double epsilon = ldexp(1, 1 - s->digits);
    // clang-format off
    const double landmarks[LANDMARKS] = {
        0, INFINITY, NAN, 0.5, 1, 2, 3, 10, 1 - epsilon / 2, 1 + epsilon,
        epsilon, 1 / epsilon, 2 / epsilon - 1,
        log(epsilon / 2), log(epsilon / 4) / 2, sqrt(-log(epsilon)),
        s->largest, s->largest / 2, sqrt(s->largest), log2(s->largest),
        log(s->largest), log(s->largest) + M_LN2,
        s->smallest_normal, sqrt(s->smallest_normal), log(s->smallest_normal),
        sqrt(-log(s->smallest_normal)),
        s->smallest, log2(s->smallest), log(s->smallest), sqrt(-log(s->smallest)),
        M_SQRT1_2, M_PI_2,
    };
    // clang-format on
    return landmarks[index];
}

// From under one ULP to a factor of two away.
static double near(sampler *s, double x) {
    return x * (1 + either_sign(s, ldexp(uniform(s), -below(s, s->digits + 2))));
}

static double any_bits(sampler *s) {
    const uint32_t halves[2] = {(uint32_t)jrand48(s->state), (uint32_t)jrand48(s->state)};
    float narrow = 0;
    double wide = 0;
    memcpy(&narrow, halves, sizeof narrow);
    memcpy(&wide, halves, sizeof wide);
    return s->single ? narrow : wide;
}

static double any_magnitude(sampler *s) {
    switch (below(s, 8)) {
    case 0:
    case 1: return any_bits(s);
    case 2:
    case 3: return near(s, landmark(s, below(s, LANDMARKS)));
    case 4: return M_PI_2 * rint(exp2(uniform(s) * s->digits));
    case 5: return exp2((2 * uniform(s) - 1) * s->digits);
    default: return ldexp(uniform(s), below(s, 11));
    }
}

static double any_value(sampler *s) { return rounded(s, either_sign(s, any_magnitude(s))); }

// An exponent that takes `base` to a chosen magnitude, since most others give 0 or infinity.
static double exponent_for(sampler *s, double base) {
    const double exponent = log(fabs(any_value(s))) / log(fabs(base));
    return base < 0 ? rint(exponent) : exponent;
}

static double second_argument(sampler *s, zm_op op, double first) {
    if (below(s, 3) == 0)
        return any_value(s);
    return op == ZM_OP_POW ? exponent_for(s, first) : first * any_value(s);
}

static double signed_landmark(const sampler *s, int index) {
    return rounded(s, index % 2 ? -landmark(s, index / 2) : landmark(s, index / 2));
}

void sample_batch(batch *out, zm_op op, zm_dtype dtype, int64_t index) {
    const bool single = dtype == ZM_F32;
    const bool binary = zm_op_info(op)->arity == 2;
    sampler s = {
        .state = {(unsigned short)index, (unsigned short)(index >> 16), (unsigned short)op},
        .single = single,
        .digits = single ? FLT_MANT_DIG : DBL_MANT_DIG,
        .largest = single ? FLT_MAX : DBL_MAX,
        .smallest_normal = single ? FLT_MIN : DBL_MIN,
        .smallest = single ? FLT_TRUE_MIN : DBL_TRUE_MIN,
    };
    for (int i = 0; i < BATCH; i++) {
        if (index == 0) {
            out->x[i] = signed_landmark(&s, i % (2 * LANDMARKS));
            out->y[i] = signed_landmark(&s, i / (2 * LANDMARKS));
        } else {
            out->x[i] = any_value(&s);
            out->y[i] = binary ? rounded(&s, second_argument(&s, op, out->x[i])) : 0;
        }
    }
}
