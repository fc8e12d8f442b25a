// Questions about dtypes beyond the public traits. Those that take a dtype need a valid one.
#ifndef ZM_CORE_DTYPE_H
#define ZM_CORE_DTYPE_H

#include <zipmap/dtype.h>

static inline bool zm_is_float(zm_dtype dtype) { return zm_dtype_info(dtype)->is_float; }
static inline bool zm_is_half(zm_dtype dtype) { return dtype == ZM_F16 || dtype == ZM_BF16; }

static inline bool zm_is_signed(zm_dtype dtype) {
    return zm_dtype_info(dtype)->kind == ZM_KIND_SIGNED;
}

static inline bool zm_is_complex(zm_dtype dtype) { return dtype == ZM_C64 || dtype == ZM_C128; }

/// The dtype of a complex one's two parts. Any other is its own one part.
static inline zm_dtype zm_part_dtype(zm_dtype dtype) {
    if (!zm_is_complex(dtype))
        return dtype;
    return dtype == ZM_C64 ? ZM_F32 : ZM_F64;
}

/// What the address of an element is a multiple of.
static inline size_t zm_dtype_alignment(zm_dtype dtype) {
    return zm_dtype_size(zm_part_dtype(dtype));
}

/// The parts of a complex value, in the order in which they lie in memory.
typedef enum zm_complex_part { ZM_REAL_PART, ZM_IMAGINARY_PART } zm_complex_part;

/// The integer dtype of `size` bytes; ZM_DTYPE_INVALID if there is none.
zm_dtype zm_integer_dtype(size_t size, bool is_signed);

/// The dtype of the lanes that `dtype` computes in.
zm_dtype zm_lanes_of(zm_dtype dtype);

/// ZM_DTYPE_INVALID if the `length` bytes at `name` name none.
zm_dtype zm_dtype_find(const char *name, size_t length);

#endif
