/// The caller's own compiled functions, as operations.
#ifndef ZIPMAP_FUNCTION_H
#define ZIPMAP_FUNCTION_H

#include "dtype.h"
#include "function_macros.h"

/// Computes `count` contiguous results from `count` contiguous elements of each input. `out`
/// overlaps no input. It is called from many threads at once, in no order and perhaps twice for
/// one element, so the results must depend on the elements and `context` alone. A bool that it
/// reads is 0 or 1.
typedef void (*zm_block_fn)(void *out, const void *const *inputs, int64_t count, void *context);

enum { ZM_OVERLOAD_WIDEN = 1 };

/// A function's code for one choice of dtypes.
typedef struct zm_overload {
    zm_block_fn call;
    zm_dtype output;
    const zm_dtype *inputs; ///< one for each of the function's inputs
    /// ZM_OVERLOAD_WIDEN: `call` reads and writes `float` where a dtype is ZM_F16 or ZM_BF16, as
    /// the built-in ops do. Without it, it sees their bits.
    uint64_t flags;
    uint64_t reserved[2];
} zm_overload;

/// A call takes the overload whose dtypes match, or else the first that its operands promote to.
/// The library copies what it needs, except what `context` points to.
typedef struct zm_function {
    const char *name;
    int n_inputs;
    const zm_overload *overloads;
    int n_overloads;
    void *context;
    uint64_t reserved[4];
} zm_function;

/// Defines `static const zm_function name`, at file scope, from the body of a scalar function:
///
///     ZM_FUNCTION(lerp, (ZM_F32, ZM_F64), ZM_SAME, (a, b, t), { return a + t * (b - a); });
///     ZM_FUNCTION(is_over, (ZM_F32), ZM_BOOL, (x, (ZM_I32, steps)), {
///         return x > (float)steps * *(const float *)context;
///     });
///
/// There is one overload for each of `dtypes`. `output` is a dtype, or ZM_SAME for the overload's.
/// Each of up to 16 `inputs` is a name, which has the overload's dtype, or `(dtype, name)`. Dtypes
/// are written as ZM_F32 and so on, not as variables.
///
/// The body sees the inputs, `void *context`, and `zm_type`, the C type of the overload's dtype.
/// That is `float` for ZM_F16 and ZM_BF16, `bool` for ZM_BOOL, and the language's own complex type
/// for ZM_C64 and ZM_C128 (in C++, include <complex>). To give a context or another name, copy the
/// function and set its field. GCC and Clang vectorise the body's loop at -O2.
#define ZM_FUNCTION(name, dtypes, output, inputs, ...)                                             \
    ZM_PP_EACH_DTYPE(ZM_PP_BLOCK, (name, output, inputs, __VA_ARGS__), ZM_PP_OPEN dtypes)          \
    static const zm_overload name##_overloads[] = {                                                \
        ZM_PP_EACH_DTYPE(ZM_PP_OVERLOAD, (name, output), ZM_PP_OPEN dtypes)};                      \
    static const zm_function name = {                                                              \
        #name, ZM_PP_COUNT inputs, name##_overloads, ZM_PP_COUNT dtypes, ZM_PP_NULL, {0}}

#endif
