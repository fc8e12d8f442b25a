#include "plan/shape/access.h"

#include <stdlib.h>
#include <string.h>

int64_t zm_size_along(const int64_t *extents, zm_axis_set axes) {
    int64_t size = 1;
    for (; axes; axes &= axes - 1)
        if (__builtin_mul_overflow(size, extents[zm_first_axis(axes)], &size))
            size = INT64_MAX;
    return size;
}

zm_axis_set zm_axes_of_access(const zm_access *access) {
    zm_axis_set axes = 0;
    for (int axis = 0; axis < ZM_MAX_RANK; axis++)
        axes |= (zm_axis_set)(access->strides[axis] != 0) << axis;
    return axes;
}

bool zm_accesses_coincide(const zm_access *a, const zm_access *b) {
    return a->offset == b->offset && memcmp(a->strides, b->strides, sizeof a->strides) == 0;
}

/// Positive if axis `a` is inside `b` for most voters, 0 if none has both.
static int64_t vote(int a, int b, const zm_voter *voters, int n_voters) {
    int64_t votes = 0;
    for (int k = 0; k < n_voters; k++) {
        const zm_voter *voter = &voters[k];
        const int64_t along_a = llabs(voter->strides[a]), along_b = llabs(voter->strides[b]);
        if (along_a && along_b)
            votes += voter->weight * ((along_a < along_b) - (along_a > along_b));
    }
    return votes;
}

int zm_order_axes(int *order, zm_axis_set axes, const zm_voter *voters, int n_voters) {
    int count = 0;
    for (int axis = ZM_MAX_RANK - 1; axis >= 0; axis--) {
        if (!zm_has(axes, axis))
            continue;
        int position = count;
        for (int k = count - 1; k >= 0; k--) {
            const int64_t votes = vote(axis, order[k], voters, n_voters);
            if (votes < 0)
                break;
            if (votes > 0)
                position = k;
        }
        for (int k = count++; k > position; k--)
            order[k] = order[k - 1];
        order[position] = axis;
    }
    return count;
}
