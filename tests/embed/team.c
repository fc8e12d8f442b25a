// The regions that runs open, and the threads behind them. A team that changes size shows only with
// many threads.
#include <omp.h>

#include "embed/jobs.h"
#include "support/census.h"

static int n_regions, last_team_size;

// The linker sends here the call that the compiler makes once for each parallel region.
#ifdef __clang__
void __real___kmpc_push_num_threads(void *location, int thread, int team_size);
void __wrap___kmpc_push_num_threads(void *location, int thread, int team_size);
void __wrap___kmpc_push_num_threads(void *location, int thread, int team_size) {
    if (omp_get_level() == 0)
        n_regions++, last_team_size = team_size;
    __real___kmpc_push_num_threads(location, thread, team_size);
}
#else
void __real_GOMP_parallel(void (*body)(void *), void *data, unsigned team_size, unsigned flags);
void __wrap_GOMP_parallel(void (*body)(void *), void *data, unsigned team_size, unsigned flags);
void __wrap_GOMP_parallel(void (*body)(void *), void *data, unsigned team_size, unsigned flags) {
    if (omp_get_level() == 0)
        n_regions++, last_team_size = (int)team_size;
    __real_GOMP_parallel(body, data, team_size, flags);
}
#endif

static const int team_sizes[] = {16, 64};
static const char softmax[] = "e = exp(x - max(x)); e / sum(e)";

static zm_tensor random_rows(int64_t rows) {
    zm_tensor x = {0};
    assert_ok(zm_tensor_create_filled(&x, ZM_F32, 2, (int64_t[]){rows, 512},
                                      zm_fill_normal(0, 1, 1), &(zm_options){.threads = 1}));
    return x;
}

static void run_softmax(zm_tensor *output, const zm_tensor *x, int threads) {
    const zm_named input = {.name = "x", .tensor = *x};
    assert_ok(zm_eval(softmax, &input, 1, output, 1, &(zm_options){.threads = threads}));
}

/// Runs a softmax of [rows, 512], checks its bits, and returns how many regions it opened.
static int regions_of_softmax(int64_t rows, int threads) {
    zm_tensor x = random_rows(rows), got = {0}, wanted = {0};
    const int before = n_regions;
    run_softmax(&wanted, &x, 1);
    run_softmax(&got, &x, threads);
    cr_assert(same_bytes(&got, &wanted), "%d rows, %d threads", (int)rows, threads);
    zm_tensor_release(&x);
    zm_tensor_release(&got);
    zm_tensor_release(&wanted);
    return n_regions - before;
}

Test(host_team, small_work_opens_no_region) {
    const census before = take_census();
    cr_assert_eq(regions_of_softmax(1, 64), 0);
    cr_assert(threads_are_as(before));
    cr_assert_eq(regions_of_softmax(512, 64), 1);
    cr_assert_eq(regions_of_softmax(1, 64), 0);
}

Test(host_team, every_way_of_sharing_out_work_is_one_region) {
    for (int i = 0; i < COUNT_OF(team_sizes); i++) {
        job_set jobs = jobs_create(team_sizes[i]);
        n_regions = 0;
        cr_assert(jobs_pass(&jobs));
        cr_assert_eq(n_regions, N_JOBS);
        jobs_free(&jobs);
    }
}

Test(host_team, the_copy_of_an_overlapped_input_shares_the_region) {
    for (int i = 0; i < COUNT_OF(team_sizes); i++) {
        zm_tensor rows = random_rows(2049), x = {0}, shifted = {0}, wanted = {0};
        const int64_t shape[] = {2048, 512};
        assert_ok(zm_tensor_wrap(&x, rows.data, ZM_F32, 2, shape, NULL));
        assert_ok(zm_tensor_wrap(&shifted, (float *)rows.data + 512, ZM_F32, 2, shape, NULL));
        run_softmax(&wanted, &x, 1);
        n_regions = 0;
        run_softmax(&shifted, &x, team_sizes[i]);
        cr_assert_eq(n_regions, 1);
        cr_assert(same_bytes(&shifted, &wanted));
        zm_tensor_release(&rows);
        zm_tensor_release(&wanted);
    }
}

Test(host_team, no_thread_starts_or_ends_as_shapes_and_thread_counts_alternate) {
    const int64_t rows[] = {512, 128, 1, 2048};
    for (int i = 0; i < COUNT_OF(team_sizes); i++) {
        const int threads[] = {team_sizes[i], 2, team_sizes[i] / 2};
        regions_of_softmax(512, team_sizes[i]);
        const census warm = take_census();
        cr_assert_geq(warm.count, team_sizes[i]);
        for (int run = 0; run < 100; run++) {
            regions_of_softmax(rows[run % COUNT_OF(rows)], threads[run % COUNT_OF(threads)]);
            cr_assert(threads_are_as(warm), "run %d with %d threads", run, team_sizes[i]);
        }
    }
}

static int own_number;
#pragma omp threadprivate(own_number)

Test(host_team, the_hosts_regions_keep_their_threads_and_data) {
    for (int i = 0; i < COUNT_OF(team_sizes); i++) {
        omp_set_num_threads(team_sizes[i]);
#pragma omp parallel
        own_number = 1 + omp_get_thread_num();
        const census warm = take_census();
        for (int run = 0; run < 12; run++) {
            const int threads[] = {0, team_sizes[i], 4};
            cr_assert_eq(regions_of_softmax(run % 2 ? 128 : 512, threads[run % 3]), 1);
            int kept = 0;
#pragma omp parallel reduction(+ : kept)
            kept += own_number == 1 + omp_get_thread_num();
            cr_assert(kept == team_sizes[i] && threads_are_as(warm), "run %d", run);
        }
    }
}

Test(host_team, spare_workers_are_let_go_in_the_end) {
    regions_of_softmax(128, 16);
    for (int run = 1; run <= 256; run++) {
        cr_assert_eq(last_team_size, 16, "run %d", run);
        regions_of_softmax(128, 2);
    }
    cr_assert_eq(last_team_size, 2);
}
