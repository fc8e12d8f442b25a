#include "measure.h"

#include <math.h>

#include "baseline.h"
#include "check.h"
#include "invocation.h"

typedef struct field {
    inputs in;
    job counted, exact, rival;
    baseline fused, traffic;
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
    if (status == ZM_OK && load->rival) {
        status = job_create(&all->rival, load->rival, &all->in, options, &all->counted);
        all->runners[RIVAL] = job_planned(&all->rival);
    }
    return status;
}

static bool all_right(const field *all, const workload *load, const char *subject) {
    static const char *const ways[] = {"planned", "by zm_run", "planned without fast_math",
                                       "by zm_run without fast_math", "hand-fused"};
    answer right;
    answer_create(&right, load, &all->counted);
    bool passed = true;
    for (int i = PLANNED; passed && i <= FUSED; i++) {
        if (i == EXACT_PLANNED && all->runners[i].call && !load->reference) {
            answer_release(&right);
            answer_create(&right, load, &all->exact);
        }
        char label[128];
        snprintf(label, sizeof label, "%s, %s", subject, ways[i]);
        passed = !all->runners[i].call || answer_check(&right, &all->runners[i], label);
    }
    answer_release(&right);
    return passed;
}

static bool check_and_race(measurement *out, field *all, const char *subject) {
    if (enter_jobs(all, out->load) != ZM_OK) {
        complain(subject, zm_last_error());
        return false;
    }
    if (out->load->fused)
        all->runners[FUSED] = baseline_fused(&all->fused, out->load->fused, &all->counted);
    if (!all_right(all, out->load, subject))
        return false;
    all->runners[TRAFFIC] = baseline_traffic(&all->traffic, &all->counted);
    race(all->runners, ENTRANT_END);
    all->runners[TRAFFIC].seconds =
        baseline_seconds(&all->traffic, &all->runners[TRAFFIC], &all->counted);

    // A fused loop moves the same bytes, so where it is faster it has measured the bandwidth.
    all->runners[TRAFFIC].seconds =
        fmin(all->runners[TRAFFIC].seconds, all->runners[FUSED].seconds);

    out->elements = job_elements(&all->counted);
    out->bytes = job_bytes(&all->counted);
    for (int i = 0; i < ENTRANT_END; i++)
        out->ns[i] = 1e9 * all->runners[i].seconds / (double)out->elements;
    return true;
}

bool measure(measurement *out, const workload *load, int size) {
    char subject[64];
    snprintf(subject, sizeof subject, "%s at 2^%d", load->name, size);
    progress(subject);
    *out = (measurement){.load = load, .size = size};
    field all = {0};
    inputs_create(&all.in, load->inputs, (int64_t)1 << size);
    bool passed = check_and_race(out, &all, subject);
    job_release(&all.rival);
    job_release(&all.exact);
    job_release(&all.counted);
    inputs_release(&all.in);
    progress("");
    return passed;
}

void print_measurement_heading(void) {
    printf("\n%-22s%18s%26s%19s\n", "", "ns per element", "bandwidth", "baseline");
    printf("%-17s%5s%9s%9s%9s%9s%8s%9s%10s\n", "workload", "size", "planned", "zm_run", "GB/s",
           "machine", "share", "ns", "ratio");
}

static void print_row(const measurement *result, const char *name, entrant planned) {
    const double *ns = result->ns;
    double bytes_each = (double)result->bytes / (double)result->elements;
    printf("%-17s 2^%-2d%9.3f%9.3f%9.1f", name, result->size, ns[planned], ns[planned + 1],
           bytes_each / ns[planned]);
    if (!isnan(ns[TRAFFIC]))
        printf("%9.1f%7.0f%%", bytes_each / ns[TRAFFIC], 100 * ns[TRAFFIC] / ns[planned]);
    if (planned == PLANNED && result->load->fused)
        printf("%9.3f%10.2f  hand-fused", ns[FUSED], ns[planned] / ns[FUSED]);
    if (planned == PLANNED && result->load->rival)
        printf("%9.3f%10.2f  %s", ns[RIVAL], ns[planned] / ns[RIVAL], result->load->rival);
    putchar('\n');
}

void print_measurement(const measurement *result) {
    print_row(result, result->load->name, PLANNED);
    if (result->load->flags & FAST_MATH)
        print_row(result, "  no fast_math", EXACT_PLANNED);
}
