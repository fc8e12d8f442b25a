#include "plan/shape/view_draft.h"

void zm_open_axis(zm_view_draft *draft, int source) {
    if (draft->status == ZM_OK && draft->extents.rank == ZM_MAX_RANK)
        draft->status =
            zm_fail(ZM_ERROR_LIMIT, "the result has more axes than the limit of %d", ZM_MAX_RANK);
    if (draft->status != ZM_OK)
        return;
    draft->mapping.axes[draft->extents.rank++].source = source;
    draft->segments = NULL;
}

/// Adds `next` to `last` if one step leads through both.
static bool merge(zm_segment *last, const zm_segment *next) {
    const int64_t gap = next->start - (last->start + (last->length - 1) * last->step);
    if (last->operand != next->operand || (last->length > 1 && last->step != gap) ||
        (next->length > 1 && next->step != gap))
        return false;
    last->length += next->length;
    last->step = gap;
    return true;
}

void zm_add_segment(zm_view_draft *draft, zm_segment segment) {
    if (draft->status != ZM_OK || segment.length == 0)
        return;
    zm_view_axis *axis = &draft->mapping.axes[draft->extents.rank - 1];
    int64_t *extent = &draft->extents.along[draft->extents.rank - 1];
    if (__builtin_add_overflow(*extent, segment.length, extent)) {
        draft->status = zm_fail(ZM_ERROR_LIMIT, "the length of an axis overflows 64 bits");
        return;
    }
    if (draft->segments && merge(&draft->segments[axis->n_segments - 1], &segment))
        return;
    draft->segments = zm_arena_extend(draft->in->arena, draft->segments, (size_t)axis->n_segments,
                                      sizeof segment);
    if (!draft->segments) {
        draft->status = zm_out_of_memory();
        return;
    }
    draft->segments[axis->n_segments++] = segment;
    axis->segments = draft->segments;
}

void zm_add_plain_axis(zm_view_draft *draft, int source, int64_t length) {
    zm_open_axis(draft, source);
    zm_add_segment(draft, (zm_segment){length, .step = source >= 0});
}

zm_status zm_finish_view(zm_shape *out, const zm_view_draft *draft) {
    ZM_TRY(draft->status);
    ZM_TRY(zm_set_extents(out, draft->in, &draft->extents));
    out->origin = ZM_ORIGIN_MAPPING;
    out->mapping = zm_arena_copy(draft->in->arena, &draft->mapping, 1, sizeof draft->mapping);
    return out->mapping ? ZM_OK : zm_out_of_memory();
}
