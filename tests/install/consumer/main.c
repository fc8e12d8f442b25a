// A user's program, in C and in C++. It prints the version and a digest of some results, which must
// be the same however the library was built and linked.
#include <inttypes.h>
#include <stdio.h>
#include <zipmap/zipmap.h>

#ifdef _OPENMP
#error "the library's compiler flags have reached its user"
#endif

ZM_FUNCTION(negated, (ZM_F32, ZM_F64), ZM_SAME, (value), { return -value; });

// A compiler that contracts, reassociates, or assumes that numbers are finite changes one of these.
static const char *const texts[] = {
    "x*x*x + negated(x)/3",
    "sum(x * 1.1, axis=0) + mean(x, axis=1)",
    "exp(40*x) + tanh(x) + erf(x) + log(abs(x)) + rsqrt(abs(x))",
    "isnan(sqrt(x)) + 2*isinf(x/0) + 4*signbit(minimum(x*0, 0))",
    "f16(x*1e-6), x*1e-30*1e-10, bf16(x), u32(x*3e9), x % 0.3, rint(x*2.5)",
    "x + (0.1*3 - 0.3) * 1e16",
};

static uint64_t digest = UINT64_C(14695981039346656037);

static void absorb(zm_tensor *tensor) {
    const unsigned char *bytes = (const unsigned char *)tensor->data;
    const size_t size = zm_tensor_span_bytes(tensor);
    for (size_t i = 0; i < size; i++)
        digest = (digest ^ bytes[i]) * UINT64_C(1099511628211);
    zm_tensor_release(tensor);
}

static zm_status absorb_text(const char *text, const zm_tensor *x, const zm_options *options) {
    static zm_param param;
    static zm_tensor outputs[ZM_MAX_OUTPUTS];
    zm_kernel *kernel = NULL;
    param.name = "x";
    param.dtype = x->dtype;
    zm_status status = zm_compile_text(&kernel, text, &param, 1, options);
    if (status == ZM_OK)
        status = zm_run(kernel, x, 1, outputs, zm_kernel_output_count(kernel));
    for (int i = 0; i < ZM_MAX_OUTPUTS; i++)
        absorb(&outputs[i]);
    zm_kernel_free(kernel);
    return status;
}

static zm_status absorb_dtype(zm_dtype dtype, const zm_options *options) {
    const int64_t shape[] = {401, 499};
    zm_tensor x;
    zm_status status =
        zm_tensor_create_filled(&x, dtype, 2, shape, zm_fill_normal(0, 1, 1), options);
    if (status != ZM_OK)
        return status;
    for (size_t i = 0; i < sizeof texts / sizeof *texts && status == ZM_OK; i++)
        status = absorb_text(texts[i], &x, options);
    absorb(&x);
    return status;
}

int main(void) {
    static zm_options options;
    options.threads = 2;
    options.n_functions = 1;
    options.functions = &negated;
    for (int isa = ZM_ISA_PORTABLE; isa < ZM_ISA_END; isa++) {
        options.isa = (zm_isa)isa;
        if (zm_isa_available(options.isa) &&
            (absorb_dtype(ZM_F32, &options) || absorb_dtype(ZM_F64, &options))) {
            puts(zm_last_error());
            return 1;
        }
    }
    printf("%s %016" PRIx64 "\n", zm_version(), digest);
    return 0;
}
