#include <zipmap/access.h>
#include <zipmap/complex_numbers.h>

#include <inttypes.h>

#include "core/element.h"
#include "core/error.h"
#include "tensor/check.h"
#include "tensor/layout.h"

static zm_status locate(int64_t *offset, const zm_tensor *tensor, const int64_t *index) {
    if (tensor->rank > 0)
        ZM_REQUIRE(index);
    int64_t total = 0;
    for (int axis = 0; axis < tensor->rank; axis++) {
        if (index[axis] < 0 || index[axis] >= tensor->shape[axis])
            return zm_fail(ZM_ERROR_ARGUMENT, "index %s is out of range for shape %s",
                           zm_format_shape(tensor->rank, index).text,
                           zm_format_shape(tensor->rank, tensor->shape).text);
        total += index[axis] * tensor->strides[axis];
    }
    *offset = total;
    return ZM_OK;
}

static zm_status index_of(int64_t *index, const zm_tensor *tensor, int64_t flat) {
    ZM_TRY(zm_check_layout(tensor));
    if (flat < 0 || flat >= zm_count_of(tensor))
        return zm_fail(ZM_ERROR_ARGUMENT, "flat index %" PRId64 " is out of range for shape %s",
                       flat, zm_format_shape(tensor->rank, tensor->shape).text);
    zm_unflatten(index, tensor->rank, tensor->shape, flat);
    return ZM_OK;
}

zm_status zm_tensor_offset(int64_t *out, const zm_tensor *tensor, const int64_t *index) {
    ZM_REQUIRE(out);
    ZM_TRY(zm_check_layout(tensor));
    return locate(out, tensor, index);
}

zm_status zm_tensor_get(zm_scalar *out, const zm_tensor *tensor, const int64_t *index) {
    ZM_REQUIRE(out);
    ZM_TRY(zm_check_tensor(tensor));
    int64_t offset = 0;
    ZM_TRY(locate(&offset, tensor, index));
    const zm_scalar value = zm_element_load(zm_element_at(tensor, offset), tensor->dtype);
    if (!value.kind)
        return zm_fail(ZM_ERROR_DTYPE,
                       "a zm_scalar cannot hold a complex element: use zm_tensor_get_complex");
    *out = value;
    return ZM_OK;
}

zm_status zm_tensor_set(const zm_tensor *tensor, const int64_t *index, zm_scalar value) {
    ZM_TRY(zm_check_writable(tensor));
    ZM_TRY(zm_check_fits(value, tensor->dtype));
    int64_t offset = 0;
    ZM_TRY(locate(&offset, tensor, index));
    zm_element_store(zm_element_at(tensor, offset), tensor->dtype, value);
    return ZM_OK;
}

zm_status zm_tensor_get_flat(zm_scalar *out, const zm_tensor *tensor, int64_t flat) {
    int64_t index[ZM_MAX_RANK] = {0};
    ZM_TRY(index_of(index, tensor, flat));
    return zm_tensor_get(out, tensor, index);
}

zm_status zm_tensor_set_flat(const zm_tensor *tensor, int64_t flat, zm_scalar value) {
    int64_t index[ZM_MAX_RANK] = {0};
    ZM_TRY(index_of(index, tensor, flat));
    return zm_tensor_set(tensor, index, value);
}

static zm_complex_scalar load_complex(const void *element, zm_dtype dtype) {
    return (zm_complex_scalar){
        zm_scalar_to_double(zm_part_load(element, dtype, ZM_REAL_PART)),
        zm_scalar_to_double(zm_part_load(element, dtype, ZM_IMAGINARY_PART))};
}

zm_status zm_tensor_get_complex(zm_complex_scalar *out, const zm_tensor *tensor,
                                const int64_t *index) {
    ZM_REQUIRE(out);
    ZM_TRY(zm_check_tensor(tensor));
    int64_t offset = 0;
    ZM_TRY(locate(&offset, tensor, index));
    *out = load_complex(zm_element_at(tensor, offset), tensor->dtype);
    return ZM_OK;
}

zm_status zm_tensor_set_complex(const zm_tensor *tensor, const int64_t *index,
                                zm_complex_scalar value) {
    ZM_TRY(zm_check_writable(tensor));
    ZM_TRY(zm_check_complex(tensor->dtype));
    int64_t offset = 0;
    ZM_TRY(locate(&offset, tensor, index));
    void *element = zm_element_at(tensor, offset);
    zm_part_store(element, tensor->dtype, ZM_REAL_PART, zm_scalar_float(value.real));
    zm_part_store(element, tensor->dtype, ZM_IMAGINARY_PART, zm_scalar_float(value.imag));
    return ZM_OK;
}

zm_status zm_tensor_get_complex_flat(zm_complex_scalar *out, const zm_tensor *tensor,
                                     int64_t flat) {
    int64_t index[ZM_MAX_RANK] = {0};
    ZM_TRY(index_of(index, tensor, flat));
    return zm_tensor_get_complex(out, tensor, index);
}

zm_status zm_tensor_set_complex_flat(const zm_tensor *tensor, int64_t flat,
                                     zm_complex_scalar value) {
    int64_t index[ZM_MAX_RANK] = {0};
    ZM_TRY(index_of(index, tensor, flat));
    return zm_tensor_set_complex(tensor, index, value);
}

zm_status zm_tensor_as_span(zm_span *out, const zm_tensor *tensor, zm_dtype dtype) {
    ZM_REQUIRE(out);
    ZM_TRY(zm_check_tensor(tensor));
    if (tensor->dtype != dtype)
        return zm_fail(ZM_ERROR_DTYPE, "the tensor is %s, not %s", zm_dtype_name(tensor->dtype),
                       zm_dtype_name(dtype));
    if (!zm_tensor_is_contiguous(tensor))
        return zm_fail(ZM_ERROR_SHAPE,
                       "shape %s with strides %s is not contiguous: clone it, or use an iterator",
                       zm_format_shape(tensor->rank, tensor->shape).text,
                       zm_format_shape(tensor->rank, tensor->strides).text);
    *out = (zm_span){.data = tensor->data, .count = zm_count_of(tensor)};
    return ZM_OK;
}

zm_iterator zm_tensor_begin(const zm_tensor *tensor) {
    const bool has_elements = zm_check_tensor(tensor) == ZM_OK && zm_count_of(tensor) > 0;
    return (zm_iterator){.element = has_elements ? tensor->data : NULL, .tensor = tensor};
}

void zm_iterator_next(zm_iterator *at) {
    if (!at || !at->element)
        return;
    const zm_tensor *tensor = at->tensor;
    at->flat++;
    int64_t step = 0;
    for (int axis = tensor->rank - 1; axis >= 0; axis--) {
        if (at->index[axis] + 1 < tensor->shape[axis]) {
            at->index[axis]++;
            step += tensor->strides[axis];
            at->element = (char *)at->element + step * (int64_t)zm_dtype_size(tensor->dtype);
            return;
        }
        step -= at->index[axis] * tensor->strides[axis];
        at->index[axis] = 0;
    }
    at->element = NULL;
}

zm_scalar zm_iterator_get(const zm_iterator *at) {
    return at && at->element ? zm_element_load(at->element, at->tensor->dtype) : (zm_scalar){0};
}

zm_complex_scalar zm_iterator_get_complex(const zm_iterator *at) {
    return at && at->element ? load_complex(at->element, at->tensor->dtype)
                             : (zm_complex_scalar){0};
}
