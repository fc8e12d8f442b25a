// Small copies and fills compile no kernel, and must do just what one would.
#include <string.h>

#include "plan/tuning.h"
#include "support/support.h"

#include "../tensor/helpers.h"

enum { WORDS = 1024 };

/// A view near the middle of `memory`. Its elements may overlap each other.
static zm_tensor some_view(uint64_t *memory, zm_dtype dtype, int rank, const int64_t *shape) {
    int64_t strides[3];
    for (int axis = 0; axis < rank; axis++)
        strides[axis] = some_integer(-20, 20);
    zm_tensor view = {0};
    assert_ok(zm_tensor_wrap(&view, memory + WORDS / 2 + some_integer(-200, 200), dtype, rank,
                             shape, some_integer(0, 2) ? strides : NULL));
    return view;
}

Test(small, copies_and_fills_agree_with_kernels) {
    static uint64_t memory[WORDS], results[2][WORDS];
    const int64_t grains[] = {zm_grain, 1};
    for (int round = 0; round < 2000; round++) {
        const zm_dtype dtype = (zm_dtype)some_integer(1, REAL_DTYPE_END - 1);
        const int rank = (int)some_integer(0, 3);
        const int64_t shape[] = {some_integer(0, 5), some_integer(1, 5), some_integer(1, 4)};
        zm_tensor target = some_view(memory, dtype, rank, shape);
        const zm_tensor source = some_view(memory, dtype, rank, shape);
        const zm_fill fill = zm_fill_constant(ZM_SCALAR((double)some_integer(-2, 6) / 2));
        zm_status statuses[2];
        for (int k = 0; k < 2; k++) {
            zm_grain = grains[k];
            for (uint64_t word = 0; word < WORDS; word++)
                memory[word] = word * 0x9E3779B97F4A7C15;
            statuses[k] = round % 2 ? zm_tensor_copy(&target, &source, NULL)
                                    : zm_tensor_fill(&target, fill, NULL);
            memcpy(results[k], memory, sizeof memory);
        }
        cr_assert(statuses[0] == statuses[1] && memcmp(results[0], results[1], sizeof memory) == 0,
                  "round %d", round);
    }
}
