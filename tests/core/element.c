#include "core/element.h"

#include <fenv.h>
#include <inttypes.h>
#include <math.h>

#include "tensor/helpers.h"

#define CAST(value, dtype) zm_scalar_cast(ZM_SCALAR(value), dtype)

static bool same(double a, double b) {
    return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b);
}

/// Each finite value comes back; the midpoint above it goes to the even one, and a hair decides.
static void check_every_value(float (*widen)(uint16_t), uint16_t (*narrow)(double),
                              uint16_t infinity) {
    int wrong = 0;
    for (uint16_t bits = 0; bits < infinity; bits++) {
        const uint16_t above = (uint16_t)(bits + 1);
        const double value = widen(bits);
        const double gap = above < infinity ? widen(above) - value : value - widen(bits - 1);
        const double middle = value + gap / 2;
        wrong += narrow(value) != bits || narrow(-value) != (bits | 0x8000);
        wrong += !same(widen(bits | 0x8000), -value);
        wrong += narrow(middle) != (bits & 1 ? above : bits);
        wrong += narrow(nextafter(middle, 0)) != bits;
        wrong += narrow(nextafter(middle, INFINITY)) != above;
    }
    cr_assert_eq(wrong, 0);
    cr_assert(widen(infinity) == INFINITY && narrow(1e300) == infinity && narrow(1e-300) == 0);
    cr_assert(isnan(widen(infinity + 1)) && isnan(widen(narrow(NAN))));
}

Test(element, f16_rounds_once_to_nearest_even) {
    cr_assert(zm_f16_to_float(0x3C00) == 1 && zm_f16_to_float(1) == 0x1p-24f);
    check_every_value(zm_f16_to_float, zm_f16_from_double, 0x7C00);
}

Test(element, bf16_rounds_once_to_nearest_even) {
    cr_assert(zm_bf16_to_float(0x3F80) == 1 && zm_bf16_to_float(1) == 0x1p-133f);
    check_every_value(zm_bf16_to_float, zm_bf16_from_double, 0x7F80);
    // By way of f64 the last bit would be lost, and the tie would go down.
    cr_assert_eq(CAST((INT64_C(257) << 54) + 1, ZM_BF16).f, 0x1.02p62);
}

Test(element, casts_to_floats_agree_with_the_cpu_in_any_rounding_mode) {
    const int modes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    for (int i = 0; i < 100000; i++) {
        const uint64_t bits = some_bits() >> some_integer(0, 63);
        const int64_t integer = (int64_t)(i & 1 ? bits : 0 - bits);
        const double real = ldexp((double)integer, (int)some_integer(-220, 130));
        const volatile double wanted[] = {(float)bits, (double)bits, (float)integer,
                                          (double)integer, (float)real};
        fesetround(modes[i / 2 % 4]);
        const double got[] = {CAST(bits, ZM_F32).f, CAST(bits, ZM_F64).f, CAST(integer, ZM_F32).f,
                              CAST(integer, ZM_F64).f, CAST(real, ZM_F32).f};
        fesetround(FE_TONEAREST);
        for (int j = 0; j < COUNT_OF(got); j++)
            if (!same(got[j], wanted[j]))
                cr_assert_fail("cast %d of %" PRIu64 ": %a, not %a", j, bits, got[j], wanted[j]);
    }
}

Test(element, floats_to_integers_truncate_and_saturate) {
    cr_assert(CAST(-3.0, ZM_U32).u == 0 && CAST(NAN, ZM_U32).u == 0 && CAST(NAN, ZM_I64).i == 0);
    cr_assert(CAST(1e20, ZM_U32).u == UINT32_MAX && CAST(0x1p64, ZM_U64).u == UINT64_MAX);
    cr_assert(CAST(-2.9, ZM_I8).i == -2 && CAST(127.9, ZM_I8).i == 127);
    cr_assert(CAST(128.0, ZM_I8).i == 127 && CAST(-INFINITY, ZM_I8).i == -128);
    cr_assert(CAST(0x1p63, ZM_I64).i == INT64_MAX && CAST(-0x1p63, ZM_I64).i == INT64_MIN);
    cr_assert_eq(CAST(0x1p63, ZM_U64).u, UINT64_C(1) << 63);
}

Test(element, integers_wrap_and_nonzero_is_true) {
    cr_assert(CAST(200, ZM_I8).i == -56 && CAST(-1, ZM_U16).u == 65535);
    cr_assert_eq(CAST(UINT64_MAX, ZM_I64).i, -1);
    cr_assert(CAST(256, ZM_BOOL).u && CAST(5e-324, ZM_BOOL).u && CAST(NAN, ZM_BOOL).u);
    cr_assert_eq(CAST(-0.0, ZM_BOOL).u, 0);
    cr_assert_eq(zm_element_load(&(uint8_t){128}, ZM_BOOL).u, 1);
}

Test(element, a_store_writes_its_own_bytes_alone) {
    int16_t elements[] = {1, 2, 3};
    zm_element_store(&elements[1], ZM_I16, ZM_SCALAR(-7));
    cr_assert(elements[0] == 1 && elements[1] == -7 && elements[2] == 3);
    cr_assert_eq(zm_element_load(&elements[1], ZM_I16).i, -7);
}

Test(element, only_floats_take_what_they_cannot_hold) {
    const struct {
        zm_scalar value;
        zm_dtype dtype;
        bool fits;
    } cases[] = {
        {ZM_SCALAR(255), ZM_U8, true},       {ZM_SCALAR(256), ZM_U8, false},
        {ZM_SCALAR(-1), ZM_U64, false},      {ZM_SCALAR(UINT64_MAX), ZM_I64, false},
        {ZM_SCALAR(-128.0), ZM_I8, true},    {ZM_SCALAR(128), ZM_I8, false},
        {ZM_SCALAR(-0.0), ZM_U8, true},      {ZM_SCALAR(1.5), ZM_I32, false},
        {ZM_SCALAR(0x1p63), ZM_I64, false},  {ZM_SCALAR(-0x1p63), ZM_I64, true},
        {ZM_SCALAR(-0x1p64), ZM_I64, false}, {ZM_SCALAR(0x1p64), ZM_U64, false},
        {ZM_SCALAR(NAN), ZM_I32, false},     {ZM_SCALAR(INFINITY), ZM_I32, false},
        {ZM_SCALAR(1.0), ZM_BOOL, true},     {ZM_SCALAR(2), ZM_BOOL, false},
        {ZM_SCALAR(0.5), ZM_BOOL, false},    {ZM_SCALAR(1e300), ZM_F16, true},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        cr_expect_eq(zm_scalar_fits(cases[i].value, cases[i].dtype), cases[i].fits, "case %d", i);
}
