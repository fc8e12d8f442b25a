#include <stdlib.h>

#include "expr/texts.h"

/// The text is accepted with `times` repeats, and refused with one more.
static void assert_limit(const char *before, const char *middle, const char *after, int times,
                         const char *words) {
    char *within = repeated(before, middle, after, times);
    char *past = repeated(before, middle, after, times + 1);
    assert_ok(try_text("x:i32", within));
    assert_refused(try_text("x:i32", past), ZM_ERROR_LIMIT, words);
    free(within);
    free(past);
}

Test(expr_limits, nesting) {
    const char *words = "nested deeper than the limit of 256";
    assert_limit("(", "x", ")", ZM_MAX_NESTING, words);
    assert_limit("abs(", "x", ")", ZM_MAX_NESTING, words);
    assert_limit("sum(", "x", ")", ZM_MAX_NESTING, words);
    assert_limit("x|x^x&x<<x+x*-(", "x", ")", ZM_MAX_NESTING, words);
    assert_limit("-", "x", "", ZM_MAX_NESTING, words);
    assert_limit("x**", "x", "", ZM_MAX_NESTING, words);
}

Test(expr_limits, operations_are_those_that_the_user_wrote) {
    const char *words = "operations than the limit of 65536";
    assert_limit("", "x", "+x", ZM_MAX_OPERATIONS, words);
    assert_limit("", "x", "*0.5", ZM_MAX_OPERATIONS, words);
    assert_limit("", "1", "+1", ZM_MAX_OPERATIONS, words);
    assert_limit("x=i8(x);", "x", "", ZM_MAX_OPERATIONS, words);
}

Test(expr_limits, length_outputs_and_axes) {
    assert_limit(" ", "x", "", ZM_MAX_TEXT_BYTES - 1, "1 MiB");
    assert_limit("x,", "x", "", ZM_MAX_OUTPUTS - 1, "outputs than the limit of 16");
    assert_ok(try_text("x:i32", "sum(x, axis=(0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15))"));
    assert_refused(try_text("x:i32", "sum(x, axis=(0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,-1))"),
                   ZM_ERROR_LIMIT, "16");
}

Test(expr_limits, inputs) {
    char names[ZM_MAX_INPUTS + 1][16];
    zm_param params[ZM_MAX_INPUTS + 1];
    for (int k = 0; k <= ZM_MAX_INPUTS; k++) {
        snprintf(names[k], sizeof names[k], "x%d", k);
        params[k] = (zm_param){names[k], .dtype = ZM_F32};
    }
    zm_kernel *kernel = NULL;
    assert_ok(zm_compile_text(&kernel, "x0 + x63", params, ZM_MAX_INPUTS, NULL));
    cr_assert(zm_kernel_input_count(kernel) == ZM_MAX_INPUTS);
    zm_kernel_free(kernel);
    assert_refused(zm_compile_text(&kernel, "x0", params, ZM_MAX_INPUTS + 1, NULL), ZM_ERROR_LIMIT,
                   "64");
    assert_refused(zm_compile_text(&kernel, "y", params, ZM_MAX_INPUTS, NULL), ZM_ERROR_NAME,
                   "x11, ...");
}

Test(expr_limits, many_names_keep_their_values) {
    enum { NAMES = 30000 };
    char *source = malloc(ZM_MAX_TEXT_BYTES), *end = source;
    for (int k = 0; k < NAMES; k++)
        end += sprintf(end, "v%d = %d\n", k, k);
    for (int k = 0; k < NAMES; k++)
        end += sprintf(end, "+v%d", k);
    cr_assert(folded_value(source).i == NAMES * (NAMES - 1) / 2);
    free(source);
}

Test(expr_limits, a_long_chain_of_choices_is_still_checked) {
    char *chain = repeated("y = where(x, y, y);", "u8(x) + y", "", 50000), *source = NULL;
    for (int largest = 255; largest <= 256; largest++) {
        cr_assert(asprintf(&source, "y = where(x, 1, %d); %s", largest, chain) > 0);
        cr_assert(dtype_of("x:i32", source) == (largest == 255 ? ZM_U8 : ZM_DTYPE_INVALID));
        free(source);
    }
    free(chain);
}
