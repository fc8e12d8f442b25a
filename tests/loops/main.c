// Compares each kernel of the batch with stages, bit for bit, on every back end. It has no test
// framework, so that it runs under an emulator.
//
//   loops [break | hide | age]
//
// To show that it can fail, `break` has each loop skip the last element of its rows, `hide` keeps
// plans from finding the loops, and `age` gives them another version.
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "batch.h"
#include "oracle/evaluate.h"
#include "simd/loops/abi.h"

static const char *sabotage = "";

/// One of a kernel's loops at a time is called through `watch`.
static zm_loop_fn watched;
static atomic_bool has_run;
static bool aliases; ///< what that loop is told, whatever the addresses are

static void watch(const zm_loop_tile *tile, const zm_loop_port *restrict ports) {
    zm_loop_tile given = *tile;
    given.length -= strcmp(sabotage, "break") == 0 && given.length > 1;
    given.aliases = aliases;
    has_run = true;
    watched(&given, ports);
}

static bool have_same_bits(const trial *t, const outcome *a, const outcome *b) {
    for (int k = 0; k < t->formula.n_outputs; k++)
        if (memcmp(a->bits[k], b->bits[k],
                   (size_t)zm_tensor_count(&t->outputs[k]) * sizeof *a->bits[k]) != 0)
            return false;
    return true;
}

static void compare(tally *sum, const trial *t, setting how, const outcome *by_stages) {
    outcome by_loops = trial_run(t, how);
    sum->runs++;
    if (by_loops.fault || by_loops.status != ZM_OK)
        tally_trial_failure(sum, t, how, by_loops.fault ? by_loops.fault : zm_last_error());
    else if (!have_same_bits(t, &by_loops, by_stages))
        tally_trial_failure(sum, t, how, "loops and stages give different bits");
    outcome_free(&by_loops);
}

static void check_is_compiled(tally *sum, const trial *t, setting how) {
    zm_kernel *kernel = NULL;
    zm_plan *plan = NULL;
    if (trial_compile(&kernel, t, t->text, how) != ZM_OK ||
        zm_plan_create(&plan, kernel, t->inputs, t->formula.n_inputs, t->outputs,
                       t->formula.n_outputs, 0) != ZM_OK ||
        !zm_plan_is_compiled(plan))
        if (tally_trial_failure(sum, t, how, "the plan has stages"))
            zm_plan_explain(plan, stderr);
    zm_plan_free(plan);
    zm_kernel_free(kernel);
}

static void check_each_loop_runs(tally *sum, const trial *t, setting how,
                                 const outcome *by_stages) {
    zm_loops loops = *how.loops;
    zm_loop_fn *functions = allocate_zeros(loops.count, sizeof *functions);
    zm_loop_key *keys = allocate_zeros(loops.count, sizeof *keys);
    const zm_loops *printed = how.loops;
    loops.functions[how.isa] = functions;
    loops.keys = keys;
    loops.version = strcmp(sabotage, "age") == 0 ? "0.0.1" : loops.version;
    how.loops = &loops;
    for (int chosen = 0; chosen < loops.count; chosen++) {
        for (int k = 0; k < loops.count; k++) {
            functions[k] = k == chosen ? watch : printed->functions[how.isa][k];
            keys[k] = printed->keys[k];
            keys[k].n_terms -= strcmp(sabotage, "hide") == 0;
        }
        watched = printed->functions[how.isa][chosen];
        for (int copy = 0; copy < 3; copy++) { // of the loop, as simd/loops/rows.h makes them
            how.stream = copy > 0;
            aliases = copy > 1;
            has_run = false;
            compare(sum, t, how, by_stages);
            if (!has_run)
                tally_trial_failure(sum, t, how, "a loop never ran");
        }
    }
    free((void *)functions);
    free(keys);
}

static void check(tally *sum, int number, int size, zm_isa isa) {
    static const setting settings[] = {
        {.threads = 1, .guard = GUARD_BEFORE, .stream = true},
        {.threads = 1, .guard = GUARD_AFTER, .route = ROUTE_PLAN, .mode = MODE_FLUSH},
        {.threads = 3, .shift = 5, .route = ROUTE_PARTS, .split_finely = true, .stream = true},
    };
    trial *t = batch_trial(number, size);
    const setting plain = {.isa = isa, .threads = 1, .loops = batch_loops[number]()};
    outcome by_stages = trial_run(t, (setting){.isa = isa, .threads = 1});
    sum->trials++;
    if (by_stages.fault || by_stages.status != ZM_OK) {
        tally_trial_failure(sum, t, plain, "the stages fail");
    } else {
        if (size == 0)
            check_each_loop_runs(sum, t, plain, &by_stages);
        if (batch_is_written(number))
            check_is_compiled(sum, t, plain);
        for (int k = 0; k < LENGTH_OF(settings); k++) {
            setting how = settings[k];
            how.isa = isa;
            how.loops = plain.loops;
            compare(sum, t, how, &by_stages);
        }
    }
    outcome_free(&by_stages);
    trial_free(t);
}

int main(int argc, char **argv) {
    sabotage = argc > 1 ? argv[1] : "";
    tally sum = {0};
    int n_loops = 0;
    for (int number = 0; number < batch_count() && !(*sabotage && sum.failures); number++) {
        n_loops += batch_loops[number]()->count;
        for (int isa = ZM_ISA_PORTABLE; isa < ZM_ISA_END; isa++)
            for (int size = 0; zm_isa_available((zm_isa)isa) && size < batch_sizes(number); size++)
                check(&sum, number, size, (zm_isa)isa);
    }
    fprintf(stderr, "%d kernels with %d loops: %lld runs, %lld failures\n", batch_count(), n_loops,
            (long long)sum.runs, (long long)sum.failures);
    return sum.failures > 0 || n_loops < batch_count();
}
