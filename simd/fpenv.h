// The floating-point modes that kernels run in: nearest even, subnormals kept, no traps.
#ifndef ZM_SIMD_FPENV_H
#define ZM_SIMD_FPENV_H

#include <stdint.h>

// fesetenv takes longer than a whole small run, so the vector unit's register is set directly.
// That covers arithmetic. It does not cover strtod or printf, which on x86 obey the x87 modes.
#if defined(__x86_64__)

typedef uint32_t zm_fpenv;

enum { ZM_MXCSR_DEFAULT = 0x1F80, ZM_MXCSR_FLAGS = 0x3F };

static inline void zm_fpenv_leave(zm_fpenv caller) {
    if ((caller & ~(uint32_t)ZM_MXCSR_FLAGS) != ZM_MXCSR_DEFAULT)
        __asm__ volatile("ldmxcsr %0" : : "m"(caller) : "memory");
}

static inline zm_fpenv zm_fpenv_enter(void) {
    const uint32_t ours = ZM_MXCSR_DEFAULT;
    zm_fpenv caller = 0;
    __asm__ volatile("stmxcsr %0" : "=m"(caller));
    if ((caller & ~(uint32_t)ZM_MXCSR_FLAGS) != ours)
        __asm__ volatile("ldmxcsr %0" : : "m"(ours) : "memory");
    return caller;
}

#elif defined(__aarch64__)

typedef uint64_t zm_fpenv;

static inline void zm_fpenv_leave(zm_fpenv caller) {
    if (caller != 0)
        __asm__ volatile("msr fpcr, %0" : : "r"(caller) : "memory");
}

static inline zm_fpenv zm_fpenv_enter(void) {
    zm_fpenv caller = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(caller));
    if (caller != 0)
        __asm__ volatile("msr fpcr, xzr" : : : "memory");
    return caller;
}

#else

#include <fenv.h>

typedef fenv_t zm_fpenv;

static inline void zm_fpenv_leave(zm_fpenv caller) { fesetenv(&caller); }

static inline zm_fpenv zm_fpenv_enter(void) {
    zm_fpenv caller;
    fegetenv(&caller);
    fesetenv(FE_DFL_ENV);
    return caller;
}

#endif
#endif
