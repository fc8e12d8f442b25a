// Judging a trial: the library against the oracle, and its runs against each other.
#ifndef TRIAL_CHECK_H
#define TRIAL_CHECK_H

#include "run.h"

/// The sum of many checks. Start from `{0}`.
typedef struct tally {
    bool without_oracle; ///< only compare the runs with each other
    int64_t trials, refusals, runs, failures;
    int64_t exact, ranged, unknown; ///< elements, by how closely the oracle pinned them down
    uint64_t digest;                ///< of every result of the last back end that ran
} tally;

/// Counts a failure, and prints it unless many came before. Returns whether it printed.
__attribute__((format(printf, 2, 3))) bool tally_failure(tally *sum, const char *format, ...);

/// The same, followed by the trial and setting.
bool tally_trial_failure(tally *sum, const trial *t, setting how, const char *what);

/// Runs a trial under each setting in turn on each back end that this CPU has. A trial that the
/// rules leave open is skipped. Returns whether all was right.
bool check_trial(tally *sum, const trial *t, const setting *settings, int n_settings);

/// The same by zm_run on one thread.
bool check_trial_once(tally *sum, const trial *t);

void tally_print(const tally *sum, const char *name, FILE *stream);

#endif
