#include "draw.h"

#include <inttypes.h>

const char *theme_name(theme about) {
    static const char *const names[THEME_END] = {"expressions",   "layouts", "reductions",
                                                 "nested",        "views",   "stencils",
                                                 "reduced_views", "gathers", "sweeps"};
    return names[about];
}

trial *draw_trial(theme about, uint64_t seed) {
    // The factor is not THEME_END, so that a new theme changes no digest of another.
    dice d = {scramble_bits(seed * 4 + about)};
    trial *t = trial_create();
    t->fast_math = one_in(&d, 5);
    t->from_text = one_in(&d, 2);
    draw_inputs(&d, t, about);
    draw_formula(&d, t, about);
    draw_outputs(&d, t, about);
    return t;
}

static setting draw_setting(dice *d) {
    static const int thread_counts[] = {2, 2, 3, 3, 4, 7};
    setting how = {.route = (route)roll(d, ROUTE_END)};
    how.threads = ROLL_AMONG(d, thread_counts);
    how.shift = roll(d, 64);
    how.split_finely = !one_in(d, 4);
    how.stream = one_in(d, 2);
    how.mode = one_in(d, 8) ? (float_mode)roll(d, MODE_END) : MODE_DEFAULT;
    how.guard = (guard_side)roll(d, GUARD_END);
    return how;
}

void check_drawn_trial(tally *sum, theme about, uint64_t seed) {
    dice d = {seed};
    const setting settings[] = {{.threads = 1}, draw_setting(&d)};
    trial *t = draw_trial(about, seed);
    if (!check_trial(sum, t, settings, LENGTH_OF(settings)) && sum->failures <= 100)
        fprintf(stderr, "  theme %s: ZIPMAP_TEST_SEED=%" PRIu64 " ZIPMAP_TEST_COUNT=1\n",
                theme_name(about), seed);
    trial_free(t);
}
