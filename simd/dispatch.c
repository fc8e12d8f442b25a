// Which back ends this CPU can run, and finding a kernel in one.
#include "simd/sweeps.h"

#if defined(__x86_64__)
#include <cpuid.h>
#include <stdatomic.h>
#endif

extern const zm_backend zm_portable_32_backend, zm_avx2_32_backend, zm_avx512_32_backend,
    zm_neon_32_backend;

#if defined(__x86_64__)

// Clang 14's __builtin_cpu_supports does not know F16C.
static bool has_f16c(void) {
    unsigned eax = 0;
    unsigned ebx = 0;
    unsigned ecx = 0;
    unsigned edx = 0;
    return __get_cpuid(1, &eax, &ebx, &ecx, &edx) && (ecx & bit_F16C);
}

/// The widest back end that runs here. Remembered, since a hypervisor traps each cpuid.
static zm_isa widest(void) {
    static _Atomic zm_isa known;
    zm_isa isa = atomic_load_explicit(&known, memory_order_relaxed);
    if (isa != ZM_ISA_AUTO)
        return isa;
    __builtin_cpu_init();
    isa = ZM_ISA_PORTABLE;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && has_f16c())
        isa = ZM_ISA_AVX2;
    if (isa == ZM_ISA_AVX2 && __builtin_cpu_supports("avx512f") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512vl"))
        isa = ZM_ISA_AVX512;
    atomic_store_explicit(&known, isa, memory_order_relaxed);
    return isa;
}

#endif

const zm_backend *zm_backend_of(zm_isa isa) {
    switch (isa) {
    case ZM_ISA_PORTABLE: return &zm_portable_32_backend;
#if defined(__x86_64__)
    case ZM_ISA_AVX2: return widest() >= isa ? &zm_avx2_32_backend : NULL;
    case ZM_ISA_AVX512: return widest() >= isa ? &zm_avx512_32_backend : NULL;
#elif defined(__aarch64__)
    case ZM_ISA_NEON: return &zm_neon_32_backend;
#endif
    default: return NULL;
    }
}

// Prefetching to the L1 cache gains 5 to 15% on Intel's Skylake and on Zen 5, which is the first
// AMD core with VP2INTERSECT. On Zen 4 it gains for one tensor, and loses 20 to 45% for several.
zm_fetch zm_preferred_fetch(int n_tensors) {
    enum { LEAD = 2560, LONG_LEAD = 8192 };
    bool amd = false, zen5 = false;
#if defined(__x86_64__)
    __builtin_cpu_init();
    amd = __builtin_cpu_is("amd");
    zen5 = amd && __builtin_cpu_supports("avx512vp2intersect");
#endif
    return (zm_fetch){.ahead = zen5 && n_tensors == 1 ? LONG_LEAD : LEAD,
                      .to_l1 = zen5 || !amd || n_tensors == 1};
}

// Prefetching gains some 6% in compiled loops on Intel's Emerald Rapids, and nothing on Zen 4.
bool zm_prefetcher_lags(void) {
#if defined(__x86_64__)
    __builtin_cpu_init();
    return __builtin_cpu_is("intel");
#else
    return false;
#endif
}

static zm_body body_of(zm_dtype dtype) {
    if (dtype == ZM_F32 || dtype == ZM_F64)
        return ZM_BODY_FLOAT;
    const bool is_signed = dtype == ZM_I32 || dtype == ZM_I64 || dtype == ZM_I16 || dtype == ZM_I8;
    return is_signed ? ZM_BODY_INT : ZM_BODY_UINT;
}

// A selection moves bits, whatever they mean.
static zm_body body_for(zm_code code, zm_dtype dtype) {
    return code == ZM_CODE_SELECT ? ZM_BODY_UINT : body_of(dtype);
}

bool zm_is_common(const zm_backend *backend, zm_code code, zm_dtype dtype) {
    const zm_width *width = zm_width_of(backend, dtype);
    return width->common && (*width->common)[code][body_for(code, dtype)];
}

const zm_variant *zm_variants_of(const zm_backend *backend, zm_code code, zm_dtype dtype,
                                 bool fast_math) {
    const zm_width *width = zm_width_of(backend, dtype);
    const zm_body body = body_for(code, dtype);
    if (zm_is_common(backend, code, dtype))
        return (*width->common)[code][body];
    if (!width->math)
        return (*width->ops)[code][body];
    const zm_variant *const *math = (*width->math)[code];
    if (fast_math && body == ZM_BODY_FLOAT && math[ZM_BODY_FAST])
        return math[ZM_BODY_FAST];
    return math[body] ? math[body] : (*width->ops)[code][body];
}

const zm_reducer_loops *zm_reducer_loops_of(const zm_backend *backend, zm_reducer reducer,
                                            zm_dtype dtype) {
    return &(*zm_width_of(backend, dtype)->reductions)[reducer][body_of(dtype)];
}

extern const zm_sweep_loops zm_portable_32_sweeps, zm_portable_64_sweeps, zm_avx2_32_sweeps,
    zm_avx2_64_sweeps, zm_avx512_32_sweeps, zm_avx512_64_sweeps, zm_neon_32_sweeps,
    zm_neon_64_sweeps;

static const zm_sweep_loops *sweeps_of(const zm_backend *backend, zm_dtype dtype) {
    const bool wide = zm_width_of(backend, dtype) == &backend->lanes64;
#if defined(__x86_64__)
    if (backend == &zm_avx2_32_backend)
        return wide ? &zm_avx2_64_sweeps : &zm_avx2_32_sweeps;
    if (backend == &zm_avx512_32_backend)
        return wide ? &zm_avx512_64_sweeps : &zm_avx512_32_sweeps;
#elif defined(__aarch64__)
    if (backend == &zm_neon_32_backend)
        return wide ? &zm_neon_64_sweeps : &zm_neon_32_sweeps;
#endif
    return wide ? &zm_portable_64_sweeps : &zm_portable_32_sweeps;
}

const zm_scan_loops *zm_scan_loops_of(const zm_backend *backend, zm_reducer reducer,
                                      zm_dtype dtype) {
    return &(*sweeps_of(backend, dtype)->scans)[reducer][body_of(dtype)];
}

const zm_group_loops *zm_group_loops_of(const zm_backend *backend, zm_reducer reducer,
                                        zm_dtype dtype) {
    return &(*sweeps_of(backend, dtype)->groups)[reducer][body_of(dtype)];
}

const zm_filter_loops *zm_filter_loops_of(const zm_backend *backend, zm_dtype mask) {
    return sweeps_of(backend, mask)->filters;
}
