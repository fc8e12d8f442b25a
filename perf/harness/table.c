#include "table.h"

#include <math.h>
#include <stdio.h>

#include "invocation.h"

/// The faster C peer's time over zipmap's.
static double speed(const measurement *result, entrant way) {
    return fmin(result->ns[LOOP], result->ns[EIGEN]) / result->ns[way];
}

static double share(const measurement *result, entrant way) {
    return 100 * result->ns[TRAFFIC] / result->ns[way];
}

static void print_cell(double value, int decimals) {
    if (isnan(value))
        printf("%9s", "");
    else
        printf("%9.*f", decimals, value);
}

void print_measurement_heading(void) {
    printf("\n%-22s%36s%9s%18s%9s\n", "", "ns per element", "", "GB/s", "");
    printf("%-17s%5s%9s%9s%9s%9s%9s%9s%9s%9s\n", "workload", "size", "planned", "zm_run", "loop",
           "Eigen", "speed", "zipmap", "machine", "percent");
}

static void print_row(const measurement *result, const char *name, entrant planned,
                      entrant unplanned) {
    const double *ns = result->ns;
    double bytes_each =
        result->bytes ? (double)result->bytes / (double)result->elements : (double)NAN;
    printf("%-17s 2^%-2d", name, result->size);
    print_cell(ns[planned], 3);
    print_cell(unplanned < ENTRANT_END ? ns[unplanned] : (double)NAN, 3);
    print_cell(ns[LOOP], 3);
    print_cell(ns[EIGEN], 3);
    print_cell(speed(result, planned), 2);
    print_cell(bytes_each / ns[planned], 1);
    print_cell(bytes_each / ns[TRAFFIC], 1);
    print_cell(share(result, planned), 0);
    putchar('\n');
}

void print_measurement(const measurement *result) {
    print_row(result, result->load->name, PLANNED, UNPLANNED);
    if (result->load->flags & FAST_MATH)
        print_row(result, "  no fast_math", EXACT_PLANNED, EXACT_UNPLANNED);
    if (!isnan(result->ns[COMPILED]))
        print_row(result, "  compiled", COMPILED, ENTRANT_END);
}

typedef struct tally {
    int count;
    double sum_of_logs, least;
    const char *worst;
} tally;

static void add(tally *figures, double figure, const char *name) {
    if (isnan(figure))
        return;
    if (figures->count++ == 0 || figure < figures->least) {
        figures->least = figure;
        figures->worst = name;
    }
    figures->sum_of_logs += log(figure);
}

static void print_tally(const tally *figures, int decimals) {
    bool any = figures->count > 0;
    print_cell(any ? exp(figures->sum_of_logs / figures->count) : (double)NAN, decimals);
    print_cell(any ? figures->least : (double)NAN, decimals);
    printf(" %-16s", any ? figures->worst : "");
}

static void print_group(const measurement *results, int count, group which, int size, entrant way) {
    tally speeds = {0}, shares = {0};
    for (const measurement *result = results; result < results + count; result++) {
        if (result->load->group != which || result->size != size)
            continue;
        add(&speeds, speed(result, way), result->load->name);
        if (result->load->flags & MEMORY_BOUND)
            add(&shares, share(result, way), result->load->name);
    }
    if (speeds.count + shares.count == 0)
        return;
    printf("%-17s 2^%-2d", way == COMPILED ? "  compiled" : group_names[which], size);
    print_tally(&speeds, 2);
    print_tally(&shares, 0);
    putchar('\n');
}

void print_group_summary(const measurement *results, int count) {
    printf("\n%27s%-35s%s\n", "", "speed over the faster C peer", "percent of bandwidth");
    printf("%-17s%5s%9s%9s%26s%9s\n", "group", "size", "mean", "worst", "mean", "worst");
    for (group which = KERNELS; which < PROBES; which++)
        for (int i = 0; i < invocation.n_sizes; i++) {
            print_group(results, count, which, invocation.sizes[i], PLANNED);
            print_group(results, count, which, invocation.sizes[i], COMPILED);
        }
}
