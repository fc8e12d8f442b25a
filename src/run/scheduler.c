#include "run/scheduler.h"

#include <omp.h>

#include "run/fork.h"
#include "run/loader.h"
#include "run/part.h"

/// How many runs in a row must be planned for fewer threads before the team shrinks. Waking spare
/// threads this often costs about as much as ending them and starting them again.
enum { RUNS_BEFORE_SHRINKING = 256 };

typedef struct run {
    const zm_execution *const *executions;
    int count;
    int threads; ///< that they were planned for
} run;

int zm_default_threads(void) { return (int)zm_min64(omp_get_max_threads(), ZM_MAX_THREADS); }

// OpenMP's workers outlive a run, and would crash if dlclose took their runtime away along with us.
__attribute__((constructor)) static void keep_openmp_loaded(void) {
    zm_keep_loaded((zm_code_address)omp_get_max_threads);
}

/// Runs the parts that fall to one thread of a team. All threads of the team must call it.
static void run_share(const run *work, int thread, int team_size) {
    const zm_round *previous = NULL;
    for (int k = 0; k < work->count; k++) {
        const zm_execution *execution = work->executions[k];
        const zm_schedule *schedule = &execution->schedule;
        for (int r = 0; r < schedule->n_rounds; r++) {
            const zm_round *round = &schedule->rounds[r];
            // Two rounds of one part each both fall to thread 0, and need no barrier between them.
            if (team_size > 1 && previous && (previous->n_parts > 1 || round->n_parts > 1)) {
#pragma omp barrier
            }
            for (int part = thread; part < round->n_parts; part += team_size) {
                if (schedule->is_tiny)
                    zm_run_tiny(execution);
                else
                    zm_run_part(execution, round, part);
            }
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

void zm_execute_all(const zm_execution *const *executions, int count, int threads) {
    const run work = {executions, count, threads};
    int most_parts = 1;
    for (int k = 0; k < count; k++)
        most_parts = (int)zm_max64(most_parts, executions[k]->schedule.n_workers);

    if (most_parts == 1 || !run_threaded(&work, most_parts))
        run_share(&work, 0, 1);
}
