// Copying the elements of a tile between two layouts.
#ifndef ZM_RUN_PACK_H
#define ZM_RUN_PACK_H

#include "simd/abi.h"

/// Strides are in elements. A dim along which `to` has no stride is left out.
typedef struct zm_tile_copy {
    int64_t size;
    int n_dims;
    const int64_t *extents;
    char *to;
    const int64_t *to_strides;
    const char *from;
    const int64_t *from_strides;
    bool outwards; ///< from scratch to a tensor
} zm_tile_copy;

/// Contiguous rows are prefetched by `fetch`, or written past the cache if it `streams`.
void zm_copy_far_tile(const zm_backend *backend, const zm_tile_copy *copy, zm_fetch fetch,
                      bool streams);

static inline void zm_copy_tile(const zm_backend *backend, const zm_tile_copy *copy) {
    zm_copy_far_tile(backend, copy, (zm_fetch){0}, false);
}

/// Copies a tile whose rows are records, like its `first` row but for their addresses.
void zm_copy_records(const zm_backend *backend, const zm_records *first, int n_dims,
                     const int64_t *extents, const int64_t *strides, const int64_t *field_strides);

#endif
