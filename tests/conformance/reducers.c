// Every row of reducers.def on every dtype, and a sample of the property test.
#include "vectors.h"

static void check_reducer(tally *sum, dice *d, zm_reducer reducer, zm_dtype dtype, bool quick) {
    for (int length = 0; length <= MAX_SWEPT_LENGTH; length++) {
        if (quick && !one_in(d, 12))
            continue;
        // The length is that of the rows, of the columns, or of the axis that stays.
        const int64_t other = 1 + roll(d, 5);
        check_and_free(sum, reducer_trial(d, reducer, dtype, (int64_t[]){other, length}, 1));
        const int64_t shapes[][2] = {{length, other}, {other, length}};
        if (one_in(d, 2))
            check_and_free(sum, reducer_trial(d, reducer, dtype, ROLL_AMONG(d, shapes), 0));
    }
}

void check_reducers(tally *sum, bool quick) {
    dice d = {0};
    FOR_EACH_REDUCER(reducer) {
        FOR_EACH_DTYPE(dtype) {
            check_reducer(sum, &d, reducer, dtype, quick);
        }
    }
}

void check_drawn(tally *sum, bool quick) {
    // Seeds apart from those of the property test.
    for (theme about = 0; about < THEME_END; about++)
        for (uint64_t seed = 0; seed < (quick ? 60 : 100); seed++)
            check_drawn_trial(sum, about, 1000000000 + seed);
}
