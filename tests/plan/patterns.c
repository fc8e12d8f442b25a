// Each fused stage, with its operands in every place, against the same ops left apart.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/support.h"

#include "../tensor/helpers.h"

enum { LENGTH = 200, N_INPUTS = 8 };

static const struct {
    const char *stage, *inner, *outer;
    bool floats_only;
} patterns[] = {
    {"multiply_add", "A*B", "t + C", true},
    {"multiply_subtract", "A*B", "t - C", true},
    {"subtract_product", "A*B", "C - t", true},
    {"multiply_product", "A*B", "C*t", true},
    {"multiply_sum", "A + B", "t*C", true},
    {"multiply_difference", "A - B", "C*t", true},
    {"squared_difference", "A - B", "t*t", true},
    {"absolute_difference", "A - B", "abs(t)", true},
    {"horner", "A*B + 3", "t*B + 5", true},
    {"horner_fma", "fma(A, B, 3)", "fma(B, t, 5)", true},
    {"clip", "maximum(A, B)", "minimum(C, t)", false},
    {"select_less", "A < B", "where(t, C, D)", false},
    {"select_less", "A > B", "where(t, C, D)", false},
    {"select_less_equal", "A <= B", "where(t, C, D)", false},
    {"select_less_equal", "A >= B", "where(t, C, D)", false},
};

/// Four tensors, a to d, then four scalars, p to s.
static void make_inputs(zm_tensor *inputs, zm_param *params, zm_dtype dtype) {
    static const char *const names[N_INPUTS] = {"a", "b", "c", "d", "p", "q", "r", "s"};
    static const double special[] = {NAN, INFINITY, -0.0, 0.0, 1};
    for (int k = 0; k < N_INPUTS; k++) {
        params[k] = (zm_param){.name = names[k], .dtype = dtype};
        assert_ok(zm_tensor_create(&inputs[k], dtype, k < 4, (int64_t[]){LENGTH}));
        for (int64_t i = 0; i < zm_tensor_count(&inputs[k]); i++) {
            const int64_t n = some_integer(-9, 9);
            zm_scalar value = ZM_SCALAR(n);
            if (zm_dtype_info(dtype)->is_float)
                value = ZM_SCALAR(k < 4 && n >= 5 ? special[n - 5] : (double)n / 7);
            assert_ok(zm_tensor_set_flat(&inputs[k], i, value));
        }
    }
}

/// Writes statements that make each of A to D a tensor, a scalar or a computed value.
static int bind_operands(char *text, size_t size, int places) {
    int length = 0;
    for (int k = 0; k < 4; k++, places /= 3)
        length += snprintf(text + length, size - (size_t)length, "%c = %s%c; ", 'A' + k,
                           places % 3 == 2 ? "-" : "", (places % 3 == 1 ? 'p' : 'a') + k);
    return length;
}

/// Runs `text`, and tells whether its plan has `stage`.
static bool run(zm_tensor *outputs, const char *text, const char *stage, const zm_tensor *inputs,
                const zm_param *params, zm_isa isa) {
    zm_kernel *kernel = NULL;
    zm_plan *plan = NULL;
    char explanation[4096] = "", call[64];
    assert_ok(zm_compile_text(&kernel, text, params, N_INPUTS, &(zm_options){.isa = isa}));
    const int n_outputs = zm_kernel_output_count(kernel);
    assert_ok(zm_run(kernel, inputs, N_INPUTS, outputs, n_outputs));
    assert_ok(zm_plan_create(&plan, kernel, inputs, N_INPUTS, outputs, n_outputs, 1));
    FILE *stream = fmemopen(explanation, sizeof explanation, "w");
    assert_ok(zm_plan_explain(plan, stream));
    fclose(stream);
    zm_plan_free(plan);
    zm_kernel_free(kernel);
    snprintf(call, sizeof call, " %s(", stage);
    return strstr(explanation, call);
}

static bool same_values(const zm_tensor *x, const zm_tensor *y) {
    for (int64_t i = 0; i < LENGTH; i++) {
        const double a = value_at(x, i), b = value_at(y, i);
        if (isnan(a) ? !isnan(b) : a != b || signbit(a) != signbit(b))
            return false;
    }
    return true;
}

// A value that is also an output is not fused into its user, unless that is hoisted.
static void check_pattern(int p, const zm_tensor *inputs, const zm_param *params, zm_isa isa) {
    int fused = 0;
    for (int places = 0; places < 81; places++) {
        char text[256];
        int length = bind_operands(text, sizeof text, places);
        length += snprintf(text + length, sizeof text - (size_t)length, "t = %s; %s",
                           patterns[p].inner, patterns[p].outer);
        zm_tensor together = {0}, apart[2] = {0};
        const bool is_fused = run(&together, text, patterns[p].stage, inputs, params, isa);
        snprintf(text + length, sizeof text - (size_t)length, ", t");
        fused += is_fused > run(apart, text, patterns[p].stage, inputs, params, isa);
        if (!same_values(&together, apart))
            cr_assert_fail("%s on %s, %s", text, zm_isa_name(isa), zm_dtype_name(together.dtype));
        zm_tensor_release(&together);
        zm_tensor_release(&apart[0]);
        zm_tensor_release(&apart[1]);
    }
    cr_assert_gt(fused, 10, "%s", patterns[p].stage);
}

Test(patterns, round_as_their_ops_do) {
    static const zm_dtype dtypes[] = {ZM_F32, ZM_F64, ZM_I32, ZM_I64};
    for (int d = 0; d < COUNT_OF(dtypes); d++) {
        zm_tensor inputs[N_INPUTS];
        zm_param params[N_INPUTS];
        make_inputs(inputs, params, dtypes[d]);
        for (zm_isa isa = ZM_ISA_PORTABLE; isa < (zm_isa)ZM_ISA_END; isa++)
            for (int p = 0; p < COUNT_OF(patterns) && zm_isa_available(isa); p++)
                if (zm_dtype_info(dtypes[d])->is_float || !patterns[p].floats_only)
                    check_pattern(p, inputs, params, isa);
        for (int k = 0; k < N_INPUTS; k++)
            zm_tensor_release(&inputs[k]);
    }
}
