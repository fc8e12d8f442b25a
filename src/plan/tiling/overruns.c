// Short rows of a stencil's views nearly touch. A tile of them is laid out as they lie in memory,
// so that the program reads them in place, overrunning each row, and only the outputs are packed.
#include "plan/tiling/tiler.h"

// A port that need not be packed saves a load and a store for each element.
int64_t zm_widest_overrun(const zm_pass *pass, int64_t length) {
    const double saved = 2.0 * pass->n_ports * (double)length;
    const double worthwhile = saved * (double)zm_region_size(pass->region, pass->axes) / pass->work;
    const int64_t most = zm_min64(length / 3, ZM_WIDEST_OVERRUN);
    return worthwhile < (double)most ? (int64_t)worthwhile : most;
}

static bool has_dense_rows(const zm_tiling *tiling, int k) {
    const int64_t *strides = tiling->traversals[k].strides;
    return strides[0] == 1 && strides[1] == tiling->dims[0].extent;
}

/// How many dims a line can have if they lie as in operand `k`, with few positions wasted.
static int count_close_dims(const zm_tiling *tiling, const zm_pass *pass, int k) {
    const int64_t *strides = tiling->traversals[k].strides;
    int d = 1;
    for (; strides[0] == 1 && d < tiling->n_dims && strides[d] <= ZM_LEAF / 2; d++) {
        const int64_t inside = strides[d - 1] * tiling->dims[d - 1].extent;
        if (strides[d] < inside || strides[d] - inside > zm_widest_overrun(pass, inside))
            break;
    }
    return d;
}

/// The first read whose rows nearly touch, or ZM_NO_OPERAND.
static int find_model(const zm_tiling *tiling, const zm_pass *pass) {
    for (int k = 0; k < pass->n_reads; k++)
        if (count_close_dims(tiling, pass, k) > 1 && !has_dense_rows(tiling, k))
            return k;
    return ZM_NO_OPERAND;
}

static bool has_strides(const zm_traversal *traversal, const int64_t *strides, int n_dims) {
    for (int d = 0; d < n_dims; d++)
        if (traversal->strides[d] != strides[d])
            return false;
    return true;
}

/// Whether that layout spares more operands their packing than the dense one does.
static bool packs_less(const zm_tiling *tiling, const zm_pass *pass, int model, int n_dims) {
    const int64_t *strides = tiling->traversals[model].strides;
    int spared = 0;
    for (int k = 0; k < pass->n_ports; k++) {
        const zm_traversal *traversal = &tiling->traversals[k];
        // Counters and records have layouts of their own.
        if (!zm_has_memory(&pass->operands[k]) || traversal->strides[0] < 0 ||
            traversal->strides[0] > 1)
            return false;
        spared += k < pass->n_reads && has_strides(traversal, strides, n_dims);
        spared -= has_dense_rows(tiling, k);
    }
    return spared > 0;
}

bool zm_cut_overrunning(zm_tiling *tiling, const zm_pass *pass, int64_t area) {
    const int model = pass->may_read_between_rows ? find_model(tiling, pass) : ZM_NO_OPERAND;
    if (model == ZM_NO_OPERAND)
        return false;
    const int n_dims = count_close_dims(tiling, pass, model);
    const int64_t *strides = tiling->traversals[model].strides;
    const bool stays_small = n_dims < tiling->n_dims &&
                             tiling->dims[n_dims - 1].extent < ZM_LONG_LINE / strides[n_dims - 1];
    if (stays_small || !packs_less(tiling, pass, model, n_dims))
        return false;
    for (int d = 0; d < n_dims; d++) {
        zm_dim *dim = &tiling->dims[d];
        dim->tile = d ? zm_min64(dim->extent, zm_max64(area / strides[d], 1)) : dim->extent;
        tiling->packed[d] = strides[d];
        tiling->n_tile_dims++;
        if (dim->tile < dim->extent)
            break;
    }
    tiling->overruns_inputs = true;
    return true;
}

zm_mode zm_overrunning_mode(const zm_tiling *tiling, const zm_pass *pass, int k) {
    const bool in_place = k < pass->n_reads &&
                          has_strides(&tiling->traversals[k], tiling->packed, tiling->n_tile_dims);
    return in_place ? ZM_MODE_DIRECT : ZM_MODE_PACKED;
}
