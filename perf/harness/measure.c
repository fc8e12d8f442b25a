#include "measure.h"

#include <math.h>

#include "baseline.h"
#include "c_peers.h"
#include "check.h"
#include "invocation.h"

/// Up to this size, one thread may beat several.
enum { LARGEST_SERIAL = 20 };

const char *const entrant_names[ENTRANT_END] = {
    [PLANNED] = "planned",
    [UNPLANNED] = "zm_run",
    [EXACT_PLANNED] = "exact_planned",
    [EXACT_UNPLANNED] = "exact_zm_run",
    [COMPILED] = "compiled",
    [LOOP] = "loop",
    [SERIAL_LOOP] = "serial_loop",
    [EIGEN] = "eigen",
    [SERIAL_EIGEN] = "serial_eigen",
    [TRAFFIC] = "bandwidth",
};

typedef struct field {
    inputs in;
    job counted, exact, compiled;
    peer_call calls[ENTRANT_END];
    baseline traffic;
    contender runners[ENTRANT_END];
} field;

static zm_status enter_jobs(field *all, const workload *load) {
    zm_options options = {.fast_math = load->flags & FAST_MATH};
    zm_status status = job_create(&all->counted, load->expression, &all->in, options, NULL);
    all->runners[PLANNED] = job_planned(&all->counted);
    all->runners[UNPLANNED] = job_unplanned(&all->counted);
    if (status == ZM_OK && options.fast_math) {
        status =
            job_create(&all->exact, load->expression, &all->in, (zm_options){0}, &all->counted);
        all->runners[EXACT_PLANNED] = job_planned(&all->exact);
        all->runners[EXACT_UNPLANNED] = job_unplanned(&all->exact);
    }
    if (status == ZM_OK && load->loops) {
        options.loops = load->loops();
        status = job_create(&all->compiled, load->expression, &all->in, options, &all->counted);
        all->runners[COMPILED] = job_planned(&all->compiled);
    }
    return status;
}

static void enter_peer(field *all, const measurement *result, c_peer peer, entrant threaded,
                       entrant serial) {
    if (!(invocation.peers & 1U << peer))
        return;
    const char *name = result->load->name;
    all->runners[threaded] =
        peer_contender(&all->calls[threaded], peer, name, result->elements, &all->counted, true);
    if (result->size <= LARGEST_SERIAL || invocation.threads == 1)
        all->runners[serial] =
            peer_contender(&all->calls[serial], peer, name, result->elements, &all->counted, false);
}

/// Checks the entrants from `first` to `last` against `reference`, as answer_create takes it.
static bool agree(const field *all, const measurement *result, const job *work,
                  const contender *reference, entrant first, entrant last) {
    answer right;
    answer_create(&right, work, reference);
    right.integer_error = result->load->flags & QUANTIZES ? 1 : 0;
    bool passed = true;
    for (entrant i = first; passed && i <= last; i++) {
        char label[128];
        snprintf(label, sizeof label, "%s at 2^%d, %s", result->load->name, result->size,
                 entrant_names[i]);
        passed = !all->runners[i].call || answer_check(&right, &all->runners[i], label);
    }
    answer_release(&right);
    return passed;
}

static bool all_right(const field *all, const measurement *result) {
    const workload *load = result->load;
    if (load->flags & OWN)
        return agree(all, result, &all->counted, NULL, PLANNED, UNPLANNED) &&
               (!all->exact.plan ||
                agree(all, result, &all->exact, NULL, EXACT_PLANNED, EXACT_UNPLANNED));
    peer_call call;
    contender loop =
        peer_contender(&call, PEER_LOOP, load->name, result->elements, &all->counted, true);
    if (!loop.call)
        quit("the workload %s has no loop in perf/peers/loops", load->name);
    return agree(all, result, &all->counted, &loop, PLANNED, TRAFFIC - 1);
}

static void keep_times(measurement *result, const field *all) {
    double *ns = result->ns, each = 1e9 / (double)result->elements;
    for (int i = 0; i < TRAFFIC; i++)
        ns[i] = each * all->runners[i].seconds;
    ns[LOOP] = fmin(ns[LOOP], ns[SERIAL_LOOP]);
    ns[EIGEN] = fmin(ns[EIGEN], ns[SERIAL_EIGEN]);
    if (all->runners[TRAFFIC].call) {
        ns[TRAFFIC] = each * baseline_seconds(&all->traffic, &all->runners[TRAFFIC], &all->counted);
        // A peer moves the same bytes, so where it is faster it has measured the bandwidth.
        ns[TRAFFIC] = fmin(ns[TRAFFIC], fmin(ns[LOOP], ns[EIGEN]));
    }
}

static bool check_and_race(measurement *result, field *all, const char *subject) {
    if (enter_jobs(all, result->load) != ZM_OK) {
        complain(subject, zm_last_error());
        return false;
    }
    if (result->load->flags & OWN)
        result->elements = job_elements(&all->counted);
    enter_peer(all, result, PEER_LOOP, LOOP, SERIAL_LOOP);
    enter_peer(all, result, PEER_EIGEN, EIGEN, SERIAL_EIGEN);
    if (!all_right(all, result))
        return false;
    if (!(result->load->flags & GATHERS)) {
        result->bytes = job_bytes(&all->counted);
        all->runners[TRAFFIC] = baseline_traffic(&all->traffic, &all->counted, result->elements);
    }
    race(all->runners, ENTRANT_END);
    keep_times(result, all);
    return true;
}

measurement unmeasured(const workload *load, int size) {
    measurement result = {.load = load, .size = size, .elements = (int64_t)1 << size};
    for (int i = 0; i < ENTRANT_END; i++)
        result.ns[i] = NAN;
    return result;
}

bool measure(measurement *result) {
    char subject[64];
    snprintf(subject, sizeof subject, "%s at 2^%d", result->load->name, result->size);
    progress(subject);
    field all = {0};
    inputs_create(&all.in, result->load->inputs, (int64_t)1 << result->size);
    bool passed = check_and_race(result, &all, subject);
    job_release(&all.compiled);
    job_release(&all.exact);
    job_release(&all.counted);
    inputs_release(&all.in);
    progress("");
    return passed;
}
