/// Timing. Contenders take turns and each keeps its best time, so that noise falls on all alike.
#ifndef PERF_RACE_H
#define PERF_RACE_H

#include <stdint.h>

typedef struct contender {
    void (*call)(void *context); ///< NULL sits the race out
    void *context;
    double seconds; ///< the best time of one call; NaN for one that sat out
    int64_t batch;  ///< calls in a sample
} contender;

/// Seconds on a monotonic clock.
double now(void);

/// Races for at least `rounds` rounds, and on until `seconds` have passed.
void race_for(contender *contenders, int count, int rounds, double seconds);

/// The same for contenders that have raced, and keep their best times.
void race_on(contender *contenders, int count, int rounds, double seconds);

/// Races for as long as the invocation asks.
void race(contender *contenders, int count);

/// Runs a short heat, and returns the index of its winner.
int heat(contender *contenders, int count);

#endif
