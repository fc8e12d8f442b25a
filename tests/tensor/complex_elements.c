// Complex tensors outside kernels: elements, views, fills, copies and comparison.
#include "tensor/helpers.h"

static bool holds(const zm_tensor *tensor, int64_t flat, double real, double imag) {
    zm_complex_scalar value;
    assert_ok(zm_tensor_get_complex_flat(&value, tensor, flat));
    return value.real == real && value.imag == imag;
}

static void ignore(const int64_t *index, zm_scalar value, void *context) {
    (void)index, (void)value, (void)context;
}

Test(complex_elements, a_scalar_never_drops_an_imaginary_part) {
    zm_tensor z = scattered_tensor(ZM_C64, SHAPE(2, 3)), x = counting_tensor(ZM_I8, SHAPE(3));
    zm_scalar scalar;
    assert_ok(zm_tensor_set_complex(&z, INDEX(0, 0), (zm_complex_scalar){0.1, -2}));
    cr_assert(holds(&z, 0, 0.1F, -2) && holds(&z, 5, 5, 0) && holds(&x, 2, 2, 0));
    assert_refused(zm_tensor_get_flat(&scalar, &z, 0), ZM_ERROR_DTYPE, "zm_tensor_get_complex");
    assert_refused(zm_tensor_visit(&z, ignore, NULL), ZM_ERROR_DTYPE, "zm_tensor_real");
    const zm_iterator first = zm_tensor_begin(&z);
    cr_assert(zm_iterator_get(&first).kind == 0 && zm_iterator_get_complex(&first).imag == -2);
    assert_ok(zm_tensor_set_flat(&z, 0, ZM_SCALAR(7)));
    cr_assert(holds(&z, 0, 7, 0) && value_at(&z, 0) == 7);
    assert_refused(zm_tensor_set_complex_flat(&x, 0, (zm_complex_scalar){0}), ZM_ERROR_DTYPE, "i8");
    assert_refused(zm_tensor_set_complex_flat(&z, 6, (zm_complex_scalar){0}), ZM_ERROR_ARGUMENT,
                   "out of range");
    zm_tensor_release(&z);
    zm_tensor_release(&x);
}

Test(complex_elements, each_part_has_a_view) {
    zm_tensor z = scattered_tensor(ZM_C128, SHAPE(2, 2)), imag;
    assert_ok(zm_tensor_imag(&imag, &z));
    assert_ok(zm_tensor_fill(&imag, zm_fill_range(ZM_SCALAR(10), ZM_SCALAR(1)), NULL));
    cr_assert(imag.dtype == ZM_F64 && holds(&z, 3, 3, 13));
    assert_ok(zm_tensor_real(&z, &z));
    assert_values(&z, VALUES(0, 1, 2, 3));
    assert_refused(zm_tensor_imag(&z, &z), ZM_ERROR_DTYPE, "not c64 or c128");
    zm_tensor_release(&z);
    zm_tensor_release(&imag);
}

Test(complex_elements, fills) {
    zm_tensor z = scattered_tensor(ZM_C64, SHAPE(3, 50)), x = counting_tensor(ZM_F32, SHAPE(300));
    assert_ok(zm_tensor_fill(&z, zm_fill_complex((zm_complex_scalar){1, -2}), NULL));
    cr_assert(holds(&z, 149, 1, -2));
    assert_refused(zm_tensor_fill(&x, zm_fill_complex((zm_complex_scalar){0}), NULL),
                   ZM_ERROR_DTYPE, "f32");
    assert_ok(zm_tensor_fill(&z, zm_fill_identity(), NULL));
    cr_assert(holds(&z, 51, 1, 0) && holds(&z, 52, 0, 0));
    const zm_fill draws[] = {zm_fill_normal(1, 2, 3),
                             zm_fill_uniform(ZM_SCALAR(-1), ZM_SCALAR(1), 4)};
    for (int k = 0; k < COUNT_OF(draws); k++) {
        assert_ok(zm_tensor_fill(&z, draws[k], NULL));
        assert_ok(zm_tensor_fill(&x, draws[k], NULL));
        for (int64_t i = 0; i < 150; i++)
            cr_assert(holds(&z, i, value_at(&x, 2 * i), value_at(&x, 2 * i + 1)));
    }
    zm_tensor_release(&z);
    zm_tensor_release(&x);
}

Test(complex_elements, copies_and_comparison) {
    zm_tensor z = scattered_tensor(ZM_C64, SHAPE(7, 9)), wide, range = {0}, clone;
    assert_ok(zm_tensor_fill(&z, zm_fill_normal(0, 1, 5), NULL));
    assert_ok(zm_tensor_convert(&wide, &z, ZM_C128, NULL));
    assert_ok(zm_tensor_clone(&clone, &wide, NULL));
    assert_ok(zm_tensor_copy_range(&range, 0, &z, 5, 40, NULL));
    const double *parts = clone.data;
    for (int64_t i = 5; i < 45; i++)
        cr_assert(holds(&z, i, parts[2 * i], parts[2 * i + 1]) &&
                  holds(&range, i - 5, parts[2 * i], parts[2 * i + 1]));
    assert_refused(zm_tensor_convert(&clone, &z, ZM_F64, NULL), ZM_ERROR_DTYPE, "imaginary part");

    zm_comparison result;
    assert_ok(zm_tensor_set_complex_flat(&z, 20, (zm_complex_scalar){3, 4}));
    assert_ok(zm_tensor_set_complex_flat(&wide, 20, (zm_complex_scalar){6, 8}));
    assert_ok(zm_tensor_allclose(&result, &z, &wide, (zm_tolerance){.relative = 0.49}, NULL));
    cr_assert(result.n_far == 1 && result.flat == 20 && result.error == 5 && result.actual.f == 3);
    assert_ok(zm_tensor_allclose(&result, &z, &wide, (zm_tolerance){.relative = 0.5}, NULL));
    cr_assert(result.close);
    zm_tensor_release(&z);
    zm_tensor_release(&wide);
    zm_tensor_release(&range);
    zm_tensor_release(&clone);
}
