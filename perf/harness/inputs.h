/// Random input tensors, from descriptions such as "a,b=f32[r,1024] s=f32[r,1]:positive".
#ifndef PERF_INPUTS_H
#define PERF_INPUTS_H

#include <zipmap/zipmap.h>

/// The form of a description, for --help.
extern const char inputs_help[];

typedef struct input {
    char name[32];
    bool positive;
    int64_t below;    ///< integers are in [0, below), unless it is 0
    zm_tensor memory; ///< flat, and holds the view
    int64_t first;    ///< where in it the view's first element is
} input;

typedef struct inputs {
    int count;
    input each[ZM_MAX_INPUTS];
    zm_tensor views[ZM_MAX_INPUTS];
} inputs;

/// Lays out the tensors that `description` gives for a size of `n`, with no data. Quits if it is
/// malformed.
void inputs_describe(inputs *out, const char *description, int64_t n);

/// The same with data, which the caller releases.
void inputs_create(inputs *out, const char *description, int64_t n);
void inputs_release(inputs *all);

/// A contiguous tensor as a flat one of real numbers, in which a complex element counts as two.
zm_tensor real_numbers(const zm_tensor *contiguous);

/// Advances `state`, and returns 64 random bits.
uint64_t random_next(uint64_t *state);

#endif
