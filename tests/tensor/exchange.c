#include <dlpack/dlpack.h>

#include "tensor/helpers.h"

static void count_deletion(DLManagedTensor *self) { ++*(int *)self->manager_ctx; }

static int32_t numbers[] = {0, 1, 2, 3, 4, 5};
static int64_t square[] = {2, 2};
static int deletions;

static DLManagedTensor foreign_square(void) {
    return (DLManagedTensor){
        {numbers, {kDLCPU, 0}, 2, {kDLInt, 32, 1}, square, NULL, 8}, &deletions, count_deletion};
}

Test(exchange, an_import_is_deleted_with_its_last_view) {
    DLManagedTensor managed = foreign_square();
    zm_tensor x, view;
    assert_ok(zm_tensor_from_dlpack(&x, &managed));
    cr_assert(x.data == numbers + 2 && x.dtype == ZM_I32);
    assert_values(&x, VALUES(2, 3, 4, 5));
    assert_ok(zm_tensor_view(&view, &x));
    zm_tensor_release(&x);
    cr_assert_eq(deletions, 0);
    zm_tensor_release(&view);
    cr_assert_eq(deletions, 1);
}

Test(exchange, an_import_may_run_backwards_and_have_no_deleter) {
    DLManagedTensor managed = foreign_square();
    managed.dl_tensor.strides = (int64_t[]){-2, 1};
    managed.deleter = NULL;
    zm_tensor x;
    assert_ok(zm_tensor_from_dlpack(&x, &managed));
    assert_values(&x, VALUES(2, 3, 0, 1));
    cr_assert(zm_storage_data(x.storage) == numbers && zm_storage_size(x.storage) == 16);
    zm_tensor_release(&x);
}

Test(exchange, an_import_takes_any_memory_that_the_cpu_can_address) {
    const DLDevice devices[] = {
        {kDLCPU, 1}, {kDLCUDAHost, 0}, {kDLROCMHost, 2}, {kDLCUDAManaged, 1}};
    for (int i = 0; i < COUNT_OF(devices); i++) {
        DLManagedTensor managed = foreign_square();
        managed.dl_tensor.device = devices[i];
        zm_tensor x;
        assert_ok(zm_tensor_from_dlpack(&x, &managed));
        assert_values(&x, VALUES(2, 3, 4, 5));
        zm_tensor_release(&x);
        cr_assert_eq(deletions, i + 1);
    }
}

Test(exchange, a_refused_import_stays_the_callers) {
    zm_tensor x = {0};
    DLManagedTensor managed = foreign_square();
    managed.dl_tensor.device = (DLDevice){kDLCUDA, 3};
    assert_refused(zm_tensor_from_dlpack(&x, &managed), ZM_ERROR_UNSUPPORTED, "CUDA device 3");
    managed = foreign_square();
    managed.dl_tensor.dtype = (DLDataType){kDLComplex, 32, 1};
    assert_refused(zm_tensor_from_dlpack(&x, &managed), ZM_ERROR_DTYPE, "code 5 with 32 bits");
    managed.dl_tensor.dtype = (DLDataType){kDLInt, 32, 4};
    assert_refused(zm_tensor_from_dlpack(&x, &managed), ZM_ERROR_DTYPE, "4 lanes");
    managed = foreign_square();
    managed.dl_tensor.byte_offset = 1;
    assert_refused(zm_tensor_from_dlpack(&x, &managed), ZM_ERROR_ARGUMENT, "aligned");
    managed.dl_tensor.ndim = 17;
    assert_refused(zm_tensor_from_dlpack(&x, &managed), ZM_ERROR_LIMIT, "rank 17");
    assert_refused(zm_tensor_from_dlpack(&x, NULL), ZM_ERROR_ARGUMENT, "NULL");
    cr_assert(!x.data && deletions == 0);
}

Test(exchange, an_export_keeps_the_memory_alive) {
    DLManagedTensor managed = foreign_square(), *exported = NULL;
    zm_tensor x;
    assert_ok(zm_tensor_from_dlpack(&x, &managed));
    assert_ok(zm_tensor_permute(&x, &x, NULL));
    assert_ok(zm_tensor_to_dlpack(&exported, &x));
    zm_tensor_release(&x);
    const DLTensor *seen = &exported->dl_tensor;
    cr_assert(seen->data == numbers + 2 && seen->byte_offset == 0 && seen->ndim == 2);
    cr_assert(seen->shape[1] == 2 && seen->strides[0] == 1 && seen->strides[1] == 2);
    cr_assert(seen->device.device_type == kDLCPU && deletions == 0);
    exported->deleter(exported);
    cr_assert_eq(deletions, 1);
}

Test(exchange, every_dtype_has_its_code_and_comes_back) {
    static const uint8_t codes[ZM_DTYPE_END] = {
        [ZM_BOOL] = 6, [ZM_U8] = 1,  [ZM_U16] = 1,  [ZM_U32] = 1, [ZM_U64] = 1, [ZM_F16] = 2,
        [ZM_F32] = 2,  [ZM_F64] = 2, [ZM_BF16] = 4, [ZM_C64] = 5, [ZM_C128] = 5};
    for (int d = 1; d < ZM_DTYPE_END; d++) {
        zm_tensor x = scattered_tensor((zm_dtype)d, SHAPE(d % 3, 3)), back;
        DLManagedTensor *managed = NULL;
        assert_ok(zm_tensor_to_dlpack(&managed, &x));
        const DLDataType type = managed->dl_tensor.dtype;
        cr_assert(type.code == codes[d] && type.bits == 8 * zm_dtype_size(x.dtype));
        assert_ok(zm_tensor_from_dlpack(&back, managed));
        assert_same_elements(&x, &back);
        zm_tensor_release(&x);
        zm_tensor_release(&back);
    }
}

Test(exchange, only_the_versioned_struct_carries_a_read_only_tensor) {
    zm_tensor x = counting_tensor(ZM_F32, SHAPE(2)), back;
    assert_ok(zm_tensor_broadcast(&x, &x, SHAPE(2, 2)));
    DLManagedTensor *plain = NULL;
    assert_refused(zm_tensor_to_dlpack(&plain, &x), ZM_ERROR_ARGUMENT, "read-only");
    struct DLManagedTensorVersioned *managed = NULL;
    assert_ok(zm_tensor_to_dlpack_versioned(&managed, &x));
    zm_tensor_release(&x);

    uint32_t *major_version = (uint32_t *)managed; // its first field, in every version
    cr_assert_eq(*major_version, 1);
    *major_version = 2;
    assert_refused(zm_tensor_from_dlpack_versioned(&back, managed), ZM_ERROR_UNSUPPORTED,
                   "version 2");
    *major_version = 1;
    assert_ok(zm_tensor_from_dlpack_versioned(&back, managed));
    cr_assert_eq(back.flags, ZM_TENSOR_READ_ONLY);
    assert_values(&back, VALUES(0, 1, 0, 1));
    zm_tensor_release(&back);
}
