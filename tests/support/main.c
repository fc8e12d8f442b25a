// The start of each Criterion program. Criterion's own succeeds when its filter matches no test.
#include <criterion/criterion.h>
#include <criterion/hooks.h>
#include <stdio.h>
#include <stdlib.h>

static size_t tests_run;

ReportHook(POST_ALL)(struct criterion_global_stats *stats) {
    tests_run = stats->tests_passed + stats->tests_failed;
}

static bool run_tests(struct criterion_test_set *tests) {
    const bool passed = criterion_run_all_tests(tests);
    if (tests_run == 0)
        fputs("No test ran: the filter matches none, or each was skipped.\n", stderr);
    return passed && tests_run > 0;
}

// Criterion starts each test's process by patching main, which it finds by name.
__attribute__((visibility("default"))) int main(int argc, char **argv) {
    struct criterion_test_set *tests = criterion_initialize();
    // Options such as --list and --help ask for no run.
    const bool succeeded = !criterion_handle_args(argc, argv, true) || run_tests(tests);
    criterion_finalize(tests);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
