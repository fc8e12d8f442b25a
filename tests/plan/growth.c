// How a plan's memory and work grow with its tensors. Nothing here has data, or runs.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "run/plan.h"
#include "support/support.h"

#include "../tensor/helpers.h"

enum { MEBIBYTE = 1 << 20, THREADS = 4, N_INPUTS = 3, TEXT_BYTES = 1 << 16 };

typedef struct needs {
    double scratch; ///< in bytes, for all workers
    double work;
    int n_passes, widest_round;
} needs;

typedef struct shape {
    int rank;
    int64_t extents[3];
} shape;

/// The inputs are called a, b and c.
static needs needs_of(const char *text, const shape *shapes, int n_inputs, int threads) {
    const zm_param params[N_INPUTS] = {{.name = "a", .dtype = ZM_F32},
                                       {.name = "b", .dtype = ZM_F32},
                                       {.name = "c", .dtype = ZM_F32}};
    zm_tensor inputs[N_INPUTS];
    for (int k = 0; k < n_inputs; k++)
        assert_ok(zm_tensor_describe(&inputs[k], ZM_F32, shapes[k].rank, shapes[k].extents, NULL));
    zm_kernel *kernel = NULL;
    zm_plan *plan = NULL;
    assert_ok(zm_compile_text(&kernel, text, params, n_inputs, NULL));
    const zm_status status = zm_plan_create(&plan, kernel, inputs, n_inputs, NULL,
                                            zm_kernel_output_count(kernel), threads);
    cr_assert_eq(status, ZM_OK, "%.300s: %s", text, zm_last_error());
    const zm_schedule *schedule = &plan->execution.schedule;
    needs result = {.scratch =
                        (double)(schedule->partition.shared_bytes + schedule->subtree_bytes) +
                        (double)schedule->partition.local_bytes * (double)schedule->n_live_slabs +
                        (double)schedule->scratch_bytes * schedule->n_workers,
                    .n_passes = schedule->n_passes,
                    .widest_round = schedule->n_workers};
    for (int p = 0; p < schedule->partition.n_passes; p++)
        result.work += schedule->partition.passes[p]->work;
    zm_plan_free(plan);
    zm_kernel_free(kernel);
    return result;
}

static char text[TEXT_BYTES];

/// `step` so many times, and then `a`.
static const char *repeated(const char *step, int count) {
    int length = 0;
    for (int k = 0; k < count; k++)
        length += snprintf(text + length, sizeof text - (size_t)length, "%s\n", step);
    snprintf(text + length, sizeof text - (size_t)length, "a");
    return text;
}

Test(growth, pairs_are_never_stored) {
    static const char *const texts[] = {
        "argmin(sum((a - b)**2, axis=2), axis=1)",
        "argmin(sum((a - b)**2, axis=2), axis=0)",
        "sum(sqrt(sum((a - b)**2, axis=2)))",
        "d = sum((a - b)**2, axis=2); min(d, axis=0), min(d, axis=1)",
        "d = a - b; w = rsqrt(sum(d*d, axis=2) + 0.01); sum(d*(w*w*w), axis=1)",
        "s = sum(a*b, axis=2); e = exp(s - max(s, axis=1)); sum(e*b, axis=1) / sum(e, axis=1)",
        "d = sum((a - b)**2, axis=2); sum(where(d == min(d, axis=1), a, 0), axis=0)",
        "d = sum((a - b)**2, axis=2, keepdims=False); min(d, axis=0), min(d, axis=1)",
        "d = sum(a*b, axis=2, keepdims=False); sum(abs(d[1:] - d[:-1]))",
    };
    static const int64_t sizes[][3] = {{20000, 5461, 3},     {20000, 5462, 3}, {100000, 100000, 3},
                                       {100000, 20000, 128}, {100000, 7, 2},   {5, 100000, 3},
                                       {6000, 6000, 64}};
    for (int t = 0; t < COUNT_OF(texts); t++) {
        for (int s = 0; s < COUNT_OF(sizes); s++) {
            const int64_t *n = sizes[s];
            const shape shapes[] = {{3, {n[0], 1, n[2]}}, {3, {1, n[1], n[2]}}};
            const needs plan = needs_of(texts[t], shapes, 2, THREADS);
            // Attention keeps its numerator, which is as large as its first input.
            const double allowed = 8.0 * MEBIBYTE + (t == 5) * 4.0 * (double)(n[0] * n[2]);
            cr_expect_lt(plan.scratch, allowed, "%s takes %.0f bytes for the sizes %d", texts[t],
                         plan.scratch, s);
            cr_expect_lt(plan.work, 64.0 * (double)(n[0] * n[1] * n[2]), "%s, sizes %d", texts[t],
                         s);
        }
    }
}

static void assert_linear(const char *step, shape input, int n_temporaries) {
    const double count = (double)(input.extents[0] * input.extents[1]);
    const needs one = needs_of(repeated(step, 1), &input, 1, THREADS);
    for (int steps = 10; steps <= 250; steps *= 5) {
        const needs all = needs_of(repeated(step, steps), &input, 1, THREADS);
        cr_expect_lt(all.work, (1.5 * steps + 8) * one.work, "%d times %s", steps, step);
        cr_expect_lt(all.scratch, n_temporaries * count * sizeof(float) + 2 * MEBIBYTE,
                     "%d times %s", steps, step);
    }
}

Test(growth, a_series_of_reductions_is_linear_at_every_size) {
    static const int64_t lengths[] = {1000, 262144, 262145, 1 << 24};
    for (int k = 0; k < COUNT_OF(lengths); k++)
        assert_linear("a = tanh(a - mean(a))", (shape){2, {1, lengths[k]}}, 2);
    assert_linear("a = a/sum(a, axis=0); a = a/sum(a, axis=1)", (shape){2, {2048, 2048}}, 3);
}

Test(growth, so_is_a_series_of_shifts_and_joins) {
    static const char *const steps[] = {
        "a = a + 0.2*(roll(a, 1, 0) + roll(a, -1, 0) + roll(a, 1, 1) + roll(a, -1, 1) - 4*a)",
        "p = pad(a, 1, mode='edge'); a = p[2:, 1:-1] + p[:-2, 1:-1] + p[1:-1, 2:] + p[1:-1, :-2]",
        "a = concatenate((a[7:] + a[:-7], a[:7]*2))",
        "a = roll(a, 3) - mean(a, keepdims=True)",
    };
    const shape input = {2, {1000, 1000}};
    for (int k = 0; k < COUNT_OF(steps); k++) {
        const needs one = needs_of(repeated(steps[k], 1), &input, 1, THREADS);
        const needs all = needs_of(repeated(steps[k], 200), &input, 1, THREADS);
        cr_expect_lt(all.work, 200 * 4 * one.work, "%s", steps[k]);
        cr_expect_lt(all.n_passes, 200 * 64, "%s", steps[k]);
        cr_expect_lt(all.scratch, 20.0 * MEBIBYTE, "%s", steps[k]);
    }
}

Test(growth, views_and_joins_need_no_temporary) {
    static const char *const texts[] = {
        "a[:-2, 1:-1] + a[2:, 1:-1] + a[1:-1, :-2] + a[1:-1, 2:] - 4*a[1:-1, 1:-1]",
        "sum(abs(roll(a, 1, 0) + roll(a, -1, 1) - 2*a))",
        "h = a[:, :-2] + 2*a[:, 1:-1] + a[:, 2:]; h[:-2] + 2*h[1:-1] + h[2:]",
        "a - roll(a, 1) + roll(a, -5000)",
        "reshape(pad(reshape(a, -1), (3, 4093)), (-1, 4096))",
        "reshape(stack((a*2, a.T), axis=-1), -1)",
        "reshape(exp(a), -1)[1:] - reshape(a, -1)[:-1]",
        "argmax(concatenate((a, -a), axis=1), axis=1)",
        "y = a - mean(a, axis=1, keepdims=True); diff(y)",
        "max(sliding_window_view(pad(a, 1), (3, 3)), axis=(2, 3), keepdims=False)",
        "max(reshape(tanh(a), (2048, 2, 2048, 2)), axis=(1, 3), keepdims=False)",
    };
    for (int k = 0; k < COUNT_OF(texts); k++)
        cr_expect_lt(needs_of(texts[k], &(shape){2, {4096, 4096}}, 1, THREADS).scratch,
                     4.0 * MEBIBYTE, "%s", texts[k]);
}

Test(growth, an_axis_of_length_1_costs_nothing) {
    const needs plan = needs_of("e = exp(a - max(a, axis=0)); e / sum(e, axis=0)",
                                &(shape){2, {1, 1 << 24}}, 1, 1);
    cr_expect_eq(plan.n_passes, 1);
    cr_expect_lt(plan.scratch, 64 << 10);
}

Test(growth, a_few_long_rows_occupy_all_threads) {
    for (int64_t rows = 1; rows <= 130; rows += rows < 10 ? 1 : 11) {
        const needs plan = needs_of("e = exp(a - max(a, axis=1)); e / sum(e, axis=1)",
                                    &(shape){2, {rows, 262144}}, 1, 64);
        cr_expect_geq(plan.widest_round, rows < 8 ? 7 * rows : 52, "%" PRId64 " rows", rows);
    }
}

/// Writes random statements on a [n,1,3], b [1,n,3] and c [n,1,1]. Gives the operations that NumPy
/// would do for them.
static double draw_text(double n) {
    enum { STATEMENTS = 12, VALUES = N_INPUTS + STATEMENTS };
    static const char *const binary[] = {"+", "-", "*"}, *const unary[] = {"exp", "sqrt", "abs"};
    static const char *const reducers[] = {"sum", "max", "mean"};
    unsigned axes[VALUES] = {5, 6, 1}; // a bit for each axis that is longer than 1
    int length = snprintf(text, sizeof text, "v0 = a; v1 = b; v2 = c\n");
    double operations = 0;
    for (int v = N_INPUTS; v < VALUES; v++) {
        const int x = v - 1, y = (int)some_integer(0, v - 1), choice = (int)some_integer(0, 2);
        const int axis = (int)some_integer(0, 2), kind = (int)some_integer(0, 4);
        unsigned worked = axes[v] = axes[x];
        char *end = text + length;
        const size_t room = sizeof text - (size_t)length;
        if (kind < 2 && axes[x] >> axis & 1) {
            axes[v] &= ~(1U << axis);
            length += snprintf(end, room, "v%d = %s(v%d + 0*c[:1], axis=%d, keepdims=True)\n", v,
                               reducers[choice], x, axis);
        } else if (kind == 2) {
            length += snprintf(end, room, "v%d = %s(v%d)\n", v, unary[choice], x);
        } else {
            worked = axes[v] |= axes[y];
            length += snprintf(end, room, "v%d = v%d %s v%d\n", v, x, binary[choice], y);
        }
        operations += (worked & 1 ? n : 1) * (worked & 2 ? n : 1) * (worked & 4 ? 3 : 1);
    }
    snprintf(text + length, sizeof text - (size_t)length, "sum(v%d, keepdims=True)", VALUES - 1);
    return operations;
}

Test(growth, random_expressions_hold_their_cost_at_any_size) {
    for (int trial = 0; trial < 300; trial++) {
        const int64_t n = (const int64_t[]){1, 10, 1000}[trial % 3] * 300;
        const double operations = draw_text((double)n);
        const shape shapes[] = {{3, {n, 1, 3}}, {3, {1, n, 3}}, {3, {n, 1, 1}}};
        const needs plan = needs_of(text, shapes, N_INPUTS, THREADS);
        const double inputs = 7.0 * (double)n * sizeof(float);
        cr_expect_lt(plan.scratch, 12.0 * MEBIBYTE + 3 * inputs, "%" PRId64 ": %s", n, text);
        cr_expect_lt(plan.work, 40 * operations, "%" PRId64 ": %s", n, text);
    }
}

Test(growth, forces_between_points_in_space_take_one_pass) {
    const char *forces = "d = a[None] - a[:, None]; w = rsqrt(sum(d*d, axis=2) + 0.01)\n"
                         "sum(d*(w*w*w), axis=1)";
    cr_expect_eq(needs_of(forces, &(shape){2, {4096, 3}}, 1, THREADS).n_passes, 1);
}

Test(growth, too_many_pieces_are_refused) {
    const zm_param param = {.name = "a", .dtype = ZM_U8};
    const int64_t ones[ZM_MAX_RANK] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    zm_kernel *kernel = NULL;
    zm_plan *plan = NULL;
    zm_tensor input;
    assert_ok(zm_tensor_describe(&input, ZM_U8, ZM_MAX_RANK, ones, NULL));
    assert_ok(zm_compile_text(&kernel, "pad(a, 1)", &param, 1, NULL));
    assert_refused(zm_plan_create(&plan, kernel, &input, 1, NULL, 1, 1), ZM_ERROR_LIMIT,
                   "several steps");
    zm_kernel_free(kernel);
}
