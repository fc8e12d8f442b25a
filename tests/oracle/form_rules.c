#include "form_rules.h"

#include "typing.h"

// clang-format off
const form_rule form_rules[FORM_END] = {
    [FORM_INDEX]       = {"index",               type_view,   shape_index,       .element = index_element},
    [FORM_RESHAPE]     = {"reshape",             type_view,   shape_reshape,     .element = reshape_element},
    [FORM_TRANSPOSE]   = {"transpose",           type_view,   shape_transpose,   .element = transpose_element},
    [FORM_SQUEEZE]     = {"squeeze",             type_view,   shape_squeeze,     .element = reshape_element},
    [FORM_BROADCAST]   = {"broadcast_to",        type_view,   shape_broadcast,   .element = broadcast_element},
    [FORM_WINDOWS]     = {"sliding_window_view", type_view,   shape_windows,     .element = windows_element},
    [FORM_CONCATENATE] = {"concatenate",         type_join,   shape_concatenate, .element = concatenate_element},
    [FORM_STACK]       = {"stack",               type_join,   shape_stack,       .element = stack_element},
    [FORM_ROLL]        = {"roll",                type_view,   shape_roll,        .element = roll_element},
    [FORM_DIFF]        = {"diff",                type_diff,   shape_diff,        .element = diff_element},
    [FORM_PAD]         = {"pad",                 type_pad,    shape_pad,         .element = pad_element},
    [FORM_ARANGE]      = {"arange",              type_arange, shape_arange,      .element = arange_element},
    [FORM_EXTENT]      = {"shape",               type_length, shape_extent,      .element = extent_element},
    [FORM_SIZE]        = {"size",                type_length, shape_size,        .element = size_element},
    [FORM_GATHER]      = {"gather",              type_gather, shape_gather,      .element = gather_element},
    [FORM_TAKE]        = {"take",                type_gather, shape_take,        .element = take_element},
    [FORM_TAKE_ALONG]  = {"take_along_axis",     type_gather, shape_take_along,  .element = take_along_element},
    [FORM_SCAN]        = {"cum",                 type_scan,   shape_scan,        .elements = scan_elements},
    [FORM_GROUPS]      = {"segment_",            type_groups, shape_groups,      .elements = groups_elements},
    [FORM_COMPRESS]    = {"compress",            type_filter, shape_compress,    .elements = compress_elements},
};
// clang-format on

application apply_form(const formula_shapes *shapes, const formula *f, int index) {
    const term *t = &f->terms[index];
    application a = {.term = t, .result = &shapes->terms[index]};
    for (int i = 0; i < t->n_operands; i++) {
        a.shapes[i] = &shapes->terms[t->operands[i]];
        a.dtypes[i] = f->terms[t->operands[i]].dtype;
    }
    for (int i = 0; i < t->form.n_arguments; i++) {
        const form_argument given = t->form.arguments[i];
        a.arguments[i] =
            given.kind == ARGUMENT_TERM ? (int64_t)shapes->known[given.value].integer : given.value;
    }
    return a;
}

cell operand_element(const application *a, int operand, int64_t position) {
    const cell element = a->values[operand][position];
    const zm_dtype from = a->dtypes[operand], to = a->term->dtype;
    return from == to ? element : cast_cell(element, from, to);
}

cell operand_at(const application *a, int operand, const int64_t *index) {
    return operand_element(a, operand, position_in(a->shapes[operand], index));
}
