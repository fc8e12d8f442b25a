// The overlap search, against marking every byte.
#include <string.h>

#include "plan/overlap.h"
#include "support/support.h"
#include "tensor/layout.h"

#include "../tensor/helpers.h"

enum { BYTES = 4096 };

static _Alignas(8) char memory[BYTES];

static zm_tensor some_view(void) {
    static const zm_dtype dtypes[] = {ZM_U8, ZM_I16, ZM_F32, ZM_F64};
    zm_tensor view = {.dtype = dtypes[some_integer(0, 3)], .rank = (int)some_integer(0, 3)};
    for (int axis = 0; axis < view.rank; axis++) {
        view.shape[axis] = some_integer(1, 5);
        view.strides[axis] = some_integer(-12, 12);
    }
    view.data = memory + BYTES / 2 + some_integer(-16, 16) * (int64_t)zm_dtype_size(view.dtype);
    return view;
}

/// Marks the view's bytes, and tells whether any was marked already.
static bool mark(bool *marks, const zm_tensor *view) {
    bool again = false;
    for (int64_t flat = 0; flat < zm_tensor_count(view); flat++) {
        int64_t index[ZM_MAX_RANK], offset = 0;
        zm_unflatten(index, view->rank, view->shape, flat);
        for (int axis = 0; axis < view->rank; axis++)
            offset += index[axis] * view->strides[axis];
        bool *element = marks + ((char *)zm_element_at(view, offset) - memory);
        for (size_t byte = 0; byte < zm_dtype_size(view->dtype); byte++) {
            again |= element[byte];
            element[byte] = true;
        }
    }
    return again;
}

Test(overlap, is_exact_for_small_tensors) {
    int shared = 0, repeated = 0;
    for (int round = 0; round < 5000; round++) {
        const zm_tensor a = some_view(), b = some_view();
        bool of_a[BYTES] = {0}, of_b[BYTES] = {0}, both = false;
        const bool repeats = mark(of_a, &a);
        mark(of_b, &b);
        for (int byte = 0; byte < BYTES; byte++)
            both |= of_a[byte] && of_b[byte];
        if (zm_may_overlap_itself(&a) != repeats || zm_may_overlap(&a, a.data, &b, b.data) != both)
            cr_assert_fail("round %d", round);
        shared += both;
        repeated += repeats;
    }
    cr_assert(shared > 500 && shared < 4500 && repeated > 500 && repeated < 4500);
}

Test(overlap, huge_interleaved_tensors_are_told_apart) {
    const int64_t n = (int64_t)1 << 40;
    const zm_tensor even = {.dtype = ZM_F32, .rank = 1, .shape = {n}, .strides = {2}};
    const zm_tensor fourth = {.dtype = ZM_U8, .rank = 1, .shape = {n}, .strides = {16}};
    cr_assert_not(zm_may_overlap(&even, memory, &even, memory + 4));
    cr_assert_not(zm_may_overlap(&even, memory, &fourth, memory + 4));
    cr_assert(zm_may_overlap(&even, memory, &fourth, memory + 11));
}
