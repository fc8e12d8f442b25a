#include <float.h>

#include "support/support.h"

Test(dtype, names_parse_back) {
    for (int d = 1; d < ZM_DTYPE_END; d++) {
        zm_dtype ours = 0, numpy = 0;
        assert_ok(zm_dtype_parse(&ours, zm_dtype_name((zm_dtype)d)));
        assert_ok(zm_dtype_parse(&numpy, zm_dtype_info((zm_dtype)d)->numpy_name));
        cr_assert(ours == (zm_dtype)d && numpy == ours);
    }
    zm_dtype alias = 0;
    assert_ok(zm_dtype_parse(&alias, "boolean"));
    cr_assert_eq(alias, ZM_BOOL);
}

Test(dtype, an_unknown_one_is_refused) {
    zm_dtype dtype = ZM_I8;
    assert_refused(zm_dtype_parse(&dtype, "F32"), ZM_ERROR_NAME, "'F32'; the dtypes are bool i8");
    assert_refused(zm_dtype_parse(&dtype, NULL), ZM_ERROR_ARGUMENT, "name is NULL");
    assert_refused(zm_dtype_parse(NULL, "f32"), ZM_ERROR_ARGUMENT, "out is NULL");
    cr_assert_eq(dtype, ZM_I8);
    const int invalid[] = {-1, 0, ZM_DTYPE_END};
    for (int i = 0; i < COUNT_OF(invalid); i++) {
        cr_assert_null(zm_dtype_info((zm_dtype)invalid[i]));
        cr_assert_eq(zm_dtype_size((zm_dtype)invalid[i]), 0);
        cr_assert_str_eq(zm_dtype_name((zm_dtype)invalid[i]), "invalid");
    }
}

Test(dtype, float_traits) {
    const zm_dtype_traits *f32 = zm_dtype_info(ZM_F32);
    cr_assert(f32->is_float && f32->size == 4);
    cr_assert(f32->lowest.f == -FLT_MAX && f32->smallest.f == FLT_MIN && f32->largest.f == FLT_MAX);
    cr_assert_str_eq(f32->c_type, "float");
    cr_assert_str_eq(f32->lowest_text, "-FLT_MAX");
    cr_assert_str_eq(zm_dtype_info(ZM_F64)->smallest_text, "DBL_MIN");

    const zm_dtype_traits *f16 = zm_dtype_info(ZM_F16), *bf16 = zm_dtype_info(ZM_BF16);
    cr_assert_eq(f16->lowest.f, zm_f16_to_float(0xFBFF));
    cr_assert_eq(f16->smallest.f, zm_f16_to_float(0x0400));
    cr_assert_eq(f16->largest.f, zm_f16_to_float(0x7BFF));
    cr_assert_eq(bf16->lowest.f, zm_bf16_to_float(0xFF7F));
    cr_assert_eq(bf16->smallest.f, zm_bf16_to_float(0x0080));
    cr_assert_eq(bf16->largest.f, zm_bf16_to_float(0x7F7F));
}

Test(dtype, integer_traits_follow_from_the_size) {
    for (int d = ZM_I8; d <= ZM_U64; d++) {
        const zm_dtype_traits *type = zm_dtype_info((zm_dtype)d);
        const bool is_signed = type->kind == ZM_KIND_SIGNED;
        const uint64_t largest = UINT64_MAX >> (64 - 8 * type->size + is_signed);
        cr_assert(!type->is_float && type->largest.kind == type->kind);
        cr_assert(type->largest.u == largest && type->smallest.u == 1);
        cr_assert_eq(type->lowest.u, is_signed ? ~largest : 0);
    }
    cr_assert_str_eq(zm_dtype_info(ZM_I64)->lowest_text, "INT64_MIN");
}

Test(dtype, a_scalar_takes_its_kind_from_the_c_type) {
    cr_assert_eq(ZM_SCALAR((bool)2).kind, ZM_KIND_BOOL);
    cr_assert_eq(ZM_SCALAR(-1).kind, ZM_KIND_SIGNED);
    cr_assert_eq(ZM_SCALAR(1.0f).kind, ZM_KIND_FLOAT);
    cr_assert_eq(ZM_SCALAR(UINT64_MAX).kind, ZM_KIND_UNSIGNED);
    cr_assert_eq(zm_scalar_to_double(ZM_SCALAR(UINT64_MAX)), 0x1p64);
}
