// Random trials against the oracle. ZIPMAP_TEST_SEED and ZIPMAP_TEST_COUNT choose the first seed
// and how many follow.
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "plan/tuning.h"
#include "support/support.h"
#include "trial/draw.h"

static int64_t number_from(const char *variable, int64_t otherwise) {
    const char *text = getenv(variable);
    return text ? strtoll(text, NULL, 10) : otherwise;
}

static char last_words[64];

static void report_crash(int signal_number) {
    if (write(STDERR_FILENO, last_words, strlen(last_words)) >= 0)
        raise(signal_number);
}

static void check_theme(theme about) {
    const struct sigaction action = {.sa_handler = report_crash, .sa_flags = (int)SA_RESETHAND};
    sigaction(SIGSEGV, &action, NULL);
    sigaction(SIGABRT, &action, NULL);
    sigaction(SIGFPE, &action, NULL);
    const int64_t first = number_from("ZIPMAP_TEST_SEED", 0);
    const int64_t end = first + number_from("ZIPMAP_TEST_COUNT", 700);
    tally sum = {0};
    for (int64_t seed = first; seed < end; seed++) {
        snprintf(last_words, sizeof last_words, "crashed at ZIPMAP_TEST_SEED=%lld\n",
                 (long long)seed);
        zm_slab_size = (const int64_t[]){ZM_SLAB, 6, 50, 700}[seed % 4];
        check_drawn_trial(&sum, about, (uint64_t)seed);
    }
    if (getenv("ZIPMAP_TEST_COUNT"))
        tally_print(&sum, theme_name(about), stderr);
    cr_assert_eq(sum.failures, 0, "%d trials failed", (int)sum.failures);
    // The test would be hollow if most trials were refusals, or most results anything at all.
    if (sum.trials >= 500)
        cr_assert(sum.refusals < sum.trials / 5 && sum.unknown < sum.exact / 5);
}

Test(property, expressions) { check_theme(THEME_EXPRESSIONS); }
Test(property, layouts) { check_theme(THEME_LAYOUTS); }
Test(property, reductions) { check_theme(THEME_REDUCTIONS); }
Test(property, nested) { check_theme(THEME_NESTED); }
Test(property, views) { check_theme(THEME_VIEWS); }
Test(property, stencils) { check_theme(THEME_STENCILS); }
Test(property, reduced_views) { check_theme(THEME_REDUCED_VIEWS); }
Test(property, gathers) { check_theme(THEME_GATHERS); }
Test(property, sweeps) { check_theme(THEME_SWEEPS); }
