// Values that wait in banks of registers while other stages run.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "support/support.h"

#include "../tensor/helpers.h"
#include "explained.h"

enum { LENGTH = 300, N_INPUTS = 5 };

static const zm_dtype dtypes[] = {ZM_F32, ZM_F64, ZM_I32, ZM_U32, ZM_I64, ZM_U64};

/// Four tensors, a to d, and a scalar p. A few elements are large enough for the rare paths of math
/// functions, which call a library.
static void make_inputs(zm_tensor *inputs, zm_dtype dtype) {
    for (int k = 0; k < N_INPUTS; k++) {
        assert_ok(zm_tensor_create(&inputs[k], dtype, k < 4, (int64_t[]){LENGTH}));
        for (int64_t i = 0; i < zm_tensor_count(&inputs[k]); i++) {
            const int64_t n = some_integer(1, i % 50 == 49 ? 1 << 30 : 40);
            const zm_scalar value =
                zm_dtype_info(dtype)->is_float ? ZM_SCALAR((double)(n - 20) / 23) : ZM_SCALAR(n);
            assert_ok(zm_tensor_set_flat(&inputs[k], i, value));
        }
    }
}

static void release_all(zm_tensor *tensors, int count) {
    for (int k = 0; k < count; k++)
        zm_tensor_release(&tensors[k]);
}

static bool same_element(const zm_tensor *x, const zm_tensor *y, int64_t i) {
    const size_t size = zm_dtype_size(x->dtype), at = (size_t)i * size;
    return memcmp((char *)x->data + at, (char *)y->data + at, size) == 0 ||
           (isnan(value_at(x, i)) && isnan(value_at(y, i)));
}

static void check_run(const char *text, const zm_tensor *inputs, zm_isa isa,
                      const zm_tensor *wanted) {
    zm_tensor got = {0};
    run_explained(&got, text, "", inputs, N_INPUTS, isa);
    for (int64_t i = 0; i < zm_tensor_count(&got); i++)
        if (!same_element(&got, wanted, i))
            cr_assert_fail("%s on %s, %s", text, zm_isa_name(isa), zm_dtype_name(inputs->dtype));
    zm_tensor_release(&got);
}

#define THREE_VALUES "x = a + b; y = x - c; z = y + d; "

/// x and y are needed after the op, so they wait in the other banks unless it loses them. The
/// reference takes the op's result as an input, q.
static void check_op(zm_op op, const char *operands, zm_tensor *inputs, zm_isa isa) {
    char text[128];
    const int length = snprintf(text, sizeof text, THREE_VALUES "%s(%s(%s))",
                                zm_dtype_name(inputs->dtype), zm_op_name(op), operands);
    zm_tensor wanted = {0}, *q = &inputs[N_INPUTS];
    *q = (zm_tensor){0};
    run_explained(q, text, "", inputs, N_INPUTS, isa);
    run_explained(&wanted, THREE_VALUES "q + y - x", "", inputs, N_INPUTS + 1, isa);
    snprintf(text + length, sizeof text - (size_t)length, " + y - x");
    check_run(text, inputs, isa, &wanted);
    zm_tensor_release(&wanted);
    zm_tensor_release(q);
}

Test(banks, outlast_every_op) {
    static const char *const operands[][2] = {
        {"z", "-z"}, {"z, b", "z, p"}, {"z, b, c", "z, x, y"}};
    for (int d = 0; d < COUNT_OF(dtypes); d++) {
        zm_tensor inputs[N_INPUTS + 1];
        make_inputs(inputs, dtypes[d]);
        for (zm_isa isa = ZM_ISA_PORTABLE; isa < (zm_isa)ZM_ISA_END; isa++)
            for (zm_op op = 1; zm_op_info(op) && zm_isa_available(isa); op++)
                for (int k = 0; k < 2 && zm_op_accepts(op, dtypes[d]); k++)
                    check_op(op, operands[zm_op_info(op)->arity - 1][k], inputs, isa);
        release_all(inputs, N_INPUTS);
    }
}

/// The portable back end has one bank, and one form of each op.
static void check_against_portable(const char *text, const zm_tensor *inputs) {
    zm_tensor wanted = {0};
    cr_assert_not(run_explained(&wanted, text, "_1 = ", inputs, N_INPUTS, ZM_ISA_PORTABLE));
    for (zm_isa isa = ZM_ISA_PORTABLE + 1; isa < (zm_isa)ZM_ISA_END; isa++)
        if (zm_isa_available(isa))
            check_run(text, inputs, isa, &wanted);
    zm_tensor_release(&wanted);
}

/// Writes an input, a scalar or, most often, one of the last few of `count` values.
static int write_operand(char *text, size_t size, int count) {
    if (count == 0 || some_integer(0, 2) == 0)
        return snprintf(text, size, "%c", "abcdp"[some_integer(0, N_INPUTS - 1)]);
    return snprintf(text, size, "t%d", (int)some_integer(count > 4 ? count - 4 : 0, count - 1));
}

/// Writes statements in which `$` is any operand and `@` the value before, so that none is dead.
static void write_statements(char *text, size_t size, const char *const *forms, int n_forms) {
    const int count = (int)some_integer(3, 24);
    size_t length = (size_t)snprintf(text, size, "t0 = a - b; ");
    for (int k = 1; k <= count; k++) {
        length += (size_t)snprintf(text + length, size - length, "t%d = ", k);
        for (const char *c = forms[some_integer(0, n_forms - 1)]; *c; c++) {
            if (*c == '$')
                length += (size_t)write_operand(text + length, size - length, k);
            else if (*c == '@')
                length += (size_t)snprintf(text + length, size - length, "t%d", k - 1);
            else
                text[length++] = *c;
        }
        length += (size_t)snprintf(text + length, size - length, "; ");
    }
    snprintf(text + length, size - length, some_integer(0, 7) ? "t%d" : "max(t%d) + min(t1)",
             count);
}

Test(banks, hold_the_values_of_random_programs) {
    // clang-format off
    static const char *const forms[] = {
        "@ / ($*$ + 9)", "sqrt(abs(@)) - $", "fmod(@, 3)", "(@*$ + 0.5)*$ + 0.25", "fma($, $, @)",
        // For floats and integers.
        "@ + $", "$ - @", "@ * $", "-@", "@*$ + $", "$*$ - @", "$ - @*$", "minimum(@, $)",
        "maximum($, @)", "clip($, @, $)", "where($ < $, @, $)", "where($ >= $, $, @ + $)",
        "where(@ > $, $, $)", "@ + u16($ < $)",
        // For integers.
        "@ ^ $", "(@ | $) & $", "($ >> 3) + @", "@ << 1", "@ // p"};
    // clang-format on
    enum { FOR_ONE_KIND = 5 };
    for (int d = 0; d < COUNT_OF(dtypes); d++) {
        const bool is_float = zm_dtype_info(dtypes[d])->is_float;
        zm_tensor inputs[N_INPUTS];
        make_inputs(inputs, dtypes[d]);
        for (int round = 0; round < (is_float ? 600 : 150); round++) {
            char text[2048];
            write_statements(text, sizeof text, is_float ? forms : forms + FOR_ONE_KIND,
                             COUNT_OF(forms) - FOR_ONE_KIND);
            check_against_portable(text, inputs);
        }
        release_all(inputs, N_INPUTS);
    }
}

static bool plan_has(const char *words, const char *text, const zm_tensor *inputs) {
    zm_tensor output = {0};
    const bool found = run_explained(&output, text, words, inputs, N_INPUTS, ZM_ISA_AVX512);
    zm_tensor_release(&output);
    return found;
}

Test(banks, spare_slots_and_give_up_the_value_that_is_needed_last) {
#if defined(__clang__) || defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    const bool has_banks = false;
#else
    const bool has_banks = zm_isa_available(ZM_ISA_AVX512);
#endif
    if (!has_banks)
        cr_skip_test("this build or CPU has one bank");
    zm_tensor inputs[N_INPUTS];
    make_inputs(inputs, ZM_F32);
    cr_assert_not(plan_has("slot", "(a*b + c)*(a - c) + (b*b - a)*(c*c + 1)", inputs));
    cr_assert_not(plan_has("slot", "x = a + b; y = x - c; (y + d) / y / x", inputs));
    cr_assert(plan_has("store(slot0, _)", THREE_VALUES "w = z - a; (w + z - y) / x", inputs));
    cr_assert(plan_has("store(slot0, _1)", THREE_VALUES "w = z - a; w / x + z - y", inputs));
    release_all(inputs, N_INPUTS);
}
