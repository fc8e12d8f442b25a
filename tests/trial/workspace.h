// A copy of a trial's buffers for one run, and its tensors in them.
#ifndef TRIAL_WORKSPACE_H
#define TRIAL_WORKSPACE_H

#include "trial.h"

/// Where the tensors of each buffer touch a page that no access is allowed to.
typedef enum guard_side { GUARD_NONE, GUARD_BEFORE, GUARD_AFTER, GUARD_END } guard_side;

typedef struct buffer_copy {
    unsigned char *block, *start; ///< the allocation, and the buffer's first byte in it
    unsigned char *guard;         ///< NULL if there is none
    reach copied;                 ///< all of the buffer but what lies beyond the guard's edge
} buffer_copy;

typedef struct workspace {
    buffer_copy copies[MAX_BUFFERS];
    zm_tensor inputs[MAX_FORMULA_INPUTS], outputs[MAX_FORMULA_OUTPUTS];
    zm_tensor passed[MAX_FORMULA_OUTPUTS]; ///< the outputs as the library gets them
    const void *input_data[MAX_FORMULA_INPUTS];
    void *output_data[MAX_FORMULA_OUTPUTS];
} workspace;

/// With no guard, the buffers miss 64-byte alignment by multiples of `shift` elements.
workspace *workspace_create(const trial *t, int shift, guard_side side);
void workspace_free(workspace *w);

bool workspace_is_unchanged(const workspace *w, const trial *t);

#endif
