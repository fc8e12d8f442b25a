// What each form means: its type, its shape, and any one of its elements.
#ifndef ORACLE_FORM_RULES_H
#define ORACLE_FORM_RULES_H

#include "shapes.h"

/// A form in one run.
typedef struct application {
    const term *term;
    int64_t arguments[MAX_ARGUMENTS];
    const extents *shapes[MAX_TERM_OPERANDS];
    zm_dtype dtypes[MAX_TERM_OPERANDS];
    const cell *values[MAX_TERM_OPERANDS]; ///< row-major; not yet known to a rule for shapes
    const extents *result;                 ///< likewise
} application;

/// Says whether the form takes these shapes and arguments, and if so sets `out`, which is `{0}`.
typedef bool shape_rule(extents *out, const application *a);
typedef cell element_rule(const application *a, const int64_t *index);
typedef void elements_rule(cell *out, const application *a);

typedef struct form_rule {
    const char *name;
    verdict (*type)(term *added, const term *const *operands);
    shape_rule *shape;
    element_rule *element;
    elements_rule *elements; ///< in its place
} form_rule;

extern const form_rule form_rules[FORM_END];

/// All of an application but its values.
application apply_form(const formula_shapes *shapes, const formula *f, int index);

/// An element of an operand, converted to the form's dtype if it has another.
cell operand_element(const application *a, int operand, int64_t position);
cell operand_at(const application *a, int operand, const int64_t *index);

// views.c
shape_rule shape_index, shape_reshape, shape_transpose, shape_squeeze, shape_broadcast,
    shape_windows;
element_rule index_element, reshape_element, transpose_element, broadcast_element, windows_element;

// joins.c
shape_rule shape_concatenate, shape_stack, shape_roll, shape_diff, shape_pad;
element_rule concatenate_element, stack_element, roll_element, diff_element, pad_element;

// gathers.c
verdict type_gather(term *added, const term *const *operands);
shape_rule shape_gather, shape_take, shape_take_along;
element_rule gather_element, take_element, take_along_element;

// positions.c
shape_rule shape_arange, shape_extent, shape_size;
element_rule arange_element, extent_element, size_element;

// sweeps.c
shape_rule shape_scan, shape_groups, shape_compress;
elements_rule scan_elements, groups_elements, compress_elements;

#endif
