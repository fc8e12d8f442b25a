#include <pthread.h>
#include <stdatomic.h>

#include "tensor/helpers.h"

typedef struct calls {
    pthread_t caller;
    atomic_int in_order, elsewhere, outside;
} calls;

enum { ROWS = 601, COLUMNS = 503 };

static zm_scalar flat_index(const int64_t *index, void *context) {
    calls *seen = context;
    const int64_t flat = index[0] * COLUMNS + index[1];
    if (index[0] < 0 || index[0] >= ROWS || index[1] < 0 || index[1] >= COLUMNS)
        seen->outside++;
    if (!pthread_equal(pthread_self(), seen->caller))
        seen->elsewhere = 1;
    else if (flat == seen->in_order)
        seen->in_order++;
    return ZM_SCALAR(flat);
}

static void generate(calls *seen, zm_dtype dtype, int threads) {
    zm_tensor x = scattered_tensor(dtype, SHAPE(ROWS, COLUMNS));
    zm_tensor wanted = counting_tensor(dtype, SHAPE(ROWS, COLUMNS));
    assert_ok(zm_tensor_fill(&x, zm_fill_zero(), NULL));
    *seen = (calls){.caller = pthread_self()};
    assert_ok(zm_tensor_generate(&x, flat_index, seen, threads));
    assert_same_elements(&x, &wanted);
    cr_assert_eq(seen->outside, 0);
    zm_tensor_release(&x);
    zm_tensor_release(&wanted);
}

Test(generate, by_default_goes_in_order_on_the_calling_thread) {
    calls seen;
    generate(&seen, ZM_I32, 0);
    cr_assert(seen.in_order == ROWS * COLUMNS && !seen.elsewhere);
}

Test(generate, uses_the_threads_it_is_given) {
    const zm_dtype dtypes[] = {ZM_BOOL, ZM_I8, ZM_BF16, ZM_F64};
    for (int i = 0; i < COUNT_OF(dtypes); i++) {
        calls seen;
        generate(&seen, dtypes[i], 3);
        cr_assert(seen.elsewhere);
    }
}

Test(generate, bad_arguments_are_refused) {
    zm_tensor x = counting_tensor(ZM_I32, SHAPE(2, 2));
    assert_refused(zm_tensor_generate(&x, NULL, NULL, 1), ZM_ERROR_ARGUMENT, "generate is NULL");
    assert_refused(zm_tensor_generate(&x, flat_index, NULL, -1), ZM_ERROR_ARGUMENT, "threads");
    zm_tensor_release(&x);
}
