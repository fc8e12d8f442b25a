// How scans, groups and filters get into regions.
//
// A scan joins the region of its use if it can, and is otherwise stored as any node is. Groups and
// filters always have a region to themselves, and write a whole tensor.
#ifndef ZM_PLAN_SHAPE_SWEEPS_H
#define ZM_PLAN_SHAPE_SWEEPS_H

#include "plan/shape/expansion.h"

static inline bool zm_sweeps_into_tensor(const zm_expansion *e, int32_t node) {
    return e->shapes->nodes[node].origin == ZM_ORIGIN_SWEEP &&
           e->kernel->nodes[node].form->kind != ZM_FORM_SCAN;
}

/// Has a group or a filter write the kernel's `output` itself, if that is its value and is dense.
bool zm_claim_output(const zm_expansion *e, int output);

/// Makes the one root of a group or a filter, in a new region, with the uses of its operands.
zm_status zm_root_sweep(zm_expansion *e, int32_t node);

/// Makes a scan the sweep of the region of `use`, if that is its only use and goes along its axis
/// from the start.
bool zm_place_scan(const zm_expansion *e, const zm_use *use);

/// Gives the region its feeds, once the operands of `use` have their nodes. Returns the first.
int32_t zm_add_feeds(const zm_expansion *e, const zm_use *use);

#endif
