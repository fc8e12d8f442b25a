// Complex numbers in kernels. tests/numpy/complex_numbers.py checks the functions' values.
#include <complex.h>
#include <math.h>

#include "plan/tuning.h"
#include "support/support.h"

static zm_tensor drawn(zm_dtype dtype, int rank, const int64_t *shape, uint64_t seed) {
    zm_tensor z;
    assert_ok(zm_tensor_create_filled(&z, dtype, rank, shape, zm_fill_normal(0, 2, seed), NULL));
    return z;
}

static double complex element(const zm_tensor *tensor, int64_t flat) {
    zm_complex_scalar value;
    assert_ok(zm_tensor_get_complex_flat(&value, tensor, flat));
    return __builtin_complex(value.real, value.imag);
}

static zm_tensor evaluated(const char *text, const zm_tensor *z, const zm_options *options) {
    zm_tensor out = {0};
    assert_ok(zm_eval(text, &(zm_named){.name = "z", .tensor = *z}, 1, &out, 1, options));
    return out;
}

static double complex result_of(const char *text, const zm_tensor *z) {
    zm_tensor out = evaluated(text, z, NULL);
    const double complex value = element(&out, 0);
    zm_tensor_release(&out);
    return value;
}

/// Releases `actual`.
static void assert_close(zm_tensor actual, const zm_tensor *expected, double relative) {
    zm_comparison result;
    assert_ok(
        zm_tensor_allclose(&result, &actual, expected, (zm_tolerance){.relative = relative}, NULL));
    cr_assert(result.close, "off by %g at %d", result.error, (int)result.flat);
    zm_tensor_release(&actual);
}

Test(complex_numbers, nothing_overflows_on_the_way_and_cuts_follow_the_sign_of_zero) {
    float parts[] = {3e25F, 4e25F};
    const zm_tensor z = {parts, .dtype = ZM_C64};
    cr_assert(result_of("z/z", &z) == 1);
    cr_assert_float_eq(creal(result_of("abs(z)", &z)), 5e25, 5e25 * 0x1p-23);
    cr_assert(result_of("abs(complex(inf, nan))", &z) == INFINITY);
    cr_assert(result_of("sqrt(complex(-4, -0.0))", &z) == -2 * I);
    parts[0] = INFINITY, parts[1] = NAN;
    cr_assert(result_of("abs(z)", &z) == INFINITY);
    parts[0] = -4, parts[1] = -0.0F;
    cr_assert(result_of("sqrt(z)", &z) == -2 * I);
    cr_assert(result_of("sqrt(conj(z))", &z) == 2 * I);
}

static zm_status compile(zm_kernel **out, const char *text) {
    static const zm_param params[] = {
        {.name = "z", .dtype = ZM_C64},        {.name = "w", .dtype = ZM_C128},
        {.name = "h", .dtype = ZM_F16},        {.name = "d", .dtype = ZM_F64},
        {.name = "b", .dtype = ZM_U8},         {.name = "n", .dtype = ZM_I64},
        {"k", ZM_C128, .flags = ZM_PARAM_WEAK}};
    return zm_compile_text(out, text, params, COUNT_OF(params), NULL);
}

Test(complex_numbers, promotion) {
    static const struct {
        const char *text;
        zm_dtype dtype;
    } cases[] = {
        {"1j", ZM_C128},
        {"h*1j", ZM_C64},
        {"d*1_0.5e1J", ZM_C128},
        {"b*1j", ZM_C64},
        {"n*1j", ZM_C128},
        {"n*1j + h", ZM_C64},
        {"z*n", ZM_C64},
        {"z + u64(n)", ZM_C64},
        {"z + h", ZM_C64},
        {"z + d", ZM_C128},
        {"z/w", ZM_C128},
        {"z*exp(1j*pi/4)", ZM_C64},
        {"z*sqrt(k)/k", ZM_C64},
        {"h*abs(k)", ZM_F16},
        {"abs(z)", ZM_F32},
        {"w.imag", ZM_F64},
        {"angle(z)", ZM_F32},
        {"b.imag", ZM_U8},
        {"conj(n)", ZM_I64},
        {"complex(h, h)", ZM_C64},
        {"where(z, b, 1)", ZM_U8},
        {"where(b, z, d)", ZM_C128},
        {"z == n", ZM_BOOL},
        {"c64(w)", ZM_C64},
        {"complex128(b)", ZM_C128},
        {"bool(z)", ZM_BOOL},
        {"prod(z)", ZM_C64},
        {"var(z)", ZM_F32},
        {"z*sum(k)", ZM_C128},
        {"z**300", ZM_C64},
        {"z**d", ZM_C128},
        {"arange(3, dtype=c64)", ZM_C64},
    };
    for (int k = 0; k < COUNT_OF(cases); k++) {
        zm_kernel *kernel = NULL;
        assert_ok(compile(&kernel, cases[k].text));
        cr_expect_eq(zm_kernel_output_dtype(kernel, 0), cases[k].dtype, "%s", cases[k].text);
        zm_kernel_free(kernel);
    }
}

Test(complex_numbers, what_needs_a_real_number_points_to_abs_and_real) {
    static const char *const texts[] = {"z < 1",
                                        "d >= 1j",
                                        "maximum(z, w)",
                                        "clip(z, 0, 1)",
                                        "clip(d, None, 1j)",
                                        "max(z)",
                                        "argmin(w)",
                                        "nanmax(z)",
                                        "cummax(z)",
                                        "segment_min(z, n, 2)",
                                        "f32(z)",
                                        "i8(1j)",
                                        "floor(z)",
                                        "z // 2",
                                        "z & 1",
                                        "erf(z)",
                                        "pad(d, 1, constant_values=z)"};
    zm_kernel *kernel = NULL;
    for (int k = 0; k < COUNT_OF(texts); k++) {
        assert_refused(compile(&kernel, texts[k]), ZM_ERROR_DTYPE, "abs(z)");
        assert_refused(compile(&kernel, texts[k]), ZM_ERROR_DTYPE, "real(z)");
    }
    assert_refused(compile(&kernel, "1 + (z < 1)"), ZM_ERROR_DTYPE,
                   "column 8: < does not take c64");
    assert_refused(compile(&kernel, "complex(z, 1)"), ZM_ERROR_DTYPE, "two real parts");
    assert_refused(compile(&kernel, "d[1j:]"), ZM_ERROR_DTYPE, "must be an integer");
    assert_refused(compile(&kernel, "d[z]"), ZM_ERROR_DTYPE, "must be an integer");
    assert_refused(compile(&kernel, "bincount(z, length=2)"), ZM_ERROR_DTYPE, "must be integers");
    assert_refused(compile(&kernel, "conj(z[b > 0])"), ZM_ERROR_SHAPE, "only be an output");
    assert_refused(compile(&kernel, "z[b > 0]*2"), ZM_ERROR_SHAPE, "only be an output");
    assert_refused(compile(&kernel, "iteridx(0, c64)"), ZM_ERROR_DTYPE, "integer dtype");
    assert_refused(compile(&kernel, "0x1j"), ZM_ERROR_SYNTAX, "not a number");
}

Test(complex_numbers, the_builder_gives_what_the_text_gives) {
    zm_tensor z = drawn(ZM_C64, 1, (int64_t[]){50}, 1), built = {0};
    zm_graph *g = NULL;
    zm_kernel *kernel = NULL;
    assert_ok(zm_graph_create(&g));
    const zm_value x = zm_input(g, "z", ZM_C64);
    const zm_value turned =
        zm_multiply(g, zm_conj(g, x), zm_complex_literal(g, (zm_complex_scalar){1, 2}));
    const zm_value mixed =
        zm_complex(g, zm_imag(g, turned), zm_add(g, zm_real(g, x), zm_angle(g, x)));
    const zm_value value = zm_add(g, zm_expand(g, mixed), zm_imm_as(g, ZM_C64, 3));
    cr_assert_eq(zm_value_dtype(g, value), ZM_C64);
    assert_ok(zm_compile(&kernel, g, &value, 1, NULL));
    assert_ok(zm_run(kernel, &z, 1, &built, 1));
    assert_close(evaluated("complex((conj(z)*(1 + 2j)).imag, z.real + angle(z)) + 3", &z, NULL),
                 &built, 0);
    zm_kernel_free(kernel);
    zm_graph_free(g);
    zm_tensor_release(&built);
    zm_tensor_release(&z);
}

Test(complex_numbers, a_tensor_of_rank_16_keeps_its_one_iteration_space) {
    const int64_t shape[ZM_MAX_RANK] = {2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2};
    zm_tensor z = drawn(ZM_C64, ZM_MAX_RANK, shape, 2), clone;
    zm_tensor out = evaluated("z*1j + iteridx(-1)", &z, NULL);
    cr_assert_eq(out.rank, ZM_MAX_RANK);
    for (int64_t k = 0; k < 1 << ZM_MAX_RANK; k += 77)
        cr_assert(element(&out, k) == (float complex)(element(&z, k) * I + (double)(k % 2)));
    assert_ok(zm_tensor_clone(&clone, &z, NULL));
    assert_close(clone, &z, 0);
    zm_tensor_release(&out);
    zm_tensor_release(&z);
}

Test(complex_numbers, an_output_may_lie_on_its_input) {
    static const char *const texts[] = {"z*z",
                                        "z*1j",
                                        "complex(z.imag, z.real)",
                                        "z[::-1]",
                                        "z - mean(z)",
                                        "complex(sum(z.imag), z.real)",
                                        "z/max(abs(z), axis=1)"};
    zm_grain = 1;
    for (int k = 0; k < 4 * COUNT_OF(texts); k++) {
        const int64_t shape[] = {k % 4 < 2 ? 3 : 37, k % 4 < 2 ? 2 : 1000};
        zm_named z = {"z", .tensor = drawn(k % 2 ? ZM_C64 : ZM_C128, 2, shape, 3)};
        const zm_tensor apart = evaluated(texts[k / 4], &z.tensor, NULL);
        assert_ok(zm_eval(texts[k / 4], &z, 1, &z.tensor, 1, &(zm_options){.threads = 3}));
        assert_close(apart, &z.tensor, 0);
        zm_tensor_release(&z.tensor);
    }
}

Test(complex_numbers, a_tensor_may_start_at_any_part) {
    _Alignas(16) double parts[2 * 100 + 2];
    for (int k = 0; k < COUNT_OF(parts); k++)
        parts[k] = k;
    zm_named z = {.name = "z"};
    zm_tensor shifted;
    assert_ok(zm_tensor_wrap(&z.tensor, parts, ZM_C128, 1, (int64_t[]){100}, NULL));
    assert_ok(zm_tensor_wrap(&shifted, parts + 1, ZM_C128, 1, (int64_t[]){100}, NULL));
    assert_ok(zm_eval("-z", &z, 1, &shifted, 1, NULL));
    for (int k = 0; k < 200; k++)
        cr_assert_eq(parts[k + 1], -k);
    assert_refused(zm_tensor_wrap(&shifted, (char *)parts + 4, ZM_C128, 0, NULL, NULL),
                   ZM_ERROR_ARGUMENT, "aligned to 8");
}

ZM_FUNCTION(step, (ZM_C64, ZM_C128), ZM_SAME, (z, (ZM_I8, n), c),
            { return z * z + (zm_type)n * c; });
ZM_FUNCTION(is_upper, (ZM_C128), ZM_BOOL, (z), { return cimag(z) > 0; });
ZM_FUNCTION(turn, (ZM_F32), ZM_C64, (x), { return x * I; });

Test(complex_numbers, user_functions_see_whole_elements) {
    const zm_function functions[] = {step, is_upper, turn};
    const zm_options options = {.functions = functions, .n_functions = COUNT_OF(functions)};
    static const char *const pairs[][2] = {
        {"step(z, i8(iteridx(0)), 1j)", "z*z + i8(iteridx(0))*1j"},
        {"step(z.real, i8(2), z)", "z.real**2 + 2*z"},
        {"is_upper(z)", "z.imag > 0"},
        {"turn(f32(z.real))", "f32(z.real)*1j"}};
    for (int k = 0; k < 2 * COUNT_OF(pairs); k++) {
        zm_tensor z = drawn(k % 2 ? ZM_C64 : ZM_C128, 1, (int64_t[]){3001}, 4);
        zm_tensor wanted = evaluated(pairs[k / 2][1], &z, NULL);
        const zm_tensor given = evaluated(pairs[k / 2][0], &z, &options);
        cr_assert_eq(given.dtype, wanted.dtype, "%s", pairs[k / 2][0]);
        assert_close(given, &wanted, 1e-5);
        zm_tensor_release(&wanted);
        zm_tensor_release(&z);
    }
}
