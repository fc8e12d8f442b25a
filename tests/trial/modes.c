#include "modes.h"

#include <fenv.h>
#include <float.h>

static const struct {
    const char *name;
    int rounding;
    bool flushes;
} modes[MODE_END] = {
    [MODE_DEFAULT] = {"default", FE_TONEAREST, false},
    [MODE_FLUSH] = {"flush-to-zero", FE_TONEAREST, true},
    [MODE_UPWARD] = {"upward", FE_UPWARD, false},
    [MODE_DOWNWARD] = {"downward", FE_DOWNWARD, false},
    [MODE_FLUSH_TOWARD_ZERO] = {"flush-to-zero and toward zero", FE_TOWARDZERO, true},
};

const char *float_mode_name(float_mode mode) { return modes[mode].name; }

static void set_mode(float_mode mode) {
    fenv_t environment;
    fesetenv(FE_DFL_ENV);
    fesetround(modes[mode].rounding);
    fegetenv(&environment);
#if defined(__x86_64__)
    environment.__mxcsr |= modes[mode].flushes ? 0x8040 : 0;
#else
    environment.__fpcr |= modes[mode].flushes ? 1U << 24 : 0;
#endif
    fesetenv(&environment);
}

/// Judges by results, since on x86 fegetround reads the x87 unit alone.
static bool follows_mode(float_mode mode) {
    const volatile float one = 1, nudge = 0.75f * FLT_EPSILON, least = FLT_MIN;
    const int rounding = modes[mode].rounding;
    const volatile float above = one + nudge, below = -one - nudge, subnormal = least / 2;
    return fegetround() == rounding &&
           (above > 1) == (rounding == FE_TONEAREST || rounding == FE_UPWARD) &&
           (below < -1) == (rounding == FE_TONEAREST || rounding == FE_DOWNWARD) &&
           (subnormal == 0) == modes[mode].flushes;
}

void enter_float_mode(float_mode mode, int threads) {
    if (mode == MODE_DEFAULT)
        return;
#pragma omp parallel num_threads(threads)
    set_mode(mode);
    set_mode(mode); // libomp restores the caller's mode after a region
}

bool leave_float_mode(float_mode mode, int threads) {
    bool kept = follows_mode(mode);
    if (mode == MODE_DEFAULT)
        return kept;
#pragma omp parallel num_threads(threads) reduction(&& : kept)
    {
        kept = follows_mode(mode);
        set_mode(MODE_DEFAULT);
    }
    set_mode(MODE_DEFAULT);
    return kept;
}

// LLVM's OpenMP runtime loses a block of its own when the size of a team changes, as it does here.
__attribute__((visibility("default"))) const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) { return "leak:libomp.so\n"; }
