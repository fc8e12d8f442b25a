// A form is a view, a join, a gather, `arange` or a question about a shape: what makes a kernel
// follow NumPy's rules for shapes. Terms and nodes describe one in the same way.
#ifndef ZM_EXPR_FORM_H
#define ZM_EXPR_FORM_H

#include <zipmap/graph_indexing.h>

/// A form's operands are, in this order: the *values* whose elements it passes on; a *model*, of
/// which only the shape matters; and *integers*, i64s that follow from shapes alone.
typedef enum zm_form_kind {
    ZM_FORM_LENGTH,      ///< of the model's axis
    ZM_FORM_SIZE,        ///< of the model
    ZM_FORM_FITTED,      ///< its one integer, which is refused unless it fits `dtype`
    ZM_FORM_EXPONENT,    ///< the same, unless it is 0 or more
    ZM_FORM_ARANGE,      ///< integers: start, stop and step
    ZM_FORM_INDEX,       ///< integers: those that the subscripts have, in order
    ZM_FORM_SLICE,       ///< the same with one subscript, which applies to the axis
    ZM_FORM_RESHAPE,     ///< to the shape of the model, or else to the integers
    ZM_FORM_BROADCAST,   ///< likewise
    ZM_FORM_BORDER,      ///< the value; if of rank 0, with the model's shape but 1 along the axis
    ZM_FORM_TRANSPOSE,   ///< `axes` is the order
    ZM_FORM_SQUEEZE,     ///< drops `axes`
    ZM_FORM_WINDOWS,     ///< integers: a length for each of `axes`
    ZM_FORM_CONCATENATE, ///< along the axis
    ZM_FORM_STACK,       ///< along the axis, which is new
    ZM_FORM_ROLL,        ///< integers: a shift for each of `axes`
    /// Values: what is padded, then no constant, one, or a pair for each axis. Integers: a pair of
    /// widths for each axis, or one pair for all.
    ZM_FORM_PAD,
    // A gather has one value and then, in place of integers, a tensor of indices for each of
    // `axes`.
    ZM_FORM_TAKE,       ///< the axes of the indices replace `axes`, which are neighbours
    ZM_FORM_TAKE_APART, ///< they come first, as in `x[i, :, j]`
    ZM_FORM_TAKE_ALONG, ///< they are those of the value
    ZM_FORM_ROWS, ///< a reshape that merges the value's first axes, which are those of the model
    // The *sweeps* go along an axis in order. Their values have dtypes of their own: see zm_feed.
    ZM_FORM_SCAN,
    ZM_FORM_GROUPS,   ///< integer: their number
    ZM_FORM_COMPRESS, ///< models, if it has no axis: its values and mask; integer, if any: its size
    ZM_FORM_MASKED,   ///< `x[mask]`, with the shape that it has if the mask is all true
} zm_form_kind;

enum {
    /// Each axis may be dropped and each be new, beside one `...`.
    ZM_MAX_SUBSCRIPTS = 2 * ZM_MAX_RANK + 1,
    /// Of any term or node. A pad has the most.
    ZM_MAX_OPERANDS = 4 * ZM_MAX_RANK + 1,
};

typedef struct zm_form_subscript {
    uint8_t kind; ///< a zm_subscript_kind
    bool has_start, has_stop, has_step;
} zm_form_subscript;

/// It has no padding and unused parts are zero, so equal forms have equal bytes.
typedef struct zm_array_form {
    zm_form_kind kind;
    int n_values, n_models;
    zm_axes axes;                      ///< as written
    zm_pad_mode mode;                  ///< of a PAD
    zm_dtype dtype;                    ///< that the integers of an ARANGE or a FITTED must fit
    zm_take_mode take_mode;            ///< of a gather
    uint8_t index_dtypes[ZM_MAX_RANK]; ///< likewise
    zm_reducer reducer;                ///< of a SCAN or of GROUPS
    int n_subscripts;
    zm_form_subscript subscripts[ZM_MAX_SUBSCRIPTS];
} zm_array_form;

static inline bool zm_form_gathers(const zm_array_form *form) {
    return form->kind >= ZM_FORM_TAKE && form->kind <= ZM_FORM_TAKE_ALONG;
}

/// By zm_pad_mode and by zm_take_mode, up to a NULL.
extern const char *const zm_pad_mode_names[], *const zm_take_mode_names[];

static inline bool zm_is_sweep(const zm_array_form *form) {
    return form->kind >= ZM_FORM_SCAN && form->kind <= ZM_FORM_MASKED;
}

/// What a sweep takes in. It has as many of these, from the first on, as it has values.
typedef enum zm_feed {
    ZM_FEED_VALUES,
    ZM_FEED_LABELS, ///< the ids of groups, or the mask of a filter
    ZM_FEED_FILL,
    ZM_FEED_END
} zm_feed;

/// A COMPRESS has its fill first: if its mask is empty, it is that operand, broadcast.
static inline int zm_operand_for(const zm_array_form *form, zm_feed feed) {
    return form->kind == ZM_FORM_COMPRESS ? ((int)feed + 1) % ZM_FEED_END : (int)feed;
}

#endif
