// The forms that read no element.
#include "form_rules.h"

cell arange_element(const application *a, const int64_t *index) {
    const wide value = a->arguments[0] + (wide)index[0] * a->arguments[2];
    return cast_cell(integer_cell(value), ZM_I64, a->term->dtype);
}

bool shape_arange(extents *out, const application *a) {
    const int64_t start = a->arguments[0], step = a->arguments[2];
    if (step == 0)
        return false;
    *out = (extents){.rank = 1, .at = {(int64_t)range_length(start, a->arguments[1], step)}};
    const zm_dtype dtype = a->term->dtype;
    return out->at[0] == 0 || is_real(dtype) ||
           (integer_fits(start, dtype) && integer_fits(start + (out->at[0] - 1) * step, dtype));
}

bool shape_extent(extents *out, const application *a) {
    out->rank = 0;
    return resolve_axis(a->term->axes.axis[0], a->shapes[0]->rank) >= 0;
}

cell extent_element(const application *a, const int64_t *index) {
    (void)index;
    return integer_cell(a->shapes[0]->at[resolve_axis(a->term->axes.axis[0], a->shapes[0]->rank)]);
}

bool shape_size(extents *out, const application *a) {
    (void)a;
    out->rank = 0;
    return true;
}

cell size_element(const application *a, const int64_t *index) {
    (void)index;
    return integer_cell(count_of(a->shapes[0]));
}
