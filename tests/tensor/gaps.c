// Whether a tensor has gaps, against a map of the elements that its strides reach.
#include "tensor/helpers.h"
#include "tensor/layout.h"

enum { RANK = 3, LONGEST = 4, WIDEST_STEP = 9, REACH = RANK * (LONGEST - 1) * WIDEST_STEP };

static bool misses_an_element(const zm_tensor *tensor) {
    bool reached[2 * REACH + 1] = {0};
    int64_t distinct = 0;
    for (int64_t flat = 0; flat < zm_count_of(tensor); flat++) {
        int64_t index[RANK], at = REACH;
        zm_unflatten(index, RANK, tensor->shape, flat);
        for (int axis = 0; axis < RANK; axis++)
            at += index[axis] * tensor->strides[axis];
        distinct += !reached[at];
        reached[at] = true;
    }
    return distinct < zm_tensor_span_elements(tensor);
}

Test(gaps, are_found_among_any_strides) {
    enum { TRIALS = 20000 };
    int with_gaps = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        zm_tensor tensor = {.dtype = ZM_I16, .rank = RANK};
        for (int axis = 0; axis < RANK; axis++) {
            tensor.shape[axis] = some_integer(trial % 50 > 0, LONGEST);
            tensor.strides[axis] = some_integer(-WIDEST_STEP, WIDEST_STEP);
        }
        cr_assert_eq(zm_has_gaps(&tensor), misses_an_element(&tensor), "trial %d", trial);
        with_gaps += zm_has_gaps(&tensor);
    }
    cr_assert(with_gaps > TRIALS / 10 && with_gaps < TRIALS - TRIALS / 10);
}
