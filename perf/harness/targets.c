#include "targets.h"

#include <math.h>
#include <stdarg.h>

#include "invocation.h"

enum { MAX_TARGETS = 64 };

static target recorded[MAX_TARGETS];
static int n_recorded;

void target_record(double figure, relation wanted, double bound, const char *format, ...) {
    if (isnan(figure))
        return;
    if (n_recorded == MAX_TARGETS)
        quit("more than %d targets", MAX_TARGETS);
    target *goal = &recorded[n_recorded++];
    *goal = (target){.wanted = wanted, .bound = bound, .figure = figure};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(goal->description, sizeof goal->description, format, arguments);
    va_end(arguments);
}

typedef struct results {
    const measurement *each;
    int count;
} results;

/// A workload's planned time over another entrant's, or NaN if it did not run.
static double ratio(results all, const char *name, int size, entrant against) {
    const workload *load = workload_named(name);
    for (int i = 0; i < all.count; i++)
        if (all.each[i].load == load && all.each[i].size == size)
            return all.each[i].ns[PLANNED] / all.each[i].ns[against];
    return NAN;
}

static double mean_against_fused(results all, int size) {
    static const char *const names[] = {"select", "poly8", "adam", "bias_clamp", "gelu"};
    double product = 1;
    for (int i = 0; i < COUNT(names); i++)
        product *= ratio(all, names[i], size, FUSED);
    return pow(product, 1.0 / COUNT(names));
}

void target_record_workloads(const measurement *each, int count) {
    static const struct {
        const char *name;
        entrant against;
        const char *baseline;
        double bound;
    } ratios[] = {
        {"fma", FUSED, "a hand-fused loop", 1.15},
        {"select", FUSED, "a hand-fused loop", 1.15},
        {"bias_clamp", FUSED, "a hand-fused loop", 1.15},
        {"poly8", FUSED, "a hand-fused loop", 1.4},
        {"sq_distance", TRAFFIC, "a loop that only reads", 1.2},
        {"column_sum", TRAFFIC, "a loop that only reads", 1.2},
        {"row_argmax", TRAFFIC, "a loop that only reads", 1.2},
        {"layernorm", RIVAL, "x*2", 1.5},
    };
    results all = {each, count};
    for (int i = 0; i < COUNT(ratios); i++)
        target_record(ratio(all, ratios[i].name, IN_MEMORY, ratios[i].against), AT_MOST,
                      ratios[i].bound, "%s at 2^%d: time over %s", ratios[i].name, IN_MEMORY,
                      ratios[i].baseline);
    target_record(mean_against_fused(all, IN_MEMORY), AT_MOST, 1.1,
                  "five workloads at 2^%d: time over hand-fused loops, geometric mean", IN_MEMORY);
    target_record(mean_against_fused(all, IN_CACHE), AT_MOST, 1.3,
                  "five workloads at 2^%d: time over hand-fused loops, geometric mean", IN_CACHE);
    for (int i = 0; i < n_workloads; i++)
        if (workloads[i].flags & MEMORY_BOUND)
            target_record(100 / ratio(all, workloads[i].name, IN_MEMORY, TRAFFIC), AT_LEAST, 90,
                          "%s at 2^%d: percent of bandwidth", workloads[i].name, IN_MEMORY);
}

const target *targets_recorded(int *count) {
    *count = n_recorded;
    return recorded;
}

bool target_holds(const target *goal) {
    return goal->wanted == AT_MOST ? goal->figure <= goal->bound : goal->figure >= goal->bound;
}

void print_targets(void) {
    if (n_recorded > 0)
        printf("\n%-76s%9s%9s\n", "target", "wanted", "measured");
    for (const target *goal = recorded; goal < recorded + n_recorded; goal++)
        printf("%-76s %s %5g%9.2f  %s\n", goal->description,
               goal->wanted == AT_MOST ? "<=" : ">=", goal->bound, goal->figure,
               target_holds(goal) ? "holds" : "MISSED");
}
