#include "sweep.h"

#include <math.h>
#include <stdlib.h>

#include "baseline.h"
#include "check.h"
#include "invocation.h"

enum { GROWTH = 10, WORST = 20 };

/// Beyond noise, and beyond what a change of cache level explains once the bound has moved too.
static const double growth_limit = 1.5;

typedef struct timing {
    double ns, bound_ns; ///< per element
    bool by_memory;
} timing;

typedef struct outcome {
    const sweep_case *which;
    timing small, large;
} outcome;

static double distance(timing time) { return time.ns / time.bound_ns; }

static double worst_distance(const outcome *result) {
    return fmax(distance(result->small), distance(result->large));
}

/// How much the cost per element grew with the size, beyond what its bound did. A case that was far
/// from its bound and only kept its cost has not grown.
static double growth(const outcome *result) {
    return result->large.ns / result->small.ns /
           fmax(1, result->large.bound_ns / result->small.bound_ns);
}

/// The twin's ns per element on one thread, shared perfectly among the invocation's.
static double compute_bound(const sweep_case *which) {
    if (!which->twin[0])
        return 0;
    inputs in;
    inputs_describe(&in, which->inputs, 1);
    char description[sizeof which->inputs];
    for (int i = 0, used = 0; i < in.count; i++)
        used += snprintf(description + used, sizeof description - (size_t)used, "%s=%s[16,1024] ",
                         in.each[i].name, zm_dtype_name(in.views[i].dtype));
    inputs_create(&in, description, 0);
    job twin;
    double ns = 0;
    if (job_create(&twin, which->twin, &in, (zm_options){.threads = 1}, NULL) == ZM_OK) {
        contender runner = job_planned(&twin);
        race(&runner, 1);
        ns = 1e9 * runner.seconds / (double)job_elements(&twin) / invocation.threads;
    }
    job_release(&twin);
    inputs_release(&in);
    return ns;
}

static bool is_right(job *work, const char *name) {
    answer right;
    answer_create(&right, work, NULL);
    contender runner = job_planned(work);
    bool passed = answer_check(&right, &runner, name);
    answer_release(&right);
    return passed;
}

static bool time_case(timing *out, const sweep_case *which, int64_t n, double compute_ns,
                      bool check) {
    inputs in;
    job work;
    inputs_create(&in, which->inputs, n);
    bool passed = job_create(&work, which->expression, &in, (zm_options){0}, NULL) == ZM_OK;
    if (!passed)
        complain(which->name, zm_last_error());
    passed = passed && (!check || is_right(&work, which->name));
    if (passed) {
        baseline traffic;
        contender runners[] = {job_planned(&work),
                               baseline_traffic(&traffic, &work, job_elements(&work))};
        race(runners, COUNT(runners));
        double each = 1e9 / (double)job_elements(&work);
        double memory_ns = each * baseline_seconds(&traffic, &runners[1], &work);
        *out = (timing){each * runners[0].seconds, fmax(memory_ns, compute_ns),
                        memory_ns >= compute_ns};
    }
    job_release(&work);
    inputs_release(&in);
    return passed;
}

static bool time_both(outcome *out, const sweep_case *which, bool check) {
    int64_t n = (int64_t)1 << invocation.sizes[0];
    double compute_ns = compute_bound(which);
    out->which = which;
    return time_case(&out->small, which, n, compute_ns, check) &&
           time_case(&out->large, which, GROWTH * n, compute_ns, false);
}

static void keep_best(timing *best, timing other) {
    best->ns = fmin(best->ns, other.ns);
    if (other.bound_ns < best->bound_ns)
        *best = (timing){best->ns, other.bound_ns, other.by_memory};
}

static int furthest_first(const void *left, const void *right) {
    double a = worst_distance(left), b = worst_distance(right);
    return (a < b) - (a > b);
}

/// Sorts the results, timing again those that would be reported: the worst of many short races are
/// often only the unluckiest.
static void confirm_worst(outcome *results, int count) {
    qsort(results, (size_t)count, sizeof *results, furthest_first);
    for (int i = 0; i < count; i++) {
        outcome again;
        progress("timing the worst again");
        if ((i < WORST || growth(&results[i]) > growth_limit) &&
            time_both(&again, results[i].which, false)) {
            keep_best(&results[i].small, again.small);
            keep_best(&results[i].large, again.large);
        }
    }
    progress("");
    qsort(results, (size_t)count, sizeof *results, furthest_first);
}

static void print_heading(const char *title) {
    printf("\n%-42s%26s%26s\n", title, "at the size", "at ten times the size");
    printf("%-42s%9s%17s%9s%17s%8s\n", "", "ns", "over its bound", "ns", "over its bound",
           "growth");
}

static void print_timing(timing time) {
    printf("%9.3f%9.2f %-7s", time.ns, distance(time), time.by_memory ? "memory" : "compute");
}

static void print_outcome(const outcome *result) {
    printf("%-42s", result->which->name);
    print_timing(result->small);
    print_timing(result->large);
    printf("%8.2f\n", growth(result));
}

/// With the arguments that time the case alone.
static void print_recipe(const outcome *result) {
    print_outcome(result);
    printf("    -e '%s' -i '%s'\n", result->which->expression, result->which->inputs);
}

static void print_summary(const outcome *results, int count) {
    print_heading("furthest from their bound");
    for (int i = 0; i < count && i < WORST; i++)
        print_recipe(&results[i]);
    int grown = 0;
    for (int i = 0; i < count; i++)
        if (growth(&results[i]) > growth_limit) {
            if (grown++ == 0)
                print_heading("dearer at ten times the size");
            print_recipe(&results[i]);
        }
    printf("\n%d cases. The median takes %.2f times its bound. Cost per element holds at ten times "
           "the size in %d.\n",
           count, worst_distance(&results[count / 2]), count - grown);
}

void run_sweep(uint64_t seed) {
    static outcome results[MAX_CASES];
    int n_cases, count = 0;
    const sweep_case *cases = sweep_cases(seed, &n_cases);
    if (n_cases == 0)
        quit("the filter matches no case; --sweep --list names them");
    print_heading("case");
    for (int i = 0; i < n_cases; i++) {
        char label[128];
        snprintf(label, sizeof label, "%d of %d: %s", i + 1, n_cases, cases[i].name);
        progress(label);
        if (time_both(&results[count], &cases[i], true)) {
            progress("");
            print_outcome(&results[count++]);
        }
    }
    confirm_worst(results, count);
    if (count > 0)
        print_summary(results, count);
}
