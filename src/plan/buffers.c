// The buffers in which a pass leaves values for others. Each has its memory on lease, from the pass
// that fills it to the last that reads it, so a long series of passes needs no more than a short
// one.
#include "core/error.h"
#include "plan/planner.h"

struct zm_lease {
    zm_lease *next;
    zm_buffer *buffer;
    size_t bytes;
    zm_draft *last;
};

zm_buffer *zm_new_buffer(zm_arena *arena, zm_role role, int number, zm_dtype dtype) {
    zm_buffer *buffer = ZM_NEW(arena, zm_buffer, 1);
    if (buffer) {
        buffer->role = role;
        buffer->number = number;
        buffer->dtype = dtype;
        buffer->size = (int64_t)zm_dtype_size(dtype);
    }
    return buffer;
}

zm_buffer *zm_new_value_buffer(zm_planner *planner, int32_t node) {
    const zm_place *place = &planner->places[node];
    const zm_slabs *slabs = &planner->schedule->slabs;
    const bool local = place->writer->zone == ZM_IN_SLABS && place->last->zone == ZM_IN_SLABS;
    zm_buffer *buffer = zm_new_buffer(planner->arena, local ? ZM_ROLE_LOCAL : ZM_ROLE_SHARED, node,
                                      planner->kernel->nodes[node].dtype);
    zm_lease *lease = ZM_NEW(planner->arena, zm_lease, 1);
    if (!buffer || !lease)
        return NULL;
    int64_t count = 1;
    for (int k = 0; k < __builtin_popcount(planner->space->axes); k++) {
        const int axis = planner->order[k];
        const bool cut = local && zm_has(slabs->axes, axis);
        if (!zm_has(planner->space->shapes[node].varies, axis) || (cut && axis != slabs->axis))
            continue;
        buffer->strides[axis] = count;
        count *= cut ? slabs->rows : planner->space->extents[axis];
    }
    *lease = (zm_lease){.next = place->writer->starting, .buffer = buffer, .last = place->last};
    place->writer->starting = lease;
    return __builtin_mul_overflow(count, buffer->size, &lease->bytes) ? NULL : buffer;
}

/// Leases that have ended, by whether they are LOCAL and by the power of two of their size.
typedef struct vacancies {
    zm_lease *lists[2][64];
} vacancies;

static zm_lease **list_for(vacancies *vacant, const zm_lease *lease) {
    return &vacant->lists[lease->buffer->role == ZM_ROLE_LOCAL][__builtin_clzll(lease->bytes | 1)];
}

static zm_lease *pop(zm_lease **list) {
    zm_lease *lease = *list;
    *list = lease->next;
    return lease;
}

static void push(zm_lease **list, zm_lease *lease) {
    lease->next = *list;
    *list = lease;
}

static void start_lease(zm_lease *lease, zm_planner *planner, vacancies *vacant) {
    zm_buffer *buffer = lease->buffer;
    zm_lease **list = list_for(vacant, lease);
    if (*list && (*list)->bytes >= lease->bytes) {
        const zm_lease *ended = pop(list);
        lease->bytes = ended->bytes;
        buffer->scratch = ended->buffer->scratch;
        buffer->data = ended->buffer->data;
    } else if (buffer->role == ZM_ROLE_LOCAL) {
        buffer->scratch = zm_take_scratch(planner, lease->bytes);
    } else {
        buffer->data = zm_arena_reserve(planner->arena, lease->bytes, 1);
    }
    // What all slabs share is read again by the next slab, after the passes that follow.
    if (buffer->role == ZM_ROLE_LOCAL || lease->last->zone != ZM_IN_SLABS)
        push(&lease->last->ending, lease);
}

zm_status zm_lease_memory(zm_planner *planner, zm_draft *drafts) {
    vacancies vacant = {0};
    for (zm_draft *draft = drafts; draft; draft = draft->next) {
        while (draft->starting)
            start_lease(pop(&draft->starting), planner, &vacant);
        while (draft->ending) {
            zm_lease *lease = pop(&draft->ending);
            push(list_for(&vacant, lease), lease);
        }
    }
    return planner->arena->failed ? zm_out_of_memory() : ZM_OK;
}
