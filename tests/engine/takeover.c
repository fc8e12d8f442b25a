// A thread that is held up leaves the rest of its share to the others.
#include <sched.h>
#include <stdatomic.h>
#include <string.h>

#include "notation.h"

enum { COUNT = 1 << 22 };

/// Holds the first thread that comes until the other has done far more than its half.
static void hold_first(void *out, const void *const *inputs, int64_t count, void *context) {
    _Atomic int64_t *seen = context;
    if (atomic_fetch_add(seen, count) == 0)
        while (atomic_load(seen) < (int64_t)COUNT / 4 * 3)
            sched_yield();
    memcpy(out, inputs[0], (size_t)count * sizeof(float));
}

// Were nothing taken over, it would wait for ever.
Test(takeover, a_thread_that_is_held_up_changes_no_bits, .timeout = 120) {
    static const char *const texts[] = {"hold(a) * 3", "sum(hold(a))", "sum(hold(a), axis=0)",
                                        "a / sum(hold(a), axis=1)"};
    const zm_tensor a = tensor_of("f32[4096,1024] 0.1 7 1e4 -3.3 0.77");
    _Atomic int64_t seen = 0;
    const zm_overload overload = {.call = hold_first, .output = ZM_F32, .inputs = &a.dtype};
    const zm_function hold = {
        .name = "hold", .n_inputs = 1, .overloads = &overload, .n_overloads = 1, .context = &seen};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        zm_tensor results[2] = {{0}};
        for (int threads = 1; threads <= 2; threads++) {
            seen = threads == 1;
            const zm_options options = {.threads = threads, .functions = &hold, .n_functions = 1};
            assert_ok(run_text(texts[i], &a, 1, &results[threads - 1], 1, &options));
        }
        cr_assert_eq(memcmp(results[0].data, results[1].data, zm_tensor_span_bytes(results)), 0,
                     "%s", texts[i]);
        zm_tensor_release(&results[0]);
        zm_tensor_release(&results[1]);
    }
}
