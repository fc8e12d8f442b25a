#include "evaluate.h"

bool next_math_options(zm_options *options) {
    options->fast_math = options->isa != ZM_ISA_AUTO && !options->fast_math;
    if (options->fast_math)
        return true;
    do
        options->isa++;
    while ((int)options->isa < ZM_ISA_END && !zm_isa_available(options->isa));
    return (int)options->isa < ZM_ISA_END;
}

static zm_tensor tensor_over(const double *values) {
    const int64_t length = MATH_LENGTH;
    zm_tensor tensor;
    assert_ok(zm_tensor_wrap(&tensor, (double *)values, ZM_F64, 1, &length, NULL));
    return tensor;
}

void evaluate_math(double *out, zm_op op, zm_dtype dtype, const double *x, const double *y,
                   const zm_options *options) {
    const char *type = zm_dtype_name(dtype);
    char text[64];
    snprintf(text, sizeof text, "a = %s(x); b = %s(y); f64(%s(%s))", type, type, zm_op_name(op),
             zm_op_info(op)->arity == 1 ? "a" : "a, b");
    const zm_named inputs[] = {{.name = "x", .tensor = tensor_over(x)},
                               {.name = "y", .tensor = tensor_over(y)}};
    zm_tensor output = tensor_over(out);
    assert_ok(zm_eval(text, inputs, COUNT_OF(inputs), &output, 1, options));
}
