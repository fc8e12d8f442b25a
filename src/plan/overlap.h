// Whether strided tensors share a byte. The question is as hard as subset sum, so the search is
// bounded, and one that gives up answers that they may.
#ifndef ZM_PLAN_OVERLAP_H
#define ZM_PLAN_OVERLAP_H

#include <zipmap/tensor.h>

/// For two tensors that are not empty, with their data at the aligned addresses given.
bool zm_may_overlap(const zm_tensor *a, const void *a_data, const zm_tensor *b, const void *b_data);

/// Whether two indices may name one element.
bool zm_may_overlap_itself(const zm_tensor *tensor);

#endif
