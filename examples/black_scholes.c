// Prices European calls by Black-Scholes, at a rate of 2% and a volatility of 30%, three ways: from
// text, with the builder, and with a C function. It checks that they agree, and prints their times.
#include <math.h>
#include <time.h>

#include "check.h"

enum { N_OPTIONS = 1 << 20, REPEATS = 5 };
enum { SPOT, STRIKE, YEARS, N_INPUTS };

static void by_text(const zm_tensor *in, zm_tensor *price) {
    const zm_named named[] = {{.name = "s", .tensor = in[SPOT]},
                              {.name = "k", .tensor = in[STRIKE]},
                              {.name = "t", .tensor = in[YEARS]}};
    check(zm_eval("r = 0.02; v = 0.3 * sqrt(t)\n"
                  "d = (log(s/k) + r*t)/v + v/2\n"
                  "0.5*(s*(1 + erf(d*sqrt(0.5))) - k*exp(-r*t)*(1 + erf((d - v)*sqrt(0.5))))",
                  named, N_INPUTS, price, 1, NULL));
}

static zm_value normal_cdf(zm_graph *g, zm_value x) {
    const zm_value half = zm_imm(g, 0.5);
    return zm_fma(g, zm_erf(g, zm_multiply(g, x, zm_sqrt(g, half))), half, half);
}

static zm_value build_price(zm_graph *g, const zm_value *in, void *user) {
    (void)user;
    const zm_value v = zm_multiply(g, zm_imm(g, 0.3), zm_sqrt(g, in[YEARS]));
    const zm_value growth = zm_multiply(g, zm_imm(g, 0.02), in[YEARS]);
    const zm_value lead = zm_add(g, zm_log(g, zm_divide(g, in[SPOT], in[STRIKE])), growth);
    const zm_value d = zm_fma(g, v, zm_imm(g, 0.5), zm_divide(g, lead, v));
    const zm_value cost = zm_multiply(g, in[STRIKE], zm_exp(g, zm_negative(g, growth)));
    return zm_subtract(g, zm_multiply(g, in[SPOT], normal_cdf(g, d)),
                       zm_multiply(g, cost, normal_cdf(g, zm_subtract(g, d, v))));
}

static void by_builder(const zm_tensor *in, zm_tensor *price) {
    check(zm_zipmapreduce(build_price, NULL, in, N_INPUTS, ZM_REDUCE_NONE, zm_all_axes(), price,
                          NULL));
}

// This runs on all threads too, but its calls to libm take one element at a time.
ZM_FUNCTION(call_price, (ZM_F32), ZM_SAME, (s, k, t), {
    const float v = 0.3F * sqrtf(t);
    const float d = (logf(s / k) + 0.02F * t) / v + v / 2;
    const float scale = sqrtf(0.5F);
    return 0.5F * (s * (1 + erff(d * scale)) - k * expf(-0.02F * t) * (1 + erff((d - v) * scale)));
});

static void by_function(const zm_tensor *in, zm_tensor *price) {
    check(zm_apply(&call_price, in, N_INPUTS, price, NULL));
}

static double milliseconds(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

int main(void) {
    static const struct {
        const char *name;
        void (*price)(const zm_tensor *in, zm_tensor *price);
    } ways[] = {{"text", by_text}, {"builder", by_builder}, {"zm_apply", by_function}};
    enum { N_WAYS = sizeof ways / sizeof *ways };

    zm_tensor in[N_INPUTS], prices[N_WAYS] = {0};
    for (uint64_t i = 0; i < N_INPUTS; i++)
        check(zm_tensor_create_filled(&in[i], ZM_F32, 1, (int64_t[]){N_OPTIONS},
                                      zm_fill_uniform(ZM_SCALAR(0.5), ZM_SCALAR(2), i), NULL));

    bool all_agree = true;
    for (int way = 0; way < N_WAYS; way++) {
        double best = INFINITY;
        for (int i = 0; i < REPEATS; i++) {
            const double start = milliseconds();
            ways[way].price(in, &prices[way]);
            best = fmin(best, milliseconds() - start);
        }
        zm_comparison comparison;
        check(zm_tensor_allclose(&comparison, &prices[way], &prices[0],
                                 (zm_tolerance){.absolute = 2e-6}, NULL));
        printf("%-8s %7.2f ms for %d options, at most %.1e from the text's prices\n",
               ways[way].name, best, N_OPTIONS, comparison.error);
        all_agree &= comparison.close;
    }

    for (int i = 0; i < N_INPUTS; i++)
        zm_tensor_release(&in[i]);
    for (int way = 0; way < N_WAYS; way++)
        zm_tensor_release(&prices[way]);
    return all_agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
