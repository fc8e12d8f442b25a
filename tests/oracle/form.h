// A form: a term whose elements do not follow from those at the same position of its operands.
#ifndef ORACLE_FORM_H
#define ORACLE_FORM_H

#include <zipmap/op.h>

/// Each has a rule in form_rules.c. The comments say what its arguments are.
typedef enum form_kind {
    FORM_INDEX,       ///< start, stop and step for each subscript; a plain index is a start
    FORM_RESHAPE,     ///< the lengths
    FORM_TRANSPOSE,   ///< none
    FORM_SQUEEZE,     ///< none
    FORM_BROADCAST,   ///< the lengths
    FORM_WINDOWS,     ///< a window's length for each axis
    FORM_CONCATENATE, ///< none
    FORM_STACK,       ///< none
    FORM_ROLL,        ///< a shift for each axis
    FORM_DIFF,        ///< the order, which is a literal
    FORM_PAD,         ///< the widths before and after, for each axis or once for all
    FORM_ARANGE,      ///< start, stop and step
    FORM_EXTENT,      ///< none: `x.shape[k]`
    FORM_SIZE,        ///< none: `x.size`
    FORM_GATHER,      ///< as for FORM_INDEX; each SUBSCRIPT_TENSOR is the next operand
    FORM_TAKE,        ///< none
    FORM_TAKE_ALONG,  ///< none
    FORM_SCAN,        ///< none
    FORM_GROUPS,      ///< their number
    FORM_COMPRESS,    ///< the size, if it is given
    FORM_END,
} form_kind;

typedef enum subscript_kind {
    SUBSCRIPT_SLICE,
    SUBSCRIPT_INDEX,
    SUBSCRIPT_NEW_AXIS,
    SUBSCRIPT_ELLIPSIS,
    SUBSCRIPT_TENSOR,
} subscript_kind;

/// Under PAD_CONSTANT the constant is a second operand, or else 0.
typedef enum pad_mode { PAD_CONSTANT, PAD_EDGE, PAD_REFLECT, PAD_WRAP, PAD_END } pad_mode;

typedef enum take_mode { TAKE_FILL, TAKE_CLIP, TAKE_WRAP, TAKE_END } take_mode;

/// A bound, length or shift. `{0}` is one that is left out.
typedef struct form_argument {
    enum { ARGUMENT_NONE, ARGUMENT_LITERAL, ARGUMENT_TERM } kind;
    int value; ///< the literal, or a term that is known once shapes are
} form_argument;

enum { MAX_SUBSCRIPTS = 10, SUBSCRIPT_ARGUMENTS = 3 };
enum { MAX_ARGUMENTS = MAX_SUBSCRIPTS * SUBSCRIPT_ARGUMENTS };

/// Its axes are in its term, where none stands for NumPy's `axis=None`.
typedef struct array_form {
    form_kind kind;
    int n_arguments;
    form_argument arguments[MAX_ARGUMENTS];
    subscript_kind subscripts[MAX_SUBSCRIPTS];
    pad_mode mode;
    take_mode take_mode;
} array_form;

static inline form_argument literal_argument(int value) {
    return (form_argument){ARGUMENT_LITERAL, value};
}
static inline int subscript_count(const array_form *f) {
    return f->n_arguments / SUBSCRIPT_ARGUMENTS;
}

/// The start of a subscript, which its stop and step follow.
static inline const form_argument *subscript_arguments(const array_form *f, int subscript) {
    return f->arguments + (ptrdiff_t)subscript * SUBSCRIPT_ARGUMENTS;
}

#endif
