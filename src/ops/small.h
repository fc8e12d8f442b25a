// Copies and fills that are too small to pay for compiling a kernel.
#ifndef ZM_OPS_SMALL_H
#define ZM_OPS_SMALL_H

#include <zipmap/kernel.h>

/// Copies between checked tensors of one shape, if the copy is small and no more than a move of
/// bytes. Otherwise, and if the options are wrong, it does nothing and gives false.
bool zm_copy_if_small(const zm_tensor *target, const zm_tensor *source, const zm_options *options);

/// The same for setting each element to `value`, which must fit the dtype.
bool zm_fill_if_small(const zm_tensor *target, zm_scalar value, const zm_options *options);

#endif
