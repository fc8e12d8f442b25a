// The buffers in which a pass leaves values for others. Each lives from the pass that fills it to
// the last that reads it, and then a later one takes its memory. So a long series of passes needs
// no more memory than a short one.
#include "core/error.h"
#include "plan/partition/partitioner.h"

enum { CACHE_LINE = 64 };

struct zm_lifetime {
    zm_lifetime *next;
    zm_operand buffer;
    zm_access access;
    size_t bytes;
    zm_outline *last;
};

static bool is_temporary(const zm_partitioner *p, int tensor) {
    return tensor >= p->regions->n_inputs + p->regions->n_outputs;
}

zm_operand zm_tensor_operand(const zm_partitioner *p, const zm_access *access, int32_t node) {
    const int tensor = access->tensor;
    zm_operand operand = {tensor < p->regions->n_inputs ? ZM_ROLE_INPUT : ZM_ROLE_OUTPUT, node,
                          p->regions->tensors[tensor].element, .access = access};
    if (is_temporary(p, tensor)) {
        operand.role = ZM_ROLE_SHARED;
        operand.address = p->temporaries[tensor].life->buffer.address;
    }
    return operand;
}

const zm_operand *zm_new_buffer(zm_partitioner *p, int32_t node) {
    const zm_value_info *info = &p->infos[node];
    const bool local = info->writer->zone == ZM_IN_SLABS && info->last->zone == ZM_IN_SLABS;
    zm_lifetime *life = ZM_NEW(p->arena, zm_lifetime, 1);
    if (!life)
        return NULL;
    life->buffer = (zm_operand){.role = local ? ZM_ROLE_LOCAL : ZM_ROLE_SHARED,
                                .node = node,
                                .size = (int64_t)zm_dtype_size(p->region->nodes[node].dtype),
                                .access = &life->access};
    life->access.tensor = ZM_NO_TENSOR;
    int64_t count = 1;
    for (int k = 0; k < zm_count_axes(p->region->axes); k++) {
        const int axis = p->order[k];
        const bool cut = local && zm_has(p->slabs->axes, axis);
        if (!zm_has(p->region->node_axes[node].varies, axis) || (cut && axis != p->slabs->axis))
            continue;
        life->access.strides[axis] = count;
        count *= cut ? p->slabs->rows : p->region->extents[axis];
    }
    life->last = info->last;
    life->next = info->writer->starting;
    info->writer->starting = life;
    return __builtin_mul_overflow(count, life->buffer.size, &life->bytes) ? NULL : &life->buffer;
}

static zm_lifetime *pop(zm_lifetime **list) {
    zm_lifetime *life = *list;
    *list = life->next;
    return life;
}

static void push(zm_lifetime **list, zm_lifetime *life) {
    life->next = *list;
    *list = life;
}

static zm_pool *pool_for(zm_partitioner *p, const zm_lifetime *life) {
    return life->buffer.role == ZM_ROLE_LOCAL ? &p->local : p->shared;
}

static zm_lifetime **vacancies_for(zm_pool *pool, const zm_lifetime *life) {
    return &pool->vacant[__builtin_clzll(life->bytes | 1)];
}

static zm_status start_life(zm_pool *pool, zm_lifetime *life) {
    zm_lifetime **vacant = vacancies_for(pool, life);
    if (*vacant && (*vacant)->bytes >= life->bytes) {
        const zm_lifetime *ended = pop(vacant);
        life->bytes = ended->bytes;
        life->buffer.address = ended->buffer.address;
        return ZM_OK;
    }
    if (life->bytes > PTRDIFF_MAX / 2 || pool->bytes > PTRDIFF_MAX / 2)
        return zm_out_of_memory();
    life->buffer.address = pool->bytes;
    pool->bytes += (life->bytes + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    return ZM_OK;
}

zm_status zm_place_buffers(zm_partitioner *p, zm_outline *outlines) {
    for (zm_outline *outline = outlines; outline; outline = outline->next) {
        while (outline->starting) {
            zm_lifetime *life = pop(&outline->starting);
            ZM_TRY(start_life(pool_for(p, life), life));
            // What all slabs share is read again by the next slab, after the passes that follow.
            if (life->buffer.role == ZM_ROLE_LOCAL || life->last->zone != ZM_IN_SLABS)
                push(&life->last->ending, life);
        }
        while (outline->ending) {
            zm_lifetime *life = pop(&outline->ending);
            push(vacancies_for(pool_for(p, life), life), life);
        }
    }
    return ZM_OK;
}

static zm_status start_temporary(zm_partitioner *p, int tensor) {
    if (!is_temporary(p, tensor) || p->temporaries[tensor].life)
        return ZM_OK;
    const zm_tensor_size *size = &p->regions->tensors[tensor];
    zm_lifetime *life = ZM_NEW(p->arena, zm_lifetime, 1);
    if (!life || __builtin_mul_overflow(size->count, size->element, &life->bytes))
        return zm_out_of_memory();
    p->temporaries[tensor].life = life;
    return start_life(p->shared, life);
}

zm_status zm_start_temporaries(zm_partitioner *p) {
    for (int k = 0; k < p->region->n_stores; k++)
        ZM_TRY(start_temporary(p, p->region->stores[k].access.tensor));
    return p->region->sweep.node ? start_temporary(p, p->region->sweep.result.tensor) : ZM_OK;
}

void zm_end_temporaries(zm_partitioner *p) {
    for (int k = 0; k < p->region->n_accesses; k++) {
        const int tensor = p->region->accesses[k].tensor;
        if (is_temporary(p, tensor) && p->temporaries[tensor].last == p->region) {
            zm_lifetime *life = p->temporaries[tensor].life;
            p->temporaries[tensor].last = NULL;
            push(vacancies_for(p->shared, life), life);
        }
    }
}
