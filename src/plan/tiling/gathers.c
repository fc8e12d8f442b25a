// What a pass needs to read its gathers: their fills, and a line of them for a row that is missing.
#include <math.h>
#include <string.h>

#include "core/dtype.h"
#include "core/element.h"
#include "plan/tiling/tiler.h"

bool zm_index_moves_along(const zm_tiling *tiling, const zm_operand *gather, int n_dims) {
    for (int d = 0; d < n_dims; d++)
        if (tiling->traversals[gather->indices].strides[d] && tiling->dims[d].extent > 1)
            return true;
    return false;
}

/// A gather that is packed needs one element of fill, and one that is read in place a whole line.
static const char *make_fill(const zm_tiling *tiling, const zm_pass *pass, int k, zm_arena *arena) {
    const zm_dtype dtype = pass->operands[k].gather->dtype;
    const size_t size = zm_dtype_size(dtype);
    const bool is_row = tiling->traversals[k].mode == ZM_MODE_DIRECT;
    const size_t bytes = size * (is_row ? (size_t)zm_line_length(tiling) : 1);
    char *fill = zm_arena_take(arena, bytes + sizeof(zm_lane), 1);
    if (!fill || !zm_is_float(dtype))
        return fill;
    zm_element_store(fill, dtype, zm_scalar_float(NAN));
    for (size_t done = size; done < bytes; done *= 2)
        memcpy(fill + done, fill, done < bytes - done ? done : bytes - done);
    return fill;
}

void zm_prepare_gathers(zm_tiling *tiling, const zm_pass *pass, zm_arena *arena) {
    for (int k = 0; k < pass->n_reads; k++) {
        if (pass->operands[k].gather) {
            tiling->traversals[k].fill = make_fill(tiling, pass, k, arena);
            tiling->gathers = true;
        }
    }
}
