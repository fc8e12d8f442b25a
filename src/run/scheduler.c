#include "run/scheduler.h"

#include <omp.h>
#include <pthread.h>

#include "run/part.h"

int zm_default_threads(void) { return (int)zm_least(omp_get_max_threads(), ZM_MAX_THREADS); }

// A child of fork would wait for ever on libgomp's workers, which it does not have. A soft pause
// lets them go; a hard one crashes LLVM's runtime.
static void release_threads(void) { omp_pause_resource_all(omp_pause_soft); }

// From the start, since the workers may be those of the host's own regions.
__attribute__((constructor)) static void watch_forks(void) {
    pthread_atfork(release_threads, NULL, NULL);
}

static void run_in_parallel(const zm_schedule *schedule, const zm_round *round) {
#pragma omp parallel num_threads(round->n_parts)
    {
        // We may get fewer threads than we asked for, down to one inside the caller's own region.
        const int granted = omp_get_num_threads();
        for (int part = omp_get_thread_num(); part < round->n_parts; part += granted)
            zm_run_part(schedule, round, part);
    }
}

void zm_run_rounds(const zm_schedule *schedule) {
    const zm_round *end = schedule->rounds + schedule->n_rounds;
    for (const zm_round *round = schedule->rounds; round < end; round++) {
        if (round->n_parts == 1)
            zm_run_part(schedule, round, 0);
        else
            run_in_parallel(schedule, round);
    }
}
