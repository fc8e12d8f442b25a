// Digests of complex results. The oracle has no complex numbers, so tests/numpy checks the values.
#include "conformance.h"
#include "vectors.h"

static const struct {
    const char *text;
    bool is_exact; ///< it has no math function, so the portable back end gives the same bits too
} cases[] = {
    {"z + w, z*conj(w), z/w, z/w.real, z**3, where(z == w, 1j, z - 2)", true},
    {"sum(z*w), mean(z, axis=0), var(z, axis=1)", true},
    {"cumsum(z[3:], axis=1), z[w.real > 0]", true},
    {"concatenate((z[1:], w[:1]*1j)), z.T[::-2]", true},
    {"abs(z), angle(z), sign(z), sqrt(z), z**w, prod(z, axis=0)", false},
    {"exp(z), exp2(z), expm1(z), log(z), log2(z), log10(z), log1p(z)", false},
    {"sin(z), cos(z), tan(z), sinh(z), cosh(z), tanh(z)", false},
    {"asin(z), acos(z), atan(z), asinh(z), acosh(z), atanh(z)", false},
};

/// The first rows have parts that are very large or small, and in c64 zeros and infinities.
static zm_status draw(zm_tensor *out, zm_dtype dtype, uint64_t seed) {
    static const char text[] = "p = square(square(square(square(square(x.real*x.imag)))));"
                               "where(iteridx(0) < 3, complex(p, x.imag/p), x)";
    zm_named x = {.name = "x"};
    zm_status status = zm_tensor_create_filled(&x.tensor, dtype, 2, (int64_t[]){9, 67},
                                               zm_fill_normal(0, 2, seed), NULL);
    if (status == ZM_OK)
        status = zm_eval(text, &x, 1, out, 1, NULL);
    zm_tensor_release(&x.tensor);
    return status;
}

static uint64_t add_elements(uint64_t digest, const zm_tensor *tensor) {
    for (zm_iterator at = zm_tensor_begin(tensor); at.element; zm_iterator_next(&at)) {
        const zm_complex_scalar value = zm_iterator_get_complex(&at);
        digest = scramble_bits(digest + 1) ^ canonical_bits(&value.real, ZM_F64);
        digest = scramble_bits(digest + 1) ^ canonical_bits(&value.imag, ZM_F64);
    }
    return digest;
}

static uint64_t run_once(tally *sum, const char *text, const zm_tensor *inputs,
                         zm_options options) {
    const zm_param params[] = {{.name = "z", .dtype = inputs->dtype},
                               {.name = "w", .dtype = inputs->dtype}};
    zm_kernel *kernel = NULL;
    zm_tensor outputs[ZM_MAX_OUTPUTS] = {0};
    set_thresholds((setting){.split_finely = options.threads > 1});
    if (zm_compile_text(&kernel, text, params, 2, &options) ||
        zm_run(kernel, inputs, 2, outputs, zm_kernel_output_count(kernel)))
        tally_failure(sum, "%s: %s", text, zm_last_error());
    set_thresholds((setting){0});
    uint64_t digest = 0;
    for (int k = 0; k < zm_kernel_output_count(kernel); k++) {
        digest = add_elements(digest, &outputs[k]);
        zm_tensor_release(&outputs[k]);
    }
    zm_kernel_free(kernel);
    sum->runs++;
    return digest;
}

static void digest_case(tally *sum, int k, const zm_tensor *inputs, bool fast_math) {
    uint64_t before = 0;
    bool must_agree = false;
    for (zm_isa isa = ZM_ISA_PORTABLE; isa < (zm_isa)ZM_ISA_END; isa++) {
        for (int threads = 1; zm_isa_available(isa) && threads <= 3; threads += 2) {
            const zm_options options = {.threads = threads, .fast_math = fast_math, .isa = isa};
            const uint64_t digest = run_once(sum, cases[k].text, inputs, options);
            if (must_agree && digest != before)
                tally_failure(sum, "%s: other bits on %s with %d threads", cases[k].text,
                              zm_isa_name(isa), threads);
            before = digest;
            must_agree = threads == 1 || isa != ZM_ISA_PORTABLE || cases[k].is_exact;
        }
    }
    sum->digest = scramble_bits(sum->digest + 1) ^ before;
}

void digest_complex(tally *sum, zm_dtype dtype, bool fast_math) {
    zm_tensor inputs[2] = {0};
    if (draw(&inputs[0], dtype, 1) || draw(&inputs[1], dtype, 2))
        tally_failure(sum, "complex inputs: %s", zm_last_error());
    for (int k = 0; k < LENGTH_OF(cases); k++)
        digest_case(sum, k, inputs, fast_math);
    zm_tensor_release(&inputs[0]);
    zm_tensor_release(&inputs[1]);
}
