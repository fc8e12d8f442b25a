#include "run/scheduler.h"

#include <omp.h>

#include "plan/tuning.h"
#include "run/fork.h"
#include "run/loader.h"
#include "run/part.h"

/// How many runs in a row must be planned for fewer threads before the team shrinks. Waking spare
/// threads this often costs about as much as ending them and starting them again.
enum { RUNS_BEFORE_SHRINKING = 256 };

typedef struct run {
    const zm_execution *const *executions;
    int count;
    int threads;    ///< that they were planned for
    int first, end; ///< the rounds to run, counted through all executions
    zm_observer observer;
    int64_t n_portions;
    atomic_llong *n_done; ///< is counted only for an observer
} run;

int zm_default_threads(void) { return (int)zm_min64(omp_get_max_threads(), ZM_MAX_THREADS); }

// OpenMP's workers outlive a run, and would crash if dlclose took their runtime away along with us.
__attribute__((constructor)) static void keep_openmp_loaded(void) {
    zm_keep_loaded((zm_code_address)omp_get_max_threads);
}

static void report_portion(const run *work) {
    if (work->observer)
        work->observer((double)++*work->n_done / (double)work->n_portions);
}

/// Takes the next portion from a queue, or gives -1. Those of this round are counted from `first`.
static int take_portion(zm_queue *queue, int first, int count) {
    int seen = atomic_load_explicit(&queue->next, memory_order_relaxed);
    for (;;) {
        const int next = seen > first ? seen : first;
        if (next >= first + count)
            return -1;
        if (atomic_compare_exchange_weak(&queue->next, &seen, next + 1))
            return next - first;
    }
}

/// A thread starts with its own part, and then takes what is left of the others. So one that is
/// slow or has lost its core holds up only the portion that it is in.
static void run_round(const run *work, const zm_execution *execution, int number, int thread,
                      int team_size) {
    const zm_round *round = &execution->schedule.rounds[number];
    const int own = team_size < round->n_parts ? thread * round->n_parts / team_size : thread;
    if (round->n_parts == 1) {
        if (execution->schedule.is_tiny)
            zm_run_tiny(execution);
        else
            zm_run_part(execution, round, 0);
        report_portion(work);
        return;
    }
    for (int k = 0; k < round->n_parts; k++) {
        const int part = (own + k) % round->n_parts;
        for (int portion = 0;
             (portion = take_portion(&execution->queues[part], number * ZM_MOST_PORTIONS,
                                     round->n_portions)) >= 0;) {
            zm_run_portion(&execution->workers[thread], round, part, portion);
            report_portion(work);
        }
    }
}

/// Takes one thread of a team through the rounds. All threads of the team must call it.
static void run_share(const run *work, int thread, int team_size) {
    const zm_round *previous = NULL;
    for (int k = 0, number = 0; k < work->count; k++) {
        const zm_execution *execution = work->executions[k];
        const zm_schedule *schedule = &execution->schedule;
        for (int r = 0; r < schedule->n_rounds && number < work->end; r++) {
            const zm_round *round = &schedule->rounds[r];
            if (number++ < work->first)
                continue;
            // Two rounds of one part each both fall to thread 0, and need no barrier between them.
            if (team_size > 1 && previous && (previous->n_parts > 1 || round->n_parts > 1)) {
#pragma omp barrier
            }
            if (thread < round->n_parts)
                run_round(work, execution, r, thread, team_size);
            previous = round;
        }
    }
}

static void run_region(const run *work, int team_size) {
    // We may get fewer threads than we ask for, down to one inside the caller's own region.
#pragma omp parallel num_threads(team_size)
    run_share(work, omp_get_thread_num(), omp_get_num_threads());
}

/// libgomp keeps a pool of workers for each calling thread, and ends those that a team leaves out.
/// So the team is as large as the plan allows, however few parts there are, and stays as large as
/// it recently was.
static int steady_team_size(int threads) {
    static _Thread_local int team_size, smaller_runs;
    if (threads >= team_size || ++smaller_runs == RUNS_BEFORE_SHRINKING) {
        team_size = threads;
        smaller_runs = 0;
    }
    return team_size;
}

static void run_on_pool(const void *context) {
    const run *work = context;
    run_region(work, steady_team_size(work->threads));
}

/// Returns false, with nothing run, if there is no thread that can open the region.
static bool run_threaded(const run *work, int most_parts) {
    if (omp_get_level() > 0) // a nested team is not drawn from libgomp's pool
        run_region(work, most_parts);
    else if (zm_fork_took_workers())
        return zm_call_by_proxy(run_on_pool, work);
    else
        run_on_pool(work);
    return true;
}

/// The same run, from one round up to another.
static run between(const run *work, int first, int end) {
    run part = *work;
    part.first = first;
    part.end = end;
    return part;
}

// The rounds of one part at either end run outside the region, which saves a barrier each.
void zm_execute_all(const zm_execution *const *executions, int count, int threads,
                    zm_observer observer) {
    atomic_llong n_done = 0;
    run work = {executions, count, threads, .observer = observer, .n_done = &n_done};
    int most_parts = 1, n_rounds = 0;
    for (int k = 0; k < count; k++) {
        const zm_schedule *schedule = &executions[k]->schedule;
        for (int r = 0; r < schedule->n_rounds; r++, n_rounds++) {
            const zm_round *round = &schedule->rounds[r];
            work.n_portions += (int64_t)round->n_parts * round->n_portions;
            if (round->n_parts > 1) {
                work.first = most_parts > 1 ? work.first : n_rounds;
                work.end = n_rounds + 1;
                most_parts = (int)zm_max64(most_parts, round->n_parts);
            }
        }
    }
    const run before = between(&work, 0, work.first), after = between(&work, work.end, n_rounds);
    most_parts = (int)zm_min64(most_parts, threads);
    run_share(&before, 0, 1);
    if (most_parts == 1 || !run_threaded(&work, most_parts))
        run_share(&work, 0, 1);
    run_share(&after, 0, 1);
}
