// The names of what the files of scans, groups and filters export.
#ifndef ZM_SIMD_KERNELS_SWEEPS_H
#define ZM_SIMD_KERNELS_SWEEPS_H

#include "simd/kernels/stage.h"
#include "simd/sweeps.h"

extern zm_scan_table EXPORTED(scans);
extern zm_group_table EXPORTED(groups);
extern const zm_sweep_loops EXPORTED(sweeps);

#endif
