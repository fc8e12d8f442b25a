#include "race.h"

#include <math.h>
#include <time.h>

#include "invocation.h"

/// A sample is long enough to hide the clock, and short enough to fall between interruptions.
static const double sample_seconds = 50e-6;

/// A call longer than this has no use for warm caches and wakeful threads.
static const double warm_up_limit = 1e-3;

double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void sample(contender *runner) {
    // Twice, since a cache takes more than one pass to give up the last contender's data.
    for (int i = 0; i < 2 && runner->seconds < warm_up_limit; i++)
        runner->call(runner->context);
    double start = now();
    for (int64_t i = 0; i < runner->batch; i++)
        runner->call(runner->context);
    runner->seconds = fmin(runner->seconds, (now() - start) / (double)runner->batch);
    runner->batch = 1 + (int64_t)(sample_seconds / fmax(runner->seconds, 1e-9));
}

void race_for(contender *contenders, int count, int rounds, double seconds) {
    for (int i = 0; i < count; i++) {
        contenders[i].seconds = NAN;
        contenders[i].batch = 1;
    }
    race_on(contenders, count, rounds, seconds);
}

void race_on(contender *contenders, int count, int rounds, double seconds) {
    double end = now() + seconds;
    for (int round = 0; round < rounds || now() < end; round++)
        for (int i = 0; i < count; i++)
            if (contenders[i].call)
                sample(&contenders[i]);
}

void race(contender *contenders, int count) {
    race_for(contenders, count, invocation.rounds, invocation.seconds);
}

int heat(contender *contenders, int count) {
    race_for(contenders, count, (invocation.rounds + 3) / 4, invocation.seconds / 8);
    int winner = 0;
    for (int i = 1; i < count; i++)
        if (contenders[i].seconds < contenders[winner].seconds)
            winner = i;
    return winner;
}
