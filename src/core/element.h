// One element in memory, read and written with the engine's cast rules.
#ifndef ZM_CORE_ELEMENT_H
#define ZM_CORE_ELEMENT_H

#include "core/dtype.h"

/// `{0}` if the element has an imaginary part other than 0.
zm_scalar zm_element_load(const void *element, zm_dtype dtype);

/// Casts as a kernel would, whatever the caller's floating-point modes.
void zm_element_store(void *element, zm_dtype dtype, zm_scalar value);

/// The same for one part of an element. The imaginary part of a real one can be loaded, as 0.
zm_scalar zm_part_load(const void *element, zm_dtype dtype, zm_complex_part part);
void zm_part_store(void *element, zm_dtype dtype, zm_complex_part part, zm_scalar value);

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
