#include <zipmap/copy.h>

#include <inttypes.h>
#include <string.h>
#include <zipmap/plan.h>
#include <zipmap/view.h>

#include "core/dtype.h"
#include "core/error.h"
#include "ops/produce.h"
#include "ops/small.h"
#include "plan/overlap.h"
#include "tensor/check.h"
#include "tensor/layout.h"

static bool is_absent(const zm_tensor *target) {
    return target->dtype == ZM_DTYPE_INVALID && !target->data && !target->storage;
}

static zm_status check_pair(const zm_tensor *target, const zm_tensor *source) {
    ZM_REQUIRE(target);
    ZM_TRY(zm_blame("source", zm_check_tensor(source)));
    return is_absent(target) ? ZM_OK : zm_blame("target", zm_check_writable(target));
}

/// The kernel that copies between two tensors. Where they have one real dtype it relabels both as
/// unsigned, so that every bit arrives, a NaN's too.
static zm_status compile_copy(zm_kernel **out, zm_tensor *target, zm_tensor *source,
                              const zm_options *options) {
    if (target->dtype == source->dtype && !zm_is_complex(source->dtype))
        target->dtype = source->dtype = zm_integer_dtype(zm_dtype_size(source->dtype), false);
    zm_graph *graph = NULL;
    ZM_TRY(zm_graph_create(&graph));
    const zm_value value = zm_cast(graph, zm_input(graph, "source", source->dtype), target->dtype);
    const zm_options exact = zm_exact_options(options);
    const zm_status status = zm_compile(out, graph, &value, 1, &exact);
    zm_graph_free(graph);
    return status;
}

static zm_status copy_by_kernel(zm_tensor target, zm_tensor source, const zm_options *options) {
    zm_kernel *kernel = NULL;
    ZM_TRY(compile_copy(&kernel, &target, &source, options));
    const zm_status status = zm_run(kernel, &source, 1, &target, 1);
    zm_kernel_free(kernel);
    return status;
}

static bool have_one_shape(const zm_tensor *a, const zm_tensor *b) {
    return a->rank == b->rank && memcmp(a->shape, b->shape, (size_t)a->rank * sizeof(int64_t)) == 0;
}

/// A complex tensor with an axis to spare, as a real one whose last axis holds the two parts.
static zm_tensor with_axis_of_parts(const zm_tensor *tensor) {
    zm_tensor parts = zm_part_of(tensor, ZM_REAL_PART);
    parts.shape[parts.rank] = 2;
    parts.strides[parts.rank++] = 1;
    return parts;
}

/// Copies between checked tensors.
static zm_status copy(const zm_tensor *target, const zm_tensor *source, const zm_options *options) {
    zm_tensor broadcast;
    if (!have_one_shape(target, source)) {
        broadcast = *source;
        ZM_TRY(zm_tensor_broadcast(&broadcast, &broadcast, target->rank, target->shape));
        source = &broadcast;
    }
    zm_tensor parts[2];
    if (target->dtype == source->dtype && zm_is_complex(target->dtype) &&
        target->rank < ZM_MAX_RANK && zm_tensor_is_contiguous(target) &&
        zm_tensor_is_contiguous(source)) {
        parts[0] = with_axis_of_parts(target);
        parts[1] = with_axis_of_parts(source);
        target = &parts[0];
        source = &parts[1];
    }
    return zm_copy_if_small(target, source, options) ? ZM_OK
                                                     : copy_by_kernel(*target, *source, options);
}

zm_status zm_tensor_convert(zm_tensor *out, const zm_tensor *source, zm_dtype dtype,
                            const zm_options *options) {
    ZM_REQUIRE(out);
    ZM_TRY(zm_check_tensor(source));
    zm_storage *replaced = out == source ? source->storage : NULL;
    zm_tensor fresh;
    ZM_TRY(zm_tensor_create(&fresh, dtype, source->rank, source->shape));
    ZM_TRY(zm_deliver(out, &fresh, copy(&fresh, source, options)));
    zm_storage_release(replaced);
    return ZM_OK;
}

zm_status zm_tensor_clone(zm_tensor *out, const zm_tensor *source, const zm_options *options) {
    ZM_REQUIRE(source);
    return zm_tensor_convert(out, source, source->dtype, options);
}

zm_status zm_tensor_copy(zm_tensor *target, const zm_tensor *source, const zm_options *options) {
    ZM_TRY(check_pair(target, source));
    return is_absent(target) ? zm_tensor_clone(target, source, options)
                             : copy(target, source, options);
}

static zm_status truncate_to(zm_tensor *tensor, const int64_t *lengths) {
    for (int axis = 0; axis < tensor->rank; axis++)
        if (lengths[axis] < 0 || lengths[axis] > tensor->shape[axis])
            return zm_fail(ZM_ERROR_SHAPE, "cannot truncate %s to %s",
                           zm_format_shape(tensor->rank, tensor->shape).text,
                           zm_format_shape(tensor->rank, lengths).text);
    memcpy(tensor->shape, lengths, (size_t)tensor->rank * sizeof *lengths);
    return ZM_OK;
}

zm_status zm_tensor_copy_truncated(zm_tensor *target, const zm_tensor *source,
                                   const int64_t *lengths, const zm_options *options) {
    ZM_TRY(check_pair(target, source));
    zm_tensor to = is_absent(target) ? *source : *target;
    zm_tensor from = *source;
    if (to.rank != from.rank)
        return zm_fail(ZM_ERROR_SHAPE, "the target %s and the source %s differ in rank",
                       zm_format_shape(to.rank, to.shape).text,
                       zm_format_shape(from.rank, from.shape).text);
    int64_t common[ZM_MAX_RANK] = {0};
    for (int axis = 0; axis < from.rank; axis++)
        common[axis] = to.shape[axis] < from.shape[axis] ? to.shape[axis] : from.shape[axis];
    ZM_TRY(zm_blame("source", truncate_to(&from, lengths ? lengths : common)));
    ZM_TRY(zm_blame("target", truncate_to(&to, from.shape)));
    return zm_tensor_copy(is_absent(target) ? target : &to, &from, options);
}

/// The largest box of `tensor` that is a flat range from `first`, of `count` elements or fewer.
static zm_tensor next_box(const zm_tensor *tensor, int64_t first, int64_t count) {
    int64_t index[ZM_MAX_RANK] = {0};
    zm_unflatten(index, tensor->rank, tensor->shape, first);
    zm_tensor box = *tensor;
    int64_t offset = 0;
    for (int axis = tensor->rank - 1; axis >= 0; axis--) {
        const int64_t room = tensor->shape[axis] - index[axis];
        box.shape[axis] = count < room ? count : room;
        // An axis that the box covers only in part is the outermost along which it extends.
        count = box.shape[axis] == tensor->shape[axis] ? count / box.shape[axis] : 1;
        offset += index[axis] * tensor->strides[axis];
    }
    box.data = zm_element_at(tensor, offset);
    return box;
}

/// A flat range climbs to the outermost axis and comes back down, with a box on each axis each way.
enum { MAX_BOXES = 2 * ZM_MAX_RANK };

typedef struct box_copy {
    zm_plan *plan;
    const void *from;
    void *to;
} box_copy;

static zm_status plan_boxes(box_copy *boxes, const zm_kernel *kernel, const zm_tensor *tensor,
                            int64_t first, const zm_tensor *line, bool to_line) {
    for (int64_t done = 0; done < line->shape[0]; boxes++) {
        const zm_tensor box = next_box(tensor, first + done, line->shape[0] - done);
        zm_tensor piece = next_box(line, done, zm_count_of(&box));
        ZM_TRY(zm_tensor_reshape(&piece, &piece, box.rank, box.shape));
        const zm_tensor *from = to_line ? &box : &piece;
        const zm_tensor *to = to_line ? &piece : &box;
        *boxes = (box_copy){.from = from->data, .to = to->data};
        ZM_TRY(zm_plan_create(&boxes->plan, kernel, from, 1, to, 1, 0));
        done += zm_count_of(&box);
    }
    return ZM_OK;
}

/// Copies between a flat range of `tensor` and a separate `line` of rank 1. Every box is planned
/// before any runs, so that a failure changes nothing.
static zm_status copy_boxes(zm_tensor tensor, int64_t first, zm_tensor line, bool to_line,
                            const zm_options *options) {
    zm_kernel *kernel = NULL;
    ZM_TRY(compile_copy(&kernel, to_line ? &line : &tensor, to_line ? &tensor : &line, options));
    box_copy boxes[MAX_BOXES] = {{0}};
    zm_status status = plan_boxes(boxes, kernel, &tensor, first, &line, to_line);
    for (int i = 0; i < MAX_BOXES && boxes[i].plan; i++) {
        if (status == ZM_OK)
            status = zm_plan_run(boxes[i].plan, &boxes[i].from, &boxes[i].to);
        zm_plan_free(boxes[i].plan);
    }
    zm_kernel_free(kernel);
    return status;
}

static zm_status copy_range(const zm_tensor *target, int64_t target_first, const zm_tensor *source,
                            int64_t source_first, int64_t count, const zm_options *options) {
    if (count == 0)
        return ZM_OK;
    if (zm_may_overlap_itself(target)) // the engine sees one box at a time
        return zm_fail(ZM_ERROR_OVERLAP, "the target overlaps itself: shape %s, strides %s",
                       zm_format_shape(target->rank, target->shape).text,
                       zm_format_shape(target->rank, target->strides).text);
    const zm_tensor to = zm_flattened(target), from = zm_flattened(source);
    if (to.rank == 1 && from.rank == 1) {
        const zm_tensor to_box = next_box(&to, target_first, count);
        const zm_tensor from_box = next_box(&from, source_first, count);
        return copy(&to_box, &from_box, options);
    }
    if (to.rank == 1 && zm_are_apart(&to, &from))
        return copy_boxes(from, source_first, next_box(&to, target_first, count), true, options);
    if (from.rank == 1 && zm_are_apart(&to, &from))
        return copy_boxes(to, target_first, next_box(&from, source_first, count), false, options);
    zm_tensor line;
    ZM_TRY(zm_tensor_create(&line, to.dtype, 1, &count));
    zm_status status = copy_boxes(from, source_first, line, true, options);
    if (status == ZM_OK)
        status = copy_boxes(to, target_first, line, false, options);
    zm_tensor_release(&line);
    return status;
}

static zm_status check_range(int64_t first, int64_t count, int64_t available) {
    if (first < 0 || count < 0 || count > available - first)
        return zm_fail(ZM_ERROR_ARGUMENT,
                       "%" PRId64 " elements from flat index %" PRId64
                       " are out of range for a count of %" PRId64,
                       count, first, available);
    return ZM_OK;
}

zm_status zm_tensor_copy_range(zm_tensor *target, int64_t target_first, const zm_tensor *source,
                               int64_t source_first, int64_t count, const zm_options *options) {
    ZM_TRY(check_pair(target, source));
    ZM_TRY(zm_blame("source", check_range(source_first, count, zm_count_of(source))));
    const int64_t room = is_absent(target) ? count : zm_count_of(target);
    ZM_TRY(zm_blame("target", check_range(target_first, count, room)));
    if (!is_absent(target))
        return copy_range(target, target_first, source, source_first, count, options);
    zm_tensor fresh;
    ZM_TRY(zm_tensor_create(&fresh, source->dtype, 1, &count));
    return zm_deliver(target, &fresh, copy_range(&fresh, 0, source, source_first, count, options));
}
