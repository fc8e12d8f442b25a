// One run of a trial by the library.
#ifndef TRIAL_RUN_H
#define TRIAL_RUN_H

#include "modes.h"
#include "workspace.h"

typedef enum route {
    ROUTE_RUN,
    ROUTE_PLAN,     ///< run twice, on different pointers
    ROUTE_RESHAPED, ///< planned for other shapes first
    ROUTE_PARTS,    ///< the parts of each round, last to first
    ROUTE_END,
} route;

/// All that must not change a result, but for the portable back end's math functions.
typedef struct setting {
    zm_isa isa;
    int threads;
    route route;
    float_mode mode;
    int shift;         ///< elements by which the buffers miss 64-byte alignment
    guard_side guard;  ///< which overrides the shift
    bool split_finely; ///< threads even the least work
    bool stream;       ///< treats every size as past the cache
    const zm_loops *loops;
} setting;

typedef struct outcome {
    zm_status status;
    bool compiled;
    const char *fault;                   ///< a broken promise other than a wrong value, or NULL
    uint64_t *bits[MAX_FORMULA_OUTPUTS]; ///< each output in logical order, with one kind of NaN
} outcome;

/// `text` is the formula's spelling, which is used if the trial asks for it.
zm_status trial_compile(zm_kernel **out, const trial *t, const char *text, setting how);

outcome trial_run(const trial *t, setting how);
void outcome_free(outcome *result);

/// An element's bytes, with one kind of NaN.
uint64_t canonical_bits(const void *element, zm_dtype dtype);

/// Sets the library's thresholds as `how` asks; `(setting){0}` sets them back.
void set_thresholds(setting how);

void setting_print(setting how, FILE *stream);

#endif
