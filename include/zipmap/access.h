/// Single elements. A multi-index has one entry for each axis; a flat index counts in row-major
/// order whatever the strides. Both run from 0, and fail with ZM_ERROR_ARGUMENT out of range.
#ifndef ZIPMAP_ACCESS_H
#define ZIPMAP_ACCESS_H

#include "tensor.h"

/// How many elements past `data` a multi-index lies, which may be negative. Takes a descriptor.
ZM_API zm_status zm_tensor_offset(int64_t *out, const zm_tensor *tensor, const int64_t *index);

/// Reads an element, exactly. Fails with ZM_ERROR_DTYPE if its imaginary part is not 0: see
/// complex_numbers.h.
ZM_API zm_status zm_tensor_get(zm_scalar *out, const zm_tensor *tensor, const int64_t *index);
ZM_API zm_status zm_tensor_get_flat(zm_scalar *out, const zm_tensor *tensor, int64_t flat);

/// Writes an element. A float or complex dtype rounds `value`; any other fails with ZM_ERROR_DTYPE
/// unless it holds it exactly.
ZM_API zm_status zm_tensor_set(const zm_tensor *tensor, const int64_t *index, zm_scalar value);
ZM_API zm_status zm_tensor_set_flat(const zm_tensor *tensor, int64_t flat, zm_scalar value);

/// The elements of a tensor as a C array, borrowed: `span.f32[i]`.
typedef struct zm_span {
    union {
        void *data;
        uint8_t *boolean;
        int8_t *i8;
        int16_t *i16;
        int32_t *i32;
        int64_t *i64;
        uint8_t *u8;
        uint16_t *u16;
        uint32_t *u32;
        uint64_t *u64;
        zm_f16 *f16;
        zm_bf16 *bf16;
        float *f32;
        double *f64;
    };
    int64_t count;
} zm_span;

/// Fails unless `tensor` has `dtype` and is contiguous. Do not write to a read-only tensor's span.
ZM_API zm_status zm_tensor_as_span(zm_span *out, const zm_tensor *tensor, zm_dtype dtype);

/// A position in row-major order, whatever the strides. It borrows the zm_tensor struct.
///
///     for (zm_iterator at = zm_tensor_begin(&x); at.element; zm_iterator_next(&at))
///         total += *(const float *)at.element;
typedef struct zm_iterator {
    void *element; ///< NULL past the end
    int64_t flat;
    int64_t index[ZM_MAX_RANK];
    const zm_tensor *tensor;
    uint64_t reserved[2];
} zm_iterator;

/// The first element. What is empty, has no data or is not a valid tensor starts past its end.
ZM_API zm_iterator zm_tensor_begin(const zm_tensor *tensor);

/// Moves to the next element. Past the end it stays there.
ZM_API void zm_iterator_next(zm_iterator *at);

/// The element's value, exactly; `{0}` past the end, or if its imaginary part is not 0.
ZM_API zm_scalar zm_iterator_get(const zm_iterator *at);

#endif
