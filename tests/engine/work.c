// How often the engine computes a value, counted by a function of the test's own.
#include <stdatomic.h>
#include <string.h>

#include "notation.h"

static void count_and_copy(void *out, const void *const *inputs, int64_t count, void *context) {
    atomic_fetch_add((_Atomic int64_t *)context, count);
    memcpy(out, inputs[0], (size_t)count * sizeof(float));
}

/// `costly(x)` in the text must see `needed` elements, and at most a quarter more, for padded tails
/// and for threads that each compute a small value for themselves.
static void assert_computes(const char *text, const zm_tensor *inputs, int n_inputs, int n_outputs,
                            int64_t needed) {
    _Atomic int64_t seen = 0;
    const zm_overload overload = {
        .call = count_and_copy, .output = ZM_F32, .inputs = &inputs->dtype};
    const zm_function costly = {.name = "costly",
                                .n_inputs = 1,
                                .overloads = &overload,
                                .n_overloads = 1,
                                .context = &seen};
    for (zm_options options = {.functions = &costly, .n_functions = 1}; next_options(&options);) {
        zm_tensor outputs[2] = {{0}};
        seen = 0;
        assert_ok(run_text(text, inputs, n_inputs, outputs, n_outputs, &options));
        cr_assert(needed <= seen && seen <= needed + needed / 4,
                  "%s computed %d elements on %d threads, and needs %d", text, (int)seen,
                  options.threads, (int)needed);
        zm_tensor_release(&outputs[0]);
        zm_tensor_release(&outputs[1]);
    }
}

Test(work, a_common_subexpression_runs_once) {
    const zm_tensor a = tensor_of("f32[20000] 1");
    assert_computes("costly(a + 1) * costly(a + 1)", TENSORS(a), 1, 20000);
    assert_computes("costly(a) + 1, f64(costly(a))", TENSORS(a), 2, 20000);
    assert_computes("unused = costly(a); a", TENSORS(a), 1, 0);
}

Test(work, reductions_of_one_value_share_a_pass) {
    const zm_tensor a = tensor_of("f32[100,1024] 1");
    assert_computes("sum(costly(a)), max(costly(a))", TENSORS(a), 2, 102400);
    assert_computes("c = costly(a); mean(c*c, axis=0) - mean(c, axis=0)", TENSORS(a), 1, 102400);
    assert_computes("c = costly(a); c, argmin(c, axis=1)", TENSORS(a), 2, 102400);
}

Test(work, softmax_computes_its_costly_value_once) {
    static const char *const rows[] = {"f32[100,1024] 1", "f32[1024,100] 1", "f32[10240,10] 1",
                                       "f32[4,25,1024] 1", "f32[5,20480] 1"};
    for (int i = 0; i < COUNT_OF(rows); i++)
        assert_computes("e = costly(a - max(a, axis=-1)); e / sum(e, axis=-1)",
                        TENSORS(tensor_of(rows[i])), 1, 102400);
}

Test(work, a_value_of_broadcast_operands_is_computed_at_its_own_size) {
    const zm_tensor column = tensor_of("f32[2000,1] 1"), row = tensor_of("f32[1,2000] 1");
    assert_computes("costly(a) * costly(b)", TENSORS(column, row), 1, 4000);
    assert_computes("sum(costly(2*a + 1) * costly(b), axis=1)", TENSORS(column, row), 1, 4000);
    assert_computes("costly(sum(a * b, axis=1)) * b", TENSORS(column, row), 1, 2000);
    assert_computes("costly(a)", TENSORS(column, row), 1, 2000);
}
