#include "ops/distributions.h"

#include <float.h>
#include <math.h>

/// A float type to compute in, and the words of its width.
typedef struct precision {
    zm_dtype real, word, signed_word;
    int bits, digits;
    int log_terms, sine_terms; ///< enough that the rest of each series is lost in the rounding
} precision;

enum { MAX_TERMS = 11 };

static const precision *precision_of(zm_dtype lanes) {
    static const precision single = {ZM_F32, ZM_U32, ZM_I32, 32, FLT_MANT_DIG, 5, 7};
    static const precision wide = {ZM_F64, ZM_U64, ZM_I64, 64, DBL_MANT_DIG, 10, MAX_TERMS};
    return lanes == ZM_F32 ? &single : &wide;
}

static zm_value word_of(zm_sampler *sampler, uint32_t stream, zm_dtype word) {
    sampler->streams[stream] = (zm_philox_stream){sampler->seed, stream, word};
    return zm_philox_word(sampler->graph, &sampler->streams[stream], sampler->flat, sampler->isa);
}

static zm_value times(zm_graph *g, zm_value x, double factor) {
    return zm_multiply(g, x, zm_imm(g, factor));
}

static zm_value plus(zm_graph *g, zm_value x, double term) { return zm_add(g, x, zm_imm(g, term)); }

zm_value zm_sample_between(zm_sampler *sampler, zm_dtype lanes, double low, double high) {
    zm_graph *g = sampler->graph;
    const precision *p = precision_of(lanes);
    const zm_value top =
        zm_right_shift(g, word_of(sampler, 0, p->word), zm_imm(g, p->bits - p->digits));
    const zm_value steps = zm_cast(g, zm_cast(g, top, p->signed_word), lanes);
    // Working from the centre, with `unit` exact in [-1, 1), no range is wide enough to overflow.
    const zm_value unit = plus(g, times(g, steps, ldexp(1, 1 - p->digits)), -1);
    return plus(g, times(g, unit, high / 2 - low / 2), low / 2 + high / 2);
}

/// The upper half of the 128-bit product.
static zm_value multiply_high(zm_graph *g, zm_value x, uint64_t factor) {
    const zm_value half = zm_imm(g, 32);
    const zm_value mask = zm_imm(g, UINT32_MAX);
    const zm_value x_low = zm_bitwise_and(g, x, mask);
    const zm_value x_high = zm_right_shift(g, x, half);
    const zm_value low = zm_imm(g, factor & UINT32_MAX);
    const zm_value high = zm_imm(g, factor >> 32);
    const zm_value middle =
        zm_fma(g, x_high, low, zm_right_shift(g, zm_multiply(g, x_low, low), half));
    const zm_value carried = zm_right_shift(g, middle, half);
    if (factor <= UINT32_MAX)
        return carried;
    const zm_value other = zm_fma(g, x_low, high, zm_bitwise_and(g, middle, mask));
    return zm_fma(g, x_high, high, zm_add(g, carried, zm_right_shift(g, other, half)));
}

// The whole part of `count` times a random fraction. With 32 more bits in the fraction than in
// `count`, no value is favoured by more than 2^-32 of its share, and no draw need be thrown away.
zm_value zm_sample_up_to(zm_sampler *sampler, uint64_t most) {
    zm_graph *g = sampler->graph;
    const zm_value upper = word_of(sampler, 0, ZM_U64);
    if (most == UINT64_MAX)
        return upper;
    const uint64_t count = most + 1;
    const zm_value whole = multiply_high(g, upper, count);
    if (count <= UINT32_MAX)
        return whole;
    const zm_value extra = multiply_high(g, word_of(sampler, 1, ZM_U64), count);
    const zm_value fraction = zm_fma(g, upper, zm_imm(g, count), extra);
    return zm_add(g, whole, zm_cast(g, zm_less(g, fraction, extra), ZM_U64));
}

/// `x` times the polynomial in `x * x` that has these coefficients.
static zm_value odd_series(zm_graph *g, zm_value x, const double *coefficients, int terms) {
    const zm_value square = zm_multiply(g, x, x);
    zm_value sum = zm_imm(g, coefficients[terms - 1]);
    for (int term = terms - 2; term >= 0; term--)
        sum = plus(g, zm_multiply(g, sum, square), coefficients[term]);
    return zm_multiply(g, sum, x);
}

/// -log(u) for u in [2^-bits, 1]. Doublings, found by bisection, bring u within a factor of sqrt(2)
/// of 1, and there log(u) = 2 atanh((u - 1) / (u + 1)) converges fast.
static zm_value minus_log(zm_graph *g, zm_value u, const precision *p) {
    zm_value doublings = zm_imm_as(g, p->real, 0);
    for (int step = p->bits / 2; step > 0; step /= 2) {
        const zm_value small = zm_less(g, u, zm_imm_as(g, p->real, ldexp(M_SQRT2, -step)));
        u = zm_select(g, small, times(g, u, ldexp(1, step)), u);
        doublings = zm_select(g, small, plus(g, doublings, step), doublings);
    }
    double coefficients[MAX_TERMS] = {0};
    for (int term = 0; term < p->log_terms; term++)
        coefficients[term] = 2.0 / (2 * term + 1);
    const zm_value ratio = zm_divide(g, plus(g, u, -1), plus(g, u, 1));
    return zm_subtract(g, times(g, doublings, M_LN2),
                       odd_series(g, ratio, coefficients, p->log_terms));
}

/// sin(angle) for an angle within pi / 2 of 0.
static zm_value sine(zm_graph *g, zm_value angle, const precision *p) {
    double coefficients[MAX_TERMS] = {1};
    for (int term = 1; term < p->sine_terms; term++)
        coefficients[term] = -coefficients[term - 1] / (2 * term * (2 * term + 1));
    return odd_series(g, angle, coefficients, p->sine_terms);
}

// Box and Muller's transform. The sine over half a turn is distributed as over a whole one.
zm_value zm_sample_normal(zm_sampler *sampler, zm_dtype lanes) {
    zm_graph *g = sampler->graph;
    const precision *p = precision_of(lanes);
    const zm_value never_zero = zm_bitwise_or(g, word_of(sampler, 0, p->word), zm_imm(g, 1));
    const zm_value u = times(g, zm_cast(g, never_zero, lanes), ldexp(1, -p->bits));
    const zm_value radius = zm_sqrt(g, times(g, minus_log(g, u, p), 2));
    const zm_value turn = zm_cast(g, word_of(sampler, 1, p->word), p->signed_word);
    const zm_value angle = times(g, zm_cast(g, turn, lanes), ldexp(M_PI, -p->bits));
    return zm_multiply(g, radius, sine(g, angle, p));
}

zm_value zm_sample_bernoulli(zm_sampler *sampler, double probability) {
    zm_graph *g = sampler->graph;
    return zm_less(g, word_of(sampler, 0, ZM_U32), zm_imm(g, llround(probability * 0x1p32)));
}
