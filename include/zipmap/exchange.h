/// DLPack: tensors to and from NumPy, PyTorch, JAX and others, with no copy. Only code that looks
/// inside these structs needs <dlpack/dlpack.h>.
#ifndef ZIPMAP_EXCHANGE_H
#define ZIPMAP_EXCHANGE_H

#include "tensor.h"

struct DLManagedTensor;
struct DLManagedTensorVersioned;

/// Takes over `managed`: the last release of `out` and its views calls the deleter. After a failure
/// `managed` is still the caller's. Memory that the CPU cannot address fails with
/// ZM_ERROR_UNSUPPORTED.
ZM_API zm_status zm_tensor_from_dlpack(zm_tensor *out, struct DLManagedTensor *managed);

/// Exports a view that holds a reference to the storage until its deleter is called; borrowed
/// memory must last as long. A read-only tensor is refused, since this struct cannot say so.
ZM_API zm_status zm_tensor_to_dlpack(struct DLManagedTensor **out, const zm_tensor *tensor);

/// The same two for DLPack 1, which carries the read-only flag.
ZM_API zm_status zm_tensor_from_dlpack_versioned(zm_tensor *out,
                                                 struct DLManagedTensorVersioned *managed);
ZM_API zm_status zm_tensor_to_dlpack_versioned(struct DLManagedTensorVersioned **out,
                                               const zm_tensor *tensor);

#endif
