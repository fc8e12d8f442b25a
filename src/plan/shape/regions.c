// Takes a kernel through the steps that turn it into regions.
#include "core/error.h"
#include "plan/shape/expansion.h"
#include "tensor/layout.h"

static zm_tensor_size size_of(const zm_tensor *tensor) {
    zm_tensor_size size = {(int64_t)zm_dtype_size(zm_part_dtype(tensor->dtype)),
                           zm_is_complex(tensor->dtype) ? 2 : 1, zm_has_gaps(tensor)};
    for (int axis = 0; axis < tensor->rank; axis++)
        if (tensor->strides[axis])
            size.count *= tensor->shape[axis];
    return size;
}

static zm_status finish(zm_regions *out, const zm_expansion *e) {
    const zm_kernel *kernel = e->kernel;
    zm_region *regions = ZM_NEW(e->arena, zm_region, e->n_regions);
    zm_tensor_size *sizes = ZM_NEW(e->arena, zm_tensor_size, e->n_tensors);
    if (!regions || !sizes)
        return zm_out_of_memory();
    *out = (zm_regions){e->n_regions,      regions,      kernel->n_inputs,
                        kernel->n_outputs, e->n_tensors, sizes};
    for (const zm_region_draft *draft = e->regions; draft; draft = draft->next)
        *regions++ = zm_finish_region(draft);
    for (int k = 0; k < kernel->n_inputs + kernel->n_outputs; k++)
        sizes[k] = size_of(&e->tensors[k]);
    for (int32_t n = 0; n < kernel->n_nodes; n++)
        if (e->nodes[n].roots)
            sizes[e->nodes[n].tensor] =
                (zm_tensor_size){(int64_t)zm_dtype_size(kernel->nodes[n].dtype),
                                 zm_count_all(zm_extents_of(e, n)), false};
    return ZM_OK;
}

zm_status zm_make_regions(zm_regions *out, const zm_kernel *kernel, const zm_shapes *shapes,
                          const zm_tensor *tensors, zm_arena *arena) {
    zm_expansion e = {.kernel = kernel,
                      .shapes = shapes,
                      .tensors = tensors,
                      .arena = arena,
                      .nodes = ZM_NEW(arena, zm_expanded_node, kernel->n_nodes),
                      .n_tensors = kernel->n_inputs + kernel->n_outputs};
    if (!e.nodes)
        return zm_out_of_memory();
    ZM_TRY(zm_survey(&e));
    ZM_TRY(zm_descend(&e));
    ZM_TRY(zm_populate(&e));
    return finish(out, &e);
}
