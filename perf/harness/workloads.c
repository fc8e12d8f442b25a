#include "workloads.h"

#include <math.h>
#include <string.h>

#include "invocation.h"

/// Defines a reference with one result for each element, from its inputs a, b and c.
#define ELEMENTWISE(name, value)                                                                   \
    static void name(row *r) {                                                                     \
        for (int i = 0; i < r->length; i++) {                                                      \
            double a = r->in[0][i], b = r->in[1][i], c = r->in[2][i];                              \
            (void)b, (void)c;                                                                      \
            r->out[0][i] = (value);                                                                \
        }                                                                                          \
    }

static double polynomial(double x) {
    double sum = 0;
    for (int term = 1; term <= 9; term++)
        sum = sum * x + term / 10.0;
    return sum;
}

static double call_price(double spot, double strike, double years) {
    double spread = 0.3 * sqrt(years), d = (log(spot / strike) + 0.065 * years) / spread;
    return 0.5 * spot * erfc(-0.70710678 * d) -
           0.5 * strike * exp(-0.02 * years) * erfc(-0.70710678 * (d - spread));
}

// clang-format off
ELEMENTWISE(multiply_add, a * b + c)
ELEMENTWISE(axpby, 2 * a + 3 * b)
ELEMENTWISE(choose, a > b ? a * b + c : 0.5 * c)
ELEMENTWISE(poly8, polynomial(a))
ELEMENTWISE(bias_clamp, fmin(fmax(a * b + c, 0), 6))
ELEMENTWISE(normalize, (a - b) * c)
ELEMENTWISE(plus, a + b)
ELEMENTWISE(causal_mask, i <= r->index ? a / 8 : -(double)INFINITY)
ELEMENTWISE(gelu, 0.5 * a * (1 + tanh(0.7978845608 * (a + 0.044715 * a * a * a))))
ELEMENTWISE(swiglu, a * b / (1 + exp(-a)))
ELEMENTWISE(black_scholes, call_price(a, b, c))
ELEMENTWISE(column_sum, r->out[0][i] + a * a)
// clang-format on

static void adam(row *r) {
    for (int i = 0; i < r->length; i++) {
        double g = r->in[1][i];
        double m = r->out[1][i] = 0.9 * r->in[2][i] + 0.1 * g;
        double v = r->out[2][i] = 0.999 * r->in[3][i] + 0.001 * g * g;
        r->out[0][i] = r->in[0][i] - 0.001 * m / (sqrt(v) + 1e-8);
    }
}

static void sq_distance(row *r) {
    for (int i = 0; i < r->length; i++)
        r->out[0][0] += (r->in[0][i] - r->in[1][i]) * (r->in[0][i] - r->in[1][i]);
}

static void row_argmax(row *r) {
    int best = 0;
    for (int i = 1; i < r->length; i++)
        best = r->in[0][i] > r->in[0][best] ? i : best;
    r->out[0][0] = best;
}

static void outer_min(row *r) {
    r->out[0][0] = INFINITY;
    for (int i = 0; i < r->length; i++)
        r->out[0][0] = fmin(r->out[0][0], fabs(r->in[0][i] - r->in[1][i]));
}

static void softmax(row *r) {
    double sum = 0;
    for (int i = 0; i < r->length; i++)
        sum += r->out[0][i] = exp(r->in[0][i]);
    for (int i = 0; i < r->length; i++)
        r->out[0][i] /= sum;
}

static void layernorm(row *r) {
    double mean = 0, mean_square = 0;
    for (int i = 0; i < r->length; i++) {
        mean += r->in[0][i] / r->length;
        mean_square += r->in[0][i] * r->in[0][i] / r->length;
    }
    double deviation = sqrt(mean_square - mean * mean + 1e-5);
    for (int i = 0; i < r->length; i++)
        r->out[0][i] = (r->in[0][i] - mean) / deviation * r->in[1][i] + r->in[2][i];
}

const workload workloads[] = {
    {"fma", "fma(a, b, c)", "a,b,c=f32[n]", multiply_add, MEMORY_BOUND, .fused = LOOP_FMA},
    {"fma_bf16", "fma(a, b, c)", "a,b,c=bf16[n]", multiply_add, .flags = MEMORY_BOUND},
    {"axpby_f64", "2*a + 3*b", "a,b=f64[n]", axpby, .flags = MEMORY_BOUND},
    {"select", "where(a > b, fma(a, b, c), 0.5*c)", "a,b,c=f32[n]", choose, MEMORY_BOUND,
     .fused = LOOP_SELECT},
    {"poly8", "(((((((0.1*a + 0.2)*a + 0.3)*a + 0.4)*a + 0.5)*a + 0.6)*a + 0.7)*a + 0.8)*a + 0.9",
     "a=f32[n]", poly8, MEMORY_BOUND, .fused = LOOP_POLY8},
    {"bias_clamp", "minimum(maximum(x*s + b, 0), 6)", "x=f32[r,1024] s=f32[r,1] b=f32[1024]",
     bias_clamp, MEMORY_BOUND, .fused = LOOP_BIAS_CLAMP},
    {"rgb_normalize", "(f32(x) - m) * s", "x=u8[n/3,3] m,s=f32[3]", normalize,
     .flags = MEMORY_BOUND},
    {"transposed", "a + b", "a=f32[r,1024] b=f32[r,1024]:order=10", plus, .flags = MEMORY_BOUND},
    {"causal_mask", "where(iteridx(1) <= iteridx(0), x*0.125, -inf)", "x=f32[r,1024]", causal_mask,
     .flags = MEMORY_BOUND},
    {"gelu", "0.5*x*(1 + tanh(0.7978845608*(x + 0.044715*x*x*x)))", "x=f32[n]", gelu, FAST_MATH,
     .fused = LOOP_GELU},
    {"swiglu_bf16", "a * sigmoid(a) * b", "a,b=bf16[n]", swiglu, .flags = FAST_MATH},
    {"black_scholes",
     "v = 0.3*sqrt(t); d = (log(s/k) + 0.065*t)/v; "
     "0.5*s*(1 + erf(0.70710678*d)) - 0.5*k*exp(-0.02*t)*(1 + erf(0.70710678*(d - v)))",
     "s,k,t=f32[n]:positive", black_scholes, .flags = FAST_MATH},
    {"adam", "m1 = 0.9*m + 0.1*g; v1 = 0.999*v + 0.001*g*g; p - 0.001*m1/(sqrt(v1) + 1e-8), m1, v1",
     "p,g,m=f32[n] v=f32[n]:positive", adam, MEMORY_BOUND, .fused = LOOP_ADAM},
    {"sq_distance", "d = a - b; sum(d*d)", "a,b=f32[n]", sq_distance,
     .flags = MEMORY_BOUND | ACCUMULATES},
    {"column_sum", "sum(x*x, axis=0)", "x=f32[r,1024]", column_sum,
     .flags = MEMORY_BOUND | ACCUMULATES},
    {"row_argmax", "argmax(x, axis=1)", "x=f32[r,1024]", row_argmax, .flags = MEMORY_BOUND},
    {"outer_min", "min(abs(a - b), axis=1)", "a=f32[r,1] b=f32[1024]", .reference = outer_min},
    {"softmax", "e = exp(x - max(x, axis=1)); e / sum(e, axis=1)", "x=f32[r,1024]", softmax,
     .flags = FAST_MATH},
    {"layernorm", "d = x - mean(x, axis=1); d * rsqrt(mean(d*d, axis=1) + 1e-5) * w + b",
     "x=f32[r,1024] w,b=f32[1024]", layernorm, MEMORY_BOUND, .rival = "x*2"},
};

const int n_workloads = COUNT(workloads);

const workload *workload_named(const char *name) {
    for (int i = 0; i < n_workloads; i++)
        if (strcmp(workloads[i].name, name) == 0)
            return &workloads[i];
    quit("there is no workload '%s'", name);
}
