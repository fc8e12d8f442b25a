// Random trials against the oracle. ZIPMAP_TEST_SEED and ZIPMAP_TEST_COUNT choose the first seed
// and how many follow.
#include <stdlib.h>

#include "support/support.h"
#include "trial/draw.h"

static int64_t number_from(const char *variable, int64_t otherwise) {
    const char *text = getenv(variable);
    return text ? strtoll(text, NULL, 10) : otherwise;
}

static void check_theme(theme about) {
    tally sum = {0};
    check_drawn_trials(&sum, about, (uint64_t)number_from("ZIPMAP_TEST_SEED", 0),
                       number_from("ZIPMAP_TEST_COUNT", 1000));
    if (getenv("ZIPMAP_TEST_COUNT"))
        tally_print(&sum, theme_name(about), stderr);
    cr_assert_eq(sum.failures, 0, "%d trials failed", (int)sum.failures);
    // The test would be hollow if most trials were refusals, or most results anything at all.
    if (sum.trials >= 1000)
        cr_assert(sum.refusals < sum.trials / 5 && sum.unknown < sum.exact / 5);
}

Test(property, expressions) { check_theme(THEME_EXPRESSIONS); }
Test(property, layouts) { check_theme(THEME_LAYOUTS); }
Test(property, reductions) { check_theme(THEME_REDUCTIONS); }
Test(property, nested) { check_theme(THEME_NESTED); }
