// The names of what the files of scans, groups and filters export.
#ifndef ZM_SIMD_KERNELS_SWEEPS_H
#define ZM_SIMD_KERNELS_SWEEPS_H

#include "simd/kernels/stage.h"
#include "simd/sweeps.h"

extern zm_scan_table EXPORTED(scans);
extern zm_group_table EXPORTED(groups);
extern const zm_sweep_loops EXPORTED(sweeps);

/// Elements between two rounds of prefetches. They are whole cache lines, whatever their size.
enum { FETCHED = ZM_CACHE_LINE };

/// Prefetches `count` elements of each input, and moves on past them.
ALWAYS_INLINE void fetch_upcoming(zm_upcoming *next, int64_t count) {
    for (int k = 0; k < next->count; k++) {
        const uintptr_t end = next->inputs[k].at + (uintptr_t)(count * next->inputs[k].size);
        for (uintptr_t at = next->inputs[k].at; at < end; at += ZM_CACHE_LINE)
            __builtin_prefetch((const void *)at, 0, 2); // NOLINT(*-int-to-ptr)
        next->inputs[k].at = end;
    }
}

#endif
