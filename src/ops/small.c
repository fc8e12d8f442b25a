#include "ops/small.h"

#include <string.h>

#include "compile/kernel.h"
#include "core/element.h"
#include "plan/overlap.h"
#include "plan/tuning.h"
#include "run/pack.h"
#include "tensor/layout.h"

/// A copy is small if it has this many times fewer elements than zm_grain. A plan would give it no
/// second thread, and it fits a cache in any order.
enum { SMALL_RATIO = 16 };

/// The back end for a small copy to `target`, or NULL if it is none.
static const zm_backend *backend_for(const zm_tensor *target, const zm_options *options) {
    const int64_t count = zm_count_of(target);
    zm_options resolved;
    if (count == 0 || zm_is_complex(target->dtype) || count > zm_grain / SMALL_RATIO ||
        zm_resolve_options(&resolved, options) != ZM_OK)
        return NULL;
    return zm_backend_of(resolved.isa);
}

static bool is_row_major(const zm_tensor *tensor) {
    int64_t count = 1;
    for (int axis = tensor->rank - 1; axis >= 0; count *= tensor->shape[axis--])
        if (tensor->shape[axis] > 1 && tensor->strides[axis] != count)
            return false;
    return true;
}

/// Nothing may overlap.
static void move(const zm_backend *backend, const zm_tensor *target, const char *from,
                 const int64_t *strides) {
    int64_t extents[ZM_MAX_RANK], to_strides[ZM_MAX_RANK], from_strides[ZM_MAX_RANK];
    for (int d = 0, axis = target->rank - 1; axis >= 0; d++, axis--) {
        extents[d] = target->shape[axis];
        to_strides[d] = target->strides[axis];
        from_strides[d] = strides[axis];
    }
    zm_copy_tile(backend,
                 &(zm_tile_copy){(int64_t)zm_dtype_size(target->dtype), target->rank, extents,
                                 target->data, to_strides, from, from_strides, .outwards = true});
}

bool zm_copy_if_small(const zm_tensor *target, const zm_tensor *source, const zm_options *options) {
    const zm_backend *backend = backend_for(target, options);
    if (!backend || target->dtype != source->dtype)
        return false;
    if (is_row_major(target) && is_row_major(source))
        memmove(target->data, source->data,
                (size_t)zm_count_of(target) * zm_dtype_size(target->dtype));
    else if (zm_are_apart(target, source) && !zm_may_overlap_itself(target))
        move(backend, target, source->data, source->strides);
    else
        return false;
    return true;
}

bool zm_fill_if_small(const zm_tensor *target, zm_scalar value, const zm_options *options) {
    static const int64_t no_strides[ZM_MAX_RANK];
    const zm_backend *backend = backend_for(target, options);
    if (!backend || (!is_row_major(target) && zm_may_overlap_itself(target)))
        return false;
    uint64_t element = 0;
    zm_element_store(&element, target->dtype, value);
    move(backend, target, (const char *)&element, no_strides);
    return true;
}
