// A trial: a formula, and tensors laid out in buffers of which every byte is watched.
#ifndef TRIAL_TRIAL_H
#define TRIAL_TRIAL_H

#include "oracle/shapes.h"

enum {
    MAX_BUFFERS = MAX_FORMULA_INPUTS + MAX_FORMULA_OUTPUTS,
    BUFFER_MARGIN = 128, ///< bytes on either side of a tensor
    BUFFER_FILLER = 0xF7,
};

typedef struct buffer {
    unsigned char *bytes; ///< as they are before a run; runs work on copies
    int64_t size;
    int64_t alignment; ///< the widest element in it
} buffer;

typedef struct trial {
    formula formula;
    formula_shapes shapes;
    verdict verdict;
    bool fast_math, from_text;
    const char *text; ///< if not NULL, it stands for the formula, which then has only inputs
    const zm_function *functions;
    int n_functions;

    zm_tensor inputs[MAX_FORMULA_INPUTS], outputs[MAX_FORMULA_OUTPUTS];
    int input_homes[MAX_FORMULA_INPUTS], output_homes[MAX_FORMULA_OUTPUTS];
    bool left_to_library[MAX_FORMULA_OUTPUTS]; ///< row-major, and passed as `{0}`
    buffer buffers[MAX_BUFFERS];
    int n_buffers;
} trial;

/// An empty trial, for trial_free.
trial *trial_create(void);
void trial_free(trial *t);

/// With no data.
zm_tensor row_major_tensor(zm_dtype dtype, int rank, const int64_t *shape);

/// The bytes that a tensor reaches, from `first` up to `end`, counted from its data pointer.
typedef struct reach {
    int64_t first, end;
} reach;

reach reach_of(const zm_tensor *tensor);

/// Gives `tensor` a new buffer with `spare` bytes more than it needs, and returns its index.
int trial_house(trial *t, zm_tensor *tensor, int64_t spare);

/// Adds an input laid out as `layout` to the trial and its formula, and returns its term.
int trial_input(trial *t, zm_tensor layout, bool weak, int64_t spare);

/// The same for a contiguous vector, or for rank 0 if `length` is negative.
int trial_vector(trial *t, zm_dtype dtype, int64_t length);

/// An element of the contiguous input behind a term.
void *trial_element(const trial *t, int input_term, int64_t position);

/// Settles the verdict and shapes once the formula has its outputs, and describes those row-major.
void trial_shape_outputs(trial *t);

/// Makes one term the output, in a buffer of its own.
void trial_finish(trial *t, int output);

/// Whether a math function is among the terms, so that the portable back end may differ.
bool trial_uses_math(const trial *t);

/// The trial as text. The caller frees it.
char *trial_spelling(const trial *t);

void trial_print(const trial *t, FILE *stream);

#endif
