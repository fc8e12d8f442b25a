// The plans that a kernel keeps for zm_run.
#include "compile/kernel.h"
#include "notation.h"

static int count_kept(const zm_kernel *kernel) {
    int count = 0;
    for (int slot = 0; slot < ZM_KEPT_PLANS; slot++)
        count += kernel->cache.plans[slot] != NULL;
    return count;
}

static void assert_runs(const zm_kernel *kernel, zm_tensor input, const char *notation) {
    zm_tensor out = {0};
    assert_ok(zm_run(kernel, &input, 1, &out, 1));
    assert_tensor(out, notation);
    zm_tensor_release(&out);
}

Test(plan_cache, a_layout_is_planned_once_whatever_its_data) {
    const zm_tensor a = tensor_of("i32[6] 1 2 3 4 5 6");
    zm_kernel *kernel = kernel_of("-a", TENSORS(a), NULL);
    for (int again = 0; again < 2; again++) {
        assert_runs(kernel, view_of(a, 0, "3", "1"), "i32[3] -1 -2 -3");
        assert_runs(kernel, view_of(a, 3, "3", "1"), "i32[3] -4 -5 -6");
        assert_runs(kernel, view_of(a, 0, "3", "2"), "i32[3] -1 -3 -5");
        assert_runs(kernel, view_of(a, 0, "2", "2"), "i32[2] -1 -3");
        assert_runs(kernel, view_of(a, 0, "2,1", "2,1"), "i32[2,1] -1 -3");
        cr_assert_eq(count_kept(kernel), 4);
    }
    zm_tensor spaced = view_of(a, 0, "3", "2");
    assert_ok(zm_run(kernel, TENSORS(view_of(a, 0, "3", "1")), &spaced, 1));
    assert_tensor(a, "i32[6] -1 2 -2 4 -3 6");
    zm_kernel_free(kernel);
}

Test(plan_cache, a_kept_plan_spares_no_check) {
    const zm_tensor a = tensor_of("f32[4] 1");
    zm_tensor out = tensor_of("f32[4]");
    zm_kernel *kernel = kernel_of("-a", TENSORS(a), NULL);
    assert_ok(zm_run(kernel, &a, 1, &out, 1));
    zm_tensor wrong[] = {out, out, out, out};
    wrong[0].flags = ZM_TENSOR_READ_ONLY;
    wrong[1].reserved[3] = 1;
    wrong[2].data = NULL;
    wrong[3].dtype = ZM_I32;
    assert_refused(zm_run(kernel, &a, 1, &wrong[0], 1), ZM_ERROR_ARGUMENT, "read-only");
    assert_refused(zm_run(kernel, &wrong[1], 1, &out, 1), ZM_ERROR_ARGUMENT, "reserved");
    assert_refused(zm_run(kernel, &wrong[2], 1, &out, 1), ZM_ERROR_ARGUMENT, "no data");
    assert_refused(zm_run(kernel, &wrong[3], 1, &out, 1), ZM_ERROR_DTYPE, "i32");
    zm_kernel_free(kernel);
}

Test(plan_cache, a_plan_with_large_buffers_is_not_kept) {
    const zm_tensor a = tensor_of("f64[200000,1] 1"), b = tensor_of("f64[4] 1");
    zm_tensor out = {0};
    zm_kernel *kernel = kernel_of("sum(exp(a) * b, axis=0)", TENSORS(a, b), NULL);
    assert_ok(zm_run(kernel, TENSORS(a, b), &out, 1));
    cr_assert_eq(count_kept(kernel), 0);
    zm_tensor_release(&out);
    zm_kernel_free(kernel);
}

Test(plan_cache, threads_share_a_kernel_on_more_layouts_than_it_keeps) {
    const zm_tensor ones = tensor_of("i64[1000] 1");
    zm_kernel *kernel = kernel_of("sum(a * a)", TENSORS(ones), NULL);
    int wrong = 0;
#pragma omp parallel for num_threads(4) schedule(static, 1) reduction(+ : wrong)
    for (int run = 0; run < 20000; run++) {
        int64_t sum = 0;
        zm_tensor in = ones, out = {.data = &sum, .dtype = ZM_I64};
        in.shape[0] = 900 + run / 16 % (ZM_KEPT_PLANS + 3);
        wrong += zm_run(kernel, &in, 1, &out, 1) != ZM_OK || sum != in.shape[0];
    }
    cr_assert_eq(wrong, 0);
    zm_kernel_free(kernel);
}
