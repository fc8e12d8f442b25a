// The floating-point modes that a caller may have set.
#ifndef TRIAL_MODES_H
#define TRIAL_MODES_H

#include <stdbool.h>

typedef enum float_mode {
    MODE_DEFAULT,
    MODE_FLUSH,
    MODE_UPWARD,
    MODE_DOWNWARD,
    MODE_FLUSH_TOWARD_ZERO,
    MODE_END,
} float_mode;

const char *float_mode_name(float_mode mode);

/// Sets the mode in the caller and in the workers of an OpenMP team of `threads`.
void enter_float_mode(float_mode mode, int threads);

/// Sets the default again, and says whether arithmetic still followed `mode` in all of them.
bool leave_float_mode(float_mode mode, int threads);

#endif
