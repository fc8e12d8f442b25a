#include <zipmap/exchange.h>

#include <dlpack/dlpack.h>
#include <stdlib.h>

#include "core/error.h"
#include "tensor/check.h"
#include "tensor/layout.h"
#include "tensor/storage.h"

// What DLPack 1 adds is part of a fixed ABI, so it works with an older header too.
enum { MAJOR_VERSION = 1, CODE_BOOL = 6, FLAG_READ_ONLY = 1 };

#ifndef DLPACK_MAJOR_VERSION
typedef struct DLManagedTensorVersioned {
    struct {
        uint32_t major, minor;
    } version;
    void *manager_ctx;
    void (*deleter)(struct DLManagedTensorVersioned *self);
    uint64_t flags;
    DLTensor dl_tensor;
} DLManagedTensorVersioned;
#endif

static DLDataType type_of(zm_dtype dtype) {
    static const uint8_t codes[] = {[ZM_KIND_BOOL] = CODE_BOOL,
                                    [ZM_KIND_SIGNED] = kDLInt,
                                    [ZM_KIND_UNSIGNED] = kDLUInt,
                                    [ZM_KIND_FLOAT] = kDLFloat,
                                    [ZM_KIND_COMPLEX] = kDLComplex};
    const zm_dtype_traits *traits = zm_dtype_info(dtype);
    const uint8_t code = dtype == ZM_BF16 ? (uint8_t)kDLBfloat : codes[traits->kind];
    return (DLDataType){.code = code, .bits = (uint8_t)(traits->size * 8), .lanes = 1};
}

static zm_status dtype_of(zm_dtype *out, DLDataType type) {
    for (int dtype = 1; dtype < ZM_DTYPE_END; dtype++) {
        const DLDataType ours = type_of((zm_dtype)dtype);
        if (type.code == ours.code && type.bits == ours.bits && type.lanes == ours.lanes) {
            *out = (zm_dtype)dtype;
            return ZM_OK;
        }
    }
    return zm_fail(ZM_ERROR_DTYPE, "no dtype matches DLPack's code %d with %d bits and %d lanes",
                   type.code, type.bits, type.lanes);
}

static zm_status check_device(DLDevice device) {
    static const char *const names[] = {
        [2] = "CUDA",  [4] = "OpenCL",     [7] = "Vulkan",  [8] = "Metal",   [9] = "VPI",
        [10] = "ROCm", [12] = "extension", [14] = "oneAPI", [15] = "WebGPU", [16] = "Hexagon"};
    const unsigned type = (unsigned)device.device_type;
    // The CPU addresses all of these directly, whatever the device's id.
    if (type == kDLCPU || type == kDLCUDAHost || type == kDLROCMHost || type == kDLCUDAManaged)
        return ZM_OK;
    const char *name = type < sizeof names / sizeof *names ? names[type] : NULL;
    return zm_fail(
        ZM_ERROR_UNSUPPORTED,
        "%s device %d (DLPack type %u) is not available: copy the tensor to the CPU first",
        name ? name : "unknown", device.device_id, type);
}

static zm_status take_over(zm_tensor *out, const DLTensor *foreign, bool read_only,
                           zm_deallocate_fn give_back, void *managed) {
    ZM_REQUIRE(out);
    ZM_TRY(check_device(foreign->device));
    zm_dtype dtype = ZM_DTYPE_INVALID;
    ZM_TRY(dtype_of(&dtype, foreign->dtype));
    char *data = foreign->data ? (char *)foreign->data + foreign->byte_offset : NULL;
    zm_tensor tensor;
    ZM_TRY(zm_tensor_wrap(&tensor, data, dtype, foreign->ndim, foreign->shape, foreign->strides));
    const zm_footprint footprint = zm_footprint_of(&tensor);
    ZM_TRY(zm_storage_adopt(&tensor.storage, data ? data - footprint.before : NULL, footprint.size,
                            give_back, managed));
    if (read_only) {
        zm_storage_set_read_only(tensor.storage);
        tensor.flags = ZM_TENSOR_READ_ONLY;
    }
    *out = tensor;
    return ZM_OK;
}

static void give_back_plain(void *data, size_t size, void *context) {
    (void)data, (void)size;
    DLManagedTensor *managed = context;
    if (managed->deleter)
        managed->deleter(managed);
}

static void give_back_versioned(void *data, size_t size, void *context) {
    (void)data, (void)size;
    DLManagedTensorVersioned *managed = context;
    if (managed->deleter)
        managed->deleter(managed);
}

zm_status zm_tensor_from_dlpack(zm_tensor *out, DLManagedTensor *managed) {
    ZM_REQUIRE(managed);
    return take_over(out, &managed->dl_tensor, false, give_back_plain, managed);
}

zm_status zm_tensor_from_dlpack_versioned(zm_tensor *out, DLManagedTensorVersioned *managed) {
    ZM_REQUIRE(managed);
    if (managed->version.major != MAJOR_VERSION)
        return zm_fail(ZM_ERROR_UNSUPPORTED, "DLPack version %u is not known; version %d is",
                       managed->version.major, MAJOR_VERSION);
    return take_over(out, &managed->dl_tensor, managed->flags & FLAG_READ_ONLY, give_back_versioned,
                     managed);
}

/// An export: the struct that the consumer holds, and the view whose shape and strides it shows.
typedef struct loan {
    union {
        DLManagedTensor plain;
        DLManagedTensorVersioned versioned;
    };
    zm_tensor view;
} loan;

static zm_status lend(loan **out, const zm_tensor *tensor) {
    ZM_TRY(zm_check_tensor(tensor));
    *out = malloc(sizeof **out);
    if (!*out)
        return zm_out_of_memory();
    (*out)->view = *tensor;
    zm_storage_retain(tensor->storage);
    return ZM_OK;
}

static DLTensor show(zm_tensor *view) {
    return (DLTensor){.data = zm_count_of(view) > 0 ? view->data : NULL,
                      .device = {kDLCPU, 0},
                      .ndim = view->rank,
                      .dtype = type_of(view->dtype),
                      .shape = view->shape,
                      .strides = view->strides};
}

static void end_loan(loan *lent) {
    zm_tensor_release(&lent->view);
    free(lent);
}

static void delete_plain(DLManagedTensor *self) { end_loan(self->manager_ctx); }
static void delete_versioned(DLManagedTensorVersioned *self) { end_loan(self->manager_ctx); }

zm_status zm_tensor_to_dlpack(DLManagedTensor **out, const zm_tensor *tensor) {
    ZM_REQUIRE(out);
    ZM_REQUIRE(tensor);
    if (tensor->flags & ZM_TENSOR_READ_ONLY)
        return zm_fail(ZM_ERROR_ARGUMENT, "the tensor is read-only, which a DLManagedTensor cannot "
                                          "say: use zm_tensor_to_dlpack_versioned, or clone it");
    loan *lent = NULL;
    ZM_TRY(lend(&lent, tensor));
    lent->plain = (DLManagedTensor){
        .dl_tensor = show(&lent->view), .manager_ctx = lent, .deleter = delete_plain};
    *out = &lent->plain;
    return ZM_OK;
}

zm_status zm_tensor_to_dlpack_versioned(DLManagedTensorVersioned **out, const zm_tensor *tensor) {
    ZM_REQUIRE(out);
    loan *lent = NULL;
    ZM_TRY(lend(&lent, tensor));
    lent->versioned = (DLManagedTensorVersioned){
        .version = {MAJOR_VERSION, 0},
        .manager_ctx = lent,
        .deleter = delete_versioned,
        .flags = tensor->flags & ZM_TENSOR_READ_ONLY ? FLAG_READ_ONLY : 0,
        .dl_tensor = show(&lent->view)};
    *out = &lent->versioned;
    return ZM_OK;
}
