// While the upper halves of the vector registers are in use, the caller's SSE code runs slowly.
#include "support/support.h"

#if defined(__x86_64__)
#include <cpuid.h>

static bool upper_halves_are_in_use(void) {
    enum { YMM_UPPER = 1 << 2, ZMM_UPPER = 1 << 6 };
    unsigned low = 0, high = 0;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(1));
    return low & (YMM_UPPER | ZMM_UPPER);
}

Test(vector_state, is_clean_after_a_run) {
    unsigned features = 0, unused = 0;
    if (!__get_cpuid_count(0xD, 1, &features, &unused, &unused, &unused) || !(features & 4))
        cr_skip_test("this CPU cannot tell which registers are in use");
    static const char *const texts[] = {"x*x + 1", "sum(x)", "argmax(x)", "sin(x)"};
    static float data[1024] = {1, 2, 3};
    for (zm_isa isa = ZM_ISA_AVX2; isa <= ZM_ISA_AVX512 && zm_isa_available(isa); isa++) {
        for (int t = 0; t < COUNT_OF(texts); t++) {
            zm_tensor x, y = {0};
            zm_kernel *kernel = NULL;
            zm_plan *plan = NULL;
            assert_ok(zm_tensor_wrap(&x, data, ZM_F32, 1, (int64_t[]){COUNT_OF(data)}, NULL));
            assert_ok(zm_compile_text(&kernel, texts[t], &(zm_param){.name = "x", .dtype = ZM_F32},
                                      1, &(zm_options){.isa = isa}));
            assert_ok(zm_run(kernel, &x, 1, &y, 1));
            assert_ok(zm_plan_create(&plan, kernel, &x, 1, &y, 1, 1));
            const zm_status status = zm_plan_run(plan, &(const void *){data}, &y.data);
            const bool dirty = upper_halves_are_in_use();
            cr_assert(status == ZM_OK && !dirty, "%s on %s", texts[t], zm_isa_name(isa));
            zm_plan_free(plan);
            zm_kernel_free(kernel);
            zm_tensor_release(&y);
        }
    }
}
#endif
