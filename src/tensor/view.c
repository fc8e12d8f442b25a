// Each view is built in a local and written out last, so `out` may be the source, and the
// arguments may point into either.
#include <zipmap/view.h>

#include <inttypes.h>
#include <zipmap/complex_numbers.h>

#include "core/error.h"
#include "tensor/check.h"
#include "tensor/layout.h"

/// Gives out the source's memory, from `offset` elements on, with the dtype, shape and strides of
/// `layout` and the flags of both.
static zm_status publish(zm_tensor *out, const zm_tensor *source, zm_tensor layout,
                         int64_t offset) {
    ZM_REQUIRE(out);
    layout.data = zm_count_of(&layout) > 0 ? zm_element_at(source, offset) : source->data;
    layout.flags |= source->flags;
    layout.storage = out == source ? source->storage : zm_storage_retain(source->storage);
    *out = layout;
    return ZM_OK;
}

static zm_status resolve_axis(int *axis, int rank) {
    if (*axis < -rank || *axis >= rank)
        return zm_fail(ZM_ERROR_SHAPE, "axis %d is out of range for rank %d", *axis, rank);
    *axis += *axis < 0 ? rank : 0;
    return ZM_OK;
}

/// Resolves an axis and marks it, unless it has been named before.
static zm_status choose_axis(bool *chosen, int *axis, int rank) {
    ZM_TRY(resolve_axis(axis, rank));
    if (chosen[*axis])
        return zm_fail(ZM_ERROR_SHAPE, "axis %d is named twice", *axis);
    chosen[*axis] = true;
    return ZM_OK;
}

static zm_status choose_axes(bool *chosen, zm_axes axes, int rank) {
    if (axes.count < 0 || axes.count > ZM_MAX_RANK)
        return zm_fail(ZM_ERROR_ARGUMENT, "%d is not a count of axes", axes.count);
    for (int axis = 0; axis < rank; axis++)
        chosen[axis] = axes.count == 0;
    for (int i = 0; i < axes.count; i++)
        ZM_TRY(choose_axis(chosen, &axes.axis[i], rank));
    return ZM_OK;
}

zm_status zm_tensor_view(zm_tensor *out, const zm_tensor *source) {
    ZM_TRY(zm_check_layout(source));
    return publish(out, source, *source, 0);
}

/// A row-major layout of `shape`, with any -1 worked out, that has the source's count.
static zm_status describe_reshaped(zm_tensor *layout, const zm_tensor *source, int rank,
                                   const int64_t *shape) {
    ZM_TRY(zm_check_rank(rank, shape));
    int64_t lengths[ZM_MAX_RANK] = {0};
    int open = -1;
    for (int axis = 0; axis < rank; axis++) {
        if (shape[axis] < -1 || (shape[axis] == -1 && open >= 0))
            return zm_fail(ZM_ERROR_SHAPE, "shape %s may have one -1 and no other negative length",
                           zm_format_shape(rank, shape).text);
        open = shape[axis] == -1 ? axis : open;
        lengths[axis] = shape[axis] == -1 ? 1 : shape[axis];
    }
    ZM_TRY(zm_tensor_describe(layout, source->dtype, rank, lengths, NULL));
    const int64_t count = zm_count_of(source);
    const int64_t given = zm_count_of(layout);
    if (open < 0 ? given != count : given == 0 || count % given != 0)
        return zm_fail(ZM_ERROR_SHAPE, "cannot reshape %s, of %" PRId64 " elements, to %s",
                       zm_format_shape(source->rank, source->shape).text, count,
                       zm_format_shape(rank, shape).text);
    if (open >= 0)
        lengths[open] = count / given;
    return zm_tensor_describe(layout, source->dtype, rank, lengths, NULL);
}

zm_status zm_tensor_reshape(zm_tensor *out, const zm_tensor *source, int rank,
                            const int64_t *shape) {
    ZM_TRY(zm_check_layout(source));
    zm_tensor layout;
    ZM_TRY(describe_reshaped(&layout, source, rank, shape));
    if (!zm_tensor_is_contiguous(source) && !zm_restride(&layout, source))
        return zm_fail(ZM_ERROR_SHAPE,
                       "reshaping %s with strides %s to %s needs a copy: clone it first",
                       zm_format_shape(source->rank, source->shape).text,
                       zm_format_shape(source->rank, source->strides).text,
                       zm_format_shape(rank, layout.shape).text);
    return publish(out, source, layout, 0);
}

zm_status zm_tensor_squeeze(zm_tensor *out, const zm_tensor *source, zm_axes axes) {
    ZM_TRY(zm_check_layout(source));
    bool chosen[ZM_MAX_RANK] = {false};
    ZM_TRY(choose_axes(chosen, axes, source->rank));
    int64_t shape[ZM_MAX_RANK] = {0};
    int rank = 0;
    for (int axis = 0; axis < source->rank; axis++) {
        if (chosen[axis] && axes.count > 0 && source->shape[axis] != 1)
            return zm_fail(ZM_ERROR_SHAPE, "cannot squeeze axis %d of %s: its length is not 1",
                           axis, zm_format_shape(source->rank, source->shape).text);
        if (!chosen[axis] || source->shape[axis] != 1)
            shape[rank++] = source->shape[axis];
    }
    return zm_tensor_reshape(out, source, rank, shape);
}

zm_status zm_tensor_unsqueeze(zm_tensor *out, const zm_tensor *source, int axis) {
    ZM_TRY(zm_check_layout(source));
    ZM_TRY(resolve_axis(&axis, source->rank + 1));
    int64_t shape[ZM_MAX_RANK + 1] = {0};
    shape[axis] = 1;
    for (int from = 0; from < source->rank; from++)
        shape[from + (from >= axis)] = source->shape[from];
    return zm_tensor_reshape(out, source, source->rank + 1, shape);
}

zm_status zm_tensor_permute(zm_tensor *out, const zm_tensor *source, const int *order) {
    ZM_TRY(zm_check_layout(source));
    zm_tensor layout = *source;
    bool chosen[ZM_MAX_RANK] = {false};
    for (int axis = 0; axis < source->rank; axis++) {
        int from = order ? order[axis] : source->rank - 1 - axis;
        ZM_TRY(choose_axis(chosen, &from, source->rank));
        layout.shape[axis] = source->shape[from];
        layout.strides[axis] = source->strides[from];
    }
    return publish(out, source, layout, 0);
}

/// A bound as an index, where going backwards the place before the first element is -1.
static int64_t clamp_bound(int64_t bound, int64_t length, bool backwards) {
    const int64_t index = bound < 0 ? bound + length : bound;
    if (index < 0)
        return backwards ? -1 : 0;
    return index >= length ? length - backwards : index;
}

zm_status zm_tensor_slice(zm_tensor *out, const zm_tensor *source, int axis, int64_t start,
                          int64_t stop, int64_t step) {
    ZM_TRY(zm_check_layout(source));
    ZM_TRY(resolve_axis(&axis, source->rank));
    if (step == 0)
        return zm_fail(ZM_ERROR_ARGUMENT, "a slice's step cannot be 0");
    const int64_t first = clamp_bound(start, source->shape[axis], step < 0);
    const int64_t distance = clamp_bound(stop, source->shape[axis], step < 0) - first;
    const int64_t direction = step < 0 ? -1 : 1;
    const int64_t length = distance * direction > 0 ? (distance - direction) / step + 1 : 0;
    zm_tensor layout = *source;
    layout.shape[axis] = length;
    if (length > 1) // otherwise the step may be large enough to overflow
        layout.strides[axis] *= step;
    return publish(out, source, layout, length > 0 ? first * source->strides[axis] : 0);
}

zm_status zm_tensor_flip(zm_tensor *out, const zm_tensor *source, zm_axes axes) {
    ZM_TRY(zm_check_layout(source));
    bool chosen[ZM_MAX_RANK] = {false};
    ZM_TRY(choose_axes(chosen, axes, source->rank));
    zm_tensor layout = *source;
    int64_t offset = 0;
    for (int axis = 0; axis < source->rank; axis++) {
        if (chosen[axis] && source->shape[axis] > 1) {
            offset += (source->shape[axis] - 1) * source->strides[axis];
            layout.strides[axis] = -source->strides[axis];
        }
    }
    return publish(out, source, layout, offset);
}

zm_status zm_tensor_broadcast(zm_tensor *out, const zm_tensor *source, int rank,
                              const int64_t *shape) {
    ZM_TRY(zm_check_layout(source));
    zm_tensor layout;
    ZM_TRY(zm_tensor_describe(&layout, source->dtype, rank, shape, (int64_t[ZM_MAX_RANK]){0}));
    for (int from = 0; from < source->rank; from++) {
        const int axis = from + rank - source->rank;
        if (axis < 0 || (source->shape[from] != 1 && source->shape[from] != shape[axis]))
            return zm_fail(ZM_ERROR_SHAPE, "cannot broadcast %s to %s",
                           zm_format_shape(source->rank, source->shape).text,
                           zm_format_shape(rank, shape).text);
        if (source->shape[from] == shape[axis])
            layout.strides[axis] = source->strides[from];
    }
    if (zm_count_of(&layout) > zm_count_of(source))
        layout.flags = ZM_TENSOR_READ_ONLY;
    return publish(out, source, layout, 0);
}

/// Counts the last axis and the other strides in elements of `dtype`; NULL, or why it cannot.
static const char *rescale(zm_tensor *layout, zm_dtype dtype) {
    const int64_t old_size = (int64_t)zm_dtype_size(layout->dtype);
    const int64_t new_size = (int64_t)zm_dtype_size(dtype);
    const int last = layout->rank - 1;
    layout->dtype = dtype;
    if (old_size == new_size)
        return NULL;
    if (last < 0)
        return "there is no axis to rescale";
    if (layout->shape[last] > 1 && layout->strides[last] != 1)
        return "the last axis is not contiguous";
    if (layout->shape[last] * old_size % new_size != 0)
        return "the last axis is not a whole number of the new elements";
    layout->shape[last] = layout->shape[last] * old_size / new_size;
    layout->strides[last] = 1;
    for (int axis = 0; axis < last; axis++) {
        const int64_t bytes = layout->strides[axis] * old_size;
        if (layout->shape[axis] > 1 && bytes % new_size != 0)
            return "a stride is not a whole number of the new elements";
        layout->strides[axis] = bytes / new_size;
    }
    return NULL;
}

zm_status zm_tensor_reinterpret(zm_tensor *out, const zm_tensor *source, zm_dtype dtype) {
    ZM_TRY(zm_check_layout(source));
    ZM_TRY(zm_check_dtype(dtype));
    zm_tensor layout = *source;
    const char *obstacle = rescale(&layout, dtype);
    if (obstacle)
        return zm_fail(
            ZM_ERROR_SHAPE, "cannot reinterpret %s %s with strides %s as %s: %s",
            zm_dtype_name(source->dtype), zm_format_shape(source->rank, source->shape).text,
            zm_format_shape(source->rank, source->strides).text, zm_dtype_name(dtype), obstacle);
    ZM_TRY(layout.data ? zm_check_tensor(&layout) : zm_check_layout(&layout));
    return publish(out, source, layout, 0);
}

static zm_status view_part(zm_tensor *out, const zm_tensor *source, zm_complex_part part) {
    ZM_TRY(zm_check_layout(source));
    ZM_TRY(zm_check_complex(source->dtype));
    const zm_tensor layout = zm_part_of(source, part);
    ZM_TRY(publish(out, source, layout, 0));
    out->data = layout.data;
    return ZM_OK;
}

zm_status zm_tensor_real(zm_tensor *out, const zm_tensor *source) {
    return view_part(out, source, ZM_REAL_PART);
}

zm_status zm_tensor_imag(zm_tensor *out, const zm_tensor *source) {
    return view_part(out, source, ZM_IMAGINARY_PART);
}
