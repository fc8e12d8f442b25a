// A formula while it is being drawn. Each `draw_` function adds terms, and returns the last.
#ifndef TRIAL_DRAWING_H
#define TRIAL_DRAWING_H

#include "draw.h"

/// The most axes that a form may give a value.
enum { MAX_FORM_RANK = 8 };

typedef struct drawing {
    dice *dice;
    trial *trial;
    formula *formula;
    int values[MAX_TERMS], n_values; ///< the inputs, and the result of each step
    int n_shaped;                    ///< the terms that shape_of has seen
    int64_t max_elements;            ///< in any one value
    bool is_plain;                   ///< keeps to the ops that real programs are mostly made of
    bool is_careless;                ///< gets the arguments of forms slightly wrong
} drawing;

static inline int newest_value(const drawing *w) { return w->values[w->n_values - 1]; }

// draw_formula.c
int draw_literal(drawing *w);
/// A value that broadcasts with the newest.
int draw_operand(drawing *w);
int draw_axis(dice *d, int rank);
zm_axes draw_axes(dice *d, int rank);
zm_reducer draw_reducer(dice *d);

// fit.c
const extents *shape_of(drawing *w, int value);
/// A form of one operand, with no arguments yet.
term form_on(form_kind kind, int operand);
/// `value` as a literal, or at times as arithmetic on the shape of the form's operand.
void add_argument(drawing *w, term *form, int64_t value);
void add_subscript(term *index, subscript_kind kind);
void add_index(drawing *w, term *index, int64_t position);
/// `length` positions from `first`, in one of the ways to write them.
void add_slice(drawing *w, term *index, int64_t extent, int64_t first, int64_t step,
               int64_t length);
/// Any slice of that length.
void add_any_slice(drawing *w, term *index, int64_t extent, int64_t length);
/// Pads by `widths`, two for each axis, in any mode.
int pad_by(drawing *w, int value, const int64_t *widths);
int add_form(drawing *w, term form);
/// Slices and pads `value` to a shape.
int fit_exactly(drawing *w, int value, extents shape);
/// The same, just so far that it broadcasts with `other`.
int fit_beside(drawing *w, int value, int other);

// draw_forms.c
/// Mostly the newest value, and one that a form takes.
int draw_viewed(drawing *w);
int draw_arange(drawing *w, int64_t length);
int draw_form(drawing *w);
int draw_stencil(drawing *w);
int draw_reduction_among_forms(drawing *w);
/// An arange along an axis of the newest value, or one of its lengths.
int draw_position(drawing *w);

// draw_gathers.c
int draw_gather(drawing *w);

// draw_sweeps.c
int draw_sweep(drawing *w);

#endif
