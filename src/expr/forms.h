// The builder of <zipmap/graph_views.h>, on terms. NULL stands for an optional one that is left
// out, and messages name the graph's current site.
#ifndef ZM_EXPR_FORMS_H
#define ZM_EXPR_FORMS_H

#include "expr/graph.h"

/// At most ZM_MAX_INPUTS.
typedef struct zm_terms {
    int count;
    const zm_term *const *at;
} zm_terms;

/// The shape of `model`, or else `lengths`.
typedef struct zm_term_shape {
    const zm_term *model;
    zm_terms lengths;
} zm_term_shape;

typedef struct zm_term_subscript {
    zm_subscript_kind kind;
    const zm_term *parts[3]; ///< start, stop and step, or the position alone
} zm_term_subscript;

/// Something for before and after each axis. One pair serves all axes.
typedef struct zm_term_pairs {
    int count;
    const zm_term *at[ZM_MAX_RANK][2];
} zm_term_pairs;

/// A form whose operands are being collected: values, then a model, then integers.
typedef struct zm_form_draft {
    zm_array_form form;
    int n_operands;
    const zm_term *operands[ZM_MAX_OPERANDS];
} zm_form_draft;

/// A draft with one value, or with none if `value` is NULL. Fails the graph for impossible axes.
zm_form_draft zm_draft_form(zm_graph *graph, zm_form_kind kind, const zm_term *value, zm_axes axes);
void zm_draft_integer(zm_graph *graph, zm_form_draft *draft, const zm_term *term, const char *role);

/// Adds the form, with the type of its values, which are promoted if there are several.
const zm_term *zm_term_form(zm_graph *graph, zm_form_draft *draft);

/// `term` as an i64, if it is an integer that follows from shapes alone. `role` is "a shift", say.
const zm_term *zm_term_integer(zm_graph *graph, const zm_term *term, const char *role);

/// The same for the position in a subscript, which may also be a tensor of indices.
const zm_term *zm_term_position(zm_graph *graph, const zm_term *term);

const zm_term *zm_term_length(zm_graph *graph, const zm_term *x, int axis);
const zm_term *zm_term_size(zm_graph *graph, const zm_term *x);

/// Whether a term is a weak integer that is known once shapes are, and no sooner.
static inline bool zm_term_is_length(const zm_term *term) {
    return term->follows_from_shapes && term->uses_form && term->type.strength == ZM_WEAK &&
           term->type.dtype == ZM_I64;
}

/// Such a term, for the plan to refuse where a literal would be refused now. `kind` is
/// ZM_FORM_FITTED, with a dtype, or ZM_FORM_EXPONENT.
const zm_term *zm_term_checked(zm_graph *graph, zm_form_kind kind, const zm_term *length,
                               zm_dtype dtype);

const zm_term *zm_term_arange(zm_graph *graph, const zm_term *start, const zm_term *stop,
                              const zm_term *step, zm_dtype dtype);

const zm_term *zm_term_subscripted(zm_graph *graph, const zm_term *x,
                                   const zm_term_subscript *subscripts, int count);

/// The same where no subscript is a tensor, and they are known to be within the limits.
const zm_term *zm_term_basic_index(zm_graph *graph, const zm_term *x,
                                   const zm_term_subscript *subscripts, int count);
const zm_term *zm_term_slice(zm_graph *graph, const zm_term *x, int axis,
                             const zm_term_subscript *slice);
const zm_term *zm_term_reshape(zm_graph *graph, const zm_term *x, zm_term_shape shape);
const zm_term *zm_term_flatten(zm_graph *graph, const zm_term *x);
const zm_term *zm_term_broadcast(zm_graph *graph, const zm_term *x, zm_term_shape shape);
const zm_term *zm_term_border(zm_graph *graph, const zm_term *border, const zm_term *x, int axis);
const zm_term *zm_term_transpose(zm_graph *graph, const zm_term *x, zm_axes order);
const zm_term *zm_term_squeeze(zm_graph *graph, const zm_term *x, zm_axes axes);
const zm_term *zm_term_windows(zm_graph *graph, const zm_term *x, zm_terms lengths, zm_axes axes);

/// `kind` is ZM_FORM_CONCATENATE or ZM_FORM_STACK.
const zm_term *zm_term_join(zm_graph *graph, zm_form_kind kind, zm_terms values, int axis);

/// One shift may serve several axes, and several add up along one. With no axes, it rolls the
/// elements in row-major order.
const zm_term *zm_term_roll(zm_graph *graph, const zm_term *x, zm_terms shifts, zm_axes axes);
const zm_term *zm_term_diff(zm_graph *graph, const zm_term *x, int n, int axis);

/// A constant to pad or fill `x` with, which is 0 if left out. As in NumPy it is cast to the dtype
/// of `x`, but a literal must fit that.
const zm_term *zm_term_filling(zm_graph *graph, const zm_term *x, const zm_term *constant);

/// `constants` may have no pairs, which pads with zeros.
const zm_term *zm_term_pad(zm_graph *graph, const zm_term *x, const zm_term_pairs *widths,
                           zm_pad_mode mode, const zm_term_pairs *constants);

#endif
