// One element in memory, read and written with the engine's cast rules.
#ifndef ZM_CORE_ELEMENT_H
#define ZM_CORE_ELEMENT_H

#include <zipmap/dtype.h>

zm_scalar zm_element_load(const void *element, zm_dtype dtype);

/// Casts as a kernel would, whatever the caller's floating-point modes.
void zm_element_store(void *element, zm_dtype dtype, zm_scalar value);

/// The value that a store as `dtype` and a load give back.
zm_scalar zm_scalar_cast(zm_scalar value, zm_dtype dtype);

/// Whether `dtype` takes `value`: a float takes any, the others only what they hold exactly.
bool zm_scalar_fits(zm_scalar value, zm_dtype dtype);

/// Holds any value of any integer dtype, and the difference of two.
__extension__ typedef __int128 zm_exact;

static inline zm_exact zm_exact_of(zm_scalar integer) {
    return integer.kind == ZM_KIND_SIGNED ? (zm_exact)integer.i : (zm_exact)integer.u;
}

#endif
