// Random trials.
#ifndef TRIAL_DRAW_H
#define TRIAL_DRAW_H

#include "check.h"
#include "samples.h"

/// What a drawn trial is about.
typedef enum theme {
    THEME_EXPRESSIONS,   ///< element-wise, on any dtypes
    THEME_LAYOUTS,       ///< little arithmetic, on odd strides and overlaps
    THEME_REDUCTIONS,    ///< one reduction, last
    THEME_NESTED,        ///< reductions anywhere
    THEME_VIEWS,         ///< forms on forms, with a little arithmetic
    THEME_STENCILS,      ///< sums of neighbours, often written over their input
    THEME_REDUCED_VIEWS, ///< forms and reductions
    THEME_GATHERS,       ///< indexing by values, among views and reductions
    THEME_SWEEPS,        ///< scans, groups and filters among those
    THEME_END,
} theme;

static inline bool draws_forms(theme about) { return about >= THEME_VIEWS; }

const char *theme_name(theme about);

/// Draws the trial of a seed. The caller frees it.
trial *draw_trial(theme about, uint64_t seed);

/// Checks the trial of a seed on one thread, and under a drawn setting.
void check_drawn_trial(tally *sum, theme about, uint64_t seed);

// The steps of draw_trial.
void draw_inputs(dice *d, trial *t, theme about);
void draw_formula(dice *d, trial *t, theme about);
void draw_outputs(dice *d, trial *t, theme about);

#endif
