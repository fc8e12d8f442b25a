// Finds the operands that are columns: each has one element in a row, and they lie side by side.
#include <stdlib.h>
#include <string.h>

#include "plan/tiling/tiler.h"

/// One that is broadcast is packed once for several lines or tiles, which is cheaper still.
static bool has_far_elements(const zm_tiling *tiling, const zm_pass *pass, int k) {
    const zm_traversal *traversal = &tiling->traversals[k];
    for (int d = 0; d < tiling->n_dims; d++)
        if (llabs(traversal->strides[d]) < ZM_COLUMN_STEP / pass->operands[k].size)
            return false;
    return traversal->mode == ZM_MODE_PACKED && zm_is_strided(&pass->operands[k]);
}

static bool moves_like(const zm_tiling *tiling, const zm_pass *pass, int k, int first) {
    return has_far_elements(tiling, pass, k) &&
           pass->operands[k].size == pass->operands[first].size &&
           memcmp(tiling->traversals[k].strides, tiling->traversals[first].strides,
                  (size_t)tiling->n_dims * sizeof(int64_t)) == 0;
}

/// The first of two reads from one tensor that are columns, or ZM_NO_OPERAND.
static int find_first(const zm_tiling *tiling, const zm_pass *pass) {
    for (int first = 0; first < pass->n_reads; first++) {
        if (!has_far_elements(tiling, pass, first))
            continue;
        for (int k = first + 1; k < zm_min64(pass->n_reads, first + ZM_MOST_COLUMNS); k++)
            if (pass->operands[k].access->tensor == pass->operands[first].access->tensor &&
                moves_like(tiling, pass, k, first))
                return first;
    }
    return ZM_NO_OPERAND;
}

void zm_find_columns(zm_tiling *tiling, const zm_pass *pass) {
    const int first = tiling->n_tile_dims <= 2 ? find_first(tiling, pass) : ZM_NO_OPERAND;
    tiling->first_column = first;
    if (first == ZM_NO_OPERAND)
        return;
    for (int k = first, count = 0; k < pass->n_ports && count < ZM_MOST_COLUMNS; k++) {
        tiling->traversals[k].is_column = moves_like(tiling, pass, k, first);
        count += tiling->traversals[k].is_column;
    }
}
