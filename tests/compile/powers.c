// Powers with a constant exponent become products, which must keep the bound of pow everywhere.
#include <float.h>
#include <math.h>

#include "tensor/helpers.h"

enum { N_SAMPLES = 1 << 15 };

/// The error in units of the last place of `wanted`, with infinity as the next power of two.
static long double ulps_off(long double got, long double wanted, zm_dtype dtype) {
    if (isnan(got) || isnan(wanted))
        return isnan(got) && isnan(wanted) ? 0 : INFINITY;
    if (!signbit(got) != !signbit(wanted))
        return INFINITY;
    const zm_dtype_traits *traits = zm_dtype_info(dtype);
    const long double past_largest = ldexpl(2, ilogb(traits->largest.f));
    got = fminl(fabsl(got), past_largest);
    wanted = fminl(fabsl(wanted), past_largest);
    const int binade = ilogbl(fminl(fmaxl(wanted, traits->smallest.f), traits->largest.f));
    return fabsl(got - wanted) / ldexpl(dtype == ZM_F32 ? FLT_EPSILON : DBL_EPSILON, binade);
}

/// Random bits, which reach every binade, after the special values.
static zm_tensor bases_of(zm_dtype dtype) {
    const zm_dtype_traits *traits = zm_dtype_info(dtype);
    const double special[] = {
        0, 1, INFINITY, NAN, traits->smallest.f, traits->largest.f, cbrt(traits->largest.f)};
    zm_tensor bases = {0};
    assert_ok(zm_tensor_create(&bases, dtype, SHAPE(N_SAMPLES)));
    for (size_t word = 0; word < N_SAMPLES * traits->size / sizeof(uint64_t); word++)
        ((uint64_t *)bases.data)[word] = some_bits();
    for (int k = 0; k < 2 * COUNT_OF(special); k++)
        assert_ok(zm_tensor_set_flat(&bases, k, ZM_SCALAR(special[k / 2] * (k % 2 ? -1 : 1))));
    return bases;
}

static void sweep(zm_dtype dtype, double exponent, bool fast_math) {
    char source[32];
    snprintf(source, sizeof source, "x**%g", exponent);
    zm_named x = {"x", .tensor = bases_of(dtype)};
    zm_tensor powers = {0};
    assert_ok(zm_eval(source, &x, 1, &powers, 1, &(zm_options){.fast_math = fast_math}));
    for (zm_iterator base = zm_tensor_begin(&x.tensor), power = zm_tensor_begin(&powers);
         base.element; zm_iterator_next(&base), zm_iterator_next(&power)) {
        const double given = zm_iterator_get(&base).f, got = zm_iterator_get(&power).f;
        const long double wanted = powl(given, exponent);
        if (ulps_off(got, wanted, dtype) > (fast_math ? 4 : 1))
            cr_assert_fail("%s of %s %a is %a, not %La", source, zm_dtype_name(dtype), given, got,
                           wanted);
    }
    zm_tensor_release(&powers);
    zm_tensor_release(&x.tensor);
}

Test(compile_powers, keep_their_bound_in_every_binade) {
    const double exponents[] = {-2, -1, 0, 0.5, 1, 2, 3, 4};
    for (int k = 0; k < 2 * COUNT_OF(exponents); k++) {
        sweep(ZM_F32, exponents[k / 2], k % 2);
        sweep(ZM_F64, exponents[k / 2], k % 2);
    }
}
