#include "reference.h"

#include <math.h>
#include <stdlib.h>

#include "simd/math/bounds.h"

const op_row op_rows[ZM_OP_END] = {
#define ZM_OP(ID, name, arity, spelling, RULE, ...) [ZM_OP_##ID] = {#name, arity, TYPING_##RULE, 0},
#define ZM_MATH_OP(ID, name, arity, spelling, RULE, ...)                                           \
    [ZM_OP_##ID] = {#name, arity, TYPING_##RULE, true},
#include <zipmap/ops.def>
};

static wide product(wide a, wide b) {
    const wide limit = (wide)1 << 100;
    wide exact = 0;
    if (!__builtin_mul_overflow(a, b, &exact) && -limit < exact && exact < limit)
        return exact;
    return limit + (uint64_t)exact;
}

static wide power(wide base, wide exponent) {
    if (exponent < 0 && base != 1 && base != -1)
        return 0;
    wide result = 1;
    for (uint64_t rest = (uint64_t)exponent; rest != 0; rest /= 2) {
        if (rest % 2 == 1)
            result = product(result, base);
        base = product(base, base);
    }
    return result;
}

static wide floor_quotient(wide a, wide b) {
    return b == 0 ? 0 : a / b - (a % b != 0 && (a < 0) != (b < 0));
}

static wide clipped(wide value, wide low, wide high) {
    const wide raised = value < low ? low : value;
    return raised > high ? high : raised;
}

static double lesser(double a, double b) { return isnan(a) || is_below(a, b) ? a : b; }
static double greater(double a, double b) { return isnan(a) || is_below(b, a) ? a : b; }

static double fused(double a, double b, double c, zm_dtype dtype) {
    return dtype == ZM_F32 ? fmaf((float)a, (float)b, (float)c) : fma(a, b, c);
}

static double real_remainder(double a, double b) {
    const double rest = fmod(a, b);
    if (rest == 0)
        return copysign(0, b);
    return (rest < 0) != (b < 0) ? rest + b : rest;
}

/// As in Python and NumPy: the whole number nearest to (a - a % b) / b, each step rounded.
static double real_quotient(double a, double b, zm_dtype dtype) {
    if (b == 0)
        return a / b;
    const double rest = fmod(a, b);
    double quotient = round_real(round_real(a - rest, dtype) / b, dtype);
    if (rest != 0 && (rest < 0) != (b < 0))
        quotient = round_real(quotient - 1, dtype);
    if (quotient == 0)
        return copysign(0, a / b);
    return floor(quotient) + (quotient - floor(quotient) > 0.5);
}

/// C's nextafter, among the values of any float dtype.
static double step_toward(double value, double target, zm_dtype dtype) {
    if (!is_half(dtype))
        return dtype == ZM_F32 ? nextafterf((float)value, (float)target) : nextafter(value, target);
    if (value == target || isunordered(value, target))
        return isnan(value) ? value : target;
    if (isinf(value))
        return copysign(zm_dtype_info(dtype)->largest.f, value);
    const double step = (double)spacing_at(fabs(nextafter(value, target)), dtype);
    return copysign(value + copysign(step, target - value), value == 0 ? target : value);
}

/// A form that the type rules never ask for.
#define NONE (abort(), 0)

enum { TURNS, STEADY };

#define REFERENCE(ID, course, on_integers, on_reals)                                               \
    static wide ID##_integers(wide a, wide b, wide c, int bits) {                                  \
        (void)a, (void)b, (void)c, (void)bits;                                                     \
        return (on_integers);                                                                      \
    }                                                                                              \
    static double ID##_reals(double a, double b, double c, zm_dtype dtype) {                       \
        (void)a, (void)b, (void)c, (void)dtype;                                                    \
        return (on_reals);                                                                         \
    }
#define STEADY_MATH(ID)
#include "references.def"

static const int courses[ZM_OP_END] = {
#define REFERENCE(ID, course, ...) [ZM_OP_##ID] = (course),
#define STEADY_MATH(ID) [ZM_OP_##ID] = STEADY,
#include "references.def"
};

// Those that libm lacks.
static long double logaddexpl(long double a, long double b) {
    return a == b ? a + logl(2) : fmaxl(a, b) + log1pl(expl(-fabsl(a - b)));
}
#define logaddexp(a, b) ((double)logaddexpl(a, b))
#define rsqrt(x) (1 / sqrt(x))
#define rsqrtl(x) (1 / sqrtl(x))
#define sigmoid(x) (1 / (1 + exp(-(x))))
#define sigmoidl(x) (1 / (1 + expl(-(x))))
// glibc's x87 powl takes -2^63 for a positive exponent of -inf.
#define powl(a, b) (isinf(a) ? pow(a, b) : powl(a, b))

// The true value, in a type far more precise than the working one.
#define CALL_1(function) function(a)
#define CALL_2(function) function(a, b)
#define ZM_OP(...)
#define ZM_MATH_OP(ID, name, arity, ...)                                                           \
    static long double ID##_truth(double a, double b, zm_dtype dtype) {                            \
        (void)b;                                                                                   \
        return dtype == ZM_F32 ? CALL_##arity(name) : CALL_##arity(name##l);                       \
    }
#include <zipmap/ops.def>

static const struct {
    wide (*integers)(wide a, wide b, wide c, int bits);
    double (*reals)(double a, double b, double c, zm_dtype dtype);
    long double (*truth)(double a, double b, zm_dtype dtype);
} references[ZM_OP_END] = {
#define ZM_OP(ID, ...) [ZM_OP_##ID] = {ID##_integers, ID##_reals, NULL},
#define ZM_MATH_OP(ID, ...) [ZM_OP_##ID] = {.truth = ID##_truth},
#include <zipmap/ops.def>
};

wide reference_integer(zm_op op, const cell *operands, zm_dtype dtype) {
    if (op == ZM_OP_POW)
        return power(operands[0].integer, operands[1].integer);
    return references[op].integers(operands[0].integer, operands[1].integer, operands[2].integer,
                                   dtype == ZM_BOOL ? 1 : bits_of(dtype));
}

static double nearest(long double value, zm_dtype dtype) {
    return dtype == ZM_F32 ? (float)value : (double)value;
}

/// The values of `dtype` within `bound` ULP of `truth`, and of its sign. Where terms of a greater
/// size cancel, the ULP is theirs and the sign may be lost.
static cell values_near(long double truth, double bound, double cancelled, zm_dtype dtype) {
    const long double size = fabsl(truth);
    if ((truth == 0 && cancelled == 0) || !isfinite(truth))
        return real_cell((double)truth);
    const long double reach = bound * spacing_at(fmaxl(size, cancelled), dtype);
    double low = nearest(cancelled > size ? size - reach : fmaxl(size - reach, 0), dtype);
    double high = nearest(size + reach, dtype);
    if (low < size - reach)
        low = step_toward(low, INFINITY, dtype);
    if (high > size + reach && isfinite(high))
        high = step_toward(high, 0, dtype);
    return truth > 0 ? (cell){.low = low, .high = high} : (cell){.low = -high, .high = -low};
}

static cell at_point(zm_op op, double a, double b, double c, zm_dtype dtype, bool fast_math) {
    if (op == ZM_OP_POW && (a == 1 || b == 0 || isinf(b)))
        return real_cell(pow(a, b)); // special cases, which are exact
    if (op_rows[op].is_math) {
        // fast_math makes products of a small constant power, and promises 4 ULP for them.
        const bool multiplies = fast_math && op == ZM_OP_POW && b >= -2 && b <= 4 && b == trunc(b);
        const double bound = multiplies ? 4 : error_bound(op, dtype, fast_math);
        return values_near(references[op].truth(a, b, dtype), bound, cancelled_size(op, a, b),
                           dtype);
    }
    const double value = round_real(references[op].reals(a, b, c, dtype), dtype);
    // A contraction keeps the exact product, which lies between the rounded one's neighbours.
    const bool may_stay_exact =
        fast_math && op == ZM_OP_MULTIPLY && isfinite(a) && isfinite(b) && a != 0 && b != 0;
    if (may_stay_exact && (fma(a, b, -value) != 0 || fabs(value) < 0x1p-960))
        return (cell){.low = step_toward(value, -INFINITY, dtype),
                      .high = step_toward(value, INFINITY, dtype)};
    return real_cell(value);
}

/// Whether the op's extremes over its operands' ranges lie at their ends, or at a zero.
static bool is_steady(zm_op op, const cell *operands, zm_dtype dtype) {
    if (op == ZM_OP_POW)
        return isfinite(operands[1].low) && isfinite(operands[1].high) &&
               (is_exact(operands[1], dtype) || operands[0].low > 0);
    return courses[op] == STEADY;
}

/// The points of a range where a steady op can have an extreme.
typedef struct probes {
    int count;
    double at[4];
} probes;

static probes probes_of(cell range) {
    probes out = {1, {range.low, range.high, -0.0, 0.0}};
    if (is_below(range.low, range.high))
        out.count = signbit(range.low) && !signbit(range.high) ? 4 : 2;
    return out;
}

cell reference_real(zm_op op, const cell *operands, zm_dtype dtype, bool fast_math) {
    const probes a = probes_of(operands[0]), b = probes_of(operands[1]), c = probes_of(operands[2]);
    const int count = a.count * b.count * c.count;
    if (count > 1 && !is_steady(op, operands, dtype))
        return unknown_cell();
    cell range = at_point(op, a.at[0], b.at[0], c.at[0], dtype, fast_math);
    for (int i = 1; i < count; i++)
        range = join_ranges(range, at_point(op, a.at[i % a.count], b.at[i / a.count % b.count],
                                            c.at[i / a.count / b.count], dtype, fast_math));
    return range;
}
