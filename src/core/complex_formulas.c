// A formula's operands are `z`, which is x + yj, and `w`, which is u + vj. A third one is `t`, and
// so is the condition of a select. These constants belong to the parts' dtype:
//
//   one      1, which keeps what it meets from being weak
//   eps      the distance from 1 to the next float
//   huge     an eighth of the largest float
//   tiny     the smallest normal float, over eps
//   ceiling  a number whose exponential is well short of overflow
//
// Results at infinities, NaNs and signed zeros are NumPy's, which for the functions are those of
// C's Annex G. Scaling is by powers of two, so it rounds nothing.
#include "core/complex_formulas.h"

// clang-format off

// The divisor is scaled to about 1, and the dividend only near the ends of the range. So a quotient
// of small integers is exact, and z/z is 1.
#define QUOTIENT                                                                                   \
    "lead = abs(u) - abs(v); m = where(lead >= 0, u, v); s = eps / (m - nextafter(m, 0));"         \
    "c = where(lead == inf, 1, u*s); d = where(lead == -inf, 1, v*s);"                             \
    "n = maximum(abs(x), abs(y)); k = where(n > huge, 0.125, where(n < tiny, 1/(eps*eps), 1));"    \
    "a = x*k; b = y*k; q = c*c + d*d; zero = (u == 0) & (v == 0);"                                 \
    "complex(where(zero, x*inf, (a*c + b*d) / q * s / k),"                                         \
    "        where(zero, y*inf, (b*c - a*d) / q * s / k))"

// a + bj is z times k, which is an even power of two. Its modulus is finite and not subnormal.
#define SCALED                                                                                     \
    "m = maximum(abs(x), abs(y)); k = where(m > huge, 1/16, where(m < tiny, 1/(eps*eps), 1));"     \
    "a = x*k; b = y*k; h = hypot(a, b);"

// The modulus is m*sqrt(1 + r*r), whose logarithm is a sum of two that are both accurate.
#define LOGARITHM(log, scale)                                                                      \
    "m = maximum(abs(x), abs(y)); r = where(m == 0, 0, minimum(abs(x), abs(y)) / m);"              \
    "complex(where(isinf(z), inf, " log "(m) + log1p(r*r)*(" scale "/2)), atan2(y, x)*" scale ")"

// The modulus is e*f, which may overflow where a part does not. c and s are the cosine and sine.
#define EXPONENTIAL(exp)                                                                           \
    "large = x > ceiling; e = " exp "(where(large, x/2, x)); f = where(large, e, 1);"              \
    "lost = isnan(c) & isinf(x);"                                                                  \
    "complex(e*where(lost, 1, c)*f, where(y == 0, y, where(lost & (x < 0), 0, e*s*f)))"

// sinh(x) is sh*f and cosh(x) is ch*f, for the same reason.
#define HYPERBOLIC                                                                                 \
    "large = abs(x) > ceiling; f = where(large, exp(abs(x)/2), 1); c = cos(y); s = sin(y);"        \
    "sh = where(large, copysign(f/2, x), sinh(x)); ch = where(large, f/2, cosh(x));"

// Kahan's forms of asin and acos take p = sqrt(1 - z) and q = sqrt(1 + z). Far from 0 their
// products would overflow, and the imaginary part is log(2*abs(z)) in magnitude.
#define ARC                                                                                        \
    "p = sqrt(complex(1 - x, -y)); q = sqrt(complex(1 + x, y));"                                   \
    "far = fmax(abs(x), abs(y)) > 1/eps; height = log(z).real + 0.6931471805599453;"               \
    "height = copysign(where(far, height, asinh(p.real*q.imag - p.imag*q.real)), y);"              \
    "axis = (x == 0) & isnan(y);"

const char *const zm_complex_formulas[ZM_OP_END] = {
    [ZM_OP_ADD]       = "complex(x + u, y + v)",
    [ZM_OP_SUBTRACT]  = "complex(x - u, y - v)",
    [ZM_OP_MULTIPLY]  = "complex(x*u - y*v, x*v + y*u)",
    [ZM_OP_DIVIDE]    = QUOTIENT,
    [ZM_OP_NEGATIVE]  = "complex(-x, -y)",
    [ZM_OP_FMA]       = "z*w + t",
    [ZM_OP_SQUARE]    = "z*z",
    [ZM_OP_ABS]       = "hypot(x, y)",
    [ZM_OP_RINT]      = "complex(rint(x), rint(y))",
    [ZM_OP_SELECT]    = "complex(where(t, x, u), where(t, y, v))",

    [ZM_OP_EQUAL]       = "(x == u) & (y == v)",
    [ZM_OP_NOT_EQUAL]   = "(x != u) | (y != v)",
    [ZM_OP_LOGICAL_AND] = "(z != 0) & (w != 0)",
    [ZM_OP_LOGICAL_OR]  = "(z != 0) | (w != 0)",
    [ZM_OP_LOGICAL_XOR] = "(z != 0) ^ (w != 0)",
    [ZM_OP_LOGICAL_NOT] = "z == 0",
    [ZM_OP_ISNAN]       = "isnan(x) | isnan(y)",
    [ZM_OP_ISINF]       = "isinf(x) | isinf(y)",
    [ZM_OP_ISFINITE]    = "isfinite(x) & isfinite(y)",

    [ZM_OP_SIGN] = SCALED
        "both = isinf(x) & isinf(y); axial = (h == 0) | (isinf(h) & ~both);"
        "complex(where(axial, where(isinf(x), sign(x), 0), a/h),"
        "        where(axial, where(isinf(y), sign(y), 0), b/h))",

    [ZM_OP_SQRT] = SCALED
        "major = where(isinf(y), inf, sqrt((abs(a) + h)/2) / sqrt(k));"
        "minor = where(isinf(y) | (h == 0), abs(y), abs(y) / (2*major));"
        "complex(where(x >= 0, major, minor), copysign(where(x >= 0, minor, major), y))",
    [ZM_OP_RSQRT] = "1 / sqrt(z)",

    // The real power keeps the error of log(abs(z)) out of the modulus, where it can.
    [ZM_OP_POW] =
        "l = log(z); h = abs(z); r = pow(h, u); e = exp(-v*l.imag); m = r*e;"
        "m = where((minimum(h, minimum(r, e)) > tiny) & (h < inf) & (m < huge), m, nan);"
        "p = exp(complex(where(isnan(m), u*l.real - v*l.imag, 0), u*l.imag + v*l.real));"
        "m = where(isnan(m), 1, m); p = complex(p.real*m, p.imag*m);"
        "where(w == 0, 1, where(z == 0, where(u > 0, 0, complex(nan, nan)), p))",

    [ZM_OP_EXP] = "c = cos(y); s = sin(y);" EXPONENTIAL("exp"),
    // The angle y*log(2) is kept as a + b, as its rounding would grow with y.
    [ZM_OP_EXP2] =
        "high = one*0.6931471805599453;"
        "a = y*high; b = fma(y, high, -a) + y*where(eps > 1e-10, -1.904654299957768e-9,"
        "                                           2.3190468138462996e-17);"
        "c = cos(a)*cos(b) - sin(a)*sin(b); s = sin(a)*cos(b) + cos(a)*sin(b);"
        EXPONENTIAL("exp2"),
    [ZM_OP_EXPM1] =
        "e = exp(z); c = cos(y); versine = where(c > 0.5, sin(y)**2 / (1 + c), 1 - c);"
        "complex(where(abs(x) < 1, expm1(x)*c - versine, e.real - 1), e.imag)",

    [ZM_OP_LOG]   = LOGARITHM("log", "1"),
    [ZM_OP_LOG2]  = LOGARITHM("log2", "1.4426950408889634"),
    [ZM_OP_LOG10] = LOGARITHM("log10", "0.4342944819032518"),
    [ZM_OP_LOG1P] =
        "l = log(complex(1 + x, y)); near = maximum(abs(x), abs(y)) < 0.5;"
        "complex(where(near, log1p(2*x + (x*x + y*y))/2, l.real), l.imag)",

    [ZM_OP_SINH] = HYPERBOLIC
        "complex(sh*where(isnan(c) & ((x == 0) | isinf(x)), 1, c)*f, where(y == 0, y, ch*s*f))",
    [ZM_OP_COSH] = HYPERBOLIC
        "complex(ch*where(isnan(c) & isinf(x), 1, c)*f,"
        "        where(y == 0, y*copysign(1, x), where(isnan(c) & (x == 0), 0, sh*s*f)))",
    // Kahan's form. Far out, the real part rounds to 1.
    [ZM_OP_TANH] =
        "t = tan(y); b = 1 + t*t; s = sinh(x); q = 1 + b*s*s; far = abs(x) > 20;"
        "tail = where(isnan(t) & isinf(x), 0, 4*(t/b)*exp(-2*abs(x)));"
        "complex(where(far, copysign(where(isnan(t) & isfinite(x), nan, 1), x),"
        "              where(x == 0, x, b*s*cosh(x) / q)),"
        "        where(y == 0, y, where(far, tail, t/q)))",
    [ZM_OP_SIN] = "h = sinh(complex(-y, x)); complex(h.imag, -h.real)",
    [ZM_OP_COS] = "cosh(complex(-y, x))",
    [ZM_OP_TAN] = "h = tanh(complex(-y, x)); complex(h.imag, -h.real)",

    [ZM_OP_ASIN] = ARC
        "a = atan2(x, where(far, abs(y), p.real*q.real - p.imag*q.imag));"
        "complex(where(axis, x, a), height)",
    [ZM_OP_ACOS] = ARC
        "a = atan2(where(far, abs(y), p.real), where(far, x, q.real));"
        "complex(where(axis, pi/2, where(far, a, 2*a)), -height)",
    // At 1, y*y may underflow. Far from 0, the real part is that of 1/z.
    [ZM_OP_ATANH] =
        "a = abs(x); b = 1 - a; h = hypot(x, y); far = fmax(a, abs(y)) > 1/eps;"
        "pole = (b == 0) & (abs(y) < eps);"
        "r = where(pole, (0.6931471805599453 - log(abs(y)))/2, log1p(4*a / (b*b + y*y))/4);"
        "r = where(isinf(h) | (x == 0), 0, where(far, a/h/h, r));"
        "flat = far & ~isnan(y) & ~isnan(h);"
        "complex(copysign(r, x), where(flat, copysign(pi/2, y), atan2(2*y, b*(1 + a) - y*y)/2))",
    [ZM_OP_ASINH] = "a = asin(complex(y, x)); complex(a.imag, a.real)",
    [ZM_OP_ACOSH] = "a = acos(z); complex(abs(a.imag), copysign(a.real, y))",
    [ZM_OP_ATAN]  = "a = atanh(complex(y, x)); complex(a.imag, a.real)",
};

const char zm_complex_over_real[] =
    "r = copysign(0, u);"
    "complex(where(u == 0, x*inf, (x + y*r)/u), where(u == 0, y*inf, (y - x*r)/u))";

// clang-format on
