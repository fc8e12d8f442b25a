// Each fused stage, with its operands in every place, against the same ops left apart.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/support.h"

#include "../tensor/helpers.h"
#include "explained.h"

enum { LENGTH = 200, N_INPUTS = 8 };

static const struct {
    const char *stage, *inner, *outer;
    bool floats_only;
} patterns[] = {
    {"multiply_add", "A*B", "t + C", false},
    {"multiply_subtract", "A*B", "t - C", true},
    {"subtract_product", "A*B", "C - t", true},
    {"horner", "A*B + 3", "t*B + 5", true},
    {"horner_fma", "fma(A, B, 3)", "fma(B, t, 5)", true},
    {"add_three", "A + B", "t + C", true},
    {"add_four", "c + (A + B)", "t + d", true},
    {"clip", "maximum(A, B)", "minimum(C, t)", false},
    {"select_less", "A < B", "where(t, C, D)", false},
    {"select_less", "A > B", "where(t, C, D)", false},
    {"select_less_equal", "A <= B", "where(t, C, D)", false},
    {"select_less_equal", "A >= B", "where(t, C, D)", false},
};

/// Four tensors, a to d, then four scalars, p to s.
static void make_inputs(zm_tensor *inputs, zm_dtype dtype) {
    static const double special[] = {NAN, INFINITY, -0.0, 0.0, 1};
    for (int k = 0; k < N_INPUTS; k++) {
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

static bool same_values(const zm_tensor *x, const zm_tensor *y) {
    for (int64_t i = 0; i < LENGTH; i++) {
        const double a = value_at(x, i), b = value_at(y, i);
        if (isnan(a) ? !isnan(b) : a != b || signbit(a) != signbit(b))
            return false;
    }
    return true;
}

// A value that is also an output is not fused into its user, unless that is hoisted.
static void check_pattern(int p, const zm_tensor *inputs, zm_isa isa) {
    char stage[64];
    snprintf(stage, sizeof stage, " %s(", patterns[p].stage);
    int fused = 0;
    for (int places = 0; places < 81; places++) {
        char text[256];
        int length = bind_operands(text, sizeof text, places);
        length += snprintf(text + length, sizeof text - (size_t)length, "t = %s; %s",
                           patterns[p].inner, patterns[p].outer);
        zm_tensor together = {0}, apart[2] = {0};
        const bool is_fused = run_explained(&together, text, stage, inputs, N_INPUTS, isa);
        snprintf(text + length, sizeof text - (size_t)length, ", t");
        fused += is_fused > run_explained(apart, text, stage, inputs, N_INPUTS, isa);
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
        make_inputs(inputs, dtypes[d]);
        for (zm_isa isa = ZM_ISA_PORTABLE; isa < (zm_isa)ZM_ISA_END; isa++)
            for (int p = 0; p < COUNT_OF(patterns) && zm_isa_available(isa); p++)
                if (zm_dtype_info(dtypes[d])->is_float || !patterns[p].floats_only)
                    check_pattern(p, inputs, isa);
        for (int k = 0; k < N_INPUTS; k++)
            zm_tensor_release(&inputs[k]);
    }
}

// A conversion that is also an output is not fused.
static void check_conversion(const zm_tensor *inputs, const char *lanes, const char *op,
                             const char *stage, zm_isa isa) {
    char text[128];
    const int length = snprintf(text, sizeof text, "t = %s(a); u = -%s(b); %s", lanes, lanes, op);
    zm_tensor together = {0}, apart[2] = {0};
    cr_assert(run_explained(&together, text, stage, inputs, N_INPUTS, isa), "%s", text);
    snprintf(text + length, sizeof text - (size_t)length, ", t");
    cr_assert_not(run_explained(apart, text, stage, inputs, N_INPUTS, isa), "%s", text);
    cr_assert(same_values(&together, apart), "%s on %s", text, zm_isa_name(isa));
    zm_tensor_release(&together);
    zm_tensor_release(&apart[0]);
    zm_tensor_release(&apart[1]);
}

Test(patterns, convert_an_operand_as_they_load_it) {
    static const struct {
        zm_dtype stored;
        const char *lanes;
    } casts[] = {{ZM_I8, "i32"},  {ZM_I16, "i32"},  {ZM_I64, "i32"}, {ZM_I32, "i64"},
                 {ZM_F16, "f32"}, {ZM_BF16, "f32"}, {ZM_F64, "f32"}, {ZM_F32, "f64"}};
    static const char *const ops[][2] = {{"t + u", " add_converted("},
                                         {"t * u", " multiply_converted("},
                                         {"u - t", " subtract_converted("},
                                         {"t - u", " subtract_from_converted("}};
    for (int c = 0; c < COUNT_OF(casts); c++) {
        zm_tensor inputs[N_INPUTS];
        make_inputs(inputs, casts[c].stored);
        for (zm_isa isa = ZM_ISA_PORTABLE; isa < (zm_isa)ZM_ISA_END; isa++)
            for (int k = 0; k < COUNT_OF(ops) && zm_isa_available(isa); k++)
                check_conversion(inputs, casts[c].lanes, ops[k][0], ops[k][1], isa);
        for (int k = 0; k < N_INPUTS; k++)
            zm_tensor_release(&inputs[k]);
    }
}

/// With the test shared or not, and the operands in every place.
static void check_nan_replacement(const zm_tensor *inputs, zm_isa isa) {
    int fused = 0;
    for (int places = 0; places < 9; places++) {
        char text[256];
        const int length = bind_operands(text, sizeof text, places);
        snprintf(text + length, sizeof text - (size_t)length,
                 "where(isnan(A), B, A) * c, where(A != A, B, A) * c, where(isnan(A), c, d)");
        for (int n_outputs = 3; n_outputs >= 2; n_outputs--) {
            zm_tensor outputs[3] = {0};
            fused += run_explained(outputs, text, " replace_nan(", inputs, N_INPUTS, isa);
            cr_assert(same_values(&outputs[0], &outputs[1]), "%s on %s", text, zm_isa_name(isa));
            for (int k = 0; k < n_outputs; k++)
                zm_tensor_release(&outputs[k]);
            char *last = strstr(text, ", where(isnan(A), c, d)");
            if (last)
                *last = 0;
        }
    }
    cr_assert_geq(fused, 12);
}

Test(patterns, a_nan_is_replaced_in_one_stage) {
    for (zm_dtype dtype = ZM_F32; dtype <= ZM_F64; dtype++) {
        zm_tensor inputs[N_INPUTS];
        make_inputs(inputs, dtype);
        for (zm_isa isa = ZM_ISA_PORTABLE; isa < (zm_isa)ZM_ISA_END; isa++)
            if (zm_isa_available(isa))
                check_nan_replacement(inputs, isa);
        for (int k = 0; k < N_INPUTS; k++)
            zm_tensor_release(&inputs[k]);
    }
}

/// Both halves of a rotation together, against each alone. Gives how many took one stage.
static int check_rotation(const char *const *halves, const zm_tensor *inputs, zm_isa isa) {
    int fused = 0;
    for (int places = 0; places < 81; places++) {
        char text[256];
        const int length = bind_operands(text, sizeof text, places);
        const size_t room = sizeof text - (size_t)length;
        zm_tensor together[2] = {0};
        snprintf(text + length, room, "%s + 0*a, %s + 0*a", halves[0], halves[1]);
        fused += run_explained(together, text, " rotate(", inputs, N_INPUTS, isa);
        for (int k = 0; k < 2; k++) {
            zm_tensor alone = {0};
            snprintf(text + length, room, "%s + 0*a", halves[k]);
            cr_assert_not(run_explained(&alone, text, " rotate(", inputs, N_INPUTS, isa));
            cr_assert(same_values(&together[k], &alone), "%s on %s", text, zm_isa_name(isa));
            zm_tensor_release(&alone);
            zm_tensor_release(&together[k]);
        }
    }
    return fused;
}

Test(patterns, a_rotation_is_one_stage_however_it_is_written) {
    static const char *const spellings[][2] = {{"A*B - C*D", "A*D + C*B"},
                                               {"B*C + D*A", "B*A - C*D"},
                                               {"A*B - C*-D", "A*-D + C*B"},
                                               {"(A*B - C*D) * A", "(A*C + D*B) * D"}};
    for (zm_dtype dtype = ZM_F32; dtype <= ZM_F64; dtype++) {
        zm_tensor inputs[N_INPUTS];
        make_inputs(inputs, dtype);
        for (zm_isa isa = ZM_ISA_PORTABLE; isa < (zm_isa)ZM_ISA_END; isa++) {
            for (int k = 0; k < COUNT_OF(spellings) && zm_isa_available(isa); k++) {
                const int fused = check_rotation(spellings[k], inputs, isa);
                // AVX-512 may have banks for the factors instead.
                cr_assert(fused > 1 || isa == ZM_ISA_AVX512, "%s: %d", spellings[k][0], fused);
            }
        }
        for (int k = 0; k < N_INPUTS; k++)
            zm_tensor_release(&inputs[k]);
    }
}
