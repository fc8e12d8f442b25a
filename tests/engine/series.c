// Long series of dependent reductions, whose buffers take each other's memory: run as one kernel,
// a series gives what its steps give one at a time.
#include <stdio.h>
#include <string.h>

#include "notation.h"
#include "trial/samples.h"

enum { STEP_BYTES = 96, N_STEPS = 24, N_SERIES = 24 };

/// A step that changes `a` or `b`. Its remainder is costly, and so worth a buffer.
static char draw_step(char *step, dice *d, const char *usual_axes) {
    static const char *const axes[] = {"0", "1", "2", "(0, 1)", "(1, 2)", "(0, 1, 2)"};
    const char *over = one_in(d, 8) ? ROLL_AMONG(d, axes) : usual_axes;
    const char target = "ab"[roll(d, 2)], other = "ab"[roll(d, 2)];
    snprintf(step, STEP_BYTES, "(%c + 3 * %c + i32(sum(a ^ b, axis=%s))) %% 1009", target, other,
             over);
    return target;
}

Test(series, a_kernel_gives_what_its_steps_give) {
    static const char *const shapes[] = {"i32[9,7,2100]", "i32[700,8,25]", "i32[5,6,70]"};
    static const char *const usual_axes[] = {"2", "(1, 2)", "0", "1"};
    for (int seed = 0; seed < N_SERIES; seed++) {
        dice d = {(uint64_t)seed};
        char text[N_STEPS * (STEP_BYTES + 8)] = "", step[STEP_BYTES];
        snprintf(step, sizeof step, "%s 1 8 2 7 3 6 5 4 9 0 11", shapes[seed % COUNT_OF(shapes)]);
        zm_tensor fused[] = {tensor_of(step), tensor_of(step)};
        zm_tensor stepped[] = {tensor_of(step), tensor_of(step)};
        char *end = text;
        for (int k = 0; k < N_STEPS; k++) {
            const char target = draw_step(step, &d, usual_axes[seed % COUNT_OF(usual_axes)]);
            assert_ok(run_text(step, stepped, 2, &stepped[target - 'a'], 1, NULL));
            end += snprintf(end, STEP_BYTES + 8, "%c = %s\n", target, step);
        }
        snprintf(end, 8, "a, b");
        assert_ok(run_text(text, fused, 2, fused, 2, &(zm_options){.threads = 3}));
        for (int k = 0; k < 2; k++)
            cr_assert_arr_eq(fused[k].data, stepped[k].data, zm_tensor_span_bytes(&fused[k]), "%s",
                             text);
    }
}

// The minima of the columns are read by each slab, after the one before has stored its last maxima.
Test(series, what_all_slabs_read_outlives_them) {
    assert_gives("v = a + iteridx(0) + iteridx(1); r = v - max(v, axis=1)\n"
                 "c = min(r - min(v, axis=0), axis=1); sum(max(v - c, axis=1))",
                 TENSORS(tensor_of("i32[512,512]")), "i64[1,1] 654080");
}
