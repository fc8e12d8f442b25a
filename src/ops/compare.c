#include <zipmap/copy.h>

#include <math.h>
#include <zipmap/access.h>
#include <zipmap/eval.h>
#include <zipmap/view.h>

#include "core/element.h"
#include "core/error.h"
#include "core/reserved.h"
#include "ops/produce.h"
#include "tensor/check.h"
#include "tensor/layout.h"

#define ERROR_IN(dtype)                                                                            \
    "error = abs(" dtype "(actual) - " dtype "(expected)); size = abs(" dtype "(expected));"
#define FLOAT_ERROR ERROR_IN("f64")
#define COMPLEX_ERROR ERROR_IN("c128")

// f64 cannot tell neighbouring 64-bit integers apart, so small errors are taken again in i64.
#define INTEGER_ERROR                                                                              \
    FLOAT_ERROR "error = where(error < 2.0**62, f64(abs(i64(actual) - i64(expected))), error);"

#define VERDICT                                                                                    \
    "same = (actual == expected) | (equal_nan & isnan(actual) & isnan(expected));"                 \
    "allowed = absolute + relative * size;"                                                        \
    "far = ~(same | (isfinite(error) & (error <= allowed)));"                                      \
    "excess = error / where((absolute == 0) & (relative == 0), 1, allowed);"                       \
    "sum(far), argmax(where(same, 0, where(isfinite(error), excess, inf)))"

enum { ACTUAL, EXPECTED, RELATIVE, ABSOLUTE, EQUAL_NAN, N_INPUTS };

typedef struct texts {
    const char *verdict, *error;
} texts;

static const texts for_floats = {FLOAT_ERROR VERDICT,
                                 FLOAT_ERROR "where(actual == expected, 0, error)"};
static const texts for_integers = {INTEGER_ERROR VERDICT, INTEGER_ERROR "error"};
static const texts for_complex = {COMPLEX_ERROR VERDICT,
                                  COMPLEX_ERROR "where(actual == expected, 0, error)"};

static zm_tensor single(void *value, zm_dtype dtype) {
    return (zm_tensor){.data = value, .dtype = dtype};
}

static zm_status broadcast_together(zm_tensor *a, zm_tensor *b) {
    const zm_tensor *longer = a->rank >= b->rank ? a : b;
    const zm_tensor *shorter = a->rank >= b->rank ? b : a;
    zm_tensor both = *longer;
    for (int axis = 0; axis < shorter->rank; axis++) {
        int64_t *length = &both.shape[axis + longer->rank - shorter->rank];
        if (*length == 1)
            *length = shorter->shape[axis];
        else if (shorter->shape[axis] != 1 && shorter->shape[axis] != *length)
            return zm_fail(ZM_ERROR_SHAPE, "actual %s and expected %s do not broadcast together",
                           zm_format_shape(a->rank, a->shape).text,
                           zm_format_shape(b->rank, b->shape).text);
    }
    ZM_TRY(zm_tensor_broadcast(a, a, both.rank, both.shape));
    return zm_tensor_broadcast(b, b, both.rank, both.shape);
}

/// Narrows a tensor to the element at `index`, and reads its real part.
static zm_status pick(zm_scalar *value, zm_tensor *tensor, const int64_t *index) {
    int64_t offset = 0;
    ZM_TRY(zm_tensor_offset(&offset, tensor, index));
    *tensor = single(zm_element_at(tensor, offset), tensor->dtype);
    *value = zm_part_load(tensor->data, tensor->dtype, ZM_REAL_PART);
    return ZM_OK;
}

static zm_status compare(zm_comparison *result, zm_named *inputs, const zm_options *options) {
    zm_tensor *actual = &inputs[ACTUAL].tensor;
    zm_tensor *expected = &inputs[EXPECTED].tensor;
    const bool floats = zm_is_float(actual->dtype) || zm_is_float(expected->dtype);
    const texts *text = floats ? &for_floats : &for_integers;
    if (zm_is_complex(actual->dtype) || zm_is_complex(expected->dtype))
        text = &for_complex;
    zm_tensor outputs[] = {single(&result->n_far, ZM_I64), single(&result->flat, ZM_I64)};
    ZM_TRY(zm_eval(text->verdict, inputs, N_INPUTS, outputs, 2, options));

    zm_unflatten(result->index, actual->rank, actual->shape, result->flat);
    ZM_TRY(pick(&result->actual, actual, result->index));
    ZM_TRY(pick(&result->expected, expected, result->index));
    zm_tensor error = single(&result->error, ZM_F64);
    return zm_eval(text->error, inputs, N_INPUTS, &error, 1, options);
}

static zm_status check_tolerance(const char *name, double value) {
    if (!isfinite(value) || value < 0)
        return zm_fail(ZM_ERROR_ARGUMENT, "the %s tolerance is %g, not a finite number from 0 up",
                       name, value);
    return ZM_OK;
}

zm_status zm_tensor_allclose(zm_comparison *out, const zm_tensor *actual, const zm_tensor *expected,
                             zm_tolerance tolerance, const zm_options *options) {
    ZM_REQUIRE(out);
    ZM_TRY(zm_blame("actual", zm_check_tensor(actual)));
    ZM_TRY(zm_blame("expected", zm_check_tensor(expected)));
    ZM_TRY(zm_check_reserved(tolerance.reserved, sizeof tolerance.reserved, "zm_tolerance"));
    ZM_TRY(check_tolerance("relative", tolerance.relative));
    ZM_TRY(check_tolerance("absolute", tolerance.absolute));
    zm_named inputs[N_INPUTS] = {
        [ACTUAL] = {"actual", .tensor = *actual},
        [EXPECTED] = {"expected", .tensor = *expected},
        [RELATIVE] = {"relative", .tensor = single(&tolerance.relative, ZM_F64)},
        [ABSOLUTE] = {"absolute", .tensor = single(&tolerance.absolute, ZM_F64)},
        [EQUAL_NAN] = {"equal_nan", .tensor = single(&tolerance.equal_nan, ZM_BOOL)},
    };
    ZM_TRY(broadcast_together(&inputs[ACTUAL].tensor, &inputs[EXPECTED].tensor));
    const zm_options exact = zm_exact_options(options);
    zm_comparison result = {.flat = -1};
    if (zm_count_of(&inputs[ACTUAL].tensor) > 0)
        ZM_TRY(compare(&result, inputs, &exact));
    result.close = result.n_far == 0;
    *out = result;
    return ZM_OK;
}
